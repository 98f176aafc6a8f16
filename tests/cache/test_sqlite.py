import os
import pickle
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pagefacts import SelectorCache
from tests.support.shop import extract, messages, page, products


def test_the_default_path_is_the_setting_or_else_the_users_cache_folder(monkeypatch, tmp_path):
    assert str(SelectorCache().path) == os.environ["PAGEFACTS_CACHE_PATH"]
    monkeypatch.delenv("PAGEFACTS_CACHE_PATH")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    path = SelectorCache().path
    assert path.parts[-2:] == ("pagefacts", "selectors.db")
    assert sys.platform != "linux" or path.is_relative_to(tmp_path)


def test_the_file_and_its_folders_appear_on_first_use(tmp_path):
    cache = SelectorCache(tmp_path / "new" / "folder" / "plans.db")
    assert not (tmp_path / "new").exists()
    extract(page(1), cache)
    assert extract(page(2), pickle.loads(pickle.dumps(cache))).cache == "hit"


@pytest.mark.parametrize("path", ["notes.txt", "notes.txt/plans.db", "."])
def test_a_path_that_is_no_database_is_a_warning_and_is_not_touched(tmp_path, path):
    (tmp_path / "notes.txt").write_text("Buy lamps\n" * 50)
    result = extract(page(), SelectorCache(tmp_path / path))
    assert result.data == products()
    assert str(tmp_path) in messages(result)
    assert (tmp_path / "notes.txt").read_text() == "Buy lamps\n" * 50


def test_idle_entries_expire(sqlite):
    cache = sqlite.open()
    extract(page(), cache, url="https://idle.example/")
    sqlite.put(sqlite.rows()[0] | {"expires_at": 1})
    extract(page(), cache)
    assert [entry["etld1"] for entry in cache.entries()] == ["shop.example"]


def test_an_entry_whose_text_is_not_utf8_is_written_over(sqlite):
    cache = sqlite.open()
    extract(page(1), cache)
    with closing(sqlite3.connect(sqlite.path)) as connection, connection:
        connection.execute("UPDATE extract_selectors SET fields_json = CAST(x'ff' AS TEXT)")
    assert "problem" in cache.entries()[0]
    assert [extract(page(number), cache).cache for number in (2, 3)] == ["miss", "hit"]


def test_an_open_cache_recovers_from_a_failure_without_a_restart(sqlite):
    cache = sqlite.open()
    extract(page(1), cache)
    with closing(sqlite3.connect(sqlite.path)) as connection:
        connection.execute("DROP TABLE extract_selectors")
    results = [extract(page(number), cache) for number in (2, 3, 4)]
    assert [(result.cache, len(result.issues)) for result in results] == [("miss", 1), ("miss", 0), ("hit", 0)]


def test_closing_is_safe_while_other_threads_use_the_cache(sqlite):
    cache = sqlite.open()
    extract(page(1), cache)
    with ThreadPoolExecutor(3) as pool:
        results = [pool.submit(extract, page(1), cache) for _ in range(30)]
        while not results[-1].done():
            cache.close()
    assert {(result.result().cache, len(result.result().issues)) for result in results} == {("hit", 0)}
    assert sqlite.rows()[0]["successes"] == 30


def test_a_locked_file_still_answers_and_is_not_called_damaged(sqlite, monkeypatch):
    monkeypatch.setattr("pagefacts.cache.sqlite._BUSY_SECONDS", 0.01)
    cache = sqlite.open()
    extract(page(1), cache)
    with closing(sqlite3.connect(sqlite.path)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        result = extract(page(2), cache)
    assert (result.cache, result.data) == ("hit", products(2))
    assert messages(result).endswith("Another program is holding it.")


def test_a_lock_is_waited_for_once_and_then_hardly_at_all_until_it_is_gone(sqlite):
    def patience():
        cache.entries()
        return cache._connection.execute("PRAGMA busy_timeout").fetchone()[0]

    extract(page(1), cache := sqlite.open())
    with closing(sqlite3.connect(sqlite.path)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert [extract(page(number), sqlite.open()).cache for number in (2, 3)] == ["hit", "hit"]
        assert patience() == 5
    assert extract(page(4), cache).issues == []
    assert patience() == 500
