"""The functions that `import pagefacts` offers."""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Unpack

from pagefacts.errors import PagefactsError
from pagefacts.library.arguments import Fetching, FetchingMany, Reading, adapters_among, known
from pagefacts.library.opening import on_this_loop, open_call, open_many
from pagefacts.logins import without_login
from pagefacts.page import Page
from pagefacts.records import RecordsRequest, RecordsResult, Services, extract_records
from pagefacts.records.requests.request import markup_of
from pagefacts.records.results.instances import with_models
from pagefacts.schema import parse_schema

if TYPE_CHECKING:
    from pagefacts.facts import FactsResult
    from pagefacts.learning.suggesting import Suggestion
    from pagefacts.library.calls import Result


def extract_with_schema(
    html: str | bytes, schema: Any, *, url: str | None = None, **options: Unpack[Reading]
) -> RecordsResult:
    """Records from a page that you hold. `url` resolves its links and names its site in the cache."""
    given = known(options, Reading)
    cache, llm = adapters_among(given)
    request = RecordsRequest.of(html=markup_of("html", html), schema=schema, url=url, **given)
    return with_models(extract_records(request, Services(cache=cache, llm=llm)), request, schema, None)


def extract_url_with_schema(url: str, schema: Any, **options: Unpack[Fetching]) -> RecordsResult:
    """Records from a page that is fetched for you, or by `fetch_page(url)` or `fetch_page(url, profile)`."""
    return open_call(schema, known(options, Fetching)).one(url)


def extract_many(
    urls: Iterable[str], schema: Any, *, concurrency: int = 4, **options: Unpack[FetchingMany]
) -> "Iterator[Result]":
    """A result for each URL, in their order. A sitemap or a feed stands for its pages, and a failure has `error`."""
    return open_many(urls, schema, concurrency, options)[1]


async def aextract_url_with_schema(url: str, schema: Any, **options: Unpack[Fetching]) -> RecordsResult:
    """`extract_url_with_schema` in a thread. `fetch_page` may be async, and then runs on the caller's loop."""
    import asyncio

    call = open_call(schema, known(options, Fetching), wait=on_this_loop())
    try:
        return await asyncio.to_thread(call.one, url)
    finally:
        call.pace.stop()


async def aextract_many(
    urls: Iterable[str], schema: Any, *, concurrency: int = 4, **options: Unpack[FetchingMany]
) -> "AsyncIterator[Result]":
    """`extract_many` for `async for`."""
    import asyncio

    call, results = open_many(urls, schema, concurrency, options, on_this_loop())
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
