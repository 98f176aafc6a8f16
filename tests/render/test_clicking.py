"""Lists that go on by a button, in a real browser."""

import json

import pytest

from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError
from pagefacts.fetch import HttpFetcher
from pagefacts.records import RecordsRequest
from pagefacts.render.wire import answer, read_reply, request_for
from tests.support.servers import Reply, in_turn
from tests.support.shop import card, document, products

SCHEMA = [{"title": "string", "price": "number"}]
LOAD = """let page = 1;
async function load(button, place) {
  const answer = await fetch(`/cards?${page + 1}`);
  if (!answer.ok) return;
  const grid = document.querySelector(".grid"), cards = await answer.text();
  place === "instead" ? (grid.innerHTML = cards) : grid.insertAdjacentHTML("beforeend", cards);
  if (++page === 4) button.disabled = true;
}"""
MORE = '<button onclick="load(this)">Load more</button>'


def cards(number):
    return "".join(map(card, products(number)))


def listing(control, head=""):
    return document(f'<h1>Lamps</h1><ul class="grid">{cards(1)}</ul>{control}<script>{LOAD}</script>', head)


def lamps(pages):
    return [{"title": lamp["title"], "price": lamp["price"]} for lamp in products(1, 6 * pages)]


@pytest.fixture
def walk(site, renderer):
    def walk_of(page, **keys):
        site.routes = {"/lamps": page, "/cards": lambda request: cards(int(request.path[-1]))} | site.routes
        request = RecordsRequest.parse({"url": site.url("/lamps"), "schema": SCHEMA, "maxPages": 9} | keys)
        return Engine(HttpFetcher(site.policy()), renderer).walk(request)

    return walk_of


def said(response):
    return " ".join(issue["message"] for issue in response["issues"])


def test_load_more_is_clicked_to_the_lists_end(walk):
    response = walk(listing(MORE), provenance=True)
    assert (response["data"], len(response["pages"]), response["issues"]) == (lamps(4), 4, [])
    assert response["facts"]["23.price"]["value"] == lamps(4)[23]["price"]


def test_each_click_of_a_scripted_pager_counts_as_a_page(walk, site):
    pager = """<nav class="pagination"><a href="#" onclick="load(this, 'instead')">Next</a></nav>"""
    response = walk(listing(pager), maxPages=3, profile="render")
    assert (response["data"], "goes on behind its button" in said(response)) == (lamps(3), True)
    assert site.paths == ["/lamps", "/cards?2", "/cards?3"]


def test_a_payload_of_the_first_records_does_not_hide_the_rest(walk):
    items = [{"@type": "Product", "name": lamp["title"], "offers": {"price": lamp["price"]}} for lamp in lamps(1)]
    payload = (
        f'<script type="application/ld+json">{json.dumps({"@type": "ItemList", "itemListElement": items})}</script>'
    )
    assert walk(listing(MORE, payload), maxPages=2)["data"] == lamps(2)


def test_a_click_that_fails_is_an_error_beside_the_records(walk, site):
    site.routes["/cards?3"] = Reply("", 503)
    response = walk(listing(MORE))
    assert (response["data"], response["error"]["code"]) == (lamps(2), "fetch_failed")
    assert "page 3, and got status 503" in response["error"]["detail"]


@pytest.mark.parametrize(
    ("action", "remark"),
    [
        ("document.forms[0].submit()", "through a form"),
        ("document.querySelector('#send').click()", "through a form"),
        ("location = '/basket'", "leads away"),
        ("history.pushState({}, '', '/basket')", "leads away"),
        ("void 0", "no more records"),
    ],
)
def test_no_form_is_submitted_and_the_list_is_not_left(walk, site, action, remark):
    form = '<form action="/basket" method="post"><input type="submit" id="send"></form>'
    response = walk(listing(f'<button onclick="{action}">Load more</button>{form}'), profile="render")
    assert (response["data"], remark in said(response), site.paths) == (lamps(1), True, ["/lamps"])


def test_a_button_that_goes_to_the_next_pages_url_is_followed_there(walk, site):
    site.routes["/lamps?page=2"] = document(f'<ul class="grid">{cards(2)}</ul>')
    response = walk(listing("""<button onclick="location = '?page=2'">Next</button>"""))
    assert (response["data"], response["pages"][1]) == (lamps(2), site.url("/lamps?page=2"))


def test_a_browser_that_is_shown_less_does_not_cost_the_plain_pages_records(walk):
    response = walk(listing(MORE + "<script>document.querySelector('.grid').remove()</script>"))
    assert (response["data"], "fewer records" in said(response)) == (lamps(1), True)


def test_a_browser_that_fails_ends_the_walk_with_an_error(walk):
    response = walk(in_turn(listing(MORE), Reply("", 403)))
    assert (response["data"], response["error"]["code"]) == (lamps(1), "blocked")


def test_without_a_browser_the_walk_says_why_it_ends(walk):
    response = walk(listing(MORE), escalate=False)
    assert (response["data"], "behind a button" in said(response)) == (lamps(1), True)


def test_clicks_cross_to_the_render_function_and_back(site, renderer):
    site.routes = {"/": listing(MORE), "/cards": lambda request: cards(int(request.path[-1]))}
    reply = answer(request_for(site.url(), {}, (), 120, clicks=2), renderer, Deadline.after(120))
    clicked = read_reply(json.dumps(reply).encode()).clicked
    assert ([state.count(b'class="product"') for state in clicked.states], bool(clicked.remark)) == ([6, 0, 18], True)


def test_an_error_page_that_a_script_writes_is_an_error(walk):
    with pytest.raises(PagefactsError, match="page not found"):
        walk('<div id="root"></div><script>root.innerHTML = "<h" + "1>Page not found</h1>"</script>')
