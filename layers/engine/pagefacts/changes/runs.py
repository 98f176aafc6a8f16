"""One run's result lines, taken apart into keyed records."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pagefacts.records.paths import is_empty
from pagefacts.records.site import site_of
from pagefacts.saved_results import flattened, page_of

Json = dict[str, Any]
_PAGE_KEYS: tuple[list[str], ...] = ([], ["url"])


@dataclass(slots=True)
class Record:
    site: str
    key: Any
    source: str
    """The URL of the input that gave it."""
    values: Json
    failure: Json | None
    """The issue of its own page, if that failed."""


@dataclass
class Run:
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


def load(store: sqlite3.Connection, results: Iterable[Json], keys: Sequence[str], is_new: bool) -> Run:
    run, source = Run(), ""
    for result in results:
        # A job writes a line for each page of a walk, and those are one input.
        source = source if result.get("pageNumber", 1) > 1 else page_of(result)
        site = site_of(result.get("url") or source) or ""
        store.execute("INSERT OR IGNORE INTO inputs VALUES (?, ?)", (is_new, storable(source)))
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


def _records_in(result: Json, keys: Sequence[str], run: Run) -> Iterator[tuple[Any, bool, Json, Json | None]]:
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


def storable(url: str) -> str:
    return url.encode(errors="backslashreplace").decode()
