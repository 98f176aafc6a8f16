"""The places that a group's records have in common, each with a selector relative to the record."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from pagefacts.learning.lists.groups import Record
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.selectors import Key, Rank, link_selector
from pagefacts.plans.css import identifier
from pagefacts.plans.model import LocatorKind

Cell = tuple[Element, str | None]
"""An element, and the piece of its text that is meant where not all of it is."""
Keys = tuple[Key, ...]

_MOST_ELEMENTS = 400
_MOST_UNNAMED = 20
_LAST_POSITION = 6
_DEEPEST_PATH = 9
_TELLING_ATTRIBUTES = frozenset({"content", "title", "aria-label", "style", "datetime", "value", "itemprop", "src"})
_RATING_NAME = re.compile(r"star|rat(?:ing|ed)|sold|stock|badge", re.IGNORECASE)


@dataclass(slots=True)
class Column:
    kind: LocatorKind
    target: str
    rank: float
    cells: list[list[Cell]]
    """For each sampled record, its matches in page order."""
    label: str = ""
    """The label or header that the page gives it."""
    first: Element | None = field(init=False)
    """The first match of all."""
    ambiguity: float = field(init=False)
    """The share of records in which it has more than one match."""

    def __post_init__(self) -> None:
        counts = list(map(len, self.cells))
        self.first = next(filter(None, self.cells))[0][0] if any(counts) else None
        self.ambiguity = (len(counts) - counts.count(0) - counts.count(1)) / (len(counts) or 1)

    @property
    def firsts(self) -> list[Element | None]:
        return [cells[0][0] if cells else None for cells in self.cells]

    def is_loose(self, number: int) -> bool:
        """Whether that record's value is a piece of an element's text, not all of it."""
        return any(text for _, text in self.cells[number])


@dataclass(slots=True)
class _Place:
    """Elements that the same steps lead to. Selectors are worked out once a place, not once an element."""

    selectors: list[Key]
    path: str = ""
    exact_path: str = ""
    tag_path: str = ""
    named: Key | None = None
    """The nearest durable name at or above it."""
    step: str = ""
    depth: int = 0
    tag: str = "*"
    found: list[tuple[int, Element]] = field(default_factory=list)


def css_columns(records: Sequence[Record], start_indexes: set[int]) -> list[Column]:
    places = _places(records, start_indexes)
    by_selector: dict[str, list[int]] = defaultdict(list)
    ranks: dict[str, int] = {}
    for number, place in enumerate(places):
        for rank, selector in place.selectors:
            by_selector[selector].append(number)
            ranks[selector] = rank
    best: dict[tuple[int, ...], str] = {}
    for selector, numbers in by_selector.items():
        known = best.setdefault(tuple(numbers), selector)
        if ranks[selector] < ranks[known]:
            best[tuple(numbers)] = selector
    columns = [Column("self", "", Rank.CLASS, [[(member, None) for member in record] for record in records])]
    for place_numbers, selector in best.items():
        cells: list[list[Cell]] = [[] for _ in records]
        found = places[place_numbers[0]].found
        if len(place_numbers) > 1:
            found = sorted([each for at in place_numbers for each in places[at].found], key=lambda each: each[1].index)
        for record, element in found:
            cells[record].append((element, None))
        if cells.count([]) < len(cells) - 1 or ranks[selector] <= Rank.CLASS or len(records) < 3:
            columns.append(Column("css", selector, ranks[selector], cells))
    return columns


def _places(records: Sequence[Record], start_indexes: set[int]) -> list[_Place]:
    places: dict[Hashable, _Place] = {}
    for number, record in enumerate(records):
        pending: list[tuple[Element, _Place]] = []
        for order, member in enumerate(record):
            signature: Hashable = (order, member.keys)
            if signature not in places:
                places[signature] = _member_place(record, order)
            pending.append((member, places[signature]))
        pending.reverse()
        budget = _MOST_ELEMENTS
        while pending and (budget := budget - 1):
            element, place = pending.pop()
            place.found.append((number, element))
            if not element.children:
                continue
            children, twinned = _looked_at(element.children)
            for child in reversed(children):
                if child.index in start_indexes or not (child.totals or child.children or _may_tell(child)):
                    continue
                position = _position(child) if child.keys in twinned and child.tag != "td" else ""
                link = link_selector(child.attrs.get("href") or "") if child.tag == "a" else ""
                signature = (id(place), child.keys, position, link, "class" in child.attrs)
                if signature not in places:
                    places[signature] = _child_place(place, child, position, link)
                pending.append((child, places[signature]))
    return list(places.values())


def _looked_at(children: list[Element]) -> tuple[list[Element], Container[Keys]]:
    """The children to look at, and the keys of those that only their position tells from a sibling."""
    if len(children) == 1:
        return children, ()
    if len(children) > _MOST_UNNAMED:
        # A long run of bare children is prose or a list of its own, and its first few stand for the rest.
        later = [child for child in children[_MOST_UNNAMED:_MOST_ELEMENTS] if child.keys[0][0] < Rank.CHAIN]
        children = children[:_MOST_UNNAMED] + later
    return children, _twinned(tuple([(child.tag, child.keys) for child in children]))


@lru_cache(maxsize=1024)
def _twinned(siblings: tuple[tuple[str, Keys], ...]) -> frozenset[Keys]:
    steps = [_step(*sibling) for sibling in siblings]
    alike = Counter(steps + [tag for (tag, _), step in zip(siblings, steps, strict=True) if step != tag])
    return frozenset([keys for (_, keys), step in zip(siblings, steps, strict=True) if alike[step] > 1])


def _may_tell(element: Element) -> bool:
    attributes = element.attrs
    return not _TELLING_ATTRIBUTES.isdisjoint(attributes) or any(
        name.startswith("data-") or (name == "class" and _RATING_NAME.search(value or ""))
        for name, value in attributes.items()
    )


def _position(child: Element) -> str:
    """How many elements stand before it, counting the scripts and icons that the outline leaves out."""
    before, node = 0, child.node.prev
    while node is not None and before <= _LAST_POSITION:
        before += node.is_element_node
        node = node.prev
    following = child.node.next
    while following is not None and not following.is_element_node:
        following = following.next
    return f"{before if before <= _LAST_POSITION else ''}{'$' if following is None else ''}"


def _step(tag: str, keys: Keys) -> str:
    rank, key = keys[0]
    return key if rank < Rank.CHAIN else identifier(tag) + "".join([key for rank, key in keys if rank > Rank.TAG][:4])


def _member_place(record: Record, order: int) -> _Place:
    member = record[order]
    step = _step(member.tag, member.keys)
    if len(record) == 1:
        return _Place(list(member.keys), step=step, tag=identifier(member.tag))
    path = (
        " + ".join([_step(record[0].tag, record[0].keys), *["*"] * (order - 1), step][: order + 1]) if order else step
    )
    named = member.keys[0] if member.keys[0][0] < Rank.CHAIN else None
    selectors = [*member.keys, (Rank.CHAIN + order // 2, path)] if order <= _LAST_POSITION else list(member.keys)
    return _Place(selectors, path, path, path, named, step, 0 if order <= _LAST_POSITION else _DEEPEST_PATH)


def _child_place(parent: _Place, child: Element, position: str, link: str) -> _Place:
    step, tag = _step(child.tag, child.keys), identifier(child.tag)
    selectors = list(child.keys)
    if step[0].isalpha() and step != tag:
        selectors.append((Rank.UTILITY, step))
    if link:
        selectors.append((Rank.CHAIN, link))
    if parent.named:
        selectors += [(Rank.CHAIN, f"{parent.named[1]} {each}") for each in dict.fromkeys((step, tag))]
    selectors.append((Rank.CHAIN if parent.step[0] in ".[#" else Rank.TAG, f"{parent.step} > {step}"))
    selectors += [(Rank.HASHED, f"{above} > {each}") for above in (parent.step, parent.tag) for each in (step, tag)]
    if "class" not in child.attrs and step == tag:
        selectors.append((Rank.UTILITY, f"{parent.step} > {tag}:not([class])"))
    before = position.rstrip("$")
    placed = step + ":first-child" if before == "0" else ":first-child + " + "* + " * (int(before or 1) - 1) + step
    exact = placed if before else step + ":last-child" if position else step
    path, exact_path, tag_path = (
        f"{above} > {each}".strip()
        for above, each in ((parent.path, step), (parent.exact_path, exact), (parent.tag_path, tag))
    )
    if parent.depth < _DEEPEST_PATH:
        selectors += [
            (Rank.UTILITY, path),
            (Rank.HASHED, f"{parent.path} > {tag}".strip()),
            (Rank.HASHED, tag_path),
            (Rank.POSITION + 1, exact_path),
        ]
    if position.endswith("$"):
        selectors.append((Rank.POSITION - 2, f"{parent.step} > {step}:last-child"))
    if before:
        selectors.append((Rank.POSITION - 2 * (before == "0"), f"{parent.step} > {placed}"))
    ranked = {selector: rank for rank, selector in reversed(selectors)}
    named = child.keys[0] if child.keys[0][0] < Rank.CHAIN else parent.named
    selectors = [(rank, selector) for selector, rank in ranked.items()]
    return _Place(selectors, path, exact_path, tag_path, named, step, parent.depth + 1, tag)
