"""A first answer for one page: from the caller's plan, their examples, the cache or the learner."""

from pagefacts.records.caching.memory import Memory
from pagefacts.records.caching.recall import Recalled
from pagefacts.records.job import Draft, Job, inherited_paths
from pagefacts.records.lessons.bearing import Bearing
from pagefacts.records.validation import Issue


def draft_for(job: Job, memory: Memory) -> Draft:
    if plan := job.request.plan:
        strangers = plan.fields.keys() - {slot.path for slot in job.schema.slots}
        issues = tuple(Issue(path, "In the plan, but not in the schema.") for path in sorted(strangers))
        return Draft(job, plan, job.apply(plan), "plan", issues=issues)
    if job.request.examples:
        from pagefacts.records.lessons.teaching import teach

        memory.take_turn(job.deadline)
        return teach(job, memory.lessons, _donor(job, memory))

    bearing, tried = _try_stored(job, memory)
    if not _has_answer(tried) and memory.take_turn(job.deadline, is_miss=not any(each.fits for each in tried)):
        bearing, tried = _try_stored(job, memory)
    if _has_answer(tried):
        return bearing.noted_on(tried[-1].draft)

    from pagefacts.records.caching.healing import heal
    from pagefacts.records.lessons.guiding import learn_under

    return bearing.noted_on(heal(learn_under(bearing, _donor(job, memory), job.learn()), tried))


def _try_stored(job: Job, memory: Memory) -> tuple[Bearing, list[Recalled]]:
    """The one that may answer, if any, comes last."""
    bearing, tried = Bearing(job, memory.lessons), []
    for recalled in memory.recall(job, [stored for stored in memory.plans if stored.lessons == bearing.in_force]):
        tried.append(recalled)
        if recalled.is_sound and not recalled.sight.gaps:
            return bearing, tried
    # A plan from a page that lacked a field must not hide it where another, which knows this page too, finds it.
    familiar = (each for each in tried if each.is_sound or (each.fits and each.is_familiar))
    best = max(familiar, key=lambda each: (-len(each.sight.gaps), each.is_sound), default=None)
    return bearing, sorted(tried, key=lambda each: each is best)


def _has_answer(tried: list[Recalled]) -> bool:
    return bool(tried) and tried[-1].is_sound


def _donor(job: Job, memory: Memory) -> Recalled | None:
    """The stored plan that best fills this page, of those with taught fields that no lesson holds."""
    donors = memory.recall(job, [stored for stored in memory.plans if inherited_paths(stored)])
    return max(donors, key=lambda each: sum(each.extraction.fills.values()), default=None)
