import json

import pytest

from pagefacts import PagefactsError, extract_with_schema, suggest_schemas
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.records.suggesting import SuggestRequest
from tests.support.fixtures import FOLDER
from tests.support.shop import grid

URL = "https://site.example/page"
NAMES = ["Aldous Vane", "Brita Holm", "Caio Prado", "Dora Lenz", "Emil Roos"]


def page(body, title="Results"):
    return f"<html><head><title>{title}</title></head><body><main><h1>{title}</h1>{body}</main></body></html>"


def table(headers, rows):
    head = "".join(f"<th>{each}</th>" for each in headers)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def fixture(name):
    return (FOLDER / f"{name}.html").read_text(encoding="utf-8")


def kinds_of(suggestion):
    record = suggestion.schema[0] if isinstance(suggestion.schema, list) else suggestion.schema
    return {name: kind.rstrip("?") for name, kind in record.items()}


@pytest.mark.parametrize("name", ["news", "vacancies", "product"])
def test_each_schema_gives_the_records_that_it_is_shown_with(name):
    request = SuggestRequest.parse({"html": fixture(name), "url": URL, "now": "2026-09-17T12:00:00Z"})
    found = Engine().suggest(request).suggestions
    assert found
    for each in found:
        result = extract_with_schema(fixture(name), each.schema, url=URL, now="2026-09-17T12:00:00Z")
        assert (len(result.records), result.records[:3], result.issues) == (each.count, each.sample, [])


def test_a_table_is_named_by_its_headers_and_typed_by_its_values():
    rows = [
        (name, f"0{71 + n}", 3 * n + 2, f"{61.5 + n}", f"2026-03-1{n}", ("Yes", "No")[n % 2], f"<a href=/e/{n}>PDF</a>")
        for n, name in enumerate(NAMES)
    ]
    headers = ["Runner", "Bib", "Races", "Weight (kg)", "Entered (click to sort)", "Paid", "Entry form"]
    first = suggest_schemas(page(table(headers, rows)), url=URL)[0]
    assert list(kinds_of(first).items()) == [
        ("runner", "string"),
        ("bib", "string"),
        ("races", "integer"),
        ("weight_kg", "number"),
        ("entered", "date"),
        ("paid", "boolean"),
        ("entry_form", "uri"),
    ]
    assert (first.count, first.sample[1]["bib"], first.sample[1]["entry_form"]) == (
        5,
        "072",
        "https://site.example/e/1",
    )


def test_a_footer_row_does_not_turn_numbers_into_text():
    kinds = kinds_of(suggest_schemas(fixture("exchange-rates"))[0])
    assert kinds == {"pair": "string", "rate": "number", "change": "number", "updated": "date-time"}


def test_a_name_keeps_its_own_letters():
    rows = [(name, f"Ville {n}", 20 + n) for n, name in enumerate(NAMES)]
    assert list(kinds_of(suggest_schemas(page(table(["Élève", "Район", "Âge"], rows)))[0])) == ["élève", "район", "âge"]


def test_each_list_of_a_page_gets_its_own_schema():
    people = table(["Runner", "Club"], [(name, f"Club {n}") for n, name in enumerate(NAMES)])
    found = suggest_schemas(page(f"{people}<h2>Shop</h2>{grid()}"))
    counts = {name: each.count for each in found for name in kinds_of(each)}
    assert (counts["club"], counts["price"]) == (5, 6)


def test_labels_and_classes_name_what_is_in_cards():
    assert {"title", "location", "employer", "contract", "url"} <= set(
        kinds_of(suggest_schemas(fixture("vacancies"))[0])
    )
    jobs = kinds_of(suggest_schemas(fixture("salary-ranges"))[0])
    assert (jobs["salary"], jobs["company"], "price" in jobs) == ("string", "string", False)


def test_a_former_price_needs_a_sale():
    assert "former_price" in kinds_of(suggest_schemas(fixture("shop-grid"))[0])
    assert "former_price" not in kinds_of(suggest_schemas(fixture("currencies"))[0])


def test_a_product_comes_before_its_recommendations():
    first, second = suggest_schemas(fixture("product"))[:2]
    assert (first.sample[0]["title"], first.sample[0]["price"], second.count) == ("Brass desk lamp", 89, 4)


def test_a_list_in_a_shells_state_is_named_by_its_keys():
    items = [{"title": name, "shelfMark": f"QB-{n}7", "copiesLeft": n + 2} for n, name in enumerate(NAMES)]
    state = json.dumps({"props": {"pageProps": {"items": items}}})
    html = f'<div id="__next"></div><script id="__NEXT_DATA__" type="application/json">{state}</script>'
    assert suggest_schemas(html)[0].sample[0] == {"title": "Aldous Vane", "shelf_mark": "QB-07", "copies_left": 2}


def test_an_empty_page_has_no_suggestion_and_a_late_one_is_a_timeout():
    assert suggest_schemas("") == []
    with pytest.raises(PagefactsError) as refusal:
        Engine().suggest(SuggestRequest.parse({"html": fixture("news")}), Deadline.after(0))
    assert refusal.value.code == "timeout"
