import gzip
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import brotli
import pytest
import trustme

from pagefacts.deadline import Deadline
from pagefacts.fetch import FetchPolicy, HttpFetcher, PassingError, retries
from pagefacts.fetch.bodies import zstd
from pagefacts.limits import MAX_PAGE_BYTES
from tests.support.cut_short import CUT_SHORT, LIST, PACKERS, WHOLE
from tests.support.hostile import authority, endless, gzip_bomb, refusal, tls_for, trickle
from tests.support.proxy import Proxy
from tests.support.servers import Reply, Site, in_turn, redirect

PAGE = b"<html><h1>Lamps</h1></html>"


@pytest.fixture
def site():
    with Site({"/page": PAGE}) as running:
        yield running


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(retries, "time", SimpleNamespace(sleep=taken.append))
    return taken


@pytest.fixture
def trusted(monkeypatch):
    with authority().cert_pem.tempfile() as path:
        monkeypatch.setenv("SSL_CERT_FILE", path)
        yield


def fetch(site, route, seconds=20, **options):
    site.routes["/"] = route
    return HttpFetcher(site.policy()).get(site.url(), deadline=Deadline.after(seconds), **options)


def test_a_page_comes_with_its_final_url_and_charset(site):
    site.routes["/caf%C3%A9"] = Reply(PAGE, 203, content_type='text/html; Charset="koi8-r"')
    fetched = fetch(site, redirect("/café".encode().decode("latin-1")))
    assert (fetched.url, fetched.status, fetched.charset) == (site.url("/caf%C3%A9"), 203, "koi8-r")
    assert (fetched.body, fetched.profile) == (PAGE, "http")
    assert site.headers_at("/")["User-Agent"].startswith("pagefacts/")
    assert len(site.connections) == 1


@pytest.mark.parametrize("coding", PACKERS)
def test_compressed_bodies_are_decoded(site, coding):
    assert fetch(site, Reply(PACKERS[coding](PAGE), headers={"Content-Encoding": coding})).body == PAGE
    assert coding in site.headers_at("/")["Accept-Encoding"]


@pytest.mark.parametrize(
    "make_reply",
    [
        lambda: Reply(gzip_bomb(), headers={"Content-Encoding": "gzip"}),
        lambda: Reply(gzip.compress(gzip_bomb()), headers={"Content-Encoding": "gzip, gzip"}),
        lambda: Reply(brotli.compress(bytes(4 * MAX_PAGE_BYTES), quality=2), headers={"Content-Encoding": "br"}),
        lambda: Reply(zstd.compress(bytes(4 * MAX_PAGE_BYTES)), headers={"Content-Encoding": "zstd"}),
        lambda: Reply(endless()),
    ],
    ids=["gzip", "gzip twice", "brotli", "zstd", "endless"],
)
def test_a_body_over_the_limit_is_refused_in_bounded_memory(site, make_reply):
    reply = make_reply()
    tracemalloc.start()
    try:
        assert refusal(fetch, site, reply).code == "over_limit"
        assert tracemalloc.get_traced_memory()[1] < 2.5 * MAX_PAGE_BYTES
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "make_reply",
    [
        lambda: Reply(trickle()),
        lambda: Reply(trickle(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"a"), raw=True),
        lambda: Reply(endless(b"HTTP/1.1 100 Continue\r\n\r\n"), raw=True),
    ],
    ids=["body", "headers", "interim answers"],
)
def test_an_answer_that_never_ends_meets_the_deadline(site, make_reply):
    assert refusal(fetch, site, lambda _: make_reply(), seconds=0.3).code == "timeout"


@pytest.mark.parametrize("reply", CUT_SHORT.values(), ids=CUT_SHORT)
def test_a_body_that_is_cut_short_is_retried_and_is_never_a_page(site, reply):
    error = refusal(fetch, site, reply)
    assert (error.code, "broke off" in error.detail, len(site.paths)) == ("fetch_failed", True, 3)
    assert fetch(site, in_turn(reply, LIST)).body == LIST


@pytest.mark.parametrize("reply", WHOLE.values(), ids=WHOLE)
def test_a_whole_body_is_not_taken_for_a_part(site, reply):
    assert b"amp" in fetch(site, reply).body


@pytest.mark.parametrize(
    ("coding", "packed"),
    [
        ("gzip", gzip.compress(LIST[:99]) + gzip.compress(LIST[99:])),
        ("zstd", zstd.compress(LIST[:99]) + zstd.compress(LIST[99:])),
        ("X-GZip", gzip.compress(LIST) + b"\n<!-- served in 3 ms -->"),
        ("deflate", zlib.compress(LIST, wbits=-15)),
        ("gzip, br", brotli.compress(gzip.compress(LIST))),
        ("identity", LIST),
    ],
)
def test_the_looser_forms_of_compression_are_decoded(site, coding, packed):
    assert fetch(site, Reply(packed, headers={"Content-Encoding": coding})).body == LIST


def test_ten_redirects_are_followed_and_a_loop_is_not(site):
    site.routes |= {f"/{hop}": redirect(f"/{hop - 1}" if hop > 1 else "/page") for hop in range(1, 11)}
    assert fetch(site, redirect("/9")).body == PAGE
    for route in (redirect("/10"), redirect("/")):
        error = refusal(fetch, site, route)
        assert (error.code, "redirected more than 10" in error.detail) == ("over_limit", True)


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (Reply("gone", 404), "page_gone"),
        (Reply("gone", 410), "page_gone"),
        (Reply("plain", 404, {"Content-Encoding": "gzip"}), "page_gone"),
        (Reply(b"HTTP/1.1 404 Not Found\r\nContent-Length: 99\r\n\r\n<html>", 404, raw=True), "page_gone"),
        (Reply("no", 401), "blocked"),
        (Reply("no", 403), "blocked"),
        (Reply("bad", 400), "fetch_failed"),
        (Reply("", 302), "fetch_failed"),
        (Reply("{}", content_type="application/json"), "not_html"),
        (Reply('[{"name": "<b>Arc</b> lamp"}]\n'), "not_html"),
        (Reply(endless(), content_type="video/mp4"), "not_html"),
        (Reply(b"%PDF-1.7"), "not_html"),
        (Reply("words about <html> tags", content_type="text/plain"), "not_html"),
        (Reply("<rss><p>news</p></rss>", content_type="text/xml"), "not_html"),
    ],
)
def test_answers_that_are_no_page_are_refused_once_with_their_status(site, reply, code):
    error = refusal(fetch, site, reply)
    assert (error.code, error.status, site.paths) == (code, reply.status, ["/"])


@pytest.mark.parametrize("reply", [redirect("file:///page.html"), Reply(PAGE, headers={"Content-Encoding": "gzip"})])
def test_broken_answers(site, reply):
    assert refusal(fetch, site, reply).code == "fetch_failed"


@pytest.mark.parametrize(
    ("headers", "cause"),
    [({f"X-{number}": "1" for number in range(120)}, "100 headers"), ({"Content-Length": "5, 9"}, "Content-Length")],
)
def test_headers_that_cannot_be_read_are_named_and_not_retried(site, headers, cause):
    error = refusal(fetch, site, Reply(PAGE, headers=headers))
    assert (error.code, cause in error.detail, site.paths) == ("fetch_failed", True, ["/"])


def test_early_hints_are_not_the_answer(site):
    hints = b"HTTP/1.1 103 Early Hints\r\nLink: </shop.css>; rel=preload\r\n\r\n"
    fetched = fetch(site, Reply(hints + b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE, raw=True))
    assert (fetched.status, fetched.body) == (200, PAGE)


def test_a_page_may_start_with_stray_json(site):
    assert fetch(site, b'{"cached": true}' + PAGE).body.endswith(PAGE)


@pytest.mark.parametrize("content_type", [None, "text/plain", "application/octet-stream", "application/xhtml+xml"])
def test_html_is_recognised_under_a_vague_type(site, content_type):
    assert fetch(site, Reply(b"\xef\xbb\xbf\n" + PAGE, content_type=content_type)).body.endswith(PAGE)


def test_passing_failures_are_retried_after_the_time_that_the_site_asks(site, pauses):
    cut_short = Reply(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n<html>", raw=True)
    assert fetch(site, in_turn(Reply("", 429, {"Retry-After": "2"}), cut_short, PAGE)).body == PAGE
    assert pauses[0] == 2
    assert 0 < pauses[1] < 1


def test_retries_are_bounded(site):
    error = refusal(fetch, site, Reply("", 503))
    assert (type(error), error.code, error.status, len(site.paths)) == (PassingError, "fetch_failed", 503, 3)


def test_a_wait_that_is_too_long_is_handed_to_the_caller(site):
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    assert refusal(fetch, site, Reply("", 429, {"Retry-After": in_an_hour})).retry_after == pytest.approx(3600, abs=60)
    assert refusal(fetch, site, Reply("", 429, {"Retry-After": "10"}), seconds=10).retry_after == 10
    assert site.paths == ["/", "/"]


def test_the_callers_headers_stay_with_their_origin(site):
    with Site({"/": redirect(site.url("/page"))}) as other:
        site.routes["/"] = redirect(other.url())
        headers = {"Cookie": "id=1", "X-Key": "k", "Host": "elsewhere.example"}
        HttpFetcher(site.policy(other)).get(site.url(), headers=headers)
    for seen in (site.headers_at("/"), site.headers_at("/page")):
        assert (seen["Cookie"], seen["X-Key"], seen["Host"]) == ("id=1", "k", site.host)
    assert (other.headers_at("/")["Cookie"], other.headers_at("/")["X-Key"]) == (None, None)


@pytest.mark.parametrize("headers", [{"X-Key": "secret\r\nX-More: 1"}, {"X-Key: secret": ""}, {"X-Key": "secret☃"}])
def test_a_bad_header_is_refused_without_quoting_it(site, headers):
    error = refusal(fetch, site, PAGE, headers=headers)
    assert (error.code, "secret" in error.detail, site.requests) == ("invalid_request", False, [])


def test_cookies_last_through_one_pages_redirects_only(site):
    site.routes["/"] = lambda asked: PAGE if asked.headers["Cookie"] else redirect("/", **{"Set-Cookie": "seen=1"})
    fetcher = HttpFetcher(site.policy())
    assert fetcher.get(site.url()).body == PAGE
    fetcher.get(site.url("/page"))
    assert site.headers_at("/page")["Cookie"] is None


@pytest.mark.parametrize(
    ("markup", "followed"),
    [
        ("<META HTTP-EQUIV='Refresh' content=\"0; URL='/page'\">", True),
        ("<meta content='3;/page' http-equiv=refresh>Moved.", True),
        ("<meta http-equiv=refresh content='300; url=/page'>", False),
        ("<meta http-equiv=refresh content='5; url=/page'>" + "<p>Real news.</p>" * 100, False),
        ("<meta http-equiv=refresh content='0; url=/'>", False),
        ("<meta http-equiv=refresh content='30'>", False),
        ("<meta http-equiv=refresh content='0; url=shopapp://open'>", False),
        ("<noscript><meta http-equiv=refresh content='0; url=/page'></noscript>", False),
        ("<!-- <meta http-equiv=refresh content='0; url=/page'> -->", False),
    ],
)
def test_meta_refresh(site, markup, followed):
    assert fetch(site, markup).url == site.url("/page" if followed else "/")


def test_threads_share_a_fetcher_and_its_robots_file(site):
    site.routes["/"] = lambda asked: f"<p>{asked.path}"
    fetcher, paths = HttpFetcher(site.policy()), [f"/?n={number}" for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda path: fetcher.get(site.url(path)).body.decode()[3:], paths)) == paths
    assert len(site.requests) == len(paths) + 1


def test_download_takes_any_type(site):
    site.routes |= {"/old.css": redirect("/a.css"), "/a.css": Reply("a{}", content_type="text/css")}
    assert HttpFetcher(site.policy()).download(site.url("/old.css")) == (b"a{}", "text/css")


@pytest.mark.usefixtures("trusted")
class TestHttps:
    def test_headers_follow_their_origins_redirect_to_https(self):
        with Site({"/": PAGE}, tls=tls_for("localhost"), name="localhost") as secure, Site(name="localhost") as plain:
            plain.routes["/"] = redirect(secure.url())
            HttpFetcher(plain.policy(secure)).get(plain.url(), headers={"X-Key": "k"})
        assert secure.headers_at("/")["X-Key"] == "k"

    def test_the_name_is_sent_and_checked_although_the_address_is_pinned(self):
        tls = tls_for("localhost")
        with Site(tls=tls, name="localhost") as site:
            assert fetch(site, PAGE).body == PAGE
            assert refusal(fetch, site, Reply(trickle()), seconds=0.3).code == "timeout"
        assert set(tls.names_asked) == {"localhost"}

    @pytest.mark.parametrize(("name", "own_ca"), [("other.example", False), ("127.0.0.1", False), ("localhost", True)])
    def test_a_wrong_certificate_is_refused(self, name, own_ca):
        with Site(tls=tls_for(name, trustme.CA() if own_ca else None), name="localhost") as site:
            error = refusal(fetch, site, PAGE)
        assert (error.code, "certificate" in error.detail, site.requests) == ("fetch_failed", True, [])

    @pytest.mark.parametrize("secure", [False, True])
    def test_a_proxy_carries_requests_but_only_to_checked_targets(self, secure):
        with (
            Site({"/": PAGE}, tls=tls_for("localhost") if secure else None, name="localhost") as site,
            Proxy(site) as proxy,
        ):
            assert refusal(HttpFetcher(FetchPolicy(proxy=proxy.url)).get, site.url()).code == "address_refused"
            assert proxy.heads == []
            assert HttpFetcher(site.policy(proxy=proxy.url)).get(site.url()).body == PAGE
            assert proxy.heads[-1].startswith(f"CONNECT 127.0.0.1:{site.port} ")
            assert ("localhost" in proxy.heads[-1], site.headers_at("/")["Host"]) == (False, site.host)
            wrong_login = site.policy(proxy=proxy.url.replace("ana", "eve"))
            assert "PAGEFACTS_PROXY" in refusal(HttpFetcher(wrong_login).get, site.url()).detail
