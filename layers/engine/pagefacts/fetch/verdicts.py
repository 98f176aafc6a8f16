"""What a site's answer amounts to, whether it came to the fetcher or to the browser."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from pagefacts.errors import PagefactsError
from pagefacts.fetch.endings import CutShort, is_only_a_part, stops_in_mid_element
from pagefacts.fetch.feeds import FeedFound, is_feed
from pagefacts.fetch.notices import check_for_notice
from pagefacts.fetch.retries import PassingError
from pagefacts.fetch.targets import Target
from pagefacts.fetch.walls import check_for_wall
from pagefacts.limits import MAX_PAGE_BYTES, MAX_REDIRECTS
from pagefacts.page.kinds import opening_of, other_kind

REDIRECT_STATUSES = frozenset({301, 302, 303, 307, 308})
MAX_NOTICE_BYTES = 256 * 1024
"""How much of a redirect or an error page is read."""
_PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524, 529})
_HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})
# Servers give these to whatever they cannot name, so the body decides.
_VAGUE_TYPES = frozenset(
    {"", "text/plain", "application/octet-stream", "binary/octet-stream", "text/xml", "application/xml"}
    | {f"application/{kind}" for kind in ("rss+xml", "x-rss+xml", "atom+xml", "rdf+xml", "gzip", "x-gzip")}
)
_HTML_TAG = re.compile(rb"<(?:!doctype html|html|head|body|div|p|h1|ul|table|script|meta)[\s>]", re.IGNORECASE)
_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w.:-]+)", re.IGNORECASE)
_LONGEST_RETRY_AFTER = 86_400.0


def bytes_to_read(status: int, headers: Mapping[str, str]) -> int:
    """Needs no body, so that a video is refused before it is downloaded."""
    if status >= 300:
        return MAX_NOTICE_BYTES
    if (media_type := _media_type(headers.get("content-type", ""))) not in _HTML_TYPES | _VAGUE_TYPES:
        raise not_html(media_type, status)
    return MAX_PAGE_BYTES


def check_answer(asked: Target, target: Target, status: int, headers: Mapping[str, str], body: bytes) -> None:
    """Returns only for a page. `target` is where the redirects from `asked` ended."""
    content_type = headers.get("content-type", "")
    if status < 300:
        if is_feed(body):
            raise FeedFound.at(target.url, body, status)
        _check_body(content_type, body, status)
    check_for_wall(asked.url, target.url, status, headers, body)
    check_status(target.host, status, headers)
    has_no_length = "content-length" not in headers
    if is_only_a_part(status, headers) or (has_no_length and stops_in_mid_element(body, charset_of(content_type))):
        raise CutShort.by(target.host)
    check_for_notice(target.host, status, body)


def check_status(host: str, status: int, headers: Mapping[str, str]) -> None:
    if 200 <= status < 300:
        return
    if status in (404, 410):
        raise PagefactsError("page_gone", f"{host} answered {status}: the page is gone, or the URL is wrong.", status)
    if status in (401, 403):
        detail = f"{host} answered {status}: it refuses this client. If you have a login, send it in `headers`."
        raise PagefactsError("blocked", detail, status)
    if status in _PASSING_STATUSES:
        wait = retry_after(headers)
        when = f"in {wait:.0f} s, as it asks" if wait else "later"
        raise PassingError("fetch_failed", f"{host} answered {status}. Try again {when}.", status, wait)
    raise PagefactsError("fetch_failed", f"{host} answered {status} instead of the page. Check the URL.", status)


def _check_body(content_type: str, body: bytes, status: int) -> None:
    if len(body) > MAX_PAGE_BYTES:
        raise too_large(status)
    # PHP labels whatever it prints as HTML.
    if kind := other_kind(body):
        raise not_html(kind, status)
    media_type, start = _media_type(content_type), opening_of(body)
    is_markup = start.startswith(b"<") and b"<rss" not in start and b"<feed" not in start and _HTML_TAG.search(start)
    if media_type not in _HTML_TYPES and not is_markup:
        raise not_html(media_type or "a body of no declared type", status)


def charset_of(content_type: str) -> str | None:
    return found[1] if (found := _CHARSET.search(content_type)) else None


def retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "").strip()
    try:
        seconds = int(value) if value.isdigit() else _seconds_until(parsedate_to_datetime(value))
    except (ValueError, OverflowError):
        return None
    return float(min(max(seconds, 0), _LONGEST_RETRY_AFTER))


def not_html(kind: str, status: int | None) -> PagefactsError:
    return PagefactsError("not_html", f"The URL gives {kind[:80]}, not HTML. Use the URL of a web page.", status)


def too_large(status: int | None = None) -> PagefactsError:
    detail = f"The page is over {MAX_PAGE_BYTES // 2**20} MB once decompressed. Ask the site for a shorter page."
    return PagefactsError("over_limit", detail, status)


def too_many_redirects(host: str) -> PagefactsError:
    detail = f"{host} redirected more than {MAX_REDIRECTS} times, most likely in a loop. Use the page's final URL."
    return PagefactsError("over_limit", detail)


def _media_type(content_type: str) -> str:
    return re.split("[;,]", content_type, maxsplit=1)[0].strip().lower()


def _seconds_until(moment: datetime) -> float:
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
