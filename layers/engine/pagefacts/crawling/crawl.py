"""All that one request asks for: the pages of its list, and the page of each record."""

import json
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from pagefacts.crawling.pace import Pace
from pagefacts.crawling.threads import in_threads
from pagefacts.deadline import NEVER, Deadline
from pagefacts.errors import failure_of
from pagefacts.logins import without_login
from pagefacts.records import RecordsRequest, RecordsResult
from pagefacts.records.walking.following import with_details
from pagefacts.records.walking.paging import Place, Turn
from pagefacts.records.walking.walked import Response, joined, pages_of

_GO_ON = "Go on from `nextPage`."
_OUT_OF_TIME = {"code": "timeout", "detail": "Time ran out before this page was read."}
_OUT_OF_ROOM = {"code": "over_limit", "detail": "The response had no room left for this page."}
INTERRUPTED = {"code": "interrupted", "detail": "The job was interrupted before this page was read."}


class Reader(Protocol):
    def turn_page(self, first: RecordsRequest, place: Place, deadline: Deadline, seconds: float) -> Turn: ...

    def detail(self, first: RecordsRequest, url: str, after: Place, deadline: Deadline) -> Turn: ...


@dataclass(frozen=True)
class Bounds:
    deadline: Deadline = NEVER
    seconds_per_page: float = math.inf
    response_bytes: float = math.inf


class Watcher:
    """Hears of a crawl's progress, from any of its threads."""

    def began(self, first: RecordsResult | None) -> None:
        """The first page has been read."""

    def found(self, pages: int) -> None:
        """That many more are to be read."""

    def read(self, outcome: RecordsResult | Exception | None) -> None:
        """One of those is done with."""


@dataclass
class Crawl:
    reader: Reader
    request: RecordsRequest
    pace: Pace
    bounds: Bounds = field(default_factory=Bounds)
    watcher: Watcher = field(default_factory=Watcher)
    is_found: bool = False
    """Whether a sitemap named its first page, and not the caller."""

    def __post_init__(self) -> None:
        self.first: RecordsResult | None = None
        self._pages: list[Response] = []
        self._details: dict[str, Response] = {}
        self._ending: Response = {}
        self._remarks: list[Response] = []
        self._bytes = self._largest = 0
        self._slowest = 0.0
        self._is_done = False

    def run(self) -> Response:
        """Only a failure of the first page raises. Any other comes with the records around it."""
        place: Place | None = Place()
        while place:
            place = self._turn(place)
        self._is_done = True
        return self.so_far()

    def so_far(self) -> Response:
        """The response as it stands, for any thread. Empty before the first page."""
        pages, follow = list(self._pages), self.request.follow
        if not pages:
            return {}
        if follow:
            pages = [with_details(follow, page, self._details, INTERRUPTED) for page in pages]
        whole = joined(pages, self.request.list_paths) if self.request.walks else pages[0]
        whole = whole | {"issues": whole["issues"] + self._remarks}
        error = self._ending or (None if self._is_done else INTERRUPTED)
        if error and whole["nextPage"]:
            error = error | {"detail": f"{without_login(whole['nextPage'])}: {error['detail']}"}
        return whole | {"error": error} if error else whole

    def _turn(self, place: Place) -> Place | None:
        if self._pages and (shortage := self._shortage(self._slowest, self._largest)):
            self._stop(shortage)
            return None
        request, bounds, started = self.request, self.bounds, time.monotonic()
        url = place.url or (request.url if request.html is None else None)
        read = partial(self.reader.turn_page, request, place, bounds.deadline, bounds.seconds_per_page)
        if not self._pages:
            turn = self.pace.read(url, read, bounds.deadline, is_found=self.is_found)
            self.first = turn.result
            self.watcher.began(turn.result)
        else:
            self.watcher.found(1)
            if isinstance(outcome := self._read_found(url or "", read), dict):
                if outcome["code"] == "timeout" and bounds.deadline != NEVER:
                    self._stop(_OUT_OF_TIME)
                else:
                    self._ending = outcome
                return None
            turn = outcome
        self._slowest = max(self._slowest, time.monotonic() - started)
        if turn.response:
            self._pages.append(turn.response)
            self._largest = max(self._largest, self._spend(turn.response))
            self._follow(turn)
        if turn.remark:
            self._remarks.append({"path": "", "message": turn.remark})
        if turn.error:
            self._ending = turn.error.to_dict()
        return turn.following

    def _follow(self, turn: Turn) -> None:
        follow = self.request.follow
        links = follow.links(turn.response["data"]) if follow and turn.response else []
        links = [link for link in links if link not in self._details]
        self.watcher.found(len(links))
        for _ in in_threads(partial(self._read_detail, turn.after), links, self.pace.at_once):
            pass

    def _read_detail(self, after: Place, url: str) -> None:
        def read() -> Turn:
            deadline = self.bounds.deadline.within(self.bounds.seconds_per_page)
            return self.reader.detail(self.request, url, after, deadline)

        outcome = self._shortage(0.0, 0) or self._read_found(url, read)
        detail: Any = outcome.response if isinstance(outcome, Turn) else {"error": outcome}
        self._spend(detail)
        self._details[url] = detail

    def _read_found(self, url: str, read: Callable[[], Turn]) -> Turn | Response:
        """The page, or its error."""
        try:
            turn = self.pace.read(url, read, self.bounds.deadline, is_found=True)
        except Exception as error:
            self.watcher.read(error)
            return failure_of(error)
        self.watcher.read(turn.result)
        return turn

    def _spend(self, response: Response) -> int:
        size = len(json.dumps(response)) if self.bounds.response_bytes < math.inf else 0
        self._bytes += size
        return size

    def _shortage(self, seconds: float, size: int) -> Response | None:
        if self.bounds.deadline.remaining <= seconds:
            return _OUT_OF_TIME
        return _OUT_OF_ROOM if self._bytes + size > self.bounds.response_bytes else None

    def _stop(self, shortage: Response) -> None:
        """Nothing has failed: the list is only longer than one answer."""
        count = sum(len(pages_of(page)) for page in self._pages)
        reason = "Time ran out" if shortage is _OUT_OF_TIME else "The response was full"
        self._remarks.append(
            {"path": "", "message": f"{reason} after page {count}. {_GO_ON}", "code": shortage["code"]}
        )
