"""What each command does with one input. The work is plain data, so another process can be handed it."""

import io
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast

from pagefacts.cli.inputs import Input
from pagefacts.cli.terminal import say
from pagefacts.crawling.crawl import Bounds, Crawl, Watcher
from pagefacts.crawling.pace import Pace
from pagefacts.crawling.sitemaps import FeedSource, Sitemaps
from pagefacts.deadline import NEVER, Deadline
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError, failure_of
from pagefacts.fetch.feeds import FeedFound, items_in
from pagefacts.fetch.site_headers import SiteHeaders, is_harmless
from pagefacts.learning.task import Considered
from pagefacts.plans import Plan
from pagefacts.records import RecordsRequest
from pagefacts.records.walking.paging import headers_on_link, plan_to_carry
from pagefacts.schema import parse_schema
from pagefacts.settings import SECONDS_PER_PAGE


@dataclass(frozen=True)
class Outcome:
    result: dict[str, Any]
    considered: tuple[Considered, ...] | None = None
    plan_to_carry: Plan | None = None
    """What examples taught, where no cache will hand it to the next input."""
    feed: FeedFound | None = None
    """Set where the input is no page, but stands for the pages that it lists."""


@dataclass
class PageWork(Watcher):
    options: Mapping[str, Any]
    """The route's request body, without the page."""
    environ: Mapping[str, str] = field(repr=False)
    endpoint: str | None
    base_url: str | None
    at_once: int = field(default=1, kw_only=True)
    finds_pages: bool = field(default=False, kw_only=True)
    goes_alone: bool = field(default=False, kw_only=True)
    """Examples are values of the first page, and what a model teaches there need not be paid for on the others."""
    named_headers: Sequence[tuple[str, Mapping[str, str]]] = field(default=(), repr=False, kw_only=True)
    headers: SiteHeaders = field(default_factory=SiteHeaders, kw_only=True)
    is_quiet: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        self.advance: Callable[..., None] = lambda n=1, more=0: None
        self._lock = threading.RLock()
        self._engine: Engine | None = None
        self._pace: Pace | None = None
        self._under_way: dict[int, tuple[Input, Callable[[], Outcome | None]]] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_") and name != "advance"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def engine(self) -> Engine:
        with self._lock:
            self._engine = self._engine or (self._remote_engine() or Engine.from_environment(self.environ))
            return self._engine

    def pace(self) -> Pace:
        with self._lock:
            self._pace = self._pace or Pace(self.at_once, self.engine().crawl_delay)
            return self._pace

    def __call__(self, given: Input) -> Outcome:
        try:
            if given.problem:
                raise given.problem
            return self._read(given)
        except Exception as error:
            feed = None if given.listed_by else FeedFound.among(error)
            return Outcome({"url": given.shown, "error": failure_of(error)}, feed=feed)

    def alone(self, given: Input) -> Outcome:
        if not (outcome := self(given)).feed:
            self.finish()
            self.goes_alone = False
            if self.options.get("examples"):
                self.options = {**self.options, "examples": None, "plan": outcome.plan_to_carry}
        return outcome

    def prepare(self, inputs: Sequence[Input]) -> None:
        """Called once, with every input, before the first is read."""
        self.goes_alone = bool(self.engine().llm or self.options.get("examples"))
        if (headers := self.options.get("headers", {})) or self.named_headers:
            self.headers = SiteHeaders.share(headers, self.named_headers, map(self._url_of, inputs))
        if self.options.get("examples") and not (self.is_quiet or any(map(self._url_of, inputs))):
            say("pagefacts: Examples are kept as lessons only for a site. Give a file's URL with --base-url.")
        if self.headers.warning and not self.is_quiet:
            say(f"pagefacts: {self.headers.warning} Use --header-for to give other sites theirs.")

    def pages_listed_by(self, given: Input, found: FeedFound, sitemaps: Sitemaps) -> Iterator[Input]:
        # A file is the user's own list, as a file of URLs is. What a site lists is a link.
        root, source = self._url_of(given) or given.name, cast(FeedSource, self.engine().fetcher)
        headers = self.headers.for_url(root)
        has_warned = self.is_quiet or not given.is_url or all(map(is_harmless, headers))
        for page in sitemaps.fetched(given.name, found, source, self.pace(), headers, root):
            if not (has_warned or page.problem or headers_on_link(headers, root, page.url)):
                say(f"pagefacts: Your headers stay with the origin of {given.shown}, which also lists pages of others.")
                has_warned = True
            self.found(1)
            yield Input(page.url, problem=page.problem, listed_by=given)

    def found(self, pages: int) -> None:
        self.advance(0, more=pages)

    def read(self, outcome: object) -> None:
        self.advance()

    def forget(self, given: Input) -> None:
        self._under_way.pop(id(given), None)

    def interrupt(self) -> list[tuple[Input, Outcome]]:
        """Stops the walks that have not been written, and gives what each has read."""
        outcomes = [(given, so_far()) for given, so_far in list(self._under_way.values())]
        self.pace().stop()
        return [(given, outcome) for given, outcome in outcomes if outcome]

    def finish(self) -> None:
        if self._engine:
            self._engine.flush()

    def _url_of(self, given: Input) -> str | None:
        """The address that an input's headers go by. For a saved sitemap it is the first that it lists."""
        if given.feed and given.feed.document and not self.base_url:
            with suppress(PagefactsError):
                return next((item.url for item in items_in(io.BytesIO(given.feed.document[1]))), None)
        return given.name if given.is_url else self.base_url

    def _request_for(self, given: Input, parse: Callable[[Any], RecordsRequest]) -> RecordsRequest:
        url, sitemap = self._url_of(given), given.listed_by
        if sitemap and sitemap.is_url:
            headers = headers_on_link(self.headers.for_url(sitemap.name), sitemap.name, given.name)
        else:
            headers = self.headers.for_url(url)
        body = {**self.options, "url": url, "headers": headers}
        if not given.is_url:
            # Against the file's own URL, `/p/1` would become a path on this machine.
            return parse(body | {"html": given.read()})
        if self.base_url and self.endpoint and not sitemap:
            raise PagefactsError("invalid_request", "A stack resolves links against the URL: leave out --base-url.")
        return replace(parse(body), base_url=None if sitemap else self.base_url)

    def _read(self, given: Input) -> Outcome:
        raise NotImplementedError

    def _remote_engine(self) -> Engine | None:
        if not self.endpoint:
            return None
        from pagefacts.cli.endpoint import RemoteEngine

        return RemoteEngine.at(self.endpoint, self.options, self.environ)


@dataclass
class RecordsWork(PageWork):
    explain: bool = False

    def _read(self, given: Input) -> Outcome:
        request, bounds = self._request_for(given, RecordsRequest.parse), Bounds(seconds_per_page=SECONDS_PER_PAGE)
        crawl = Crawl(self.engine(), request, self.pace(), bounds, self, is_found=bool(given.listed_by))

        def outcome_of(response: dict[str, Any]) -> Outcome:
            plan, url = plan_to_carry(request, response, crawl.first), response["url"] or given.file_url
            result = {key: value for key, value in response.items() if request.selectors or key != "selectors"}
            result |= {"url": url} | ({"pages": [url, *result["pages"][1:]]} if "pages" in result else {})
            return Outcome(result, crawl.first.considered if self.explain and crawl.first else None, plan)

        if self.finds_pages:
            self._under_way[id(given)] = given, lambda: outcome_of(so_far) if (so_far := crawl.so_far()) else None
        return outcome_of(crawl.run())


@dataclass
class SuggestWork(PageWork):
    def _read(self, given: Input) -> Outcome:
        from pagefacts.records.suggesting import SuggestRequest

        page = self._request_for(given, lambda body: SuggestRequest.parse(body).page)

        def ask() -> dict[str, Any]:
            if remote := getattr(self.engine(), "suggested", None):
                return dict(remote(page))
            return self.engine().suggest(SuggestRequest(page), Deadline.after(SECONDS_PER_PAGE)).to_dict()

        result = self.pace().read(given.name, ask, NEVER, is_found=bool(given.listed_by)) if given.is_url else ask()
        return Outcome(result | {"url": result["url"] or given.file_url})


@dataclass
class FactsWork(PageWork):
    def _read(self, given: Input) -> Outcome:
        from pagefacts.library.functions import extract_facts

        if given.is_url:
            is_found = bool(given.listed_by)
            return Outcome(self.pace().read(given.name, lambda: self._fetch(given.name), NEVER, is_found=is_found))
        result = extract_facts(
            given.read(), self.options["schema"], url=self.base_url, rtl=self.options["rtl"]
        ).to_dict()
        result["page"]["url"] = self.base_url or given.file_url
        return Outcome(result)

    def _fetch(self, url: str) -> dict[str, Any]:
        from pagefacts.facts import FactsRequest

        if endpoint := getattr(self.engine(), "endpoint", None):
            return dict(endpoint.post("/api/extract", {**self.options, "url": url}))
        schema, render, rtl = (self.options[name] for name in ("schema", "render", "rtl"))
        request = FactsRequest(url, None if schema is None else parse_schema(schema), render, rtl)
        return self.engine().facts(request, Deadline.after(SECONDS_PER_PAGE)).to_dict()
