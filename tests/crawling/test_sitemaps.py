import gzip
import io
from datetime import UTC, datetime

import pytest

from pagefacts import PagefactsError, extract_many, extract_url_with_schema
from pagefacts.crawling import sitemaps
from pagefacts.fetch import feeds
from pagefacts.fetch.feeds import is_feed, items_in
from tests.support.catalogue import LAMP, Catalogue, index, urlset, xml
from tests.support.servers import Reply

A, B = "https://shop.example/a?x=1&y=é", "https://shop.example/b"
SITEMAP = urlset(A.replace("&", "&amp;"), f"\n  <![CDATA[{B}]]>\n")
RSS = f"""<?xml version="1.0"?><!-- a feed --><?xml-stylesheet href="f.xsl"?>
<rss version="2.0"><channel><link>https://shop.example/</link><image><link>https://shop.example/logo</link></image>
<item><guid isPermaLink="false">https://shop.example/?p=1</guid><link>/a?x=1&amp;y=é</link></item>
<item><guid>{B}</guid><source><link>https://other.example/</link></source></item><item><title>No link</title></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/shop/"><link rel="self" href="/feed"/>
<entry><link rel="edit" href="/edit"/><link href="../a?x=1&amp;y=é"/></entry>
<entry><link rel="alternate" type="application/pdf" href="b.pdf"/><link rel="alternate" href="/b"/></entry></feed>"""
RDF = f"<rdf:RDF><item><link>{A.replace('&', '&amp;')}</link></item><item><link>{B}</link></item></rdf:RDF>"
FORMS = {
    "sitemap": SITEMAP.encode(),
    "blank lines first": b"\xef\xbb\xbf\r\n\n" + SITEMAP.encode(),
    "gzip": gzip.compress(SITEMAP.encode()),
    "utf-16": SITEMAP.encode("utf-16"),
    "latin-1": SITEMAP.replace("?>", ' encoding="ISO-8859-1"?>').encode("latin-1"),
    "images": SITEMAP.replace("<url>", "<url><image:image><image:loc>/i.png</image:loc></image:image>").encode(),
    "bare ampersands": urlset(A, B).encode(),
    "ampersands in CDATA": urlset(f"<![CDATA[{A}]]>", B).encode(),
    "HTML's entities": RSS.replace("No link", "Salt&nbsp;& pepper\x0b").encode(),
    "rss": RSS.encode(),
    "atom": ATOM.encode(),
    "rdf": RDF.encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_lists_its_pages(form):
    assert is_feed(FORMS[form])
    assert [item.url for item in items_in(io.BytesIO(FORMS[form]), "https://shop.example/feed")] == [A, B]


@pytest.mark.parametrize(
    "page", ["<!doctype html><feed>", "<html><urlset>", '<?xml version="1.0"?><html>', "<feedback>"]
)
def test_a_page_is_no_feed(page):
    assert not is_feed(page.encode())


def test_a_reference_that_two_pieces_share_is_read(monkeypatch):
    for size in range(1, 20):
        monkeypatch.setattr(feeds, "_PIECE_CHARACTERS", size)
        assert [item.url for item in items_in(io.BytesIO(SITEMAP.encode()))] == [A, B]


def test_a_feeds_dates_are_read():
    feed = b"<rss><item><link>/a</link><pubDate>Thu, 17 Sep 2026 12:00:00 GMT</pubDate></item></rss>"
    assert next(items_in(io.BytesIO(feed))).changed == datetime(2026, 9, 17, 12, tzinfo=UTC)


def test_items_come_before_the_document_has_been_read():
    stream = io.BytesIO(urlset(*[B] * 50_000).encode())
    assert next(items := items_in(stream)).url == B
    assert stream.tell() < 200_000 and next(items)


def read(shop, path="/sitemap.xml", **options):
    results = extract_many([shop.url(path)], LAMP, **options)
    return [(result.url.removeprefix(shop.origin), result.error and result.error.code) for result in results]


@pytest.mark.parametrize("content_type", ["application/xml", "application/rss+xml", "application/gzip", "text/html"])
def test_an_input_is_known_by_its_content_and_fetched_once(shop, content_type):
    shop.routes["/news"] = xml(gzip.compress(urlset(shop.link(1), shop.link(0), shop.link(1)).encode()), content_type)
    results = list(extract_many([shop.link(2), shop.url("/news"), shop.link(3)], LAMP))
    assert [result.data["title"] for result in results] == [shop.lamps[number]["title"] for number in (2, 1, 0, 3)]
    assert shop.paths.count("/news") == 1


def test_an_index_that_loops_ends_and_a_sitemap_that_fails_costs_only_itself(shop):
    shop.routes["/sitemap.xml"] = xml(index(*map(shop.url, ("/sitemap.xml", "/gone", "/inner", "/cut", "/lamps"))))
    shop.routes["/inner"] = xml(index(shop.url("/sitemap.xml"), shop.url("/inner"), shop.url("/a")))
    shop.routes["/a"] = xml(urlset(shop.link(0), "file:///lamp.html"))
    shop.routes["/cut"] = xml(urlset(shop.link(1), shop.link(2))[:-30])
    assert read(shop) == [
        ("/gone", "page_gone"),
        ("/p/0", None),
        ("file:///lamp.html", "invalid_url"),
        ("/p/1", None),
        ("/cut", "fetch_failed"),
        ("/lamps", "not_html"),
    ]


def test_an_endless_index_ends(shop, monkeypatch):
    monkeypatch.setattr(sitemaps, "MOST_SITEMAPS", 3)
    shop.routes["/s"] = lambda request: xml(index(shop.url(f"{request.path}a"), shop.url(f"{request.path}b")))
    assert {code for _, code in read(shop, "/s?x")} == {"over_limit"}
    assert len(shop.paths) <= 5


def test_entities_are_never_expanded(shop):
    declared = '<!DOCTYPE urlset [<!ENTITY a "lamp"><!ENTITY b "&a;&a;&a;">]>'
    shop.routes["/sitemap.xml"] = xml(f"{declared}<urlset><url><loc>{shop.origin}/&b;</loc></url></urlset>")
    assert (read(shop), shop.paths) == ([("/sitemap.xml", "over_limit")], ["/sitemap.xml"])


@pytest.mark.parametrize(
    ("options", "numbers", "sitemaps_read"),
    [
        ({"match": "*/p/1*"}, [1, 10], 2),
        ({"match": ["/p/0", "/p/2"]}, [0, 2], 2),
        ({"since": "2026-09-17T15:00"}, [1, 2], 1),
        ({"limit": 2}, [0, 1], 1),
        ({"match": "/p/1*", "limit": 1}, [1], 1),
    ],
)
def test_narrowing_spares_pages_and_whole_sitemaps(shop, options, numbers, sitemaps_read):
    shop.routes["/sitemap.xml"] = xml(index(shop.url("/s/new"), (shop.url("/s/old"), "2025-01-01")))
    shop.routes["/s/new"] = xml(urlset((shop.link(0), "2026-09-16"), (shop.link(1), "2026-09-17"), shop.link(2)))
    shop.routes["/s/old"] = xml(urlset(shop.link(10)))
    assert read(shop, **options) == [(f"/p/{number}", None) for number in numbers]
    assert len(shop.paths) == 1 + sitemaps_read + len(numbers)


def test_headers_stay_with_the_sitemaps_origin_and_robots_txt_holds(shop):
    with Catalogue() as other:
        shop.routes["/robots.txt"] = Reply("User-agent: *\nDisallow: /closed")
        shop.routes["/sitemap.xml"] = xml(index(shop.url("/own"), other.url("/theirs"), shop.url("/closed")))
        shop.routes["/own"], other.routes["/theirs"] = xml(urlset(other.link(0))), xml(urlset(shop.link(1)))
        assert read(shop, headers={"X-Key": "k"})[-1] == ("/closed", "robots_disallowed")
    assert [shop.headers_at(path)["X-Key"] for path in ("/own", "/p/1")] == ["k", "k"]
    assert [request.headers["X-Key"] for request in other.requests] == [None] * 3


def test_a_call_for_one_page_says_where_a_sitemap_goes(shop):
    shop.routes["/sitemap.xml"] = xml(urlset(shop.link(0)))
    with pytest.raises(PagefactsError, match="extract_many"):
        extract_url_with_schema(shop.url("/sitemap.xml"), LAMP)
