"""Where a page shows each value: at its source or, for one from structured data, wherever the same value stands."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

from selectolax.lexbor import LexborNode

from pagefacts.page import Page, own_text_of, text_of, xpath_of
from pagefacts.page.currency import context_for
from pagefacts.schema import Field, Kind
from pagefacts.values import read_value

Facts = Mapping[str, Mapping[str, Any]]

_UNSEEN = frozenset({"script", "style", "meta", "link", "title", "template", "noscript", "input"})
_ADDRESSES = ("href", "src", "data-src")
_INDEX = re.compile(r"(?<![^.])\d+(?:\.|$)")
_ITEM = re.compile(r"(?:.*\.)?\d+\.")
_OPENING = 60
_MOST_PLACES = 3
_MOST_ELEMENTS = 20_000
_MOST_SEARCHES = 200


def places_of(page: Page, facts: Facts, fields: Mapping[str, Field]) -> dict[str, list[LexborNode]]:
    """The likeliest first. Only a browser can tell which of them are visible."""
    sources = _elements_at(page, {fact["source_xpath"] for fact in facts.values()})
    places, sought = {}, defaultdict[str, dict[str, list[int]]](dict)
    shown = _Shown(page)
    for key, fact in facts.items():
        if (source := sources.get(fact["source_xpath"])) is not None and source.tag not in _UNSEEN:
            places[key] = [source]
            continue
        field = fields.get(_INDEX.sub("", key).rstrip(".")) or _field_for(key, fact["value"])
        if found := shown.showing(fact["value"], field):
            sought[item[0] if (item := _ITEM.match(key)) else ""][key] = found
    for record, candidates in sought.items():
        # A price or a date may stand in many records, so a record's rarest value says which of them is its own.
        anchor = min(candidates.values(), key=len)[0] if record else shown.headline
        places |= {key: shown.nearest(found, anchor) for key, found in candidates.items()}
    return places


def _elements_at(page: Page, xpaths: Collection[str]) -> dict[str, LexborNode]:
    found, waiting = {}, [page.root]
    # Only the branches that lead to a value are walked.
    branches = {xpath[: step.start()] for xpath in xpaths for step in re.finditer("/", xpath)}
    while waiting:
        xpath = xpath_of(page, element := waiting.pop())
        if xpath in xpaths:
            found[xpath] = element
        if xpath in branches:
            waiting.extend(child for child in element.iter() if child.is_element_node)
    return found


def _field_for(key: str, value: Any) -> Field:
    kinds: dict[type, Kind] = {bool: Kind.BOOLEAN, int: Kind.NUMBER, float: Kind.NUMBER}
    kind = Kind.URI if str(value).startswith(("http://", "https://")) else kinds.get(type(value), Kind.STRING)
    return Field(key, key, kind)


class _Shown:
    """The body's elements, by their position in it, and what a field would read from each."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._by_value: dict[Field, dict[Any, list[int]]] = {}
        self._searches = 0

    @cached_property
    def headline(self) -> int:
        return next((at for at, element in enumerate(self._elements) if element.tag == "h1"), 0)

    def showing(self, value: Any, field: Field) -> list[int]:
        if field not in self._by_value:
            index = self._by_value[field] = defaultdict(list)
            context = context_for(self._page)
            is_text = field.kind is Kind.STRING and field.meaning.concept != "currency"
            for at, raw in self._raws(field):
                index[_comparable(raw if is_text else read_value(raw, field, context), field)].append(at)
        return self._by_value[field].get(_comparable(value, field)) or self._within_text(value)

    def nearest(self, found: list[int], anchor: int) -> list[LexborNode]:
        """Those in the smallest element that holds both the anchor and one of them."""
        around: LexborNode | None = self._elements[anchor]
        first = 0
        while around is not None and (start := self._positions.get(around.mem_id)) is not None:
            first = bisect_left(found, start)
            if first < len(found) and found[first] < self._ends[start]:
                break
            around = around.parent
        return [self._elements[at] for at in (found[first:] + found[:first])[:_MOST_PLACES]]

    def _raws(self, field: Field) -> Iterator[tuple[int, str]]:
        if field.kind is Kind.URI or field.meaning.concept in ("url", "image"):
            for at, element in enumerate(self._elements):
                addresses = (element.attrs.get(name) for name in _ADDRESSES if element.tag not in _UNSEEN)
                yield from ((at, address) for address in addresses if address)
        else:
            yield from (
                (at, text) for at, text in self._texts.items() if len(text) <= _OPENING or field.kind is Kind.STRING
            )

    def _within_text(self, value: Any) -> list[int]:
        self._searches += 1
        if not isinstance(value, str) or len(value) < 3 or self._searches > _MOST_SEARCHES:
            return []
        end = r"(?!\w)" if len(value) <= _OPENING else ""
        pattern = re.compile(rf"(?<!\w){re.escape(value[:_OPENING])}{end}", re.IGNORECASE)
        return [at for at, text in self._texts.items() if pattern.search(text)]

    @cached_property
    def _elements(self) -> list[LexborNode]:
        return [node for node in self._page.body.traverse() if node.is_element_node][:_MOST_ELEMENTS]

    @cached_property
    def _positions(self) -> dict[int, int]:
        return {element.mem_id: at for at, element in enumerate(self._elements)}

    @cached_property
    def _ends(self) -> list[int]:
        ends = [at + 1 for at in range(len(self._elements))]
        for at in reversed(range(1, len(ends))):
            if (parent := self._elements[at].parent) is not None and parent.mem_id in self._positions:
                above = self._positions[parent.mem_id]
                ends[above] = max(ends[above], ends[at])
        return ends

    @cached_property
    def _texts(self) -> dict[int, str]:
        return {
            at: text_of(element, amounts=True)
            for at, element in enumerate(self._elements)
            if element.tag not in _UNSEEN and own_text_of(element)
        }


def _comparable(value: Any, field: Field) -> Any:
    """A page shows the day of a time, and perhaps only the opening of a text."""
    if not isinstance(value, str) or field.kind is Kind.URI:
        return value
    return value[: len("2026-09-17") if field.kind is Kind.DATE_TIME else _OPENING].casefold()
