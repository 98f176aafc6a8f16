"""The render function's handler, its messages, and the client that invokes it."""

import base64
import io
import json
import os
import random
import subprocess
import sys
import threading
import zlib
from datetime import UTC, datetime
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import boto3
import pytest
from botocore.stub import Stubber

from pagefacts.deadline import NEVER, Deadline
from pagefacts.fetch import FetchPolicy, PassingError
from pagefacts.limits import MAX_PAGE_BYTES
from pagefacts.ports import Fetched, TextBox
from pagefacts.render import LambdaRenderer, wire
from tests.support.hostile import refusal
from tests.support.servers import Reply, Site, redirect

HERE = Path(__file__).parent
FROZEN = json.loads((HERE / "messages-v1.json").read_text())
POLICY = FetchPolicy(allow_hosts=("localhost",))
URL = "http://localhost/lamps"
PAGE = Fetched(
    URL,
    200,
    "<h1>Café</h1>".encode(),
    "utf-8",
    "render",
    datetime(2026, 9, 17, tzinfo=UTC),
    (TextBox("Café", 8, 21, 65, 36),),
)
HANDLER = """
import json, runpy, sys, types
handler = runpy.run_path(sys.argv[1])["handler"]
context = types.SimpleNamespace(get_remaining_time_in_millis=lambda: 60_000, aws_request_id="1")
for line in sys.stdin:
    print("reply", json.dumps(handler(json.loads(line), context)))
"""


def giving(page):
    return SimpleNamespace(get=lambda *_arguments, **_options: page)


def payload_of(reply):
    return {"Payload": io.BytesIO(json.dumps(reply).encode())}


@pytest.fixture
def stubber(monkeypatch):
    monkeypatch.setattr("pagefacts.fetch.retries.FIRST_PAUSE_SECONDS", 0.001)
    with Stubber(boto3.client("lambda")) as active:
        yield active
        active.assert_no_pending_responses()


@pytest.fixture
def function(site, chromium, tmp_path):
    """The handler in a process of its own, which it sweeps."""
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    settings = {"PAGEFACTS_ALLOW_HOSTS": "localhost,127.0.0.1", "AWS_LAMBDA_FUNCTION_NAME": "render"}
    settings |= {"PAGEFACTS_SCRATCH": str(scratch), "PAGEFACTS_CHROMIUM": str(tmp_path / "chromium")}
    # Stands for code that has broken out: a process in a session of its own, and a file in a locked folder.
    (tmp_path / "chromium").write_text(
        f"#!/bin/sh\n(setsid sh -c 'echo $$ >> {tmp_path}/strays; exec sleep 60' <&- >&- 2>&- 3>&- 4>&- &)\n"
        f"tr '\\0' '\\n' < /proc/$PPID/environ > {tmp_path}/driver\n"
        f"mkdir {scratch}/.hidden; touch {scratch}/.hidden/file; chmod 0 {scratch}/.hidden\n"
        f'exec {chromium} "$@"\n'
    )
    (tmp_path / "chromium").chmod(0o755)
    command = [sys.executable, "-u", "-c", HANDLER, str(HERE.parents[1] / "functions/render/handler.py")]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, env=os.environ | settings, text=True) as process:
        tenants = []

        def invoke(Payload, TenantId, **_):
            tenants.append(TenantId)
            print(Payload, file=process.stdin, flush=True)
            return payload_of(json.loads(next(line for line in process.stdout if line.startswith("reply "))[6:]))

        policy = FetchPolicy(allow_hosts=("localhost", "127.0.0.1"))
        yield LambdaRenderer("render", policy, SimpleNamespace(invoke=invoke)), tenants


def test_the_client_gets_pages_and_refusals_and_nothing_of_a_render_stays(site, function, tmp_path):
    remote, tenants = function
    site.routes["/"] = "<body><script>document.body.append('Lamps from our ' + 'own workshop')</script>"
    site.routes["/busy"] = Reply("Busy", 429, {"Retry-After": "120"})

    fetched = remote.get(site.url(), headers={"X-Key": "k"})
    assert b"Lamps from our own workshop" in fetched.body
    assert [box.text for box in fetched.boxes] == ["Lamps from our own workshop"]
    assert site.headers_at("/")["X-Key"] == "k"
    assert "AWS_SECRET" not in (tmp_path / "driver").read_text()
    [stray] = (tmp_path / "strays").read_text().split()
    assert (Path("/proc", stray).exists(), list((tmp_path / "scratch").iterdir())) == (False, [])

    error = refusal(remote.get, site.url("/busy"), headers={"Accept-Language": "fr"})
    assert (type(error), error.code, error.status, error.retry_after) == (PassingError, "fetch_failed", 429, 120)
    assert tenants == ["site/localhost", "shared"]


def test_an_environment_that_sees_credentials_shows_no_other_sites_page(site, function):
    remote, tenants = function
    with Site({"/": "<p>Lamps from another workshop", "/frame": "<p>An advert"}) as other:
        site.routes["/"] = f"<p>Lamps from our own workshop<iframe src='{other.url('/frame')}'></iframe>"
        site.routes["/away"] = redirect(other.url())
        remote.get(site.url(), headers={"Cookie": "login=1"})
        assert other.paths == []
        assert remote.get(site.url("/away"), headers={"Cookie": "login=1"}).url == other.url()
    assert tenants == ["site/localhost", "site/localhost", "shared"]


def test_a_walks_cookies_are_credentials_too():
    cookie = {"name": "id", "value": "1", "domain": "shop.example", "path": "/", "secure": False}
    assert [wire.tenant_of("https://m.shop.example/", {}, jar) for jar in ([cookie], [])] == [
        "site/shop.example",
        "shared",
    ]


def test_messages_of_version_1_are_still_understood():
    assert wire.read_reply(json.dumps(FROZEN["page"]).encode()) == PAGE
    assert refusal(wire.read_reply, json.dumps(FROZEN["error"]).encode()).retry_after == 30
    assert wire.read_reply(json.dumps(wire.answer(FROZEN["request"], giving(PAGE), NEVER)).encode()) == PAGE


@pytest.mark.parametrize(("request_", "code"), [([], "invalid_request"), ({"version": 2}, "render_failed")])
def test_other_requests_are_refused(request_, code):
    assert wire.answer(request_, giving(PAGE), NEVER)["error"]["code"] == code


def test_a_reply_fits_lambdas_limit_or_says_that_it_cannot():
    def reply_for(body):
        return wire.answer(
            FROZEN["request"], giving(Fetched(URL, 200, body, "utf-8", "render", PAGE.fetched_at)), NEVER
        )

    long_list = b"<li>Arc lamp</li>" * 1_000_000
    reply = json.dumps(reply_for(long_list)).encode()
    assert len(reply) < 6 * 2**20
    assert wire.read_reply(reply).body == long_list
    assert reply_for(random.Random(1).randbytes(5_000_000))["error"]["code"] == "over_limit"


def altered(**changes):
    return json.dumps({"version": 1, "page": FROZEN["page"]["page"] | changes}).encode()


@pytest.mark.parametrize(
    "make_payload",
    [
        lambda: b"Task timed out after 60.00 seconds",
        lambda: b'{"errorType": "Runtime.OutOfMemory", "errorMessage": "signal: killed"}',
        lambda: b'{"version": 2, "page": {}}',
        lambda: b'{"version": 1, "error": {"code": "made_up", "detail": ""}}',
        lambda: altered(status=None),
        lambda: altered(html=base64.b64encode(zlib.compress(bytes(MAX_PAGE_BYTES * 2))).decode()),
    ],
)
def test_a_reply_that_is_no_page_is_a_failed_render(make_payload):
    assert refusal(wire.read_reply, make_payload()).code == "render_failed"


def test_a_throttled_call_is_retried(stubber):
    for _ in range(3):
        stubber.add_client_error("invoke", "TooManyRequestsException", http_status_code=429)
    stubber.add_response("invoke", payload_of(FROZEN["page"]))
    assert LambdaRenderer("render", POLICY, stubber.client).get(URL) == PAGE


def test_but_not_when_too_little_time_is_left(stubber, monkeypatch):
    monkeypatch.setattr("pagefacts.fetch.retries._SHORTEST_ATTEMPT_SECONDS", 20)
    stubber.add_client_error("invoke", "TooManyRequestsException", http_status_code=429)
    error = refusal(LambdaRenderer("render", POLICY, stubber.client).get, URL, deadline=Deadline.after(20))
    assert (type(error), error.code) == (PassingError, "render_failed")


def test_a_denied_call_is_not_retried(stubber):
    stubber.add_client_error("invoke", "AccessDeniedException", http_status_code=403)
    assert "AccessDeniedException" in refusal(LambdaRenderer("render", POLICY, stubber.client).get, URL).detail


def test_a_refused_address_costs_no_call(stubber):
    assert refusal(LambdaRenderer("render", FetchPolicy(), stubber.client).get, URL).code == "address_refused"


def test_a_call_that_hangs_meets_the_deadline():
    ended = threading.Event()
    remote = LambdaRenderer("render", POLICY, SimpleNamespace(invoke=lambda **_: ended.wait()))
    assert refusal(remote.get, URL, deadline=Deadline.after(0.1)).code == "timeout"
    ended.set()
