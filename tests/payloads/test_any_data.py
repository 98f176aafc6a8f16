"""Well-formed payloads of any shape, cycles included, give a result that can be written as JSON."""

import json
import random

import pytest

from pagefacts import extract_facts
from pagefacts.facts.automatic import automatic_facts
from pagefacts.facts.built_in import PAGE_TYPES
from pagefacts.learning import Example, Task, learn
from pagefacts.page import Page
from pagefacts.schema import parse_schema
from pagefacts.values import Context
from tests.support.payload_pages import flight, initial_state, json_ld, next_data, page

URL = "https://shop.example/lamp"
KEYS = "@id @id @type @type @graph @value name name price offers url image mainEntity itemListElement item __ref a.b:7"
LEAVES = [
    "#a",
    "#b",
    "Product",
    "WebPage",
    "ItemList",
    "Lamp",
    "/lamp",
    "http://[",
    "$0",
    "$0:offers",
    "",
    "/",
    "\ud83d",
]
LEAVES += [0, 12.5, 10**30, True, None]
SCHEMA = {"name": "string", "price": "number", "url": "uri?", "image": "uri[]?", "offers": [{"price": "integer"}]}


def any_value(draw, depth):
    shape = draw.random() if depth else 0
    if shape < 0.4:
        return draw.choice(LEAVES)
    return [any_value(draw, depth - 1) for _ in range(draw.randrange(4))] if shape < 0.6 else any_node(draw, depth - 1)


def any_node(draw, depth=3):
    return {key: any_value(draw, depth) for key in draw.sample(KEYS.split(), draw.randrange(7))}


def any_items(draw):
    attributes = ["itemscope", 'itemprop="name offers"', "itemprop", 'itemref="a b"', 'id="a"', 'id="b"', 'content="1"']
    attributes += ['typeof="Product"', 'property="price"', "about", 'itemtype="/"']
    return "".join(f"<div {' '.join(draw.sample(attributes, 4))}>1" + "</div>" * draw.randrange(3) for _ in range(8))


def check(seed):
    draw = random.Random(seed)
    nodes = [any_node(draw) for _ in range(4)]
    carrier = draw.choice([next_data, initial_state, lambda data: flight(f"0:{json.dumps(data)}\n")])
    html = page(json_ld(nodes), body=f"<h1>Lamp</h1>{carrier({'items': nodes})}{any_items(draw)}")
    for schema in (SCHEMA, None):
        json.dumps(extract_facts(html, schema, url=URL).to_dict(), allow_nan=False, ensure_ascii=False).encode()
    task = Task(
        Page(html, URL), parse_schema([SCHEMA]), Context(URL), examples=(Example({"name": "Lamp"}),)[: seed % 2]
    )
    for page_type in PAGE_TYPES:
        facts, choice = automatic_facts(task.page, page_type, 1.0, task.context)
        assert {path.removesuffix(".0") for path in facts} <= set(choice.fields)
    assert all(record.keys() == SCHEMA.keys() for record in learn(task).extraction.records)


@pytest.mark.parametrize("first", [0, 40])
def test_any_payload_gives_a_result(first):
    for seed in range(first, first + 40):
        check(seed)


def test_a_node_may_add_to_itself_through_a_reference():
    node = {"@id": "#a", "name": "Lamp", "sku": "L-1", "isPartOf": {"@id": "#a", "color": "red"}}
    assert extract_facts(json_ld(node), {"color": "string"}).facts["color"].source == "json-ld:exact"
