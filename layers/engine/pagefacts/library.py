"""The functions that `import pagefacts` offers."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from inspect import iscoroutinefunction, signature
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.logins import without_login
from pagefacts.options import unknown_keys
from pagefacts.page import Page
from pagefacts.ports import Fetched, Jar, LlmFallback, PageSource, Profile
from pagefacts.records import RecordsRequest, RecordsResult, Services, extract_records
from pagefacts.records.entry import PlanStore
from pagefacts.records.request import markup_of
from pagefacts.schema import parse_schema
from pagefacts.settings import SECONDS_PER_PAGE, Settings

if TYPE_CHECKING:
    from pagefacts.facts import FactsResult
    from pagefacts.fetch import FetchPolicy

Examples = Mapping[str, Any] | Sequence[Mapping[str, Any]]
FetchPage = Callable[..., str | bytes]


class Reading(TypedDict, total=False):
    """For type checkers: the options that bear on a page in hand. `pagefacts.options` declares them."""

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
    base_url: str | None


def extract_with_schema(
    html: str | bytes,
    schema: Any,
    *,
    url: str | None = None,
    cache: PlanStore | None = None,
    llm: LlmFallback | None = None,
    **options: Unpack[Reading],
) -> RecordsResult:
    """Records from a page that you hold. `url` resolves its links and names its site in the cache."""
    request = RecordsRequest.of(html=markup_of("html", html), schema=schema, url=url, **_known(options, Reading))
    return extract_records(request, _services(None, None, cache, llm))


def extract_url_with_schema(
    url: str,
    schema: Any,
    *,
    fetch_page: FetchPage | None = None,
    cache: PlanStore | None = None,
    llm: LlmFallback | None = None,
    **options: Unpack[Fetching],
) -> RecordsResult:
    """Records from a page that is fetched for you, or by `fetch_page(url)` or `fetch_page(url, profile)`."""
    request = RecordsRequest.of(url=url, schema=schema, **_known(options, Fetching))
    if fetch_page is not None:
        return extract_records(request, _services(*_callers_sources(fetch_page, request.profile), cache, llm))

    from pagefacts.fetch import FetchPolicy

    sources = _own_sources(FetchPolicy.from_environment(), os.getpid())
    return extract_records(request, _services(*sources, cache, llm), Deadline.after(SECONDS_PER_PAGE))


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


def _known(options: Mapping[str, Any], accepted: type) -> Mapping[str, Any]:
    if unknown := [name for name in options if name not in accepted.__annotations__]:
        raise unknown_keys(unknown, list(accepted.__annotations__), "option")
    return options


def _services(
    fetcher: PageSource | None, renderer: PageSource | None, cache: PlanStore | None, llm: LlmFallback | None
) -> Services:
    if cache is not None and not _has_method(cache, "annotate"):
        raise PagefactsError("invalid_request", "`cache` must be SelectorCache(), DynamoSelectorCache(table) or None.")
    if llm is not None and not _has_method(llm, "complete"):
        detail = "`llm` must be None, or an instance with a method `complete(prompt, json_schema)` that is not async."
        raise PagefactsError("invalid_request", detail)
    return Services(fetcher, renderer, cache, llm)


def _has_method(given: object, name: str) -> bool:
    method = getattr(given, name, None)
    return callable(method) and not isinstance(given, type) and not iscoroutinefunction(method)


@lru_cache(maxsize=4)
def _own_sources(policy: "FetchPolicy", _process: int) -> tuple[PageSource, PageSource]:
    """Kept between calls, for their connections and robots.txt files. A forked child must not share a connection."""
    settings = Settings()
    return settings.open_fetcher(policy), settings.open_renderer(policy)


@dataclass(frozen=True)
class _CallersSource:
    fetch: Callable[[str], object]
    profile: Profile

    def get(self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None) -> Fetched:
        try:
            returned = self.fetch(url)
        except PagefactsError:
            raise
        except Exception as error:
            detail = f"`fetch_page` raised {type(error).__name__}: {error}"
            raise PagefactsError("render_failed" if self.profile == "render" else "fetch_failed", detail) from error
        page = markup_of("fetch_page(url)", returned)
        body, charset = (page, None) if isinstance(page, bytes) else (page.encode(errors="replace"), "utf-8")
        return Fetched(without_login(url), 200, body, charset, self.profile, datetime.now(UTC))


def _callers_sources(fetch_page: FetchPage, profile: Profile) -> tuple[PageSource, PageSource | None]:
    """A function that takes no profile has one way to fetch, so there is nothing to escalate to."""
    if not callable(fetch_page):
        raise PagefactsError("invalid_request", "`fetch_page` must be a function from a URL to the page's markup.")
    if fetch := _with_profile(fetch_page):
        return (
            _CallersSource(lambda url: fetch(url, "http"), "http"),
            _CallersSource(lambda url: fetch(url, "render"), "render"),
        )
    source = _CallersSource(fetch_page, profile)
    return source, source if profile == "render" else None


def _with_profile(fetch_page: FetchPage) -> Callable[[str, Profile], object] | None:
    """The profile goes to a second required parameter, whatever its name, or else to one named `profile`."""
    try:
        parameters = signature(fetch_page).parameters
    except ValueError:  # Some built-in functions have no signature.
        return None
    positional = [each for each in parameters.values() if each.kind <= each.POSITIONAL_OR_KEYWORD]
    if len(positional) > 1 and positional[1].default is positional[1].empty:
        return fetch_page
    return (lambda url, profile: fetch_page(url, profile=profile)) if "profile" in parameters else None
