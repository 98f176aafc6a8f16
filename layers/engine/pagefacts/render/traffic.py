"""The rules that a page's requests are held to inside the browser, beyond the gate's rule on addresses."""

import asyncio
import base64
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Error

from pagefacts.errors import PagefactsError
from pagefacts.fetch import verdicts
from pagefacts.fetch.cookies import merged_cookies
from pagefacts.fetch.endings import CutShort, ends_as_a_document, stops_in_mid_element
from pagefacts.fetch.targets import parse_target
from pagefacts.limits import MAX_PAGE_BYTES, MAX_REDIRECTS
from pagefacts.page.intake import encoding_of
from pagefacts.records import site_of
from pagefacts.render.order import LeftSite, Order

Event = dict[str, Any]
Command = tuple[str, Event]

_SKIPPED = ("Image", "Media", "Font")
_AWAITED = frozenset({"Document", "Script", "Stylesheet", "XHR", "Fetch"})
_REPLACED_HEADERS = frozenset(
    {"content-encoding", "content-length", "content-disposition", "content-type", "transfer-encoding"}
)
_NO_CONTENT = 204
_CHUNK_BYTES = 1024 * 1024
_MAX_TOTAL_BYTES = 5 * MAX_PAGE_BYTES
_CONTINUE: Command = ("Fetch.continueRequest", {})
# A failed image would set off `onerror` handlers, which swap the real address for a placeholder's.
_BLANK_IMAGE = {
    "responseCode": 200,
    "responseHeaders": [
        {"name": "Content-Type", "value": "image/gif"},
        {"name": "Access-Control-Allow-Origin", "value": "*"},
    ],
    "body": "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7",
}


class Traffic:
    """Works through the DevTools protocol, since Playwright's own routing does not see redirects."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._asked, self._callers = order.target, order.callers
        self._navigations: list[str] = []
        self._sent: dict[str, str] | None = None
        """The headers with which the page could be asked for again."""
        self._received = 0
        self._in_flight: dict[str, float] = {}
        self.target = order.target
        """Where the top frame last set out for, and `network_error` why it did not get there."""
        self.network_error = ""
        self.status = 0
        self.on_page: Callable[[], None] | None = None
        self.held_back: list[tuple[str, str]] | None = None
        """Once this is a list, the page may not be left, and it holds the method and URL of each try."""
        self.failed_calls: list[str] = []
        """How each of the scripts' requests to the page's own site failed."""
        self._calls: set[str] = set()
        self.refusal: asyncio.Future[PagefactsError] = asyncio.get_running_loop().create_future()
        """Resolves as soon as the render must end without a page."""

    async def watch(self, browser: CDPSession, page: CDPSession) -> None:
        self._browser = browser
        self._top_frame = (await page.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        browser.on("Fetch.requestPaused", self._decide)
        page.on("Network.requestWillBeSent", self._started)
        page.on("Network.responseReceived", self._answered)
        page.on("Network.dataReceived", self._count)
        page.on("Network.loadingFinished", self._ended)
        page.on("Network.loadingFailed", self._ended)
        patterns = [{"resourceType": kind} for kind in ("Document", *_SKIPPED)]
        if self._callers.origins:
            # A redirect may yet add the host's https origin.
            patterns += [{"urlPattern": f"{self._asked.origin}/*"}, {"urlPattern": f"https://*{self._asked.host}*"}]
        patterns.append({"resourceType": "Document", "requestStage": "Response"})
        await browser.send("Fetch.enable", {"patterns": patterns})
        await page.send("Network.enable", {"maxTotalBufferSize": 1, "maxResourceBufferSize": 1})

    def refuse(self, error: PagefactsError) -> None:
        if not self.refusal.done():
            self.refusal.set_result(error)

    def is_loading(self, patience: float) -> bool:
        """A request older than `patience` seconds is taken for a long poll."""
        oldest = time.monotonic() - patience
        return any(started > oldest for started in self._in_flight.values())

    async def _decide(self, paused: Event) -> None:
        is_page = paused["resourceType"] == "Document" and paused.get("frameId") == self._top_frame
        try:
            if "responseStatusCode" in paused:
                command, arguments = await self._rule_on_page(paused) if is_page else _CONTINUE
            elif "responseErrorReason" in paused:
                command, arguments = _CONTINUE
            else:
                command, arguments = await self._rule_on_request(paused, is_page)
        except PagefactsError as error:
            if is_page:
                self.refuse(error)
            command, arguments = "Fetch.failRequest", {"errorReason": "BlockedByClient"}
        except Error:
            command, arguments = "Fetch.failRequest", {"errorReason": "ConnectionReset"}
        # The page may have dropped the request, or be gone itself.
        with suppress(Exception):
            await self._browser.send(command, {"requestId": paused["requestId"], **arguments})

    async def _rule_on_request(self, paused: Event, is_page: bool) -> Command:
        if paused["resourceType"] == "Image":
            return "Fetch.fulfillRequest", _BLANK_IMAGE
        if paused["resourceType"] in _SKIPPED:
            return "Fetch.failRequest", {"errorReason": "Aborted"}
        if is_page and self.held_back is not None:
            self.held_back.append((paused["request"]["method"], paused["request"]["url"]))
            return "Fetch.failRequest", {"errorReason": "Aborted"}
        target = parse_target(paused["request"]["url"])
        if is_page:
            self.target, self.network_error = target, ""
            self._navigations.append(paused.get("networkId", ""))
            if len(self._navigations) > MAX_REDIRECTS + 1:
                raise verdicts.too_many_redirects(target.host)
            await asyncio.to_thread(self._order.fetcher.check_robots, target, self._order.deadline)
        elif paused["resourceType"] == "Document" and self._order.bars(target):
            return "Fetch.failRequest", {"errorReason": "Aborted"}
        extra = self._callers.sent_to(target)
        headers = {name.lower(): value for name, value in paused["request"]["headers"].items()}
        if "cookie" in extra:
            extra["cookie"] = merged_cookies(extra["cookie"], headers.get("cookie", ""))
        if is_page:
            self._sent = headers | extra if paused["request"]["method"] == "GET" else None
        if not extra:
            return _CONTINUE
        # Such an override lasts for one hop, so a redirect elsewhere does not carry it along.
        entries = [{"name": name, "value": value} for name, value in (headers | extra).items()]
        return "Fetch.continueRequest", {"headers": entries}

    async def _rule_on_page(self, paused: Event) -> Command:
        """The page is judged as the fetcher would judge it, before Chromium parses a byte or runs a challenge."""
        status, entries = paused["responseStatusCode"], paused.get("responseHeaders", [])
        headers = {entry["name"].lower(): entry["value"] for entry in entries}
        if status in verdicts.REDIRECT_STATUSES and "location" in headers:
            self._callers.note_redirect(self.target, self.target.follow(headers["location"]))
            return _CONTINUE
        if status == _NO_CONTENT and self.status:
            return _CONTINUE
        if self._order.bars(self.target):
            raise LeftSite(self.target.address_bar)
        body = await self._body(paused["requestId"], verdicts.bytes_to_read(status, headers))
        await asyncio.to_thread(verdicts.check_answer, self._asked, self.target, status, headers, body)
        if await asyncio.to_thread(self._is_cut_short, headers, body):
            raise CutShort.by(self.target.host)
        self.status = status
        if self.on_page:
            self.on_page()
        kept = [entry for entry in entries if entry["name"].lower() not in _REPLACED_HEADERS]
        content_type = await asyncio.to_thread(_type_to_show, headers.get("content-type", ""), body)
        return "Fetch.fulfillRequest", {
            "responseCode": status,
            "responsePhrase": "OK",
            "responseHeaders": [*kept, {"name": "Content-Type", "value": content_type}],
            "body": base64.b64encode(body).decode("ascii"),
        }

    def _is_cut_short(self, headers: dict[str, str], body: bytes) -> bool:
        """The protocol reports a broken stream as one that ended, and hands over only what it has decoded."""
        promised = headers.get("content-length", "")
        if "content-encoding" not in headers and "transfer-encoding" not in headers:
            return promised.isdecimal() and len(promised) < 20 and len(body) < int(promised)
        if ends_as_a_document(body):
            return False
        if self._sent is None:
            return stops_in_mid_element(body, None)
        # The markup leaves it open, so the fetcher, which sees the stream itself, is asked for the same page.
        try:
            again = self._order.fetcher.get(self.target.url, headers=self._sent, deadline=self._order.deadline)
        except PagefactsError as error:
            return isinstance(error, CutShort) or stops_in_mid_element(body, None)
        goes_on = ends_as_a_document(again.body) or (len(again.body) > len(body) and again.body.startswith(body))
        return goes_on and again.url == self.target.url

    async def _body(self, request_id: str, limit: int) -> bytes:
        stream = (await self._browser.send("Fetch.takeResponseBodyAsStream", {"requestId": request_id}))["stream"]
        body = bytearray()
        while len(body) <= limit:
            piece = await self._browser.send("IO.read", {"handle": stream, "size": _CHUNK_BYTES})
            body += base64.b64decode(piece["data"]) if piece.get("base64Encoded") else piece["data"].encode()
            if piece["eof"]:
                break
        return bytes(body)

    def _started(self, event: Event) -> None:
        # A worker's script, which has no loader, is reported as ended only to the worker.
        if not event["loaderId"] or event.get("frameId") != self._top_frame or event.get("type") not in _AWAITED:
            return
        if event["type"] == "Document":
            self._in_flight.clear()
        self._in_flight[event["requestId"]] = time.monotonic()
        is_call = self.held_back is not None and event["type"] in ("XHR", "Fetch")
        if is_call and site_of(event["request"]["url"]) == site_of(self.target.url):
            self._calls.add(event["requestId"])

    def _answered(self, event: Event) -> None:
        # Many a list ends with a 404.
        if event["requestId"] in self._calls and (status := event["response"]["status"]) >= 400 and status != 404:
            self.failed_calls.append(f"status {status}")

    def _ended(self, event: Event) -> None:
        self._in_flight.pop(event["requestId"], None)
        if event["requestId"] in self._calls and event.get("errorText") and not event.get("canceled"):
            self.failed_calls.append(event["errorText"])
        if event["requestId"] in self._navigations[-1:] and not event.get("canceled"):
            self.network_error = event.get("errorText", "")

    def _count(self, event: Event) -> None:
        self._received += event["dataLength"]
        if self._received > _MAX_TOTAL_BYTES:
            detail = f"The page loaded over {_MAX_TOTAL_BYTES // 2**20} MB of scripts and data. Use the http profile."
            self.refuse(PagefactsError("over_limit", detail))


def _type_to_show(declared: str, body: bytes) -> str:
    """Chromium would download HTML of a vague type, and read UTF-8 as whatever else is declared, or by default."""
    media_type = "application/xhtml+xml" if "xhtml" in declared.lower() else "text/html"
    charset = verdicts.charset_of(declared)
    if not body.isascii() and encoding_of(body, charset) == "utf-8":
        charset = "utf-8"
    return f"{media_type}; charset={charset}" if charset else media_type
