"""Fetching, escalation and pagination together, through the public calls and a real Chromium."""

import json

import pytest

from pagefacts import SelectorCache, extract_url_with_schema
from pagefacts.engine import Engine
from pagefacts.facts import FactsRequest
from pagefacts.fetch import HttpFetcher
from pagefacts.records import RecordsRequest
from tests.support.hostile import gzip_bomb, refusal
from tests.support.servers import Reply, redirect

LIST = [{"name": "string", "price": "number"}]
NAMES = "Arc Desk Floor Globe Harbour Jar Kite Lantern Moon Nest Opal Pebble".split()
LAMPS = [{"name": f"{name} lamp", "price": 20.5 + 7 * index} for index, name in enumerate(NAMES)]
SHOP = """<!DOCTYPE html><title>Lamps</title><main><ul id="lamps"></ul><p id="end"></p></main><script>
let page = 0;
new IntersectionObserver(async ([entry]) => {
  if (!entry.isIntersecting || page === 2) return;
  for (const {name, price} of await (await fetch(`/lamps?page=${++page}`)).json()) {
    lamps.insertAdjacentHTML("beforeend", `<li class="lamp" style="height: 300px">
      <h2 class="name">${name}</h2><span class="price">$${price.toFixed(2)}</span></li>`);
  }
}).observe(end);
</script>"""


@pytest.fixture(autouse=True)
def _shop(site, monkeypatch):
    monkeypatch.setenv("PAGEFACTS_ALLOW_HOSTS", "localhost")
    site.routes |= {"/": SHOP, "/lamps?page=1": json.dumps(LAMPS[:6]), "/lamps?page=2": json.dumps(LAMPS[6:])}


def test_a_client_rendered_list_comes_back_complete_and_the_site_is_remembered(site, chromium, tmp_path):
    cache = SelectorCache(tmp_path / "plans.sqlite3")
    first = extract_url_with_schema(site.url(), LIST, cache=cache)
    assert (first.data, first.profile, site.paths.count("/")) == (LAMPS, "render", 2)
    second = extract_url_with_schema(site.url(), LIST, cache=cache)
    assert (second.data, second.profile, second.cache, site.paths.count("/")) == (LAMPS, "render", "hit", 3)


def test_a_shell_whose_payload_answers_starts_no_browser(site):
    state = json.dumps({"props": {"pageProps": {"products": LAMPS}}})
    site.routes["/"] += f'<script id="__NEXT_DATA__" type="application/json">{state}</script>'
    result = extract_url_with_schema(site.url(), LIST)
    assert (result.data, result.profile, site.paths) == (LAMPS, "http", ["/"])


def test_when_the_browser_fails_the_plain_pages_values_come_with_a_warning(site, monkeypatch):
    monkeypatch.setenv("PAGEFACTS_CHROMIUM", "false")
    site.routes["/"] = (
        '<title>Arc lamp</title><main><h1>Arc lamp</h1><div id="offer"></div></main><script>load()</script>'
    )
    result = extract_url_with_schema(site.url(), LIST[0])
    assert (result.data, result.profile) == ({"name": "Arc lamp", "price": None}, "http")
    assert any("Chromium failed" in issue["message"] for issue in result.to_dict()["issues"])


def test_facts_come_from_what_a_script_declares_for_the_fragment_with_a_measured_reading_order(site, renderer):
    site.routes["/"] = """<body><div id="root"></div><script>
        const name = location.hash === "#/lamps/arc" ? "Arc lamp" : "Home";
        root.innerHTML = `<script type="application/ld+json">{"@type": "Product", "name": "${name}"}<\\/script>
          <div style="display: flex; gap: 90px"><p style="order: 2">A brass stem</p><p>A linen shade</p></div>`
        </script>"""
    engine = Engine.from_environment()
    request = FactsRequest.parse(
        {"url": site.url("/#/lamps/arc"), "schema": {"type": "object", "properties": {"name": {"type": "string"}}}}
    )
    body = Engine(engine.fetcher, renderer, None, None).facts(request).to_dict()
    assert body["facts"]["name"]["value"] == "Arc lamp"
    assert (body["page"]["reading_order"], body["page"]["dom_order_differs"]) == ("geometric-xy-cut", True)


def test_pages_are_followed_by_their_numbers(site):
    for page, lamps in enumerate((LAMPS[:6], LAMPS[6:]), 1):
        rows = "".join(
            f'<li class="lamp"><h2>{lamp["name"]}</h2><b class="price">${lamp["price"]}0</b>' for lamp in lamps
        )
        site.routes[f"/all?page={page}"] = f'<ul>{rows}</ul><a href="?page=1">1</a> <a href="?page=2">2</a>'
    request = RecordsRequest.parse({"url": site.url("/all?page=1"), "schema": LIST, "maxPages": 5})
    assert Engine.from_environment().walk(request)["data"] == LAMPS


@pytest.mark.parametrize("reply", [redirect("/"), Reply(gzip_bomb(64), headers={"Content-Encoding": "gzip"})])
def test_a_limit_reaches_the_caller_as_an_error(site, reply):
    site.routes["/"] = reply
    assert refusal(extract_url_with_schema, site.url(), LIST).code == "over_limit"


def test_a_session_passes_between_the_fetcher_and_the_browser(site, renderer):
    site.routes["/1"] = Reply("<p>Lamps", headers={"Set-Cookie": "search=7; HttpOnly"})
    site.routes["/2"] = "<p>Lamps from our own workshop<script>document.cookie = 'view=grid'</script>"
    site.routes["/3"] = "<p>Lamps"
    fetcher, cookies = HttpFetcher(site.policy()), ()
    for source, path in ((fetcher, "/1"), (renderer, "/2"), (fetcher, "/3")):
        cookies = source.get(site.url(path), cookies=cookies).cookies
    assert site.headers_at("/2")["Cookie"] == "search=7"
    assert sorted(site.headers_at("/3")["Cookie"].split("; ")) == ["search=7", "view=grid"]
