"""One step of a walk: a page is read in the walk's session, and its button is clicked if it has no link onward."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pagefacts.deadline import Deadline
from pagefacts.errors import NoBrowser, PagefactsError
from pagefacts.ports import Cookie, Fetched, Jar, PageSource
from pagefacts.records.pipeline import Services, extract_records
from pagefacts.records.requests.request import RecordsRequest, check_fetchable
from pagefacts.records.results.result import RecordsResult
from pagefacts.records.walking.clicked import clicked_pages
from pagefacts.records.walking.delisted import check_not_delisted
from pagefacts.records.walking.paging import Place, Turn, request_at, turn_of
from pagefacts.records.walking.walked import count_items, joined

_SECONDS_A_CLICK = 15.0
_BEHIND_A_BUTTON = "The list seems to go on behind a button, which only a browser can click."
_NOTHING_MORE = "The list's button brought no more records."


@dataclass
class _Session:
    """One cookie jar for the fetcher and the browser."""

    cookies: Sequence[Cookie]
    clicks: int = 0
    rendered: Fetched | None = None

    def read(self, request: RecordsRequest, services: Services, deadline: Deadline) -> RecordsResult:
        fetcher, renderer = (source and _InSession(source, self) for source in (services.fetcher, services.renderer))
        return extract_records(request, replace(services, fetcher=fetcher, renderer=renderer), deadline)


@dataclass(frozen=True)
class _InSession:
    source: PageSource
    session: _Session

    def get(
        self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None, clicks: int = 0
    ) -> Fetched:
        session = self.session
        fetched = self.source.get(
            url, headers=headers, deadline=deadline, cookies=session.cookies, clicks=session.clicks
        )
        session.cookies = fetched.cookies
        if fetched.profile == "render":
            session.rendered = fetched
        return fetched


def turn_page(first: RecordsRequest, place: Place, services: Services, deadline: Deadline, seconds: float) -> Turn:
    """`seconds` is what one page may take."""
    request = request_at(first, place)
    # A list that links its pages has reached its end when a page has no such link, whatever buttons are left.
    clicks = first.max_pages - place.number if first.walks and place.is_scripted else 0
    session, deadline = _Session(place.cookies, clicks), deadline.within(seconds + clicks * _SECONDS_A_CLICK)
    result, remark, failure = session.read(request, services, deadline), None, None
    if clicks and result.has_button and result.profile != "render":
        try:
            result, remark = _in_a_browser(request, result, session, services, deadline)
        except PagefactsError as error:
            failure = PagefactsError(error.code, f"{_BEHIND_A_BUTTON} {error.detail}", error.status)
    response, fetched = result.response_to(request), session.rendered
    if not (fetched and (clicked := fetched.clicked) and result.profile == "render"):
        turn = turn_of(request, place, result, response, session.cookies)
        return replace(turn, remark=turn.remark or remark, error=failure)
    later = list(clicked_pages(request, result, fetched, lambda asked: extract_records(asked, Services(), deadline)))
    response = joined([response, *later], request.list_paths)
    response |= {"nextPage": clicked.onward, "pages": [result.url] * len(clicked.states)}
    turn = turn_of(request, place, result, response, session.cookies)
    if turn.following:
        return replace(turn, following=replace(turn.following, is_scripted=True))
    remark = turn.remark or clicked.remark or (None if later or clicked.error or clicked.onward else _NOTHING_MORE)
    return replace(turn, remark=remark, error=clicked.error)


def read_detail(first: RecordsRequest, url: str, after: Place, services: Services, deadline: Deadline) -> RecordsResult:
    """In the session that its list's page left, which it does not change."""
    # The caller's own `fetch_page` might open a file: link.
    check_fetchable(url, "A link")
    result = _Session(after.cookies).read(request_at(first, replace(after, url=url)).for_details(), services, deadline)
    check_not_delisted(url, result.url, after.url)
    return result


def _in_a_browser(
    request: RecordsRequest, plain: RecordsResult, session: _Session, services: Services, deadline: Deadline
) -> tuple[RecordsResult, str | None]:
    if request.html is not None or not request.escalate or services.renderer is None:
        return plain, _BEHIND_A_BUTTON
    try:
        rendered = session.read(replace(request, profile="render"), services, deadline)
    except NoBrowser as error:
        return plain, f"{_BEHIND_A_BUTTON} {error.detail}"
    if count_items(rendered.data, request.list_paths) < count_items(plain.data, request.list_paths):
        return plain, f"{_BEHIND_A_BUTTON} The browser was shown fewer records than the plain page has."
    return rendered, None
