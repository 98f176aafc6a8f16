"""One page under one request, and a draft answer for it."""

import gc
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Literal, NamedTuple
from urllib.parse import urlsplit
from zlib import crc32

from pagefacts import learning
from pagefacts.deadline import Deadline
from pagefacts.learning.task import Considered, Example, Learned, Task
from pagefacts.page import Page
from pagefacts.page.currency import context_for
from pagefacts.plans import Extraction, Plan, apply, with_fills
from pagefacts.ports import Fetched
from pagefacts.records.familiarity import Sight
from pagefacts.records.paths import Record, slot_values
from pagefacts.records.requests.request import RecordsRequest
from pagefacts.records.stored.entry import StoredPlan
from pagefacts.records.stored.lesson import Lesson
from pagefacts.records.validation import Issue, missing_fields

_MOST_TAGS_LEARNED = 100_000
_UNDECIDED = "The example's value is in several columns. Add an example in which they differ."


class Job:
    def __init__(self, request: RecordsRequest, deadline: Deadline, fetched: Fetched | None = None) -> None:
        self.request = request
        self.schema = request.schema
        self.deadline = deadline
        self.fetched = fetched
        self.url = fetched.url if fetched else request.url
        html, charset = (fetched.body, fetched.charset) if fetched else (request.html or "", request.charset)
        self.page = Page(html, request.base_url or self.url, charset)
        self.now = request.now or datetime.now(UTC)
        self.context = context_for(self.page, self.now, request.day_first, request.month_first)

    @property
    def host(self) -> str:
        return urlsplit(self.url or "").hostname or ""

    @cached_property
    def fingerprint(self) -> int:
        return len(self.page.source) << 32 | crc32(self.page.source)

    def is_among(self, fingerprints: Sequence[int]) -> bool:
        """Most pages differ in length, which spares the checksum."""
        return any(each >> 32 == len(self.page.source) and each == self.fingerprint for each in fingerprints)

    def apply(self, plan: Plan) -> Extraction:
        return apply(plan, self.page, self.schema, self.context)

    def sight(self, plan: Plan, extraction: Extraction) -> Sight:
        return Sight(plan, extraction, self.page, self.schema)

    def learn(self, examples: tuple[Example, ...] = (), *, are_callers: bool = False) -> "Draft":
        task = Task(self.page, self.schema, self.context, self.request.min_confidence, examples, self.deadline)
        learned = self._learned(task)
        issues = []
        # Only the caller's own examples are theirs to hear about.
        if are_callers:
            issues += [Issue(path, "The example's value was not found on this page.") for path in learned.untaught]
            issues += [Issue(path, _UNDECIDED) for path in learned.undecided]
        if self.deadline.passed:
            issues.append(Issue("", "Time ran out while learning, so this is the best plan found by then."))
        return Draft(
            self, learned.plan, learned.extraction, "learned", issues=tuple(issues), considered=learned.considered
        )

    def _learned(self, task: Task) -> Learned:
        learned = _from_excerpt(task) if self.page.tag_count > _MOST_TAGS_LEARNED else None
        if learned is None:
            return learning.learn(task)
        _make_room()
        extraction = self.apply(learned.plan)
        return replace(learned, plan=with_fills(learned.plan, extraction, learned.plan.fields), extraction=extraction)


def _from_excerpt(task: Task) -> Learned | None:
    """With no extraction, which would keep the excerpt in memory. None if the excerpt lacks an example."""
    from pagefacts.page.excerpt import excerpt_of

    if (excerpt := excerpt_of(task.page)) is None:
        return None
    learned = learning.learn(replace(task, page=excerpt))
    return None if learned.untaught else replace(learned, extraction=Extraction())


def _make_room() -> None:
    """A huge page's values need the 60 MB that the word table takes, and loading it again is little beside them."""
    from pagefacts.semantics.table import table

    table.cache_clear()
    gc.collect()


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Verdict(NamedTuple):
    """What the learner's answer showed about the stored plans."""

    confirmed: StoredPlan | None = None
    """The draft's stored plan, with this page added to what it knows."""
    refuted: tuple[StoredPlan, ...] = ()
    """Those that took the page for a familiar one, and gave another answer."""
    is_disputed: bool = False
    """Whether any that fills the page gave another answer, familiar or not."""


@dataclass(frozen=True, slots=True)
class Lessons:
    """The part that a site's lessons had in a draft."""

    in_force: tuple[str, ...] = ()
    """Names those that bear on the page. A stored plan answers only under the same ones."""
    taught: tuple[str, ...] = ()
    """The fields whose locators are a lesson's."""
    binding: tuple[str, ...] = ()
    """The fields that nothing but a lesson may fill."""
    keep: Callable[[tuple[Lesson, ...]], tuple[Lesson, ...]] | None = None
    """Adds what the request's examples taught to a site's lessons."""


@dataclass(frozen=True)
class Draft:
    """An answer that nothing has been stored for yet, so that a render or a model can still improve on it."""

    job: Job
    plan: Plan
    extraction: Extraction
    made_by: Literal["plan", "cache", "learned"]
    stored: StoredPlan | None = None
    """The cached plan that ran or, for a learned one, that it was mended from and supersedes."""
    issues: tuple[Issue, ...] = ()
    considered: tuple[Considered, ...] = ()
    llm_fields: tuple[str, ...] = ()
    unlocated: Mapping[str, str] = field(default_factory=dict)
    """The XPath of each value that a model gave and the plan does not, keyed like `0.price`."""
    usage: Usage = field(default_factory=Usage)
    lost_render: bool = False
    """Whether a browser ran too, and did no better."""
    verdict: Verdict | None = None
    """Set where the learner was asked."""
    lessons: Lessons = field(default_factory=Lessons)

    @property
    def taught_fields(self) -> list[str]:
        return [path for path in self.lessons.taught if self.extraction.fills.get(path)]

    @cached_property
    def rows(self) -> list[Record]:
        """Each record's values by slot path."""
        return [slot_values(record, self.job.schema.fields) for record in self.extraction.records]

    @property
    def open_paths(self) -> list[str]:
        """The required fields that are still missing."""
        schema = self.job.schema
        return [path for path in missing_fields(schema, self.extraction.fills) if path in schema.required_paths]


def taught_paths(plan: Plan) -> list[str]:
    return [path for path, planned in plan.fields.items() if planned.taught]


def inherited_paths(stored: StoredPlan) -> list[str]:
    """The fields that a model taught this plan, or an example did before there were lessons."""
    return [path for path in taught_paths(stored.plan) if path not in stored.taught]
