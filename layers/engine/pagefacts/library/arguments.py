"""The keyword arguments of the library's functions."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import date, datetime
from inspect import iscoroutinefunction
from typing import Any, TypedDict

from pagefacts.options import invalid, unknown_keys
from pagefacts.ports import LlmFallback, Profile
from pagefacts.records.stored.entry import PlanStore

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


def known(options: Mapping[str, Any], accepted: type) -> dict[str, Any]:
    if unknown := [name for name in options if name not in accepted.__annotations__]:
        raise unknown_keys(unknown, list(accepted.__annotations__), "option")
    return dict(options)


def adapters_among(given: dict[str, Any]) -> tuple[PlanStore | None, LlmFallback | None]:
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
