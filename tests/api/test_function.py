"""The Lambda handler in a process of its own, as its logs and its imports show it."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from pagefacts.api.metrics import Tally
from pagefacts.engine import Engine
from pagefacts.records import RecordsRequest
from pagefacts.records.job import Usage
from tests.support.api import LAMP_SCHEMA, event, other_lamps, shop
from tests.support.servers import Site

RUN = """
import json, sys
from functions.api.handler import handler
from pagefacts.engine import Engine

class Context:
    def get_remaining_time_in_millis(self):
        return 29_000

def fail(self, request, deadline):
    raise KeyError(request.url)

Engine.facts = fail
statuses = [handler(event, Context())["statusCode"] for event in json.load(sys.stdin)]
print(json.dumps({"statuses": statuses, "modules": list(sys.modules)}))
"""


def invoke(events, **settings):
    done = subprocess.run(
        [sys.executable, "-c", RUN],
        input=json.dumps(events),
        env=os.environ | settings,
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    *lines, last = map(json.loads, done.stdout.splitlines())
    return last, [line for line in lines if "level" in line], [line for line in lines if "_aws" in line]


def counts_of(line):
    return {metric["Name"]: line[metric["Name"]][0] for metric in line["_aws"]["CloudWatchMetrics"][0]["Metrics"]}


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    def records(path):
        body = {"schema": LAMP_SCHEMA, "url": site.url(f"{path}?token=hush"), "headers": {"Cookie": "hush"}}
        return event("POST /api/records", body, headers={"authorization": "hush"})

    with Site({"/1": shop(), "/2": shop(other_lamps(2))}) as site:
        failing = event("POST /api/extract", {"url": site.url("/hush")})
        events = [records("/1"), records("/2"), records("/hush"), failing]
        own_cache = {"PAGEFACTS_CACHE_PATH": str(tmp_path_factory.mktemp("cache") / "plans.sqlite3")}
        return invoke(
            events, PAGEFACTS_ALLOW_HOSTS=site.host, POWERTOOLS_METRICS_NAMESPACE="pagefacts/test", **own_cache
        )


def test_each_request_logs_one_line_with_its_id(session):
    last, logs, _ = session
    assert last["statuses"] == [line["http_status"] for line in logs] == [200, 200, 502, 500]
    assert {(line["correlation_id"], line["site"]) for line in logs} == {("gateway-id", "127.0.0.1")}
    assert [line.get("cache") or line["code"] for line in logs] == ["miss", "hit", "page_gone", "internal_error"]
    assert (logs[3]["level"], logs[3]["fault"], logs[3]["frames"][-1].split()[-1]) == ("ERROR", "KeyError", "fail")


def test_no_secret_and_no_page_text_is_logged(session):
    written = json.dumps(session[1:])
    assert "hush" not in written
    assert "lamp" not in written


def test_metrics_count_what_happened(session):
    metrics = session[2]
    assert list(map(counts_of, metrics)) == [
        {"Pages": 1, "Records": 4, "SourceLearned": 1, "CacheMisses": 1},
        {"Pages": 1, "Records": 4, "SourceCache": 1, "CacheHits": 1},
        {"Errors": 1},
        {"Faults": 1},
    ]
    directive = metrics[2]["_aws"]["CloudWatchMetrics"][0]
    assert (directive["Namespace"], directive["Dimensions"]) == ("pagefacts/test", [["service"]])
    assert (metrics[2]["service"], metrics[2]["code"]) == ("api", "page_gone")


def test_a_model_s_calls_and_tokens_are_counted(capsys):
    result = Engine().records(RecordsRequest.parse({"schema": LAMP_SCHEMA, "html": shop()}))
    tally = Tally("batch")
    for _ in range(2):
        tally.result(replace(result, source="llm", cache="relearned", rendered=True, usage=Usage(1, 900, 40)))
    tally.flush()
    tally.flush()
    line = json.loads(capsys.readouterr().out)
    assert line["_aws"]["CloudWatchMetrics"][0]["Namespace"] == "pagefacts"
    assert counts_of(line) == {
        **dict.fromkeys(("Pages", "SourceLlm", "Relearns", "Renders", "ModelCalls"), 2),
        "Records": 8,
        "ModelInputTokens": 1800,
        "ModelOutputTokens": 80,
    }


def test_a_cold_cache_hit_loads_nothing_that_it_does_not_run():
    request = event("POST /api/records", {"schema": LAMP_SCHEMA, "url": "https://shop.example/", "html": shop()})
    invoke([request])
    last, logs, _ = invoke([request])
    heavy = ("numpy", "pydantic", "extruct", "lxml", "playwright", "rich", "tldextract", "dateutil", "http.server")
    ours = ("batch", "cli", "facts", "llm", "render", "learning.solve", "semantics.table", "api.playground")
    assert logs[0]["cache"] == "hit"
    assert {*heavy, *(f"pagefacts.{name}" for name in ours)}.intersection(last["modules"]) == set()
