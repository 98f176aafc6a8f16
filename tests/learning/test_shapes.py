"""Schemas in the user's own words, on lists and tables of every shape."""

import pytest

from pagefacts import extract_with_schema
from tests.support.detail import URL, json_ld, next_page, page

WOODS = ["Birch", "Copper", "Linen", "Slate", "Maple", "Amber", "Willow", "Cedar"]


def data(body, schema, head="", lang="en"):
    return extract_with_schema(page(body, head, lang), schema, url=URL).data


def table(*rows, head="th"):
    first = "".join(f"<{head}>{cell}</{head}>" for cell in rows[0])
    rest = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows[1:])
    return f"<table><tr>{first}</tr>{rest}</table>"


def card(n, price=""):
    price = price or f'<span class="price">${n + 10}.50</span>'
    return f'<li class="product"><h2><a href="/p/{n}">{WOODS[n % 8]} stool {n}</a></h2>{price}</li>'


def described(**fields):
    return {
        "type": "object",
        "properties": {n: {"type": kind, "description": said} for n, (kind, said) in fields.items()},
    }


def test_another_word_for_a_declared_date():
    head = json_ld({"@type": "NewsArticle", "headline": "Tides", "datePublished": "2026-03-14"})
    assert data("<h1>Tides</h1><p>Text.</p>", {"went_online_on": "date"}, head) == {"went_online_on": "2026-03-14"}


def test_fields_that_have_only_descriptions():
    record = described(a=("string", "What this item is known as"), b=("number", "How much it will set you back"))
    found = data(f"<ul>{''.join(map(card, range(6)))}</ul>", {"type": "array", "items": record})
    assert found[1] == {"a": "Copper stool 1", "b": 11.5}


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (("Материал", "Вес", "Страна производства"), ("material", "weight_kg", "made_in")),
        (("材質", "重量", "原産国"), ("material", "weight_kg", "made_in")),
        (("Material", "Weight", "Country of origin"), ("материал", "gewicht_kg", "pays_de_fabrication")),
    ],
)
def test_a_schema_in_one_language_on_a_page_in_another(labels, names):
    facts = "".join(
        f"<dt>{label}</dt><dd>{value}</dd>" for label, value in zip(labels, ("PET", "368 g", "Peru"), strict=True)
    )
    schema = dict(zip(names, ("string", "number", "string"), strict=True))
    assert list(data(f"<h1>K-2</h1><dl>{facts}</dl>", schema).values()) == ["PET", 0.368, "Peru"]


def test_digits_tell_columns_apart():
    body = table(
        ["Town", "Census 2001", "Census 2011", "Census 2021"],
        *[[w, 100 + n, 200 + n, 300 + n] for n, w in enumerate(WOODS)],
    )
    schema = [{"town": "string", "census_2021": "integer", "census_2001": "integer"}]
    assert data(body, schema)[0] == {"town": "Birch", "census_2021": 300, "census_2001": 100}


def test_one_table_of_several_is_found_by_its_headers_wherever_it_stands():
    peaks = table(["Peak", "Height"], *[[f"Ben {wood}", 900 + n] for n, wood in enumerate(WOODS)])
    lakes = table(["Lake", "Depth"], *[[f"Loch {wood}", 40 + n] for n, wood in enumerate(WOODS[:3])])
    schema = [{"lake": "string", "depth": "integer"}]
    plan = extract_with_schema(page(peaks + lakes), schema).selectors
    assert extract_with_schema(page(lakes + peaks), schema, plan=plan).data == [
        {"lake": f"Loch {wood}", "depth": 40 + n} for n, wood in enumerate(WOODS[:3])
    ]


def test_a_transposed_table():
    body = table(["Model", "Alto", "Basso", "Coro"], ["Price", "$40", "$55", "$70"], ["Weight", "2 kg", "3 kg", "5 kg"])
    assert data(body, [{"model": "string", "price": "number", "weight_kg": "number"}]) == [
        {"model": "Alto", "price": 40, "weight_kg": 2},
        {"model": "Basso", "price": 55, "weight_kg": 3},
        {"model": "Coro", "price": 70, "weight_kg": 5},
    ]


def test_column_groups_side_by_side():
    body = table(["Name", "Age", "Name", "Age"], *[[WOODS[n], 20 + n, WOODS[n + 1], 21 + n] for n in (0, 2, 4)])
    assert data(body, [{"name": "string", "age": "integer"}]) == [{"name": WOODS[n], "age": 20 + n} for n in range(6)]


def test_a_repeated_header_row_is_no_record():
    rows, header = [[wood, 20 + n] for n, wood in enumerate(WOODS)], ["Name", "Age"]
    found = data(table(header, *rows[:4], header, *rows[4:]), [{"name": "string", "age": "integer"}])
    assert [record["name"] for record in found] == WOODS


def test_sibling_lists_are_told_apart_by_their_headings():
    def section(heading, names):
        items = "".join(f"<li><h3>{name} Ltd</h3></li>" for name in names)
        return f"<section><h2>{heading}</h2><ul>{items}</ul></section>"

    speakers, sponsors = section("Speakers", WOODS[:3]), section("Sponsors", WOODS[3:6])
    schema = {"sponsors": [{"name": "string"}], "speakers": [{"name": "string"}]}
    found = next_page(page(f"<h1>Fair</h1>{speakers}{sponsors}"), page(f"<h1>Fair</h1>{sponsors}{speakers}"), schema)
    assert [[each["name"][:-4] for each in found[name]] for name in schema] == [WOODS[3:6], WOODS[:3]]


def test_three_levels():
    def album(a):
        def disc(d):
            tracks = "".join(f'<li class="track"><span class="title">Song {a}.{d}.{n}</span></li>' for n in (1, 2, 3))
            return f'<div class="disc"><h3>Disc {a}.{d}</h3><ul>{tracks}</ul></div>'

        return f'<section class="album"><h2>{WOODS[a]} nights</h2>{disc(1)}{disc(2)}</section>'

    found = data(
        "".join(map(album, range(3))),
        [{"title": "string", "discs": [{"title": "string", "tracks": [{"title": "string"}]}]}],
    )
    assert [[len(disc["tracks"]) for disc in record["discs"]] for record in found] == [[3, 3]] * 3
    assert found[2]["discs"][1]["tracks"][0] == {"title": "Song 2.2.1"}


def test_a_list_of_names_and_values():
    specs = {"Colour": "Red", "Material": "Oak", "Height": "45 cm", "Legs": "Three"}
    body = (
        "<h1>Stool</h1><h2>Specifications</h2><dl>"
        + "".join(f"<dt>{k}</dt><dd>{v}</dd>" for k, v in specs.items())
        + "</dl>"
    )
    found = data(body, {"title": "string", "specs": [{"name": "string", "value": "string"}]})
    assert {each["name"]: each["value"] for each in found["specs"]} == specs


def test_flat_headings_take_all_their_paragraphs():
    answers = {
        "Is it tall?": ["Yes, it is."],
        "Does it fold?": ["No, it does not.", "It stacks, though."],
        "Is it heavy?": ["Not at all."],
    }
    body = "".join(
        f"<h2>{question}</h2>" + "".join(f"<p>{line}</p>" for line in lines) for question, lines in answers.items()
    )
    found = data(f"<h1>Questions</h1>{body}", [{"question": "string", "answer": "string"}])
    assert found == [{"question": question, "answer": " ".join(lines)} for question, lines in answers.items()]


def test_values_inside_sentences_are_found_again_on_the_next_page():
    body = "<h1>Stool</h1><p>Made since 1987, and sold with {}-day returns.</p><p>Call us on {} with any question.</p>"
    first, second = page(body.format(30, "(202) 555-0142")), page(body.format(14, "(202) 555-0177"))
    assert next_page(first, second, {"return_days": "integer", "phone": "string"}) == {
        "return_days": 14,
        "phone": "(202) 555-0177",
    }


def test_an_address_in_parts():
    body = "<h1>Contact us</h1><p>Sample Tools Inc.<br>12 Quarry Road<br>Fall River, MA 02720<br>Fax: 202-555-0143</p>"
    parts = {"street": "12 Quarry Road", "town": "Fall River", "state": "MA", "zip": "02720", "fax": "202-555-0143"}
    assert data(body, dict.fromkeys([*parts, "phone"], "string?")) == parts | {"phone": None}


def test_a_declared_address_as_one_text():
    address = {
        "@type": "PostalAddress",
        "streetAddress": "4 Quay Road",
        "addressLocality": "Oban",
        "postalCode": "PA34 4AA",
    }
    head = json_ld({"@type": "Restaurant", "name": "Harbour Café", "address": address})
    assert data("<h1>Harbour Café</h1>", {"address": "string"}, head) == {"address": "4 Quay Road, Oban, PA34 4AA"}


def test_the_whole_body_and_not_the_declared_teaser():
    lines = [
        f"The {wood.lower()} mill by the river opened its doors again this week after a long repair." for wood in WOODS
    ]
    head = json_ld({"@type": "NewsArticle", "headline": "Mills", "articleBody": lines[0]})
    clutter = '<figure><figcaption>The wheel.</figcaption></figure><div class="share">Share this story.</div>'
    body = (
        f"<article><h1>Mills</h1><p>{lines[0]}</p>{clutter}{''.join(f'<p>{line}</p>' for line in lines[1:])}</article>"
    )
    assert data(body, {"title": "string", "story": "string"}, head)["story"] == " ".join(lines)


def test_the_one_sale_in_a_grid():
    sale = card(40, '<span class="price"><del>$90.00</del></span> <span class="now">$60.00</span>')
    found = data(
        f"<ul>{''.join(map(card, range(17)))}{sale}{''.join(map(card, range(17, 40)))}</ul>",
        [{"title": "string", "price": "number"}],
    )
    assert [record["price"] for record in found[16:19]] == [26.5, 60, 27.5]


def test_an_empty_price_is_not_the_review_count():
    cards = (
        card(n, f'<span class="price">{"" if n == 2 else f"${n + 10}.50"}</span> <span class="count">({n + 31})</span>')
        for n in range(6)
    )
    assert [each["price"] for each in data(f"<ul>{''.join(cards)}</ul>", [{"title": "string", "price": "number?"}])][
        1:4
    ] == [11.5, None, 13.5]


def test_a_pin_on_the_list_itself():
    body = f'<ul>{"".join(map(card, range(6)))}</ul><ul class="outlet">{"".join(map(card, range(20, 23)))}</ul>'
    record = {"type": "object", "properties": {"price": {"type": "number"}}}
    assert data(body, {"type": "array", "x-bxc-selector": ".outlet li", "items": record}) == [
        {"price": n + 0.5} for n in (30, 31, 32)
    ]


def test_a_string_that_means_a_link_is_resolved():
    found = data(f"<ul>{''.join(map(card, range(6)))}</ul>", [{"title": "string", "link": "string"}])
    assert found[0]["link"] == "https://site.example/p/0"
