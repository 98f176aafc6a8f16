"""The value that follows a label: `<dt>Pay</dt><dd>…`, `<b>Pay:</b> …` or `Pay: …` in plain text."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from pagefacts.page import collapse, text_of
from pagefacts.page.text import BLOCK_TAGS, SILENT_TAGS
from pagefacts.plans.css import quoted

Hit = tuple[LexborNode, str | None]
"""An element, and the piece of its text that is meant where not all of it is."""

_COLONS = ":："
_OPENS_WITH_LABEL = re.compile(r"[^\W\d]{2,20}(?: [^\W\d]{1,20})? ?[:：](?!//)")
_LONGEST_LABEL = 40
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
    return f":lexbor-contains({quoted(word)} i)" if len(word) > 1 else "*"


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
        child = child.next
    return None


def value_after(label_node: LexborNode, rest: str) -> Hit | None:
    node = label_node
    for _ in range(_MOST_CLIMBS + 1):
        parent = node.parent
        if parent is None:
            return None
        text, elements, stop = line_after(node)
        if whole := collapse(rest + text).lstrip(_COLONS + " "):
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
        elif following.is_element_node and following.tag not in SILENT_TAGS:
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
