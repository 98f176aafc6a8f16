import pytest

from pagefacts.values import Machine, find_numbers
from tests.support.values import read, read_all

NUMBERS = {
    "€1 299,00": 1299,
    "1\u202f299,00\u00a0€": 1299,
    "1.049,00 €": 1049,
    "$12.50": 12.5,
    "CHF 1'299.50": 1299.5,
    "1,299.00": 1299,
    "12,5": 12.5,
    "1.5e-3": 0.0015,
    "129.900": 129900,
    "1,234,567": 1234567,
    "1.234.567,8": 1234567.8,
    "₹1,23,456.50": 123456.5,
    "0.125": 0.125,
    "1234.567": 1234.567,
    "4.125%": 4.125,
    ".75": 0.75,
    "No.5": 5,
    "1.2k": 1200,
    "1,2 k": 1200,
    "3.4M views": 3400000,
    "2,5 Mio.": 2500000,
    "$1.5m": 1500000,
    "1.2万": 12000,
    "5 m": 5,
    "12 km": 12,
    "2700K": 2700,
    "-0.12%": -0.12,
    "−3,5 %": -3.5,
    "－0.5%": -0.5,
    "+0.4%": 0.4,
    "-$5.25": -5.25,
    "change: -7": -7,
    "4½ stars": 4.5,
    "4.5/5": 4.5,
    "١٢٣٫٥": 123.5,
    "１２００円": 1200,
    "Sold out": None,
    "Free": None,
    "1.2.3": None,
    "10:30": None,
    "2026-09-17": None,
    "MP3": None,
    "": None,
    "9" * 400: None,
}
PRICES = {
    "2 for $10": 10,
    "Pack of 3 €12.00": 12,
    "Qty 2 $ 10.00": 10,
    "10 € 8 €": 10,
    "€ 10.00 € 8.00": 10,
    "20% off £32.00": 32,
    "40% OFF": None,
    "-15 %": None,
    "Free": 0,
    "Gratuit": 0,
    "Price: FREE": 0,
    "Free shipping": None,
    "Gluten free": None,
    "Free shipping, $8": 8,
    "Call for price": None,
    "Save $10 $49.99": 49.99,
    "$5 off $45": 45,
    "15% off, save $300.00": None,
    "2 for 9.99": 9.99,
    "Price: 450": 450,
    "Table 140x79 cm": None,
    "Price valid Feb 13, 2026 while supply lasts": None,
    "Was $60.00 Now $45.00": 45,
    "Regular price $60.00 Sale price $45.00": 45,
    "Statt 59,95 € 39,95 €": 39.95,
    "Was: $124.95 Now: $0.00": 124.95,
    "24€95": 24.95,
    "24 ,95 €": 24.95,
    "$24. 95": 24.95,
    "1.899,- Kč": 1899,
    "Rs.1,599": 1599,
    "EUR29.66 (inc VAT 20%)": 29.66,
    "R199": 199,
    "- $44.99": 44.99,
    "$80k–$100k": 80000,
    "$10-$20": 10,
}
BY_FIELD = [
    ("salary_min", "$80k–$100k", 80000),
    ("salary_max", "$80k–$100k", 100000),
    ("salary", "80-100k €", 80000),
    ("salary_max", "80-100k €", 100000),
    ("salary_min", "45 000 à 55 000 € par an", 45000),
    ("maxSalary", "45.000 € bis 55.000 €", 55000),
    ("salary_max", "£30,000 to £35,000 a year", 35000),
    ("salary_max", "$25/hr - $32/hr", 32),
    ("salary_max", "USD 90,000 - USD 120,000", 120000),
    ("salary_max", "$70,000", 70000),
    ("salary_min", "$900 - $1.2k", 900),
    ("old_price", "Now $45.00 Was $60.00", 60),
    ("rating", "Rated 4.5 out of 5 stars", 4.5),
    ("rating", "120 reviews, 4.5 stars", 4.5),
    ("rating", "4.667", 4.667),
]
INTEGERS = [
    ("count", "(2,431)", 2431),
    ("comments", "128 comments", 128),
    ("comments", "discuss", None),
    ("comments", "18 minutes ago", None),
    ("comments", "311 points | 45 comments", 45),
    ("points", "311 points | 45 comments", 311),
    ("views", "Replies: 5 Views: 1,204", 1204),
    ("views", "Replies 8 Views 17K", 17000),
    ("replies", "Replies 5 Views 1,204", 5),
    ("review_count", "4.5 out of 5 stars (120 reviews)", 120),
    ("review_count", "4.5 (120)", 120),
    ("count", "4.5", None),
    ("count", "1.2k", 1200),
    ("rank", "#12.", 12),
    ("year", "17 March 1998", 1998),
    ("id", "9007199254740993", 9007199254740993),
]
COLUMNS = [
    (["1.084", "0.8571", "162.35"], [1.084, 0.8571, 162.35]),
    (["1,299", "12,5"], [1.299, 12.5]),
    (["1,299", "12.5", None], [1299, 12.5, None]),
    (["129.900", "1.299.900"], [129900, 1299900]),
    (["1.299 €", "$12.50", "8,50 €"], [1299, 12.5, 8.5]),
]


@pytest.mark.parametrize(("text", "expected"), NUMBERS.items())
def test_number(text, expected):
    assert read(text, "value", "number") == expected


@pytest.mark.parametrize(("text", "expected"), PRICES.items())
def test_price(text, expected):
    assert read(text, "price", "number") == expected


@pytest.mark.parametrize(("name", "text", "expected"), BY_FIELD)
def test_the_field_chooses_among_several_numbers(name, text, expected):
    assert read(text, name, "number") == expected


@pytest.mark.parametrize(("name", "text", "expected"), INTEGERS)
def test_integer(name, text, expected):
    value = read(text, name, "integer")
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(("texts", "expected"), COLUMNS)
def test_other_values_settle_a_lone_separator(texts, expected):
    assert read_all(texts, "rate", "number") == expected


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (Machine("129.900"), 129.9),
        (Machine("1,299"), 1299),
        (Machine("12,50"), 12.5),
        (129.9, 129.9),
        (1e-7, 1e-7),
        (-3, -3),
        (True, None),
        (float("nan"), None),
        (float("inf"), None),
        ({"value": 1}, None),
    ],
)
def test_machine_values(raw, expected):
    assert read(raw, "value", "number") == expected


def test_found_numbers_carry_their_place_and_currency():
    text = "3 for US$ 1,200.50, 15% off, 9,90 zł"
    found = [(text[n.start : n.end], n.value, n.currency, n.percent) for n in find_numbers(text)]
    assert found == [
        ("3", 3, "", False),
        ("1,200.50", 1200.5, "US$", False),
        ("15", 15, "", True),
        ("9,90", 9.9, "zł", False),
    ]


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("99¢", 0.99),
        ("Only 5¢ each", 0.05),
        ("Call 555-1234", None),
        ("Call (800) 555-1234", None),
        ("$20, call 555-1234", 20),
    ],
)
def test_cents_and_phone_numbers_are_not_whole_amounts(text, price):
    assert read(text, "price", "number") == price


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("24.5万人", "", 245_000),
        ("3億回", "", 300_000_000),
        ("1億2,000万円", "", 120_000_000),
        ("3万5000円", "", 35_000),
        ("2万5", "", 25_000),
        ("1억 2천만 원", "", 120_000_000),
        ("5千克", "", 5),
        ("12，800円", "", 12_800),
        ("₹4.5 Cr", "", 45_000_000),
        ("₹8.5L", "", 850_000),
        ("12 LPA", "", 1_200_000),
        ("2 L", "", 2),
        ("-%1,5", "tr", -1.5),
        ("3 lakh", "", 300_000),
        ("2.5 लाख", "", 250_000),
        ("12,5 тыс. просмотров", "", 12_500),
        ("1,2 млрд", "", 1_200_000_000),
        ("3,5 triệu", "", 3_500_000),
        ("1.2 ล้าน", "", 1_200_000),
        ("10rb terjual", "", 10_000),
        ("2,5 mil", "es", 2_500),
        ("2,5 mil. Kč", "cs", 2_500_000),
        ("12 B görüntüleme", "tr", 12_000),
        ("5 t", "da", 5),
    ],
)
def test_scales_of_any_language(text, language, expected):
    assert read(text, "value", "number", language=language) == expected


@pytest.mark.parametrize("text", ["-£22.50", "£-22.50", "− £22.50", "-€ 22,50", "22,50-", "22,50- €", "$(22.50)"])
def test_a_sign_wherever_it_stands(text):
    assert read(text, "price", "number") == -22.5


@pytest.mark.parametrize(
    ("name", "texts", "expected"),
    [
        ("net_income", ["(215)"], [-215]),
        ("value", ["1,130", "(1,472)", "($1.2m)", "(3.5%)"], [1130, -1472, -1_200_000, -3.5]),
        ("price", ["£64.00", "- £5.00"], [64, -5]),
        ("change", ["▼ 1.2%", "▲ 0.4%"], [-1.2, 0.4]),
        ("change", ["(1.2%)"], [1.2]),
        ("value", ["(215)", "(3)"], [215, 3]),
        ("review_count", ["12", "(215)"], [12, 215]),
        ("price", ["22,-", "¥1,000-"], [22, 1000]),
    ],
)
def test_brackets_and_dashes_that_may_mean_a_loss(name, texts, expected):
    assert read_all(texts, name, "number") == expected


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("KWD 2.750", "", 2.75),
        ("2.750 د.ك", "", 2.75),
        ("BD 14.500", "", 14.5),
        ("12,500 DT", "", 12.5),
        ("OMR 1,250.500", "", 1250.5),
        ("KWD 1,250", "", 1250),
        ("2.750", "en-kw", 2.75),
        ("2.750 €", "en-kw", 2750),
    ],
)
def test_currencies_with_three_decimals(text, language, expected):
    assert read(text, "price", "number", language=language) == expected


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        *(
            (text, None, 90_000)
            for text in ("Up to $90,000", "bis zu 90.000 €", "до 90 000 ₽", "〜9万円", "$90k or less")
        ),
        *((text, 50_000, None) for text in ("From £50,000", "$50k+", "ab 50.000 €", "5万円以上", "от 50 000 ₽")),
        ("от 50 000 до 90 000 ₽", 50_000, 90_000),
        ("Min. $50,000, max. $90,000", 50_000, 90_000),
        ("£50,000 + bonus", 50_000, 50_000),
    ],
)
def test_a_bound_alone_is_only_its_own_end(text, low, high):
    assert (read(text, "salary_min", "number"), read(text, "salary_max", "number")) == (low, high)


@pytest.mark.parametrize(
    ("text", "net", "gross"),
    [
        ("€200.00 without tax €242.00 with tax", 200, 242),
        ("£200 ex VAT (£242 inc. VAT)", 200, 242),
        ("£200 (inc VAT £242)", 200, 242),
        ("Excl. tax: $200 Incl. tax: $242", 200, 242),
        ("242,00 € inkl. 21% MwSt. 200,00 € netto", 200, 242),
        ("200,00 € HT / 242,00 € TTC", 200, 242),
        ("200円(税込242円)", 200, 242),
        ("242円（本体200円）", 200, 242),
        ("200 € s/IVA 242 € c/IVA", 200, 242),
        ("200 ر.س قبل الضريبة 242 ر.س شامل الضريبة", 200, 242),
        ("200 Kč bez DPH, 242 Kč", 200, 242),
        ("£200 + VAT", 200, None),
        ("242 € IVA incluido", None, 242),
        ("$200", 200, 200),
    ],
)
def test_each_price_goes_to_the_field_that_means_it(text, net, gross):
    assert [read(text, name, "number") for name in ("price_ex_vat", "netPrice")] == [net, net]
    assert [read(text, name, "number") for name in ("price_with_tax", "gross_price")] == [gross, gross]
    assert read(text, "price", "number") == (gross or net)


def test_a_currency_in_the_name_picks_its_amount():
    assert read_all(["$10 / €9", "$10", "9"], "price_eur", "number") == [9, None, 9]


def test_a_count_of_reviews_is_no_rating():
    assert read_all(["(12 reviews)", "3 reviews, 4 stars", "4.5 Reviews"], "rating", "number") == [None, 4, 4.5]
