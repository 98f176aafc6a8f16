"""The functions that `import pagefacts` offers."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from functools import lru_cache
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from pagefacts.errors import PagefactsError
from pagefacts.logins import without_login
from pagefacts.options import COUNT, Narrowing, invalid, unknown_keys
from pagefacts.page import Page
from pagefacts.ports import LlmFallback, Profile
from pagefacts.records import RecordsRequest, RecordsResult, Services, extract_records
from pagefacts.records.requests.request import markup_of
from pagefacts.records.results.instances import with_models
from pagefacts.records.stored.entry import PlanStore
from pagefacts.schema import parse_schema
from pagefacts.settings import SECONDS_PER_PAGE, Settings

if TYPE_CHECKING:
    from pagefacts.callers import Wait
    from pagefacts.facts import FactsResult
    from pagefacts.fetch import FetchPolicy
    from pagefacts.learning.suggesting import Suggestion
    from pagefacts.many import Call, Result

Examples = Mapping[str, Any] | Sequence[Mapping[str, Any]]


class Reading(TypedDict, total=False):
    """For type checkers: the options that bear on a page in hand. `pagefacts.options` declares them."""

    cache: PlanStore | None
    llm: LlmFallback | None
    examples: Examples | None
    plan: Mapping[str, Any] | None
    min_confidence: float
    relearn_threshold: float
    now: datetime | str | None
    day_first: bool
    month_first: bool


class Fetching(Reading, total=False):
    profile: Profile
    escalate: bool
    headers: Mapping[str, str] | None
    max_pages: int
    follow: Any
    follow_field: str | None
    base_url: str | None
    fetch_page: Callable[..., str | bytes | Awaitable[str | bytes]] | None


class FetchingMany(Fetching, total=False):
    match: str | Sequence[str] | None
    since: date | str | None
    limit: int | None
    site_headers: Mapping[str, Mapping[str, str]] | None


def extract_with_schema(
    html: str | bytes, schema: Any, *, url: str | None = None, **options: Unpack[Reading]
) -> RecordsResult:
    """Records from a page that you hold. `url` resolves its links and names its site in the cache."""
    given = _known(options, Reading)
    cache, llm = _adapters_among(given)
    request = RecordsRequest.of(html=markup_of("html", html), schema=schema, url=url, **given)
    return with_models(extract_records(request, Services(cache=cache, llm=llm)), request, schema, None)


def extract_url_with_schema(url: str, schema: Any, **options: Unpack[Fetching]) -> RecordsResult:
    """Records from a page that is fetched for you, or by `fetch_page(url)` or `fetch_page(url, profile)`."""
    return _call(schema, _known(options, Fetching)).one(url)


def extract_many(
    urls: Iterable[str], schema: Any, *, concurrency: int = 4, **options: Unpack[FetchingMany]
) -> "Iterator[Result]":
    """A result for each URL, in their order. A sitemap or a feed stands for its pages, and a failure has `error`."""
    return _many(urls, schema, concurrency, options)[1]


async def aextract_url_with_schema(url: str, schema: Any, **options: Unpack[Fetching]) -> RecordsResult:
    """`extract_url_with_schema` in a thread. `fetch_page` may be async, and then runs on the caller's loop."""
    import asyncio

    call = _call(schema, _known(options, Fetching), wait=_on_this_loop())
    try:
        return await asyncio.to_thread(call.one, url)
    finally:
        call.pace.stop()


async def aextract_many(
    urls: Iterable[str], schema: Any, *, concurrency: int = 4, **options: Unpack[FetchingMany]
) -> "AsyncIterator[Result]":
    """`extract_many` for `async for`."""
    import asyncio

    call, results = _many(urls, schema, concurrency, options, _on_this_loop())
    try:
        while result := await asyncio.to_thread(next, results, None):
            yield result
    finally:
        call.pace.stop()


def extract_facts(html: str | bytes, schema: Any = None, *, url: str | None = None, rtl: bool = False) -> "FactsResult":
    """Only what the page declares in structured data. With no schema, that of the page's type is used."""
    from pagefacts.facts import read_facts

    if url is not None and not isinstance(url, str):
        raise PagefactsError("invalid_request", f"`url` must be a string, not {url!r:.60}.")
    return read_facts(
        Page(markup_of("html", html), url and without_login(url)),
        None if schema is None else parse_schema(schema),
        rtl=rtl,
    )


def suggest_schemas(html: str | bytes, *, url: str | None = None) -> "list[Suggestion]":
    """Schemas for the page's lists, tables and main record, likeliest first."""
    from pagefacts.records.suggesting import SuggestRequest, suggest

    return suggest(SuggestRequest.parse({"html": markup_of("html", html), "url": url}), Services()).suggestions


def _known(options: Mapping[str, Any], accepted: type) -> dict[str, Any]:
    if unknown := [name for name in options if name not in accepted.__annotations__]:
        raise unknown_keys(unknown, list(accepted.__annotations__), "option")
    return dict(options)


def _many(
    urls: Iterable[str], schema: Any, concurrency: int, options: Mapping[str, Any], wait: "Wait | None" = None
) -> "tuple[Call, Iterator[Result]]":
    from pagefacts.fetch.site_headers import named_headers

    given = _known(options, FetchingMany)
    own = {
        name: given.pop(name, None) for name in FetchingMany.__annotations__.keys() - Fetching.__annotations__.keys()
    }
    call = _call(schema, given, COUNT.read("concurrency", concurrency), wait)
    # A mistake in the options is raised once, and is no failure of each URL.
    RecordsRequest.of(**call.arguments, html="")
    named = named_headers(own["site_headers"] or {}, "site_headers")
    return call, call.many([urls] if isinstance(urls, str) else urls, Narrowing.among(own), named)


def _call(schema: Any, given: dict[str, Any], at_once: int | None = None, wait: "Wait | None" = None) -> "Call":
    from pagefacts.callers import sources_of
    from pagefacts.crawling.crawl import Bounds
    from pagefacts.crawling.pace import PAGES_AT_ONCE, Pace
    from pagefacts.engine import Engine
    from pagefacts.fetch import FetchPolicy
    from pagefacts.many import Call

    cache, llm = _adapters_among(given)
    if (fetch_page := given.pop("fetch_page", None)) is None:
        fetcher, renderer = _own_sources(FetchPolicy.from_environment(), os.getpid())
        pace, bounds = Pace(at_once or PAGES_AT_ONCE, fetcher.crawl_delay), Bounds(seconds_per_page=SECONDS_PER_PAGE)
    elif given.get("headers"):
        raise invalid("`headers` are for the built-in fetcher. Let `fetch_page` send its own.")
    else:
        fetcher, renderer = sources_of(fetch_page, given.get("profile") or "http", wait)
        # Nothing says that the caller's function is safe to call from other threads.
        pace, bounds = Pace(at_once or 1), Bounds()
    return Call(Engine(fetcher, renderer, cache, llm), pace, bounds, given | {"schema": schema})


def _on_this_loop() -> "Wait":
    import asyncio

    async def awaited(call: Awaitable[Any]) -> Any:
        return await call

    loop = asyncio.get_running_loop()
    return lambda call: asyncio.run_coroutine_threadsafe(awaited(call), loop).result()


def _adapters_among(given: dict[str, Any]) -> tuple[PlanStore | None, LlmFallback | None]:
    """Takes them out. The request's keys of the same names only turn them on and off."""
    cache, llm = given.pop("cache", None), given.pop("llm", None)
    if cache is not None and not _has_method(cache, "annotate"):
        raise invalid("`cache` must be SelectorCache(), DynamoSelectorCache(table) or None.")
    if llm is not None and not _has_method(llm, "complete"):
        raise invalid(
            "`llm` must be None, or an instance with a method `complete(prompt, json_schema)` that is not async."
        )
    return cache, llm


def _has_method(given: object, name: str) -> bool:
    method = getattr(given, name, None)
    return callable(method) and not isinstance(given, type) and not iscoroutinefunction(method)


@lru_cache(maxsize=4)
def _own_sources(policy: "FetchPolicy", _process: int) -> tuple[Any, Any]:
    """Kept between calls, for their connections and robots.txt files. A forked child must not share a connection."""
    settings = Settings()
    return settings.open_fetcher(policy), settings.open_renderer(policy)
