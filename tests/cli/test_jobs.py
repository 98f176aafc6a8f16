"""Whole jobs from the command line."""

import csv
import gzip
import json
import signal
import subprocess
import sys
import threading

import pytest

from pagefacts.api import walking
from pagefacts.api.app import create_app
from pagefacts.engine import Engine
from tests.support.api import serving
from tests.support.catalogue import DETAILS, LAMP, LIST, Catalogue, index, urlset, xml
from tests.support.cli import run
from tests.support.shop import page

JOB = ("extract", "--schema", json.dumps(LIST), "--follow", json.dumps(DETAILS), "--max-pages", "50")
PAGES = ("extract", "--schema", json.dumps(LAMP))


@pytest.fixture
def shop(monkeypatch):
    monkeypatch.setenv("PAGEFACTS_ALLOW_HOSTS", "127.0.0.1")
    with Catalogue() as shop:
        yield shop


def table(ran):
    return list(csv.DictReader(ran.out.splitlines()))


def test_twenty_list_pages_and_their_400_details_become_a_csv_and_then_what_changed(tmp_path):
    with Catalogue(20, 20, {7: 404, 150: 500, 399: 403}) as shop:
        job = (*JOB, "--allow-host", shop.host, shop.url("/lamps"))
        ran = run(*job, "--format", "csv", "--columns", "error")
        rows, codes = table(ran), {7: "page_gone", 150: "fetch_failed", 399: "blocked"}
        assert [(row["title"], float(row["price"]), row["url"], row["sku"] or None) for row in rows] == [
            tuple(record.values()) for record in shop.records()
        ]
        assert {number: row["error"].split(": ")[1] for number, row in enumerate(rows) if row["error"]} == codes
        assert [line.split(": ")[:2] for line in ran.err.splitlines()] == [[shop.link(n), codes[n]] for n in codes]
        assert ran.status == 1

        (tmp_path / "old.json").write_text(run(*job).out)
        for number in (3, 150, 288):
            shop.lamps[number]["price"] += 1
        (tmp_path / "new.json").write_text(run(*job).out)
    changes = run("diff", tmp_path / "old.json", tmp_path / "new.json", "--key", "url").json
    assert [(change["change"], change["key"], change["fields"]) for change in changes] == [
        ("changed", shop.link(number), {"price": [20.5 + 3 * number, 21.5 + 3 * number]}) for number in (3, 150, 288)
    ]


def test_ctrl_c_keeps_what_a_walk_has_read(shop):
    asked, released = threading.Event(), threading.Event()
    shop.routes["/p/5"] = lambda _: asked.set() or (released.wait(30) and "")
    command = [sys.executable, "-m", "pagefacts", *JOB, shop.url("/lamps")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert asked.wait(30)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=20)
    released.set()
    result = json.loads(out)
    assert (process.returncode, result["data"][:4], len(result["data"])) == (130, shop.records()[:4], 8)
    assert (result["error"]["code"], result["nextPage"]) == ("interrupted", shop.url("/lamps?page=3"))
    assert {"path": "5", "code": "interrupted"}.items() <= next(i for i in result["issues"] if i["path"] == "5").items()
    assert err.count("\n") == 1


@pytest.mark.parametrize("through_sitemap", [False, True])
def test_what_ctrl_c_left_unread_is_no_removal(shop, tmp_path, through_sitemap):
    links = [shop.link(number) for number in range(6)]
    shop.routes["/sitemap.xml"] = xml(urlset(*links))
    job = [*PAGES, "--concurrency", "1", *([shop.url("/sitemap.xml")] if through_sitemap else links)]
    (tmp_path / "old.json").write_text(run(*job).out)
    asked, released = threading.Event(), threading.Event()
    shop.routes["/p/3"] = lambda _: asked.set() or (released.wait(30) and "")
    with subprocess.Popen([sys.executable, "-m", "pagefacts", *job], stdout=subprocess.PIPE, text=True) as process:
        assert asked.wait(30)
        process.send_signal(signal.SIGINT)
        (tmp_path / "new.json").write_text(process.communicate(timeout=20)[0])
    released.set()
    changes = run("diff", tmp_path / "old.json", tmp_path / "new.json").json
    assert {change["change"] for change in changes} == {"failed"}


def test_a_sitemap_gives_an_array_even_of_one_page_or_none(shop):
    shop.routes["/sitemap.xml"] = xml(urlset(shop.link(0), shop.link(1)))
    assert [result["url"] for result in run(*PAGES, shop.url("/sitemap.xml"), "--limit", 1).json] == [shop.link(0)]
    ran = run(*PAGES, shop.url("/sitemap.xml"), "--match", "/desks/*")
    assert (ran.status, ran.json, "lists no pages" in ran.err) == (0, [], True)
    assert len(run("facts", shop.url("/sitemap.xml")).json) == 2


def test_a_saved_index_is_the_users_own_list_but_names_no_file(shop, tmp_path):
    (tmp_path / "private.html").write_text(page())
    shop.routes["/a"] = xml(urlset(shop.link(0), (tmp_path / "private.html").as_uri()))
    (tmp_path / "index.xml.gz").write_bytes(gzip.compress(index(shop.url("/a")).encode()))
    found, refused = run(*PAGES, tmp_path / "index.xml.gz", "--header", "X-Key: k").json
    assert (found["data"]["price"], refused["error"]["code"]) == (20.5, "invalid_url")
    assert [shop.headers_at(path)["X-Key"] for path in ("/a", "/p/0")] == ["k", "k"]


def test_narrowing_that_does_nothing_says_so(shop):
    assert "is neither" in run(*PAGES, shop.link(0), "--limit", 1).err


def test_a_stack_walks_as_far_as_each_answer_holds(shop, monkeypatch):
    def handler(event, context):
        asked.append(event)
        return create_app(engine, report=id).resolve(event, context)

    asked, engine, shop.failing = [], Engine.from_environment(), {2: 404}
    shop.routes["/sitemap.xml"] = xml(urlset(shop.url("/lamps")))
    monkeypatch.setattr(walking, "RESPONSE_BYTES", 1500)
    with serving(handler) as stack:
        [result] = run(*JOB, "--endpoint", stack.url, shop.url("/sitemap.xml")).json
    assert (result["data"], len(result["pages"])) == (shop.records(), 3)
    assert [issue["code"] for issue in result["issues"]] == ["page_gone"]
    assert len(asked) == 1 + 2 + 12


def test_rows_spread_a_nested_array_beside_its_parent(shop):
    schema = json.dumps({"name": "string", "products": LIST})
    flags = ("--follow", json.dumps(DETAILS), "--rows", "products", "--columns", "status,error", "--max-pages", 2)
    shop.failing = {1: 404}
    rows = table(run("extract", "--schema", schema, *flags, shop.url("/lamps")))
    assert list(rows[0]) == ["name", *(f"products.{name}" for name in shop.records()[0]), "status", "error"]
    assert [(row["name"], row["products.sku"], row["status"], bool(row["error"])) for row in rows] == [
        ("Lamps", record["sku"] or "", "200", not record["sku"]) for record in shop.records()[:8]
    ]


def test_with_an_error_column_a_failed_input_has_a_row(shop):
    rows = table(run(*PAGES, "--columns", "error", shop.link(0), shop.url("/gone")))
    assert [(row["page"], row["error"][:9]) for row in rows] == [(shop.link(0), ""), (shop.url("/gone"), "page_gone")]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--rows", "title"), "Its arrays: none"),
        (("--columns", "fetched_at"), "did you mean `fetchedAt`"),
        (("--columns", "status", "--format", "json"), "--format csv"),
        (("--since", "lately"), "`--since` must be"),
    ],
)
def test_a_mistake_is_said_before_any_page_is_read(shop, flags, said):
    ran = run(*PAGES, *flags, shop.link(0))
    assert (ran.status, said in ran.err, shop.requests) == (2, True, [])


def test_only_a_required_field_is_warned_of_and_only_once(shop):
    schema = json.dumps([LIST[0] | {"horsepower": "number", "old_price": "number?"}])
    ran = run("extract", "--schema", schema, "--max-pages", 3, "--format", "csv", shop.url("/lamps"))
    assert (ran.err.count("\n"), "horsepower" in ran.err, "old_price" in ran.err) == (1, True, False)
