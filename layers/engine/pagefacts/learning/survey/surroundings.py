"""The words around a cell, by the part that they play."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from pagefacts.learning.survey.cells import Cell
from pagefacts.learning.survey.headers import LooseHeaders, header_of
from pagefacts.learning.survey.keys import KEY_ATTRIBUTES, Rank, class_rank
from pagefacts.learning.survey.outline import Element
from pagefacts.learning.survey.totals import Totals
from pagefacts.page import Page

_NAMING_ATTRIBUTES = frozenset({"id", "itemprop", "name", "rel", "property", *KEY_ATTRIBUTES})
_TAG_WORDS = {"time": "date", "address": "address", "cite": "author", "title": "title", "del": "old", "s": "old"}
_BREAK = re.compile(r"[\n|•·;.!?](?:(?<![.!?])|(?<=\w{4}.) )")
_TRIMMED = " \n:：|•·-–—/,;()"
_REACH = 70
_MOST_CLIMBS = 6


class Surroundings(NamedTuple):
    label: str = ""
    """What stands just before it, or its key."""
    outer_label: str = ""
    """What starts the smallest element that has more than it and its label."""
    header: str = ""
    heading: str = ""
    names: str = ""
    """Its element's classes, id and the like."""
    outer_names: str = ""
    after: str = ""
    own: str = ""
    context: str = ""
    """The sentence around it, or its link's address."""


class Bearings(NamedTuple):
    """How a cell stands to its label."""

    has_colon: bool = False
    label_on_line: bool = False
    ends_line: bool = False
    lead_in_holder: int = 0
    """The length of what stands before it in the smallest element that has anything before it."""
    rest_in_holder: int = 0
    from_heading: int = 0
    label_length: int = 0
    is_label: bool = False
    """Whether a colon ends or follows it."""


class Surveyor:
    def __init__(self, page: Page, totals: Totals) -> None:
        self._page, self._totals, self._outline = page, totals, totals.outline
        self._loose_headers = LooseHeaders(totals.outline)
        self._of_element: dict[int, tuple[str, str, str, str]] = {}

    def around(self, cell: Cell) -> tuple[Surroundings, Bearings]:
        if cell.source or not cell.element.index:
            return Surroundings(cell.key, "", "", cell.context, cell.key, cell.context, "", cell.text), Bearings()
        outline, text, start, stop = self._outline, self._outline.text, cell.start, cell.stop
        names, outer_names, header, address = self.marks_of(cell.element)
        holder = cell.element
        while holder.start >= start and holder.index:
            holder = outline.parent(holder)
        before = text[max(0, start - _REACH) : start]
        lead = before.rstrip(_TRIMMED)
        label = _BREAK.split(lead.rpartition("\n")[2])[-1]
        outer = holder
        while outer.start >= start - len(before) + len(lead) - len(label) and outer.index:
            outer = outline.parent(outer)
        following = text[stop : stop + _REACH]
        heading = self._totals.heading_before(start)
        line = ""
        if cell.part:
            line = " ".join([*before.rpartition("\n")[2].split()[-8:], *following.partition("\n")[0].split()[:8]])
        gap = before[len(lead) :]
        return Surroundings(
            " ".join(label.split()[-6:]),
            text[outer.start : outer.start + 50].partition("\n")[0] if start - outer.start < 400 else "",
            header,
            outline.text_of(heading, _REACH) if heading else "",
            f"{cell.key} {names}" if cell.key else names,
            outer_names,
            " ".join(_BREAK.split(following.lstrip(_TRIMMED), 1)[0].split()[:3]),
            cell.text,
            _address_words(cell.context) if cell.context else line or address,
        ), Bearings(
            ":" in gap or "：" in gap,
            "\n" not in gap,
            following[:1] in ("\n", ""),
            start - holder.start,
            max(0, holder.stop - stop),
            start - heading.stop if heading else len(text),
            len(label),
            ":" in text[max(start, stop - 1) : stop + 2] or "：" in text[max(start, stop - 1) : stop + 1],
        )

    def marks_of(self, element: Element) -> tuple[str, str, str, str]:
        """The names of it and its wrappers, those of its ancestors, its table's header for it, and its link's words."""
        if element.index not in self._of_element:
            outline = self._outline
            chain = outline.wrappers(element)[:4] if element.start < element.stop else [element]
            outer, above = list[str](), chain[-1]
            for _ in range(_MOST_CLIMBS):
                above = outline.parent(above)
                if len(outer) < 2 and above.above and (names := names_of(above)):
                    outer.append(names)
            href = next((each.attrs.get("href") for each in chain if each.tag == "a"), None)
            self._of_element[element.index] = (
                " ".join(filter(None, map(names_of, chain))),
                " ".join(outer),
                header_of(self._page, outline, element) or self._loose_headers.header_of(chain[-1]),
                _address_words(href[:300]) if href else "",
            )
        return self._of_element[element.index]


def names_of(element: Element) -> str:
    attrs = element.attrs
    names = _class_names(element.tag, attrs.get("class") or "")
    if not _NAMING_ATTRIBUTES.isdisjoint(attrs):
        return " ".join([*(value[:60] for name, value in attrs.items() if value and name in _NAMING_ATTRIBUTES), names])
    return names


@lru_cache(maxsize=16_384)
def _class_names(tag: str, classes: str) -> str:
    names = [name for name in classes[:400].split() if class_rank(name) != Rank.UTILITY][:3]
    return " ".join([_TAG_WORDS.get(tag, tag if "-" in tag else ""), *names]).strip()


@lru_cache(maxsize=4096)
def _address_words(address: str) -> str:
    """Its folders and its file's type say what kind of thing it leads to."""
    path = unquote(address.partition("://")[2].partition("/")[2] if "://" in address else address)
    steps = [step for step in re.split(r"[/?#]", path) if step]
    return " ".join([*(step[:24] for step in steps[:3]), path.rpartition(".")[2][:4] if "." in path else ""])
