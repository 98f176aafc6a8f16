"""A result as flat rows, for the formats that have columns."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pagefacts.saved_results import flattened, page_of

_INDEX = re.compile(r"\.\d+(?![^.])")

Result = Mapping[str, Any]
"""A response body of any route, or `{url, error}`."""
Row = dict[str, Any]
Lead = Callable[[Result], Row]
"""Gives the columns that go before a result's own."""


@dataclass(frozen=True)
class Sheet:
    paths: Sequence[str] = ()
    """The records' columns, if every result has the same: CSV then starts before the last result is in."""
    rows: str = ""
    """The nested array whose items each get a row."""
    columns: Sequence[str] = ()
    """Keys of the result, which go after the record's own."""
    required: frozenset[str] = frozenset()
    """The fields whose absence is worth a warning."""

    def header(self, lead: Lead | None) -> list[str]:
        own = _with_extras(dict.fromkeys(self.paths), dict.fromkeys(self.columns))
        return list(led(own, lead({}) if lead else {})) if self.paths else []

    def rows_of(self, result: Result, lead: Lead | None) -> Iterator[Row]:
        """One row a record, with nested keys dotted; or one row a fact or a suggestion."""
        leading, unread = lead(result) if lead else {}, _Unread(result)
        for place, row in self._own_rows(result):
            issues = unread.of(place)
            extras = {key: result.get(key) for key in self.columns}
            if "error" in extras:
                extras["error"] = "; ".join(issue["message"] for issue in issues) or None
            # A batch job's rows have a column for the code.
            coded = {"error": issues[0]["code"]} if issues and "error" in leading else {}
            yield led(_with_extras(row, extras), leading | coded)
        if "error" in result and "error" in self.columns and "error" not in leading:
            failure = {"error": f"{result['error']['code']}: {result['error']['detail']}"}
            yield led(_with_extras(dict.fromkeys(self.paths), dict.fromkeys(self.columns) | failure), leading)

    def spreads(self, result: Result) -> bool:
        """Whether any of its records has the array that `rows` names."""
        return any(f".{self.rows}." in _INDEX.sub("", f".{place}") + "." for place, _ in self._own_rows(result))

    def _own_rows(self, result: Result) -> Iterator[tuple[str, Row]]:
        """Each with its place in the data, such as `3.variants.1`."""
        data = result.get("data")
        if isinstance(data, list):
            for index, record in enumerate(data):
                yield from self._spread(dict(flattened(record)), str(index), "")
        elif "data" in result:
            yield from self._spread(dict(flattened(data or {})), "", "")
        elif "suggestions" in result:
            yield from (("", dict(suggestion)) for suggestion in result["suggestions"])
        else:
            for path, fact in result.get("facts", {}).items():
                yield "", {"path": path} | {key: fact[key] for key in ("value", "confidence", "source")}

    def _spread(self, row: Row, place: str, done: str) -> Iterator[tuple[str, Row]]:
        """A record with no items keeps its row. `done` is the array that has been spread already."""
        on_the_way = (name for name in row if f"{self.rows}.".startswith(f"{name}.") and len(name) > len(done))
        if (array := next(on_the_way, None)) is None or not isinstance(row[array] or [], list):
            yield place, row
            return
        names = list(row)
        at, inner = names.index(array), f"{place}.{array.removeprefix(done)}".replace("..", ".").strip(".")
        items: list[Any] = row[array] or [{}]
        for index, item in enumerate(items):
            cells = flattened(item, f"{array}.") if isinstance(item, dict) else [(array, item)]
            pairs = [
                *((name, row[name]) for name in names[:at]),
                *cells,
                *((name, row[name]) for name in names[at + 1 :]),
            ]
            yield from self._spread(dict(pairs), f"{inner}.{index}", array)


class _Unread:
    """The records' own pages that failed, by the place of their record."""

    def __init__(self, result: Result) -> None:
        self._at: defaultdict[str, list[Result]] = defaultdict(list)
        self._below: defaultdict[str, list[Result]] = defaultdict(list)
        for issue in result.get("issues", ()):
            if "url" in issue:
                *holders, place = _steps_to(issue["path"])
                self._at[place].append(issue)
                for holder in holders:
                    self._below[holder].append(issue)

    def of(self, place: str) -> list[Result]:
        return [issue for step in _steps_to(place) for issue in self._at.get(step, ())] + self._below.get(place, [])


def _steps_to(place: str) -> list[str]:
    names = place.split(".") if place else []
    return [".".join(names[:count]) for count in range(len(names) + 1)]


def led(row: Row, leading: Row) -> Row:
    return _unlike(row, leading) | row


def _with_extras(row: Row, extras: Row) -> Row:
    return row | _unlike(row, extras)


def _unlike(row: Row, others: Row) -> Row:
    """A field keeps its name, so another column of the same name gets an underscore."""
    return {f"_{name}" if name in row else name: value for name, value in others.items()}


def page_column(result: Result) -> Row:
    return {"page": page_of(result)}
