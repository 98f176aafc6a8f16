"""What schema.org lets a page write in more than one way."""

import json

import pytest

from pagefacts import extract_facts, extract_with_schema
from tests.support.values import planned

OFFERS = [{"sku": f"W-{n}", "price": n, "url": f"/p/wool?variant=710{n}"} for n in (1, 2, 3)]


def json_ld(kind, **node):
    return f'<script type="application/ld+json">{json.dumps({"@type": kind, **node})}</script>'


def facts(markup, schema, url="https://shop.example/p/wool"):
    return {path: fact.value for path, fact in extract_facts(markup, schema, url=url).facts.items()}


def at_path(markup, name, kind, path, url):
    plan = {
        "version": 1,
        "records": {"kind": "page"},
        "fields": {name: {"locators": [{"kind": "payload", "target": path}]}},
    }
    return extract_with_schema(markup, {name: kind}, url=url, plan=plan).record[name]


@pytest.mark.parametrize(
    ("address", "price"),
    [("wool?variant=7103&utm_source=a", 3), ("wool?sku=W-2", 2), ("wool#W-2", 2), ("wool", 1), ("wool?variant=9", 1)],
)
def test_the_address_selects_a_variant(address, price):
    markup, url = json_ld("Product", name="Wool", offers=OFFERS), f"https://shop.example/all/p/{address}"
    assert at_path(markup, "price", "number", "jsonld:Product:offers.price", url) == price
    assert facts(markup, {"price": "number"}, url) == {"price": price}
    assert at_path(markup, "prices", ["number"], "jsonld:Product:offers.price", url) == [1, 2, 3]
    assert list(facts(markup, {"offers": [{"price": "number"}]}, url).values()) == [1, 2, 3]


def test_a_group_s_variant_with_a_path_of_its_own():
    variants = [{"offers": {"price": n, "url": f"/p/wool-{n}"}} for n in (1, 2)]
    markup, path = json_ld("ProductGroup", hasVariant=variants), "jsonld:ProductGroup:hasVariant.offers.price"
    assert at_path(markup, "price", "number", path, "https://shop.example/p/wool-2") == 2


@pytest.mark.parametrize("keys", ["text", "itemListElement.text"])
def test_steps_inside_sections(keys):
    roast, toast, serve = ({"@type": "HowToStep", "text": text} for text in ("Roast.", "Toast.", "Serve."))
    section = {"@type": "HowToSection", "name": "Topping", "itemListElement": [toast, serve]}
    markup, steps = json_ld("Recipe", recipeInstructions=[roast, section]), ["Roast.", "Toast.", "Serve."]
    assert planned(markup, "steps", ["string"], "payload", f"jsonld:Recipe:recipeInstructions.{keys}") == steps
    assert list(facts(markup, {"recipeInstructions": ["string"]}).values()) == steps


def test_a_quantity_brings_its_unit():
    markup = json_ld("Product", weight={"value": 368, "unitCode": "GRM"})
    assert planned(markup, "weight_kg", "number", "payload", "jsonld:Product:weight.value") == 0.368
    assert planned(markup, "weight", "number", "payload", "jsonld:Product:weight.value") == 368


def test_a_link_in_microdata_is_its_address_unless_the_property_is_a_text():
    markup = """<div itemscope><a itemprop="manual" href="a.pdf">Read it</a><a itemprop="brand" href="/b">Lumo</a>
        <img itemprop="plan" src="/c.png"></div>"""
    assert facts(markup, dict.fromkeys(("manual", "brand", "plan"), "string")) == {
        "brand": "Lumo",
        "manual": "https://shop.example/p/a.pdf",
        "plan": "https://shop.example/c.png",
    }


def test_facts_are_sorted_by_index():
    found = facts(json_ld("Thing", items=list(range(12))), {"items": ["integer"]})
    assert list(found) == [f"items.{n}" for n in range(12)]


@pytest.mark.parametrize(
    "step",
    [
        "Mix it.",
        {"@type": "HowToStep", "name": "Step 1", "text": "Mix it."},
        {"@type": "HowToStep", "name": "Mix it."},
        {"@type": "HowToStep", "itemListElement": [{"@type": "HowToDirection", "text": "Mix it."}]},
    ],
)
def test_a_section_s_name_is_none_of_its_steps(step):
    steps = [
        {"@type": "HowToSection", "name": "Dough", "itemListElement": [step]},
        {"@type": "HowToStep", "name": "Bake."},
    ]
    markup, path = json_ld("Recipe", name="Loaf", recipeInstructions=steps), "jsonld:Recipe:recipeInstructions.name"
    assert planned(markup, "instructions", ["string"], "payload", path) == ["Mix it.", "Bake."]
    assert planned(markup, "step_titles", ["string"], "payload", path) == ["Dough", "Bake."]
