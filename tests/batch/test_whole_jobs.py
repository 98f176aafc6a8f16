"""Jobs that find pages as they run, and compare themselves with the one before."""

import csv
import gzip
import json

import pytest

from pagefacts.batch import closer
from pagefacts.batch.client import BatchClient
from pagefacts.batch.splitting import comparing, details, splitter
from pagefacts.batch.state.jobs import JobStore
from pagefacts.batch.state.ledger import Ledger
from tests.support.batch import CHUNKS, DEAD_CHUNKS, DROPS, Killed
from tests.support.catalogue import DETAILS, LAMP, LIST, Catalogue, index, urlset, xml
from tests.support.cli import run
from tests.support.servers import Reply, redirect

KEY = "lamps.json"


@pytest.fixture
def shop():
    with Catalogue() as shop:
        yield shop


def manifest(shop, **keys):
    return {"schema": LIST, "follow": DETAILS, "maxPages": 9, "urls": [shop.url("/lamps")]} | keys


def records(lines):
    return [record for line in lines for record in line.get("data", ())]


def changes(stack):
    return list(BatchClient(stack.s3, "pagefacts-drop", stack.jobs).changes(stack.jobs.latest(KEY)))


def test_details_go_through_the_queue_once_each_and_join_their_records(stack, shop, monkeypatch):
    monkeypatch.setattr(details, "LINKS_A_JOIN", 4)
    shop.failing = {5: 404}
    urls = [shop.url("/lamps"), shop.url("/gone"), {"url": shop.url("/lamps?page=3"), "input": 7}]
    lines = stack.run(KEY, manifest(shop, urls=urls))
    assert [(line["line"], line["pageNumber"]) for line in lines] == [(1, 1), (1, 2), (1, 3), (2, 1), (3, 1)]
    assert records(lines) == shop.records() + shop.records()[8:]
    assert [(issue["path"], issue["code"]) for issue in lines[1]["issues"]] == [("1", "page_gone")]
    assert (lines[4]["input"], any("held" in line for line in lines)) == (7, False)
    assert sorted(path for path in shop.paths if "/p/" in path) == sorted(f"/p/{number}" for number in range(12))
    summary, counts = stack.summary(KEY), {"total": 12, "succeeded": 11, "failed": 1}
    assert (summary["total"], summary["failed"], summary["details"]) == (5, 1, counts | {"byError": {"page_gone": 1}})
    assert summary["sites"]["127.0.0.1"]["fillRate"]["sku"] == 0.9375
    assert stack.jobs.progress(KEY).items() >= {"details": counts, "total": 5, "lines": 3, "linesDone": 3}.items()
    assert list(BatchClient(stack.s3, "pagefacts-drop", stack.jobs).results(stack.jobs.latest(KEY))) == lines


def test_a_record_whose_link_leads_back_to_its_list_has_failed(stack, shop):
    shop.routes["/p/1"] = redirect("/lamps")
    [line] = stack.run(KEY, manifest(shop, maxPages=1))
    assert [(issue["path"], issue["code"]) for issue in line["issues"]] == [("1", "page_gone")]
    assert stack.summary(KEY)["details"]["byError"] == {"page_gone": 1}


def test_headers_and_cookies_reach_details_on_the_lists_origin_alone(stack, shop):
    listing = shop.routes["/lamps"]
    shop.routes["/lamps"] = lambda request: Reply(listing(request), headers={"Set-Cookie": "currency=EUR"})
    with Catalogue() as other:
        shop.lamps[1]["url"] = shop.lamps[5]["url"] = other.link(1)
        own = {"url": shop.url("/lamps?page=2"), "headers": {"X-Key": "own"}}
        stack.run(KEY, manifest(shop, maxPages=1, headers={"X-Key": "k"}, urls=[shop.url("/lamps"), own]))
    assert [shop.headers_at(path)["X-Key"] for path in ("/p/0", "/p/4")] == ["k", "own"]
    assert shop.headers_at("/p/0")["Cookie"] == "currency=EUR"
    assert ({request.headers["X-Key"] for request in other.requests}, other.paths) == ({None}, ["/p/1"])
    assert b"EUR" not in b"".join(stack.files().values())


@pytest.mark.parametrize("call", range(1, 5))
@pytest.mark.parametrize(("owner", "step"), [(JobStore, "count_chunk"), (Ledger, "resume"), (JobStore, "set_total")])
def test_a_death_at_any_stage_loses_and_doubles_nothing(stack, shop, monkeypatch, owner, step, call):
    original, calls = getattr(owner, step), iter(range(1, 99))

    def dying(*arguments, **keys):
        if next(calls) == call:
            raise Killed
        return original(*arguments, **keys)

    monkeypatch.setattr(owner, step, dying)
    shop.routes["/feed"] = xml(urlset(shop.url("/lamps")))
    stack.drop(KEY, manifest(shop, maxPages=1, urls=[shop.url("/feed")]))
    deaths = 0
    while waiting := [(queue, message) for queue in (DROPS, CHUNKS) if (message := stack.receive(queue))]:
        for queue, message in waiting:
            try:
                assert stack.deliver(queue, message)
            except Killed:
                deaths += 1
                stack.release(queue, message)
    assert (deaths, records(stack.lines(KEY))) == (1, shop.records()[:4])
    assert (stack.summary(KEY)["total"], stack.summary(KEY)["details"]["total"]) == (1, 4)


def test_a_splitter_short_of_time_goes_on_where_it_stopped(stack, monkeypatch):
    monkeypatch.setattr(splitter, "_CHUNKS_A_MARK", 1)
    with Catalogue(1, 120) as shop:
        stack.split(KEY, manifest(shop))
        stack.drain(CHUNKS)
        deliveries = 0
        while message := stack.receive(DROPS):
            deliveries += stack.deliver(DROPS, message, seconds=30)
        stack.finish(KEY)
    assert (deliveries, records(stack.lines(KEY)), len(shop.paths)) == (4, shop.records(), 121)


@pytest.mark.parametrize("stage", ["details", "joins"])
def test_a_dead_chunk_of_a_later_stage_still_lets_the_lists_out(stack, shop, monkeypatch, stage):
    monkeypatch.setattr(closer, "_JOIN_UNTIL_RECEIVE", 0)
    stack.split(KEY, manifest(shop))
    while json.loads((message := stack.receive(CHUNKS))["Body"]).get("stage") != stage:
        stack.deliver(CHUNKS, message)
        stack.drain(DROPS)
    assert stack.invoke(DEAD_CHUNKS, message)
    stack.release(CHUNKS, message)
    stack.finish(KEY)
    lines = stack.lines(KEY)
    assert records(lines) == [record | {"sku": None} for record in shop.records()]
    assert {issue["code"] for line in lines for issue in line["issues"]} == {"internal_error"}


def test_a_line_that_is_a_sitemap_stands_for_its_narrowed_pages(stack, shop):
    shop.routes["/news"] = xml(index(shop.url("/news"), shop.url("/gone"), shop.url("/a"), shop.url("/unneeded")))
    shop.routes["/a"] = xml(urlset(shop.url("/about"), (shop.link(1), "2020-01-01"), *map(shop.link, (2, 3, 4))))
    urls = [{"url": shop.url("/news"), "input": "news"}, shop.link(0)]
    job = {"schema": LAMP, "urls": urls, "match": "/p/*", "since": "2026-01-01", "limit": 2, "headers": {"X-Key": "k"}}
    lines = stack.run(KEY, job)
    assert [
        (line["line"], line["url"], line.get("listedBy"), line.get("input"), "error" in line) for line in lines
    ] == [
        (2, shop.link(0), None, None, False),
        (3, shop.url("/gone"), 1, "news", True),
        (4, shop.link(2), 1, "news", False),
        (5, shop.link(3), 1, "news", False),
    ]
    assert (stack.summary(KEY)["lines"], stack.jobs.progress(KEY)["linesDone"]) == (4, 4)
    assert ("/unneeded" in shop.paths, shop.headers_at("/p/3")["X-Key"]) == (False, "k")


def test_a_dropped_sitemap_or_index_starts_a_job(stack, shop):
    shop.routes["/a"] = xml(urlset(shop.link(0), shop.link(1)))
    stack.drop("schema.json", LAMP)
    for key, content in (
        ("a.xml", urlset(*map(shop.link, (0, 1))).encode()),
        ("i.xml.gz", index(shop.url("/a")).encode()),
    ):
        lines = stack.run(key, gzip.compress(content) if key.endswith(".gz") else content)
        assert [(line["line"], line["data"]["price"]) for line in lines] == [(1, 20.5), (2, 23.5)]


@pytest.mark.parametrize(
    ("key", "content", "said"),
    [
        ("a.xml", "<catalogue><lamp/></catalogue>", "no sitemap"),
        ("a.xml", '<!DOCTYPE urlset [<!ENTITY a "b">]><urlset/>', "entities"),
        (KEY, {"schema": LIST, "diffKey": "id", "urls": ["https://shop.example/"]}, "They have title, price, url"),
        (KEY, {"schema": LIST, "limit": 0, "urls": ["https://shop.example/"]}, "`limit` must be"),
        (KEY, {"schema": LIST, "follow": LAMP, "urls": ["https://shop.example/"]}, "is in both"),
    ],
)
def test_a_job_that_cannot_run_fails_at_once(stack, key, content, said):
    stack.split(key, content)
    assert said in stack.summary(key)["error"]["detail"]


def test_a_job_with_a_key_writes_what_changed_since_the_last_complete_one(stack, shop, monkeypatch):
    monkeypatch.setattr(comparing, "CHANGES_A_FILE", 2)
    job = manifest(shop, diffKey="url")
    stack.run(KEY, job)
    first = stack.summary(KEY)
    stack.split(KEY, "{broken")
    events = stack.listen_for_events()
    shop.lamps[2]["price"], shop.failing = 5.0, {1: 404}
    shop.routes["/lamps?page=3"] = Reply("", 404)
    stack.run(KEY, job)
    assert [(change["change"], change["key"]) for change in changes(stack)] == [
        ("failed", shop.link(1)),
        ("changed", shop.link(2)),
        ("failed", shop.url("/lamps?page=3")),
    ]
    counts = {"added": 0, "removed": 0, "changed": 1, "failed": 2, "recovered": 0, "lost": 0}
    assert (first["changes"], stack.summary(KEY)["changes"]) == (None, counts | {"against": first["jobId"]})
    assert [event["changes"] for event in events()] == [stack.summary(KEY)["changes"]]


def test_results_that_have_expired_are_not_taken_for_an_empty_job(stack, shop):
    job = {"schema": LAMP, "diffKey": True, "urls": [shop.link(0)]}
    stack.run(KEY, job)
    for name in stack.files():
        stack.s3.delete_object(Bucket="pagefacts-results", Key=name)
    stack.run(KEY, job)
    summary = stack.summary(KEY)
    assert (summary["state"], summary["changes"], changes(stack)) == ("complete", None, [])
    assert "are gone" in summary["warnings"][0]


def test_the_command_names_a_failed_detail_in_its_row(stack, shop, monkeypatch):
    monkeypatch.setenv("PAGEFACTS_DROP_BUCKET", "pagefacts-drop")
    monkeypatch.setenv("PAGEFACTS_JOBS_TABLE", "pagefacts-jobs")
    shop.failing = {1: 404}
    stack.run(KEY, manifest(shop, maxPages=1))
    ran = run("batch", "results", KEY, "--columns", "status")
    rows = list(csv.DictReader(ran.out.splitlines()))
    assert (ran.status, [row["error"] for row in rows], rows[0]["status"]) == (1, ["", "page_gone", "", ""], "200")
    assert "no `diffKey`" in run("batch", "changes", KEY).err
