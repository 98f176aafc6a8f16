"""Checking chosen selectors against the page. Columns are worked out without running them, which can miss a match."""

from pagefacts.learning.lists.candidates import Candidate
from pagefacts.learning.lists.options import Option
from pagefacts.learning.lists.sample import Sample
from pagefacts.plans.accessors import read_raw
from pagefacts.plans.scope import Scope

_MOST_TWINS = 6
# Columns stop at the first few of many children, so a longer array has matches that they do not know.
_LONGEST_ARRAY = 20


class Checker:
    def __init__(self, sample: Sample) -> None:
        self._places = sample.places
        self._scope = Scope(
            sample.outline.page, [tuple(each.node for each in record) for record in sample.group.records]
        )
        self._sound: set[Candidate] = set()

    def mend(self, candidate: Candidate, is_array: bool) -> bool:
        """Gives the candidate a locator that really reads its values, and says whether there is one."""
        if candidate in self._sound:
            return True
        option = candidate.option
        alike = [twin for twin in option.twins if (twin.accessor, twin.part) == (option.accessor, option.part)]
        for each in (option, *sorted(alike, key=lambda twin: twin.cost)[:_MOST_TWINS]):
            if self._reads_as_expected(each, is_array):
                candidate.option = option if each is option else each.with_twins(option.twins)
                self._sound.add(candidate)
                return True
        return False

    def _reads_as_expected(self, option: Option, is_array: bool) -> bool:
        if option.column.kind != "css":
            return True
        matches = self._scope.matches(option.column.target)
        for place, element, cells in zip(self._places, option.elements, option.column.cells, strict=True):
            expected = {each.node.mem_id for each, _ in cells}
            readable = (node for node in matches[place] if node.mem_id in expected or read_raw(node, option.accessor))
            if is_array:
                strays = len(cells) < _LONGEST_ARRAY and any(node.mem_id not in expected for node in readable)
            else:
                first = next(readable, None)
                strays = first.mem_id not in expected if first else element is not None
            if strays:
                return False
        return True
