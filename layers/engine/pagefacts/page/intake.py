"""Turns what the caller gave into HTML in UTF-8."""

import codecs

from pagefacts.errors import PagefactsError
from pagefacts.limits import MAX_PAGE_BYTES
from pagefacts.page.kinds import not_a_page, other_kind
from pagefacts.page.saved import is_mhtml, page_in_mhtml, xhtml_as_html


def admit(html: str | bytes, charset: str | None = None) -> bytes:
    """`charset` is the HTTP header's."""
    if not isinstance(html, str | bytes):
        raise PagefactsError("invalid_request", f"`html` must be str or bytes, not {type(html).__name__}.")
    _check_size(html)
    source = html.removeprefix("\ufeff").encode("utf-8", "replace") if isinstance(html, str) else html
    _check_size(source)
    if kind := other_kind(source):
        raise not_a_page("This", kind)
    if is_mhtml(source):
        source = _in_utf8(*page_in_mhtml(source))
    elif isinstance(html, bytes):
        source = _in_utf8(source, charset)
    return xhtml_as_html(source)


def encoding_of(html: bytes, charset: str | None) -> str:
    """As a browser has it, by BOM, `charset`, `<meta>` and detection, but that text is never UTF-8 by chance."""
    from w3lib.encoding import html_encoding

    declared = html_encoding(charset and f"charset={charset}", html)
    return "utf-8" if declared == "utf-8" or _is_utf8(html) else declared


def _is_utf8(html: bytes) -> bool:
    try:
        return len(html.decode()) < len(html)
    except UnicodeDecodeError:
        return False


def _in_utf8(html: bytes, charset: str | None) -> bytes:
    from w3lib.encoding import to_unicode

    if (encoding := encoding_of(html, charset)) != "utf-8":
        html = to_unicode(html, encoding).encode("utf-8", "replace")
    return html.removeprefix(codecs.BOM_UTF8)  # Any invalid bytes are replaced as text is read from the tree.


def _check_size(html: str | bytes) -> None:
    if len(html) > MAX_PAGE_BYTES:
        limit = MAX_PAGE_BYTES // 1024**2
        raise PagefactsError("over_limit", f"The page is over {limit} MB. Send only the part that holds the data.")
