"""A column is one reading of the same place in each of a few records. A page about one thing is a table of one row."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pagefacts.learning.scopes import Group, Record
from pagefacts.learning.survey.cells import Cell, Fits
from pagefacts.learning.survey.headers import header_of
from pagefacts.learning.survey.keys import Rank, link_selector
from pagefacts.learning.survey.outline import Element, inner_of
from pagefacts.learning.survey.payload_cells import Leaves, item_leaves, page_leaves, script_cells
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.text_cells import line_cells, whole_cells
from pagefacts.learning.survey.whole import Survey
from pagefacts.plans.locating.tables import grid_of

Spot = tuple[tuple[Element, ...], ...]
"""For each record of a sample, the elements that stand in one place."""

_SAMPLE = 6
_NOVELTIES = 4
_SEARCHED = 2000
_MOST_IN_RECORD = 220
_MOST_ON_PAGE = 2500
_MOST_ICONS = 11
_FEW = 5
_SOME = 20
_LONGEST_LABEL = 40
_HEADING_LEVELS = 3


@dataclass(slots=True, eq=False)
class Column:
    cell: Cell
    """A typical one."""
    cells: Sequence[Cell]
    """Those of the records that have one."""
    spot: Spot = ()
    path: str = ""
    """In a payload."""
    is_each: bool = False
    """Whether every element of the spot gives a value, and not just its first."""
    is_above: bool = False
    """Whether it is a heading over the records, outside them."""
    ways: int = 1
    """How many alignments of the records lead to it."""
    label: str = ""
    """What the page calls it, which may give the unit of its values."""

    def has_one_label(self, text: str) -> bool:
        """Whether the same words stand before every cell, in the outline's `text`."""
        return len({text[max(0, cell.start - 6) : max(0, cell.start)] for cell in self.cells}) == 1


@dataclass(eq=False)
class Sample:
    survey: Survey
    group: Group
    needed: Sequence[int] = ()
    """Records that must be among those looked at."""
    taught: dict[int, list[Cell]] = field(default_factory=dict)
    """More cells, by element, which only an example could have shown."""

    @cached_property
    def indexes(self) -> list[int]:
        """Some evenly spread records, and a few unlike any of those: the one on sale, the one sold out."""
        group = self.group
        if len(group) <= _SAMPLE + 2:
            return list(range(len(group)))
        chosen = {*self.needed, *group.spread(_SAMPLE)}
        if group.records:
            lineages, most = self.survey.totals.lineages, len(chosen) + _NOVELTIES
            amounts = self.survey.totals.count("money")

            def traits(record: Record) -> set[int]:
                inside = lineages[record[0].index : min(record[-1].end, record[0].index + _MOST_IN_RECORD)]
                return {*inside.tolist(), -1 - min(int(amounts[record[0].index]), 3)}

            known = set[int]().union(*(traits(group.records[index]) for index in chosen))
            for index, record in enumerate(group.records[:_SEARCHED]):
                if len(chosen) < most and not known.issuperset(own := traits(record)):
                    known |= own
                    chosen.add(index)
        return sorted(chosen)

    @cached_property
    def records(self) -> list[Record]:
        return [self.group.records[index] for index in self.indexes] if self.group.records else []

    @cached_property
    def columns(self) -> list[Column]:
        survey, root = self.survey, self.survey.outline.root
        if self.group.kind == "payload":
            return _of_leaves([item_leaves(self.group.items[index], root, survey.wants) for index in self.indexes])
        if self.group.kind != "page":
            return self._of_records()
        elements = _worth_reading(survey)
        is_read = _foremost(survey).tolist()
        read = (each for each in elements if is_read[each.index])
        columns = [Column(cell, (cell,), ((each,),)) for each in read for cell in self._own_cells(each)]
        if survey.wants.fits & Fits.MANY:
            columns += self._aligned({(tuple(members),): 1 for members in _repeated(elements)}, is_each=True)
        declared = _of_leaves([page_leaves(survey.page, survey.totals, survey.wants)])
        known = {column.cell.text for column in declared}
        scripted = (cell for cell in script_cells(survey.page, survey.totals, survey.wants) if cell.text not in known)
        return [*columns, *(Column(cell, (cell,), path="script") for cell in scripted), *declared]

    def _of_records(self) -> list[Column]:
        size = len(self.records)
        places: dict[Hashable, list[list[Element]]] = defaultdict(lambda: [[] for _ in range(size)])
        starts = {record[0].index for record in self.group.records[: 10 * _SEARCHED]}
        for number, record in enumerate(self.records):
            for element, keys in self._alignments(record, starts):
                for key in keys:
                    places[key][number].append(element)
        firsts: dict[Spot, int] = defaultdict(int)
        every: dict[Spot, int] = defaultdict(int)
        for key, found in places.items():
            is_named = isinstance(key, str)
            if (is_named or size < 4 or size - found.count([]) > 1) and not self._crosses_columns(found):
                firsts[tuple([tuple(elements[:1]) for elements in found])] += 1
                if any(len(elements) > 1 for elements in found):
                    every[tuple(map(tuple, found))] += 1
                    firsts[tuple([tuple(elements[-1:]) for elements in found])] += 0
        columns = [*self._aligned(firsts), *self._aligned(dict.fromkeys(self._headings(), 1), is_above=True)]
        return columns + (self._aligned(every, is_each=True) if self.survey.wants.fits & Fits.MANY else [])

    def _crosses_columns(self, found: list[list[Element]]) -> bool:
        """The first cell with anything in it is not one column of a table."""
        if self.records[0][0].tag != "tr":
            return False
        headers = {self.survey.surveyor.marks_of(elements[0])[2] for elements in found if elements}
        if len(headers := headers - {""}) < 2:
            return False
        # Two tables may head one column differently, but not with what heads another of their columns.
        grids = (grid_of(self.survey.page, record[0].node) for record in self.records)
        return any(len(headers.intersection(grid.headers.values())) > 1 for grid in grids)

    def _aligned(self, spots: dict[Spot, int], *, is_each: bool = False, is_above: bool = False) -> list[Column]:
        columns: dict[Hashable, Column] = {}
        for spot, ways in spots.items():
            readings: dict[Hashable, list[Cell]] = defaultdict(list)
            for elements in spot:
                for cell in self._cells(elements[0]) if elements else ():
                    if not is_each or (cell.form in ("text", "link", "image", "attribute") and not cell.part):
                        readings[cell.accessor, cell.part].append(cell)
            for cells in readings.values():
                if (
                    len(cells) == 1 < len(spot) - spot.count(()) - 1
                    and cells[0].part
                    and cells[0].form != "presence"
                    and cells[0].key != "example"
                ):
                    continue
                identity = (*cells, spot if is_each else len(spot) - spot.count(()))
                if identity in columns:
                    columns[identity].ways += ways
                else:
                    typical = sorted(cells, key=lambda cell: len(cell.text))[len(cells) // 2]
                    columns[identity] = Column(typical, cells, spot, "", is_each, is_above, ways)
        return list(columns.values())

    def _own_cells(self, element: Element) -> list[Cell]:
        cells = self.survey.cells_of(element)
        return cells + self.taught[element.index] if element.index in self.taught else cells

    def _cells(self, element: Element) -> list[Cell]:
        """A wrapper reads like what it wraps, which other records may not have."""
        if element.index not in self._with_borrowed:
            inner, cells = inner_of(element), self._own_cells(element)
            if inner is not element:
                cells = cells + [
                    each for each in self._own_cells(inner) if not each.accessor.startswith(("own-", "attr", "sect"))
                ]
            self._with_borrowed[element.index] = cells + self._loose.get(element.index, [])
        return self._with_borrowed[element.index]

    @cached_property
    def _with_borrowed(self) -> dict[int, list[Cell]]:
        return {}

    @cached_property
    def _loose(self) -> dict[int, list[Cell]]:
        """The bare text before and after the elements of records that share their parent's text."""
        outline, wants = self.survey.outline, self.survey.wants
        loose: dict[int, list[Cell]] = defaultdict(list)
        for member in (member for record in self.records for member in record if outline.parent(member).own):
            start, stop = member.start, member.stop
            lead = outline.text[max(0, start - 300) : start].rstrip().rpartition("\n")[2]
            tail = outline.text[stop : stop + 600].removeprefix("\n" * (member.tag == "br")).partition("\n")[0]
            for accessor, text, at in (("lead", lead, start - len(lead)), ("tail", tail, stop)):
                if any(map(str.isalnum, text := text.strip())):
                    loose[member.index] += whole_cells(member, "stretch", text, at, accessor, wants)
                    loose[member.index] += line_cells(member, text, at, accessor, wants)
        return loose

    def _alignments(self, record: Record, starts: set[int]) -> Iterator[tuple[Element, list[Hashable]]]:
        """Each element of a record, with the keys under which it might meet its like in another."""
        survey, outline = self.survey, self.survey.outline
        pending = [(member, hash((number, member.tag)), hash(member.tag)) for number, member in enumerate(record)][::-1]
        if record[0].tag == "tr" and len(cells := grid_of(survey.page, record[0].node).cells(record[0].node)) > len(
            record[0].children
        ):
            # A cell that hangs down from an earlier row is this one's too.
            hanging = {
                each
                for cell in cells
                if cell and (each := survey.by_node.get(cell.mem_id)) and each.above != record[0].index
            }
            pending += [(each, 0, 0) for each in sorted(hanging, key=lambda each: each.index)]
        for _ in range(_MOST_IN_RECORD):
            if not pending:
                return
            element, by_place, by_kin = pending.pop()
            if self._cells(element):
                keys: list[Hashable] = [by_place, by_kin, (outline.parent(element).keys[0], element.keys[0])]
                keys += [key for rank, key in element.keys[:3] if rank != Rank.TAG or key in ("img", "a")]
                if element.tag == "a":
                    keys.append(link_selector(element.attrs.get("href") or ""))
                elif element.tag in ("td", "th"):
                    keys.append(f"header:{header_of(survey.page, outline, element)}")
                if element.start > record[0].start and outline.parent(element).start < element.start < element.stop:
                    lead = (
                        outline.text[max(0, element.start - _LONGEST_LABEL) : element.start]
                        .rstrip()
                        .rpartition("\n")[2]
                    )
                    keys.append(f"label:{lead}" if lead[-1:] == ":" else ("label", lead))
                by_words = Fits.BOOLEAN | (Fits.URI if element.tag == "a" else 0)
                if survey.wants.fits & by_words and element.own and element.stop - element.start < _LONGEST_LABEL:
                    keys.append(f"text:{outline.text_of(element)}")
                yield element, keys
            seen: dict[str, int] = {}
            children = []
            for child in element.children[:_MOST_IN_RECORD]:
                nth = seen[child.tag] = seen.get(child.tag, 0) + 1
                if child.index not in starts:
                    children.append((child, hash((by_place, child.tag, nth)), hash((by_kin, child.keys[0]))))
            pending += reversed(children)

    def _headings(self) -> Iterator[Spot]:
        """At each level, the last short thing before a record that is neither a record nor a holder of some."""
        members = {each.index for record in self.group.records[: 10 * _SEARCHED] for each in record}
        outline, ordered = self.survey.outline, np.array(sorted(members))
        level = [record[0] for record in self.records]
        for _ in range(_HEADING_LEVELS):
            spot = []
            for element in level:
                siblings = outline.parent(element).children
                before = (
                    siblings[: siblings.index(element)][-200:] if element.index > 0 and len(siblings) < 5000 else []
                )
                unlike = (
                    each for each in reversed(before) if each.index not in members and 0 < each.stop - each.start < 100
                )
                found = next((each for each in unlike if _holds_none(each, ordered)), None)
                spot.append((found,) if found else ())
            if len(set(spot)) < len(spot) and any(spot):
                yield tuple(spot)
            level = [outline.parent(element) for element in level]


def _holds_none(element: Element, starts: np.ndarray) -> bool:
    return bool(np.searchsorted(starts, element.index) == np.searchsorted(starts, element.end))


def _of_leaves(records: Sequence[Leaves]) -> list[Column]:
    readings: dict[tuple[str, str], list[Cell]] = defaultdict(list)
    for leaves in records:
        for path, cells in leaves.items():
            for cell in cells:
                readings[path, cell.part].append(cell)
    return [Column(cells[len(cells) // 2], cells, path=path) for (path, _), cells in readings.items()]


def _worth_reading(survey: Survey) -> list[Element]:
    """All but the menus' links and the choices of drop-downs. On a huge page, the start and the end."""
    totals, places = survey.totals, survey.totals.places
    is_link = (places & Place.LINK > 0) | (totals.count("link_text") >= totals.count("text"))
    is_menu = is_link & (places & (Place.MENU | Place.FOOTER | Place.MARGIN) > 0) & (totals.cousins > 5)
    may_draw = survey.wants.fits & Fits.BOOLEAN or "score" in survey.wants.shapes
    is_picture = totals.count("elements") <= (_MOST_ICONS if may_draw else 1)
    kept = np.flatnonzero(~is_menu & ((totals.count("text") > 0) | is_picture | (totals.count("links") > 0)))
    if len(kept) > _MOST_ON_PAGE:
        distance = np.minimum(np.abs(kept - totals.headline.index), 6 * np.minimum(kept, len(places) - kept))
        kept = np.sort(kept[np.argsort(distance, kind="stable")[:_MOST_ON_PAGE]])
    elements = map(survey.outline.elements.__getitem__, kept.tolist())
    return [
        each for each in elements if each.tag != "option" or "selected" in each.attrs or survey.wants.fits & Fits.MANY
    ]


def _foremost(survey: Survey) -> np.ndarray:
    """Of many like teasers, links, pictures or entries of a menu, only the first few may hold the page's own value."""
    totals = survey.totals
    order = np.argsort(totals.lineages, kind="stable")
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(totals.lineages[order], totals.lineages[order])
    is_aside = totals.in_teaser | (totals.places & (Place.MENU | Place.RELATED) > 0)
    is_link = totals.count("link_text") >= totals.count("text")
    most = np.where(is_aside, _FEW, np.where(is_link, _SOME, _MOST_ON_PAGE))
    foremost: np.ndarray = (ranks < most) | (totals.places & Place.CELL > 0) | survey.is_taught
    return foremost


def _repeated(elements: Iterable[Element]) -> Iterator[list[Element]]:
    sets: dict[Hashable, list[Element]] = defaultdict(list)
    for element in elements:
        sets[element.lineage].append(element)
        sets[element.above, element.tag].append(element)
        if element.keys[0][0] < Rank.ID:
            sets[element.keys[0]].append(element)
    return (members for members in sets.values() if len(members) > 1)
