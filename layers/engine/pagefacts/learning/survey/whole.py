"""All that the learner knows of one page."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.survey.cells import Wants
from pagefacts.learning.survey.element_cells import Reader
from pagefacts.learning.survey.neighbours import under_related
from pagefacts.learning.survey.outline import Element, Outline
from pagefacts.learning.survey.surroundings import Surveyor
from pagefacts.learning.survey.totals import Totals
from pagefacts.page import Page
from pagefacts.plans.accessors.registry import Raw, read_raw
from pagefacts.values import Context


class Survey:
    def __init__(self, page: Page, context: Context, wants: Wants) -> None:
        self.page, self.context, self.wants = page, context, wants
        self.totals = page.derived(_totals_of)
        self.outline = self.totals.outline
        self.cells_of = Reader(self.totals, wants).cells_of
        self.surveyor = Surveyor(page, self.totals)
        self.needs_state = False
        """A framework's state is slow to decode, so its arrays are looked at only once the elements have failed."""
        self.is_taught = False
        """Whether examples were given, which may point anywhere."""
        self.pinned: dict[str, list[int]] = {}
        """The indexes of the elements that each pinned selector matches."""
        self._raws: dict[tuple[int, str, str], Raw] = {}

    def read(self, element: Element, accessor: str, part: str) -> Raw:
        if (key := (element.index, accessor, part)) not in self._raws:
            self._raws[key] = read_raw(element.node, accessor, part)
        return self._raws[key]

    @cached_property
    def related(self) -> NDArray[np.bool_]:
        return under_related(self.totals)

    @cached_property
    def by_node(self) -> dict[int, Element]:
        return {element.node.mem_id: element for element in self.outline.elements}


def _totals_of(page: Page) -> Totals:
    return Totals(Outline(page))
