"""Which plans an entry holds after the learner has seen a page, and how far each is trusted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from pagefacts.plans import Plan, plan_to_dict
from pagefacts.records.caching.recall import Recalled, bears_thin_plans, is_thin
from pagefacts.records.familiarity import Experience
from pagefacts.records.job import Draft, Verdict, inherited_paths
from pagefacts.records.stored.entry import StoredPlan
from pagefacts.records.stored.lesson import Lesson

T = TypeVar("T")

MAX_PLANS = 24
MAX_SUPPLIED_PLANS = 8
_PAGES_KEPT = 4
_HOSTS_KEPT = 8
_SURE, _LIKELY = 0.9, 0.7


def confirmed(recalled: Recalled) -> StoredPlan:
    """The stored plan, once it has given the learner's answer on this page."""
    stored, job = recalled.stored, recalled.job
    is_another_page = job.fingerprint not in stored.pages
    return replace(
        stored,
        min_confidence=min(stored.min_confidence, job.request.min_confidence),
        pages=_latest(stored.pages, job.fingerprint, _PAGES_KEPT),
        hosts=_latest(stored.hosts, job.host, _HOSTS_KEPT),
        experience=stored.experience.including(recalled.sight),
        probation=max(0, stored.probation - is_another_page),
        successes=stored.successes + 1,
    )


def revised(
    plans: Sequence[StoredPlan], draft: Draft, lessons: Sequence[Lesson], is_supplied: bool
) -> tuple[tuple[StoredPlan, ...], bool]:
    """The entry's plans, and whether the draft's has become the current one."""
    if draft.job.deadline.passed:
        return tuple(plans), False
    verdict = draft.verdict or Verdict()
    own = [stored for stored in plans if stored.is_supplied == is_supplied]
    others = [stored for stored in plans if stored.is_supplied != is_supplied]
    new = _to_store(draft, verdict, is_supplied) if draft.made_by == "learned" else None
    is_current = new is not None and not is_thin(new.plan, draft.job)
    if new or verdict.confirmed:
        own = [after for stored in own if (after := _judged(stored, verdict)) and _is_in_date(stored, lessons)]
    if new:
        own = [stored for stored in own if not _is_superseded(stored, new, draft)]
        room = (MAX_SUPPLIED_PLANS if is_supplied else MAX_PLANS) - 1
        # A thin plan may be a wall's or an error page's, so it takes no better one's place.
        if is_current:
            own = [new, *_trimmed(own, room)]
        elif len(own) <= room or is_thin(own[-1].plan, draft.job):
            own = [*own[:room], new]
    elif verdict.confirmed and draft.stored in own:
        own[own.index(draft.stored)] = verdict.confirmed
    elif verdict.confirmed and is_supplied:
        # A fetched page's plan learns nothing from supplied markup: a copy of it does.
        copy = replace(verdict.confirmed, is_supplied=True)
        own = [copy, *(stored for stored in own if stored.plan != copy.plan)][:MAX_SUPPLIED_PLANS]
    return (*others, *own) if is_supplied else (*own, *others), is_current


def _to_store(draft: Draft, verdict: Verdict, is_supplied: bool) -> StoredPlan | None:
    job, plan = draft.job, draft.plan
    extraction = job.apply(plan) if draft.unlocated else draft.extraction
    is_short = extraction.fill_rate < job.request.relearn_threshold
    if not any(extraction.fills.values()) or (is_short and not bears_thin_plans(job.request)):
        return None
    before = verdict.confirmed or draft.stored
    is_contested = bool(verdict.refuted) or verdict.is_disputed
    probation = max(_probation_of(plan, draft), is_contested, is_short and not draft.lessons.taught)
    return StoredPlan(
        plan,
        job.request.min_confidence,
        pages=(job.fingerprint,),
        hosts=_latest(before.hosts if before else (), job.host, _HOSTS_KEPT),
        experience=(before.experience if before else Experience()).including(job.sight(plan, extraction)),
        probation=min(probation, before.probation + 1) if before else probation,
        lessons=draft.lessons.in_force,
        taught=draft.lessons.taught,
        is_supplied=is_supplied,
    )


def _probation_of(plan: Plan, draft: Draft) -> int:
    weakest = min([plan.confidence, *(field.confidence for field in plan.fields.values() if not field.taught)])
    is_short_list = draft.job.schema.is_list and len(draft.extraction.records) < 3
    return 2 if weakest < _LIKELY else int(weakest < _SURE or is_short_list)


def _judged(stored: StoredPlan, verdict: Verdict) -> StoredPlan | None:
    """A plan that was trusted gets one more page to prove itself on."""
    if stored not in verdict.refuted:
        return stored
    return None if stored.probation and not inherited_paths(stored) else replace(stored, probation=1)


def _is_in_date(stored: StoredPlan, lessons: Sequence[Lesson]) -> bool:
    known = {lesson.id for lesson in lessons}
    return all(name.rstrip("!") in known for name in stored.lessons) or bool(inherited_paths(stored))


def _is_superseded(stored: StoredPlan, new: StoredPlan, draft: Draft) -> bool:
    if stored == draft.stored:
        return True
    # Stored plans hold rounded figures, so they are compared as they are written.
    is_same = plan_to_dict(stored.plan) == plan_to_dict(new.plan)
    is_of_this_page = stored.pages == new.pages and set(inherited_paths(stored)) <= set(inherited_paths(new))
    return (is_same and stored.lessons == new.lessons) or is_of_this_page


def _trimmed(plans: list[StoredPlan], room: int) -> list[StoredPlan]:
    """The oldest go first, but what was taught goes last."""
    kept = sorted(range(len(plans)), key=lambda place: not inherited_paths(plans[place]))[:room]
    return [plans[place] for place in sorted(kept)]


def _latest(items: tuple[T, ...], item: T, most: int) -> tuple[T, ...]:
    return items if item in items else (*items, item)[-most:]
