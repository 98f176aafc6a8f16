"""Keeps large pages from being read side by side, since a page in hand takes some thirty times its size."""

import gc
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pagefacts.batch.working.manners import NotItsTurn
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.limits import MAX_PAGE_BYTES
from pagefacts.ports import Fetched, Jar, PageSource

# After a longer wait the page would have too little of its own time left, so it is fetched again later.
LONGEST_WAIT_SECONDS = 15.0
_WORTH_COLLECTING_BYTES = 2 * 1024 * 1024


class Room:
    """The pages in hand are together no larger than the largest single page may be."""

    def __init__(self, capacity: int = MAX_PAGE_BYTES) -> None:
        self._capacity = capacity
        self._in_hand = 0
        self._changed = threading.Condition()

    @contextmanager
    def for_one_page(self, engine: Engine) -> Iterator[Engine]:
        taken = 0

        def take(size: int) -> None:
            nonlocal taken
            with self._changed:
                # A page that is then rendered must not wait for others, which may be waiting for it.
                if not self._changed.wait_for(lambda: taken or self._fits(size), LONGEST_WAIT_SECONDS):
                    raise NotItsTurn(time.time())
                self._in_hand, taken = self._in_hand + size, taken + size

        try:
            yield replace(
                engine,
                fetcher=engine.fetcher and _Measured(engine.fetcher, take),
                renderer=engine.renderer and _Measured(engine.renderer, take),
            )
        finally:
            if taken >= _WORTH_COLLECTING_BYTES:
                # The collector does not see the tree's size, and would leave it in a cycle for long.
                gc.collect()
            with self._changed:
                self._in_hand -= taken
                self._changed.notify_all()

    def _fits(self, size: int) -> bool:
        return not self._in_hand or self._in_hand + size <= self._capacity


@dataclass(frozen=True)
class _Measured:
    source: PageSource
    take: Callable[[int], None]

    def get(
        self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None, clicks: int = 0
    ) -> Fetched:
        fetched = self.source.get(url, headers=headers, deadline=deadline, cookies=cookies, clicks=clicks)
        self.take(len(fetched.body))
        return fetched
