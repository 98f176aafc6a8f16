"""Structured data comes first, from the one entity that the page is about."""

import json

from pagefacts import extract_with_schema
from tests.support.detail import URL, json_ld, next_page, page, record

LAMP = {
    "@type": "Product",
    "name": "Arc lamp",
    "sku": "AL-204",
    "brand": {"@type": "Brand", "name": "Tern"},
    "offers": {"price": "89.50", "priceCurrency": "EUR", "availability": "https://schema.org/InStock"},
}


def test_payloads_answer_by_stable_paths():
    html = page('<h1>Arc lamp</h1><p class="price">89,50 €</p>', json_ld(LAMP))
    schema = {"titre": "string", "prix": "number", "marque": "string", "offers": {"priceCurrency": "string"}}
    result = extract_with_schema(html, schema, url=URL).to_dict(selectors=True)
    assert result["data"] == {"titre": "Arc lamp", "prix": 89.5, "marque": "Tern", "offers": {"priceCurrency": "EUR"}}
    assert result["source"] == "structured-data"
    assert "jsonld:Product:offers.price" in json.dumps(result["selectors"])


def test_two_entities_are_never_mixed():
    shade = {"@type": "Product", "name": "Paper shade", "color": "White", "aggregateRating": {"ratingValue": 4}}
    html = page(
        "<h1>Arc lamp</h1>", json_ld([shade, LAMP, {"@type": "Organization", "name": "Shop", "telephone": "555"}])
    )
    found = record(html, {"name": "string", "color": "string?", "rating": "number?", "phone": "string?"})
    assert found == {"name": "Arc lamp", "color": None, "rating": None, "phone": None}


def test_the_page_fills_what_the_payload_leaves_open():
    html = page("<h1>Arc lamp</h1><dl><dt>Material</dt><dd>Steel</dd></dl>", json_ld(LAMP))
    assert record(html, {"sku": "string", "material": "string"}) == {"sku": "AL-204", "material": "Steel"}


def test_a_declared_price_that_the_page_does_not_show_loses_to_the_one_it_does():
    html = page(
        '<h1>Arc lamp</h1><p class="price"><del>89,50 €</del> <span class="sale-price">70,00 €</span></p>',
        json_ld(LAMP),
    )
    assert record(html, {"price": "number"}) == {"price": 70}


def test_a_plan_falls_back_on_the_page_where_the_payload_is_missing():
    body = '<h1>Arc lamp</h1><p class="price">{} €</p>'
    assert next_page(page(body.format("89,50"), json_ld(LAMP)), page(body.format("12,00")), {"price": "number"}) == {
        "price": 12
    }


def test_offers_as_objects_and_stock_across_them():
    offers = [
        {"sku": "S", "price": 80, "availability": "https://schema.org/OutOfStock"},
        {"sku": "L", "price": 99, "availability": "https://schema.org/InStock"},
    ]
    html = page("<h1>Arc lamp</h1>", json_ld(LAMP | {"offers": offers}))
    assert record(
        html, {"in_stock": "bool", "variants": [{"sku": "string", "price": "number", "available": "bool"}]}
    ) == {
        "in_stock": True,
        "variants": [{"sku": "S", "price": 80, "available": False}, {"sku": "L", "price": 99, "available": True}],
    }


def test_all_the_authors_for_one_text_and_each_for_a_list():
    story = {
        "@type": "NewsArticle",
        "headline": "Tides",
        "author": [{"name": "Ana Berg"}, {"name": "Li Wei"}],
        "keywords": "sea, moon",
    }
    found = record(
        page("<h1>Tides</h1>", json_ld(story)), {"author": "string", "authors": ["string"], "tags": ["string"]}
    )
    assert found == {"author": "Ana Berg, Li Wei", "authors": ["Ana Berg", "Li Wei"], "tags": ["sea", "moon"]}


def test_an_event_and_a_job_by_the_users_names():
    event = {
        "@type": "MusicEvent",
        "name": "Strings",
        "startDate": "2027-05-14T20:00:00+02:00",
        "location": {"name": "River Hall"},
    }
    found = record(
        page("<h1>Strings</h1>", json_ld(event)), {"event_name": "string", "date": "date", "venue": "string"}
    )
    assert found == {"event_name": "Strings", "date": "2027-05-14", "venue": "River Hall"}
    job = {
        "@type": "JobPosting",
        "title": "Cook",
        "hiringOrganization": {"name": "Tern"},
        "jobLocation": {"address": {"addressLocality": "Leeds"}},
        "baseSalary": {"currency": "GBP", "value": {"minValue": 30000, "maxValue": 36000}},
    }
    schema = {
        "position": "string",
        "company": {"name": "string"},
        "city": "string",
        "salary": {"min": "number", "max": "number"},
    }
    assert record(page("<h1>Cook</h1>", json_ld(job)), schema) == {
        "position": "Cook",
        "company": {"name": "Tern"},
        "city": "Leeds",
        "salary": {"min": 30000, "max": 36000},
    }


def test_the_state_of_a_shell_is_read_from_the_lone_object():
    def shell(name, price):
        related = [{"name": "Shade", "price": 5, "color": "White"}, {"name": "Bulb", "price": 2, "color": "Clear"}]
        state = {"props": {"pageProps": {"others": related, "product": {"name": name, "price": price}}}}
        return f'<div id="__next"></div><script id="__NEXT_DATA__" type="application/json">{json.dumps(state)}</script>'

    schema = {"name": "string", "price": "number", "color": "string?"}
    assert next_page(shell("Arc lamp", 89), shell("Stool", 40), schema) == {"name": "Stool", "price": 40, "color": None}


def test_microdata():
    html = page("""<div itemscope itemtype="https://schema.org/Book"><h1 itemprop="name">Tides</h1>
        <span itemprop="numberOfPages">212</span></div>""")
    result = extract_with_schema(html, {"title": "string", "pages": "int"}, url=URL)
    assert (result.record, result.source) == ({"title": "Tides", "pages": 212}, "structured-data")
