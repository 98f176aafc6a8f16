"""Examples, pins, explanations and the deadline."""

import pytest

from pagefacts import extract_with_schema
from pagefacts.deadline import Deadline
from pagefacts.learning import Example, Task, learn
from pagefacts.page import Page
from pagefacts.schema import parse_schema
from pagefacts.values import Context
from tests.support.detail import URL, json_ld, next_page, page, record


@pytest.mark.parametrize(
    ("markup", "kind", "first", "second", "example", "expected"),
    [
        ('<p class="k2">{}</p>', "string", "Oak", "Ash", "oak", "Ash"),
        ("<div><p>One</p><p>{}</p><p>Three</p></div>", "string", "Oak", "Ash", "Oak", "Ash"),
        ("<p>Cut from {} in our own mill.</p>", "string", "red oak", "ash", "red oak", "ash"),
        ("<dl><dt>Finish</dt><dd>Wax</dd><dt>Timber</dt><dd>{}</dd></dl>", "string", "Oak", "Ash", "Oak", "Ash"),
        ("<p>Was $120, deposit {}</p>", "number", "$89.00", "$7.50", 89, 7.5),
        ("<p>4 legs and {} screws</p>", "int", "12", "8", 12, 8),
        ("<p>Made 1 May 2026, ships {}</p>", "date", "3 June 2026", "9 July 2026", "2026-06-03", "2026-07-09"),
        ('<div class="k" data-lot="{}"></div>', "string", "L-7", "L-9", "L-7", "L-9"),
        (
            '<a href="/x">x</a><a class="k" href="{}">y</a>',
            "uri",
            "/m/1.pdf",
            "/m/2.pdf",
            "/m/1.pdf",
            "https://site.example/m/2.pdf",
        ),
        (
            '<ul class="k">{}</ul>',
            ["string"],
            "<li>Oak</li><li>Elm</li>",
            "<li>Ash</li><li>Fir</li>",
            ["Oak"],
            ["Ash", "Fir"],
        ),
        (
            json_ld({"@type": "Product", "name": "Stool", "award": "@"}).replace('"@"', '"{}"'),
            "string",
            "Gold",
            "Tin",
            "Gold",
            "Tin",
        ),
    ],
)
def test_an_example_teaches_a_field_that_nothing_names(markup, kind, first, second, example, expected):
    pages = [page("<h1>Stool</h1>" + markup.replace("{}", value)) for value in (first, second)]
    assert next_page(*pages, {"zork": kind}, examples=[{"zork": example}]) == {"zork": expected}


def test_an_example_overrules_the_learner():
    html = page('<h1>Stool</h1><p class="price">$40</p><p class="member">Members pay $35</p>')
    assert record(html, {"name": "string", "price": "number"}, examples=[{"price": 35}]) == {
        "name": "Stool",
        "price": 35,
    }


def task(schema, **options):
    html = page('<h1>Stool</h1><p class="price"><span>$40</span></p><p>Cushion $5</p>')
    return Task(Page(html, URL), parse_schema(schema), Context(base_url=URL), **options)


def test_an_example_that_is_not_on_the_page_is_reported_and_the_field_still_learned():
    learned = learn(task({"name": "string", "price": "number"}, examples=(Example({"name": "Stool", "price": 41}),)))
    assert learned.untaught == ("price",)
    assert {path: field.taught for path, field in learned.plan.fields.items()} == {"name": True, "price": False}


def test_the_runners_up_are_explained():
    considered = learn(task({"price": "number"})).considered
    assert [(each.sample, each.verdict) for each in considered] == [
        ("40.0", "chosen"),
        ("5.0", "another value is likelier"),
    ]


def test_no_field_is_learned_after_the_deadline():
    assert learn(task({"price": "number"}, deadline=Deadline.after(0))).plan.fields == {}


def test_a_pinned_field_is_left_to_its_selector():
    schema = {"type": "object", "properties": {"price": {"type": "number", "x-bxc-selector": ".fee"}}}
    assert record(page('<h1>Stool</h1><p class="price">$40</p><p class="fee">$5</p>'), schema) == {"price": 5}


@pytest.mark.parametrize(
    "html", ["", "<p>", "By", "<h1></h1><dl><dt>Price</dt></dl>", "<frameset></frameset>", "<b>" * 3000 + "$"]
)
def test_a_page_with_nothing_gives_nothing(html):
    schema = {
        "author": "string",
        "price": "number",
        "image": "uri",
        "tags": ["string"],
        "body": "string",
        "date": "date",
    }
    assert extract_with_schema(html, schema, examples=[{"price": 3, "author": "Ana"}]).record == dict.fromkeys(schema)


@pytest.mark.parametrize(
    ("example", "values"),
    [
        ({"zq": "1.299 €"}, [1299, 2450, 899]),
        ({"zq": "1.299"}, [1299, 2450, 899]),
        ({"in_stock": "Sold out"}, [True, False, True]),
        ({"in_stock": False}, [True, False, True]),
    ],
)
def test_a_lone_value_teaches_as_the_page_writes_it(example, values):
    lamps = (("Arc", "1.299 €", "In stock"), ("Dome", "2.450 €", "Sold out"), ("Linen", "899 €", "In stock"))
    rows = "".join(f"<li><h3>{name} lamp</h3><b>{price}</b> <u>{stock}</u></li>" for name, price, stock in lamps)
    schema, (field,) = [{"name": "string", "zq": "number?", "in_stock": "boolean?"}], example
    result = extract_with_schema(f"<main><ul>{rows}</ul></main>", schema, examples=[example])
    assert ([record[field] for record in result.records], result.taught_fields) == (values, [field])
