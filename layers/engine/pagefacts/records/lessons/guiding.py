"""Learning a page around its taught fields, so that they stay as taught and the others are no worse for it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any

from pagefacts.plans import Plan, with_fills
from pagefacts.records.caching.recall import Recalled
from pagefacts.records.job import Draft, Job, Lessons, inherited_paths
from pagefacts.records.lessons.bearing import Bearing
from pagefacts.records.lessons.guides import Guide, anchors, bears_out, extends, guide_of, laid_over, taught_part
from pagefacts.records.lessons.sales import at_sale_prices
from pagefacts.records.stored.kinds import Kinship
from pagefacts.records.stored.lesson import Lesson, type_of
from pagefacts.schema import Field, Kind


def learn_under(
    bearing: Bearing, donor: Recalled | None, free: Draft, shown: Draft | None = None, new: Sequence[Lesson] = ()
) -> Draft:
    """`free` is the learner's own answer, `shown` its answer to the request's examples, and `new` their lessons."""
    job = bearing.job
    guides, empty = _from_lessons(bearing)
    for guide in _inherited(job, donor, {*guides, *empty}):
        # What the learner finds unaided may be the very guess that was corrected.
        if guide.values:
            guides[guide.path] = guide
        elif donor and donor.fits and guide.path not in job.schema.required_paths:
            empty[guide.path] = guide
    if not guides and not empty:
        return shown or free
    working = sorted(guides.values(), key=lambda guide: (guide.lesson not in new, guide.lesson is None))
    is_right_unaided = all(bears_out(free.rows, guide) for guide in working)
    guided = shown or (free if is_right_unaided else job.learn(anchors(working)))
    if not shown and _asks_for_another_list(working, free, guided):
        return free
    bases = [free.plan, guided.plan, *(replace(guided.plan, records=guide.records) for guide in working[:1])]
    drafts: list[tuple[list[bool], Draft]] = []
    for base in bases if job.schema.is_list else bases[:1]:
        built = _built_on(base, guided, working, empty)
        # Held to the taught records, the learner may find more of them, as when a thread first has nested replies.
        may_extend = base is guided.plan
        held = [bears_out(built.rows, guide) or (may_extend and extends(built.rows, guide)) for guide in working]
        drafts.append((held, built))
        if all(held):
            break
    # The first of the best: the unaided plan, wherever it is of the same records.
    draft = max(drafts, key=itemgetter(0))[1]
    return _without_copies(draft, guided, [guide.path for guide in working], empty)


def _from_lessons(bearing: Bearing) -> tuple[dict[str, Guide], dict[str, Guide | None]]:
    """The lessons that give values here, and the fields that must stay null."""
    guides: dict[str, Guide] = {}
    empty: dict[str, Guide | None] = {}
    for slot in bearing.job.schema.slots:
        related = bearing.by_field.get(slot.path, [])
        is_absent = any(lesson.is_null and kin is Kinship.SAME for lesson, kin in related)
        tried = [
            guide_of(bearing.job, slot, _retyped(lesson, slot), lesson)
            for lesson, kin in sorted(related, key=lambda each: -each.kinship)
            if not lesson.is_null and (kin is Kinship.SAME or not is_absent)
        ]
        if guide := next((each for each in tried if each.values), None):
            is_former = guide.lesson and guide.lesson.is_struck
            guides[slot.path] = guide if is_former else at_sale_prices(bearing.job, slot, guide)
        elif bearing.binds(slot.path):
            empty[slot.path] = next(iter(tried), None)
    return guides, empty


def _retyped(lesson: Lesson, slot: Field) -> Plan:
    """What the field was taken to mean holds only for the type that it had."""
    if lesson.type == type_of(slot):
        return lesson.plan
    field = replace(lesson.plan.fields[slot.path], sense=None)
    # Any text would resolve against the page's address, into a link that is not there.
    if slot.kind is Kind.URI and not lesson.type.startswith("uri") and "/" not in str(lesson.example):
        field = replace(field, locators=())
    return replace(lesson.plan, fields={slot.path: field})


def _inherited(job: Job, donor: Recalled | None, settled: Collection[str]) -> list[Guide]:
    if donor is None:
        return []
    plan, paths = donor.stored.plan, inherited_paths(donor.stored)
    plan = replace(plan, fields={path: taught_part(plan.fields[path]) for path in paths})
    return [guide_of(job, slot, plan) for slot in job.schema.slots if slot.path in paths and slot.path not in settled]


def _asks_for_another_list(guides: Sequence[Guide], free: Draft, guided: Draft) -> bool:
    """A page's reviews have a `title` too. The lessons are of other records if the schemas share nothing else."""
    schema = free.job.schema
    others = {slot.path for slot in schema.slots} - {guide.path for guide in guides}
    is_strange = all(
        guide.lesson and guide.lesson.beside and others.isdisjoint(guide.lesson.beside) for guide in guides
    )
    return schema.is_list and is_strange and free.extraction.fill_rate > guided.extraction.fill_rate


def _built_on(base: Plan, guided: Draft, guides: Sequence[Guide], empty: dict[str, Guide | None]) -> Draft:
    fields = {path: field for path, field in base.fields.items() if path not in empty}
    taught = {guide.path: guide for guide in (*guides, *filter(None, empty.values()))}
    for path, guide in taught.items():
        fields[path] = laid_over(laid_over(guide.field, base.fields.get(path)), guided.plan.fields.get(path))
    needs = base.records.needs if empty.keys().isdisjoint(base.records.needs) else ()
    confidence = max(base.confidence, guided.plan.confidence)
    draft = _running(Plan(replace(base.records, needs=needs), fields, confidence), guided)
    # Within other records than its own, a taught locator may find nothing where the learner's does.
    lost = [guide.path for guide in guides if not draft.extraction.fills.get(guide.path) and guide.path in base.fields]
    if lost:
        draft = _running(replace(draft.plan, fields=fields | {path: base.fields[path] for path in lost}), guided)
    by_lessons = (path for path, guide in taught.items() if guide.lesson and draft.plan.fields[path].taught)
    return replace(draft, lessons=Lessons(taught=tuple(sorted(by_lessons))))


def _without_copies(draft: Draft, guided: Draft, taught: list[str], empty: Collection[str]) -> Draft:
    """A field that had taken a taught field's values, or that had none, gets what the learner found beside them."""
    taken = [_column(draft, path) for path in taught]
    for slot in draft.job.schema.slots:
        column = _column(draft, slot.path)
        is_open = column in taken or not any(value is not None for value in column)
        if slot.path in taught or slot.path in empty or not is_open or column == _column(guided, slot.path):
            continue
        fields = {path: field for path, field in draft.plan.fields.items() if path != slot.path}
        if other := guided.plan.fields.get(slot.path):
            trial = _running(replace(draft.plan, fields=fields | {slot.path: other}), draft)
            if _column(trial, slot.path) == _column(guided, slot.path):
                draft = trial
                continue
        if column in taken:
            needs = tuple(path for path in draft.plan.records.needs if path != slot.path)
            draft = _running(
                replace(draft.plan, records=replace(draft.plan.records, needs=needs), fields=fields), draft
            )
    return draft


def _running(plan: Plan, draft: Draft) -> Draft:
    extraction = draft.job.apply(plan)
    return replace(draft, plan=with_fills(plan, extraction, plan.fields), extraction=extraction)


def _column(draft: Draft, path: str) -> list[Any]:
    return [row.get(path) for row in draft.rows]
