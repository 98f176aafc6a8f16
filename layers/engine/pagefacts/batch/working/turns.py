"""What workers must agree on across groups and jobs: when a host may be asked next, and who learns a site."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from botocore.exceptions import BotoCoreError, ClientError

from pagefacts.batch.log import logger
from pagefacts.batch.state.aws import Change, Table

_BOOK_AHEAD_SECONDS = 3.0
# A turn that began before its booking was confirmed would start late, and so too near the next.
_BOOKING_SECONDS = 0.1
_PAUSE_RECHECK_SECONDS = 1.0
_LEASE_SECONDS = 15.0
_LEASE_POLL_SECONDS = 0.2


class HostTurns:
    """For one delivery of a chunk, during which it remembers what it has read. Times are Unix seconds."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._pauses: dict[str, tuple[float, float]] = {}
        self._booked_until: dict[str, float] = {}

    def pause(self, host: str, until: float) -> None:
        """Records a Retry-After, which never shortens one that is in force."""
        self._pauses[host] = max(until, self._pauses.get(host, (0, 0))[0]), time.time()
        is_later = "attribute_not_exists(#until) OR #until < :until"
        self._table.update(Change((f"host#{host}", "pause"), "#until = :until", "", is_later, {"until": _ms(until)}))

    def paused_until(self, host: str) -> float:
        until, read_at = self._pauses.get(host, (0.0, 0.0))
        if until <= (now := time.time()) and now - read_at > _PAUSE_RECHECK_SECONDS:
            item = self._table.get((f"host#{host}", "pause"))
            # Another thread may have paused the host during that read.
            until = max(item["until"] / 1000 if item else 0.0, self._pauses.get(host, (0, 0))[0])
            self._pauses[host] = until, now
        return until

    def taken_until(self, host: str) -> float:
        """Before this, as far as is known without asking, `book` has nothing to give."""
        return self._booked_until.get(host, 0.0) - _BOOK_AHEAD_SECONDS

    def book(self, host: str, crawl_delay: float) -> float | None:
        """Takes the host's next turn and says when it is, if that is within a few seconds."""
        key, gap = (f"host#{host}", "turn"), _ms(crawl_delay)
        while self.taken_until(host) <= time.time():
            item, now = self._table.get(key), time.time()
            free_at = item["free_at"] if item else 0
            if (turn := max(free_at, _ms(now + _BOOKING_SECONDS))) <= _ms(now + _BOOK_AHEAD_SECONDS):
                is_unchanged = "attribute_not_exists(#free_at) OR #free_at = :read"
                values = {"read": free_at, "next": turn + gap}
                if self._table.update(Change(key, "#free_at = :next", only_if=is_unchanged, values=values)):
                    return turn / 1000
            else:
                self._booked_until[host] = free_at / 1000
        return None


class LearningTurns:
    """Lets one worker learn a site, so that the rest find its plan in the cache.

    Only an economy: when the table or the holder is slow, a waiter goes ahead and learns too.
    """

    def __init__(self, table: Table) -> None:
        self._table = table

    @contextmanager
    def __call__(self, subject: str) -> Iterator[None]:
        key, me = (f"learning#{subject}", "lease"), uuid.uuid4().hex
        give_up_at = time.time() + _LEASE_SECONDS
        is_free = "attribute_not_exists(#until) OR #until < :now OR #holder = :me"
        while (now := time.time()) < give_up_at:
            values = {"me": me, "now": _ms(now), "until": _ms(now + _LEASE_SECONDS)}
            if self._try(Change(key, "#holder = :me, #until = :until", only_if=is_free, values=values)):
                break
            time.sleep(_LEASE_POLL_SECONDS)
        try:
            yield
        finally:
            self._try(Change(key, "#until = :past", only_if="#holder = :me", values={"me": me, "past": 0}))

    def _try(self, change: Change) -> bool:
        try:
            return self._table.update(change) is not None
        except (BotoCoreError, ClientError) as error:
            logger().warning("learning without a lease", extra={"aws_error": str(error)})
            return True


def _ms(seconds: float) -> int:
    return round(seconds * 1000)
