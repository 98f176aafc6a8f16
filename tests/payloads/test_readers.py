import json
import subprocess
import sys

import pytest

from pagefacts import extract_facts
from pagefacts.page import Page
from pagefacts.payloads import payloads_of
from tests.support.payload_pages import flight, initial_state, json_ld, meta, next_data, nuxt_data, page, script

LAMP = {"name": "Arc lamp", "price": 89.5}
LAMP_JSON = json.dumps(LAMP)
CARRIERS = [
    ("json-ld", 1.0, json_ld({"@type": "Product", **LAMP})),
    (
        "json-ld",
        1.0,
        json_ld({"@graph": [{"@type": "schema:Product", "schema:name": "Arc lamp", "schema:price": 89.5}]}),
    ),
    ("microdata", 0.98, '<div itemscope><b itemprop="name">Arc lamp</b><i itemprop="price">89,50 €</i></div>'),
    ("rdfa", 0.98, '<div typeof="Product"><b property="name">Arc lamp</b><i property="s:price" content="89.5"></div>'),
    ("next-data", 0.95, next_data(LAMP)),
    ("rsc-flight", 0.93, flight(f'0:["$","$L1",null,{LAMP_JSON}]\n')),
    ("nuxt", 0.93, nuxt_data([{"data": 1}, ["ShallowReactive", 2], {"name": 3, "price": 4}, "Arc lamp", 89.5])),
    ("nuxt", 0.93, script('window.__NUXT__=(function(a){return {data:[{name:a,price:89.5}]}}("Arc lamp"));')),
    ("nuxt", 0.93, script("window.__NUXT__={data:[{name:'Arc lamp',price:89.5}]}")),
    ("initial-state", 0.9, initial_state(LAMP)),
    ("initial-state", 0.9, script("window['__PRELOADED_STATE__'] = {name: 'Arc lamp', price: 89.5}")),
    ("initial-state", 0.9, script(f"window.__APOLLO_STATE__=JSON.parse({json.dumps(LAMP_JSON)})")),
    (
        "initial-state",
        0.9,
        script('__INITIAL_STATE__={};__INITIAL_STATE__.name="Arc lamp";__INITIAL_STATE__.price=89.5'),
    ),
    ("open-graph", 0.85, meta("og:name", "Arc lamp") + meta("product:price", "89.50")),
]


def values(html, schema):
    return {
        path: fact.value for path, fact in extract_facts(html, schema, url="https://shop.example/p/1").facts.items()
    }


@pytest.mark.parametrize(("kind", "weight", "markup"), CARRIERS)
def test_each_payload_gives_facts_with_its_weight_and_element(kind, weight, markup):
    result = extract_facts(page(body=f"<p>Text</p>{markup}"), {"name": "string", "price": "number"})
    assert {path: fact.value for path, fact in result.facts.items()} == LAMP
    assert result.page.payloads == [kind]
    assert (result.facts["name"].source, result.facts["name"].confidence) == (f"{kind}:exact", round(0.95 * weight, 4))
    assert result.facts["name"].source_xpath in ("/html/body/script", "/html/body/div", "/html/body/meta[1]")


def test_broken_payloads_do_not_cost_the_others():
    broken = [
        json_ld("{{{"),
        json_ld(""),
        json_ld("7"),
        nuxt_data({"a": 1}),
        flight("0:{\n"),
        script("__NUXT__=(function("),
    ]
    result = extract_facts(page(*broken, json_ld(LAMP), script("__INITIAL_STATE__=")), {"name": "string"})
    assert (result.facts["name"].value, result.facts["name"].source_xpath) == ("Arc lamp", "/html/head/script[7]")


def test_references_are_joined_across_blocks_and_may_form_a_cycle():
    article = {"@id": "#a", "@type": "Article", "author": {"@id": "#p"}}
    person = {"@id": "#p", "@type": "Person", "name": "Ana", "subjectOf": {"@id": "#a"}}
    schema = {"author": "string", "absent": "string"}
    assert values(page(json_ld(article), json_ld(person)), schema) == {"author": "Ana"}


def test_offers_that_share_an_id_stay_apart():
    offers = [{"@id": "#o", "price": 1}, {"@id": "#o", "price": 2, "sku": "b"}]
    found = values(page(json_ld({"offers": offers})), {"offers": [{"price": "number"}]})
    assert found == {"offers.0.price": 1, "offers.1.price": 2}


def test_strings_lose_their_markup_and_entities_but_addresses_keep_their_query():
    node = {
        "name": "Salt &amp;amp; pepper \ud83d",
        "description": "&lt;p&gt;One&lt;/p&gt;<p>a < b</p>",
        "url": "/a?x=1&copy=2",
    }
    assert values(page(json_ld(node)), {"name": "string", "description": "string", "url": "uri"}) == {
        "name": "Salt & pepper",
        "description": "One a < b",
        "url": "https://shop.example/a?x=1&copy=2",
    }


def test_microdata_nests_refers_and_reads_each_element_as_it_is_meant():
    body = """<div itemscope itemtype="https://schema.org/Product" itemref="far">
      <a itemprop="url name" href="/lamp">Arc <span class="sr-only">new</span>lamp</a>
      <img itemprop="image" src="data:image/gif;base64,R0" data-src="/a.jpg">
      <time itemprop="releaseDate">3 May 2026</time>
      <span itemprop="brand" itemscope>Lumo</span><div itemscope><b itemprop="sku">of another item</b></div>
      <div itemprop="offers" itemscope><b itemprop="price">1.299 €</b></div></div>
      <p id="far"><meta itemprop="sku" content="L-1"></p>"""
    schema = {"name": "string", "url": "uri", "image": "uri", "releaseDate": "date", "brand": "string", "sku": "string"}
    assert values(page(body=body), schema | {"offers": {"price": "number"}}) == {
        "name": "Arc lamp",
        "url": "https://shop.example/lamp",
        "image": "https://shop.example/a.jpg",
        "releaseDate": "2026-05-03",
        "brand": "Lumo",
        "sku": "L-1",
        "offers.price": 1299,
    }


def test_rdfa_keeps_the_order_of_values_and_follows_rel():
    steps = "".join(f'<li property="schema:step">{step}</li>' for step in "cab")
    author = (
        '<span rel="schema:author"><span about="/u" typeof="schema:Person" property="schema:name">Ana</span></span>'
    )
    found = values(
        page(body=f'<div typeof="schema:HowTo">{author}{steps}</div>'), {"step": ["string"], "author": "string"}
    )
    assert found == {"author": "Ana", "step.0": "c", "step.1": "a", "step.2": "b"}


def test_meta_tags_have_short_and_full_names_and_each_its_own_xpath():
    tags = ['<meta name="twitter:title" content="Second"><meta name="author" content="Ana">', meta("og:title", "First")]
    tags += [meta("article:author", "https://social.example/ana"), meta("article:tag", "a"), meta("article:tag", "b")]
    schema = {"title": "string", "twitter_title": "string", "author": "string", "tags": ["string"]}
    facts = extract_facts(page(*tags), schema).facts
    assert [fact.value for fact in facts.values()] == ["Ana", "a", "b", "First", "Second"]
    assert facts["title"].source_xpath == "/html/head/meta[3]"


def test_tags_for_browsers_are_no_payload():
    assert payloads_of(Page(page('<meta name="viewport" content="x"><meta name="csrf-token" content="y">'))) == []


def test_flight_may_be_cut_anywhere_even_inside_an_emoji():
    stream = '2:T9,Tea \ud83c\udf75.0:["$","$L1",null,{"tea":{"name":"$2","price":18.75}}]\n'
    for cut in range(1, len(stream)):
        found = values(page(body=flight(stream[:cut], stream[cut:])), {"name": "string", "price": "number"})
        assert found == {"name": "Tea 🍵.", "price": 18.75}


def test_flight_markup_is_not_data():
    children = [["$", "meta", None, {"name": "viewport", "content": "x"}], ["$", "$L5", None, {"name": "cart"}]]
    children.append(["$", "$L6", None, {"product": {"name": "Arc lamp", "brand": "$7"}}])
    stream = f'7:{{"name":"Lumo"}}\n0:{json.dumps(["$", "div", None, {"children": children}])}\n'
    assert values(page(body=flight(stream)), {"name": "string", "brand": "string"}) == {
        "name": "Arc lamp",
        "brand": "Lumo",
    }


def test_apollo_references_are_followed():
    store = {"Brand:1": {"name": "Lumo"}, "Product:7": {"brand": {"__ref": "Brand:1"}}, "ROOT_QUERY": {}}
    assert values(page(script(f"window.__APOLLO_STATE__={json.dumps(store)}")), {"brand": "string"}) == {
        "brand": "Lumo"
    }


def test_thousands_of_blocks_are_all_read():
    blocks = [json_ld({"@type": "Product", "@id": f"#{n}", "name": f"Lamp{n}"}) for n in range(3000)]
    assert values(page(*blocks, body="<h1>Lamp2999</h1>"), {"name": "string"}) == {"name": "Lamp2999"}


def test_arrays_that_hold_themselves_give_a_bounded_number_of_facts():
    slots = [{"plans": 1}, [2] * 1000, {"plans": 1, "tags": 3}, [4] * 1000, "x" * 1000]
    facts = values(page(nuxt_data(slots)), {"plans": [{"plans": [{"tags": ["string"]}]}]})
    assert 0 < len(facts) < 20_000


@pytest.mark.parametrize("referrer", ["", 'itemref="far"'])
def test_nested_items_with_several_names_are_not_copied_without_end(referrer):
    body = f"<div itemscope {referrer}>" + '<div itemscope itemprop="a b c d">' * 20 + '<b itemprop="name">Lamp</b>'
    (payload,) = payloads_of(Page(body), "microdata")
    assert list(payload.data[0]) == list(payload.data[0]["d"]) == ["a", "b", "c", "d"]
    assert json.dumps(payload.data).count("Lamp") == 16


def test_extruct_is_not_imported_for_a_page_whose_items_refer_to_none():
    html = json_ld(LAMP) + '<div itemscope><b itemprop="name">Arc lamp</b></div>'
    program = f"import sys, pagefacts; pagefacts.extract_facts({html!r}); print('extruct' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"
