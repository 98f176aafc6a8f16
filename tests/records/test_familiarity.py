"""What a stored plan has not seen sends the page to the learner, and what it has seen does not."""

import json
from dataclasses import replace

import pytest

from pagefacts.api.app import create_app
from pagefacts.deadline import NEVER
from pagefacts.engine import Engine
from pagefacts.fetch import HttpFetcher
from pagefacts.plans import plan_from_dict
from pagefacts.records import RecordsRequest
from pagefacts.records.familiarity import Experience
from pagefacts.records.job import Job
from pagefacts.records.stored.entry import Key
from pagefacts.schema import parse_schema
from tests.support.api import Invocation, answer_of, event
from tests.support.servers import Site
from tests.support.shop import SCHEMA, URL, card, document, extract, grid, page, products, redesigned

PRODUCT = {"name": "string", "price": "number"}
NAMES = ("Arc", "Desk", "Globe", "Harbour", "Iron", "Jade", "Kiln", "Opal")


def product(number, price=None, more="", head=""):
    price = f'<span class="price">${number + 40}.00</span>' if price is None else price
    main = f'<div class="product"><h1>{NAMES[number % 8]} lamp {number}</h1><div class="buy">{price}</div></div>'
    return document(main + more, head)


def settle(cache, pages, schema):
    return [extract(html, cache, schema).cache for html in pages]


SALES = [
    '<s><span class="price">$90.00</span></s> <span class="sale-price">$60.00</span>',
    '<span class="price old-price">$90.00</span> <span class="price">$60.00</span>',
    '<del class="price">$90.00</del><ins>$60.00</ins>',
]


@pytest.mark.parametrize("sale", SALES)
def test_a_sale_after_full_price_pages_gives_the_price_to_pay(cache, learned, sale):
    settle(cache, map(product, range(5)), PRODUCT)
    assert [extract(product(number, sale), cache, PRODUCT).data["price"] for number in range(5, 9)] == [60] * 4
    learned.clear()
    later = [extract(html, cache, PRODUCT).data["price"] for html in (product(9), product(10, sale))]
    assert (later, learned) == ([49, 60], [])


def test_a_sale_price_in_an_element_that_used_to_be_empty_is_noticed(cache):
    box = '<span class="price">${}.00</span> <span class="now">{}</span>'
    settle(cache, (product(number, box.format(90 + number, "")) for number in range(5)), PRODUCT)
    assert extract(product(5, box.format(95, "$60.00")), cache, PRODUCT).data["price"] == 60


def test_a_second_amount_in_loose_text_is_noticed(cache, learned):
    settle(cache, map(product, range(5)), PRODUCT)
    learned.clear()
    extract(product(5, '<span class="price">$90.00</span> Now only $60.00'), cache, PRODUCT)
    assert len(learned) == 1


def test_commas_far_from_a_piece_are_nothing_new():
    def sight_of(titles):
        html = document("".join(f"<li>{title}, 1990</li>" for title in titles))
        job = Job(RecordsRequest(schema=parse_schema([{"year": "integer"}]), html=html), NEVER)
        return job.sight(plan, job.apply(plan))

    year = {"locators": [{"kind": "self", "part": "piece:-1:, "}]}
    plan = plan_from_dict({"version": 2, "records": {"kind": "css", "target": "li"}, "fields": {"year": year}})
    experience = Experience().including(sight_of(["Oak", "Oak, elm, ash, yew, fir, box"]))
    assert experience.knows(sight_of(["Elm; ash", "A, b, c, d, e, f, g, h"]))
    assert not experience.knows(sight_of(["Elm, 1989"]))


def test_a_plan_that_contradicts_a_stored_one_is_checked_on_another_page(cache):
    settle(cache, map(product, range(3)), PRODUCT)
    extract(product(5, '<span class="price">$90.00</span> <b class="sale-price">$60.00</b>'), cache, PRODUCT)
    entry = cache.read(Key("shop.example", parse_schema(PRODUCT).hash))
    assert [bool(stored.probation) for stored in entry.plans] == [True, False]


def test_a_sale_that_structured_data_lags_behind_is_learned(cache, learned):
    def declared(number):
        item = {"@type": "Product", "name": f"{NAMES[number]} lamp {number}", "offers": {"price": number + 40}}
        return f'<script type="application/ld+json">{json.dumps(item)}</script>'

    settle(cache, (product(number, head=declared(number)) for number in range(4)), PRODUCT)
    html = product(5, '<s class="price">$45.00</s> <b class="sale-price">$30.00</b>', head=declared(5))
    learned.clear()
    assert (extract(html, cache, PRODUCT).data, len(learned)) == (extract(html, schema=PRODUCT).data, 1)


def test_a_strip_that_an_empty_page_taught_does_not_stand_for_the_list(cache):
    strip = f"<div><h2>Popular now</h2>{grid(9, redesigned('rec'), 4)}</div>"
    settle(cache, (document(f"<h1>Lamps</h1><p>No results for {name}.</p>{strip}") for name in NAMES[:4]), SCHEMA)
    assert extract(document(f"<h1>Lamps</h1>{grid(1, count=12)}{strip}"), cache).data == products(1, 12)


def test_a_card_in_other_markup_among_the_records_is_noticed(cache, learned):
    settle(cache, map(page, range(1, 5)), SCHEMA)
    learned.clear()
    extract(page(5, count=20).replace('"product"', '"featured"', 1), cache)
    assert len(learned) == 1


def test_unlabelled_lines_of_one_shape_that_change_places_are_noticed(cache, learned):
    def offers(number, line):
        towns = ("Leeds", "York", "Bath", "Hull", "Derby", "Ely")
        rows = (line.format(firm=firm, town=town) for firm, town in zip(NAMES, towns, strict=False))
        items = (f"<li class='job'><h2>Fitter {number}{at}</h2><p>{row}</p></li>" for at, row in enumerate(rows))
        return document(f"<ul>{''.join(items)}</ul>")

    schema, usual = [{"title": "string", "zq": "string", "xv": "string"}], "<span>{firm}</span><span>{town}</span>"
    extract(offers(0, usual), cache, schema, examples=[{"zq": "Arc", "xv": "Leeds"}])
    settle(cache, (offers(number, usual) for number in range(1, 4)), schema)
    learned.clear()
    extract(offers(4, usual), cache, schema)
    assert not learned
    extract(offers(5, "<span>{town}</span><span>{firm}</span>"), cache, schema)
    assert learned


def test_a_field_that_was_once_rightly_empty_is_still_found_when_it_moves(cache):
    schema = PRODUCT | {"sku": "string?"}
    far = f"<div class='about'>{'<p>Hand made in small batches.</p>' * 100}</div><div class='facts'>{{}}</div>"
    for number in range(7):
        extract(product(number, more=far.format(f'<p class="sku">AL-{number}00</p>' * (number % 2))), cache, schema)
    assert (
        extract(product(8, more=far.format('<p class="product-sku">AL-800</p>')), cache, schema).data["sku"] == "AL-800"
    )


def test_many_tenants_each_get_their_own_price_and_do_not_thrash(cache, learned):
    def visit(tenant, number):
        html = product(number, f'<p class="{tenant}-price">${number + 40}.00</p>')
        return extract(html, cache, PRODUCT, f"https://{tenant}.mall.example/p/{number}").data["price"]

    tenants = [name.lower() for name in NAMES]
    assert [visit(tenant, number) for number in range(3) for tenant in tenants] == [40] * 8 + [41] * 8 + [42] * 8
    learned.clear()
    assert ([visit(tenant, 3) for tenant in tenants], learned) == ([43] * 8, [])


def test_a_doubtful_plan_is_checked_until_other_pages_agree(cache, learned):
    assert settle(cache, (page(number, count=2) for number in range(1, 5)), SCHEMA) == ["miss", "hit", "hit", "hit"]
    assert 2 <= len(learned) <= 3


@pytest.mark.parametrize("lacking", [["horsepower"], ["horsepower", "wingspan", "draught"]])
def test_required_fields_that_the_site_lacks_do_not_relearn_every_page(cache, learned, lacking):
    schema = [SCHEMA[0] | dict.fromkeys(lacking, "number")]
    assert settle(cache, map(page, range(1, 21)), schema) == ["miss"] + ["hit"] * 19
    assert len(learned) <= 5


def test_a_plan_that_fills_little_takes_no_better_ones_place(cache):
    extract(product(1), cache, PRODUCT)
    current = cache.entries()[0]["plans"][0]
    assert extract(document("<h1>We are closed for stocktaking</h1>"), cache, PRODUCT).cache == "miss"
    assert cache.entries()[0]["plans"][0] == current
    assert extract(product(2), cache, PRODUCT).data["price"] == 42


def test_html_sent_to_the_api_changes_nothing_for_fetched_pages(cache, learned, monkeypatch):
    monkeypatch.setattr("pagefacts.records.caching.keeping.MAX_PLANS", 2)
    with Site({f"/{number}": page(number) for number in range(1, 6)} | {"/oak": page(1, redesigned("oak"))}) as site:
        app = create_app(Engine(HttpFetcher(site.policy()), cache=cache), report=id)

        def post(path, **body):
            request = event("POST /api/records", {"schema": SCHEMA, "url": site.url(path), "selectors": True, **body})
            return answer_of(app.resolve(request, Invocation()))[1]

        before = [post(f"/{number}") for number in (1, 2, 3)][-1]
        for name in ("elm", "ash", "oak"):
            post("/1", html=page(1, redesigned(name)))
        post("/1", html=page(1, lambda item: card(item, "amount")))
        assert post("/2", html=page(2, redesigned("oak")))["cache"] == "hit"
        learned.clear()
        after = post("/4")
        assert (after["cache"], after["selectors"], learned) == ("hit", before["selectors"], [])
        assert post("/oak")["source"] == "learned"


def test_a_plan_that_lacks_a_field_gives_way_to_a_familiar_one_that_has_it(cache):
    schema = [SCHEMA[0] | {"price": "number?"}]
    settle(cache, map(page, range(1, 4)), schema)
    key = Key("shop.example", parse_schema(schema).hash)
    entry = cache.read(key)
    (full,) = entry.plans
    plan = replace(full.plan, fields={path: field for path, field in full.plan.fields.items() if path != "price"})
    job = Job(RecordsRequest.parse({"schema": schema, "url": URL, "html": page(4)}), NEVER)
    lacking = replace(full, plan=plan, successes=0, experience=Experience().including(job.sight(plan, job.apply(plan))))
    cache.replace(key, replace(entry, plans=(lacking, full)), entry.revision)
    assert extract(page(4), cache, schema).data == products(4)
