import pytest

from pagefacts import PagefactsError, SelectorCache
from pagefacts.crawling.crawl import Watcher
from pagefacts.engine import Engine
from pagefacts.fetch import HttpFetcher
from pagefacts.records import RecordsRequest
from pagefacts.records.walking.paging import Place, request_at
from tests.support.hostile import authority, tls_for
from tests.support.servers import Reply, Site, redirect
from tests.support.shop import EMPTY_PAGE, keeper, kept_card, page, products, redesigned


def linked(number, onward=None):
    return page(number, kept_card, head=f'<link rel="next" href="{onward}">' if onward else "")


@pytest.fixture
def site():
    with Site({"/1": linked(1, "/2"), "/2": linked(2, "/3"), "/3": linked(3)}) as site:
        yield site


class Pages(Watcher):
    def __init__(self):
        self.results = []

    def began(self, first):
        self.results.append(first)

    read = began


def walk(*sites, **keys):
    walked(*sites, watcher=(pages := Pages()), **keys)
    return pages.results


def walked(site, *others, max_pages=10, watcher=None, **keys):
    body = {"schema": [{"title": "string", "price": "number"}], "url": site.url("/1"), "maxPages": max_pages}
    engine = Engine(HttpFetcher(site.policy(*others)), cache=SelectorCache())
    return engine.walk(RecordsRequest.parse(body | keys), watcher=watcher)


def test_a_list_is_followed_to_its_end_with_the_cached_plan(site):
    results = list(walk(site))
    assert [(result.cache, result.next_page) for result in results] == [
        ("miss", site.url("/2")),
        ("hit", site.url("/3")),
        ("hit", None),
    ]
    assert [record["title"] for result in results for record in result.data] == [
        item["title"] for item in products(1, 18)
    ]


def test_no_page_past_the_limit_is_fetched(site):
    assert len(list(walk(site, max_pages=2))) == 2
    assert site.paths == ["/1", "/2"]


@pytest.mark.parametrize(
    "ending",
    [
        {"/3": linked(3, "/1#top")},
        {"/3": linked(3, "/4"), "/4": redirect("/1")},
        {"/3": linked(3, "/4"), "/4": linked(3, "/5")},
    ],
    ids=["link", "redirect", "same records"],
)
def test_a_loop_ends_the_walk(site, ending):
    site.routes |= ending
    whole = walked(site)
    assert (len(whole["pages"]), "error" in whole) == (3, False)
    assert "repeats an earlier one" in whole["issues"][-1]["message"]


def test_another_site_is_not_followed(site):
    with Site({"/2": linked(2)}, name="localhost") as other:
        site.routes["/1"] = linked(1, other.url("/2"))
        assert "another site" in walked(site, other)["issues"][-1]["message"]
        assert other.requests == []


def test_the_callers_headers_stay_with_their_origin(site):
    with Site({"/3": linked(3)}) as other:
        site.routes["/2"] = linked(2, other.url("/3"))
        list(walk(site, other, headers={"Cookie": "a=1"}))
        assert (site.headers_at("/2")["Cookie"], other.headers_at("/3")["Cookie"]) == ("a=1", None)


@pytest.mark.parametrize("cache", [True, False])
def test_what_an_example_taught_goes_on_to_later_pages(site, cache):
    schema, examples = [{"title": "string", "warden": "string"}], [{"warden": keeper(products()[0])}]
    *_, last = walk(site, schema=schema, examples=examples, cache=cache)
    assert ([record["warden"] for record in last.data], last.issues) == ([keeper(item) for item in products(3)], [])


def test_a_taught_plan_that_fills_little_still_goes_on(site):
    schema = [{"warden": "string", "horsepower": "number"}]
    first, _, last = walk(site, schema=schema, examples=[{"warden": keeper(products()[0])}])
    assert not first.cache_failed
    assert [record["warden"] for record in last.data] == [keeper(item) for item in products(3)]


def test_an_example_that_taught_nothing_does_not_fix_the_plan_of_later_pages(site):
    site.routes["/2"] = page(2, redesigned("new"))
    _, last = walk(site, examples=[{"title": "Not on the page"}], cache=False)
    assert [record["title"] for record in last.data] == [item["title"] for item in products(2)]


@pytest.mark.parametrize(
    ("second", "code", "says"),
    [
        (Reply("Gone", 404), "page_gone", "404"),
        (EMPTY_PAGE, "fetch_failed", "has no records"),
        ("<h1>Something went wrong</h1><p>Try again later.</p>", "fetch_failed", "something went wrong"),
    ],
)
def test_a_page_that_is_not_what_the_pager_promised_is_an_error_beside_the_records(site, second, code, says):
    site.routes["/2"] = second
    whole = walked(site)
    assert (len(whole["data"]), whole["nextPage"], whole["error"]["code"]) == (6, site.url("/2"), code)
    assert says in whole["error"]["detail"]


def test_a_failure_of_the_first_page_is_raised(site):
    del site.routes["/1"]
    with pytest.raises(PagefactsError, match="404"):
        walk(site)


def test_a_walk_has_one_cookie_jar_which_the_next_walk_does_not_get(site):
    site.routes["/1"] = Reply(linked(1, "/2"), headers={"Set-Cookie": "search=7; Path=/"})
    site.routes["/2"] = Reply(linked(2, "/3"), headers={"Set-Cookie": "search=8; Path=/"})
    walk(site, headers={"Cookie": "login=1"})
    assert [site.headers_at(path)["Cookie"] for path in ("/2", "/3")] == ["login=1; search=7", "login=1; search=8"]
    walk(site, url=site.url("/2"))
    assert site.headers_at("/2")["Cookie"] is None


def test_headers_come_back_when_the_walk_returns_to_their_origin(site):
    with Site({"/2": linked(2, site.url("/3"))}) as other:
        site.routes["/1"] = linked(1, other.url("/2"))
        walk(site, other, headers={"X-Key": "k"})
        assert (other.headers_at("/2")["X-Key"], site.headers_at("/3")["X-Key"]) == (None, "k")


def test_headers_go_on_after_a_redirect_to_https(monkeypatch):
    routes = {"/1": linked(1, "/2"), "/2": linked(2, "/3"), "/3": linked(3)}
    with (
        authority().cert_pem.tempfile() as certificates,
        Site(routes, tls=tls_for("localhost"), name="localhost") as secure,
        Site({"/1": redirect(secure.url("/1"))}, name="localhost") as plain,
    ):
        monkeypatch.setenv("SSL_CERT_FILE", certificates)
        walk(plain, secure, headers={"X-Key": "k"})
    assert [secure.headers_at(path)["X-Key"] for path in routes] == ["k"] * 3


@pytest.mark.parametrize(
    ("first", "later", "kept"),
    [
        ("http://shop.example/1", "https://shop.example:443/2", True),
        ("https://shop.example/1", "http://shop.example/2", False),
        ("http://shop.example/1", "https://www.shop.example/2", False),
        ("http://shop.example:81/1", "https://shop.example/2", False),
    ],
)
def test_headers_go_to_an_origins_https_twin_and_never_the_other_way(first, later, kept):
    request = RecordsRequest.parse({"schema": [{"title": "string"}], "url": first, "headers": {"X-Key": "k"}})
    assert bool(request_at(request, Place(2, later)).headers) == kept
