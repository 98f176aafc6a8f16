import base64
import hashlib
import hmac
import json

import pytest

from pagefacts import PagefactsError
from pagefacts.api.app import create_app
from pagefacts.cli import endpoint
from pagefacts.engine import Engine
from pagefacts.fetch import HttpFetcher
from tests.support.api import KETTLE, LAMPS, other_lamps, serving, shop
from tests.support.cli import EXTRACT, run
from tests.support.servers import Reply, Site, in_turn


@pytest.fixture
def site():
    with Site({"/1": shop(foot='<a rel="next" href="/2">Next</a>'), "/2": shop(other_lamps(2)), "/k": KETTLE}) as site:
        yield site


@pytest.fixture
def stack(site):
    def handler(event, context):
        server.events.append(event)
        return create_app(engine, report=id).resolve(event, context)

    engine = Engine(HttpFetcher(site.policy()))
    with serving(handler) as server:
        server.events = []
        yield server


def test_the_stack_fetches_follows_pages_and_keeps_what_an_example_taught(site, stack):
    arguments = ("extract", "--schema", '[{"x": "number"}]', "--example", '{"x": 74.5}', "--max-pages", 3)
    result = run(*arguments, "--endpoint", f"{stack.url}/api/records", site.url("/1")).json
    assert [record["x"] for record in result["data"]] == [lamp["price"] for lamp in LAMPS + other_lamps(2)]
    assert "selectors" not in result


def test_a_saved_page_is_sent_without_its_path(stack, tmp_path):
    (tmp_path / "private-name.html").write_text(shop(head='<meta charset="windows-1252">'), "cp1252")
    assert run(*EXTRACT, "--endpoint", stack.url, tmp_path / "private-name.html").json["data"] == LAMPS
    sent = base64.b64decode(stack.events[0]["body"]).decode()
    assert "€89.00" in sent
    assert "private-name" not in sent


def test_facts_and_errors_come_back_as_they_are(site, stack):
    schema = '{"type": "object", "properties": {"name": {"type": "string"}}}'
    ran = run("facts", "--schema", schema, "--endpoint", stack.url, site.url("/k"), site.url("/gone"))
    assert ran.json[0]["facts"]["name"]["value"] == "Kettle"
    assert (ran.status, ran.json[1]["error"]["code"], ran.json[1]["error"]["status"]) == (1, "page_gone", 404)


def test_throttling_is_retried_and_the_gateway_s_refusal_explained():
    replies = in_turn(Reply('{"message": "Too Many Requests"}', 429), Reply('{"message": "Forbidden"}', 403))
    with Site({"/api/records": replies}) as gateway:
        ran = run(*EXTRACT, "--endpoint", gateway.origin, "https://shop.example/")
    assert "403 Forbidden" in ran.json["error"]["detail"]
    assert "execute-api:Invoke" in ran.json["error"]["detail"]


def test_the_signature_is_the_one_that_aws_would_work_out(monkeypatch):
    sent = {}

    def capture(_pool, method, url, *, body, headers, redirect):
        sent.update(url=url, body=body, headers={name.lower(): value for name, value in headers.items()})
        return endpoint.urllib3.HTTPResponse(json.dumps({"facts": {}}).encode(), status=200)

    monkeypatch.setattr(endpoint.urllib3.PoolManager, "request", capture)
    monkeypatch.setenv("AWS_SESSION_TOKEN", "token")
    host = "abc123.execute-api.eu-west-3.amazonaws.com"
    assert run("facts", "--endpoint", f"https://{host}/", "https://shop.example/é").status == 0

    headers = sent["headers"] | {"host": host}
    names = ["content-type", "host", "x-amz-date", "x-amz-security-token"]
    lines = "".join(f"{name}:{headers[name]}\n" for name in names)
    canonical = f"POST\n/api/extract\n\n{lines}\n{';'.join(names)}\n{hashlib.sha256(sent['body']).hexdigest()}"
    scope = f"{headers['x-amz-date'][:8]}/eu-west-3/execute-api/aws4_request"
    to_sign = f"AWS4-HMAC-SHA256\n{headers['x-amz-date']}\n{scope}\n{hashlib.sha256(canonical.encode()).hexdigest()}"
    key = b"AWS4testing"
    for part in (*scope.split("/"), to_sign):
        key = hmac.digest(key, part.encode(), "sha256")
    assert sent["url"] == f"https://{host}/api/extract"
    assert headers["authorization"] == (
        f"AWS4-HMAC-SHA256 Credential=testing/{scope}, SignedHeaders={';'.join(names)}, Signature={key.hex()}"
    )


def test_missing_credentials_are_named_before_anything_is_sent(monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    ran = run(*EXTRACT, "--endpoint", "https://stack.example", "https://shop.example/")
    assert (ran.status, ran.out) == (2, "")
    assert "AWS credentials" in ran.err


def test_a_request_is_measured_as_lambda_counts_it():
    # 4 MB as a body, and twice that once the event has escaped it again.
    page = ("<p>" + '"' * 2_000_000).encode()
    with Site() as gateway:
        ran = run(*EXTRACT, "--endpoint", gateway.origin, "-", stdin=page)
    assert (ran.json["error"]["code"], gateway.requests) == ("over_limit", [])


def test_a_key_stands_in_for_aws_credentials(monkeypatch):
    sent = {}

    def capture(_pool, method, url, *, body, headers, redirect):
        sent.update(headers)
        return endpoint.urllib3.HTTPResponse(json.dumps({"facts": {}}).encode(), status=200)

    monkeypatch.setattr(endpoint.urllib3.PoolManager, "request", capture)
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.setenv("PAGEFACTS_API_KEY", "hush\r\n")
    assert run("facts", "--endpoint", "https://stack.example", "https://shop.example/").status == 0
    assert sent["Authorization"] == "Bearer hush"


def test_a_key_goes_to_the_endpoint_alone(monkeypatch, site):
    monkeypatch.setenv("PAGEFACTS_API_KEY", "hush")
    moved = Reply("", 307, headers={"Location": site.url("/api/extract")})
    with Site({"/api/extract": moved}) as gateway:
        ran = run("facts", "--endpoint", gateway.origin, site.url("/k"))
    assert gateway.headers_at("/api/extract")["Authorization"] == "Bearer hush"
    assert (ran.status, site.requests) == (1, [])
    assert "307" in ran.out
    assert "hush" not in ran.out + ran.err


@pytest.mark.parametrize(
    "url",
    ["http://stack.example", "http://127.0.0.1.stack.example", r"http://stack.example\@127.0.0.1", "stack.example"],
)
def test_no_key_is_sent_in_the_clear(monkeypatch, url):
    monkeypatch.setenv("PAGEFACTS_API_KEY", "hush")
    with pytest.raises(PagefactsError, match="https://"):
        endpoint.Endpoint(url)


def test_a_key_that_no_header_can_hold_is_refused_unquoted(monkeypatch):
    monkeypatch.setenv("PAGEFACTS_API_KEY", "hush\nhush")
    with pytest.raises(PagefactsError, match="PAGEFACTS_API_KEY") as refusal:
        endpoint.Endpoint("https://stack.example")
    assert "hush" not in str(refusal.value)
