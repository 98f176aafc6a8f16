"""One line of a manifest."""

from dataclasses import dataclass, field
from typing import Any

from pagefacts.batch.formats import Json
from pagefacts.errors import PagefactsError

_MAX_LEVELS = 100


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    request: Json = field(default_factory=dict)
    """What this line adds to the job's options: usually just `url`."""
    input: Any = None
    """The caller's own data, which comes back on the result line."""
    error: Json | None = None
    """Why the line could not be read."""

    @property
    def url(self) -> str | None:
        url = self.request.get("url")
        return url if isinstance(url, str) else None

    def to_dict(self) -> Json:
        optional = {"input": self.input, "error": self.error}
        return {"line": self.line, "request": self.request} | {k: v for k, v in optional.items() if v is not None}


def unreadable(detail: str) -> PagefactsError:
    return PagefactsError("invalid_request", detail)


def bad_entry(line: int, detail: str, given: Any = None) -> Entry:
    return Entry(line, input=given, error=unreadable(detail).to_dict())


def bare(url: str) -> str:
    """Without the `<...>` or `<URL:...>` in which mail and Markdown write one."""
    return url[1:-1].removeprefix("URL:").strip() if url.startswith("<") and url.endswith(">") else url


def url_entry(line: int, url: str, given: Any = None) -> Entry:
    if "\ufffd" in url:
        return bad_entry(line, f"The URL holds bytes that are not text: {url!r:.200}. Save the file as UTF-8.", given)
    return Entry(line, {"url": bare(url)}, given)


def json_entry(line: int, value: Any) -> Entry:
    if isinstance(value, str):
        return url_entry(line, value)
    if not isinstance(value, dict):
        return bad_entry(line, 'Each entry must be a URL or a request, such as {"url": "https://shop.example/1"}.')
    if is_too_deep(value):
        return bad_entry(line, f"The request is nested over {_MAX_LEVELS} levels deep.")
    given = value.pop("input", None)
    return Entry(line, value, given)


def is_too_deep(document: Json) -> bool:
    """Past this, JSON that could be read might not be written again."""
    level: list[Any] = [document]
    for _ in range(_MAX_LEVELS):
        members = (member for node in level for member in (node.values() if isinstance(node, dict) else node))
        if not (level := [member for member in members if isinstance(member, dict | list)]):
            return False
    return True
