"""The pipelines wired to their adapters. The API, the command line and batch jobs all go through this."""

import logging
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pagefacts.deadline import NEVER, Deadline
from pagefacts.errors import PagefactsError
from pagefacts.records import RecordsRequest, RecordsResult, Services, extract_records
from pagefacts.records.stored.entry import CacheError
from pagefacts.settings import Settings

if TYPE_CHECKING:
    from pagefacts.crawling.crawl import Bounds, Watcher
    from pagefacts.facts import FactsRequest, FactsResult
    from pagefacts.records.suggesting import SuggestRequest, SuggestResult
    from pagefacts.records.walking.paging import Place, Turn


@dataclass(frozen=True)
class Engine(Services):
    """Safe to share between threads."""

    crawl_delay: Callable[[str, Deadline], float | None] | None = None
    """The seconds between requests that a URL's robots.txt asks for."""

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] | None = None, *, hold_counts: bool = False) -> "Engine":
        settings = Settings.from_environment(environ)
        fetcher: Any = settings.open_fetcher()
        return cls(
            fetcher=fetcher,
            crawl_delay=lambda url, deadline: fetcher.crawl_delay(url, deadline),
            renderer=settings.open_renderer() if settings.can_render else None,
            cache=settings.open_cache(hold_counts=hold_counts),
            llm=settings.open_llm(),
        )

    def records(self, request: RecordsRequest, deadline: Deadline = NEVER) -> RecordsResult:
        return extract_records(request, self, deadline)

    def walk(
        self, request: RecordsRequest, bounds: "Bounds | None" = None, watcher: "Watcher | None" = None
    ) -> dict[str, Any]:
        """The whole response to a request: its list's pages, and each record's own. Only the first's failure raises."""
        from pagefacts.crawling.crawl import Bounds, Crawl, Watcher
        from pagefacts.crawling.pace import Pace

        pace = Pace(crawl_delay=self.crawl_delay)
        return Crawl(self, request, pace, bounds or Bounds(), watcher or Watcher()).run()

    def turn_page(self, first: RecordsRequest, place: "Place", deadline: Deadline, seconds: float = math.inf) -> "Turn":
        """One step of a walk, for a caller that must stop between pages. `seconds` is what one page may take."""
        from pagefacts.records.walking.paging import Turn

        if first.is_one_page:
            result = self.records(first, deadline.within(seconds))
            return Turn(result.response_to(first), result)
        from pagefacts.records.walking.turning import turn_page

        return turn_page(first, place, self, deadline, seconds)

    def detail(self, first: RecordsRequest, url: str, after: "Place", deadline: Deadline) -> "Turn":
        """The page of one of `first`'s records."""
        from pagefacts.records.walking.paging import Turn
        from pagefacts.records.walking.turning import read_detail

        result = read_detail(first, url, after, self, deadline)
        return Turn(result.to_dict(provenance=first.provenance), result)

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

    def suggest(self, request: "SuggestRequest", deadline: Deadline = NEVER) -> "SuggestResult":
        from pagefacts.records.suggesting import suggest

        return suggest(request, self, deadline)

    def flush(self) -> None:
        """Write the cache counters that are being held."""
        try:
            if self.cache:
                self.cache.flush()
        except CacheError as error:
            logging.getLogger(__name__).warning("The cache's counters could not be written: %s", error)
