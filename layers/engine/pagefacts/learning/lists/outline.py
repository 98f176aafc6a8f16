"""The page's elements as plain objects, each with totals of what it holds, made in one pass."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pagefacts.learning.lists.places import (
    PLACING_ATTRIBUTES,
    Place,
    place_by_attributes,
    place_by_look,
    place_within,
)
from pagefacts.learning.lists.totals import LANE_MASK, TAG_TOTALS, Count, text_totals
from pagefacts.learning.selectors import KEYED_ATTRIBUTES, Key, class_keys, with_attribute_keys
from pagefacts.page import Page, text_of
from pagefacts.page.text import BLOCK_TAGS, HEADING_TAGS, SILENT_TAGS
from pagefacts.plans.accessors import Raw, read_raw

HEADINGS = frozenset(HEADING_TAGS)
_FALLBACK_TEXT = 400
# This also bounds the recursion.
_MOST_JOINED = 100
_UNSEEN = Place.MARGIN | Place.HIDDEN
_TELLING_ATTRIBUTES = KEYED_ATTRIBUTES | PLACING_ATTRIBUTES

Attributes = dict[str, str | None]


class Element:
    __slots__ = (
        "_raws",
        "_text",
        "attrs",
        "children",
        "end",
        "index",
        "keys",
        "length",
        "node",
        "own",
        "parent",
        "pieces",
        "place",
        "tag",
        "totals",
    )
    end: int
    """The index after its last descendant."""
    length: int
    """The number of characters in its text."""
    pieces: int
    """The number of text nodes in it."""

    def __init__(
        self, node: LexborNode, attrs: Attributes, look: "_Look", place: int, parent: "Element | None", index: int
    ) -> None:
        self.node = node
        self.attrs = attrs
        self.tag, self.keys, _, self.totals, _ = look
        self.place = place
        self.parent = parent
        self.children: list[Element] = []
        self.index = index
        self.own = 0
        """The number of text nodes directly in it."""
        self._text: str | None = None
        self._raws: dict[str, Raw] | None = None

    def count(self, lane: int) -> int:
        return self.totals >> lane & LANE_MASK

    def holds(self, other: "Element") -> bool:
        return self.index <= other.index < self.end

    def text_holders(self) -> list["Element"]:
        """This element and each descendant that has all of its text, outermost first."""
        chain, inner, length = [self], self, self.length
        while length and not inner.own:
            for child in inner.children:
                if child.length == length:
                    chain.append(inner := child)
                    break
            else:
                break
        return chain

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = self._read_text() if self.length else ""
        return self._text

    def read(self, accessor: str) -> Raw:
        """Many columns, and the trials of rival groups, share an element."""
        if self._raws is None:
            self._raws = {}
        if accessor not in self._raws:
            self._raws[accessor] = read_raw(self.node, accessor)
        return self._raws[accessor]

    def _read_text(self) -> str:
        """A wrapper's text is put together from its children's, which are mostly known already."""
        if self.own or self.end - self.index > _MOST_JOINED or self.place & Place.SCREEN_READER:
            return text_of(self.node)
        shown = [each for each in self.children if each.length and not each.place & Place.SCREEN_READER]
        if not all(each.tag in BLOCK_TAGS or (len(shown) == 1 and each.tag != "noscript") for each in shown):
            return text_of(self.node)
        return " ".join(filter(None, [each.text for each in shown]))


class _Look(NamedTuple):
    """All that follows from a tag and its classes, which most elements of a page share with many others."""

    tag: str
    keys: tuple[Key, ...]
    place: int
    totals: int
    attrs: Attributes
    """Most elements have no attribute but a class, and a long list's memory would be mostly their dictionaries."""


class Outline:
    def __init__(self, page: Page) -> None:
        self.page = page
        attrs = page.body.attributes
        self.body = Element(page.body, attrs, _look_of("body", attrs.get("class")), 0, None, 0)
        self.body.keys = with_attribute_keys(self.body.keys, attrs)
        self.elements = [self.body]
        self.content_totals = self._walk()
        """The totals of all that is in no margin."""
        self.by_node = {element.node.mem_id: element for element in self.elements}

    def close(self) -> None:
        """Undoes the cycles between parents and children, which only the garbage collector could free."""
        for element in self.elements:
            element.parent = None

    @cached_property
    def headline(self) -> Element | None:
        """The page's own heading, if it has just one outside the margins."""
        found = (self.by_node.get(node.mem_id) for node in self.body.node.css("h1"))
        shown = [each for each in found if each and not each.place & _UNSEEN and each.length]
        return shown[0] if len(shown) == 1 else None

    @cached_property
    def key_counts(self) -> Counter[str]:
        """How many elements outside the margins have each key as their best."""
        return Counter([each.keys[0][1] for each in self.elements if not each.place & _UNSEEN and each.totals])

    def _walk(self) -> int:
        elements, parent, node = self.elements, self.body, self.body.node.first_child
        content, pieces_lane, in_link, in_margin = 0, Count.PIECES, Place.LINK, Place.MARGIN
        while True:
            while node is None:
                totals = parent.totals
                parent.end = len(elements)
                parent.length, parent.pieces = totals & LANE_MASK, totals >> pieces_lane & LANE_MASK
                if parent.parent is None:
                    return content
                node, parent = parent.node.next, parent.parent
                parent.totals += totals
            if node.is_text_node:
                if not node.is_empty_text_node and (text := (node.text_content or "").strip()):
                    totals = text_totals(text, parent.place & in_link)
                    parent.own += 1
                    parent.totals += totals
                    if not parent.place & in_margin:
                        content += totals
                node = node.next
                continue
            if (tag := node.tag) is None or (tag in SILENT_TAGS and not _is_fallback_page(node)):
                node = node.next
                continue
            attrs = node.attributes
            _, keys, own_place, totals, plain = look = _look_of(tag, attrs.get("class"))
            if len(attrs) == len(plain):
                attrs = plain
            elif not _TELLING_ATTRIBUTES.isdisjoint(attrs):
                keys, own_place = with_attribute_keys(keys, attrs), own_place | place_by_attributes(attrs)
            place = place_within(parent.place, own_place) if own_place else parent.place
            element = Element(node, attrs, look, place, parent, len(elements))
            element.keys = keys
            parent.children.append(element)
            elements.append(element)
            node, parent = node.first_child, element
            if totals and not place & in_margin:
                content += totals


@lru_cache(maxsize=16_384)
def _look_of(tag: str, classes: str | None) -> _Look:
    attrs: Attributes = {"class": classes} if classes else {}
    return _Look(tag, class_keys(tag, classes or ""), place_by_look(tag, classes or ""), TAG_TOTALS.get(tag, 0), attrs)


def _is_fallback_page(node: LexborNode) -> bool:
    """Some applications put the whole page in `<noscript>`, for readers that run no scripts."""
    return node.tag == "noscript" and len(node.text(strip=True)) > _FALLBACK_TEXT
