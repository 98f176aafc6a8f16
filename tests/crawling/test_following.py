"""A list's pages and its records' own, through the library and the API."""

import time
from contextlib import nullcontext
from itertools import pairwise
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest

from pagefacts import PagefactsError, SelectorCache, extract_url_with_schema
from pagefacts.api import walking
from pagefacts.api.app import create_app
from pagefacts.crawling import pace
from pagefacts.crawling.crawl import Bounds, Watcher
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.records import RecordsRequest
from pagefacts.records.walking.delisted import check_not_delisted
from tests.support.api import Invocation, answer_of, event
from tests.support.catalogue import DETAILS, LIST, Catalogue
from tests.support.servers import Reply, in_turn, redirect
from tests.support.shop import URL, page

NESTED = {"name": "string", "products": LIST}


def follow(shop, schema=LIST, **options):
    return extract_url_with_schema(shop.url("/lamps"), schema, **{"follow": DETAILS, "max_pages": 9} | options)


def body(shop, **keys):
    return {"url": shop.url("/lamps"), "schema": LIST, "follow": DETAILS, "maxPages": 9} | keys


def test_each_record_gets_the_fields_of_its_own_page_and_a_failure_is_named(shop):
    shop.failing = {5: 404}
    result = follow(shop, cache=SelectorCache())
    assert (result.records, len(result.pages), result.next_page, result.error) == (shop.records(), 3, None, None)
    assert [(issue.path, issue.code, issue.url) for issue in result.issues] == [("5", "page_gone", shop.link(5))]
    assert result.fill_rate == round(47 / 48, 4)
    fact = result.to_dict(provenance=True)["facts"]["9.sku"]
    assert (fact["value"], fact["url"], "facts" in result.to_dict()) == ("LMP-0009", shop.link(9), False)


def test_a_page_that_several_records_link_to_is_fetched_once(shop):
    shop.lamps[9]["url"] = shop.lamps[0]["url"] + "#reviews"
    assert follow(shop).records[9]["sku"] == "LMP-0000"
    assert shop.paths.count("/p/0") == 1


@pytest.mark.parametrize(
    ("link", "final", "is_gone"),
    [
        ("/p/arc-lamp", "/", True),
        ("/de/p/arc-lamp", "/de/index.php", True),
        ("/index.php?id=7", "/index.php", True),
        ("/p/7", "/shop/lamps/", True),
        ("/p/7", "/shop", True),
        ("/products/arc-lamp", "/products", True),
        ("/p/7", "/products/arc-lamp", False),
        ("/p/7/arc-lamp", "/p/7", False),
        ("/p/7", "/?p=7", False),
        ("/kettle?variant=7", "/kettle", False),
        ("/kettle/overview", "/kettle/", False),
        ("/shop/lamps/arc?ref=7", "/shop/lamps/arc", False),
        ("/out/7", "https://maker.example/", False),
        ("https://maker.example/welcome", "https://maker.example/", False),
    ],
)
def test_a_link_that_ends_at_the_home_page_or_a_list_is_gone(link, final, is_gone):
    listed_at = "https://shop.example/shop/lamps?page=2"
    with pytest.raises(PagefactsError, match="is gone") if is_gone else nullcontext():
        check_not_delisted(urljoin(listed_at, link), urljoin(listed_at, final), listed_at)


def test_a_delisted_record_takes_no_value_from_the_page_that_it_is_sent_to(shop):
    shop.routes |= {"/": shop.routes["/p/0"](SimpleNamespace(path="/p/0")), "/p/1": redirect("/")}
    result = follow(shop, max_pages=1)
    assert (result.records[1]["sku"], [(each.path, each.code) for each in result.issues]) == (
        None,
        [("1", "page_gone")],
    )


def test_an_array_inside_one_record_is_walked_and_followed(shop):
    shop.failing = {6: 410}
    result = follow(shop, NESTED)
    assert result.data == {"name": "Lamps", "products": shop.records()}
    assert [issue.path for issue in result.issues] == ["products.6"]
    assert result.facts["products.11.title"]["url"] == shop.url("/lamps?page=3")


def test_the_link_is_the_named_field(shop):
    pinned = {"type": "string", "format": "uri"}
    fields = {"home": pinned | {"x-bxc-selector": "img@src"}, "page": pinned | {"x-bxc-selector": "h2 a@href"}}
    schema = {"type": "array", "items": {"type": "object", "properties": fields | {"title": {"type": "string"}}}}
    assert follow(shop, schema, max_pages=1, follow_field="page").record["sku"] == "LMP-0000"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"follow": {"price": "number"}}, "`price` is in both"),
        ({"follow": [DETAILS]}, "one record"),
        ({"follow": {"sku": "strang"}}, "`follow`: "),
        ({"follow_field": "link"}, "Its links: url"),
        ({"follow": None, "follow_field": "url"}, "needs `follow`"),
        ({"schema": [{"title": "string"}]}, "needs a link"),
        ({"max_pages": 0}, "`max_pages` must be a whole number"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_fetched(shop, options, said):
    with pytest.raises(PagefactsError, match=said):
        follow(shop, **options)
    assert shop.requests == []


def test_a_link_passes_the_guard_and_robots_txt_and_takes_no_header_to_another_origin(shop, monkeypatch):
    with Catalogue() as other, Catalogue() as barred:
        monkeypatch.setenv("PAGEFACTS_ALLOW_HOSTS", f"{shop.host},{other.host}")
        shop.routes["/robots.txt"] = "User-agent: *\nDisallow: /p/3"
        shop.lamps[1]["url"], shop.lamps[2]["url"] = other.link(1), barred.link(2)
        result = follow(shop, max_pages=1, headers={"X-Key": "k"})
    assert [issue.code for issue in result.issues] == ["address_refused", "robots_disallowed"]
    assert (shop.headers_at("/p/0")["X-Key"], other.headers_at("/p/1")["X-Key"], barred.requests) == ("k", None, [])


def test_the_callers_own_fetcher_is_handed_only_web_links():
    asked = []

    def fetch_page(url):
        asked.append(url)
        return page().replace('href="/p/1"', 'href="ftp://www.shop.example/p/1"')

    result = extract_url_with_schema(URL, LIST, follow={"sku": "string?"}, fetch_page=fetch_page)
    assert [url for url in asked if not url.startswith("https://")] == []
    assert [(issue.path, issue.code) for issue in result.issues if issue.code] == [("1", "invalid_url")]


def test_a_detail_page_is_read_in_its_lists_session(shop):
    listing = shop.routes["/lamps"]
    shop.routes["/lamps"] = lambda request: Reply(listing(request), headers={"Set-Cookie": "currency=EUR"})
    follow(shop, max_pages=1)
    assert shop.headers_at("/p/3")["Cookie"] == "currency=EUR"


def test_found_pages_keep_to_the_crawl_delay(shop, monkeypatch):
    shop.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.05"
    turns, take = [], pace.Pace._take

    def watched(self, host, delay):
        if (wait := take(self, host, delay)) <= 0:
            turns.append(host.asked_at)
        return wait

    monkeypatch.setattr(pace.Pace, "_take", watched)
    follow(shop, max_pages=2, cache=SelectorCache())
    assert len(turns) == 10
    assert min(later - earlier for earlier, later in pairwise(sorted(turns))) >= 0.0499


def test_a_long_retry_after_stops_the_requests_to_its_host(shop):
    shop.routes["/p/0"] = Reply("", 429, {"Retry-After": "3600"})
    result = follow(shop)
    assert result.error.code == "fetch_failed"
    assert "allows no request" in result.error.detail
    assert "/lamps?page=2" not in shop.paths


def test_a_short_one_is_waited_out(shop):
    busy = Reply("", 429, {"Retry-After": "1"})
    shop.routes["/p/0"] = in_turn(busy, busy, busy, "<main><h1>Arc</h1><dl><dt>SKU</dt><dd>LMP-0000</dd></dl></main>")
    assert follow(shop, max_pages=1).record["sku"] == "LMP-0000"


def post(request):
    exchanges = []
    app = create_app(Engine.from_environment(), report=exchanges.append)
    return *answer_of(app.resolve(event("POST /api/records", request), Invocation())), exchanges[0]


def test_the_api_walks_and_follows_and_counts_every_page(shop):
    status, response, exchange = post(body(shop))
    assert (status, response["data"], response["issues"]) == (200, shop.records(), [])
    assert exchange.tally._counts["Pages"] == 14


def test_the_api_stops_before_its_response_is_too_large_and_says_where_to_go_on(shop, monkeypatch):
    monkeypatch.setattr(walking, "RESPONSE_BYTES", 1500)
    _, response, _ = post(body(shop, follow=None))
    assert (len(response["data"]), response["nextPage"], "error" in response) == (8, shop.url("/lamps?page=3"), False)
    assert [issue["code"] for issue in response["issues"]] == ["over_limit"]


def test_what_the_deadline_leaves_unread_is_named(shop):
    deadline = Deadline.after(600)

    class Hurry(Watcher):
        def began(self, first):
            object.__setattr__(deadline, "ends_at", time.monotonic())

    response = Engine.from_environment().walk(RecordsRequest.parse(body(shop)), Bounds(deadline), Hurry())
    assert [(issue["path"], issue["code"]) for issue in response["issues"]] == [
        (path, "timeout") for path in ("0", "1", "2", "3", "")
    ]
    assert (response["data"][0]["sku"], response["nextPage"]) == (None, shop.url("/lamps?page=2"))
    assert shop.paths == ["/lamps"]
