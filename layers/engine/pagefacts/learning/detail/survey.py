"""A page as one run of text, with the way from any stretch of it back to its element."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pagefacts.learning.lists.outline import Element, Outline
from pagefacts.learning.lists.places import Place
from pagefacts.learning.selectors import KEY_ATTRIBUTES, Rank, class_rank
from pagefacts.page import Page
from pagefacts.page.text import BLOCK_TAGS

_NAMING_ATTRIBUTES = frozenset({"id", "itemprop", "property", "name", "rel", *KEY_ATTRIBUTES})
_LONGEST_NAMES = 300


class Piece(NamedTuple):
    """One text node."""

    start: int
    text: str
    holder: Element
    node: LexborNode


class Survey:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.outline = Outline(page)
        self.elements = self.outline.elements
        self.starts = [0] * len(self.elements)
        self.ends = [0] * len(self.elements)
        self.pieces: list[Piece] = []
        self.text = self._transcribe()
        """Collapsed, with a line for each block."""
        self._piece_starts = [piece.start for piece in self.pieces]

    def size(self, element: Element) -> int:
        return self.ends[element.index] - self.starts[element.index]

    def text_of(self, element: Element) -> str:
        return self.text[self.starts[element.index] : self.ends[element.index]]

    def piece_at(self, offset: int) -> int:
        return max(0, bisect_right(self._piece_starts, offset) - 1)

    def around(self, start: int, end: int) -> Element:
        """The smallest element that holds this stretch of the text."""
        element = self.pieces[self.piece_at(start)].holder
        while element.parent is not None and self.ends[element.index] < end:
            element = element.parent
        return element

    def wrappers(self, element: Element, most: int = 4) -> list[Element]:
        """The element, and the ancestors that hold no more text than it does."""
        found, size = [element], self.size(element)
        while (parent := found[-1].parent) is not None and self.size(parent) == size and len(found) < most:
            found.append(parent)
        return found

    @cached_property
    def lines(self) -> list[tuple[int, str]]:
        return [(found.start(), found[0]) for found in re.finditer(r"[^\n]+", self.text)]

    @cached_property
    def names(self) -> list[str]:
        """For each element, what its markup calls it."""
        telling: dict[str, str] = {}
        found = []
        for element in self.elements:
            attrs = element.attrs
            classes = attrs.get("class") or ""
            if (names := telling.get(classes)) is None:
                kept = (name for name in classes[:_LONGEST_NAMES].split() if class_rank(name) != Rank.UTILITY)
                names = telling[classes] = " ".join(kept)
            if not _NAMING_ATTRIBUTES.isdisjoint(attrs):
                keys = (value[:_LONGEST_NAMES] for key, value in attrs.items() if value and key in _NAMING_ATTRIBUTES)
                names = " ".join((names, *keys))
            found.append(f"{names} {element.tag}" if "-" in element.tag or element.tag == "address" else names)
        found[0] = ""  # The body's classes describe the whole page.
        return found

    @cached_property
    def by_names(self) -> dict[str, list[Element]]:
        index = defaultdict(list)
        for element, names in zip(self.elements, self.names, strict=True):
            index[names].append(element)
        return index

    @cached_property
    def by_tag(self) -> dict[str, list[Element]]:
        index = defaultdict(list)
        for element in self.elements:
            index[element.tag].append(element)
        return index

    @cached_property
    def by_data_key(self) -> dict[str, list[Element]]:
        index = defaultdict(list)
        for element in self.elements:
            for name in element.attrs:
                if name.startswith("data-"):
                    index[name].append(element)
        return index

    def _transcribe(self) -> str:
        parts: list[str] = []
        length, gap = 0, ""
        unstarted: list[int] = []
        pending: list[tuple[Element, LexborNode | bool]] = [(self.outline.body, True)]
        while pending:
            element, step = pending.pop()
            if isinstance(step, bool):
                gap = "\n" if element.tag in BLOCK_TAGS else gap
                if not step:
                    self.ends[element.index] = length
                    del unstarted[-1:]
                    continue
                self.starts[element.index] = length
                unstarted.append(element.index)
                pending.append((element, False))
                if not element.place & Place.SCREEN_READER:
                    pending.extend(reversed(self._contents(element)))
                continue
            raw = step.text_content or ""
            gap = gap or (" " if raw[:1].isspace() else "")
            if text := " ".join(raw.split()):
                length += len(gap)
                for index in unstarted:
                    self.starts[index] = length
                unstarted.clear()
                self.pieces.append(Piece(length, text, element, step))
                parts += (gap, text)
                length += len(text)
                gap = " " if raw[-1].isspace() else ""
        return "".join(parts)

    def _contents(self, element: Element) -> list[tuple[Element, LexborNode | bool]]:
        children = element.children
        if not element.own and all(child.tag in BLOCK_TAGS for child in children):
            return [(child, True) for child in children]
        contents: list[tuple[Element, LexborNode | bool]] = []
        for node in element.node.iter(include_text=True):
            if node.is_text_node:
                contents.append((element, node))
            elif child := self.outline.by_node.get(node.mem_id):
                contents.append((child, True))
        return contents
