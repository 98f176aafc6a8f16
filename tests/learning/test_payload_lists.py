import json

import pytest

from pagefacts import SelectorCache, extract_with_schema
from tests.support.payload_pages import flight, initial_state, json_ld, next_data, nuxt_data, page, script

URL = "https://shop.example/lamps"
SCHEMA = [{"name": "string", "price": "number"}]
LAMPS = [{"name": "Arc lamp", "price": 89.5}, {"name": "Desk lamp", "price": 24.95}, {"name": "Bulb", "price": 7.25}]
LINKS = [{"name": name, "url": f"/{name.lower()}"} for name in ("Home", "Lamps", "Sale", "About")]
IN_CENTS = [lamp | {"price": round(100 * lamp["price"])} for lamp in LAMPS]


def records(markup, schema=SCHEMA, body="", examples=None):
    return extract_with_schema(page(body=body + markup), schema, url=URL, examples=examples).data


def item_list(kind, items):
    return json_ld({"@type": kind, "itemListElement": [{"@type": "ListItem", "item": item} for item in items]})


def products(lamps):
    return [{"@type": "Product", "name": lamp["name"], "offers": {"price": lamp["price"]}} for lamp in lamps]


def apollo(lamps):
    store = {f"Product:{n}": lamp for n, lamp in enumerate(lamps)}
    query = {'search({"q":"lamp"})': {"edges": [{"node": {"__ref": key}} for key in store]}}
    return script(f"window.__APOLLO_STATE__={json.dumps(store | {'ROOT_QUERY': query})}")


@pytest.mark.parametrize(
    "markup",
    [
        item_list("BreadcrumbList", LINKS) + item_list("ItemList", products(LAMPS)),
        "".join(map(json_ld, products(LAMPS))),
        next_data({"menu": LINKS, "related": [{"name": n, "price": 1.5} for n in "abcde"], "results": LAMPS}),
        flight(f"0:{json.dumps([['$', '$L1', n, {'product': lamp}] for n, lamp in enumerate(LAMPS)])}\n"),
        initial_state({"byId": {f"sku-10{n}": lamp for n, lamp in enumerate(LAMPS)}}),
        apollo(LAMPS),
    ],
    ids=["item list", "like entities", "next", "a component each", "by id", "apollo"],
)
def test_the_records_are_found_wherever_a_payload_keeps_them(markup):
    assert records(markup) == LAMPS


def test_columns_are_told_apart_by_what_their_keys_mean():
    items = [
        {
            "category": {"name": "Lighting", "url": "/lighting"},
            "productTitle": f"Lamp {n}",
            "slug": f"lamp-{n}",
            "compareAtPrice": {"amount": "99.00"},
            "priceRange": {"minVariantPrice": {"amount": f"{n}9.50"}},
            "featuredImage": {"url": f"/{n}.jpg"},
            "variants": [{"sku": f"L-{n}"}],
        }
        for n in (1, 2)
    ]
    schema = {"name": "string", "price": "number", "was_price": "number?", "url": "uri?", "image": "uri"}
    assert records(next_data({"items": items}), [schema | {"variants": [{"sku": "string"}]}])[1] == {
        "name": "Lamp 2",
        "price": 29.5,
        "was_price": 99,
        "url": None,
        "image": "https://shop.example/2.jpg",
        "variants": [{"sku": "L-2"}],
    }


@pytest.mark.parametrize(
    ("markup", "body"),
    [
        (item_list("BreadcrumbList", LINKS), ""),
        (next_data({"mainMenu": LINKS, "facets": [{"values": LINKS}], "footer": {"columns": LINKS}}), ""),
        (next_data({"entries": LINKS}), "<nav>Home Lamps Sale About</nav>"),
    ],
)
def test_menus_breadcrumbs_and_facets_are_not_records(markup, body):
    assert records(markup, [{"name": "string", "url": "uri"}], body) == []


@pytest.mark.parametrize(
    ("items", "body"),
    [
        ([{"name": lamp["name"], "priceInCents": lamp["price"]} for lamp in IN_CENTS], ""),
        ([lamp | {"price": {"amount": lamp["price"], "fractionDigits": 2}} for lamp in IN_CENTS], ""),
        ([lamp | {"caption": f"${lamp['price'] / 100:.2f}"} for lamp in IN_CENTS], ""),
        (IN_CENTS, "".join(f"<p>{lamp['name']} ${lamp['price']:.2f}</p>" for lamp in LAMPS)),
    ],
)
def test_cents_are_not_taken_for_prices(items, body):
    prices = [each["price"] for each in records(next_data({"items": items}), body=body)]
    assert prices in ([None] * len(LAMPS), [lamp["price"] for lamp in LAMPS])


def test_whole_prices_that_the_page_shows_are_kept():
    body = "".join(f"<p>{lamp['name']} ¥{lamp['price']:,}</p>" for lamp in IN_CENTS)
    assert records(next_data({"items": IN_CENTS}), body=body) == IN_CENTS


def test_an_example_teaches_keys_that_say_nothing():
    items = [{"a": lamp["name"], "b": 1.5, "c": lamp["price"]} for lamp in LAMPS]
    assert records(next_data({"rows": items}), examples=[LAMPS[1]]) == LAMPS


def test_records_that_share_one_huge_value_are_refused():
    slots = [{"items": 1}, list(range(3, 1003)), "x" * 20_000, *[{"text": 2, "price": 1003}] * 1000, 1.5]
    assert records(nuxt_data(slots), [{"text": "string"}]) == []


def test_a_shell_needs_no_browser_and_its_plan_is_cached(tmp_path):
    cache = SelectorCache(tmp_path / "plans.db")
    first, second = (
        extract_with_schema(
            page(body='<div id="__next"></div>' + next_data({"items": lamps})), SCHEMA, url=URL, cache=cache
        )
        for lamps in (LAMPS, LAMPS[::-1])
    )
    assert (first.data, first.source) == (LAMPS, "structured-data")
    assert (second.data, second.source) == (LAMPS[::-1], "cache")


@pytest.mark.parametrize(
    "priced",
    [
        lambda amount: {"price": {"amount": amount, "currencyCode": "EUR"}},
        lambda amount: {"price": {"value": amount, "currency": "EUR"}},
        lambda amount: {"priceRange": {"minVariantPrice": {"amount": str(amount), "currencyCode": "EUR"}}},
        lambda amount: {"price": f"€{amount}"},
        lambda amount: {"price": amount, "currencySymbol": "€"},
    ],
    ids=["code", "currency", "range", "text", "symbol"],
)
def test_the_currency_is_read_from_the_price(priced):
    items = [{"name": lamp["name"], **priced(lamp["price"])} for lamp in LAMPS]
    schema = [SCHEMA[0] | {"currency": "string"}]
    assert records(next_data({"results": items}), schema) == [lamp | {"currency": "EUR"} for lamp in LAMPS]
