"""A taught field, run by itself on a page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from selectolax.lexbor import LexborNode

from pagefacts.errors import PagefactsError
from pagefacts.learning.task import Example
from pagefacts.plans import FieldPlan, Plan, RecordLocator
from pagefacts.plans.applying import apply
from pagefacts.records.job import Job
from pagefacts.records.stored.lesson import Lesson
from pagefacts.schema import Field

_ANCHOR_RECORDS = 3
_KEPT_WHEN_EXTENDED = 0.8


@dataclass(frozen=True)
class Guide:
    path: str
    records: RecordLocator
    field: FieldPlan
    values: Mapping[int, Any]
    """By the identity of the record's element."""
    elements: Mapping[int, LexborNode]
    lesson: Lesson | None = None


def guide_of(job: Job, slot: Field, plan: Plan, lesson: Lesson | None = None) -> Guide:
    records, field = replace(plan.records, needs=()), plan.fields[slot.path]
    try:
        found = apply(Plan(records, {slot.path: field}), job.page, replace(job.schema, fields=(slot,)), job.context)
    except PagefactsError:
        # An imported selector may be no valid CSS.
        return Guide(slot.path, records, FieldPlan(), {}, {}, lesson)
    values = {
        scope[0].mem_id if scope else index: record[slot.name]
        for index, (record, scope) in enumerate(zip(found.records, found.scopes, strict=True))
        if record[slot.name] is not None
    }
    cells = found.columns.get(slot.path) if not slot.many else None
    pairs = zip(cells.found, cells.values, strict=True) if cells else ()
    places = [each and each[1] for each, value in pairs if value is not None]
    elements = {record: place for record, place in zip(values, places, strict=False) if isinstance(place, LexborNode)}
    return Guide(slot.path, records, field, values, elements, lesson)


def anchors(guides: Sequence[Guide]) -> tuple[Example, ...]:
    """Their values as examples, which hold the learner to the same records."""
    rows: dict[int, dict[str, Any]] = {}
    for guide in guides:
        for record in list(guide.values)[:_ANCHOR_RECORDS]:
            rows[record] = {each.path: _bare(each.values[record]) for each in guides if record in each.values}
    return tuple(map(Example, rows.values()))


def _bare(value: Any) -> Any:
    """Without the nulls of nested records, which would teach that there is no such value."""
    if isinstance(value, dict):
        return {name: _bare(item) for name, item in value.items() if item is not None}
    return [_bare(item) for item in value[:_ANCHOR_RECORDS]] if _is_objects(value) else value


def _is_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def taught_part(field: FieldPlan) -> FieldPlan:
    """An array's plan without the fields that the learner found unaided."""
    if field.items is None:
        return field
    fields = {path: taught_part(each) for path, each in field.items.fields.items() if each.taught}
    return replace(field, items=replace(field.items, records=replace(field.items.records, needs=()), fields=fields))


def laid_over(taught: FieldPlan, other: FieldPlan | None) -> FieldPlan:
    """A taught field. An array's items keep the other plan's remaining fields, where they are the same items."""
    if other is None or taught.items is None or other.items is None:
        return taught
    if replace(other.items.records, needs=()) != taught.items.records:
        return taught
    own = {path: laid_over(each, other.items.fields.get(path)) for path, each in taught.items.fields.items()}
    return replace(taught, items=replace(taught.items, fields={**other.items.fields, **own}))


def bears_out(rows: Sequence[Mapping[str, Any]], guide: Guide) -> bool:
    """Whether these records have the guide's values, and no others, in its field."""
    column = [row[guide.path] for row in rows if guide.path in row]
    return len(column) == len(guide.values) and all(_matches(column, list(guide.values.values())))


def extends(rows: Sequence[Mapping[str, Any]], guide: Guide) -> bool:
    """Whether these records have most of the guide's values, and more."""
    column = [repr(row[guide.path]) for row in rows if guide.path in row]
    kept = sum(map(set(column).__contains__, map(repr, guide.values.values())))
    return len(column) > len(guide.values) and kept >= _KEPT_WHEN_EXTENDED * len(guide.values)


def _matches(value: Any, wanted: Any) -> Iterator[bool]:
    if _is_objects(wanted) and isinstance(value, list):
        value = [item for item in value if any(item.get(name) is not None for name in _bare(wanted[0]))] or value
    if isinstance(wanted, dict) and isinstance(value, dict):
        for name, item in wanted.items():
            yield from _matches(value.get(name), item) if item is not None else ()
    elif isinstance(wanted, list) and isinstance(value, list) and len(value) == len(wanted):
        for ours, theirs in zip(value, wanted, strict=True):
            yield from _matches(ours, theirs)
    else:
        yield value == wanted
