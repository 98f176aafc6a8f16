"""What SQLite and DynamoDB both promise, seen through the library."""

import json
import time
from pathlib import Path

import pytest

from tests.support.shop import EMPTY_PAGE, SCHEMA, extract, messages, page, products, redesigned


def counters(backend):
    (row,) = backend.rows()
    return row["successes"], row["failures"]


def test_a_second_page_is_a_hit_with_the_same_records_as_learning_gives(backend, cache):
    first, second = extract(page(1), cache), extract(page(2), backend.open())
    assert (first.cache, first.source, second.cache, second.source) == ("miss", "learned", "hit", "cache")
    assert second.data == products(2)
    (row,) = backend.rows()
    assert (row["etld1"], row["successes"], row["failures"], row["version"]) == ("shop.example", 1, 0, 2)
    assert row["record_selector"] == first.selectors["records"]["target"]
    assert json.loads(row["fields_json"]) == first.selectors["fields"]
    assert row["expires_at"] > row["updated_at"] > time.time() - 600


def test_the_key_is_the_site_and_the_schema(cache):
    extract(page(), cache)
    assert extract(page(), cache, url="https://m.shop.example/").cache == "hit"
    assert extract(page(), cache, schema=[{"url": "url", "price": "number", "title": "text"}]).cache == "hit"
    assert extract(page(), cache, url="https://other.example/").cache == "miss"
    assert extract(page(), cache, schema=[{"title": "string"}]).cache == "miss"


@pytest.mark.parametrize("url", [None, "file:///saved/lamps.html"])
def test_a_page_with_no_site_is_not_cached(cache, url):
    assert extract(page(), cache, url=url).cache == "off"
    assert cache.entries() == []


def test_a_redesign_is_relearned_with_fresh_counters(backend, cache):
    extract(page(1), cache), extract(page(2), cache)
    result = extract(page(3, redesigned("new")), cache)
    assert (result.cache, result.source, result.data) == ("relearned", "learned", products(3))
    assert counters(backend) == (0, 0)


def test_many_templates_keep_answering_until_the_oldest_gives_way(backend, cache, monkeypatch):
    monkeypatch.setattr("pagefacts.records.caching.keeping.MAX_PLANS", 6)
    names = ["oak", "elm", "ash", "yew", "fir", "box", "bay"]
    for name in names:
        extract(page(1, redesigned(name)), cache)
    assert [extract(page(2, redesigned(name)), cache).cache for name in names[1:]] == ["hit"] * 6
    (row,) = backend.rows()
    assert [row[name] for name in ("successes", "successes_1", "successes_2", "successes_3")] == [1, 1, 1, 3]
    assert extract(page(2, redesigned("oak")), cache).cache == "relearned"


def test_an_empty_page_counts_a_failure_and_evicts_nothing(backend, cache):
    extract(page(1), cache)
    empty = extract(EMPTY_PAGE, cache)
    assert (empty.cache, empty.data, counters(backend)) == ("miss", [], (0, 1))
    assert extract(page(2), cache).cache == "hit"


def test_a_plan_under_the_threshold_is_not_kept(cache):
    schema = [SCHEMA[0] | {"horsepower": "number"}]
    assert extract(page(), cache, schema, relearn_threshold=0.8).fill_rate == 0.75
    assert cache.entries() == []
    extract(page(), cache, schema)
    assert len(cache.entries()) == 1


@pytest.mark.parametrize(
    "damage",
    [{"fields_json": "{not json"}, {"plan_json": "[]"}, {"displaced": b"junk"}, {"notes_json": "7"}, {"version": "x"}],
)
def test_a_corrupt_entry_is_a_warning_and_is_written_over(backend, cache, damage):
    extract(page(1), cache)
    backend.put(backend.rows()[0] | damage)
    assert "problem" in cache.entries()[0]
    result = extract(page(2), cache)
    assert (result.cache, result.data) == ("miss", products(2))
    assert "unreadable" in messages(result)
    healed = extract(page(3), cache)
    assert (healed.cache, healed.issues) == ("hit", [])


def test_a_stored_plan_that_cannot_run_is_dropped(backend, cache):
    extract(page(1), cache)
    (row,) = backend.rows()
    backend.put(row | {"plan_json": row["plan_json"].replace(row["record_selector"], "li[[")})
    result = extract(page(2), cache)
    assert result.data == products(2)
    assert "unreadable" in messages(result)
    assert extract(page(3), cache).issues == []


@pytest.mark.parametrize("newer", [{"version": 3}, {"plan_json": '{"version":99}'}])
def test_an_entry_of_a_newer_format_is_left_alone(backend, cache, newer):
    extract(page(1), cache)
    backend.put(backend.rows()[0] | newer)
    before = backend.rows()
    result = extract(page(2), cache)
    assert result.data == products(2)
    assert "newer pagefacts" in messages(result)
    assert backend.rows() == before


def test_a_frozen_entry_of_version_1_still_answers(backend, cache):
    row = json.loads((Path(__file__).parent / "samples" / "entry-v1.json").read_text())
    backend.put(row | {"displaced": bytes.fromhex(row["displaced"])})
    for html in (page(2), page(2, redesigned("oak"))):
        result = extract(html, cache)
        assert (result.cache, result.data, result.issues) == ("hit", products(2), [])


def test_entries_can_be_listed_and_forgotten(cache):
    for url in ("https://shop.example/", "https://other.example/", "http://[::1]/"):
        extract(page(), cache, url=url)
    extract(page(), cache, schema=[{"title": "string"}])
    assert [entry["etld1"] for entry in cache.entries()] == ["::1", "other.example", "shop.example", "shop.example"]
    (entry,) = json.loads(json.dumps(cache.entries("www.other.example")))
    assert entry["fields"] == sorted(SCHEMA[0])
    assert extract(page(2), plan=entry["plans"][0]).data == products(2)

    assert cache.forget("https://m.shop.example/lamps", entry["schema_hash"][:8]) == 1
    assert cache.forget("::1") == 1
    assert cache.forget("unknown.example") == 0
    assert cache.forget() == 2
    assert cache.entries() == []
