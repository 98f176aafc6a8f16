"""The control that brings more of a list through a script: a "load more" button, or a pager with no links."""

import re
from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from pagefacts.page import pager_words as words
from pagefacts.page.document import Page
from pagefacts.page.pager import LONGEST_LABEL, leads_elsewhere, marked_number, names_of, pager_around, spoken_name

CONTROLS = (
    "button, input[type=button], [role=button], [onclick], a:not([href]), a[href=''], a[href^='#'], "
    "a[href^='javascript:' i], [class*=load-more i], [class*=loadmore i], [class*=load_more i]"
)
_LOADS_MORE = re.compile(r"(?:load|show)[_-]?more")
_NOT_OF_THE_LIST = re.compile(r"filter|facet|sidebar|descr|cookie|consent|modal|dialog|menu|carousel|slider|swiper")
_BESIDE_THE_LIST = ("aside", "header", "dialog")
_LEVELS = 6
_REPEATS_OF_A_PAGER = 2
"""A list may have one above and one below. More are each record's own."""


def next_control(page: Page, among: str = CONTROLS) -> LexborNode | None:
    """The likeliest of the elements that `among` selects, and of equals the last, which is under the list."""
    controls = list({control.mem_id: control for control in page.body.css(among)}.values())
    found = list(_ranked(controls))
    repeats = Counter(label for _, label, _ in found)
    usable = [
        (rank, -place, control)
        for place, (rank, label, control) in enumerate(found)
        if repeats[label] <= _REPEATS_OF_A_PAGER and _is_usable(control)
    ]
    return min(usable, key=lambda each: each[:2])[2] if usable else None


def _ranked(controls: list[LexborNode]) -> Iterator[tuple[int, str, LexborNode]]:
    current: dict[int, int | None] = {}
    for control in controls:
        text = (control.attrs.get("value") or "" if control.tag == "input" else control.text()).strip()
        # A wrapper that is named for the button inside it takes no clicks.
        if len(text) > LONGEST_LABEL or any(inner.mem_id != control.mem_id for inner in control.css("a, button")):
            continue
        label, names = words.label_of(text) or words.label_of(spoken_name(control)), names_of(control)
        pager = pager_around(control)
        if _LOADS_MORE.search(names) or (" " in label and words.asks_for_more(label) and "info" not in label):
            yield 0 if pager or "load" in names + label else 2, label, control
        elif label in words.NEXT or (pager and "next" in f"{label} {names} {names_of(control.parent)}"):
            # A questionnaire has a "next" too.
            if pager or "page" in f"{label} {names}" or not _has_fields_beside(control):
                yield 1 if pager else 3, "next", control
        elif pager and label.isdecimal():
            if pager.mem_id not in current:
                current[pager.mem_id] = marked_number(pager)
            if int(label) - 1 == current[pager.mem_id]:
                yield 2, label, control
        elif pager and text in words.ARROWS:
            yield 3 + words.ARROWS.index(text), text, control
        elif words.asks_for_more(label) and "info" not in label:
            yield 4, label, control


def _has_fields_beside(control: LexborNode) -> bool:
    holder = control.parent and control.parent.parent
    return bool(holder and holder.tag not in ("body", "main") and holder.css_first("input, textarea"))


def _is_usable(control: LexborNode) -> bool:
    attributes = control.attributes
    is_off = "disabled" in attributes or "hidden" in attributes or attributes.get("aria-disabled") == "true"
    unfolds = "aria-expanded" in attributes or "aria-haspopup" in attributes
    if is_off or unfolds or leads_elsewhere(control):
        return False
    submits = control.tag == "button" and (attributes.get("type") or "").lower() != "button"
    if submits and "form" in attributes:
        return False
    node, level = control.parent, 0
    while node is not None and node.tag != "body":
        if (submits and node.tag == "form") or node.tag in _BESIDE_THE_LIST:
            return False
        if level < _LEVELS and _is_beside_the_list(node):
            return False
        node, level = node.parent, level + 1
    return True


def _is_beside_the_list(node: LexborNode) -> bool:
    """A layout that is named for its sidebar or its filters holds the list as well."""
    names = names_of(node)
    is_named = _NOT_OF_THE_LIST.search(names) and not re.search(r"with|has|result|layout|list\b|grid", names)
    return bool(is_named) or (node.tag == "nav" and not words.PAGER_NAME.search(names) and "page" not in names)
