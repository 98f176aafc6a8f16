"""Crawl-delay and Retry-After, applied at the moment that a page is requested."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pagefacts.batch.formats import timestamp
from pagefacts.batch.working.turns import HostTurns
from pagefacts.crawling.pace import host_of
from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.ports import Fetched, Jar, PageSource

if TYPE_CHECKING:
    from pagefacts.engine import Engine

LONGEST_WAIT_SECONDS = 3600
_LONGEST_PAUSE_SECONDS = 24 * 3600


class NotItsTurn(Exception):
    """Not a PagefactsError, so that it passes through the engine untouched."""

    def __init__(self, until: float) -> None:
        super().__init__(until)
        self.until = until


@dataclass(frozen=True)
class Manners:
    turns: HostTurns
    crawl_delay: Callable[[str, Deadline], float | None]

    def check(self, url: str) -> None:
        """Raises if the host may not be asked now. It books nothing, so it can spare the engine a false start."""
        host = host_of(url)
        if (until := self.turns.paused_until(host)) > time.time():
            raise _wait(until, "Retry-After")
        if (until := self.turns.taken_until(host)) > time.time():
            raise _wait(until, "Crawl-delay")

    def leave_alone(self, url: str, seconds: float) -> None:
        self.turns.pause(host_of(url), time.time() + min(seconds, _LONGEST_PAUSE_SECONDS))

    def for_one_page(self, engine: "Engine") -> "Engine":
        """An engine whose first request waits for a turn. An escalation must not: a long delay would undo each try."""
        has_turn = False

        def wait_once(url: str, deadline: Deadline) -> None:
            nonlocal has_turn
            if not has_turn:
                self.wait_for_turn(url, deadline)
                has_turn = True

        return replace(
            engine,
            fetcher=_Preceded(engine.fetcher, wait_once) if engine.fetcher else None,
            renderer=_Preceded(engine.renderer, wait_once) if engine.renderer else None,
        )

    def wait_for_turn(self, url: str, deadline: Deadline) -> None:
        host = host_of(url)
        if delay := self.crawl_delay(url, deadline):
            if (turn := self.turns.book(host, min(delay, _LONGEST_PAUSE_SECONDS))) is None:
                raise _wait(self.turns.taken_until(host), "Crawl-delay")
            time.sleep(max(0.0, turn - time.time()))
        if (until := self.turns.paused_until(host)) > time.time():
            raise _wait(until, "Retry-After")


@dataclass(frozen=True)
class _Preceded:
    source: PageSource
    before: Callable[[str, Deadline], None]

    def get(
        self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None, clicks: int = 0
    ) -> Fetched:
        self.before(url, deadline)
        return self.source.get(url, headers=headers, deadline=deadline, cookies=cookies, clicks=clicks)


def _wait(until: float, rule: str) -> Exception:
    if until - time.time() <= LONGEST_WAIT_SECONDS:
        return NotItsTurn(until)
    detail = f"The site's {rule} allows no request before {timestamp(until)}. Submit the line again then."
    return PagefactsError("fetch_failed", detail)
