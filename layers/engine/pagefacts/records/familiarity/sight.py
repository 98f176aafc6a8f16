"""What a plan sees of one page: the markup around its values, as a set of short hashes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TypeVar

from selectolax.lexbor import LexborNode

from pagefacts.page import Page
from pagefacts.plans import Extraction, Locator, Plan
from pagefacts.plans.locating.scope import LONG_LIST
from pagefacts.plans.reading import Cells
from pagefacts.plans.sources import ElementSource, Found
from pagefacts.records.familiarity import markup, positions
from pagefacts.records.familiarity.amounts import among_amounts, is_money
from pagefacts.records.familiarity.wording import declared_keys, wording_of
from pagefacts.schema import Field, Kind, Schema

T = TypeVar("T")

_PROSE_LENGTH = 200
_SAMPLE = 20
_MOST_PARENTS = 4
_MOST_BOXES = 40
_MOST_WORDED = 1000
_MOST_PRICED = 200
_MOST_SEARCHED = 1000
_BETWEEN_RECORDS = ("record", "")


class Sight:
    def __init__(self, plan: Plan, extraction: Extraction, page: Page, schema: Schema) -> None:
        self.plan = plan
        self._extraction, self._page, self._schema = extraction, page, schema
        self._members = [node for scope in extraction.scopes for node in scope] if schema.is_list else []
        self._numbers = {slot.path for slot in schema.slots if slot.kind is Kind.NUMBER}
        self._samples: dict[str, list[str]] = {}

    @cached_property
    def marks(self) -> frozenset[int]:
        marks = list(self._of_list())
        for path, cells in self._extraction.columns.items():
            marks += [f"{path} {mark}" for mark in self._of_field(path, cells)]
        return frozenset(map(markup.hashed, marks))

    @cached_property
    def gaps(self) -> list[Field]:
        """The fields that got no value, and that the learner could look for."""
        fills = self._extraction.fills
        return [slot for slot in self._schema.slots if not fills.get(slot.path) and not slot.selector]

    @cached_property
    def wording(self) -> set[str]:
        if self._members:
            return wording_of("".join([node.html or "" for node in _spread(self._members, _MOST_WORDED)]))
        return wording_of(self._page.source.decode(errors="replace")) | declared_keys(self._page)

    @property
    def words(self) -> dict[str, set[str]]:
        """For each field that is found by position, some words of its values."""
        return {path: positions.words_in(sample) for path, sample in self._samples.items()} if self.marks else {}

    @cached_property
    def inside(self) -> int:
        """How many tags a list's records hold."""
        return sum([markup.written_count(tags) * count for tags, count in self._builds])

    @cached_property
    def outside(self) -> int:
        """How many tags a list leaves unread."""
        return max(0, self._page.tag_count - self.inside) if self._schema.is_list else 0

    @cached_property
    def _builds(self) -> list[tuple[list[markup.Tag], int]]:
        """Most records of a page are built alike, so one of each build is read, and the others are counted."""
        alike: dict[tuple[object, ...], list[LexborNode]] = defaultdict(list)
        for node in self._members:
            alike[markup.build_of(node)].append(node)
        return [(markup.tags_in(nodes[-1]), len(nodes)) for nodes in alike.values()]

    @cached_property
    def _member_ids(self) -> set[int]:
        return {node.mem_id for node in self._members}

    def _of_list(self) -> Iterator[str]:
        if not self._members:
            return
        records = [markup.tags_in(self._members[0]), *(tags for tags, _ in self._builds)]
        tags = [_BETWEEN_RECORDS, *chain.from_iterable((*record, _BETWEEN_RECORDS) for record in records)]
        yield from markup.pairs_among(tags, is_prose=any(map(_is_prose, self._extraction.columns.values())))
        parents = list({parent.mem_id: parent for node in self._members if (parent := node.parent)}.values())
        yield f"lists {min(len(parents), 2)}"
        for parent in _spread(parents, _MOST_PARENTS):
            yield markup.ancestry(parent)
            others = Counter(map(markup.name_of, self._others_in(parent, is_only_parent=len(parents) == 1)))
            yield from (f"among {name} {min(count, 2)}" for name, count in others.items())

    def _others_in(self, parent: LexborNode, *, is_only_parent: bool) -> Iterator[LexborNode]:
        """The children that are no records. Both are in page order, so a huge list needs no set of them."""
        own = (node.mem_id for node in self._members if is_only_parent or (node.parent or node).mem_id == parent.mem_id)
        expected = next(own, None)
        for child in parent.iter():
            if child.mem_id == expected:
                expected = next(own, None)
            elif child.is_element_node:
                yield child

    def _of_field(self, path: str, cells: Cells) -> Iterator[str]:
        empty, size = cells.values.count(None), len(cells.values)
        yield "none" if empty == size else "all" if not empty else "most" if 2 * empty < size else "some"
        is_array = list in set(map(type, cells.values))
        is_single = path in self._extraction.fills and not is_array
        is_uniform = not (empty or is_array or cells.step > 1) and len(set(map(id, cells.locators))) == 1
        for locator, found in [(cells.locators[0], cells.found)] if is_uniform else _by_locator(cells):
            name = f"{locator.kind} {locator.target} {locator.accessor} {locator.part}"
            yield name
            yield from (f"{name} {mark}" for mark in self._of_locator(path, locator, found, is_single))
            if found and path in self._numbers and is_money(found[0][0]):
                yield from (f"{name} {mark}" for mark in among_amounts(_spread(found, _MOST_PRICED)))
            if locator.kind == "payload" and not self._schema.is_list:
                yield from self._of_stand_ins(path, cells)

    def _of_locator(self, path: str, locator: Locator, found: list[Found], is_single: bool) -> Iterator[str]:
        if locator.kind == "payload":
            return
        source, is_one_of_several = self._extraction.source, False
        if locator.kind == "css" and is_single and isinstance(source, ElementSource):
            matches = source.scope.matches(locator.target)
            # Those of a long list may not be held, and then each is a search.
            matches = _spread(matches, _MOST_SEARCHED) if len(matches) > LONG_LIST else matches
            counts = {min(count, 4) for count in set(map(len, matches)) if count}
            yield from (f"matches {count}" for count in counts)
            is_one_of_several = max(counts, default=0) > 1
        if not self._members:
            yield from _around(_nodes(found))
        if is_one_of_several or positions.is_positional(locator):
            yield from positions.layouts(locator, _nodes(found), self._member_ids)
            if not locator.accessor.startswith(("link", "image", "attr:")):
                sample = self._samples[path] = positions.sample_of([str(raw) for raw, _ in found])
                yield from positions.profile(sample)

    def _of_stand_ins(self, path: str, cells: Cells) -> Iterator[str]:
        """Structured data can lag behind what the page shows, as when a sale starts."""
        planned, source = self.plan.fields.get(path), self._extraction.source
        if planned is None or not isinstance(source, ElementSource):
            return
        for locator in planned.locators:
            if locator.kind in ("payload", "self") or (node := source.first_element(locator, 0)) is None:
                continue
            yield from (f"shown {mark}" for mark in _around([node]))
            if path in self._numbers and (first := next(source.firsts(locator))) and is_money(first[0]):
                yield from (f"shown {mark}" for mark in among_amounts([first]))
            break
        if type(cells.values[0]) in (int, float):
            yield f"struck {self._page.body.css_first(markup.STRUCK) is not None}"


def _by_locator(cells: Cells) -> Iterable[tuple[Locator, list[Found]]]:
    groups: dict[int, tuple[Locator, list[Found]]] = {}
    for value, found, locator in zip(cells.values, cells.found, cells.locators, strict=True):
        if value is not None:
            own = groups.setdefault(id(locator), (locator, []))[1]
            if found is not None:
                own += (found[0], found[-1]) if isinstance(value, list) else (found,)
    return groups.values()


def _is_prose(cells: Cells) -> bool:
    return any(type(value) is str and len(value) > _PROSE_LENGTH and " " in value for value in cells.values[:_SAMPLE])


def _nodes(found: list[Found]) -> list[LexborNode]:
    return [place for _, place in found if isinstance(place, LexborNode)]


def _around(nodes: Sequence[LexborNode]) -> set[str]:
    marks = {markup.ancestry(node) for node in _spread(nodes, 2)}
    return marks.union(*map(markup.surroundings, _spread(nodes, _MOST_BOXES)))


def _spread(nodes: Sequence[T], most: int) -> Sequence[T]:
    """The first, the last, and evenly between."""
    return nodes if len(nodes) <= most else [nodes[at * (len(nodes) - 1) // (most - 1)] for at in range(most)]
