"""A list schema inside an object gives what the bare one gives."""

import pytest

from pagefacts import extract_with_schema
from tests.support.detail import URL, json_ld, next_page, page, record

NAMES = ["Arc lamp", "Desk light", "Floor lamp", "Wall sconce", "Night light"]
PRODUCT = {"name": "string", "offer": {"price": "number"}, "url": "url", "brand": "string?"}


def grid(first_price=10):
    cards = "".join(
        f'<li class="c"><a href="/p/{n}"><img src="/{n}.jpg"><h3>{name}</h3></a><b>${first_price + n}.00</b></li>'
        for n, name in enumerate(NAMES)
    )
    return page(f"<h1>Lamps</h1><ul>{cards}</ul>")


def declared():
    items = [{"@type": "Product", "name": name, "url": f"/{len(name)}", "offers": {"price": 5}} for name in NAMES]
    return page("", json_ld({"@type": "ItemList", "itemListElement": items}))


@pytest.mark.parametrize("html", [grid(), declared()], ids=["elements", "payload"])
@pytest.mark.parametrize("name", ["items", "data", "search_results", "lamps"])
@pytest.mark.parametrize("beside", [{}, {"total": "integer?", "next_page": "url?"}])
def test_the_wrapper_changes_nothing(html, name, beside):
    bare = extract_with_schema(html, [PRODUCT], url=URL).data
    assert [each["name"] for each in bare] == NAMES
    assert record(html, {name: [PRODUCT]} | beside) == {name: bare} | dict.fromkeys(beside)


def test_its_plan_reads_the_next_page():
    found = next_page(grid(), grid(20), {"title": "string", "products": [PRODUCT]})
    assert found["title"] == "Lamps"
    assert [each["offer"]["price"] for each in found["products"]] == [20, 21, 22, 23, 24]


def test_an_example_teaches_its_items():
    found = record(grid(), {"items": [{"zork": "number"}]}, examples=[{"items": [{"zork": 11}]}])
    assert found["items"] == [{"zork": price} for price in range(10, 15)]


@pytest.mark.parametrize("schema", [{"variants": [PRODUCT]}, {"name": "string", "spares": [PRODUCT]}])
def test_a_part_of_one_thing_is_not_just_any_list(schema):
    assert record(grid(), schema)[list(schema)[-1]] is None


def test_a_page_with_no_list_gives_none():
    assert record(page("<h1>About us</h1><p>We make lamps.</p>"), {"items": [PRODUCT]}) == {"items": None}
