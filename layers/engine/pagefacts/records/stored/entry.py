"""What the selector cache holds for one site and schema, and what the pipeline asks of its store."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from pagefacts.plans import Plan
from pagefacts.records.familiarity import Experience
from pagefacts.records.stored.lesson import Lesson

COUNTED_PLANS = 4
"""The last of these shares its counter with all those behind it."""


class Key(NamedTuple):
    etld1: str
    schema_hash: str


@dataclass(frozen=True, slots=True)
class StoredPlan:
    plan: Plan
    min_confidence: float
    """The threshold that it was learned under."""
    pages: tuple[int, ...] = ()
    """Fingerprints of the latest pages on which it gave the learner's answer."""
    hosts: tuple[str, ...] = ()
    experience: Experience = field(default_factory=Experience)
    probation: int = 0
    """How many more pages must agree with it before it answers unchecked."""
    lessons: tuple[str, ...] = ()
    """Those that bore on its page."""
    taught: tuple[str, ...] = ()
    """The fields whose locators are a lesson's."""
    is_supplied: bool = False
    """Learned from markup that an API caller sent, so no fetched page may use it."""
    successes: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Notes:
    """What was found out about a site besides its plans. Each number is the Unix time when the note lapses."""

    render_until: int = 0
    static_until: int = 0
    """A render gave no more than the plain page did."""
    unanswered: Mapping[str, int] = field(default_factory=dict)
    """Fields that a model could not find, by template and path."""


@dataclass(frozen=True, slots=True)
class Entry:
    revision: str
    """Changes whenever the plans do. Every write is conditional on it."""
    plans: tuple[StoredPlan, ...] = ()
    """The current plan, then the site's others."""
    failures: int = 0
    notes: Notes = field(default_factory=Notes)
    updated_at: int = 0


class CacheError(Exception):
    """The store is down, throttled, or holds an entry of a newer format."""


class CorruptEntryError(CacheError):
    """An entry that cannot be read, but may be written over at `revision`."""

    def __init__(self, reason: str, revision: str) -> None:
        super().__init__(reason)
        self.revision = revision


class UnreadableLessonsError(CacheError):
    """A site's lessons are damaged or of a newer format. Teaching never writes over them."""


class PlanStore(Protocol):
    """A write whose condition fails changes nothing and raises nothing. Any other failure is a CacheError."""

    def read(self, key: Key) -> Entry | None: ...

    def replace(self, key: Key, entry: Entry, over: str | None) -> bool:
        """Store `entry` if the revision is still `over`, or, with None, if there is no entry."""

    def annotate(self, key: Key, revision: str, notes: Notes) -> None: ...

    def count(self, key: Key, revision: str, position: int | None) -> None:
        """A success for the plan at `position`, or, with None, a failure of them all."""

    def flush(self) -> None:
        """Write the counts that are being held."""

    def read_lessons(self, site: str) -> tuple[Lesson, ...]: ...

    def change_lessons(self, site: str, change: Callable[[tuple[Lesson, ...]], tuple[Lesson, ...]]) -> None:
        """Store what `change` makes of the site's lessons. It is called again if another writer came first."""
