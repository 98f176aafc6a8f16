"""The page's elements as plain objects, and its text as one string in which each of them has a stretch."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pagefacts.learning.survey.keys import KEYED_ATTRIBUTES, Key, Rank, class_keys, with_attribute_keys
from pagefacts.learning.survey.places import (
    PLACING_ATTRIBUTES,
    Place,
    place_by_attributes,
    place_by_look,
    place_within,
)
from pagefacts.page import Page, collapse
from pagefacts.page.text import BLOCK_TAGS, SILENT_TAGS

Attributes = dict[str, str | None]

_FALLBACK_TEXT = 400
_TELLING_ATTRIBUTES = KEYED_ATTRIBUTES | PLACING_ATTRIBUTES
_SKIPPED_TAGS = SILENT_TAGS - {"head"} | {"rt", "rp"}


class Look(NamedTuple):
    """All that follows from a tag and its classes, which most elements of a page share with many others."""

    tag: str
    keys: tuple[Key, ...]
    place: int
    is_block: bool
    kin: Hashable
    attrs: Attributes


class Element:
    """`index` to `end` are it and its descendants among the outline's elements; `start` to `stop` is its text."""

    __slots__ = tuple("above attrs children end index keys lineage node own place start stop tag".split())

    end: int
    stop: int

    def __init__(self, node: LexborNode, look: Look, index: int, above: int, start: int) -> None:
        self.node = node
        self.tag, self.keys, self.place, _, _, self.attrs = look
        self.index = index
        self.above = above
        """Its parent's index. A reference would make cycles, which only the garbage collector frees."""
        self.start = start
        self.children: list[Element] = []
        self.own = 0
        """The number of text nodes directly in it."""
        self.lineage = 0
        """Shared by the elements that are reached through like ancestors."""


class Outline:
    def __init__(self, page: Page) -> None:
        self.root = Element(page.root, _look_of("html", None), 0, 0, 0)
        self.elements = [self.root]
        self.piece_starts: list[int] = []
        self.piece_owners: list[int] = []
        """Where each text node starts, and the index of the element that it is in."""
        self.text = self._walk()
        """Collapsed, with a line break wherever a block starts or ends."""

    def text_of(self, element: Element, most: int = 2000) -> str:
        return self.text[element.start : min(element.stop, element.start + most)].replace("\n", " ")

    def parent(self, element: Element) -> Element:
        """The root is its own."""
        return self.elements[element.above]

    def wrappers(self, element: Element) -> list[Element]:
        """The element, and each ancestor that has no other text."""
        chain = [element]
        while (above := self.parent(chain[-1])).index and (above.start, above.stop) == (element.start, element.stop):
            chain.append(above)
        return chain

    def _walk(self) -> str:
        elements, piece_starts, parent, node = self.elements, self.piece_starts, self.root, self.root.node.first_child
        lineages: dict[Hashable, int] = {}
        chunks: list[str] = []
        size, gap, first_waiting = 0, "\n", 0
        while True:
            while node is None:
                parent.end, parent.stop = len(elements), size
                if not parent.index:
                    return "".join(chunks)
                if parent.index >= first_waiting:
                    parent.start = size
                if (parent.tag in BLOCK_TAGS or parent.tag == "title") and not parent.place & Place.SCREEN_READER:
                    gap = "\n"
                node, parent = parent.node.next, elements[parent.above]
            if node.is_text_node:
                raw = node.text_content or ""
                if parent.place & Place.SCREEN_READER:
                    pass
                elif raw.isspace() or not (text := collapse(raw)):
                    gap = gap or " " * (raw != raw.strip())
                else:
                    gap = gap or (" " if raw[0].isspace() else "")
                    chunks.append(gap + text)
                    size += len(gap)
                    # An element's text starts at its first word, after the gap.
                    for waiting in elements[first_waiting:]:
                        if not hasattr(waiting, "end"):
                            waiting.start = size
                    first_waiting = len(elements)
                    piece_starts.append(size)
                    self.piece_owners.append(parent.index)
                    size += len(text)
                    parent.own += 1
                    gap = " " if raw[-1].isspace() else ""
                node = node.next
            elif (tag := node.tag) is None or (tag in _SKIPPED_TAGS and not _is_fallback_page(node)):
                node = node.next
            else:
                attrs = node.attributes
                look = _look_of(tag, attrs.get("class"))
                element = Element(node, look, len(elements), parent.index, size)
                if len(attrs) != len(look.attrs):
                    element.attrs = attrs
                    if not _TELLING_ATTRIBUTES.isdisjoint(attrs):
                        element.keys = with_attribute_keys(look.keys, attrs)
                        element.place |= place_by_attributes(attrs)
                element.place = place_within(parent.place, element.place) if element.place else parent.place
                element.lineage = lineages.setdefault((parent.lineage, look.kin), len(lineages) + 1)
                if look.is_block and not element.place & Place.SCREEN_READER:
                    gap = "\n"
                parent.children.append(element)
                elements.append(element)
                node, parent = node.first_child, element


def inner_of(element: Element) -> Element:
    """The innermost element that has all of this one's text."""
    while not element.own and element.start < element.stop:
        for child in element.children:
            if child.start == element.start and child.stop == element.stop:
                element = child
                break
        else:
            break
    return element


@lru_cache(maxsize=16_384)
def _look_of(tag: str, classes: str | None) -> Look:
    keys = class_keys(tag, classes or "")
    kin = tag, keys[0][1] if keys[0][0] < Rank.ID else ""
    return Look(
        tag, keys, place_by_look(tag, classes or ""), tag in BLOCK_TAGS, kin, {"class": classes} if classes else {}
    )


def _is_fallback_page(node: LexborNode) -> bool:
    """Some applications put the whole page in `<noscript>`, for readers that run no scripts."""
    return node.tag == "noscript" and len(node.text(strip=True)) > _FALLBACK_TEXT
