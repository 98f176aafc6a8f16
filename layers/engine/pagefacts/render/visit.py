"""One page, in a browser that is started for it and thrown away after it."""

import asyncio
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, cast

from playwright.async_api import Browser, Error, Page

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch import verdicts
from pagefacts.fetch.cookies import cookie_from, is_of_site, usable
from pagefacts.fetch.notices import check_for_notice
from pagefacts.fetch.retries import PassingError
from pagefacts.fetch.targets import Target
from pagefacts.fetch.walls import check_for_wall
from pagefacts.limits import MAX_PAGE_BYTES
from pagefacts.ports import Cookie, Fetched, TextBox
from pagefacts.render.chromium import Launcher
from pagefacts.render.gate import Gate
from pagefacts.render.order import Order
from pagefacts.render.settling import Settler, ask, navigate, script
from pagefacts.render.traffic import Traffic

SETTLING_SECONDS = 15.0
_SNAPSHOT_SECONDS = 2.0
_SNAPSHOT_LIMITS = {"maxCharacters": MAX_PAGE_BYTES, "maxBoxes": 5_000, "maxBoxText": 300}


@dataclass(frozen=True)
class Visit(Order):
    async def run(self, launcher: Launcher, program: str) -> Fetched:
        with tempfile.TemporaryDirectory(prefix="pagefacts-", ignore_cleanup_errors=True) as home:
            async with Gate(self.policy, self.deadline) as gate:
                traffic = Traffic(self)
                launching = asyncio.ensure_future(launcher.launch(program, home))
                try:
                    browser = await asyncio.shield(launching)
                    return await self._read_unless_refused(browser, traffic, gate)
                except Error as error:
                    raise _explained(error.message, traffic.target, gate) from None
                finally:
                    # Even a launch that the deadline overtook leaves a browser to close.
                    with suppress(Exception):
                        await (await launching).close()

    async def _read_unless_refused(self, browser: Browser, traffic: Traffic, gate: Gate) -> Fetched:
        browser.on("disconnected", lambda _: traffic.refuse(_crashed()))
        reading = asyncio.create_task(self._read(browser, traffic, gate))
        try:
            outcomes: list[asyncio.Future[Any]] = [reading, traffic.refusal]
            await asyncio.wait(outcomes, return_when=asyncio.FIRST_COMPLETED)
            if traffic.refusal.done():
                raise traffic.refusal.result()
            return reading.result()
        finally:
            reading.cancel()
            await asyncio.gather(reading, return_exceptions=True)

    async def _read(self, browser: Browser, traffic: Traffic, gate: Gate) -> Fetched:
        page = await self._open_tab(browser, traffic, gate)
        await navigate(page, self.target.address_bar, traffic)
        reserve = min(_SNAPSHOT_SECONDS, self.deadline.remaining / 4)
        settler = Settler(page, traffic, Deadline(self.deadline.ends_at - reserve).within(SETTLING_SECONDS))
        await settler.settle()
        # Endless lists rewrite the address as they scroll.
        url = page.url
        await settler.scroll_through()
        fetched = await self._snapshot(page, url, traffic, gate)
        if not self.clicks:
            return fetched
        from pagefacts.render.clicking import Clicker

        clicked = await Clicker(page, traffic, self, fetched.url).click_through()
        return replace(fetched, clicked=clicked, cookies=() if self.cookies is None else await _cookies_of(page))

    async def _open_tab(self, browser: Browser, traffic: Traffic, gate: Gate) -> Page:
        """Playwright dismisses dialogs by itself while nobody listens for them."""
        context = await browser.new_context(
            proxy={"server": f"socks5://127.0.0.1:{gate.port}", "bypass": "<-loopback>"},
            user_agent=self.policy.user_agent,
            viewport={"width": 1366, "height": 1024},
            accept_downloads=False,
            service_workers="block",
        )
        for cookie in self.cookies or ():
            # The browser is stricter than the fetcher, and refuses a whole list for one cookie.
            with suppress(Error):
                await context.add_cookies([cast(Any, cookie)])
        page = await context.new_page()
        context.on("page", _close_popup)
        page.on("crash", lambda _: traffic.refuse(_crashed()))
        await page.add_init_script(script("probe.js"))
        await traffic.watch(await browser.new_browser_cdp_session(), await context.new_cdp_session(page))
        return page

    async def _snapshot(self, page: Page, url: str, traffic: Traffic, gate: Gate) -> Fetched:
        if traffic.network_error:
            raise _explained(traffic.network_error, traffic.target, gate)
        if not url.startswith(("http://", "https://")):
            raise PagefactsError("render_failed", "A script led away from the page, to no web address.")
        try:
            snapshot = await ask(page, script("snapshot.js"), _SNAPSHOT_LIMITS)
            if snapshot["html"] is None:
                raise verdicts.too_large(traffic.status)
            body = snapshot["html"].encode()
            boxes = tuple(TextBox(str(text), *map(float, numbers)) for text, *numbers in snapshot["boxes"])
        except (TypeError, ValueError, LookupError, AttributeError):
            raise PagefactsError("render_failed", "The page's scripts kept it from being read.") from None
        if len(body) > MAX_PAGE_BYTES:
            raise verdicts.too_large(traffic.status)
        await asyncio.to_thread(check_for_wall, self.target.url, url, traffic.status, {}, body)
        await asyncio.to_thread(check_for_notice, traffic.target.host, traffic.status, body, is_rendered=True)
        cookies = () if self.cookies is None else await _cookies_of(page)
        return Fetched(url, traffic.status, body, "utf-8", "render", datetime.now(UTC), boxes, cookies)


async def _cookies_of(page: Page) -> tuple[Cookie, ...]:
    """Those of the page's own site. Its advertisers' are no part of the session."""
    cookies = map(cookie_from, await page.context.cookies())
    return usable(cookie for cookie in cookies if is_of_site(cookie, page.url))


async def _close_popup(popup: Page) -> None:
    with suppress(Error):
        await popup.close()


def _crashed() -> PagefactsError:
    return PagefactsError("render_failed", "The browser crashed on this page, most likely out of memory.")


def _explained(message: str, target: Target, gate: Gate) -> PagefactsError:
    _, is_network, rest = message.partition("net::")
    if not is_network:
        return PagefactsError("render_failed", f"Chromium failed: {message.splitlines()[0][:200]}")
    if cause := gate.failures.get((target.host, target.port)):
        return cause
    code = rest.split()[0]
    if code.startswith(("ERR_CERT_", "ERR_SSL_")):
        return PagefactsError("fetch_failed", f"The certificate or TLS of {target.host} was refused ({code}).")
    failure = PassingError if code.startswith(("ERR_CONNECTION_", "ERR_EMPTY_", "ERR_TIMED_")) else PagefactsError
    return failure("fetch_failed", f"The browser could not load the page from {target.host} ({code}).")
