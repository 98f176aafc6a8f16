"""Comparing the learner's answer with the stored plans': one of them is confirmed, or mended, or none is."""

from collections.abc import Sequence
from dataclasses import replace

from pagefacts.plans import FieldPlan, with_fills
from pagefacts.records.caching.keeping import confirmed
from pagefacts.records.caching.recall import Recalled
from pagefacts.records.job import Draft, Verdict

MAX_LOCATORS = 6


def heal(fresh: Draft, tried: Sequence[Recalled]) -> Draft:
    """The data is always the fresh plan's."""
    if fresh.job.deadline.passed:
        # A search that was cut short refutes nothing.
        return next((each.draft for each in tried if each.fits and each.is_familiar), fresh)
    agreeing = [each for each in tried if each.draft.extraction.records == fresh.extraction.records]
    differing = [each for each in tried if each not in agreeing and each.fits]
    refuted = tuple(each.stored for each in differing if each.is_familiar)
    if same := max((each for each in agreeing if each.fits), key=lambda each: each.is_familiar, default=None):
        return replace(same.draft, verdict=Verdict(confirmed(same), refuted))
    for each in tried:
        if mended := _mended(each, fresh):
            return replace(mended, verdict=Verdict(refuted=tuple(one for one in refuted if one is not each.stored)))
    return replace(fresh, verdict=Verdict(refuted=refuted, is_disputed=bool(differing)))


def _mended(recalled: Recalled, fresh: Draft) -> Draft | None:
    """Where the stored plan only lacked values, it takes the new locators behind its own."""
    old = recalled.draft
    if old.plan != recalled.stored.plan or len(old.rows) != len(fresh.rows):
        return None
    pairs = list(zip(old.rows, fresh.rows, strict=True))
    if any(after.get(path) != value for before, after in pairs for path, value in before.items()):
        return None
    gained = {path for before, after in pairs for path in after.keys() - before.keys()} & fresh.plan.fields.keys()
    fields = {path: joined(old.plan.fields.get(path), fresh.plan.fields[path]) for path in sorted(gained)}
    if any(len(field.locators) == MAX_LOCATORS for field in fields.values()):
        # Another template's locator would have to give way, and its pages would be learned again.
        return None
    plan = replace(old.plan, fields={**old.plan.fields, **fields})
    extraction = fresh.job.apply(plan)
    if not gained or extraction.records != fresh.extraction.records:
        return None
    lessons = replace(fresh.lessons, taught=tuple(sorted({*fresh.lessons.taught, *recalled.stored.taught})))
    plan = with_fills(plan, extraction, gained)
    return replace(fresh, plan=plan, extraction=extraction, stored=recalled.stored, lessons=lessons)


def joined(first: FieldPlan | None, then: FieldPlan) -> FieldPlan:
    """A field that tries `first`'s locators, then the other's. The oldest give way when there are too many."""
    if first is None or first.items or then.items:
        return then
    added = tuple(locator for locator in then.locators if locator not in first.locators)
    kept = first.locators[: max(1, MAX_LOCATORS - len(added))]
    confidence = min(first.confidence, then.confidence)
    return replace(
        then, locators=(*kept, *added)[:MAX_LOCATORS], confidence=confidence, taught=first.taught or then.taught
    )
