"""The value that follows a label: `<dt>Pay</dt><dd>…`, `<b>Pay:</b> …` or `Pay: …` in plain text."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from pagefacts.page import collapse, text_of
from pagefacts.page.text import BLOCK_TAGS, SILENT_TAGS, is_silent
from pagefacts.plans.locating.css import quoted
from pagefacts.semantics import names, words
from pagefacts.values.pairs import Pair, pairs_in
from pagefacts.values.patterns import lazy

Hit = tuple[LexborNode, str | None]
"""An element, and the piece of its text that is meant where not all of it is."""

_COLONS = ":："
_OPENS_WITH_LABEL = lazy(r"[^\W\d]{2,20}(?: [^\W\d]{1,20})? ?[:：](?!//)")
_LONGEST_LABEL = 40
_LONGEST_PAIRS = 300
_MOST_LINES = 5
_IS_CONTACT = lazy(r"@|www\.|://|^(?:\D{0,8}[\d ().-]{9,})$")
_MOST_CLIMBS = 3
_MOST_INLINE_PIECES = 40


def split_label(text: str) -> tuple[str, str]:
    """A text's label and what follows its colon. A text with no colon may be a label as a whole."""
    cut = len(text.partition(":")[0].partition("：")[0])
    label = collapse(text[:cut]) if cut < 10 * _LONGEST_LABEL else ""
    return (label.casefold(), text[cut + 1 :]) if len(label) <= _LONGEST_LABEL else ("", "")


@lru_cache(maxsize=1024)
def holder_selector(label: str) -> str:
    """Narrows the search to elements whose own text has the label's longest ASCII word."""
    word = max(re.findall(r"[A-Za-z]+", label), key=len, default="")
    return f":not(script, style):lexbor-contains({quoted(word)} i)" if len(word) > 1 else "*"


def labelled(holder: LexborNode, label: str) -> Hit | None:
    """The value of `label`, if that label stands in the holder's own text."""
    if holder.tag in SILENT_TAGS:
        return None
    child = holder.first_child
    while child is not None:
        if child.is_text_node:
            found, rest = split_label(child.text_content or "")
            if found == label.casefold():
                return value_after(child, rest)
            if later := next((pair for pair in _later_pairs(child) if pair.label.casefold() == label.casefold()), None):
                is_last = collapse(child.text_content or "").endswith(later.value)
                return value_after(child, later.value) if is_last else (holder, later.value)
        child = child.next
    return None


def _later_pairs(text: LexborNode) -> list[Pair]:
    """Those after the first in `Vessel: Auk; Berths: 6`."""
    whole = text.text_content or ""
    return [pair for pair in pairs_in(collapse(whole)) if pair.start] if ":" in whole or "：" in whole else []


def value_after(label_node: LexborNode, rest: str) -> Hit | None:
    node = label_node
    for _ in range(_MOST_CLIMBS + 1):
        parent = node.parent
        if parent is None:
            return None
        text, elements, stop = line_after(node)
        if whole := collapse(rest + text).lstrip(_COLONS + " "):
            whole = _before_next_label(whole + _further_lines(whole, stop, label_node))
            alone = len(elements) == 1 and text_of(elements[0]) == whole
            return (elements[0], None) if alone else (parent, whole)
        while stop is not None and (stop.tag == "br" or not _has_content(stop)):
            stop = stop.next
        if stop is not None:
            return _value_at(stop, parent)
        if parent.tag in ("td", "dd", "li", "tr") and text_of(parent) != text_of(label_node.parent or parent):
            return None
        node = parent
    return None


def _before_next_label(value: str) -> str:
    if len(value) > _LONGEST_PAIRS:
        return value
    return value[: next((pair.start for pair in pairs_in(value) if pair.start), None)].rstrip(" ;|•·")


def _further_lines(line: str, stop: LexborNode | None, label: LexborNode) -> str:
    """An address runs on over its `<br>`s until the next label, and so does any line that ends in a comma."""
    more = ""
    for _ in range(_MOST_LINES):
        if stop is None or stop.tag != "br" or not (line.endswith(",") or _labels_a_place(label)):
            break
        text, _elements, stop = line_after(stop)
        if not (line := collapse(text)) or _OPENS_WITH_LABEL.match(line) or _IS_CONTACT.search(line):
            break
        more += f" {line}"
    return more


def _labels_a_place(label: LexborNode) -> bool:
    return any(
        names(word, "address") or names(word, "location") for word in words(split_label(label.text_content or "")[0])
    )


def _value_at(node: LexborNode, parent: LexborNode) -> Hit | None:
    """What starts the line below a label is its value, unless it is the next label."""
    text = collapse((node.text_content or "") + line_after(node)[0]) if node.is_text_node else None
    is_label = node.tag not in ("dd", "td") and _OPENS_WITH_LABEL.match(text or text_of(node))
    if is_label or node.tag in ("dt", "th", "tr", "li"):
        return None
    return (node, None) if text is None else (parent, text)


def line_after(node: LexborNode) -> tuple[str, list[LexborNode], LexborNode | None]:
    """What follows a node on its line: the text, the elements in it, and the node that ends the line."""
    text, elements = "", []
    following = node.next
    for _ in range(_MOST_INLINE_PIECES):
        if following is None:
            break
        if following.is_text_node:
            text += following.text_content or ""
        elif following.is_element_node and not is_silent(following):
            inner = "" if following.tag in BLOCK_TAGS else text_of(following)
            if following.tag in BLOCK_TAGS or (len(inner) > 1 and inner[-1] in _COLONS):
                break
            text += inner
            elements += [following] if inner else []
        following = following.next
    return text, elements, following


def _has_content(node: LexborNode) -> bool:
    if node.is_text_node:
        return not node.is_empty_text_node
    return node.is_element_node and node.tag not in SILENT_TAGS and (node.tag in ("dd", "td") or bool(text_of(node)))
