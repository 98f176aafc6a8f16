"""The renderer itself. The command line and `serve` run it in their own process, and so does the render function."""

import atexit
import threading
from collections.abc import Mapping
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from pagefacts.deadline import NEVER, Deadline
from pagefacts.errors import NoBrowser
from pagefacts.fetch import FetchPolicy, HttpFetcher
from pagefacts.fetch.guard import checked_addresses
from pagefacts.fetch.headers import CallerHeaders
from pagefacts.fetch.retries import ATTEMPTS, with_retries
from pagefacts.fetch.targets import parse_target
from pagefacts.ports import Fetched, Jar
from pagefacts.render.chromium import find_chromium

if TYPE_CHECKING:
    from pagefacts.render.driver import Driver

LONGEST_RENDER_SECONDS = 45.0


class LocalRenderer:
    """Safe to share between threads. It costs nothing until its first page."""

    def __init__(self, policy: FetchPolicy, attempts: int = ATTEMPTS) -> None:
        self._policy = policy
        self._attempts = attempts
        self._fetcher = HttpFetcher(policy, attempts)
        self._driver: Driver | None = None
        self._lock = threading.Lock()

    def get(
        self,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        deadline: Deadline = NEVER,
        cookies: Jar = None,
        clicks: int = 0,
        is_confined: bool = False,
    ) -> Fetched:
        deadline = deadline.within(LONGEST_RENDER_SECONDS * (1 + clicks))
        target = parse_target(url)
        callers = CallerHeaders(headers or {}, target)
        # Both are checked again for each hop in the browser; here they save starting one.
        checked_addresses(target.host, target.port, self._policy, deadline)
        self._fetcher.check_robots(target, deadline)
        program, driver = find_chromium(), self._running_driver()
        from pagefacts.render.visit import Visit

        visit = Visit(target, callers, self._policy, self._fetcher, deadline, cookies, is_confined, clicks)
        return with_retries(partial(driver.render, visit, program), deadline, self._attempts)

    def close(self) -> None:
        with self._lock:
            driver, self._driver = self._driver, None
        if driver:
            atexit.unregister(self.close)
            driver.close()

    def _running_driver(self) -> "Driver":
        if find_spec("playwright") is None:
            detail = 'Rendering needs the extra pagefacts[render]. In a clone of pagefacts: pip install ".[render]".'
            raise NoBrowser("render_failed", detail)
        from pagefacts.render.driver import Driver

        with self._lock:
            if self._driver is None:
                self._driver = Driver()
                atexit.register(self.close)
            return self._driver
