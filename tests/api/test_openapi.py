"""The OpenAPI document against the routes. No generated URL is resolved: every page comes from a stand-in source."""

import json
from dataclasses import fields
from datetime import UTC, datetime

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openapi_spec_validator import validate
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from pagefacts import PagefactsError, SelectorCache
from pagefacts.api.app import create_app
from pagefacts.api.responses import STATUSES
from pagefacts.engine import Engine
from pagefacts.facts import FactsRequest
from pagefacts.fetch.targets import parse_target
from pagefacts.ports import Fetched
from pagefacts.records import RecordsRequest
from tests.support.api import KETTLE, LAMP_SCHEMA, Invocation, answer_of, event, serving, shop

DOCUMENT = answer_of(create_app(Engine(), report=id).resolve(event("GET /api/openapi.json"), Invocation()))[1]
SHAPES = DOCUMENT["components"]["schemas"]
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
USABLE = {
    "/api/records": [
        {"schema": LAMP_SCHEMA, "url": "https://shop.example/lamps"},
        {"schema": LAMP_SCHEMA, "html": shop(), "selectors": True, "provenance": True},
        {
            "schema": LAMP_SCHEMA,
            "url": "https://shop.example/lamps",
            "maxPages": 2,
            "follow": None,
            "followField": None,
        },
        {"schema": {"name": "string"}, "url": "https://shop.example/kettle", "provenance": True},
    ],
    "/api/suggest": [{"url": "https://shop.example/lamps"}, {"html": shop()}],
    "/api/extract": [
        {"url": "https://shop.example/kettle", "schema": None},
        {"url": "https://shop.example/kettle", "schema": {"properties": {"name": {"type": "string"}}}},
    ],
}


class Pages:
    def get(self, url, *, headers, deadline, **_):
        page = KETTLE if "kettle" in url else shop()
        return Fetched(parse_target(url).url, 200, page.encode(), "utf-8", "http", datetime.now(UTC))


@pytest.fixture(scope="module")
def server():
    engine = Engine(Pages(), Pages(), SelectorCache())
    with serving(lambda request, context: create_app(engine, report=id).resolve(request, context)) as server:
        yield server


def test_the_document_is_valid_and_lists_the_routes_and_error_codes():
    validate(DOCUMENT)
    documented = {(method.upper(), path) for path, methods in DOCUMENT["paths"].items() for method in methods}
    assert documented == set(create_app(Engine()).routes())
    assert set(SHAPES["Error"]["properties"]["code"]["enum"]) == set(STATUSES)


def test_the_documented_keys_are_the_accepted_keys():
    with pytest.raises(PagefactsError) as refusal:
        RecordsRequest.parse({"?": 1})
    accepted = refusal.value.detail.partition("Valid keys: ")[2].rstrip(".").split(", ")
    assert set(SHAPES["RecordsRequest"]["properties"]) == set(accepted)
    assert set(SHAPES["FactsRequest"]["properties"]) == {field.name for field in fields(FactsRequest)}


@pytest.mark.parametrize(
    ("path", "shape"),
    [("/api/records", "RecordsResponse"), ("/api/suggest", "SuggestResponse"), ("/api/extract", "FactsResponse")],
)
def test_the_documented_keys_are_the_returned_keys(path, shape):
    app = create_app(Engine(Pages()))
    status, body = answer_of(app.resolve(event(f"POST {path}", USABLE[path][1]), Invocation()))
    assert (status, set(body)) == (200, set(SHAPES[shape]["properties"]) - {"pages", "error"})


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode), ids=lambda mode: mode.value)
@pytest.mark.parametrize("route", ["POST /api/records", "POST /api/suggest", "POST /api/extract", "GET /api/jobs"])
def test_generated_requests_get_documented_answers_and_no_5xx(server, route, mode):
    method, path = route.split()
    operation = schemathesis.openapi.from_dict(json.loads(json.dumps(DOCUMENT)))[path][method]
    statuses = set()

    @settings(max_examples=25, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode), st.sampled_from([*USABLE.get(path, ()), {}]))
    def ask(case, usable):
        # A random schema is nearly always refused, so most cases get a usable one and their options go deeper.
        if isinstance(case.body, dict):
            case.body |= usable
        statuses.add(case.call_and_validate(base_url=server.url, checks=CHECKS).status_code)

    ask()
    assert statuses & ({200, 404} if mode is schemathesis.GenerationMode.POSITIVE else {422})
