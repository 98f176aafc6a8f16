"""Fetching pages over HTTP, from public addresses only."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pagefacts.fetch.fetcher import HttpFetcher
    from pagefacts.fetch.policy import FetchPolicy
    from pagefacts.fetch.retries import PassingError

__all__ = ["FetchPolicy", "HttpFetcher", "PassingError"]

# A command that reads saved pages needs a few small modules here, and none of these.
_HOMES = {"FetchPolicy": "policy", "HttpFetcher": "fetcher", "PassingError": "retries"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
