"""Whether a stored plan may answer for this page without the learner."""

from dataclasses import dataclass, replace
from functools import cached_property

from pagefacts.plans import Extraction, Plan
from pagefacts.records.familiarity import Sight
from pagefacts.records.job import Draft, Job, Lessons
from pagefacts.records.requests.request import RecordsRequest
from pagefacts.records.stored.entry import StoredPlan

_LOOK_AT_HITS = (4, 16)
_LOOK_EVERY_HITS = 64


@dataclass(frozen=True, eq=False)
class Recalled:
    """A stored plan, run on the page."""

    job: Job
    stored: StoredPlan
    extraction: Extraction
    is_idle: bool

    @cached_property
    def sight(self) -> Sight:
        return self.job.sight(self.stored.plan, self.extraction)

    @cached_property
    def draft(self) -> Draft:
        job, plan = self.job, _above(self.stored, self.job.request.min_confidence)
        extraction = self.extraction if plan == self.stored.plan else job.apply(plan)
        return Draft(job, plan, extraction, "cache", self.stored, lessons=Lessons(taught=self.stored.taught))

    @property
    def fits(self) -> bool:
        """It fills enough, or was stored for pages that have no more to give."""
        request = self.job.request
        if self.draft.extraction.fill_rate >= request.relearn_threshold:
            return True
        return bears_thin_plans(request) and is_thin(self.stored.plan, self.job)

    @cached_property
    def is_familiar(self) -> bool:
        return self.stored.experience.knows(self.sight)

    @cached_property
    def is_sound(self) -> bool:
        stored, gaps = self.stored, self.sight.gaps
        if not self.fits or (gaps and self.job.request.min_confidence < stored.min_confidence):
            return False
        # Learning is deterministic: a page that it has been checked on has nothing more to give.
        if stored.experience.marks and self.job.is_among(stored.pages):
            return True
        return not stored.probation and self.is_familiar and not (gaps and self._is_worth_a_look())

    def _is_worth_a_look(self) -> bool:
        hit = self.stored.successes + 1
        is_time = self.is_idle or hit in _LOOK_AT_HITS or hit % _LOOK_EVERY_HITS == 0
        return is_time or self.stored.experience.may_fill_a_gap(self.sight, self.job.fingerprint)


def is_thin(plan: Plan, job: Job) -> bool:
    """Whether it filled less than the threshold even on its own page, as where a site lacks required fields."""
    required = [slot for slot in job.schema.slots if slot.path in job.schema.required_paths]
    fills = [plan.fields[slot.path].fill if slot.path in plan.fields else bool(slot.selector) for slot in required]
    return sum(fills) / len(fills) < job.request.relearn_threshold


def bears_thin_plans(request: RecordsRequest) -> bool:
    """A caller who raises the threshold is held to it."""
    return request.relearn_threshold <= RecordsRequest.relearn_threshold


def _above(stored: StoredPlan, min_confidence: float) -> Plan:
    """The plan without the fields that a stricter caller would not have been given."""
    plan = stored.plan
    if min_confidence <= stored.min_confidence:
        return plan
    fields = {path: field for path, field in plan.fields.items() if field.taught or field.confidence >= min_confidence}
    return replace(plan, fields=fields)
