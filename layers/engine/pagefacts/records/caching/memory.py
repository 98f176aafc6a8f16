"""One request's dealings with the selector cache. A store that fails costs speed only."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from os import urandom
from typing import Literal, TypeVar
from weakref import WeakValueDictionary

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.records.caching.recall import Recalled
from pagefacts.records.job import Draft, Job
from pagefacts.records.stored.entry import (
    CacheError,
    CorruptEntryError,
    Entry,
    Key,
    Notes,
    PlanStore,
    StoredPlan,
    UnreadableLessonsError,
)
from pagefacts.records.stored.lesson import Lesson
from pagefacts.records.validation import Issue

CacheOutcome = Literal["hit", "miss", "relearned", "off"]
LearningTurn = Callable[[str], AbstractContextManager[object]]
"""Given a site and schema's key, keeps other processes from learning it at the same time."""
T = TypeVar("T")

_LONGEST_WAIT_SECONDS = 30.0
_LOOK_AFTER_IDLE_SECONDS = 24 * 3600
_UNREADABLE = "The cache's entry was unreadable, which costs speed only"


@dataclass
class _Turn:
    """Lets one thread at a time learn a site, so that the others find its plan."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    writes: int = 0


_turns: WeakValueDictionary[tuple[int, Key], _Turn] = WeakValueDictionary()
_turns_lock = threading.Lock()


class Memory:
    """With no store or no site, it remembers nothing."""

    def __init__(
        self,
        store: PlanStore | None,
        site: str | None,
        schema_hash: str,
        lease: LearningTurn | None,
        *,
        is_supplied: bool,
    ) -> None:
        self.site = site
        self.is_supplied = is_supplied
        """Whether the page is markup from a caller, which must not change what fetched pages give."""
        self.lessons: tuple[Lesson, ...] = ()
        self._all_plans: tuple[StoredPlan, ...] = ()
        self._failures = 0
        self.notes = Notes()
        """Assign to this, and `settle` stores it."""
        self.issues: list[Issue] = []
        self.has_failed = self.has_stored = False
        self.updated_at = 0
        self._store = store if site else None
        self._key = Key(site or "", schema_hash)
        self._revision: str | None = None
        self._stored_notes = self.notes
        self._discarded: list[StoredPlan] = []
        self._lease = lease
        self._held: ExitStack | None = None
        self._is_down = self._is_corrupt = self._has_read_lessons = False
        if self._store:
            with _turns_lock:
                self._turn = _turns.setdefault((id(store), self._key), _Turn())
            self._read()

    @property
    def plans(self) -> list[StoredPlan]:
        return [stored for stored in self._all_plans if self.is_supplied or not stored.is_supplied]

    def take_turn(self, deadline: Deadline, *, is_miss: bool = False) -> bool:
        """Wait for whoever else is learning this site. True if the entry was then read again."""
        if not self._store or self._held or self._is_down:
            return False
        self._held = ExitStack()
        if self._turn.lock.acquire(timeout=min(_LONGEST_WAIT_SECONDS, deadline.remaining / 2)):
            self._held.callback(self._turn.lock.release)
        if self._lease and is_miss:
            self._held.enter_context(self._lease("#".join(self._key)))
        elif self._turn.writes == self._writes_seen:
            return False
        self._read()
        return True

    def end_turn(self) -> None:
        held, self._held = self._held, None
        if held:
            held.close()

    def recall(self, job: Job, plans: list[StoredPlan]) -> Iterator[Recalled]:
        """Each of these plans that gives a value here, those of the page's own host first."""
        is_idle = time.time() - self.updated_at > _LOOK_AFTER_IDLE_SECONDS
        host = job.host if len(plans) > 1 else ""
        for stored in sorted(plans, key=lambda stored: host not in stored.hosts):
            try:
                extraction = job.apply(stored.plan)
            except PagefactsError as error:
                self._discard(stored, error.detail)
                continue
            if any(extraction.fills.values()):
                yield Recalled(job, stored, extraction, is_idle)

    def _discard(self, stored: StoredPlan, reason: str) -> None:
        """Leave a plan that cannot run out of the next write."""
        self._discarded.append(stored)
        self._warn_of_damage(reason)

    def settle(self, draft: Draft) -> CacheOutcome:
        """Keep the lessons, and then the new plan, or else count the hit or the failure."""
        if not self._store:
            return "off"
        if draft.lessons.keep:
            self._keep_lessons(draft.lessons.keep)
        is_hit = draft.made_by == "cache"
        if draft.verdict or not is_hit:
            from pagefacts.records.caching.keeping import revised

            kept = [stored for stored in self._all_plans if stored not in self._discarded]
            plans, is_new = revised(kept, draft, self.lessons, self.is_supplied)
            if plans != tuple(kept):
                outcome: CacheOutcome = "hit" if is_hit else "relearned" if is_new and self.plans else "miss"
                has_won = self._write(plans, 0 if is_new else self._failures + (not is_hit and bool(self.plans)))
                self.has_stored |= has_won and is_new
                return outcome
        self._count(draft.stored if is_hit else None)
        if self.notes != self._stored_notes:
            if self._revision is None or self._is_corrupt:
                self._write((), 0)
            else:
                self._call(lambda store: store.annotate(self._key, self._revision or "", self.notes))
                self._turn.writes += 1
        return "hit" if is_hit else "miss"

    def _count(self, hit: StoredPlan | None) -> None:
        if self.plans and (hit is None or hit in self._all_plans):
            position = self._all_plans.index(hit) if hit else None
            self._call(lambda store: store.count(self._key, self._revision or "", position))

    def _keep_lessons(self, change: Callable[[tuple[Lesson, ...]], tuple[Lesson, ...]]) -> None:
        """Tried even where the plans could not be read: these are the user's work."""
        try:
            if self._store:
                self._store.change_lessons(self._key.etld1, change)
            self.lessons, self.has_stored = change(self.lessons), True
        except CacheError as error:
            self.has_failed = True
            self.issues.append(Issue("", f"The examples were used, but not kept as lessons. Send them again: {error}"))

    def _read(self) -> None:
        self._writes_seen = self._turn.writes
        self._call(self._read_lessons)
        entry = self._call(lambda store: store.read(self._key))
        if entry:
            if self.notes == self._stored_notes:
                self.notes = entry.notes
            self._revision, self._stored_notes, self._is_corrupt = entry.revision, entry.notes, False
            self._all_plans, self._failures, self.updated_at = entry.plans, entry.failures, entry.updated_at

    def _read_lessons(self, store: PlanStore) -> None:
        try:
            self.lessons = store.read_lessons(self._key.etld1)
        except UnreadableLessonsError as error:
            self.has_failed = True
            if (issue := Issue("", f"No lesson was used: {error}")) not in self.issues:
                self.issues.append(issue)
        self._has_read_lessons = True

    def _write(self, plans: tuple[StoredPlan, ...], failures: int) -> bool:
        entry = Entry(urandom(6).hex(), plans, failures, self.notes, int(time.time()))
        has_won = self._call(lambda store: store.replace(self._key, entry, self._revision))
        self._turn.writes += 1
        return bool(has_won)

    def _warn_of_damage(self, reason: str) -> None:
        self.has_failed = True
        if not any(issue.message.startswith(_UNREADABLE) for issue in self.issues):
            self.issues.append(Issue("", f"{_UNREADABLE}: {reason}"))

    def _call(self, action: Callable[[PlanStore], T]) -> T | None:
        if self._store is None or self._is_down:
            return None
        try:
            return action(self._store)
        except CorruptEntryError as error:
            self._revision, self._is_corrupt = error.revision, True
            self._warn_of_damage(str(error))
        except CacheError as error:
            # One failure is enough to pay for in a request.
            self._is_down = self.has_failed = True
            cost = "which costs speed only" if self._has_read_lessons else "nor any lesson in it"
            self.issues.append(Issue("", f"The cache could not be used, {cost}: {error}"))
        return None
