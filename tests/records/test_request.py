from datetime import UTC, datetime

import pytest

from pagefacts import PagefactsError
from pagefacts.records import RecordsRequest

SCHEMA = [{"title": "string", "tags": ["string"], "author": {"name": "string"}}]


def parse(**keys):
    return RecordsRequest.parse({"schema": SCHEMA, "html": "<p>", **keys})


def test_defaults_stand_for_absent_and_null_keys():
    request = parse(profile=None, cache=None, url="")
    assert request.url is None
    assert (request.profile, request.escalate, request.cache, request.relearn_threshold) == ("http", True, True, 0.6)
    assert (request.selectors, request.provenance, request.day_first) == (False, False, False)


def test_keys_are_read_into_their_types():
    request = parse(minConfidence=1, relearnThreshold=0.2, dayFirst=True, now="2026-09-17T12:00", html="")
    assert (request.min_confidence, request.relearn_threshold, request.day_first) == (1.0, 0.2, True)
    assert request.now == datetime(2026, 9, 17, 12, tzinfo=UTC)


def test_examples_are_keyed_by_slot():
    request = parse(examples=[{"author": {"name": "Ana"}, "tags": "red", "title": None}, {"author.name": "Bo"}, {}])
    assert [example.values for example in request.examples] == [
        {"author.name": "Ana", "tags": ["red"], "title": None},
        {"author.name": "Bo"},
    ]


@pytest.mark.parametrize(
    ("keys", "code", "said"),
    [
        ({"min_confidence": 0.5}, "invalid_request", "`min_confidence` (did you mean `minConfidence`?)"),
        ({"schema": None}, "invalid_request", "`schema` is required"),
        ({"schema": {"title": "strang"}}, "invalid_schema", "title"),
        ({"html": None}, "invalid_request", "Give `url`"),
        ({"html": 5}, "invalid_request", "`html`"),
        ({"html": None, "url": "ftp://shop.example/"}, "invalid_url", "http"),
        ({"html": None, "url": "shop.example"}, "invalid_url", "http"),
        ({"url": "shop.example/lamps"}, "invalid_url", "whole URL"),
        ({"html": None, "url": ""}, "invalid_url", "http"),
        ({"url": "http://[broken/"}, "invalid_url", "`url`"),
        ({"profile": ["render"]}, "invalid_request", "`http` or `render`"),
        ({"cache": "false"}, "invalid_request", "true or false"),
        ({"minConfidence": True}, "invalid_request", "from 0 to 1"),
        ({"relearnThreshold": float("nan")}, "invalid_request", "`relearnThreshold`"),
        ({"now": "yesterday"}, "invalid_request", "ISO 8601"),
        ({"headers": ["Cookie: secret"]}, "invalid_request", "`headers`"),
        ({"examples": "Arc lamp"}, "invalid_request", "partial records"),
        ({"examples": [{"name": "Arc lamp"}]}, "invalid_request", "`name`, which is not in the schema"),
        ({"examples": [{"title": {"text": "Arc lamp"}}]}, "invalid_request", "`title`"),
        ({"examples": [{"author": "Ana"}]}, "invalid_request", "`author` must be an object"),
        (
            {"examples": [{"title": "A"}], "plan": {"version": 1, "records": {"kind": "page"}}},
            "invalid_request",
            "not both",
        ),
        ({"plan": {"version": 99}}, "invalid_request", "upgrade"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(keys, code, said):
    with pytest.raises(PagefactsError) as refusal:
        parse(**keys)
    assert refusal.value.code == code
    assert said in refusal.value.detail
    assert "secret" not in refusal.value.detail


def test_headers_stay_out_of_a_logged_request():
    assert "secret" not in repr(parse(headers={"Cookie": "secret"}))


def test_a_date_has_only_one_order():
    with pytest.raises(PagefactsError, match="`dayFirst` or `monthFirst`, not both"):
        parse(dayFirst=True, monthFirst=True, html="")
