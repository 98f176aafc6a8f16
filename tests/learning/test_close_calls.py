"""Pages on which a wrong value stands right beside the right one, in much the same markup."""

import pytest

from pagefacts import extract_with_schema
from tests.learning.test_lists import PRODUCT, lamp, learn, values
from tests.support.detail import next_page, page, record


def table(head, *rows):
    def row(cells, tag):
        return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells.split('|'))}</tr>"

    return f"<table>{row(head, 'th')}{''.join(row(each, 'td') for each in rows)}</table>"


@pytest.mark.parametrize(
    "other",
    [
        "<p>Free delivery on orders over $50.00</p>",
        "<p>Versand 4,90 €</p>",
        '</div><div><h2>You may also like</h2><a href="/p/2">Wool rug</a> <span class="price">$30.00</span>',
        '</div><div><h2>Ähnliche Artikel</h2><div><h3>Hocker</h3><span class="price">45,00 €</span></div>',
        '</div><div class="minicart"><a href="/cart">Basket</a> <span class="price">$0.00</span>',
    ],
)
def test_no_other_amount_stands_in_for_a_missing_price(other):
    html = page(f'<div class="product"><h1>Teak desk</h1><p>Price on request</p>{other}</div>')
    assert record(html, {"name": "string", "price": "number?"}) == {"name": "Teak desk", "price": None}


@pytest.mark.parametrize(
    "sale",
    [
        '<span class="badge">Save $30.00</span><s class="price">$90.00</s><strong>$60.00</strong>',
        '<span class="price price--compare">$90.00</span><span class="price price--sale">$60.00</span>',
    ],
)
def test_the_one_card_on_sale_gives_what_is_paid(sale):
    cards = [f'<div class="card">{lamp(n)}</div>' for n in range(12)]
    cards.insert(5, f'<div class="card"><h3><a href="/p/desk">Teak desk</a></h3>{sale}</div>')
    assert values("".join(cards), PRODUCT, "price")[4:7] == [5.5, 60, 6.5]


@pytest.mark.parametrize("form", ["{}<sup>€{}</sup>", '<span class="int">{}</span><span class="dec">{}</span> zł'])
def test_cents_that_are_set_apart(form):
    amounts = [(24, "95"), (149, "00"), (7, "05")]
    cards = "".join(
        f'<div class="card"><h3>Lamp {"ABC"[n]}</h3><div class="price">{form.format(*each)}</div></div>'
        for n, each in enumerate(amounts)
    )
    assert values(cards, PRODUCT, "price") == [24.95, 149, 7.05]


def test_a_field_may_name_a_row_and_a_column():
    rows = {"Fat": (10, 3), "Protein": (20, 6), "Sugar": (30, 9)}

    def label(scale):
        cells = (
            f"<tr><th>{name}</th><td>{a * scale} g</td><td>{b * scale} g</td></tr>" for name, (a, b) in rows.items()
        )
        return page(table("Nutrient|Per 100 g|Per serving").replace("</table>", f"{''.join(cells)}</table>"))

    schema = {"protein_per_serving": "number", "fat_per_100g": "number"}
    assert record(label(1), schema) == {"protein_per_serving": 6, "fat_per_100g": 10}
    assert next_page(label(1), label(2), schema) == {"protein_per_serving": 12, "fat_per_100g": 20}


def test_a_second_table_may_have_its_columns_in_another_order():
    content = table("Name|City", "Aspen|Lyon", "Basalt|Nice") + table("City|Name", "Metz|Coral", "Caen|Dune")
    found = learn(content, {"name": "string", "city": "string"}).data
    assert [tuple(each.values()) for each in found] == [
        ("Aspen", "Lyon"),
        ("Basalt", "Nice"),
        ("Coral", "Metz"),
        ("Dune", "Caen"),
    ]


@pytest.mark.parametrize("repeat", ["NAME|CITY", "Name ▲|City"])
def test_a_header_that_is_repeated_a_little_differently(repeat):
    content = table("Name|City", "Aspen|Lyon", "Basalt|Nice", repeat, "Coral|Metz")
    assert values(content, {"name": "string", "city": "string"}, "city") == ["Lyon", "Nice", "Metz"]


def test_records_side_by_side_with_a_blank_column_between():
    content = table("Name|Points||Name|Points", "Aspen|4||Dune|7", "Basalt|5||Ember|8", "Coral|6|||")
    assert values(content, {"name": "string", "points": "integer"}, "points") == [4, 7, 5, 8, 6]


@pytest.mark.parametrize("hiding", ["hidden", 'class="d-none"'])
def test_a_hidden_sort_key_is_none_of_a_numbers_digits(hiding):
    rows = (f"{name}|<span {hiding}>0009</span>{count}" for name, count in [("Ayr", 873), ("Oban", 412), ("Wick", 96)])
    assert values(table("Town|Population", *rows), {"town": "string", "population": "integer"}, "population") == [
        873,
        412,
        96,
    ]


def test_a_point_in_a_name_does_not_part_its_figure():
    content = table("Station|PM10|PM2.5", "Centre|31|18", "Harbour|25|12", "Park|14|7")
    assert values(content, {"station": "string", "pm25": "number"}, "pm25") == [18, 12, 7]


def test_a_body_goes_on_after_an_advert():
    parts = [
        f"<p>Part {n} of the story is as long as a sentence in a newspaper usually is, or longer.</p>" for n in range(6)
    ]
    halves = [f'<div class="text">{"".join(half)}</div>' for half in (parts[:3], parts[3:])]
    html = page(f"<article><h1>Ferry</h1>{'<aside>Advertisement</aside>'.join(halves)}</article>")
    assert record(html, {"story": "string"})["story"] == " ".join(part[3:-4] for part in parts)


def test_an_address_ends_before_the_phone_number():
    html = page("<h1>Visit</h1><p>Address: 9 Mill Lane,<br>York YO1 7HH<br>Tel: 01904 496000<br>Open daily</p>")
    assert record(html, {"address": "string"}) == {"address": "9 Mill Lane, York YO1 7HH"}


def test_a_whole_number_keeps_its_fraction():
    html = page('<h1>Stew</h1><p class="total-time">1 1/2 hrs</p>')
    assert record(html, {"total_time_minutes": "integer"}) == {"total_time_minutes": 90}


def test_a_lesson_does_not_hang_on_the_value_before_it():
    first, second = (page(f"<h1>Scarf</h1><ul><li>{a}<li>{b}</ul>") for a, b in [("Blau", "Seide"), ("Grün", "Leinen")])
    plan = extract_with_schema(first, {"xv": "string"}, examples=[{"xv": "Seide"}]).selectors
    assert extract_with_schema(second, {"xv": "string"}, plan=plan).data == {"xv": "Leinen"}


RELATED = "<section><h2>You may also like</h2>{}</section>".format(
    "".join(f'<div><h3><a href="/r/{n}">Estate {n}</a></h3><p>Mileage: 12{n},000 km</p></div>' for n in range(2))
)


def test_a_related_item_fills_no_field():
    html = page(f"<h1>Roadster</h1><p>Colour: Green</p>{RELATED}")
    assert record(html, {"colour": "string", "mileage": "integer?"}) == {"colour": "Green", "mileage": None}


def test_a_label_that_is_the_fields_name_beats_one_that_is_like_it():
    html = page("<h1>Quill</h1><h3>Total downloads</h3><p>950,000</p><h3>Weekly Downloads</h3><p>8,100</p>")
    assert record(html, {"weekly_downloads": "integer"}) == {"weekly_downloads": 8100}


def test_a_missing_link_is_not_replaced_by_the_next():
    def meeting(n):
        links = [f'<a href="/f/{kind}{n}.pdf">{kind}</a>' for kind in ("Agenda", "Minutes")][n == 2 :]
        return f"<li><b>Board meeting, 1{n} March 2026</b> {' '.join(links)}</li>"

    found = values(f"<ul>{''.join(map(meeting, range(5)))}</ul>", {"date": "date", "agenda_url": "uri?"}, "agenda_url")
    assert found == [None if n == 2 else f"https://site.example/f/Agenda{n}.pdf" for n in range(5)]


def test_a_drop_downs_placeholder_is_no_choice():
    options = '<option value="">Select size</option><option value="s">S</option><option value="m">M</option>'
    html = page(f'<h1>Linen shirt</h1><label for="size">Size</label><select id="size">{options}</select>')
    assert record(html, {"sizes": ["string"]}) == {"sizes": ["S", "M"]}


def test_free_among_amounts_is_nought():
    prices = ["£12.00", "Free", "£8.50", "£20.00"]
    cards = "".join(
        f'<li><h3>Concert {"ABCD"[n]}</h3><p class="price">{each}</p></li>' for n, each in enumerate(prices)
    )
    assert values(f"<ul>{cards}</ul>", PRODUCT, "price") == [12, 0, 8.5, 20]


LINKED = (
    '<p>A fine lamp made by hand, with a <a href="/care">care guide</a> and a long cord. It has a brass switch.</p>'
)
WHOLE = "A fine lamp made by hand, with a care guide and a long cord. It has a brass switch."


@pytest.mark.parametrize("example", [None, "A fine lamp made by hand", WHOLE.partition(". ")[0]])
def test_a_description_is_cut_neither_at_a_link_nor_after_its_opening_words(example):
    html = page(f'<h1>Lamp</h1><p class="price">$23.00</p><div class="description">{LINKED}</div>')
    examples = [{"description": example}] if example else None
    assert record(html, {"description": "string"}, examples=examples) == {"description": WHOLE}


def test_markdown_keeps_its_blocks_heading_and_list():
    html = page(f'<h1>Lamp</h1><div class="description"><h2>About</h2>{LINKED}<ul><li>One bulb</li></ul></div>')
    found = record(html, {"description": "markdown"})["description"]
    assert (found[:8], found[-10:]) == ("## About", "- One bulb")
