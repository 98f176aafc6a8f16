"""From a function's arguments to a call that can fetch. What fetches is imported only then."""

import os
from collections.abc import Awaitable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pagefacts.library.arguments import Fetching, FetchingMany, adapters_among, known
from pagefacts.options import COUNT, Narrowing, invalid
from pagefacts.records import RecordsRequest
from pagefacts.settings import SECONDS_PER_PAGE, Settings

if TYPE_CHECKING:
    from pagefacts.fetch import FetchPolicy
    from pagefacts.library.calls import Call, Result
    from pagefacts.library.own_fetching import Wait


def open_many(
    urls: Iterable[str], schema: Any, concurrency: int, options: Mapping[str, Any], wait: "Wait | None" = None
) -> "tuple[Call, Iterator[Result]]":
    from pagefacts.fetch.site_headers import named_headers

    given = known(options, FetchingMany)
    own = {
        name: given.pop(name, None) for name in FetchingMany.__annotations__.keys() - Fetching.__annotations__.keys()
    }
    call = open_call(schema, given, COUNT.read("concurrency", concurrency), wait)
    # A mistake in the options is raised once, and is no failure of each URL.
    RecordsRequest.of(**call.arguments, html="")
    named = named_headers(own["site_headers"] or {}, "site_headers")
    return call, call.many([urls] if isinstance(urls, str) else urls, Narrowing.among(own), named)


def open_call(schema: Any, given: dict[str, Any], at_once: int | None = None, wait: "Wait | None" = None) -> "Call":
    from pagefacts.crawling.crawl import Bounds
    from pagefacts.crawling.pace import PAGES_AT_ONCE, Pace
    from pagefacts.engine import Engine
    from pagefacts.fetch import FetchPolicy
    from pagefacts.library.calls import Call
    from pagefacts.library.own_fetching import sources_of

    cache, llm = adapters_among(given)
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


def on_this_loop() -> "Wait":
    import asyncio

    async def awaited(call: Awaitable[Any]) -> Any:
        return await call

    loop = asyncio.get_running_loop()
    return lambda call: asyncio.run_coroutine_threadsafe(awaited(call), loop).result()


@lru_cache(maxsize=4)
def _own_sources(policy: "FetchPolicy", _process: int) -> tuple[Any, Any]:
    """Kept between calls, for their connections and robots.txt files. A forked child must not share a connection."""
    settings = Settings()
    return settings.open_fetcher(policy), settings.open_renderer(policy)
