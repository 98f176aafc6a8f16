"""Where the playground points for a value that came from structured data."""

import pytest

from pagefacts.api.playground.fields import leaves_of
from pagefacts.api.playground.places import places_of
from pagefacts.page import Page
from pagefacts.schema import parse_schema


def first_places(body, schema, values):
    page = Page(f"<head><script>{{}}</script></head><body>{body}", "https://shop.example/")
    facts = {key: {"value": value, "source_xpath": "/html/head/script"} for key, value in values.items()}
    fields = {leaf.field.path: leaf.field for leaf in leaves_of(parse_schema(schema).fields)}
    return {key: found[0].attrs.get("id") for key, found in places_of(page, facts, fields).items()}


@pytest.mark.parametrize(
    ("kind", "value", "shown"),
    [
        ("number", 1299.0, "<p id=it>€1 299,00</p>"),
        ("number", 24.95, "<p id=it>$24<sup>95</sup></p>"),
        ("date", "2026-09-17", "<p id=it>Sep 17, 2026</p>"),
        ("date-time", "2026-09-17T08:00:00Z", "<p id=it>17 September 2026</p>"),
        ("url", "https://shop.example/a.jpg", "<img id=it src=/a.jpg>"),
        ("string", "GK-9", "<p>GK-900</p><p id=it>Item no. GK-9</p>"),
    ],
)
def test_a_value_is_found_as_the_page_writes_it(kind, value, shown):
    assert first_places(f"<h1>Kettle</h1><p>7 left</p>{shown}", {"zq": kind}, {"zq": value}) == {"zq": "it"}


def test_a_repeated_value_is_found_in_its_own_record():
    names = ("Arc", "Dome", "Linen")
    cards = "".join(f"<li><h2 id={name}>{name}</h2><p>Lamp</p><b id={name}-price>$9</b></li>" for name in names)
    values = {f"{at}.{key}": value for at, name in enumerate(names) for key, value in (("name", name), ("price", 9))}
    places = first_places(cards, [{"name": "string", "price": "number"}], values)
    assert list(places.values()) == [each for name in names for each in (name, f"{name}-price")]


def test_one_records_value_is_the_one_beside_the_headline_and_an_unshown_one_is_nowhere():
    body = "<nav><b>$9</b></nav><main><h1>Arc</h1><b id=own>$9</b></main>"
    assert first_places(body, {"price": "number", "sku": "string"}, {"price": 9, "sku": "A-204"}) == {"price": "own"}
