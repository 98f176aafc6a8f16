"""A set of records, as elements or as the items of a payload, and the raw values that a locator finds in them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

from selectolax.lexbor import LexborNode

from pagefacts.page import Page
from pagefacts.plans.accessors.parts import JOINED, part_of
from pagefacts.plans.accessors.prices import PriceBoxes
from pagefacts.plans.accessors.registry import Raw, read_raw, reader
from pagefacts.plans.locating.finders import Hits, locate
from pagefacts.plans.locating.labels import Hit
from pagefacts.plans.locating.scope import Scope, members_of
from pagefacts.plans.locating.tables import without_header_rows
from pagefacts.plans.model import Locator, RecordLocator
from pagefacts.values import Machine, Scalar

_MOST_JOINED = 1000


class InPayload(NamedTuple):
    value: Any
    payload: str
    find_xpath: Callable[[], str]


SELECTED = "selected"
"""As a payload locator's accessor: of a product's variants, only the one that the page's address selects."""
Place = LexborNode | InPayload
Found = tuple[Scalar, Place]
"""A value as the page has it, and where."""


class ElementSource:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._hits: dict[tuple[str, str], Hits] = {}
        self._boxes = PriceBoxes()

    def __len__(self) -> int:
        return len(self.scope.records)

    def found(self, locator: Locator, record: int) -> Iterator[Found]:
        if locator.kind == "payload":
            yield from _scalars(_resolved(self.scope.page, locator.target, locator.accessor == SELECTED), locator.part)
            return
        for node, text in self._hits_in(locator, record):
            if raw := read_raw(node, locator.accessor, locator.part, text):
                yield from ((item, node) for item in ([raw] if isinstance(raw, str) else raw))

    def firsts(self, locator: Locator) -> Iterator[Found | None]:
        """The first of what `found` gives for each record, without a generator for each."""
        if locator.kind == "payload":
            yield from repeat(next(self.found(locator, 0), None), len(self))
        elif (elements := self._elements(locator)) is None:
            located = self._located(locator)
            # The records under one heading share their hits.
            distinct = {id(hits): hits for hits in located}
            by_hits = {key: _first_of(hits, locator) for key, hits in distinct.items()}
            yield from (by_hits[id(hits)] for hits in located)
        else:
            read = self._reader(locator)
            for nodes in elements:
                for node in nodes:
                    if raw := read(node):
                        yield raw if isinstance(raw, str) else raw[0], node
                        break
                else:
                    yield None

    def first_element(self, locator: Locator, record: int) -> LexborNode | None:
        """Without the cost of reading it."""
        return next((node for node, _ in self._hits_in(locator, record)), None)

    def _reader(self, locator: Locator) -> Callable[[LexborNode], Raw]:
        if locator.accessor in ("price", "former-price") and not locator.part:
            return self._boxes.current if locator.accessor == "price" else self._boxes.former
        return reader(locator.accessor, locator.part)

    def _elements(self, locator: Locator) -> Sequence[Sequence[LexborNode]] | None:
        """Each record's hits, for the locators whose hits are whole elements that the scope has at hand."""
        if locator.kind == "css":
            return self.scope.matches(locator.target)
        return self.scope.records if locator.kind == "self" else None

    def _hits_in(self, locator: Locator, record: int) -> Iterable[Hit]:
        elements = self._elements(locator)
        return self._located(locator)[record] if elements is None else zip(elements[record], repeat(None))

    def _located(self, locator: Locator) -> Hits:
        place = (locator.kind, locator.target)
        if place not in self._hits:
            self._hits[place] = locate(self.scope, locator)
        return self._hits[place]

    def inner(self, locator: RecordLocator) -> tuple["Source", list[int]]:
        """The records within these, and for each the index of the one that holds it."""
        page = self.scope.page
        if locator.kind == "page":
            return self, list(range(len(self)))
        if locator.kind == "payload":
            return _items([_resolved(page, locator.target)] * min(1, len(self)))
        matches = self.scope.matches(locator.target)
        starts = [without_header_rows(page, list(nodes)) for nodes in matches]
        records = members_of(page, locator, list(chain.from_iterable(starts)))
        return ElementSource(Scope(page, records)), [holder for holder, own in enumerate(starts) for _ in own]


class PayloadSource:
    def __init__(self, items: Sequence[InPayload]) -> None:
        self.items = items

    def __len__(self) -> int:
        return len(self.items)

    def found(self, locator: Locator, record: int) -> Iterator[Found]:
        if locator.kind == "payload":
            yield from _scalars(_followed(self.items[record], locator.target), locator.part)

    def firsts(self, locator: Locator) -> list[Found | None]:
        return [next(self.found(locator, record), None) for record in range(len(self))]

    def inner(self, locator: RecordLocator) -> tuple["Source", list[int]]:
        return _items([_followed(item, locator.target) for item in self.items if locator.kind == "payload"])


Source = ElementSource | PayloadSource


def _first_of(hits: list[Hit], locator: Locator) -> Found | None:
    for node, text in hits:
        if raw := read_raw(node, locator.accessor, locator.part, text):
            return raw if isinstance(raw, str) else raw[0], node
    return None


def _resolved(page: Page, path: str, selected: bool = False) -> InPayload | None:
    # Imported here, since a plan of selectors alone should not pay for the payload parsers at a cold start.
    from pagefacts.plans.locating.payload_paths import resolve

    resolved = resolve(page, path, selected)
    return InPayload(resolved.value, resolved.payload, resolved.find_xpath) if resolved else None


def _followed(item: InPayload, path: str) -> InPayload:
    from pagefacts.plans.locating.payload_paths import follow

    return InPayload(follow(item.value, path), item.payload, item.find_xpath)


def _listed(found: InPayload | None) -> list[Any]:
    if found is None or found.value is None:
        return []
    return found.value if isinstance(found.value, list) else [found.value]


def _items(arrays: Sequence[InPayload | None]) -> tuple[Source, list[int]]:
    items = [
        (holder, InPayload(item, array.payload, array.find_xpath))
        for holder, array in enumerate(arrays)
        if array is not None
        for item in _listed(array)
    ]
    return PayloadSource([item for _, item in items]), [holder for holder, _ in items]


def texts_in(value: Any) -> list[str]:
    """A text, or those of an object such as a postal address."""
    parts = [part for key, part in value.items() if key[:1] != "@"] if isinstance(value, dict) else [value]
    return [part for part in parts if isinstance(part, str) and part.strip()]


def _scalars(found: InPayload | None, part: str) -> Iterator[Found]:
    from pagefacts.payloads import Shown
    from pagefacts.payloads.scalars import as_raw

    if found is None:
        return
    if part == JOINED:
        names = dict.fromkeys(text.strip() for value in _listed(found)[:_MOST_JOINED] for text in texts_in(value))
        yield from [(Machine(", ".join(names)), found)] if names else ()
        return
    for value in _listed(found):
        if isinstance(value, str):
            pieces = part_of(value, part) if part else value
            kind = str if isinstance(value, Shown) else as_raw
            yield from ((kind(piece), found) for piece in ([pieces] if isinstance(pieces, str) else pieces or ()))
        elif isinstance(value, int | float):
            yield value, found
