import gzip
import json
from pathlib import Path

import pytest

from tests.support.api import KETTLE, LAMP_SCHEMA, LAMPS, other_lamps, shop
from tests.support.cli import EXTRACT, run
from tests.support.servers import Reply, Site

DATED = "<main>" + "".join(
    f"<article><h2><a href='/{n}'>Story number {n}</a></h2><span class=date>WHEN</span></article>" for n in range(4)
)


@pytest.fixture(autouse=True)
def _folder_with_a_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text(shop(), "utf-8")


@pytest.fixture
def site():
    def page(number):
        return shop(other_lamps(number), foot=f'<a rel="next" href="/{number + 1}">Next</a>')

    with Site({f"/{number}": page(number) for number in (1, 2, 3)}) as site:
        yield site


def extract_from(site, *arguments, **options):
    return run(*EXTRACT, "--allow-host", site.host, *arguments, **options)


def test_one_input_gives_one_object_whether_file_gzip_or_stdin():
    Path("page.html.gz").write_bytes(gzip.compress(shop().encode()))
    Path("saved").write_text(shop(), "utf-16")
    for name in ("page.html", "page.html.gz", "saved", Path("page.html").absolute().as_uri(), "-"):
        ran = run(*EXTRACT, name, stdin=shop().encode())
        assert (ran.status, ran.err, ran.json["data"], ran.json["cache"]) == (0, "", LAMPS, "off")


def test_a_failed_input_does_not_stop_the_others(site):
    ran = extract_from(site, site.url("/1"), "missing.html", "--format", "jsonl", site.url("/gone"), "page.html")
    results = list(map(json.loads, ran.out.splitlines()))
    assert ran.status == 1
    assert [result.get("data") or result["error"]["code"] for result in results] == [
        other_lamps(1),
        "invalid_url",
        "page_gone",
        LAMPS,
    ]
    assert (set(results[2]), results[2]["url"]) == ({"url", "error"}, site.url("/gone"))
    assert "missing.html" in ran.err


def test_a_private_address_needs_allow_host(site):
    assert run(*EXTRACT, site.url("/1")).json["error"]["code"] == "address_refused"
    assert site.connections == []


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("urls.txt", "# lamps\r\n{0}\r\n\r\n  {1}  \r\n", "utf-8-sig"),
        ("urls.txt", "{0}\n{1}", "utf-16"),
        ("urls.csv", "Größe;URL\n<b>S</b>;{0}\nM;{1}\n", "cp1252"),
        ("-", "{0}\n{1}\n", "utf-8"),
        ("-", "name,url\nA,{0}\nB,{1}\n", "utf-8"),
    ],
)
def test_urls_come_from_a_list(site, name, text, encoding):
    content = text.format(site.url("/2"), site.url("/1")).encode(encoding)
    Path(name).write_bytes(content)
    ran = extract_from(site, name, stdin=content)
    assert [result["data"] for result in ran.json] == [other_lamps(2), other_lamps(1)]


@pytest.mark.parametrize(("listed", "count"), [(b"page.html\n", 1), (b"# none yet\n", 0)])
def test_a_list_gives_an_array_however_short_it_is(listed, count):
    assert [result["data"] for result in run(*EXTRACT, "-", stdin=listed).json] == [LAMPS] * count


def test_base_url_resolves_links_and_names_the_site_in_the_cache():
    schema = json.dumps([{"title": "string", "url": "url"}])
    arguments = ("extract", "--schema", schema, "--base-url", "https://shop.example/a", "--concurrency", 1)
    without = run("extract", "--schema", schema, "page.html").json
    assert (without["url"], without["data"][0]["url"]) == (Path("page.html").absolute().as_uri(), "/p/0")
    first, second = run(*arguments, "page.html", "page.html").json
    assert (first["file"], first["data"][0]["url"]) == ("page.html", "https://shop.example/p/0")
    assert (first["cache"], second["cache"]) == ("miss", "hit")
    assert run(*arguments, "page.html", "--no-cache").json["cache"] == "off"
    assert run(*arguments, "page.html", "--cache-path", "other.sqlite3").json["cache"] == "miss"


def test_followed_pages_make_one_result(site):
    result = extract_from(site, site.url("/1"), "--max-pages", 2, "--provenance", "--header", "Cookie: a=b:c").json
    assert result["data"] == other_lamps(1) + other_lamps(2)
    assert (result["pages"], result["nextPage"]) == ([site.url("/1"), site.url("/2")], site.url("/3"))
    assert (result["facts"]["5.price"]["value"], result["facts"]["5.price"]["url"]) == (76.5, site.url("/2"))
    assert site.headers_at("/2")["Cookie"] == "a=b:c"


def test_a_later_page_that_fails_keeps_the_earlier_records(site):
    site.routes["/2"] = Reply("Gone", 410)
    ran = extract_from(site, site.url("/1"), "--max-pages", 3)
    assert (ran.status, ran.json["data"], ran.json["error"]["code"]) == (1, other_lamps(1), "page_gone")
    assert ran.json["nextPage"] == site.url("/2")


def test_a_saved_result_runs_as_a_plan():
    Path("saved.json").write_text(run(*EXTRACT, "page.html", "--selectors").out, "utf-8")
    result = run(*EXTRACT, "page.html", "--plan", "saved.json").json
    assert (result["source"], result["data"]) == ("plan", LAMPS)


def test_an_example_of_the_first_page_teaches_the_others():
    Path("next.html").write_text(shop(other_lamps(2)), "utf-8")
    ran = run("extract", "--schema", '[{"x": "number"}]', "--example", '{"x": 74.5}', "page.html", "next.html")
    assert [[record["x"] for record in result["data"]] for result in ran.json] == [
        [89, 74.5, 24.9, 112],
        [91, 76.5, 26.9, 114],
    ]
    assert ran.json[1]["issues"] == []


@pytest.mark.parametrize(
    ("shown", "flags", "date"),
    [
        ("03/04/2026", (), "2026-03-04"),
        ("03/04/2026", ("--day-first",), "2026-04-03"),
        ("03.04.2026", ("--month-first",), "2026-03-04"),
        ("2 days ago", ("--now", "2020-01-10T12:00:00Z"), "2020-01-08"),
    ],
)
def test_date_flags(shown, flags, date):
    schema = '[{"title": "string", "date": "date"}]'
    ran = run("extract", "--schema", schema, "-", *flags, stdin=DATED.replace("WHEN", shown).encode())
    assert ran.json["data"][0]["date"] == date


def test_explain_learns_afresh_and_writes_to_stderr(site):
    extract_from(site, site.url("/1"))
    ran = extract_from(site, site.url("/1"), "--explain")
    assert (ran.json["data"], ran.json["source"]) == (other_lamps(1), "learned")
    assert {"Where the records are", "title", "price"} <= {line.strip() for line in ran.err.splitlines()}
    assert "Arc lamp mark 1" in ran.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_schema_file_may_be_saved_by_notepad(encoding):
    Path("schema.json").write_text(json.dumps(LAMP_SCHEMA, indent=2), encoding, newline="\r\n")
    assert run("extract", "--schema", "schema.json", "page.html").json["data"] == LAMPS


def test_facts_from_a_file_and_a_url(site):
    site.routes["/kettle"] = KETTLE
    arguments = ("facts", "--schema", '{"name": "string"}', "--allow-host", site.host, "--format", "csv")
    assert run(*arguments, "-", site.url("/kettle"), stdin=KETTLE.encode()).out.splitlines() == [
        '"page","path","value","confidence","source"',
        '"","name","Kettle",0.95,"json-ld:exact"',
        f'"{site.url("/kettle")}","name","Kettle",0.95,"json-ld:exact"',
    ]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("extract", "page.html", "--plan", "{}"), "--schema"),
        (("extract", "--schema", "missing.json", "page.html"), "missing.json"),
        (("extract", "--schema", "{title: string}", "page.html"), "not JSON"),
        (("extract", "--schema", "page.html", "page.html"), "page.html is not JSON"),
        (("extract", "--schema", '{"title": "strng"}', "page.html"), "strng"),
        ((*EXTRACT, "page.html", "--concurrency", "0"), "--concurrency"),
        ((*EXTRACT, "page.html", "--form", "csv"), "--form"),
        ((*EXTRACT, "page.html", "--now", "soon"), "soon"),
        ((*EXTRACT, "page.html", "--header", "hush"), "Name: value"),
        ((*EXTRACT, "page.html", "--example", '{"colour": "red"}'), "colour"),
        ((*EXTRACT, "page.html", "--plan", "{}", "--explain"), "--explain"),
        ((*EXTRACT, "page.html", "--selectors", "--format", "csv"), "--format json"),
        ((*EXTRACT, "page.html", "--base-url", "shop.example"), "--base-url"),
        ((*EXTRACT, "page.html", "--llm", "oracle"), "oracle"),
        ((*EXTRACT, "page.html", "--endpoint", "stack"), "--endpoint"),
        ((*EXTRACT, "page.html", "--endpoint", "https://[stack]"), "--endpoint"),
        (("extract", "--schema", "", "page.html"), "There is no file ''.\n"),
        ((*EXTRACT, "page.html", "--example", "title=Arc"), "There is no file 'title=Arc'.\n"),
        ((*EXTRACT, "-", "-"), "stdin"),
        (("facts", "--schema", json.dumps(LAMP_SCHEMA), "page.html"), "pagefacts extract"),
        (("serve", "--port", "99999"), "--port"),
        (("serve", "--allow-host", "http://a/b"), "host:port"),
        (("cache", "forget"), "--all"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(arguments, named):
    ran = run(*arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert named in ran.err
    assert "hush" not in ran.err


@pytest.mark.parametrize(
    ("name", "named"),
    [("-", "stdin is empty"), (".", "folder"), ("shop.example/a", "https://"), ("cut.html.gz", "read")],
)
def test_an_unreadable_input_says_why(name, named):
    Path("cut.html.gz").write_bytes(gzip.compress(shop().encode())[:-20])
    ran = run(*EXTRACT, name)
    assert ran.status == 1
    assert named in ran.json["error"]["detail"]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("list.pdf", b"%PDF-1.7\nhttps://a/\n<x>", "a PDF"),
        ("page.html", b"%PDF-1.7", "a PDF"),
        ("out.json", b'{"a": "<p>"}', "JSON"),
    ],
)
def test_a_file_of_another_kind_is_one_error_that_names_it(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)
    for ran in (run(*EXTRACT, tmp_path / name), run(*EXTRACT, "-", stdin=content)):
        assert (ran.status, ran.json["error"]["code"]) == (1, "not_html")
        assert f"is {kind}," in ran.json["error"]["detail"]
