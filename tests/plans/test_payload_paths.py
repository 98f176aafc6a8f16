import pytest

from pagefacts.page import Page
from pagefacts.plans.locating.payload_paths import follow, path_to, relative_path, resolve
from tests.support.payload_pages import json_ld, meta, next_data, page


def value_at(path, *head, heading="Arc lamp"):
    resolved = resolve(Page(page(*head, body=f"<h1>{heading}</h1>")), path)
    return resolved and resolved.value


def test_a_type_anchors_on_the_entity_that_the_page_is_about():
    blocks = [json_ld({"@type": "Product", "name": "Bulb", "sku": "B-1", "offers": {"price": 3}})]
    blocks += [json_ld({"@type": "Product", "name": "Arc lamp", "offers": {"price": 89}})]
    blocks += [json_ld({"@type": "Product", "name": "Arc lamp", "aggregateRating": {"ratingValue": 4}})]
    assert value_at("jsonld:Product:offers.price", *blocks) == 89
    assert value_at("jsonld:Product:aggregateRating.ratingValue", *blocks) == 4
    assert value_at("jsonld:Product:sku", *blocks) is None
    assert value_at("jsonld:Product:offers.price", *blocks, heading="All lighting") is None
    assert value_at("jsonld:Product[]:name", *blocks) == ["Bulb", "Arc lamp", "Arc lamp"]


def test_keys_anchor_on_one_object_and_no_anchor_gathers_all():
    data = next_data({"cards": [{"name": "Arc lamp"}, {"name": "Bulb", "price": 3}]})
    assert value_at("next:props.pageProps.cards:price", data) is None
    assert value_at("next::props.pageProps.cards.name", data) == ["Arc lamp", "Bulb"]


@pytest.mark.parametrize(
    ("learned", "later"),
    [('search({"page":1})', 'search({"page":2})'), ("Product:17", "Product:9"), ("/p/lamp", "/p/bulb"), ("10442", "7")],
)
def test_a_key_that_holds_an_id_still_matches_on_the_next_page(learned, later):
    assert follow({later: {"price": 3}, "other": {"price": 4}}, relative_path([learned, "price"])) == 3


def test_keys_with_reserved_characters_are_escaped():
    path = path_to("open-graph", "", ["product:price:amount"])
    assert value_at(path, meta("product:price:amount", "89"), meta("product:brand", "Lumo")) == "89"


@pytest.mark.parametrize(
    ("item", "path", "value"),
    [
        ({"image": "/a.jpg"}, "image.url", "/a.jpg"),
        ({"author": [{"name": "A &amp; B"}, "C"]}, "author.name", ["A & B", "C"]),
        ({"author": "Ana"}, "author.url", None),
        ({"offers": [{"price": 1}, {"price": 2}]}, "offers.1.price", 2),
        ({"offers": []}, "offers.price", None),
    ],
)
def test_a_path_reads_each_shape_that_a_value_may_take(item, path, value):
    assert follow(item, path) == value


@pytest.mark.parametrize("path", ["", "jsonld", "other:Product:name", "jsonld:Product:..%", "next:*:²"])
def test_a_path_that_leads_nowhere_gives_nothing(path):
    assert value_at(path, json_ld({"@type": "Product", "name": "Arc lamp"}), next_data({"a": [1]})) is None
