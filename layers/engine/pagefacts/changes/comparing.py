"""The changes between two loaded runs."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from pagefacts.changes.pairing import paired
from pagefacts.changes.runs import Json, Record, Run, storable
from pagefacts.records.paths import is_empty
from pagefacts.records.site import site_of
from pagefacts.saved_results import flattened

_FEWEST_TO_LOSE = 2


class Comparison:
    def __init__(self, store: sqlite3.Connection, keys: Sequence[str], old: Run, new: Run) -> None:
        self._store, self._keys, self._old, self._new = store, keys, old, new
        self._lost = {site: names for site in old.records if (names := self._lost_by(site))}
        self._unread: defaultdict[str, list[Any]] = defaultdict(list)
        self._strangers = {is_new: self._strangers_of(is_new) for is_new in (False, True)}

    def changes(self) -> Iterator[Json]:
        """In the order of the new run, then what it lacks."""
        self._store.execute("CREATE TABLE changes (is_gone INTEGER, place INTEGER, change TEXT)")
        rows = self._store.execute("SELECT identity, is_new, rowid, record FROM records ORDER BY identity, rowid")
        for _, group in groupby(rows, lambda row: row[0]):
            for before, after, place in paired(list(group)):
                for change in self._changes_of(before, after):
                    self._store.execute("INSERT INTO changes VALUES (?, ?, ?)", (not after, place, json.dumps(change)))
        for (change,) in self._store.execute("SELECT change FROM changes ORDER BY is_gone, place, rowid"):
            yield json.loads(change)
        for source, failure in self._new.failures.items():
            if source not in self._old.failures or source in self._unread:
                yield {"change": "failed"} | failure | {"unread": self._unread.get(source, [])}
        for site, names in self._lost.items():
            yield {"change": "lost", "key": site or None, "lost": sorted(names)}

    def _changes_of(self, before: Record | None, after: Record | None) -> Iterator[Json]:
        if before and after:
            yield from self._differences(before, after)
        elif record := after or before:
            if self._is_lost(record):
                return
            source = self._failure_that_hides(record, in_new=not after)
            if before and source is not None:
                self._unread[source].append(record.key)
            else:
                yield _line("removed" if before else "added" if source is None else "recovered", record)

    def _differences(self, before: Record, after: Record) -> Iterator[Json]:
        old, new, lost = dict(flattened(before.values)), dict(flattened(after.values)), self._lost.get(after.site, ())
        fields = {
            name: [old[name], value]
            for name, value in new.items()
            if name in old and name not in lost and _differs(old[name], value, before.failure, after.failure)
        }
        if fields:
            yield _line("changed", after) | {"fields": fields}
        if after.failure and not before.failure:
            detail = after.failure["message"].removeprefix(f"{after.failure['url']}: {after.failure['code']}: ")
            error = {"code": after.failure["code"], "detail": detail}
            yield {"change": "failed", "key": after.failure["url"], "error": error, "unread": [after.key]}
        elif before.failure and not after.failure:
            yield _line("recovered", after)

    def _lost_by(self, site: str) -> set[str]:
        """The fields that most of a site's records had, and that none has now that its pages were read."""
        count, now = self._old.records[site], self._new.filled.get(site)
        if count < _FEWEST_TO_LOSE or site not in self._new.sites or not (now or site):
            return set()
        usual = {name for name, filled in self._old.filled[site].items() if filled >= max(count / 2, _FEWEST_TO_LOSE)}
        if now is None:
            has_records = self._store.execute(
                "SELECT 1 FROM records WHERE is_new AND identity >= ? AND identity < ? LIMIT 1",
                (start := json.dumps([site])[:-1], start + "~"),
            ).fetchone()
            return set() if has_records else usual
        return {name for name in usual if now.get(name) == 0}

    def _is_lost(self, record: Record) -> bool:
        """With its key gone, no record of the site can be told from another."""
        lost = self._lost.get(record.site)
        names = {key.rpartition(".")[2] for key in self._keys} | set(self._keys)
        return bool(lost and (lost & names or not self._new.records[record.site]))

    def _failure_that_hides(self, record: Record, *, in_new: bool) -> str | None:
        """The input whose failure in the one run may be why it lacks this record of the other."""
        run = self._new if in_new else self._old
        if record.source in run.failures:
            return record.source
        strangers = self._strangers[in_new]
        if not strangers or self._has_input(record.source, in_new):
            return None
        return strangers.get(record.site) or (None if record.site in run.sites else next(iter(strangers.values())))

    def _strangers_of(self, is_new: bool) -> dict[str, str]:
        """By site, a failed input that the other run does not name: a sitemap, or a page that there redirected."""
        failures = (self._new if is_new else self._old).failures
        return {site_of(source) or "": source for source in failures if not self._has_input(source, not is_new)}

    def _has_input(self, url: str, is_new: bool) -> bool:
        found = self._store.execute("SELECT 1 FROM inputs WHERE is_new = ? AND url = ?", (is_new, storable(url)))
        return found.fetchone() is not None


def _differs(old: Any, new: Any, old_failed: object, new_failed: object) -> bool:
    """A null beside a failed page of the record says nothing."""
    if (old_failed and not new_failed and is_empty(old)) or (new_failed and not old_failed and is_empty(new)):
        return False
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return any(_differs(*pair, old_failed, new_failed) for pair in zip(old, new, strict=True))
    if isinstance(old, dict) and isinstance(new, dict):
        return any(_differs(old[name], new[name], old_failed, new_failed) for name in old.keys() & new.keys())
    return bool(old != new)


def _line(change: str, record: Record) -> Json:
    return {"change": change, "key": record.key, "record": record.values}
