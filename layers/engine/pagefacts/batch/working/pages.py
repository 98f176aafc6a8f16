"""One page through the engine that the API uses."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from email.message import Message
from typing import TYPE_CHECKING

from pagefacts.batch.formats import Json
from pagefacts.batch.manifests import Entry
from pagefacts.batch.manifests.text import read_page
from pagefacts.batch.options import AutomaticFacts
from pagefacts.batch.state.drops import Drop
from pagefacts.batch.state.files import Files
from pagefacts.batch.state.held import held_with
from pagefacts.batch.state.progress import Walk
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError
from pagefacts.fetch import PassingError
from pagefacts.page import Page
from pagefacts.ports import Fetched, Jar, PageSource
from pagefacts.records import RecordsRequest, RecordsResult
from pagefacts.records.walking.paging import Place

if TYPE_CHECKING:
    from pagefacts.facts import FactsResult


@dataclass(frozen=True)
class Answer:
    result: "RecordsResult | FactsResult | None"
    response: Json | None
    """None for a page past the end of a list, which only repeats an earlier one, and for a sitemap."""
    following: Walk | None = None
    remark: str | None = None
    error: PagefactsError | None = None
    """Of the page after this one, which a click failed to bring."""


@dataclass(frozen=True)
class SavedPage:
    html: bytes
    charset: str | None

    @classmethod
    def read(cls, files: Files, drop: Drop) -> "SavedPage":
        stored = files.dropped(drop)
        header = Message()
        header["Content-Type"] = stored.get("ContentType", "")
        return cls(read_page(lambda: stored["Body"]), header.get_content_charset())


def answer_records(engine: Engine, first: RecordsRequest, entry: Entry, walk: Walk, deadline: Deadline) -> Answer:
    turn = engine.turn_page(first, walk.place, deadline)
    response = turn.response
    if response and first.follow:
        response = response | {"held": held_with(entry, first.follow.links(response["data"]), turn.after)}
    following = Walk.at(walk.line, turn.following) if turn.following else None
    return Answer(turn.result, response, following, turn.remark, turn.error)


def answer_detail(engine: Engine, request: RecordsRequest, entry: Entry, deadline: Deadline) -> Answer:
    found = entry.found or {}
    after = Place(url=found.get("listed_at"), cookies=found["cookies"])
    turn = engine.detail(request, request.url or "", after, deadline)
    return Answer(turn.result, turn.response)


def answer_facts(engine: Engine, request: AutomaticFacts, deadline: Deadline) -> Answer:
    from pagefacts.facts import FactsRequest, read_facts

    if request.html is not None:
        result = read_facts(Page(request.html, request.url, request.charset), None, rtl=request.rtl)
    else:
        result = engine.facts(FactsRequest(request.url or "", None, request.render, request.rtl), deadline)
    return Answer(result, result.to_dict())


class OneAtATime:
    """A renderer that a worker's threads queue for, so that a job leaves Lambda concurrency for the API's renders."""

    def __init__(self, renderer: PageSource) -> None:
        self._renderer = renderer
        self._lock = threading.Lock()

    def get(
        self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None, clicks: int = 0
    ) -> Fetched:
        if not self._lock.acquire(timeout=min(deadline.remaining, threading.TIMEOUT_MAX)):
            raise PassingError("render_failed", "The renderer was busy with other pages. Lower FetchesPerWorker.")
        try:
            return self._renderer.get(url, headers=headers, deadline=deadline, cookies=cookies, clicks=clicks)
        finally:
            self._lock.release()
