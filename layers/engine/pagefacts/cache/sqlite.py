"""The selector cache in one SQLite file, which threads and processes can share."""

import os
import sqlite3
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from pagefacts.cache.rows import counter_name, notes_json, row_of, timestamps
from pagefacts.cache.store import Store
from pagefacts.errors import PagefactsError
from pagefacts.records.stored.entry import CacheError, Entry, Key, Notes

_BUSY_SECONDS = 0.5
_STILL_BUSY_SECONDS = 0.005
_BUSY_SECONDS_FOR_LESSONS = 5.0
_TABLE = """
CREATE TABLE IF NOT EXISTS extract_selectors (
    etld1 TEXT NOT NULL,
    schema_hash TEXT NOT NULL,
    version INTEGER NOT NULL,
    revision TEXT NOT NULL,
    record_selector TEXT NOT NULL,
    fields_json TEXT NOT NULL,
    plan_json TEXT NOT NULL,
    displaced BLOB,
    notes_json TEXT NOT NULL,
    successes INTEGER NOT NULL,
    successes_1 INTEGER NOT NULL DEFAULT 0,
    successes_2 INTEGER NOT NULL DEFAULT 0,
    successes_3 INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (etld1, schema_hash)
)"""
_LESSONS_TABLE = """
CREATE TABLE IF NOT EXISTS lessons (etld1 TEXT NOT NULL PRIMARY KEY, revision TEXT NOT NULL, document BLOB NOT NULL)"""
_AT_KEY = "etld1 = ? AND schema_hash = ?"

_held_files: set[Path] = set()
"""Those whose lock has been waited for in vain, until a write to them succeeds."""


class SelectorCache(Store):
    """At `path`, else at `$PAGEFACTS_CACHE_PATH`, else in the user's cache folder. Opened on first use."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._connection: sqlite3.Connection | None = None
        self._owner = os.getpid()
        self._patience = 0.0
        self._lock = threading.Lock()
        if not isinstance(path, str | os.PathLike | None):
            raise PagefactsError("invalid_request", f"`path` must be a file's path, not {path!r:.60}.")
        self.path = Path(path or os.environ.get("PAGEFACTS_CACHE_PATH") or _default_path()).expanduser()

    def replace(self, key: Key, entry: Entry, over: str | None) -> bool:
        row = row_of(key, entry)
        insert = f"INTO extract_selectors ({', '.join(row)}) SELECT {', '.join('?' * len(row))}"
        self._run("DELETE FROM extract_selectors WHERE expires_at < ? AND NOT (" + _AT_KEY + ")", (time.time(), *key))
        if over is None:
            return self._run(f"INSERT OR IGNORE {insert}", [*row.values()])[1] == 1
        unchanged = f"EXISTS (SELECT 1 FROM extract_selectors WHERE {_AT_KEY} AND revision = ?)"
        return self._run(f"INSERT OR REPLACE {insert} WHERE {unchanged}", [*row.values(), *key, over])[1] == 1

    def annotate(self, key: Key, revision: str, notes: Notes) -> None:
        self._update(key, revision, "notes_json = ?", notes_json(notes))

    def count(self, key: Key, revision: str, position: int | None) -> None:
        name = counter_name(position)
        self._update(key, revision, f"{name} = {name} + ?", 1)

    def flush(self) -> None:
        """Nothing is held: each count is written at once."""

    def close(self) -> None:
        """Let go of the file. The next use opens it again."""
        with self._own_lock():
            self._disconnect()

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.path,)

    def _row(self, key: Key) -> Mapping[str, Any] | None:
        return next(iter(self._run(f"SELECT * FROM extract_selectors WHERE {_AT_KEY}", key)[0]), None)

    def _rows(self, etld1: str | None) -> list[Mapping[str, Any]]:
        return self._run("SELECT * FROM extract_selectors WHERE etld1 = coalesce(?, etld1)", (etld1,))[0]

    def _delete(self, key: Key) -> None:
        self._run(f"DELETE FROM extract_selectors WHERE {_AT_KEY}", key)

    def _taught_sites(self) -> list[str]:
        return [row["etld1"] for row in self._read_lessons("SELECT etld1 FROM lessons", ())]

    def _lessons_row(self, site: str) -> Mapping[str, Any] | None:
        return next(iter(self._read_lessons("SELECT * FROM lessons WHERE etld1 = ?", (site,))), None)

    def _read_lessons(self, query: str, parameters: Sequence[object]) -> list[Mapping[str, Any]]:
        try:
            return self._run(query, parameters)[0]
        except CacheError as error:
            if "no such table" not in str(error):
                raise
            return []

    def _put_lessons(self, site: str, document: bytes, revision: str, over: str | None) -> bool:
        write = partial(self._run, patience=_BUSY_SECONDS_FOR_LESSONS)
        write(_LESSONS_TABLE, ())
        if over is None:
            return write("INSERT OR IGNORE INTO lessons VALUES (?, ?, ?)", (site, revision, document))[1] == 1
        update = "UPDATE lessons SET revision = ?, document = ? WHERE etld1 = ? AND revision = ?"
        return write(update, (revision, document, site, over))[1] == 1

    def _update(self, key: Key, revision: str, change: str, value: str | int) -> None:
        self._run(
            f"UPDATE extract_selectors SET {change}, updated_at = ?, expires_at = ? WHERE {_AT_KEY} AND revision = ?",
            (value, *timestamps(time.time()).values(), *key, revision),
        )

    def _run(
        self, statement: str, parameters: Sequence[object], patience: float = 0
    ) -> tuple[list[Mapping[str, Any]], int]:
        """The rows read, and the number of rows changed."""
        with self._own_lock():
            try:
                seconds = patience or (_STILL_BUSY_SECONDS if self.path in _held_files else _BUSY_SECONDS)
                if self._connection is None:
                    self._connection = _connect(self.path, seconds)
                elif seconds != self._patience:
                    self._connection.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
                self._patience = seconds
                cursor = self._connection.execute(statement, parameters)
                if cursor.rowcount >= 0:
                    _held_files.discard(self.path)
                names = [column[0] for column in cursor.description or ()]
                return [dict(zip(names, row, strict=True)) for row in cursor], cursor.rowcount
            except (sqlite3.Error, OSError, ValueError) as error:
                if _is_busy(error):
                    _held_files.add(self.path)
                # The next call opens the path again, where the damaged file may have been removed.
                self._disconnect()
                raise CacheError(f"{error} ({self.path}). {_way_out(error)}") from error

    def _own_lock(self) -> threading.Lock:
        if self._owner != os.getpid():
            # Neither a connection nor a lock survives a fork.
            self._connection, self._owner, self._lock = None, os.getpid(), threading.Lock()
        return self._lock

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection and self._owner == os.getpid():
            connection.close()

    __del__ = _disconnect


def _connect(path: Path, patience: float) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
    # Damaged text is then one corrupt entry, which can be written over, and not a query that always fails.
    connection.text_factory = lambda text: text.decode(errors="replace")
    try:
        # Processes that start together can refuse each other the switch. The file works in either mode.
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute(_TABLE)
        # A file from before there were lessons may be read-only.
        with suppress(sqlite3.OperationalError):
            connection.execute(_LESSONS_TABLE)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _is_busy(error: Exception) -> bool:
    return str(getattr(error, "sqlite_errorname", "")).startswith("SQLITE_BUSY")


def _way_out(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if _is_busy(error):
        return "Another program is holding it."
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
        return "Give another path, or delete the file, with its lessons, if it is a damaged cache."
    return "Give the path of a file that you may write to, in a folder that you may write to."


def _default_path() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("pagefacts", appauthor=False) / "selectors.db"
