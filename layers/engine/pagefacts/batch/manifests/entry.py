"""One line of a manifest."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from pagefacts.batch.formats import Json
from pagefacts.errors import PagefactsError, holds_login
from pagefacts.logins import without_login, without_logins
from pagefacts.records.walking.paging import is_within_origin

_MAX_LEVELS = 100
_BRACKETED = re.compile(r"(?:[-*] +|\d+\. +)?<(?:URL:)?([^<>]*)>[,;.]?")


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    request: Json = field(default_factory=dict)
    """What this line adds to the job's options: usually just `url`."""
    input: Any = None
    """The caller's own data, which comes back on the result line."""
    error: Json | None = None
    """Why the line could not be read."""
    found: Json | None = None
    """Where a sitemap or a list named the page: that one's `line`, `headers_of`, `cookies` and `listed_at`."""

    @property
    def headers_of(self) -> str | None:
        """The manifest's URL whose headers this page gets. None where a link has led to another origin."""
        return self.found["headers_of"] if self.found else self.url

    @property
    def url(self) -> str | None:
        url = self.request.get("url")
        return url if isinstance(url, str) else None

    def to_dict(self) -> Json:
        optional = {"input": self.input, "error": self.error, "found": self.found}
        return {"line": self.line, "request": self.request} | {k: v for k, v in optional.items() if v is not None}


def unreadable(detail: str) -> PagefactsError:
    return PagefactsError("invalid_request", detail)


def bad_entry(line: int, detail: str, given: Any = None) -> Entry:
    return Entry(line, input=_scrubbed(given), error=unreadable(detail).to_dict())


def _bare(url: str) -> str:
    """Without the `<...>` or `<URL:...>` in which mail and Markdown write one."""
    return found[1].strip() if (found := _BRACKETED.fullmatch(url)) else url


def url_entry(line: int, url: str, given: Any = None) -> Entry:
    if "\ufffd" in url:
        shown = f"{without_login(url)!r:.200}"
        return bad_entry(line, f"The URL holds bytes that are not text: {shown}. Save the file as UTF-8.", given)
    return _request_entry(line, {"url": _bare(url)}, given)


def json_entry(line: int, value: Any) -> Entry:
    if isinstance(value, str):
        return url_entry(line, value)
    if not isinstance(value, dict):
        return bad_entry(line, 'Each entry must be a URL or a request, such as {"url": "https://shop.example/1"}.')
    if is_too_deep(value):
        return bad_entry(line, f"The request is nested over {_MAX_LEVELS} levels deep.")
    given = value.pop("input", None)
    return _request_entry(line, value, given)


def found_entry(line: int, url: str, parent: Entry, upgraded: str | None = None) -> Entry:
    """With the options and the `input` of the entry that links to it."""
    headers_of = parent.headers_of if is_within_origin(parent.url or "", url, upgraded) else None
    request = {key: value for key, value in parent.request.items() if headers_of or key != "headers"}
    entry = _request_entry(line, request | {"url": url}, parent.input)
    return replace(entry, found={"line": parent.line, "headers_of": headers_of})


def _request_entry(line: int, request: Json, given: Any) -> Entry:
    """A login is dropped here, so that it reaches no queue, no work file and no result."""
    url, given = request.get("url"), _scrubbed(given)
    if not isinstance(url, str) or (plain := without_login(url)) == url:
        return Entry(line, request, given)
    refusal = None if request.get("html") is not None else holds_login(url).to_dict()
    return Entry(line, request | {"url": plain}, given, refusal)


def _scrubbed(given: Any) -> Any:
    """The caller's own data may repeat the line's URL."""
    if isinstance(given, dict):
        return {name: _scrubbed(value) for name, value in given.items()}
    if isinstance(given, list):
        return list(map(_scrubbed, given))
    return without_logins(given) if isinstance(given, str) else given


def is_too_deep(document: Json) -> bool:
    """Past this, JSON that could be read might not be written again."""
    level: list[Any] = [document]
    for _ in range(_MAX_LEVELS):
        members = (member for node in level for member in (node.values() if isinstance(node, dict) else node))
        if not (level := [member for member in members if isinstance(member, dict | list)]):
            return False
    return True
