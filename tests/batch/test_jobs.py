"""From a drop to its results, when nothing goes wrong with the stack itself."""

import gzip
import json

import pytest

from pagefacts.batch.splitting import survey
from tests.support.batch import CHUNKS, DROPS, SCHEMA, item_urls, product_page
from tests.support.servers import Reply, Site


def list_page(number, last):
    cards = "".join(
        f'<li class="card"><h2 class="name">Lamp {number}{letter}</h2><b class="price">${number}{index}.00</b></li>'
        for index, letter in enumerate("abcd")
    )
    onward = f'<a rel="next" href="/list?page={number + 1}">Next</a>' if number < last else ""
    return f"<main><ul>{cards}</ul>{onward}</main>"


def test_every_line_ends_as_a_result_or_an_error_and_the_summary_agrees(stack, site):
    key, events = "été 2026/shop+list.csv", stack.listen_for_events()
    one, two = item_urls(site, 2)
    stack.drop("schema.json", {"headline": "string"})
    stack.drop("été 2026/schema.json", SCHEMA)

    lines = stack.run(key, f"sku;URL\nA;{one}\n\nB;{site.url('/gone')}\nC;not a url\nD;{two}\n")

    assert [(line["line"], line["input"], line.get("data") or line["error"]["code"]) for line in lines] == [
        (2, {"sku": "A"}, {"name": "Lamp 1", "price": 1.5}),
        (4, {"sku": "B"}, "page_gone"),
        (5, {"sku": "C"}, "invalid_url"),
        (6, {"sku": "D"}, {"name": "Lamp 2", "price": 2.5}),
    ]
    summary = stack.summary(key)
    assert (summary["state"], summary["total"], summary["succeeded"], summary["failed"]) == ("complete", 4, 2, 2)
    assert summary["schema"] == SCHEMA
    assert summary["byError"] == {"invalid_url": 1, "page_gone": 1}
    assert sum(summary["bySource"].values()) == 2
    assert summary["sites"]["127.0.0.1"]["fillRate"] == {"name": 1.0, "price": 1.0}
    [event] = events()
    assert (event["key"], event["state"], event["failed"]) == (key, "complete", 2)
    assert event["summaryKey"] in stack.files()
    assert stack.jobs.progress(key).items() >= {"state": "complete", "lines": 4, "linesDone": 4, "total": 4}.items()
    assert stack.jobs.progress("schema.json") is None


def test_without_a_schema_each_page_gets_its_automatic_facts(stack, site):
    [line] = stack.run("urls.txt.gz", gzip.compress(item_urls(site, 1)[0].encode()))

    assert line["facts"]["name"]["value"] == "Lamp 1"
    assert stack.summary("urls.txt.gz")["sites"]["127.0.0.1"]["fillRate"]["name"] == 1.0


def test_a_saved_page_is_read_with_its_own_url_and_charset(stack):
    stack.drop("schema.json", {"title": "string", "image": "uri"})
    page = '<meta property="og:title" content="Лампа"><meta property="og:image" content="/1.jpg">'.encode("koi8-r")
    saved = {"Metadata": {"url": "https://shop.example/p/1"}, "ContentType": "text/html; charset=koi8-r"}

    [line] = stack.run("pages/one.HTML.gz", gzip.compress(page), **saved)

    assert (line["url"], line["status"]) == ("https://shop.example/p/1", None)
    assert line["data"] == {"title": "Лампа", "image": "https://shop.example/1.jpg"}


def test_a_bad_request_line_costs_only_itself_and_a_large_one_goes_round_the_queue(stack, site):
    requests = [
        {"html": product_page(7) + "<p>padding</p>" * 8_000, "schema": SCHEMA, "input": {"id": 7}},
        {"url": site.url("/item?n=1"), "schema": SCHEMA, "colour": "red"},
        {"url": site.url("/item?n=1"), "schema": {"price": "money"}},
        {"url": site.url("/item?n=1"), "schema": SCHEMA, "maxPages": "many"},
        {"url": site.url("/item?n=1"), "maxPages": 2},
        {"html": product_page(8)},
    ]

    lines = stack.run("requests.jsonl", "\n".join(map(json.dumps, requests)) + "\n{oops")

    assert (lines[0]["data"]["name"], lines[0]["input"]) == ("Lamp 7", {"id": 7})
    assert lines[5]["facts"]["name"]["value"] == "Lamp 8"
    assert any("/chunk-1." in item["Key"] for item in stack.s3.list_objects_v2(Bucket="pagefacts-work")["Contents"])
    errors = [line["error"]["detail"] for line in lines if "error" in line]
    for cause, detail in zip(["colour", "money", "maxPages", "needs a schema", "not JSON"], errors, strict=True):
        assert cause in detail
    assert site.paths == []


def test_max_pages_gives_a_line_a_page_and_stops_at_a_failure_or_a_repeat(stack, site):
    site.routes["/list"] = lambda request: list_page(min(int(request.path.partition("=")[2]), 30), last=99)
    site.routes["/list?page=21"] = Reply("", 410)
    starts = [site.url(f"/list?page={number}") for number in (1, 20, 30)]

    lines = stack.run("lists.json", {"urls": starts, "schema": [SCHEMA], "maxPages": 3})

    assert [(line["line"], line["pageNumber"], line["url"].partition("=")[2], "error" in line) for line in lines] == [
        (1, 1, "1", False),
        (1, 2, "2", False),
        (1, 3, "3", False),
        (2, 1, "20", False),
        (2, 2, "21", True),
        (3, 1, "30", False),
    ]
    assert lines[2]["data"][0] == {"name": "Lamp 3a", "price": 30}
    assert (stack.summary("lists.json")["total"], stack.summary("lists.json")["lines"]) == (6, 3)


def test_a_manifests_examples_teach_its_first_page_and_the_rest_follow(stack, site):
    site.routes["/list"] = lambda request: list_page(int(request.path.partition("=")[2]), last=1)
    urls = [site.url(f"/list?page={number}") for number in range(1, 6)]

    lines = stack.run("taught.json", {"urls": urls, "schema": [{"zed": "number"}], "examples": [{"zed": 11}]})

    assert [line["data"][0]["zed"] for line in lines] == [10, 20, 30, 40, 50]
    assert [line["issues"] for line in lines] == [[]] * 5


@pytest.mark.parametrize("teacher", [1, 3])
def test_no_other_page_is_queued_until_the_examples_are_learned(stack, site, teacher):
    site.routes["/list"] = lambda request: list_page(int(request.path.partition("=")[2]), last=1)
    urls = [{"url": site.url(f"/list?page={number}")} for number in range(1, 5)]
    manifest = {"urls": urls, "schema": [{"zed": "number"}]}
    (manifest if teacher == 1 else urls[teacher - 1])["examples"] = [{"zed": 10 * teacher + 1}]

    stack.split("taught.json", manifest)
    stack.drain(CHUNKS)
    assert [path for path in site.paths if "page" in path] == [f"/list?page={teacher}"]
    stack.finish("taught.json")

    lines = stack.lines("taught.json")
    assert [(line["data"][0]["zed"], line["taughtFields"]) for line in lines] == [
        (10 * n, ["zed"]) for n in (1, 2, 3, 4)
    ]


def test_the_summary_shows_which_site_broke_and_in_which_field(stack, site):
    no_price = '<script type="application/ld+json">{"@type": "Product", "name": "Lamp"}</script><h1>Lamp</h1>'
    stack.template.parameters["AllowHosts"] += ",localhost"
    with Site({"/a": no_price, "/b": "<p> </p>"}, name="localhost") as broken:
        urls = [*item_urls(site, 2), broken.url("/a"), broken.url("/b")]
        stack.run("night.json", {"schema": SCHEMA, "escalate": False, "urls": urls})

    sites = stack.summary("night.json")["sites"]
    assert (sites["127.0.0.1"]["fillRate"], sites["127.0.0.1"]["empty"]) == ({"name": 1, "price": 1}, 0)
    assert (sites["localhost"]["fillRate"], sites["localhost"]["empty"]) == ({"name": 0.5, "price": 0}, 1)


def test_a_file_that_cannot_be_used_fails_with_the_reason_and_fetches_nothing(stack, site, monkeypatch):
    monkeypatch.setattr(survey, "MAX_MANIFEST_PAGES", 3)
    url, events = site.url("/item?n=1"), stack.listen_for_events()
    stack.drop("bad/schema.json", '{"price": "money"}')
    cases = {
        "bad/urls.txt": (url, "bad/schema.json"),
        "sheet.xlsx": ("PK", "ends in .txt"),
        "cut.txt.gz": (gzip.compress(url.encode())[:-12], "cut short"),
        "empty.txt": ("\n", "no URLs"),
        "long.txt": (f"{url}\n" * 4, "over 3 pages"),
        "typo.json": ({"schema": SCHEMA, "dayfirst": True, "urls": [url]}, "dayFirst"),
    }
    for key, (content, cause) in cases.items():
        stack.split(key, content)
        summary = stack.summary(key)
        assert (summary["state"], summary["total"]) == ("failed", 0)
        assert cause in summary["error"]["detail"]
        assert stack.jobs.progress(key)["error"] == summary["error"]

    assert [event["state"] for event in events()] == ["failed"] * len(cases)
    assert stack.receive(CHUNKS) is None


def test_a_new_upload_is_a_new_job_and_the_newest_is_reported_whatever_the_order_of_events(stack, site):
    stack.drop("schema.json", SCHEMA)
    stack.drop("a folder/", b"")
    stack.drain(DROPS)
    for count in (1, 2):
        stack.drop("urls.txt", "\n".join(item_urls(site, count)))
    older, newer = stack.receive(DROPS), stack.receive(DROPS)

    stack.deliver(DROPS, newer)
    stack.deliver(DROPS, older)
    stack.drain(CHUNKS)

    summaries = [json.loads(text) for key, text in stack.files().items() if key.endswith("summary.json")]
    assert sorted(summary["total"] for summary in summaries) == [1, 2]
    assert stack.jobs.progress("urls.txt")["total"] == 2
