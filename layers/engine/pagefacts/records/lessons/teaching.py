"""A request's examples become lessons, beside those that the site already has."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pagefacts.learning.task import Example
from pagefacts.plans import FieldPlan, Plan, RecordLocator
from pagefacts.records.caching.recall import Recalled
from pagefacts.records.job import Draft, Job
from pagefacts.records.lessons.addresses import address_of
from pagefacts.records.lessons.bearing import Bearing, kinship_with
from pagefacts.records.lessons.documents import in_order
from pagefacts.records.lessons.guides import guide_of, laid_over, taught_part
from pagefacts.records.lessons.guiding import learn_under
from pagefacts.records.lessons.sales import struck_out
from pagefacts.records.stored.kinds import Kinship, sketch_of
from pagefacts.records.stored.lesson import Lesson, type_of
from pagefacts.schema import Field, Kind
from pagefacts.values import read_value

_LONGEST_EXAMPLE = 200
_MOST_ITEMS = 3
_MOST_OF_A_KIND = 4
_SURE = 0.9


def teach(job: Job, known: tuple[Lesson, ...], donor: Recalled | None) -> Draft:
    valued = {path for example in job.request.examples for path, value in example.values.items() if value is not None}
    examples = ({path: each.values[path] for path in each.values if path in valued} for each in job.request.examples)
    shown = job.learn(tuple(Example(values) for values in examples if values), are_callers=True)
    has_other_columns = bool(valued) and len(valued) < len(job.schema.slots)
    free = job.learn() if has_other_columns and not job.deadline.passed else shown
    if len(valued) == 1:
        shown = _confirmed(free, shown, *valued) or shown
    new = list(_lessons_in(shown, free, {lesson.field for lesson in known}))
    keep = partial(_with_new, job, new)
    lessons = keep(known)
    bearing = Bearing(job, lessons)
    newest = [lesson for lesson in lessons if lesson in new or lesson not in known]
    draft = bearing.noted_on(learn_under(bearing, donor, free, shown if valued else None, newest))
    return replace(draft, lessons=replace(draft.lessons, keep=keep if new and not job.deadline.passed else None))


def _confirmed(free: Draft, shown: Draft, path: str) -> Draft | None:
    """The unaided answer, where a lone value picks out one record of a sure column, but many of the one it taught."""
    job, field = free.job, free.plan.fields.get(path)
    slot = next((each for each in job.schema.slots if each.path == path and not each.many), None)
    if slot is None or field is None or field.confidence < _SURE:
        return None
    given = (read_value(each.values.get(path), slot, job.context) for each in job.request.examples)
    ours, theirs = ([row.get(path) for row in draft.rows] for draft in (free, shown))
    if not all(value is not None and ours.count(value) == 1 < theirs.count(value) for value in given):
        return None
    return replace(free, plan=replace(free.plan, fields={**free.plan.fields, path: replace(field, taught=True)}))


def _lessons_in(shown: Draft, free: Draft, taught_before: Collection[str]) -> Iterator[Lesson]:
    job, records = shown.job, replace(shown.plan.records, needs=())
    if job.schema.is_list and records.kind == "page":
        records = RecordLocator("css", "*")
    for slot in job.schema.slots:
        given = [example for example in job.request.examples if slot.path in example.values]
        value = next((each.values[slot.path] for each in given if each.values[slot.path] is not None), None)
        field = shown.plan.fields.get(slot.path)
        if value is not None and field and field.taught:
            fields = {slot.path: _steady(taught_part(field))}
        elif value is None and any(_denies(each, slot.path, (shown, free), taught_before) for each in given):
            fields = {}
        else:
            continue
        beside = tuple(sorted(other.path for other in job.schema.slots if other is not slot))
        url, sketch = address_of(job.url), job.page.derived(sketch_of)
        plan = Plan(records, fields, 1.0)
        is_struck = bool(fields and slot.kind is Kind.NUMBER and struck_out(guide_of(job, slot, plan), slot))
        yield Lesson(slot.path, type_of(slot), _short(value), url, plan, sketch, beside, is_struck)


def _denies(example: Example, path: str, drafts: Sequence[Draft], taught_before: Collection[str]) -> bool:
    """Whether a null is a correction. A whole record's null, where none was found anyway, says nothing of others."""
    others = [(name, value) for name, value in example.values.items() if value is not None]
    if not others or (path in taught_before and not drafts[0].job.schema.is_list):
        return True
    rows = (
        max(draft.rows, key=lambda row: sum(pair in row.items() for pair in others), default={}) for draft in drafts
    )
    return any(path in row for row in rows)


def _steady(field: FieldPlan) -> FieldPlan:
    """Without the figures of one page, so that teaching the same thing again changes no exported file."""
    items = field.items and replace(
        field.items, fields={path: _steady(each) for path, each in field.items.fields.items()}
    )
    return replace(field, fill=1.0, confidence=round(field.confidence, 2), items=items)


def _with_new(job: Job, new: Sequence[Lesson], known: tuple[Lesson, ...]) -> tuple[Lesson, ...]:
    lessons = list(known)
    slots = {slot.path: slot for slot in job.schema.slots}
    for lesson in new:
        rivals = [
            old
            for old in lessons
            if (old.field, old.is_of_list) == (lesson.field, lesson.is_of_list)
            and kinship_with(old, job) is Kinship.SAME
        ]
        kept = [old for old in rivals if _is_for_other_pages(old, lesson, slots[lesson.field], job)]
        for old in rivals:
            if old not in kept and not old.is_null and not lesson.is_null:
                lesson = _added_to(old, lesson)
        lessons = [*(old for old in lessons if old not in rivals), *kept[-_MOST_OF_A_KIND:], lesson]
    return in_order(lessons)


def _added_to(old: Lesson, new: Lesson) -> Lesson:
    """An array of objects has one lesson, which keeps the fields that were taught before and their examples."""
    own = new.plan.fields[new.field]
    if (field := laid_over(own, old.plan.fields[old.field])) == own:
        return new
    match old.example, new.example:
        case [dict(earlier), *_], [dict(first), *rest]:
            new = replace(new, example=[earlier | first, *rest])
    return replace(new, plan=replace(new.plan, fields={new.field: field}))


def _is_for_other_pages(old: Lesson, new: Lesson, slot: Field, job: Job) -> bool:
    """A lesson from another page that finds nothing here is not contradicted: one kind of page has its variants."""
    is_this_page = old.url == new.url and (job.fetched is not None or old.sketch == new.sketch)
    return not is_this_page and not old.is_null and not guide_of(job, slot, old.plan).values


def _short(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(name): _short(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_short(item) for item in value[:_MOST_ITEMS]]
    if value is None or isinstance(value, int | float):
        return value
    text = str(value)
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE]}…"
