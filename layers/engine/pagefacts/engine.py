"""The pipelines wired to their adapters. The API, the command line and batch jobs all go through this."""

import logging
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pagefacts.deadline import NEVER, Deadline
from pagefacts.errors import PagefactsError
from pagefacts.records import RecordsRequest, RecordsResult, Services, extract_records
from pagefacts.records.entry import CacheError
from pagefacts.settings import Settings

if TYPE_CHECKING:
    from pagefacts.facts import FactsRequest, FactsResult
    from pagefacts.records.paging import Place, Turn
    from pagefacts.records.walked import Walked


@dataclass(frozen=True)
class Engine(Services):
    """Safe to share between threads."""

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] | None = None, *, hold_counts: bool = False) -> "Engine":
        settings = Settings.from_environment(environ)
        return cls(
            fetcher=settings.open_fetcher(),
            renderer=settings.open_renderer() if settings.can_render else None,
            cache=settings.open_cache(hold_counts=hold_counts),
            llm=settings.open_llm(),
        )

    def records(self, request: RecordsRequest, deadline: Deadline = NEVER) -> RecordsResult:
        return extract_records(request, self, deadline)

    def walk(
        self,
        request: RecordsRequest,
        max_pages: int,
        deadline: Deadline = NEVER,
        *,
        seconds_per_page: float = math.inf,
    ) -> "Walked":
        """The pages of a list. Only a failure of the first raises; a later one comes with the pages before it."""
        from pagefacts.records.paging import Place, Turn
        from pagefacts.records.walked import Walked

        results: list[RecordsResult] = []
        turn = Turn(None, Place())
        while turn.following:
            try:
                turn = self.turn_page(request, turn.following, max_pages, deadline.within(seconds_per_page))
            except PagefactsError as error:
                if not results:
                    raise
                return Walked(results, error)
            results += [turn.result] if turn.result else []
        return Walked(results, remark=turn.remark)

    def turn_page(self, first: RecordsRequest, place: "Place", max_pages: int, deadline: Deadline) -> "Turn":
        """One step of a walk, for a caller that must stop between pages."""
        from pagefacts.records.paging import Session, Turn, request_at, turn_of

        if max_pages == 1 or not first.schema.is_list:
            return Turn(self.records(first, deadline))
        request, session = request_at(first, place), Session(place.cookies)
        in_session = replace(self, fetcher=session.through(self.fetcher), renderer=session.through(self.renderer))
        return turn_of(request, place, in_session.records(request, deadline), session, max_pages)

    def facts(self, request: "FactsRequest", deadline: Deadline = NEVER) -> "FactsResult":
        from pagefacts.facts import facts_from_url

        if self.fetcher is None:
            raise PagefactsError("fetch_failed", "Nothing is set up to fetch pages here.")
        return facts_from_url(
            request.url,
            request.schema,
            fetcher=self.fetcher,
            renderer=self.renderer,
            render=request.render,
            rtl=request.rtl,
            deadline=deadline,
        )

    def flush(self) -> None:
        """Write the cache counters that are being held."""
        try:
            if self.cache:
                self.cache.flush()
        except CacheError as error:
            logging.getLogger(__name__).warning("The cache's counters could not be written: %s", error)
