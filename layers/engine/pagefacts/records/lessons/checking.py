"""The requests that show whether lessons still give values on the pages that they were taught on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pagefacts.plans import FieldPlan, plan_to_dict
from pagefacts.records.stored.lesson import Lesson


def trials_of(lessons: Sequence[Lesson]) -> Iterator[tuple[dict[str, Any], list[Lesson]]]:
    """A body for the records route, and the lessons that it tries. Those of one page and list share a fetch."""
    waiting = [lesson for lesson in lessons if not lesson.is_null]
    while waiting:
        first, together = waiting[0], dict[str, Lesson]()
        for lesson in waiting:
            if (lesson.url, lesson.plan.records) == (first.url, first.plan.records):
                together.setdefault(lesson.field.partition(".")[0], lesson)
        tried = list(together.values())
        waiting = [lesson for lesson in waiting if lesson not in tried]
        record: dict[str, Any] = {}
        for lesson in tried:
            _declare(record, lesson.field, _type(lesson.field, lesson.type, lesson.plan.fields[lesson.field]))
        plan = replace(first.plan, fields={lesson.field: lesson.plan.fields[lesson.field] for lesson in tried})
        yield {"url": first.url, "schema": [record] if first.is_of_list else record, "plan": plan_to_dict(plan)}, tried


def gives_values(lesson: Lesson, data: Any) -> bool:
    values = data if isinstance(data, list) else [data]
    for name in lesson.field.split("."):
        values = [value.get(name) for value in values if isinstance(value, dict)]
    return any(value is not None for value in values)


def _type(path: str, name: str, field: FieldPlan) -> Any:
    if field.items is None:
        return name
    item: dict[str, Any] = {}
    for inner, planned in field.items.fields.items():
        _declare(item, inner.removeprefix(f"{path}."), _type(inner, "string", planned))
    return [item]


def _declare(record: dict[str, Any], path: str, kind: Any) -> None:
    *groups, name = path.split(".")
    for group in groups:
        record = record.setdefault(group, {})
    record[name] = kind
