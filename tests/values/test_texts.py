"""Strings, enums, booleans, currencies and email addresses."""

import pytest

from pagefacts.schema import parse_schema
from pagefacts.values import Context, read_value
from tests.support.values import read

LABELLED = [
    ("author", "By Ana", "Ana"),
    ("author", "Par Ana", "Ana"),
    ("author", "Posted by: Ana Berg", "Ana Berg"),
    ("author", "Edited by Ana", "Ana"),
    ("author", "Von Ana Berg", "Ana Berg"),
    ("author", "Auteur : Ana", "Ana"),
    ("author", "By", None),
    ("sku", "SKU: X-1", "X-1"),
    ("docket", "Docket 24-117", "24-117"),
    ("sku", "SKU:X-1", "X-1"),
    ("sku", "Item no. X-1", "X-1"),
    ("sku", "Item #X-1", "X-1"),
    ("sku", "Art.-Nr.: X-1", "X-1"),
    ("sku", "Réf. X-1", "X-1"),
    ("sku", "Product code X-1", "X-1"),
    ("sku", "SKU: N/A", None),
    ("sku", "SKU:", None),
    ("isbn_13", "ISBN-13: 978-0-00-000000-2", "978-0-00-000000-2"),
    ("docket_number", "Case No.: 24-1187", "24-1187"),
    ("brand", "Marke: Nordlys", "Nordlys"),
    ("location", "Location: Lyon: 2e", "Lyon: 2e"),
    ("title", "Title: Dune", "Dune"),
    ("title", " Arc\n\tlamp\u00a0", "Arc lamp"),
    ("brand", "—", None),
]
WHOLE = [
    ("title", "By the Sea"),
    ("title", "Review: A Quiet Place"),
    ("title", "Name: The Untold Story"),
    ("title", "SKU: why shops count them"),
    ("body", "By the way: it works"),
    ("brand", "By Nord"),
    ("author", "Byron Lee"),
    ("author", "Von Miller"),
    ("author", "Di Maria"),
    ("author", "Oleh Petrenko"),
    ("author", "de Vries"),
    ("author", "Parker Lane"),
    ("sku", "SKU-123"),
    ("sku", "REFLEX 200"),
    ("sku", "ART-NO1"),
    ("category", "Star Wars: Andor"),
    ("company", "Hiring: Berlin"),
    ("time", "10:30"),
    ("url", "https://shop.example/a"),
    ("phone", "+33 1:23"),
]
STOCK = {
    "In stock": True,
    "Available": True,
    "https://schema.org/InStock": True,
    "Only 3 left": True,
    "Auf Lager": True,
    "Availability: In Stock (12)": True,
    "Add to cart": True,
    "Sold out": False,
    "Produkt niedostępny": False,
    "Není skladem": False,
    "Skladem": True,
    "Ikke på lager": False,
    "På lager": True,
    "Back in stock soon": False,
    "Bientôt disponible": False,
    "Out of stock": False,
    "http://schema.org/OutOfStock": False,
    "out_of_stock": False,
    "Unavailable": False,
    "Not available": False,
    "0 in stock": False,
    "In stock: no": False,
    "Email me when available": False,
    "épuisé": False,
    "Nicht lieferbar": False,
    "No disponible": False,
    **dict.fromkeys(
        (
            "Есть в наличии",
            "Nu op voorraad",
            "在庫あり",
            "有货",
            "Stokta var",
            "Còn hàng",
            "متوفر",
            "room is-available",
        ),
        True,
    ),
    **dict.fromkeys(("Нет в наличии", "在庫なし", "재고 없음", "Stokta yok", "Hết hàng", "غير متوفر", "0 left"), False),
    **dict.fromkeys(("room unavailable", "notAvailable", "is-not-available", "Nu este în stoc", "Sold"), False),
    "Availability": None,
    "Blue": None,
}
BOOLEANS = [
    ("flag", "Yes", True),
    ("flag", "no", False),
    ("flag", "In stock", True),
    ("flag", False, False),
    ("flag", 1, True),
    ("flag", "maybe", None),
    ("flag", "Add to cart", None),
    ("is_vegan", "In stock", None),
    ("in_stock", 14, True),
    ("sold_out", "true", True),
    ("sold_out", False, False),
    ("sold_out", "Sold out: no", False),
    ("is_remote", "Fully remote", True),
    ("is_remote", "Not remote", False),
    ("is_remote", "Remote: no", False),
    ("is_remote", "Parking: yes", None),
    *(("flag", text, True) for text in ("Да", "はい", "Evet", "是", "○")),
    *(("flag", text, False) for text in ("Нет", "なし", "Hayır", "Nej", "لا")),
    ("furnished", "Unfurnished", False),
    ("refundable", "Non-refundable", False),
    ("pets", "Pets: not allowed", False),
    ("pets", "Pets: welcome", True),
    ("pets", "Pets: ask", None),
    ("pets", "Welcome", None),
    ("bestseller", "Best Seller", True),
]
CURRENCIES = {
    "EUR": "EUR",
    "usd": "USD",
    "€": "EUR",
    "1.049,00 €": "EUR",
    "From £12": "GBP",
    "CHF 1'299.50": "CHF",
    "R$ 1.500,00": "BRL",
    "CA$19": "CAD",
    "$19.00 AUD": "AUD",
    "45,00 zł": "PLN",
    "Currency: SEK": "SEK",
    "$19": None,
    "199 kr": None,
    "19.00": None,
    "TOP 10": None,
    "All": None,
}
EMAILS = {
    "mailto:ana@shop.example?subject=Hello%20there": "ana@shop.example",
    "ana [at] shop [dot] example": "ana@shop.example",
    "MAILTO:ana%40shop.example": "ana@shop.example",
    "Write to ana.berg+news@mail.shop.example.": "ana.berg+news@mail.shop.example",
    "mailto:?body=see ana@shop.example": None,
    "https://social.example/ana@shop.example": None,
    "logo@2x.png": None,
    "@ana": None,
}


@pytest.mark.parametrize(("name", "text", "expected"), LABELLED)
def test_a_label_is_not_part_of_the_value(name, text, expected):
    assert read(text, name, "string") == expected


@pytest.mark.parametrize(("name", "text"), WHOLE)
def test_what_only_looks_like_a_label_stays(name, text):
    assert read(text, name, "string") == text


def test_a_particle_is_a_byline_in_its_own_language():
    assert read("Von Ana", "author", "string", language="de-at") == "Ana"


@pytest.mark.parametrize(("raw", "expected"), [(204, "204"), (89.0, "89"), (4.5, "4.5"), ("a \ud83d", "a"), ([], None)])
def test_json_scalars_as_strings(raw, expected):
    assert read(raw, "code", "string") == expected


@pytest.mark.parametrize(("text", "in_stock"), STOCK.items())
def test_stock_and_its_opposite(text, in_stock):
    assert read(text, "in_stock", "boolean") is in_stock
    assert read(text, "sold_out", "boolean") is (None if in_stock is None else not in_stock)


@pytest.mark.parametrize(("name", "raw", "expected"), BOOLEANS)
def test_boolean(name, raw, expected):
    assert read(raw, name, "boolean") is expected


@pytest.mark.parametrize(("text", "expected"), CURRENCIES.items())
def test_currency(text, expected):
    assert read(text, "currency", "string") == expected


@pytest.mark.parametrize(("text", "expected"), EMAILS.items())
def test_email(text, expected):
    assert read(text, "contact", "email") == expected


@pytest.mark.parametrize(
    ("choices", "raw", "expected"),
    [
        (["InStock", "OutOfStock"], "https://schema.org/InStock", "InStock"),
        (["in_stock", "out_of_stock"], "Out of stock", "out_of_stock"),
        (["https://schema.org/NewCondition"], "http://schema.org/NewCondition/", "https://schema.org/NewCondition"),
        (["A", "B"], "A+", None),
        (["red", "blue"], "green", None),
        (["new", "used"], "Brand new, with tags", "new"),
        (["new", "used"], "Used - like new", "used"),
        (["new", "used"], "https://schema.org/UsedCondition", "used"),
        (["new", "used"], "New and used", None),
        (["new", "used"], "Not new", None),
        (["new", "used"], "Unused, renewed", None),
        (["good", "very good"], "Used - Very Good", "very good"),
        (["full_time", "part_time"], "Permanent, full-time", "full_time"),
        (["新品", "中古"], "中古 - 良い", "中古"),
        (["S", "M", "L"], "Size M (38)", "M"),
        (["A", "B"], "A lamp", None),
        (["in_stock", "out_of_stock"], "Ausverkauft", "out_of_stock"),
        (["in_stock", "out_of_stock"], "Not in stock", "out_of_stock"),
        ([1, 2, 3], "2 rooms", 2),
        ([1, 2, 3], "4 rooms", None),
    ],
)
def test_enum(choices, raw, expected):
    field = parse_schema({"type": "object", "properties": {"grade": {"enum": choices}}}).fields[0]
    assert read_value(raw, field, Context()) == expected


def test_a_typed_footnote_mark_is_not_part_of_a_name():
    names = ["Wick†", "Oban**", "Sagittarius A*", "M*A*S*H", "*starred*"]
    assert [read(name, "name", "string") for name in names] == ["Wick", "Oban", *names[2:]]
