"""The library caller's own `fetch_page`, as a fetcher and a renderer."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from inspect import isawaitable, signature
from typing import Any

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch.feeds import FeedFound, is_feed
from pagefacts.logins import without_login
from pagefacts.options import invalid
from pagefacts.ports import Fetched, Jar, Profile
from pagefacts.records.requests.request import markup_of

FetchPage = Callable[..., Any]
Wait = Callable[[Awaitable[Any]], Any]
"""Runs an async function's call to its end, from another thread than its loop's."""


@dataclass(frozen=True)
class CallersSource:
    fetch: Callable[[str], object]
    profile: Profile
    wait: Wait | None

    def get(
        self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None, clicks: int = 0
    ) -> Fetched:
        body, charset = self._call(url)
        if is_feed(body):
            raise FeedFound.at(url, body, is_whole=True)
        return Fetched(without_login(url), 200, body, charset, self.profile, datetime.now(UTC))

    def feed(self, url: str, *, headers: Mapping[str, str], deadline: Deadline) -> tuple[str, bytes]:
        return url, self._call(url)[0]

    def _call(self, url: str) -> tuple[bytes, str | None]:
        try:
            returned = self.fetch(url)
            if self.wait and isawaitable(returned):
                returned = self.wait(returned)
        except PagefactsError:
            raise
        except Exception as error:
            detail = f"`fetch_page` raised {type(error).__name__}: {error}"
            raise PagefactsError("render_failed" if self.profile == "render" else "fetch_failed", detail) from error
        page = markup_of("fetch_page(url)", returned)
        return (page, None) if isinstance(page, bytes) else (page.encode(errors="replace"), "utf-8")


def sources_of(
    fetch_page: FetchPage, profile: Profile, wait: Wait | None
) -> tuple[CallersSource, CallersSource | None]:
    """A function that takes no profile has one way to fetch, so there is nothing to escalate to."""
    if not callable(fetch_page):
        raise invalid("`fetch_page` must be a function from a URL to the page's markup.")
    if fetch := _with_profile(fetch_page):
        return (
            CallersSource(lambda url: fetch(url, "http"), "http", wait),
            CallersSource(lambda url: fetch(url, "render"), "render", wait),
        )
    source = CallersSource(fetch_page, profile, wait)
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
