"""Playwright's driver, kept warm on an event loop in a thread of its own.

Its blocking API belongs to one thread and cannot interrupt a page that hangs; the asynchronous one can be cancelled.
"""

import asyncio
import os
import threading
from concurrent.futures import wait
from contextlib import suppress

from playwright.async_api import Playwright, async_playwright

from pagefacts.errors import PagefactsError
from pagefacts.fetch.retries import timed_out
from pagefacts.ports import Fetched
from pagefacts.render.chromium import Launcher
from pagefacts.render.visit import Visit

_CLOSING_SECONDS = 5.0


class Driver:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="pagefacts-render", daemon=True)
        self._browsers = asyncio.Semaphore(max(2, min(os.cpu_count() or 2, 8)))
        self._starting = asyncio.Lock()
        self._started: tuple[Playwright, Launcher] | None = None
        self._visits: set[asyncio.Task[Fetched]] = set()
        self._thread.start()

    def render(self, visit: Visit, program: str) -> Fetched:
        outcome = asyncio.run_coroutine_threadsafe(self._render(visit, program), self._loop)
        if wait([outcome], visit.deadline.remaining).not_done:
            self._loop.call_soon_threadsafe(outcome.cancel)
            raise timed_out(f"rendering the page of {visit.target.host}")
        return outcome.result()

    def close(self) -> None:
        # A render that timed out is still closing its browser when its caller gets the error.
        wait([asyncio.run_coroutine_threadsafe(self._idle(), self._loop)], _CLOSING_SECONDS)
        wait([asyncio.run_coroutine_threadsafe(self._stop(), self._loop)], _CLOSING_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _render(self, visit: Visit, program: str) -> Fetched:
        async with self._browsers:
            task = asyncio.create_task(self._visit(visit, program))
            self._visits.add(task)
            task.add_done_callback(self._visits.discard)
            return await task

    async def _visit(self, visit: Visit, program: str) -> Fetched:
        try:
            return await visit.run(await asyncio.shield(self._launcher()), program)
        except PagefactsError:
            raise
        except Exception as error:
            # Playwright reports a driver that has died with a bare Exception.
            raise PagefactsError("render_failed", f"The browser's driver failed: {str(error)[:200]}") from error

    async def _launcher(self) -> Launcher:
        async with self._starting:
            if self._started is None or not await _is_alive(self._started[0]):
                playwright = await async_playwright().start()
                self._started = playwright, Launcher(playwright)
            return self._started[1]

    async def _idle(self) -> None:
        await asyncio.gather(*self._visits, return_exceptions=True)

    async def _stop(self) -> None:
        async with self._starting:
            if self._started:
                with suppress(Exception):
                    await self._started[0].stop()


async def _is_alive(playwright: Playwright) -> bool:
    """A page that exhausts memory can get the driver killed, and Playwright offers no plainer way to ask."""
    try:
        await (await playwright.request.new_context()).dispose()
    except Exception:
        with suppress(Exception):
            await playwright.stop()
        return False
    return True
