"""Waiting until a page has finished drawing its content, and scrolling for the rest of it."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.async_api import Error, Page

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch.retries import timed_out
from pagefacts.render.traffic import Traffic

QUIET_SECONDS = 0.3
"""How long a page with nothing pending must stay unchanged."""
TIMER_PATIENCE_SECONDS = 3.2
REQUEST_PATIENCE_SECONDS = 8.0
"""How long, after the last change, pending timers and requests are waited for. Polling never ends by itself."""
SCROLL_PATIENCE_SHARE = 0.5
MOST_SCROLLS = 10
UNRESPONSIVE_SECONDS = 10.0
_POLL_SECONDS = 0.05
_BLANK_TEXT = 15


@cache
def script(name: str) -> str:
    return files("pagefacts.render").joinpath(name).read_text(encoding="utf-8")


async def navigate(page: Page, url: str, traffic: Traffic) -> None:
    """The site may take until the deadline to answer; the browser then has only so long to show what it sent."""
    async with _responsive() as limit:
        limit.reschedule(None)
        loop = asyncio.get_running_loop()
        traffic.on_page = lambda: limit.reschedule(loop.time() + UNRESPONSIVE_SECONDS)
        try:
            await page.goto(url, wait_until="commit", timeout=0)
        finally:
            traffic.on_page = None


async def ask(page: Page, source: str, argument: object = None) -> Any:
    """Evaluates in whichever document the page has got to."""
    async with _responsive():
        while True:
            try:
                return await page.evaluate(source, argument)
            except Error as error:
                if "context was destroyed" not in error.message:
                    raise


@asynccontextmanager
async def _responsive() -> AsyncIterator[asyncio.Timeout]:
    try:
        async with asyncio.timeout(UNRESPONSIVE_SECONDS) as limit:
            yield limit
    except TimeoutError:
        detail = "A script on the page never ends, so the browser stopped answering. Use the http profile."
        raise PagefactsError("render_failed", detail) from None


class Settler:
    """Running out of `budget` is no error: the page is then taken as it stands."""

    def __init__(self, page: Page, traffic: Traffic, budget: Deadline) -> None:
        self._page = page
        self._traffic = traffic
        self._budget = budget
        self._seen: set[tuple[int, int]] = set()

    async def settle(self, patience_share: float = 1.0) -> bool:
        """Says whether the content changed."""
        known = len(self._seen)
        changed_at = asked_at = time.monotonic()
        quiet_since = None
        # The browser's own error pages have no probe.
        while (state := await ask(self._page, "window.__pagefacts?.state()")) and not self._traffic.network_error:
            now = time.monotonic()
            if (shape := (state["elements"], state["text"])) not in self._seen:
                self._seen.add(shape)
                changed_at, quiet_since = now, None
            if self._is_busy(state, (now - changed_at) / patience_share):
                quiet_since = None
            elif quiet_since is None:
                quiet_since = now
            # On a busy machine one slow answer is no proof of quiet, and may be stale by the time that it is read.
            elif asked_at - quiet_since >= QUIET_SECONDS:
                break
            if self._budget.passed:
                break
            await asyncio.sleep(_POLL_SECONDS)
            asked_at = time.monotonic()
        # Half a document would pass for a shorter list.
        if state and not state["parsed"] and not self._traffic.network_error:
            raise timed_out("the browser was loading the page")
        return len(self._seen) > known

    async def scroll_through(self) -> None:
        scrolled = False
        for _ in range(MOST_SCROLLS):
            if self._budget.passed or not await ask(self._page, "window.__pagefacts?.scrollDown()"):
                break
            scrolled = True
            if not await self.settle(SCROLL_PATIENCE_SHARE):
                break
        if scrolled:
            await ask(self._page, "window.__pagefacts?.scrollBack()")

    def _is_busy(self, state: dict[str, Any], unchanged_for: float) -> bool:
        if not state["parsed"]:
            return True
        if unchanged_for < REQUEST_PATIENCE_SECONDS and self._traffic.is_loading(REQUEST_PATIENCE_SECONDS):
            return True
        # A blank page is waiting for something, if only for a WebSocket or an interval that cannot be seen from here.
        return unchanged_for < TIMER_PATIENCE_SECONDS and (state["waiting"] or state["text"] < _BLANK_TEXT)
