"""Where the records fall short of their schema. Types always hold, so only a missing value can."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pagefacts.records.paths import Record, leaves
from pagefacts.schema import Field, Kind, Schema

_LISTED_PER_FIELD = 20
_MISSING_BELOW = 0.5


@dataclass(frozen=True, slots=True)
class Issue:
    """A schema violation or a warning. `path` is empty where it concerns the whole page."""

    path: str
    message: str
    code: str | None = None
    """Where the issue is that a page went unread: the error's code, and for a record's own page its `url`."""
    url: str | None = None

    def to_dict(self) -> dict[str, str]:
        unread = {"code": self.code, "url": self.url}
        return {"path": self.path, "message": self.message} | {key: value for key, value in unread.items() if value}


def missing_fields(schema: Schema, fills: Mapping[str, float]) -> list[str]:
    return [slot.path for slot in schema.slots if fills.get(slot.path, 0.0) < _MISSING_BELOW]


def violations(schema: Schema, records: list[Record], fills: Mapping[str, float]) -> list[Issue]:
    if not any(_may_have_gaps(slot, fills) for slot in schema.slots):
        return []
    places: dict[str, list[str]] = defaultdict(list)
    for index, record in enumerate(records):
        for path, place in _gaps(record, schema.fields, f"{index}." if schema.is_list else ""):
            places[path].append(place)
    issues = []
    for path, gaps in places.items():
        if len(records) > 1 and fills.get(path) == 0:
            issues.append(Issue(path, f"Required, but found in none of the {len(records)} records."))
            continue
        issues += [Issue(place, "Required, but not found.") for place in gaps[:_LISTED_PER_FIELD]]
        if len(gaps) > _LISTED_PER_FIELD:
            issues.append(Issue(path, f"Required, but not found in {len(gaps) - _LISTED_PER_FIELD} more places."))
    return issues


def _may_have_gaps(slot: Field, fills: Mapping[str, float]) -> bool:
    return slot.kind is Kind.OBJECT or (slot.required and fills.get(slot.path, 0.0) < 1)


def _gaps(record: Mapping[str, Any], fields: Iterable[Field], prefix: str) -> Iterator[tuple[str, str]]:
    """(field path, place in the data) of each required value that is absent."""
    for field in fields:
        value = record.get(field.name)
        if field.kind is not Kind.OBJECT or (field.many and not value):
            if field.required and (value is None or value == []):
                yield field.path, prefix + field.name
        elif field.many:
            for index, item in enumerate(value or ()):
                yield from _gaps(item, field.children, f"{prefix}{field.name}.{index}.")
        elif field.required or any(leaves(value)):
            yield from _gaps(value or {}, field.children, f"{prefix}{field.name}.")
