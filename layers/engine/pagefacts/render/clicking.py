"""Asks a list for more, click by click, where it has no link to its next page."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, replace

from playwright.async_api import Page as Tab

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.limits import MAX_CLICKED_BYTES, MAX_PAGE_BYTES
from pagefacts.page import Page
from pagefacts.page.pager import is_same_list, next_page_url
from pagefacts.page.pager_buttons import CONTROLS, next_control
from pagefacts.ports import Clicked
from pagefacts.render.order import Order
from pagefacts.render.settling import Settler, ask, script
from pagefacts.render.traffic import Traffic

_MARK = "data-pagefacts-control"
_SECONDS_A_CLICK = 12.0
_SECONDS_TO_ANSWER = 2.0
_DEAD_CLICKS = 2
_CHANGING_TEXTS = 3
"""What a click may change besides the records: a count, the button's own words, a notice."""
_NEEDS_A_FORM = "The list goes on through a form, which is not submitted."
_LEAVES = "The list's button leads away from the list, so the walk ended here."
_GOES_ON = "The list goes on behind its button. Allow more pages to read the rest."


@dataclass(frozen=True)
class _State:
    markup: bytes
    texts: Counter[str]
    control: str | None
    link: str | None

    @classmethod
    def of(cls, html: str, url: str) -> "_State":
        page = Page(html, url)
        link, control = next_page_url(page), next_control(page, f"[{_MARK}]")
        number = control.attrs.get(_MARK) if control else None
        for node in page.root.css(f"[{_MARK}]"):
            del node.attrs[_MARK]
        page.tree.strip_tags(["script", "style"], recursive=True)
        texts = Counter(filter(None, map(str.strip, page.body.text(separator="\0").split("\0"))))
        return cls((page.tree.html or "").encode(), texts, number, link)

    def holds(self, earlier: "_State") -> bool:
        lost, gained = (earlier.texts - self.texts).total(), (self.texts - earlier.texts).total()
        return lost <= _CHANGING_TEXTS and gained > lost + _CHANGING_TEXTS and lost * 10 < earlier.texts.total()


class Clicker:
    def __init__(self, tab: Tab, traffic: Traffic, order: Order, url: str) -> None:
        self._tab, self._traffic, self._order, self._url = tab, traffic, order, url
        self._states: list[bytes] = []
        self._tries: list[tuple[str, str]] = []

    async def click_through(self) -> Clicked | None:
        """None for a page that needs no click."""
        state = await self._state()
        if state.link or state.control is None:
            return None
        self._states, self._traffic.held_back = [state.markup], self._tries
        try:
            ending = await self._until_the_end(state)
        except PagefactsError as error:
            ending = Clicked((), error=error)
        return replace(ending, states=tuple(self._states))

    async def _until_the_end(self, state: _State) -> Clicked:
        order, dead_clicks, slowest = self._order, 0, 1.0
        delay = await asyncio.to_thread(order.fetcher.crawl_delay, self._url, order.deadline) or 0.0
        while state.control is not None and not state.link and dead_clicks < _DEAD_CLICKS:
            if len(self._states) > order.clicks:
                return Clicked((), remark=_GOES_ON)
            if order.deadline.remaining < delay + slowest + _SECONDS_TO_ANSWER:
                raise PagefactsError("timeout", f"Time ran out after {len(self._states)} pages of the list's button.")
            await asyncio.sleep(delay)
            started = time.monotonic()
            if ending := await self._click(state.control):
                return ending
            before, state = state, await self._state()
            slowest = max(slowest, time.monotonic() - started)
            gained = (state.texts - before.texts).total()
            if gained <= _CHANGING_TEXTS and self._traffic.failed_calls:
                number, answer = len(self._states) + 1, self._traffic.failed_calls[0]
                detail = f"The list's button asked for page {number}, and got {answer}."
                raise PagefactsError("fetch_failed", detail)
            if gained:
                self._keep(state, before)
            else:
                dead_clicks += 1
                await self._step("give up")
                state = await self._state()
        return Clicked((), onward=state.link)

    async def _click(self, number: str) -> Clicked | None:
        """The walk's ending, if the click tried to leave the page."""
        self._traffic.failed_calls.clear()
        await self._step("click", number)
        budget = Deadline(self._order.deadline.ends_at - _SECONDS_TO_ANSWER).within(_SECONDS_A_CLICK)
        settler = Settler(self._tab, self._traffic, budget)
        await settler.settle()
        await settler.scroll_through()
        if await self._step("look") or any(method != "GET" for method, _ in self._tries):
            return Clicked((), remark=_NEEDS_A_FORM)
        if not is_same_list(self._url, url := self._tries[0][1] if self._tries else self._tab.url):
            return Clicked((), remark=_LEAVES)
        if self._tries:
            return Clicked((), onward=url)
        if budget.passed and self._traffic.is_loading(_SECONDS_A_CLICK * 2):
            raise PagefactsError("timeout", f"The list's button did not bring page {len(self._states) + 1} in time.")
        return None

    def _keep(self, state: _State, before: _State) -> None:
        if len(self._states) > 1 and state.holds(before):
            self._states[-1] = b""
        self._states.append(state.markup)
        if sum(map(len, self._states)) > MAX_CLICKED_BYTES:
            raise PagefactsError("over_limit", f"The list's button brought over {MAX_CLICKED_BYTES // 2**20} MB.")

    async def _state(self) -> _State:
        await self._step("look")
        limits = {"maxCharacters": MAX_PAGE_BYTES, "maxBoxes": 0, "maxBoxText": 0}
        snapshot = await ask(self._tab, script("snapshot.js"), limits)
        if not isinstance(html := snapshot.get("html") if isinstance(snapshot, dict) else None, str):
            raise PagefactsError("over_limit", f"The list grew to over {MAX_PAGE_BYTES // 2**20} MB.")
        return await asyncio.to_thread(_State.of, html, self._url)

    async def _step(self, step: str, number: str | None = None) -> object:
        """How many forms the last click tried to submit."""
        return await ask(
            self._tab, script("clicks.js"), {"step": step, "mark": _MARK, "controls": CONTROLS, "number": number}
        )
