import asyncio
import json
import pickle
import subprocess
import sys
from types import SimpleNamespace

import pytest
from lxml import html as lxml_html
from pydantic import BaseModel, RootModel

import pagefacts
from pagefacts import PagefactsError, SelectorCache, extract_facts, extract_url_with_schema, extract_with_schema
from tests.support.servers import Site, redirect
from tests.support.shop import SCHEMA, URL, Model, card, document, extract, keeper, kept_card, messages, page, products

PRODUCT = document(
    "<h1>Arc lamp</h1>",
    '<script type="application/ld+json">{"@type":"Product","name":"Arc lamp","offers":{"price":"89.00"}}</script>',
)
BY_PROFILE = {"http": '<div id="root"></div><script src="/app.js"></script>', "render": page().encode()}


def test_a_result_has_every_key_of_the_response():
    body = json.loads(json.dumps(extract(page().encode()).to_dict()))
    assert 0.5 < body.pop("confidence") <= 1
    assert body == {
        "url": URL,
        "status": None,
        "profile": None,
        "fetchedAt": None,
        "data": products(),
        "source": "learned",
        "missingFields": [],
        "fillRate": 1.0,
        "issues": [],
        "cache": "off",
        "llmFields": [],
        "taughtFields": [],
        "nextPage": None,
    }


def test_one_record_from_structured_data():
    result = extract(PRODUCT, schema={"name": "string", "price": "number"})
    assert (result.source, result.record) == ("structured-data", {"name": "Arc lamp", "price": 89})
    assert result.records == [result.data]
    fact = result.facts["price"]
    assert (fact["modality"], fact["source_xpath"]) == ("dom-json", "/html/head/script")


def test_a_pydantic_class_is_a_schema():
    class Lamp(BaseModel):
        title: str
        price: float

    lamps = RootModel[list[Lamp]]
    assert lamps(extract(page(), schema=lamps).data).root[0] == Lamp(title="Arc lamp no. 0", price=20.5)


def test_missing_required_values_are_issues():
    html = page(draw=lambda item: card(item).replace("$23.50", "Ask us"))
    result = extract(html, schema=[SCHEMA[0] | {"horsepower": "number", "dosage": "string?"}])
    assert sorted(result.missing_fields) == ["dosage", "horsepower"]
    assert sorted(issue.path for issue in result.issues) == ["1.price", "horsepower"]


def test_selectors_run_again_as_a_plan_with_no_cache():
    cache = SelectorCache()
    plan = json.loads(json.dumps(extract(page(1)).to_dict(selectors=True)["selectors"]))
    result = extract(page(2), cache, plan=plan)
    assert (result.source, result.cache, result.data, result.selectors) == ("plan", "off", products(2), plan)
    assert cache.entries() == []


def test_a_plan_is_refused_for_a_schema_of_the_other_shape():
    with pytest.raises(PagefactsError, match="is for a list, but `schema` asks for one record"):
        extract(page(), schema=SCHEMA[0], plan=extract(page()).selectors)
    with pytest.raises(PagefactsError, match="is for one record, but `schema` asks for a list"):
        extract(PRODUCT, plan=extract(PRODUCT, schema=SCHEMA[0]).selectors)


def test_the_plan_of_a_page_with_no_list_still_runs():
    pinned = {"type": "object", "properties": {"title": {"type": "string", "x-bxc-selector": "h2"}}}
    for schema in (SCHEMA, {"type": "array", "items": pinned}):
        assert extract("<p>Closed", schema=schema, plan=extract("<p>Closed", schema=schema).selectors).data == []


def test_provenance_names_each_values_element_even_on_a_cache_hit_that_was_pickled():
    cache, html = SelectorCache(), page(2)
    extract(page(1), cache)
    result = pickle.loads(pickle.dumps(extract(html, cache)))
    facts = json.loads(json.dumps(result.to_dict(provenance=True)["facts"]))
    assert (result.cache, len(facts)) == ("hit", 18)
    for index, item in enumerate(products(2)):
        fact = facts[f"{index}.price"]
        (element,) = lxml_html.document_fromstring(html).xpath(fact["source_xpath"])
        assert (fact["value"], fact["modality"], element.text) == (item["price"], "text", f"${item['price']:.2f}")
        assert fact["locator"] in result.selectors["fields"]["price"]["locators"]
        assert 0 < fact["confidence"] <= 1


def test_an_example_replaces_the_cached_plan():
    cache, schema = SelectorCache(), [{"title": "string", "price": "number"}]
    extract(page(1, kept_card), cache, schema)
    assert extract(page(2, kept_card), cache, schema, examples=[{"title": keeper(products(2)[0])}]).cache == "relearned"
    later = extract(page(3, kept_card), cache, schema)
    assert (later.cache, [record["title"] for record in later.data]) == ("hit", [keeper(item) for item in products(3)])


def test_an_example_that_is_not_on_the_page_is_reported_by_field():
    result = extract(page(), examples={"title": products()[0]["title"], "price": 4711})
    assert [issue.path for issue in result.issues if "example" in issue.message] == ["price"]


def test_a_url_is_fetched_and_a_redirect_is_a_warning(monkeypatch):
    with Site({"/lamps": page(), "/sold-out": redirect("/lamps"), "/lamps/": redirect("/lamps")}) as site:
        with pytest.raises(PagefactsError) as refusal:
            extract_url_with_schema(site.url("/lamps"), SCHEMA)
        assert (refusal.value.code, site.requests) == ("address_refused", [])

        monkeypatch.setenv("PAGEFACTS_ALLOW_HOSTS", site.host)
        result = extract_url_with_schema(site.url("/sold-out"), SCHEMA, base_url=URL)
        assert (result.url, result.status, result.profile, result.data) == (site.url("/lamps"), 200, "http", products())
        assert result.to_dict()["fetchedAt"].endswith("Z")
        assert "redirected" in messages(result)
        assert extract_url_with_schema(site.url("/lamps/"), SCHEMA).issues == []


def test_a_client_rendered_list_is_escalated_to_a_real_browser(monkeypatch, chromium):
    shell = f'<div id="root"></div><script>root.innerHTML = {json.dumps(page())}</script>'
    with Site({"/": shell}) as site:
        monkeypatch.setenv("PAGEFACTS_ALLOW_HOSTS", site.host)
        result = extract_url_with_schema(site.url(), SCHEMA, base_url=URL)
    assert (result.profile, result.data) == ("render", products())


def test_the_caller_can_do_the_fetching():
    assert extract_url_with_schema(URL, SCHEMA, fetch_page={URL: page()}.get).data == products()
    assert extract_url_with_schema(URL, SCHEMA, fetch_page=lambda _url: bytearray(page().encode())).data == products()


@pytest.mark.parametrize(
    "fetch_page",
    [
        lambda _url, profile: BY_PROFILE[profile],
        lambda _url, how, /: BY_PROFILE[how],
        lambda _url, _timeout=5, *, profile="http": BY_PROFILE[profile],
    ],
)
def test_a_fetching_function_that_takes_the_profile_is_called_to_escalate(fetch_page):
    result = extract_url_with_schema(URL, SCHEMA, fetch_page=fetch_page)
    assert (result.profile, result.data) == ("render", products())


def test_a_forked_child_does_not_share_its_parents_connection(monkeypatch):
    script = """
import os, sys
from pagefacts import extract_url_with_schema
def fetch():
    extract_url_with_schema(sys.argv[1], {"name": "string"})
fetch(), fetch()
if os.fork() == 0:
    fetch()
    os._exit(0)
sys.exit(os.wait()[1] != 0)
"""
    with Site({"/": PRODUCT}) as site:
        monkeypatch.setenv("PAGEFACTS_ALLOW_HOSTS", site.host)
        subprocess.run([sys.executable, "-c", script, site.url()], check=True)
        assert (len(site.paths), len(site.connections)) == (3, 2)


def test_facts():
    assert extract_facts(PRODUCT, {"name": "string"}).to_dict()["facts"]["name"]["value"] == "Arc lamp"


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: extract_with_schema(None, SCHEMA), "`html`"),
        (lambda: extract_with_schema("", None), "`schema`"),
        (lambda: extract_with_schema("", SCHEMA, min_confidence=70), "`min_confidence`"),
        (lambda: extract_with_schema("", SCHEMA, cache=True), "`cache`"),
        (lambda: extract_with_schema("", SCHEMA, llm="gemini"), "`llm`"),
        (lambda: extract_url_with_schema("file:///lamps.html", SCHEMA), "http"),
        (lambda: extract_url_with_schema(URL, SCHEMA, fetch_page=lambda url: 1 / 0), "ZeroDivisionError"),
        (lambda: extract_url_with_schema(URL, SCHEMA, fetch_page=lambda url: None), "text or bytes, not None"),
        (lambda: extract_url_with_schema(URL, SCHEMA, fetch_page=str, base_url="shop.example"), "`base_url`"),
        (lambda: extract_with_schema("", SCHEMA, cache=SelectorCache), "`cache`"),
        (lambda: extract_with_schema("", SCHEMA, llm=Model), "an instance"),
        (lambda: extract_with_schema("", SCHEMA, llm=SimpleNamespace(complete=asyncio.sleep)), "not async"),
        (lambda: extract_facts(5), "`html`"),
        (lambda: SelectorCache(5), "`path`"),
    ],
)
def test_every_refusal_is_a_pagefacts_error(call, said):
    with pytest.raises(PagefactsError, match=said):
        call()


def test_every_public_name_imports():
    assert [getattr(pagefacts, name).__name__ for name in pagefacts.__all__] == pagefacts.__all__


def test_a_cache_hit_loads_neither_the_learner_nor_a_heavy_library():
    extract(page(1), SelectorCache())
    body = {"schema": SCHEMA, "url": URL, "html": page(2)}
    script = f"""
import sys
from pagefacts.engine import Engine
from pagefacts.records import RecordsRequest
result = Engine.from_environment().records(RecordsRequest.parse({body!r}))
print(result.cache, *sys.modules)
"""
    outcome, *loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"tldextract", "boto3", "urllib3", "extruct", "dateutil", "numpy", "pagefacts.llm"}
    assert (outcome, heavy.intersection(loaded)) == ("hit", set())
