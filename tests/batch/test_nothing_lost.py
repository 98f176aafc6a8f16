"""Headers, sessions, passwords and large results, through a whole job."""

import json
from collections import Counter
from email.message import EmailMessage
from types import SimpleNamespace

import pytest

from pagefacts.batch.state import progress, summary, uploads
from pagefacts.batch.working import room, runner
from pagefacts.batch.working.attempts import PAGE_SECONDS
from pagefacts.batch.working.manners import NotItsTurn
from pagefacts.deadline import NEVER
from pagefacts.engine import Engine
from tests.support import shop
from tests.support.batch import CHUNKS, SCHEMA, product_page
from tests.support.servers import Reply, Site

KEY = "job.json"


def listing(number, onward):
    return shop.page(number, head=f'<link rel="next" href="{onward}">')


def test_a_manifests_private_headers_go_to_its_first_site_alone(stack, site):
    site.routes["/"] = product_page(1)
    with Site({"/": product_page(2)}, name="localhost") as other:
        headers = {"headers": {"Cookie": "login=1", "Accept": "*/*"}, "siteHeaders": {"localhost": {"X-Key": "k"}}}
        stack.run(KEY, {"schema": SCHEMA, "urls": [site.url(), other.url()], **headers})
    seen = [[each.headers_at("/")[name] for name in ("Cookie", "X-Key", "Accept")] for each in (site, other)]
    assert seen == [["login=1", None, "*/*"], [None, "k", "*/*"]]
    [warning] = stack.summary(KEY)["warnings"]
    assert ("Cookie" in warning, "login=1" in warning) == (True, False)


def test_a_walk_keeps_its_session_from_one_delivery_to_the_next_and_says_why_it_ends(stack, site, monkeypatch):
    def second(request):
        return listing(2, "/3") if request.headers["Cookie"] == "search=7" else shop.EMPTY_PAGE

    def first(_request):
        monkeypatch.setattr(runner, "_SECONDS_TO_WRAP_UP", 1_000)
        return Reply(listing(1, "/2"), headers={"Set-Cookie": "search=7"})

    site.routes |= {"/1": first, "/2": second, "/3": "<h1>Something went wrong</h1>"}
    stack.split(KEY, {"schema": shop.SCHEMA, "maxPages": 9, "urls": [site.url("/1")]})
    stack.deliver(CHUNKS, stack.receive(CHUNKS))
    assert site.paths == ["/1"]
    monkeypatch.setattr(runner, "_SECONDS_TO_WRAP_UP", PAGE_SECONDS)
    stack.finish(KEY)

    *pages, last = stack.lines(KEY)
    assert ([len(page["data"]) for page in pages], last["pageNumber"]) == ([6, 6], 3)
    assert (last["url"], last["error"]["code"]) == (site.url("/3"), "fetch_failed")


def test_results_too_large_to_hold_come_out_whole(stack, site, monkeypatch):
    monkeypatch.setattr(progress, "HELD_RESULT_BYTES", 1_500)
    site.routes |= {"/1": listing(1, "/2"), "/2": listing(2, "/3"), "/3": listing(3, "/4"), "/4": listing(3, "/5")}

    lines = stack.run(KEY, {"schema": shop.SCHEMA, "maxPages": 9, "urls": [site.url("/1")]})

    assert [record["title"] for line in lines for record in line["data"]] == [
        item["title"] for item in shop.products(1, 18)
    ]
    assert "repeats an earlier one" in lines[-1]["issues"][-1]["message"]
    assert (
        stack.s3.list_objects_v2(Bucket="pagefacts-work", Prefix=f"{stack.summary(KEY)['jobId']}/result-")["KeyCount"]
        == 2
    )


def test_no_password_reaches_a_queue_a_result_or_the_log(stack, capsys):
    url = "http://me:sesame@shop.example/lamp"
    lines = [url, {"url": url, "input": {"from": [url]}}, {"url": url, "html": product_page(1)}]
    stack.split(KEY, {"schema": SCHEMA, "urls": lines})
    message = stack.receive(CHUNKS)
    stack.deliver(CHUNKS, message)

    assert [line.get("error", {}).get("code") for line in stack.lines(KEY)] == ["invalid_url", "invalid_url", None]
    assert "sesame" not in f"{message}{stack.files()}{capsys.readouterr()}"


@pytest.mark.parametrize(("key", "content"), [("a.pdf", "%PDF-1.7"), ("a.html", "%PDF-1.7"), ("a.txt", '{"a": 1}')])
def test_a_file_of_another_kind_fails_its_job_by_name(stack, key, content):
    stack.run(key, content)
    assert stack.summary(key)["error"]["code"] == "not_html"


def test_a_page_saved_as_mhtml_starts_a_job(stack):
    message = EmailMessage()
    message.add_related(product_page(1), subtype="html", cte="base64")
    [line] = stack.run("lamp.mhtml", message.as_bytes())
    assert line["facts"]["name"]["value"] == "Lamp 1"


def test_a_summary_merged_from_runs_is_the_one_made_at_once(monkeypatch):
    counts = {"source:cache": 1, "asked:name": 1, "filled:name": 0.5, "error:timeout": 2}
    tallies = [json.dumps({f"site-{n % 7}.example": counts, "all.example": counts}).encode() for n in range(20)]
    head = {"schema": {"sites": "string"}}
    at_once = "".join(summary.summary_text(head, tallies))
    monkeypatch.setattr(summary, "COUNTS_HELD", 10)

    assert "".join(summary.summary_text(head, tallies)) == at_once
    whole = json.loads(at_once)
    assert Counter(site["succeeded"] for site in whole.pop("sites").values()) == {20: 1, 3: 6, 2: 1}
    assert summary.head_of(at_once.encode().splitlines(keepends=True)) == whole
    assert (whole["succeeded"], whole["byError"]) == (40, {"timeout": 80})


def test_a_long_object_is_written_in_parts_and_only_once(stack):
    pieces = ["a" * 1024 * 1024] * 9
    assert uploads.put_once(stack.s3, "pagefacts-results", "long.jsonl", pieces)
    assert not uploads.put_once(stack.s3, "pagefacts-results", "long.jsonl", [*pieces, "b"])
    assert stack.files()["long.jsonl"] == "".join(pieces).encode()
    assert "Uploads" not in stack.s3.list_multipart_uploads(Bucket="pagefacts-results")


def test_a_large_page_waits_until_the_one_in_hand_is_done(monkeypatch):
    engine = Engine(SimpleNamespace(get=lambda url, **_: SimpleNamespace(body=url)))
    shared = room.Room(10)

    def fetch(body):
        with shared.for_one_page(engine) as measured:
            measured.fetcher.get(body, headers={}, deadline=NEVER)

    with shared.for_one_page(engine) as first:
        first.fetcher.get("7 bytes", headers={}, deadline=NEVER)
        fetch("fit")
        with monkeypatch.context() as impatient, pytest.raises(NotItsTurn):
            impatient.setattr(room, "LONGEST_WAIT_SECONDS", 0)
            fetch("too large")
    fetch("larger than the whole room")
