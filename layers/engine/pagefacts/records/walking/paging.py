"""The walk from one page of a list to the next. Whoever walks does so through `request_at` and `turn_of`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from pagefacts.errors import PagefactsError
from pagefacts.plans import Plan, plan_from_dict
from pagefacts.ports import Cookie
from pagefacts.records.job import taught_paths
from pagefacts.records.requests.request import RecordsRequest
from pagefacts.records.results.result import RecordsResult
from pagefacts.records.site import site_of
from pagefacts.records.walking.walked import Response, items_at, pages_of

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
    is_scripted: bool = True
    """Whether no link has led here, so that the list may go on by a button."""


@dataclass(frozen=True)
class Turn:
    response: Response | None
    """None for a page past the list's end, which only repeats an earlier one."""
    result: RecordsResult | None = None
    after: Place = field(default_factory=Place)
    """This page's URL and the session as it left it, for the pages of its records."""
    following: Place | None = None
    remark: str | None = None
    error: PagefactsError | None = None
    """This or `remark` says why the walk ends although the list does not."""


def request_at(first: RecordsRequest, place: Place) -> RecordsRequest:
    if place.url is None:
        return first
    return replace(
        first,
        url=place.url,
        html=None,
        charset=None,
        base_url=None,
        examples=(),
        plan=place.plan,
        headers=headers_on_link(first.headers, first.url or "", place.url, place.home),
    )


def headers_on_link(headers: Mapping[str, str], first: str, url: str, upgraded: str | None = None) -> Mapping[str, str]:
    """The headers that were given for `first` follow a link within its origin, or to that one's https twin."""
    return headers if is_within_origin(first, url, upgraded) else {}


def is_within_origin(first: str, url: str, upgraded: str | None = None) -> bool:
    try:
        home, origin, host = _origin(first), _origin(url), urlsplit(first).hostname
    except ValueError:
        return False
    return origin in (home, upgraded) or (home, origin) == (f"http://{host}", f"https://{host}")


def turn_of(
    request: RecordsRequest, place: Place, result: RecordsResult | None, response: Response, cookies: Sequence[Cookie]
) -> Turn:
    """What the page at `place` means for the walk. Raises if it is not the page that the pager promised."""
    final, url = response["url"], response["nextPage"]
    arrays = [items for path in request.list_paths if (items := items_at(response["data"], path))]
    digests = [_digest([item for items in arrays for item in items]), *map(_digest, arrays)]
    # Past a list's end, a site often redirects to an earlier page, or serves the last one under any number.
    if arrays and (_identity(final or "") in place.seen or digests[0] in place.seen):
        return Turn(None, remark=_LOOP)
    if place.number > 1 and place.seen.issuperset(digests[1:]):
        detail = f"The pager promised page {place.number}, but it has no records, so the list may be incomplete."
        raise PagefactsError("fetch_failed", detail, response["status"])
    home = place.home if place.number > 1 else _upgraded(request.url or "", final or "")
    turn = Turn(response, result, Place(url=final, cookies=cookies, home=home))
    number, site = place.number + len(pages_of(response)), site_of(request.base_url or final)
    if number > request.max_pages or not url or not arrays:
        return turn
    if site is None:
        return replace(turn, remark="The list goes on, but this page has no address to follow it from. Give its URL.")
    seen = place.seen | {*digests, *(_identity(each) for each in (request.url, final) if each)}
    if site_of(url) != site or _identity(url) in seen:
        return replace(turn, remark=_ELSEWHERE if site_of(url) != site else _LOOP)
    plan = request.plan or plan_to_carry(request, response, result)
    return replace(turn, following=Place(number, url, plan, seen, cookies, home, is_scripted=False))


def plan_to_carry(request: RecordsRequest, response: Response, result: RecordsResult | None) -> Plan | None:
    """Examples are values of the first page. What they taught goes on through the cache, or else as this plan.

    A stack gives only a response, to which it is asked to add its plan.
    """
    if not request.examples or (result.plan_stored if result else response["cache"] != "off"):
        return None
    plan = result.plan if result else plan_from_dict(response["selectors"])
    return plan if taught_paths(plan) else None


def _digest(items: list[Any]) -> str:
    return blake2b(json.dumps(items).encode(), digest_size=8).hexdigest()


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
