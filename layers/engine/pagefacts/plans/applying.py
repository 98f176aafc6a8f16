"""Running a plan on a page. Learned, cached, taught and supplied plans all end here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, TypeVar

from pagefacts.page import Page
from pagefacts.plans.extraction import Extraction, Origin
from pagefacts.plans.locating.finders import pinned_locators
from pagefacts.plans.locating.scope import LONG_LIST, Scope
from pagefacts.plans.model import FieldPlan, Locator, Plan, RecordLocator
from pagefacts.plans.reading import Cells, read_field
from pagefacts.plans.sources import ElementSource, Source
from pagefacts.plans.tracing import origin_of
from pagefacts.schema import Field, Kind, Schema, slots_of
from pagefacts.values import Context, certainty_of_dates

T = TypeVar("T")


@dataclass(slots=True)
class _Objects:
    """An array of objects: all their fields as one table, and for each record the rows that are its own."""

    table: "_Table"
    values: list[list[int] | None]


@dataclass(slots=True)
class _Table:
    size: int
    columns: dict[str, Cells | _Objects]
    confidences: dict[str, float]
    with_constants: set[str]


def apply(plan: Plan, page: Page, schema: Schema, context: Context, *, trace: bool = False) -> Extraction:
    source: Source = ElementSource(Scope.of_page(page))
    if schema.is_list:
        records = RecordLocator("css", schema.selector) if schema.selector else plan.records
        source = source.inner(records)[0] if records.kind != "page" else ElementSource(Scope(page, []))
    table = _table(plan, source, schema.slots, context, trace)
    rows = _records_among(table, plan, schema.required_paths) if schema.is_list else [0]
    fills = {slot.path: len(_filled(table, slot.path, rows)) / (len(rows) or 1) for slot in schema.slots}
    used = [(locators, weight) for locators, weight in _used(table, rows, plan.confidence) if locators]
    return Extraction(
        records=_nested(table, schema.fields, rows),
        fills=fills,
        fill_rate=sum([fills[path] for path in fills if path in schema.required_paths]) / len(schema.required_paths),
        confidence=_overall([(len(locators), weight) for locators, weight in used]),
        dropped=table.size - len(rows),
        from_payloads=bool(used) and all(each.kind == "payload" for locators, _ in used for each in locators),
        origins=[dict(_origins(table, schema.fields, row, "", plan.confidence)) for row in rows] if trace else [],
        scopes=[source.scope.records[row] if isinstance(source, ElementSource) else () for row in rows],
        columns=dict(_leaves(table)),
        source=source,
    )


def _overall(columns: list[tuple[int, float]]) -> float:
    """The mean over values, with at least half the doubt of the weakest column, which many sure ones would hide."""
    if not columns:
        return 0.0
    mean = sum([count * confidence for count, confidence in columns]) / sum([count for count, _ in columns])
    return min(mean, (1 + min([confidence for _, confidence in columns])) / 2)


def _leaves(table: _Table) -> Iterator[tuple[str, Cells]]:
    for path, column in table.columns.items():
        yield from _leaves(column.table) if isinstance(column, _Objects) else [(path, column)]


def _table(plan: Plan, source: Source, slots: tuple[Field, ...], context: Context, trace: bool) -> _Table:
    table = _Table(len(source), {}, {}, set())
    for slot in slots if table.size else ():
        if (field_plan := _plan_for(slot, plan.fields.get(slot.path))) is None:
            continue
        table.confidences[slot.path] = field_plan.confidence
        if slot.kind is not Kind.OBJECT:
            slot = slot.taken_as(field_plan.sense)
            sampled = table.size > LONG_LIST and not trace
            cells = table.columns[slot.path] = read_field(source, field_plan.locators, slot, context, sampled=sampled)
            if slot.kind in (Kind.DATE, Kind.DATE_TIME):
                table.confidences[slot.path] *= certainty_of_dates(cells.raws_of_values(), slot, context)
            if any(map(_is_constant, field_plan.locators)):
                table.with_constants.add(slot.path)
        elif field_plan.items is not None:
            table.columns[slot.path] = _objects(field_plan.items, source, slot, context, trace)
    return table


def _plan_for(slot: Field, planned: FieldPlan | None) -> FieldPlan | None:
    if slot.selector is None:
        return planned
    if slot.kind is not Kind.OBJECT:
        return FieldPlan(pinned_locators(slot), confidence=1.0)
    inner = planned.items.fields if planned and planned.items else {}
    return FieldPlan(confidence=1.0, items=Plan(RecordLocator("css", slot.selector), inner, 1.0))


def _objects(plan: Plan, source: Source, slot: Field, context: Context, trace: bool) -> _Objects:
    items, holders = source.inner(plan.records)
    table = _table(plan, items, slots_of(slot.children), context, trace)
    rows: list[list[int]] = [[] for _ in range(len(source))]
    for row in _records_among(table, plan, frozenset(table.columns)):
        rows[holders[row]].append(row)
    return _Objects(table, [own or None for own in rows])


def _records_among(table: _Table, plan: Plan, required: frozenset[str]) -> Sequence[int]:
    rows = _showing_any(table, sorted(required), range(table.size))
    return _showing_any(table, plan.records.needs, rows) if plan.records.needs else rows


def _showing_any(table: _Table, paths: Sequence[str], among: Sequence[int]) -> Sequence[int]:
    rows: set[int] = set()
    for path in paths:
        if len(rows) < len(among) and (column := table.columns.get(path)) is not None:
            filled = _filled(table, path, among)
            if isinstance(column, Cells) and path in table.with_constants:
                # A constant, such as "not sold out", is no sign that there is a record.
                filled = [row for row in filled if not _is_constant(column.locators[row])]
            if len(filled) == len(among):
                return among
            rows.update(filled)
    return sorted(rows)


def _is_constant(locator: Locator) -> bool:
    return locator.accessor.startswith("constant")


def _filled(table: _Table, path: str, rows: Sequence[int]) -> Sequence[int]:
    column = table.columns.get(path)
    if column is None:
        return ()
    return [row for row in rows if column.values[row] is not None] if None in column.values else rows


def _used(table: _Table, rows: Sequence[int], weight: float) -> Iterator[tuple[list[Locator], float]]:
    """For each leaf: the locator of every value that it has in these rows, and the confidence in them."""
    for path, column in table.columns.items():
        confidence = weight * table.confidences[path]
        if isinstance(column, _Objects):
            yield from _used(column.table, [item for row in rows for item in column.values[row] or ()], confidence)
        else:
            yield _picked(column.locators, _filled(table, path, rows)), confidence


def _nested(table: _Table, fields: tuple[Field, ...], rows: Sequence[int]) -> list[dict[str, Any]]:
    columns: list[Sequence[Any]] = []
    for field in fields:
        column = table.columns.get(field.path)
        if field.kind is Kind.OBJECT and not field.many:
            columns.append(_nested(table, field.children, rows))
        elif isinstance(column, _Objects):
            columns.append([_nested(column.table, field.children, column.values[row] or ()) or None for row in rows])
        else:
            columns.append([None] * len(rows) if column is None else _picked(column.values, rows))
    names = [field.name for field in fields]
    return list(map(dict, map(zip, repeat(names), zip(*columns, strict=True))))


def _picked(column: list[T], rows: Sequence[int]) -> list[T]:
    return column if len(rows) == len(column) else [column[row] for row in rows]


def _origins(
    table: _Table, fields: tuple[Field, ...], row: int, prefix: str, weight: float
) -> Iterator[tuple[str, Origin]]:
    for field in fields:
        key, column = prefix + field.name, table.columns.get(field.path)
        confidence = weight * table.confidences.get(field.path, 1.0)
        if field.kind is Kind.OBJECT and not field.many:
            yield from _origins(table, field.children, row, f"{key}.", weight)
        elif isinstance(column, _Objects):
            for index, item in enumerate(column.values[row] or ()):
                yield from _origins(column.table, field.children, item, f"{key}.{index}.", confidence)
        elif column is not None:
            for index, reading in enumerate(column[row]):
                yield f"{key}.{index}" if field.many else key, origin_of(reading, confidence)
