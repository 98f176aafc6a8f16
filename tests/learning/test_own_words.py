"""Fields that are called after the thing itself, or by words that the page has only in several places."""

import pytest

from pagefacts import extract_with_schema
from tests.learning.test_lists import NAMES, PEOPLE, PRICES, card, each, values
from tests.support.detail import page, record


@pytest.mark.parametrize("name", ["product", "item", "Artikel", "lot", "gadget_name"])
def test_a_field_called_after_a_kind_of_thing_is_each_records_name(name):
    assert values(f"<ul>{each(card)}</ul>", {name: "string", "price": "number"}, name) == NAMES


def test_and_so_is_that_of_a_page_about_one_thing():
    html = page('<h1>Leek and barley soup</h1><p class="byline">By Ana Berg</p><p>Serves 4</p>')
    assert record(html, {"dish": "string", "author": "string"}) == {
        "dish": "Leek and barley soup",
        "author": "Ana Berg",
    }


def test_beside_a_title_such_a_field_is_something_else():
    assert values(f"<ul>{each(card)}</ul>", {"title": "string", "event": "string?"}, "event") == [None] * 6


def test_a_field_for_a_person_takes_no_date():
    def thread(n):
        last = f'<p class="last-post">Last post <a href="/t/{n}#end">2026-03-0{n + 1} 17:33:2{n}</a></p>'
        return f'<li class="thread"><h3><a href="/t/{n}">{NAMES[n]}</a></h3>{last}</li>'

    fields = {"title": "string", "last_post_by": "string?"}
    assert values(f"<ul>{each(thread)}</ul>", fields, "last_post_by") == [None] * 6


def test_a_maker_is_read_without_its_lead_in():
    makers = [f"{person.split()[1]} Works" for person in PEOPLE]
    content = f"<ul>{each(lambda n: card(n, f'<p>By {makers[n]}</p>'))}</ul>"
    assert values(content, {"name": "string", "price": "number", "brand": "string"}, "brand") == makers


def test_a_currency_after_a_name_does_not_hide_it():
    assert values(f"<ul>{each(card)}</ul>", {"name": "string", "price_usd": "number"}, "price_usd") == PRICES


def described(**fields):
    properties = {name: {"type": "string", "description": said} for name, said in fields.items()}
    return {"type": "object", "properties": properties, "required": list(fields)}


def test_a_plain_description_is_enough_under_any_name():
    html = page('<article><h1>Ferry approved</h1><p class="byline">By Ana Berg</p><p>It sails in May.</p></article>')
    schema = described(k1="The heading of the story", k2="The journalist who wrote it")
    assert record(html, schema) == {"k1": "Ferry approved", "k2": "Ana Berg"}


def test_a_required_date_in_vague_words_is_the_records_one_date():
    content = each(lambda n: card(n, f"<p>1{n} March 2026</p>"))
    schema = described(name="", f1="The day that goes with it")
    schema["properties"]["f1"]["format"] = "date"
    found = extract_with_schema(page(f"<ul>{content}</ul>"), {"type": "array", "items": schema}).data
    assert [each["f1"] for each in found] == [f"2026-03-1{n}" for n in range(6)]
