"""The ways to cut a page, or the records of one, into records."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pagefacts.learning.survey.headers import header_of
from pagefacts.learning.survey.keys import Rank, link_selector
from pagefacts.learning.survey.outline import Element
from pagefacts.learning.survey.places import OUT_OF_THE_WAY, Place
from pagefacts.learning.survey.whole import Survey
from pagefacts.payloads import HYDRATION_KINDS, Node, payloads_of
from pagefacts.payloads.entities import entities_of
from pagefacts.payloads.walk import items_of, nodes_of
from pagefacts.plans.locating.payload_paths import EVERY, path_to, stable_key
from pagefacts.plans.locating.scope import outranks
from pagefacts.plans.locating.tables import cells_below, grid_of, without_header_rows
from pagefacts.plans.model import RecordKind

Record = tuple[Element, ...]
"""One element, a run of siblings, or the cells of a table's column."""

_LONGEST_RUN = 12
_MOST_COLUMNS = 12
_MOST_LEVELS = 12
_MOST_NODES = 60_000
_RECORD_PARTS = frozenset({"Comment", "Answer", "Offer", "ListItem"})
_NEVER_RECORDS = frozenset("option br img input label thead source meta link hr select head body title".split())
_MAY_STAND_ALONE = frozenset({"li", "tr", "article"})


@dataclass(eq=False)
class Group:
    kind: RecordKind
    records: Sequence[Record] = ()
    span: int = 1
    items: Sequence[Node] = field(default=(), repr=False)
    """A payload's records."""
    target: str = ""
    """Its path, or its pinned selector. Any other selector is worked out only for the group that wins."""
    has_featured: bool = False
    """Whether its first record is in other markup than the rest."""

    def __len__(self) -> int:
        return len(self.records or self.items)

    def spread(self, size: int) -> list[int]:
        """The indexes of evenly spread records, the first and the last among them."""
        last = len(self) - 1
        return list(range(last + 1)) if last < size else [step * last // (size - 1) for step in range(size)]


def whole_page(survey: Survey) -> Group:
    return Group("page", [(survey.outline.root,)])


def table_headers(survey: Survey, group: Group) -> set[frozenset[str]]:
    """Those of each table that it has rows of."""
    rows = {record[0].above: record[0] for record in group.records if group.kind == "css" and record[0].tag == "tr"}
    return {frozenset(grid_of(survey.page, row.node).headers.values()) for row in rows.values()}


def groups_within(survey: Survey, holder: Group) -> list[Group]:
    if holder.kind == "payload":
        return list(_arrays_under("", list(holder.items), set(), 1))
    elements = survey.outline.elements
    if holder.kind == "page":
        return [*_element_groups(survey, elements[1:]), *_payload_groups(survey)]
    inside = {
        index
        for record in holder.records
        for each in record
        for index in range(each.index + (len(record) == 1), each.end)
    }
    return _element_groups(survey, [elements[index] for index in sorted(inside)])


def _element_groups(survey: Survey, among: Sequence[Element]) -> list[Group]:
    among = [each for each in among if each.start < each.stop and each.tag not in _NEVER_RECORDS]
    groups: dict[Hashable, Group] = {}
    seen: set[tuple[int, ...]] = set()
    for members in _alike(survey, among):
        members = _without_hidden_copies(survey, members)
        if members[0].tag == "tr":
            kept = {node.mem_id for node in without_header_rows(survey.page, [each.node for each in members])}
            members = [each for each in members if each.node.mem_id in kept]
        if (
            not members
            or _are_plain_cells(survey, members)
            or (indexes := tuple([each.index for each in members])) in seen
        ):
            continue
        seen.add(indexes)
        # Wrappers around the same text are the same records, and the outermost holds the most.
        identity = tuple([each.start for each in members]), members[0].stop, members[-1].stop
        if identity not in groups or members[0].index < groups[identity].records[0][0].index:
            groups[identity] = Group("css", [(each,) for each in members])
        if run := _as_runs(survey, members):
            groups[indexes] = run
    return [*groups.values(), *(group for each in among if each.tag == "table" for group in _sideways(survey, each))]


def _alike(survey: Survey, elements: Sequence[Element]) -> Iterator[list[Element]]:
    sets: dict[Hashable, list[Element]] = defaultdict(list)
    siblings: dict[int, list[Element]] = defaultdict(list)
    for element in elements:
        if element.place & Place.MENU and element.place & Place.LINK and element.tag != "a":
            continue
        sets[element.lineage].append(element)
        siblings[element.above].append(element)
        if element.children:
            for rank, key in element.keys:
                if rank != Rank.TAG:
                    sets[key].append(element)
    money = survey.totals.count("money") if "money" in survey.wants.shapes else None
    for members in sets.values():
        if len(members) > 1 or _may_stand_alone(survey, members[0]):
            yield members
        if len(members) > 3:
            in_sight = [each for each in members if not survey.outline.parent(each).place & OUT_OF_THE_WAY]
            priced = [each for each in members if money[each.index]] if money is not None else []
            yield from (subset for subset in (in_sight, priced) if 1 < len(subset) < len(members))
    by_headers: dict[Hashable, list[Element]] = defaultdict(list)
    for members in siblings.values():
        if members[0].tag == "tr" and (headers := grid_of(survey.page, members[0].node).headers):
            by_headers[frozenset(headers.values())] += members
        if len(members) > 1:
            yield from _sibling_sets(members)
    yield from by_headers.values()


def _are_plain_cells(survey: Survey, members: list[Element]) -> bool:
    """Single values under different headers are the fields of records. A calendar's days hold more."""
    if members[0].tag != "td" or len(members) < 2 or any(each.children for each in members):
        return False
    headers = {header_of(survey.page, survey.outline, each) for each in members[:2]}
    return len(headers - {""}) == 2


def _without_hidden_copies(survey: Survey, members: list[Element]) -> list[Element]:
    """A page may have its list once for each size of screen."""
    if not (members[0].place ^ members[-1].place) & Place.HIDDEN:
        return members
    shown = {survey.outline.text_of(each, 100) for each in members if not each.place & Place.HIDDEN}
    return [each for each in members if not each.place & Place.HIDDEN or survey.outline.text_of(each, 100) not in shown]


def _may_stand_alone(survey: Survey, element: Element) -> bool:
    """A search may have one result."""
    if element.place & OUT_OF_THE_WAY or survey.totals.count("pieces")[element.index] < 2:
        return False
    return element.tag in _MAY_STAND_ALONE or (
        element.keys[0][0] < Rank.ID and len(survey.outline.parent(element).children) == 1 and len(element.children) > 1
    )


def _sibling_sets(siblings: list[Element]) -> Iterator[list[Element]]:
    sets: dict[Hashable, list[Element]] = defaultdict(list)
    for element in siblings:
        sets[element.tag].append(element)
        if len(siblings) > 2:
            sets[element.lineage].append(element)
            sets[element.tag, element.keys].append(element)
        if len(siblings) > 3 and element.tag == "a":
            sets["a", link_selector(element.attrs.get("href") or "")].append(element)
        elif len(siblings) > 3:
            first = element.children[0].keys[0] if element.children else ""
            sets[element.tag, len(element.children), first].append(element)
            sets[element.tag, len(element.children) > 1].append(element)
            if element.tag == "tr" and len(element.children) == 1:
                # A table that is only there for layout gives a record several rows, alike but for what they hold.
                sets["tr", *(each.keys[0] for each in element.children[0].children[:1])].append(element)
    return (members for members in sets.values() if len(members) > 1)


def _as_runs(survey: Survey, starts: list[Element]) -> Group | None:
    """The group in which each start takes the siblings up to the next, if most starts are parted by some."""
    if len(starts) < 2 or (starts[0].end == starts[1].index and starts[-2].end == starts[-1].index):
        return None
    steps = [(start, following) for start, following in pairwise(starts) if start.above == following.above]
    parted = [
        (start, following)
        for start, following in steps
        if start.stop + 1 < following.start and start.end != following.index
    ]
    if not parted or len(parted) < 0.6 * len(steps) or 2 * len(steps) < len(starts) - 1:
        return None
    places: dict[int, int] = {}
    for start in starts:
        if start.index not in places:
            places.update((child.index, place) for place, child in enumerate(survey.outline.parent(start).children))
    gaps = Counter(places[following.index] - places[start.index] for start, following in parted)
    usual, times = gaps.most_common(1)[0]
    if usual > _LONGEST_RUN:
        return None
    # A heading takes all that stands under it, however little the others have.
    is_open = times < 0.8 * len(parted) or starts[0].place & Place.HEADING
    span = min(max(gaps) + 2 * bool(starts[0].place & Place.HEADING), 3 * _LONGEST_RUN) if is_open else usual
    ends = {start.index for start in starts}
    records = []
    for start in starts:
        following = survey.outline.parent(start).children[places[start.index] + 1 : places[start.index] + span]
        stops = (at for at, each in enumerate(following) if each.index in ends or outranks(each.tag, start.tag))
        records.append((start, *following[: next(stops, span)]))
    return Group("run", records, span)


def _sideways(survey: Survey, table: Element) -> Iterator[Group]:
    """A table may have a record in each column, or several side by side in each row."""
    rows = [row for part in table.children for row in part.children if row.tag == "tr" and len(row.children) > 1]
    if len(rows) < 2 or not 2 < len(rows[0].children) <= _MOST_COLUMNS:
        return
    if len(rows) <= 8 * _MOST_COLUMNS:
        by_node = {cell.node.mem_id: cell for row in rows for cell in row.children}
        columns = (cells_below(survey.page, top.node) for top in rows[0].children[1:])
        yield Group(
            "column", [tuple(by_node[cell.mem_id] for cell in cells if cell.mem_id in by_node) for cells in columns]
        )
    grid = grid_of(survey.page, rows[0].node)
    headers = [grid.headers.get(column, "") for column in range(len(rows[0].children))]
    if headers[0] and headers[0] in headers[2:] and (span := headers.index(headers[0], 2)) and headers[1] != headers[0]:
        body = (row.children for row in rows if row.node.mem_id not in grid.header_rows)
        runs = (tuple(cells[at : at + span]) for cells in body for at in range(0, len(cells), span))
        if records := [run for run in runs if any(each.start < each.stop for each in run)]:
            yield Group("run", records, span)


def _payload_groups(survey: Survey) -> Iterator[Group]:
    """Microdata and RDFa are left out: they are on the records' own elements, where selectors read them for less."""
    by_type: dict[str, list[Node]] = defaultdict(list)
    for entity in entities_of(survey.page, "json-ld"):
        if (entity.family != "part" or entity.types[0] in _RECORD_PARTS) and entity.types[0].isalnum():
            by_type[entity.types[0]].append(entity.node)
    opened: set[int] = set()
    for name, nodes in sorted(by_type.items(), key=lambda entry: entry[0] != "ItemList"):
        if len(nodes) > 1:
            yield Group("payload", items=nodes, target=path_to("json-ld", name + EVERY))
        yield from _arrays_under(path_to("json-ld", name + EVERY), nodes, opened, 2)
    for kind in HYDRATION_KINDS if survey.needs_state else ():
        data = [payload.data for payload in payloads_of(survey.page, kind)]
        if len(tops := nodes_of(data)) > len(data):
            yield Group("payload", items=tops, target=path_to(kind, ""))
        yield from _arrays_under(path_to(kind, ""), tops, set(), 2)


def _arrays_under(prefix: str, tops: list[Node], opened: set[int], fewest: int) -> Iterator[Group]:
    """Nearest first. An object is opened once, though a normalised store may list it under several paths."""
    level: dict[tuple[str, ...], list[Node]] = {(): tops}
    for _ in range(_MOST_LEVELS):
        below: dict[tuple[str, ...], list[Node]] = {}
        for keys, nodes in level.items():
            members: dict[str, list[Any]] = defaultdict(list)
            for node in nodes:
                if id(node) not in opened and len(opened) < _MOST_NODES:
                    opened.add(id(node))
                    for key, value in node.items():
                        if value and (type(value) is dict or type(value) is list):
                            members[stable_key(key)].append(value)
            for key, values in members.items():
                if items := list({id(item): item for item in items_of(values) if type(item) is dict}.values()):
                    below[*keys, key] = items
                    if len(items) >= fewest:
                        yield Group("payload", items=items, target=prefix + ".".join((*keys, key)))
        level = below
