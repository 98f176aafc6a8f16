"""Lessons in both stores, and the plans that were taught before there were any."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from pagefacts import PagefactsError
from tests.support.ships import FIRST, SCHEMA, SECOND, fleet
from tests.support.shop import extract, messages

SAMPLES = Path(__file__).parent / "samples"


def teach(cache, **example):
    return extract(fleet(FIRST), cache, SCHEMA, examples=[example])


def test_teachers_that_race_lose_nothing(backend, cache, monkeypatch):
    rivals, put = [{"xv": "Malta"}], cache._put_lessons

    def put_after_a_rival(*arguments):
        if rivals:
            teach(backend.open(), **rivals.pop())
        return put(*arguments)

    monkeypatch.setattr(cache, "_put_lessons", put_after_a_rival)
    teach(cache, zq="Leith")
    rivals.append({"name": "Marigold"})
    teach(cache, zq="Petrel")
    assert [(lesson["field"], lesson["example"]) for lesson in cache.lessons("shop.example")["lessons"]] == [
        ("name", "Marigold"),
        ("xv", "Malta"),
        ("zq", "Petrel"),
    ]


def test_many_teachers_at_once_lose_nothing(backend):
    names = [f"z{letter}" for letter in "abcdefgh"]

    def teach_one(name):
        return extract(fleet(FIRST), backend.open(), [{name: "string"}], examples=[{name: "Leith"}])

    with ThreadPoolExecutor(len(names)) as pool:
        assert [result.taught_fields for result in pool.map(teach_one, names)] == [[name] for name in names]
    assert [lesson["field"] for lesson in backend.open().lessons("shop.example")["lessons"]] == names


def test_lessons_are_no_entries_and_never_expire(backend, cache):
    teach(cache, zq="Leith")
    assert (len(cache.entries()), cache.forget()) == (1, 1)
    assert [row for row in backend.rows() if "expires_at" in row] == []
    assert cache.taught_sites() == ["shop.example"]
    assert extract(fleet(SECOND), backend.open(), SCHEMA).record["zq"] == "Porto"


def test_lessons_exported_in_version_1_still_teach(cache):
    assert cache.import_lessons(json.loads((SAMPLES / "lessons-v1.json").read_bytes())) == 1
    assert extract(fleet(SECOND), cache, SCHEMA).record["zq"] == "Porto"


def test_a_taught_entry_of_version_1_goes_on_working_beside_a_new_lesson(backend, cache):
    backend.put(json.loads((SAMPLES / "taught-entry-v1.json").read_bytes()))
    assert extract(fleet(SECOND), cache, SCHEMA).record["zq"] == "Porto"
    teach(cache, xv="Malta")
    record = extract(fleet(SECOND[::-1]), cache, SCHEMA).record
    assert (record["zq"], record["xv"]) == ("Brest", "France")


def test_damaged_lessons_are_reported_and_only_forgetting_writes_over_them(sqlite):
    teach(cache := sqlite.open(), zq="Leith")
    with closing(sqlite3.connect(sqlite.path)) as connection, connection:
        connection.execute("UPDATE lessons SET document = x'00'")
    result = teach(cache, xv="Malta")
    assert result.record["xv"] == "Malta"
    assert "No lesson was used" in messages(result)
    assert "not kept as lessons" in messages(result)
    with pytest.raises(PagefactsError, match="unreadable"):
        cache.lessons("shop.example")
    cache.forget_lessons("shop.example")
    assert teach(cache, xv="Malta").issues == []
