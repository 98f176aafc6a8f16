"""What changed between two runs of a job. What could not be read is never taken for what is gone."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from typing import Any

from pagefacts.options import invalid
from pagefacts.records.paths import is_empty
from pagefacts.records.site import site_of
from pagefacts.saved_results import flattened, page_of

Json = dict[str, Any]
KINDS = ("added", "removed", "changed", "failed", "recovered", "lost")
_PAGE_KEYS: tuple[list[str], ...] = ([], ["url"])
_FEWEST_TO_LOSE = 2


@dataclass(slots=True)
class _Record:
    site: str
    key: Any
    source: str
    """The URL of the input that gave it."""
    values: Json
    failure: Json | None
    """The issue of its own page, if that failed."""


@dataclass
class _Run:
    """All that is held of a run in memory. Its records wait on disk."""

    failures: dict[str, Json] = field(default_factory=dict)
    """By input: the `key` and `error` of the page that failed."""
    sites: set[str] = field(default_factory=set)
    records: Counter[str] = field(default_factory=Counter)
    filled: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """By site and field, which is there with 0 if it was asked for and never found."""
    unkeyed: Json | None = None
    has_keyed: bool = False
    has_items: bool = False
    """Whether the key picks the items of a record's array."""


def changes_between(old: Iterable[Json], new: Iterable[Json], keys: Sequence[str]) -> Iterator[Json]:
    """`old` and `new` are result lines, in their order. Both are read to their end before the first change."""
    with closing(sqlite3.connect("")) as store:
        store.execute("CREATE TABLE records (identity TEXT, is_new INTEGER, is_page INTEGER, record TEXT)")
        store.execute("CREATE TABLE inputs (is_new INTEGER, url TEXT, PRIMARY KEY (is_new, url)) WITHOUT ROWID")
        runs = _load(store, old, keys, False), _load(store, new, keys, True)
        for run in runs:
            # Where an array is empty, it may be its items that would have had the key.
            is_excused = any(other.has_keyed for other in runs) and any(map(is_empty, (run.unkeyed or {}).values()))
            if run.unkeyed and not (run.has_keyed or is_excused):
                raise _no_such_key(keys, run.unkeyed)
        if any(run.has_items for run in runs):
            store.execute("DELETE FROM records WHERE is_page")
        yield from _Comparison(store, keys, *runs).changes()


def _load(store: sqlite3.Connection, results: Iterable[Json], keys: Sequence[str], is_new: bool) -> _Run:
    run, source = _Run(), ""
    for result in results:
        # A job writes a line for each page of a walk, and those are one input.
        source = source if result.get("pageNumber", 1) > 1 else page_of(result)
        site = site_of(result.get("url") or source) or ""
        store.execute("INSERT OR IGNORE INTO inputs VALUES (?, ?)", (is_new, _storable(source)))
        if error := _error_of(result):
            run.failures[source] = {
                "key": ("data" in result and result.get("nextPage")) or page_of(result),
                "error": error,
            }
        else:
            run.sites.add(site)
        rows = []
        for key, is_page, values, failure in _records_in(result, keys, run):
            if not failure:
                run.records[site] += 1
                run.filled[site].update({name: int(not is_empty(value)) for name, value in flattened(values)})
            rows.append((json.dumps([site, key]), is_new, is_page, json.dumps([site, key, source, values, failure])))
        store.executemany("INSERT INTO records VALUES (?, ?, ?, ?)", rows)
    return run


def _error_of(result: Json) -> Json | None:
    """A walk that stopped for want of time is as incomplete as one that failed."""
    stops = (issue for issue in result.get("issues", ()) if "code" in issue and "url" not in issue)
    return result.get("error") or next(({"code": each["code"], "detail": each["message"]} for each in stops), None)


def _records_in(result: Json, keys: Sequence[str], run: _Run) -> Iterator[tuple[Any, bool, Json, Json | None]]:
    data = result.get("data")
    if "data" not in result and "facts" in result:
        data = {path: fact["value"] for path, fact in result["facts"].items()}
    at, below = _failures_by_place(result)
    for place, record, names in _keyed(data, keys, ""):
        values = dict(flattened(record))
        has_key = bool(names) and all(name in values for name in names)
        if not has_key and (place or list(keys) not in _PAGE_KEYS):
            run.unkeyed = record
            continue
        run.has_keyed, run.has_items = True, run.has_items or (isinstance(data, dict) and bool(place))
        parts = [values[name] for name in names] if has_key else [page_of(result)]
        yield parts[0] if len(parts) == 1 else parts, not has_key, record, at.get(place) or below.get(place)


def _failures_by_place(result: Json) -> tuple[dict[str, Json], dict[str, Json]]:
    """The failed pages of records: at each record, and at whatever holds one."""
    at = {issue["path"]: issue for issue in result.get("issues", ()) if "url" in issue}
    steps = ((path.split("."), issue) for path, issue in at.items())
    return at, {".".join(names[:count]): issue for names, issue in steps for count in range(len(names))}


def _keyed(value: Any, keys: Sequence[str], place: str) -> Iterator[tuple[str, Json, Sequence[str]]]:
    """The records, each with its place and its key's fields. A key such as `products.sku` picks an array's items."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _keyed(item, keys, f"{place}.{index}".lstrip("."))
    elif isinstance(value, dict):
        values = dict(flattened(value))
        for name, items in values.items() if keys and keys[0] not in values else ():
            is_named = keys[0].startswith(f"{name}.")
            if is_named or (_holds_items(items) and keys[0] in items[0]):
                inner = [key.removeprefix(f"{name}.") for key in keys]
                yield from _keyed(items, inner, f"{place}.{name}".lstrip("."))
                return
        yield place, value, keys


def _holds_items(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _no_such_key(keys: Sequence[str], record: Json) -> Exception:
    fields = ", ".join(name for name, _ in flattened(record))
    if not keys:
        return invalid(f"A list needs a key: the field that tells its records apart. They have {fields:.500}.")
    return invalid(f"The key `{', '.join(keys):.200}` is not a field of the records. They have {fields:.500}.")


def _storable(url: str) -> str:
    return url.encode(errors="backslashreplace").decode()


class _Comparison:
    def __init__(self, store: sqlite3.Connection, keys: Sequence[str], old: _Run, new: _Run) -> None:
        self._store, self._keys, self._old, self._new = store, keys, old, new
        self._lost = {site: names for site in old.records if (names := self._lost_by(site))}
        self._unread: defaultdict[str, list[Any]] = defaultdict(list)
        self._strangers = {is_new: self._strangers_of(is_new) for is_new in (False, True)}

    def changes(self) -> Iterator[Json]:
        """In the order of the new run, then what it lacks."""
        self._store.execute("CREATE TABLE changes (is_gone INTEGER, place INTEGER, change TEXT)")
        rows = self._store.execute("SELECT identity, is_new, rowid, record FROM records ORDER BY identity, rowid")
        for _, group in groupby(rows, lambda row: row[0]):
            for before, after, place in _paired(list(group)):
                for change in self._changes_of(before, after):
                    self._store.execute("INSERT INTO changes VALUES (?, ?, ?)", (not after, place, json.dumps(change)))
        for (change,) in self._store.execute("SELECT change FROM changes ORDER BY is_gone, place, rowid"):
            yield json.loads(change)
        for source, failure in self._new.failures.items():
            if source not in self._old.failures or source in self._unread:
                yield {"change": "failed"} | failure | {"unread": self._unread.get(source, [])}
        for site, names in self._lost.items():
            yield {"change": "lost", "key": site or None, "lost": sorted(names)}

    def _changes_of(self, before: _Record | None, after: _Record | None) -> Iterator[Json]:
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

    def _differences(self, before: _Record, after: _Record) -> Iterator[Json]:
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

    def _is_lost(self, record: _Record) -> bool:
        """With its key gone, no record of the site can be told from another."""
        lost = self._lost.get(record.site)
        names = {key.rpartition(".")[2] for key in self._keys} | set(self._keys)
        return bool(lost and (lost & names or not self._new.records[record.site]))

    def _failure_that_hides(self, record: _Record, *, in_new: bool) -> str | None:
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
        found = self._store.execute("SELECT 1 FROM inputs WHERE is_new = ? AND url = ?", (is_new, _storable(url)))
        return found.fetchone() is not None


def _paired(rows: list[tuple[str, int, int, str]]) -> Iterator[tuple[_Record | None, _Record | None, int]]:
    """Of the records with one key, those that are the same in both runs drop out, and the rest pair in order."""
    if len(rows) == 2 and rows[0][1] != rows[1][1] and rows[0][3] == rows[1][3]:
        return
    sides: tuple[list[tuple[int, _Record, str]], ...] = [], []
    for _, is_new, place, text in rows:
        record = _Record(*json.loads(text))
        sides[is_new].append((place, record, json.dumps([record.values, bool(record.failure)], sort_keys=True)))
    common = Counter(each[2] for each in sides[0]) & Counter(each[2] for each in sides[1])
    old, new = (list(_without(side, common.copy())) for side in sides)
    # Records with no key have nothing to pair them by.
    pairs = zip_longest(old, new) if not is_empty(record.key) else [*zip_longest(old, ()), *zip_longest((), new)]
    for before, after in pairs:
        yield before and before[1], after and after[1], (after or before)[0]


def _without(side: list[tuple[int, _Record, str]], common: Counter[str]) -> Iterator[Any]:
    for each in side:
        common[each[2]] -= 1
        if common[each[2]] < 0:
            yield each


def _differs(old: Any, new: Any, old_failed: object, new_failed: object) -> bool:
    """A null beside a failed page of the record says nothing."""
    if (old_failed and not new_failed and is_empty(old)) or (new_failed and not old_failed and is_empty(new)):
        return False
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return any(_differs(*pair, old_failed, new_failed) for pair in zip(old, new, strict=True))
    if isinstance(old, dict) and isinstance(new, dict):
        return any(_differs(old[name], new[name], old_failed, new_failed) for name in old.keys() & new.keys())
    return bool(old != new)


def _line(change: str, record: _Record) -> Json:
    return {"change": change, "key": record.key, "record": record.values}


def counted(changes: Iterable[Json], counts: Counter[str]) -> Iterator[Json]:
    counts.update(dict.fromkeys(KINDS, 0))
    for change in changes:
        counts[change["change"]] += 1
        yield change
