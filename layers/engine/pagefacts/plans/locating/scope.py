"""The records of a page as elements, and which record each match of a selector belongs to."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from selectolax.lexbor import LexborNode

from pagefacts.page import Page
from pagefacts.page.text import HEADING_TAGS, SILENT_TAGS
from pagefacts.plans.locating.css import select, unanchored
from pagefacts.plans.locating.search import Search
from pagefacts.plans.locating.tables import Grid, cells_below, grid_of, row_of
from pagefacts.plans.model import RecordLocator

Members = tuple[LexborNode, ...]
Matches = Sequence[Sequence[LexborNode]]
"""For each record, its elements that match a selector."""
LONG_LIST = 10_000
"""Past this many records, memory counts for more than time."""
HUGE_PAGE = 500_000
"""In tags. Under it, even a long list's matches are few enough to hold."""
_OUTSIDE = -1


class Scope:
    """An element belongs to the nearest record around it, so a reply's values never leak into its parent's."""

    def __init__(self, page: Page, records: Sequence[Members]) -> None:
        self.page = page
        self.records = records
        self._matches: dict[str, Matches] = {}
        self._search = Search(_around(records) or page.root)

    @classmethod
    def of_page(cls, page: Page) -> "Scope":
        return cls(page, [(page.root,)])

    def matches(self, selector: str) -> Matches:
        if selector not in self._matches:
            is_long = len(self.records) > LONG_LIST and self.page.tag_count > HUGE_PAGE
            find = partial(_InEach, self.records) if is_long and self._is_flat else self._assign
            self._matches[selector] = find(*unanchored(selector))
        return self._matches[selector]

    def record_of(self, node: LexborNode) -> int:
        """The index of the record that holds the node, or -1."""
        owners = self._owners
        climbed = []
        above: LexborNode | None = node
        while above is not None and (key := above.mem_id) not in owners:
            climbed.append(key)
            above = above.parent
        owner = _OUTSIDE if above is None else owners[key]
        for key in climbed:
            owners[key] = owner
        return owner

    @cached_property
    def table_rows(self) -> list[tuple[Grid | None, Sequence[LexborNode | None]]]:
        """For each record that is a table's row, the table and the row's cells by column."""
        rows = [row_of(members[0]) for members in self.records]
        return [(grid := grid_of(self.page, row), grid.cells(row)) if row else (None, ()) for row in rows]

    @cached_property
    def _members(self) -> dict[int, int]:
        return {node.mem_id: index for index, members in enumerate(self.records) for node in members}

    @cached_property
    def _owners(self) -> dict[int, int]:
        return dict(self._members)

    @cached_property
    def _is_flat(self) -> bool:
        """Whether each record is one element, and none holds another."""
        if max(map(len, self.records)) > 1:
            return False
        parents = {parent.mem_id: parent for (node,) in self.records if (parent := node.parent)}
        return all(self.record_of(parent) == _OUTSIDE for parent in parents.values())

    def _assign(self, selector: str, depth: int | None) -> Matches:
        if not self.records:
            return []
        found = self._search.all(selector)
        if depth is not None:
            found = [node for node in found if self._is_below_record(node, depth)]
        if len(self.records) == len(self.records[0]) == 1:
            return [found]
        members, known, owners = self._members, self._owners, []
        for node in found:
            if (owner := members.get(node.mem_id)) is None:
                parent = node.parent or node
                if (owner := known.get(parent.mem_id)) is None:
                    owner = self.record_of(parent)
            owners.append(owner)
        if owners == list(range(len(self.records))):
            return _OneEach(found)
        by_record: list[list[LexborNode]] = [[] for _ in self.records]
        for owner, node in zip(owners, found, strict=True):
            if owner != _OUTSIDE:
                by_record[owner].append(node)
        return by_record

    def _is_below_record(self, node: LexborNode, depth: int) -> bool:
        for _ in range(depth):
            if node.mem_id in self._members or (parent := node.parent) is None:
                return False
            node = parent
        return node.mem_id in self._members


class _OneEach(Sequence[Members]):
    """Makes no list for each record, which the garbage collector would go over again and again."""

    def __init__(self, nodes: list[LexborNode]) -> None:
        self._nodes = nodes

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, index: Any) -> Any:
        return (self._nodes[index],)

    def __iter__(self) -> Iterator[Members]:
        return zip(self._nodes)


class _InEach(Sequence[list[LexborNode]]):
    """The matches of a long list, found record by record and never held."""

    def __init__(self, records: Sequence[Members], selector: str, depth: int | None) -> None:
        self._records, self._selector, self._depth = records, selector, depth

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, index: Any) -> Any:
        (record,) = self._records[index]
        found = select(record, self._selector)
        return found if self._depth is None else [node for node in found if _depth_in(record, node) == self._depth]


def _depth_in(record: LexborNode, node: LexborNode) -> int:
    depth = 0
    while node.mem_id != record.mem_id:
        node, depth = node.parent or record, depth + 1
    return depth


def _around(records: Sequence[Members]) -> LexborNode | None:
    """An element that holds every record."""
    if not records:
        return None
    if len(records) == 1 and len(records[0]) == 1:
        return records[0][0]
    around_last = set()
    node = records[-1][-1].parent
    while node is not None:
        around_last.add(node.mem_id)
        node = node.parent
    node = records[0][0]
    while node is not None and node.mem_id not in around_last:
        node = node.parent
    return node if node is not None and node.is_element_node else None


def members_of(page: Page, locator: RecordLocator, starts: Sequence[LexborNode]) -> list[Members]:
    if locator.kind == "column":
        return [cells_below(page, cell) for cell in starts]
    if locator.kind != "run":
        return [(node,) for node in starts]
    start_ids = {node.mem_id for node in starts}
    return [_run_from(node, locator.span, start_ids) for node in starts]


def outranks(tag: str | None, other: str | None) -> bool:
    """Whether both are headings, and the first ends the section of the second."""
    return tag in HEADING_TAGS and other in HEADING_TAGS and str(tag) < str(other)


def _run_from(start: LexborNode, span: int, start_ids: set[int]) -> Members:
    run = [start]
    node = start.next
    while node is not None and len(run) < span and node.mem_id not in start_ids and not outranks(node.tag, start.tag):
        if node.is_element_node and node.tag not in SILENT_TAGS:
            run.append(node)
        node = node.next
    return tuple(run)
