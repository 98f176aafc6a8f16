"""Columns that the page itself names: by a label, by a table's header, or by a heading above the records."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from selectolax.lexbor import LexborNode

from pagefacts.learning.lists.columns import Cell, Column
from pagefacts.learning.lists.groups import Record
from pagefacts.learning.lists.outline import HEADINGS, Element, Outline
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.totals import Count
from pagefacts.learning.selectors import Rank
from pagefacts.plans.css import identifier
from pagefacts.plans.labels import split_label, value_after
from pagefacts.plans.locating import locate
from pagefacts.plans.model import Locator
from pagefacts.plans.scope import Scope
from pagefacts.plans.tables import grid_of, row_of

_LABEL_TAGS = frozenset({"dt", "th", "label"})
_MOST_ELEMENTS = 300
_MOST_HEADING_SELECTORS = 3
_HEADING_REACH = 400
_LONGEST_IN_LINK = 24


def label_columns(records: Sequence[Record], outline: Outline) -> Iterator[Column]:
    sightings: dict[str, dict[int, tuple[LexborNode, str]]] = defaultdict(dict)
    plain: set[str] = set()
    splits: dict[str, tuple[str, str]] = {}
    for number, record in enumerate(records):
        inside = outline.elements[record[0].index : min(record[-1].end, record[0].index + _MOST_ELEMENTS)]
        for element in [each for each in inside if each.own and not each.place & Place.QUOTE]:
            for node in element.node.iter(include_text=True, skip_empty=True):
                if text := node.text_content:
                    label, rest = splits.get(text) or splits.setdefault(text, split_label(text))
                    if _may_be_label(label, rest, element):
                        sightings[label].setdefault(number, (node, rest))
                        if ":" in text or element.tag in _LABEL_TAGS:
                            plain.add(label)
    for label, seen in sightings.items():
        if len(seen) < min(len(records), 2 if label in plain else max(2, len(records) / 2)):
            continue
        cells: list[list[Cell]] = [[] for _ in records]
        for number, (node, rest) in seen.items():
            if (hit := value_after(node, rest)) and (element_found := outline.by_node.get(hit[0].mem_id)):
                inside_record = records[number][0].index <= element_found.index < records[number][-1].end
                cells[number] += [(element_found, hit[1])] if inside_record else []
        if any(cells):
            yield Column("label", label, Rank.ROLE if label in plain else Rank.POSITION - 1, cells, label)


def _may_be_label(label: str, rest: str, element: Element) -> bool:
    """A title or an address may have a colon in it too."""
    in_title = bool(rest.strip()) and element.place & (Place.HEADING | Place.LINK) and len(rest) > _LONGEST_IN_LINK
    return label[:1].isalpha() and not label[-1].isdigit() and not in_title and not rest.startswith("//")


def table_columns(records: Sequence[Record], outline: Outline) -> Iterator[Column]:
    columns: dict[tuple[str, str], list[list[Cell]]] = defaultdict(lambda: [[] for _ in records])
    for number, record in enumerate(records):
        if (row := row_of(record[0].node)) is None:
            continue
        grid = grid_of(outline.page, row)
        for place, cell in enumerate(grid.cells(row)):
            header = grid.headers.get(place, "")
            header = header if len(header) < 100 and grid.column(header) == place else ""
            cells = columns[header or f"#{place}", header]
            if cell and (element := outline.by_node.get(cell.mem_id)):
                cells[number].append((element, None))
    for (target, header), cells in columns.items():
        yield Column("column", target, Rank.TEST_ID if header else Rank.POSITION - 2, cells, header)


def heading_columns(records: Sequence[Record], everything: Sequence[Record], outline: Outline) -> Iterator[Column]:
    """Headings outside the records, which give their date or section to those below them."""
    selectors = dict.fromkeys(_selector(heading) for heading in _headings_above(records, everything, outline))
    if not selectors:
        return
    scope = Scope(outline.page, [tuple(member.node for member in record) for record in everything])
    places = {record[0].index: place for place, record in enumerate(everything)}
    for selector in list(selectors)[:_MOST_HEADING_SELECTORS]:
        hits = locate(scope, Locator("heading", selector))
        found = [[outline.by_node.get(node.mem_id) for node, _ in hits[places[each[0].index]]] for each in records]
        yield Column("heading", selector, Rank.CHAIN, [[(each, None) for each in row if each] for row in found])


def _headings_above(records: Sequence[Record], everything: Sequence[Record], outline: Outline) -> Iterator[Element]:
    ends = {record[0].index: before[-1].end for before, record in pairwise(everything)}
    for record in records:
        start = record[0].index
        between = outline.elements[max(ends.get(start, 0), start - _HEADING_REACH) : start]
        short = (each for each in reversed(between) if each.end <= start and 0 < each.length < 80)
        dated = (each for each in short if each.tag in HEADINGS or (each.own and each.count(Count.DATES)))
        if (heading := next(dated, None)) and (start in ends or heading.count(Count.DATES)):
            yield heading


def _selector(heading: Element) -> str:
    rank, key = heading.keys[0]
    if rank < Rank.CHAIN or heading.parent is None:
        return key
    return f"{heading.parent.keys[0][1]} > {identifier(heading.tag)}"
