"""A cached answer is as right as a fresh one."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest

from pagefacts import SelectorCache
from pagefacts.engine import Engine
from pagefacts.records import RecordsRequest
from pagefacts.records.stored.entry import Entry, Key, StoredPlan
from pagefacts.schema import parse_schema
from tests.support.shop import SCHEMA, URL, card, document, extract, grid, keeper, kept_card, page, products, redesigned

WITH_OLD_PRICE = [SCHEMA[0] | {"old_price": "number?"}]


def renamed(item):
    return card(item, "amount")


def on_sale(item):
    return card(item, extra=f'<del class="old-price">${item["price"] + 10:.2f}</del>' * (item["price"] % 2 < 1))


def test_a_shop_that_renames_only_its_price_is_healed_and_both_spellings_then_hit(cache):
    extract(page(1), cache)
    healed = extract(page(2, renamed), cache)
    assert (healed.cache, healed.data) == ("relearned", products(2))
    for html in (page(3, renamed), page(3)):
        result = extract(html, cache)
        assert (result.cache, result.data) == ("hit", products(3))
    assert len(cache.entries()[0]["plans"]) == 1


def test_a_price_that_changes_its_markup_on_some_items_is_healed(cache):
    extract(page(1), cache)
    result = extract(
        page(2, lambda item: card(item, "price" if item["price"] % 3 < 1 and item["price"] % 2 < 1 else "sale-price")),
        cache,
    )
    assert result.data == products(2)


def test_a_sale_price_that_first_appears_on_page_three_is_found(cache):
    assert [extract(page(number), cache, WITH_OLD_PRICE).cache for number in (1, 2)] == ["miss", "hit"]
    third = extract(page(3, on_sale), cache, WITH_OLD_PRICE)
    wanted = [item | {"old_price": item["price"] + 10 if item["price"] % 2 < 1 else None} for item in products(3)]
    assert (third.cache, third.data) == ("relearned", wanted)
    assert extract(page(4, on_sale), cache, WITH_OLD_PRICE).cache == "hit"


def test_an_optional_field_with_no_locator_is_looked_for_ever_less_often(cache, learned):
    extract(page(1), cache, WITH_OLD_PRICE)
    looked_at = []
    for hit in range(1, 66):
        learned.clear()
        assert extract(page(hit + 1), cache, WITH_OLD_PRICE).cache == "hit"
        looked_at += [hit] * len(learned)
    assert [hit for hit in looked_at if hit > 2] == [4, 16, 64]


def test_a_required_field_with_no_locator_is_found_on_the_first_page_that_has_it(cache):
    schema = [SCHEMA[0] | {"sku": "string"}]
    assert [extract(page(number), cache, schema).cache for number in range(1, 7)] == ["miss"] + ["hit"] * 5
    result = extract(
        page(7, lambda item: card(item, extra=f'<span class="sku">L-{item["price"]:.0f}</span>')), cache, schema
    )
    assert result.data == [item | {"sku": f"L-{item['price']:.0f}"} for item in products(7)]


def test_a_sound_hit_does_not_learn(cache, learned):
    for number in range(1, 5):
        extract(page(number), cache)
    assert len(learned) == 1


def test_a_plan_that_slides_onto_a_sidebar_is_a_miss(cache):
    extract(page(1), cache)
    html = document(grid(2, redesigned("new"), 8)) + f"<aside><h2>Recently viewed</h2>{grid(9, count=3)}</aside>"
    result = extract(html, cache)
    assert (result.cache, result.data) == ("relearned", products(2, 8))


def test_records_that_a_young_plan_passes_over_are_found(cache):
    plan = extract(page(1)).plan
    narrow = replace(plan, records=replace(plan.records, target="li.product:not(:last-child)"))
    assert len(extract(page(2), plan=narrow).data) == 5
    cache.replace(Key("shop.example", parse_schema(SCHEMA).hash), Entry("a", (StoredPlan(narrow, 0.4),)), None)
    result = extract(page(2), cache)
    assert (result.cache, result.data) == ("relearned", products(2))
    assert extract(page(3), cache).data == products(3)


def test_a_newer_plan_for_a_side_list_does_not_shadow_the_main_list(cache):
    extract(page(1), cache)
    assert extract(page(9, redesigned("pick"), count=3), cache).cache == "relearned"
    result = extract(document(grid(2, count=12) + grid(9, redesigned("pick"), count=3)), cache)
    assert (result.cache, result.data) == ("hit", products(2, 12))


@pytest.mark.parametrize("fields", [{"title": "string", "url": "uri"}, {}])
def test_healing_keeps_a_taught_field(cache, fields):
    schema = [fields | {"price": "number", "warden": "string"}]
    extract(page(1, kept_card), cache, schema, examples=[{"warden": keeper(products(1)[0])}])
    for number, outcome in ((2, "relearned"), (3, "hit")):
        result = extract(page(number, lambda item: kept_card(item, "amount")), cache, schema)
        assert result.cache == outcome
        assert [(got["price"], got["warden"]) for got in result.data] == [
            (item["price"], keeper(item)) for item in products(number)
        ]


def test_a_guess_that_an_example_corrected_does_not_come_back_where_the_field_is_absent(cache):
    def branded(item):
        return card(item, extra=f'<span class="brand">{keeper(item)} Works</span>')

    def marked(item):
        return branded(item).replace("</li>", f'<i class="x1">Studio {keeper(item)}</i></li>')

    schema = [SCHEMA[0] | {"brand": "string?"}]
    assert extract(page(2, branded), schema=schema).record["brand"].endswith("Works")
    extract(page(1, marked), cache, schema, examples=[{"brand": f"Studio {keeper(products()[0])}"}])
    assert [record["brand"] for record in extract(page(2, branded), cache, schema).data] == [None] * 6


def test_a_stricter_caller_is_not_given_fields_below_their_threshold(cache):
    lax = extract(page(1), cache)
    path, weakest = min(lax.plan.fields.items(), key=lambda entry: entry[1].confidence)
    strict = extract(page(1), cache, min_confidence=min(1, weakest.confidence + 0.001))
    assert all(record[path] is not None for record in lax.data)
    assert all(record[path] is None for record in strict.data)


def test_threads_on_one_site_learn_each_template_once(cache, learned):
    start = threading.Barrier(12)

    def run(number):
        html = page(number, card if number % 2 else redesigned("new"))
        start.wait()
        return extract(html, cache).data

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(run, range(1, 13))) == [products(number) for number in range(1, 13)]
    assert len(learned) == 2


def test_a_plan_stored_by_another_process_during_the_wait_is_used(cache, learned):
    @contextmanager
    def learning_turn(key):
        assert key.startswith("shop.example#")
        extract(page(1), SelectorCache())
        yield

    request = RecordsRequest.parse({"schema": SCHEMA, "url": URL, "html": page(2)})
    result = Engine(cache=cache, learning_turn=learning_turn).records(request)
    assert (result.cache, result.data, len(learned)) == ("hit", products(2), 1)
