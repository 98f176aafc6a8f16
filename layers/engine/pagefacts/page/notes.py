"""Small print inside a value that is no part of it: footnote marks, and a table cell's hidden sort key."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from pagefacts.values.patterns import lazy

_NOTE_NAME = lazy(r"(?:^|[\s_-])(?:references?|footnotes?|noteref|fnref|fn|cite|citation|sortkey)(?:$|[\s_\d:-])", re.I)
_MARK = lazy(r"\[[^\[\]]{1,20}\]|\(\w{1,2}\)|\w{1,2}\)|[*†‡§¶]{1,3}|[*※注]\d\d?|※")
_PLAIN_MARK = lazy(r"\[\d{1,3}\]|[*†‡]{1,3}")
_NUMBERED = lazy(r"(?:\d\d?|[a-z*†‡])(?: ?[,–-] ?(?:\d\d?|[a-z*†‡]))*")
_AFTER_A_WORD = lazy(r"(?:[^\W\d]{4}|\w [A-Z][a-z]{2})[.,)]?$")
_AFTER_A_FIGURE = lazy(r"(?<!\b10)(?<=[\d%])$")
_POWERED_UNIT = lazy(r"(?:inch|feet|foot|yard|mile|met(?:er|re))e?s?$")
_OVER = lazy(r"[/⁄](2|3|4|5|8|16|32|64)\b")
_HIDDEN = lazy(r"display\s*:\s*none")
HIDING_CLASSES = frozenset({"hidden", "hide", "d-none"})
_LONGEST_MARK = 24


def is_note(node: LexborNode, before: str) -> bool:
    """For a `sup`, a link or a span, given the text before it. `m²`, `1ˢᵗ` and raised cents are not notes."""
    attributes = node.attributes
    if node.tag == "span" and not names_note(attributes.get("class")):
        return _is_sort_key(node, attributes)
    if node.first_child is None or len(mark := node.text(strip=True)) > _LONGEST_MARK:
        return False
    is_named = attributes.get("role") == "doc-noteref" or names_note(attributes.get("class"))
    if node.tag == "span":
        return bool(before.strip() and before[-1] != " " and (_PLAIN_MARK.fullmatch(mark) or _NUMBERED.fullmatch(mark)))
    if node.tag == "a":
        is_raised = node.first_child.tag == "sup" and node.first_child.next is None
        is_mark = (
            is_raised
            or _PLAIN_MARK.fullmatch(mark)
            or (is_named and (_MARK.fullmatch(mark) or _NUMBERED.fullmatch(mark)))
        )
        return bool(is_mark and before.strip())
    link = node.css_first("a")
    if is_named or _MARK.fullmatch(mark) or (link is not None and "#" in (link.attrs.get("href") or "")):
        return True
    if not _NUMBERED.fullmatch(mark) or is_numerator(node):
        return False
    if not before.strip():
        return len(mark) == 1 and node.next is not None and (node.next.text_content or "")[:1].isdigit()
    before = before[-12:]
    if _AFTER_A_WORD.search(before):
        return (mark[0].isdigit() or "," in mark or mark in "abcd") and not _POWERED_UNIT.search(before)
    return len(mark) == 1 and mark.isdigit() and bool(_AFTER_A_FIGURE.search(before))


def _is_sort_key(span: LexborNode, attributes: dict[str, str | None]) -> bool:
    if span.prev is not None or span.next is None:
        return False
    is_in_cell = span.parent is not None and span.parent.tag in ("td", "th")
    is_hidden = "hidden" in attributes or attributes.get("class") in HIDING_CLASSES
    is_hidden = is_hidden or bool(_HIDDEN.search(attributes.get("style") or ""))
    return is_hidden and (is_in_cell or (span.next.text_content or "")[:1].isdigit())


@lru_cache(maxsize=4096)
def names_note(classes: str | None) -> bool:
    return bool(classes and _NOTE_NAME.search(classes))


@lru_cache(maxsize=4096)
def names_small_print(classes: str | None) -> bool:
    return classes in HIDING_CLASSES or names_note(classes)


def is_numerator(raised: LexborNode) -> bool:
    """The `1` of `<sup>1</sup>/<sub>2</sub>`."""
    after = raised.next
    text = after.text() if after else ""
    # `$24<sup>95</sup>/12 pack` has cents.
    over = _OVER.match(text + after.next.text() if after and after.next and len(text) == 1 else text)
    return over is not None and (top := raised.text(strip=True)).isdecimal() and int(top[:3]) < int(over[1])
