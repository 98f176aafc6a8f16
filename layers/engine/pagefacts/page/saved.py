"""The other forms in which a page is saved, as the HTML that a parser reads alike."""

import html
import re
from collections import Counter
from functools import cache

from pagefacts.errors import PagefactsError
from pagefacts.page.kinds import not_a_page, opening_of
from pagefacts.values.patterns import lazy

_MIME_HEADER = lazy(rb"[A-Za-z][\w-]*:")
_MIME_TYPE = lazy(rb"^content-type:\s*(?:multipart/related|text/html)", re.IGNORECASE | re.MULTILINE)
_LONGEST_MIME_HEAD = 16 * 1024
_PAGE_TYPES = ("text/html", "application/xhtml+xml")

# For these an HTML parser needs no end tag: the void elements, and the commonest shapes of SVG.
_END_THEMSELVES = frozenset(
    b"area base br col embed hr img input link meta param source track wbr "
    b"circle ellipse line path polygon polyline rect stop use".split()
)
_NAME = lazy(rb"[a-z][a-z0-9:-]*")


def is_mhtml(content: bytes) -> bool:
    if not _MIME_HEADER.match(opening_of(content)):
        return False
    return bool(_MIME_TYPE.search(content[:_LONGEST_MIME_HEAD].partition(b"<html")[0]))


def page_in_mhtml(archive: bytes) -> tuple[bytes, str | None]:
    """The page itself and its charset, without the frames, styles and images that were saved beside it."""
    from email import message_from_bytes
    from email.errors import CloseBoundaryNotFoundDefect

    try:
        message = message_from_bytes(archive.removeprefix(b"\xef\xbb\xbf").lstrip())
        parts = list(message.walk())
    except RecursionError:
        raise PagefactsError("over_limit", "The MHTML archive's parts are nested too deeply.") from None
    pages = [part for part in parts if part.get_content_type() in _PAGE_TYPES]
    start = message.get_param("start")
    named = [part for part in pages if start and part["Content-ID"] == start]
    if (page := next(iter(named or pages), None)) is None:
        raise not_a_page("This", "an MHTML archive with no page in it")
    if page is parts[-1] and any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise PagefactsError("invalid_request", "The MHTML archive ends in the middle of its page. Save it again.")
    content = page.get_payload(decode=True)
    return content if isinstance(content, bytes) else b"", page.get_content_charset()


def xhtml_as_html(source: bytes) -> bytes:
    """In XML `<script/>` is a whole element, where in HTML it swallows the page; and CDATA is text, not a comment."""
    opening = opening_of(source).lower()
    is_xml = opening.startswith(b"<?xml")
    if not is_xml and b"/xhtml" not in opening:
        return source
    names = _self_closed_names(source)
    if not names and not is_xml:
        return source

    def rewritten(found: re.Match[bytes]) -> bytes:
        if found["name"] in names:
            return b"<%b%b></%b>" % (found["name"], found["attributes"], found["name"])
        if is_xml and found["text"] is not None:
            return html.escape(found["text"].decode("latin-1"), quote=False).encode("latin-1")
        return found[0]

    return _xml_only().sub(rewritten, source)


def _self_closed_names(source: bytes) -> set[bytes]:
    """Many pages only claim to be XHTML, and write `<a href="/"/>Home</a>`: a spare end tag shows that."""
    tags = (_NAME.match(before, before.rfind(b"<") + 1) for before in source.split(b"/>")[:-1])
    self_closed = Counter(tag[0] for tag in tags if tag and tag[0] not in _END_THEMSELVES)
    if not self_closed:
        return set()
    counts = Counter(re.findall(rb"<(/?%b)" % _NAME.pattern, source))
    return {name for name, count in self_closed.items() if counts[b"/" + name] <= counts[name] - count}


@cache
def _xml_only() -> re.Pattern[bytes]:
    """Scripts, styles and comments are matched too, so that what they hold is left alone."""
    return re.compile(
        rb"""<(?:(?P<name>[a-z][a-z0-9:-]*+)(?P<attributes>(?:[^<>"'/]++|"[^"<]*+"|'[^'<]*+')*+)/>"""
        rb"|(?P<raw>script|style)\b.*?(?:</(?P=raw)|\Z)|!--.*?(?:-->|\Z)|!\[CDATA\[(?P<text>.*?)(?:\]\]>|\Z))",
        re.DOTALL,
    )
