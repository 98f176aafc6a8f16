"""How hard one process leans on sites: so many pages at once, and no sooner than a site asks."""

import math
import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch import PassingError

T = TypeVar("T")
CrawlDelay = Callable[[str, Deadline], float | None]

PAGES_AT_ONCE = 4
LONGEST_WAIT_SECONDS = 300.0
_HOSTS_KEPT = 10_000


@dataclass
class _Host:
    asked_at: float = -math.inf
    paused_until: float = -math.inf


class Pace:
    """The pages that the caller named go at once. Those that were found wait for Crawl-delay and Retry-After."""

    def __init__(self, at_once: int = PAGES_AT_ONCE, crawl_delay: CrawlDelay | None = None) -> None:
        self.at_once = at_once
        self._crawl_delay = crawl_delay
        self._slots = threading.Semaphore(at_once)
        self._hosts: OrderedDict[str, _Host] = OrderedDict()
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def stop(self) -> None:
        """Every page that has not begun is refused."""
        self._stopped.set()

    def read(self, url: str | None, read: Callable[[], T], deadline: Deadline, *, is_found: bool) -> T:
        """`url` is None for a page that needs no fetching."""
        host = self._host(url or "")
        delay = self._crawl_delay(url, deadline) if url and is_found and self._crawl_delay else None
        try:
            return self._in_turn(host, (delay or 0.0) if is_found else None, read, deadline)
        except PassingError as error:
            if not (is_found and error.retry_after and error.retry_after < deadline.remaining):
                raise
        return self._in_turn(host, delay or 0.0, read, deadline)

    def _in_turn(self, host: _Host, delay: float | None, read: Callable[[], T], deadline: Deadline) -> T:
        while True:
            with self._slots:
                if self._stopped.is_set():
                    raise PagefactsError("timeout", "The job was stopped before this page.")
                if (wait := self._take(host, delay)) <= 0:
                    return self._noting_pauses(host, read)
            if wait > LONGEST_WAIT_SECONDS:
                detail = f"The site allows no request for another {wait:.0f} s. Try again then, or use a batch job."
                raise PagefactsError("fetch_failed", detail)
            if wait >= deadline.remaining:
                raise PagefactsError("timeout", "Time ran out before the site's Crawl-delay or Retry-After did.")
            self._stopped.wait(wait)

    def _take(self, host: _Host, delay: float | None) -> float:
        """Takes the host's turn, or says how long it is until then."""
        with self._lock:
            now = time.monotonic()
            wait = 0.0 if delay is None else max(host.asked_at + delay, host.paused_until) - now
            if wait <= 0:
                host.asked_at = now
            return wait

    def _noting_pauses(self, host: _Host, read: Callable[[], T]) -> T:
        try:
            return read()
        except PassingError as error:
            with self._lock:
                host.paused_until = max(host.paused_until, time.monotonic() + (error.retry_after or 0.0))
            raise

    def _host(self, url: str) -> _Host:
        with self._lock:
            host = self._hosts.setdefault(name := host_of(url), _Host())
            self._hosts.move_to_end(name)
            if len(self._hosts) > _HOSTS_KEPT:
                self._hosts.popitem(last=False)
            return host


def host_of(url: str) -> str:
    """The host and port that take turns, short and encodable whatever the URL."""
    authority = re.split("[/?#]", url.strip().partition("://")[2], maxsplit=1)[0]
    return authority.rpartition("@")[2].lower().encode(errors="replace").decode()[:300]
