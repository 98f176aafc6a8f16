"""Whether a page came whole, where the way that it was sent cannot show that."""

import re
from collections.abc import Mapping

from pagefacts.fetch.retries import PassingError
from pagefacts.page import Page
from pagefacts.page.intake import admit

_RANGE = re.compile(r"bytes 0-(\d{1,12})/(\d{1,12})")
_PARTIAL_CONTENT = 206
_LEAST_TAIL_BYTES = 2048
_LAST_TAG = re.compile(rb"</(?:body|html)", re.IGNORECASE)
_FIRST_TAG = re.compile(rb"<(?:body|html)[\s>]", re.IGNORECASE)
_ENDS_IN_END_TAG = re.compile(rb"</[^<>]+>\s*\Z")
_MARK = "pagefacts-end"
_MAY_STAY_OPEN = frozenset("html head body p li dt dd option optgroup rt rp tbody thead tfoot tr td th".split())


class CutShort(PassingError):
    @classmethod
    def by(cls, host: str) -> "CutShort":
        return cls("fetch_failed", f"{host} broke off its answer before the page's end. Try again later.")


def is_only_a_part(status: int, headers: Mapping[str, str]) -> bool:
    """No range is ever asked for, but some servers call the whole page one."""
    found = _RANGE.fullmatch(headers.get("content-range", "").strip())
    return status == _PARTIAL_CONTENT and not (found and int(found[1]) + 1 == int(found[2]))


def ends_as_a_document(body: bytes) -> bool:
    """Hosts add their scripts after a page's end, so it need only be near."""
    tail = body[-max(len(body) // 4, _LEAST_TAIL_BYTES) :]
    return b"</html>" in tail or bool(_LAST_TAG.search(tail.replace(b"\0", b"")))


def stops_in_mid_element(body: bytes, charset: str | None) -> bool:
    """The parser is asked where one more element would go. HTML lets a page leave out many of its end tags."""
    if ends_as_a_document(body):
        return False
    source = admit(body, charset)
    # A <template> goes wherever the parser stands, even between the rows of a table.
    mark = Page(source + f'<template id="{_MARK}">'.encode(), charset="utf-8").root.css_first(f"template#{_MARK}")
    if mark is None:
        return True
    # A fragment that ends tidily may only have forgotten the end of a wrapper.
    if _ENDS_IN_END_TAG.search(source[-_LEAST_TAIL_BYTES:]) and not _FIRST_TAG.search(source):
        return False
    around = mark.parent
    while around is not None and around.tag in _MAY_STAY_OPEN:
        around = around.parent
    return around is not None and around.is_element_node
