"""One call of the library that fetches: a URL with its pages and details, or any number of them."""

import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import Any, cast

from pagefacts.crawling.crawl import Bounds, Crawl
from pagefacts.crawling.pace import Pace
from pagefacts.crawling.sitemaps import FeedSource, Listed, Sitemaps
from pagefacts.crawling.threads import in_threads
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError, failure_of
from pagefacts.fetch.feeds import FeedFound
from pagefacts.fetch.site_headers import SiteHeaders
from pagefacts.logins import without_login
from pagefacts.options import Narrowing
from pagefacts.records import RecordsRequest, RecordsResult, site_of
from pagefacts.records.results.instances import with_models
from pagefacts.records.walking.paging import headers_on_link, plan_to_carry
from pagefacts.records.walking.whole import Failure, WholeResult

Result = RecordsResult | Failure
Named = list[tuple[str, Mapping[str, str]]]


@dataclass
class Call:
    engine: Engine
    pace: Pace
    bounds: Bounds
    arguments: dict[str, Any] = field(repr=False)
    """The request's, but for its URL."""

    def __post_init__(self) -> None:
        self._headers = SiteHeaders()
        self._goes_alone = bool(self.engine.llm or self.arguments.get("examples"))

    def one(self, url: str, *, is_found: bool = False, **own: Any) -> RecordsResult:
        request = RecordsRequest.of(**self.arguments | own, url=url)
        traced = replace(request, provenance=not request.is_one_page)
        crawl = Crawl(self.engine, traced, self.pace, self.bounds, is_found=is_found)
        response, result = crawl.run(), cast(RecordsResult, crawl.first)
        if request.examples:
            self.arguments |= {"examples": None, "plan": plan_to_carry(request, response, result)}
        result = result if request.is_one_page else WholeResult.of(result, response)
        return with_models(result, request, self.arguments["schema"], self.arguments.get("follow"))

    def many(self, urls: Iterable[str], narrowing: Narrowing, named: Named) -> Generator[Result, None, None]:
        sitemaps, source = Sitemaps(narrowing), cast(FeedSource, self.engine.fetcher)
        try:
            for given, result in self._each(map(Listed, self._with_headers_shared(iter(urls), named)), None):
                if isinstance(result, Failure) and (found := FeedFound.among(result.error)):
                    pages = sitemaps.fetched(given.url, found, source, self.pace, self._headers.for_url(given.url))
                    yield from (result for _, result in self._each(pages, given.url))
                else:
                    yield result
        finally:
            self.pace.stop()

    def _with_headers_shared(self, urls: Iterator[str], named: Named) -> Iterator[str]:
        """The URLs may be endless, so the warning waits for the first that it is about."""
        given, first = self.arguments.get("headers") or {}, list(islice(urls, 1))
        self._headers, has_warned = SiteHeaders.share(given, named, map(str, first)), False
        for url in chain(first, urls):
            is_unnamed = given and site_of(str(url)) not in self._headers.by_site
            if is_unnamed and not has_warned and (warning := SiteHeaders.share(given, (), (*first, url)).warning):
                warnings.warn(f"{warning} Use `site_headers` to give other sites theirs.", stacklevel=2)
                has_warned = True
            yield url

    def _each(self, pages: Iterator[Listed], sitemap: str | None) -> Iterator[tuple[Listed, Result]]:
        read = partial(self._read, sitemap)
        # Examples are values of the first page, and what a model teaches there need not be paid for on the others.
        while self._goes_alone and (page := next(pages, None)):
            result = read(page)
            if not (isinstance(result, Failure) and FeedFound.among(result.error)):
                self._goes_alone, self.arguments["examples"] = False, None
            yield page, result
        yield from in_threads(read, pages, self.pace.at_once)

    def _read(self, sitemap: str | None, page: Listed) -> Result:
        url = str(page.url)
        headers = self._headers.for_url(sitemap or url)
        try:
            if page.problem:
                raise page.problem
            sent = headers_on_link(headers, sitemap, url) if sitemap else headers
            return self.one(page.url, is_found=bool(sitemap), headers=sent)
        except PagefactsError as error:
            return Failure(without_login(url), error)
        except Exception as error:
            return Failure(without_login(url), PagefactsError(**failure_of(error)))
