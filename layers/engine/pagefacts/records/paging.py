"""The walk from one page of a list to the next. Whoever walks does so through `request_at` and `turn_of`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from urllib.parse import parse_qsl, urlencode, urlsplit

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.plans import Plan
from pagefacts.ports import Cookie, Fetched, Jar, PageSource
from pagefacts.records.job import taught_paths
from pagefacts.records.request import RecordsRequest
from pagefacts.records.result import RecordsResult
from pagefacts.records.site import site_of

_ELSEWHERE = "The list goes on at another site, which is not followed."
_LOOP = "The walk ended here, as the next page repeats an earlier one."


@dataclass(frozen=True)
class Place:
    """Where a walk stands: all that it needs besides its first request, so that a job can store it and go on later."""

    number: int = 1
    url: str | None = None
    plan: Plan | None = None
    seen: frozenset[str] = frozenset()
    """Marks of the URLs and the records so far."""
    cookies: Sequence[Cookie] = field(default=(), repr=False)
    home: str | None = None
    """The https origin to which the first page's own origin redirected."""


@dataclass(frozen=True)
class Turn:
    result: RecordsResult | None
    """None for a page past the list's end, which only repeats an earlier one."""
    following: Place | None = None
    remark: str | None = None
    """Why the walk ends although its last page names another."""


class Session:
    """One cookie jar for the fetcher and the browser."""

    def __init__(self, cookies: Sequence[Cookie]) -> None:
        self.cookies = cookies

    def through(self, source: PageSource | None) -> PageSource | None:
        return source and _InSession(source, self)


@dataclass(frozen=True)
class _InSession:
    source: PageSource
    session: Session

    def get(self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None) -> Fetched:
        fetched = self.source.get(url, headers=headers, deadline=deadline, cookies=self.session.cookies)
        self.session.cookies = fetched.cookies
        return fetched


def request_at(first: RecordsRequest, place: Place) -> RecordsRequest:
    if place.url is None:
        return first
    home = _origin(first.url or "")
    twin = f"https://{urlsplit(home).hostname}" if home == f"http://{urlsplit(home).hostname}" else None
    return replace(
        first,
        url=place.url,
        html=None,
        charset=None,
        base_url=None,
        examples=(),
        plan=place.plan,
        headers=first.headers if _origin(place.url) in (home, twin, place.home) else {},
    )


def turn_of(request: RecordsRequest, place: Place, result: RecordsResult, session: Session, max_pages: int) -> Turn:
    """What the page at `place` means for the walk. Raises if it is not the page that the pager promised."""
    digest = _digest(result)
    if place.number > 1 and not result.records:
        detail = f"The pager promised page {place.number}, but it has no records, so the list may be incomplete."
        raise PagefactsError("fetch_failed", detail, result.status)
    # Past a list's end, a site often redirects to an earlier page, or serves the last one under any number.
    if _identity(result.url or "") in place.seen or digest in place.seen:
        return Turn(None, remark=_LOOP)
    url, site = result.next_page, site_of(request.base_url or result.url)
    if place.number >= max_pages or not url or not result.records:
        return Turn(result)
    if site is None:
        return Turn(result, remark="The list goes on, but this page has no address to follow it from. Give its URL.")
    seen = place.seen | {digest, *(_identity(each) for each in (request.url, result.url) if each)}
    if site_of(url) != site or _identity(url) in seen:
        return Turn(result, remark=_ELSEWHERE if site_of(url) != site else _LOOP)
    plan = request.plan or plan_to_carry(request, result)
    home = place.home if place.number > 1 else _upgraded(request.url or "", result.url or "")
    return Turn(result, Place(place.number + 1, url, plan, seen, session.cookies, home))


def plan_to_carry(request: RecordsRequest, result: RecordsResult) -> Plan | None:
    """Examples are values of the first page. What they taught goes on through the cache, or else as this plan."""
    return result.plan if request.examples and not result.plan_stored and taught_paths(result.plan) else None


def _digest(result: RecordsResult) -> str:
    return blake2b(json.dumps(result.data).encode(), digest_size=8).hexdigest()


def _identity(url: str) -> str:
    """The same for two spellings of one page's URL."""
    parts = urlsplit(url)
    query = urlencode(
        sorted(parse_qsl(parts.query, keep_blank_values=True, errors="surrogateescape")), errors="replace"
    )
    return f"{parts.netloc.lower()}{parts.path.rstrip('/')}?{query}"


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(':443' if parts.scheme == 'https' else ':80')}"


def _upgraded(asked: str, final: str) -> str | None:
    before, after = urlsplit(asked), urlsplit(final)
    is_upgrade = (before.scheme, after.scheme, before.hostname) == ("http", "https", after.hostname)
    return _origin(final) if is_upgrade else None
