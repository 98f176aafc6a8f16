"""What heads a value's column, in a table or in rows of boxes that are laid out like one."""

from pagefacts.learning.survey.outline import Element, Outline
from pagefacts.learning.survey.places import Place
from pagefacts.page import Page
from pagefacts.plans.locating.tables import place_of

_LONGEST_HEADER = 30
_MOST_COLUMNS = 30
_MOST_ROWS_ABOVE = 60
_MOST_CLIMBS = 3


def header_of(page: Page, outline: Outline, element: Element) -> str:
    while element.place & Place.CELL and element.tag not in ("td", "th"):
        element = outline.parent(element)
    place = place_of(page, element.node) if element.place & Place.CELL else None
    if place is None or outline.parent(element).node.mem_id in place[0].header_rows:
        return ""
    return place[0].headers.get(place[1], "")


class LooseHeaders:
    """Headers that no markup declares: a row of a few words each, over rows of as many boxes with figures."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._by_holder: dict[int, dict[int, Element]] = {}

    def header_of(self, cell: Element) -> str:
        outline = self._outline
        for _ in range(_MOST_CLIMBS):
            row = outline.parent(cell)
            if 2 < len(row.children) <= _MOST_COLUMNS and (top := self._tops(outline.parent(row)).get(row.index)):
                return outline.text_of(top.children[row.children.index(cell)])
            cell = row
        return ""

    def _tops(self, holder: Element) -> dict[int, Element]:
        """For each of the holder's rows, the row that heads it."""
        if holder.index not in self._by_holder:
            tops = self._by_holder[holder.index] = {}
            top = self._top_before(holder)
            for row in holder.children:
                if top and len(top.children) == len(row.children) and self._has_figures(row):
                    tops[row.index] = top
                elif (top is None or len(tops) < _MOST_ROWS_ABOVE) and self._is_top(row):
                    top = row
        return self._by_holder[holder.index]

    def _top_before(self, holder: Element) -> Element | None:
        """The header may stand outside the box that holds the rows."""
        siblings = self._outline.parent(holder).children[:_MOST_COLUMNS]
        if holder not in siblings[1:]:
            return None
        top = siblings[siblings.index(holder) - 1]
        while len(top.children) == 1:
            top = top.children[0]
        return top if self._is_top(top) else None

    def _is_top(self, row: Element) -> bool:
        if row.own or row.place & Place.MENU or not 2 < len(row.children) <= _MOST_COLUMNS:
            return False
        lengths = [each.stop - each.start for each in row.children]
        return max(lengths) <= _LONGEST_HEADER and lengths.count(0) < len(lengths) / 2 and not self._has_figures(row)

    def _has_figures(self, row: Element) -> bool:
        """A header such as `3PT` or `Q1` has a digit too, so a figure starts a word and no letter follows it."""
        words = self._outline.text[row.start : min(row.stop, row.start + 300)].split()
        return any(word.lstrip("$€£#(+-")[:1].isdigit() and not word[1:2].isalpha() for word in words)
