"""An option: one way of reading a column, with what it gives in each sampled record."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pagefacts.learning.lists.columns import Column
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.totals import Count
from pagefacts.plans.accessors import Raw
from pagefacts.plans.model import Locator
from pagefacts.plans.parts import THEN, part_of

_MOST_TRIES = 8
_ACCESSOR_COSTS = {"text": 0.0, "amount": 0.0, "price": -4.0, "former-price": -4.0, "link": 0.0, "image": 0.0}


@dataclass(eq=False, slots=True)
class Option:
    column: Column
    accessor: str
    raws: Sequence[Raw]
    elements: Sequence[Element | None]
    part: str = ""
    said: str = ""
    """Words that stand beside the value in every record, such as `comments`."""
    twins: Sequence["Option"] = ()
    """Other options that give the same values."""
    stands_for: "Option | None" = None
    """The text that this one completes or tidies, and whose place and names it is judged by."""
    _texts: list[str] | None = field(default=None, init=False)

    @property
    def locator(self) -> Locator:
        return Locator(self.column.kind, self.column.target, self.accessor, self.part)

    @property
    def cost(self) -> float:
        """How easily the locator would break or go astray on another page."""
        accessor = _ACCESSOR_COSTS.get(self.accessor, 2.0 if self.accessor.startswith("attr") else 5.0)
        element = next(filter(None, self.elements))
        # A wrapper that gives the value here may hold a badge or another figure in a record that was not sampled.
        is_whole = self.accessor in ("text", "amount") and self.column.kind in ("css", "self")
        bulk = min(element.end - element.index - 1, 4) + 3 * min(element.pieces - 1, 3) if is_whole else 0
        bulk += 4 if self.accessor == "link" and element.count(Count.LINKS) > 1 else 0
        return self.column.rank + accessor + bulk + 6 * bool(self.part) + 7 * self.column.ambiguity

    @property
    def filled(self) -> int:
        return len(self.raws) - self.raws.count(None)

    @property
    def texts(self) -> list[str]:
        if self._texts is None:
            self._texts = [raw for raw in self.raws if isinstance(raw, str)]
        return self._texts

    def with_twins(self, twins: Sequence["Option"]) -> "Option":
        return Option(
            self.column, self.accessor, self.raws, self.elements, self.part, self.said, twins, self.stands_for
        )

    def with_part(self, part: str, said: str = "") -> "Option":
        raws = [part_of(raw, part) if isinstance(raw, str) else None for raw in self.raws]
        chained = f"{self.part}{THEN}{part}" if self.part else part
        return Option(self.column, self.accessor, raws, self.elements, chained, said, self.twins)


def read_option(column: Column, accessor: str) -> Option:
    """In each record, the first match that gives anything."""
    raws: list[Raw] = [None] * len(column.cells)
    elements: list[Element | None] = [None] * len(column.cells)
    is_text, takes_text = accessor == "text", accessor in ("text", "amount")
    for number, cells in enumerate(column.cells):
        for element, text in cells[:_MOST_TRIES]:
            if text and not takes_text:
                continue
            if raw := text or (element.text if is_text else element.read(accessor)):
                raws[number], elements[number] = raw, element
                break
    return Option(column, accessor, raws, elements)


def merged(options: Iterable[Option]) -> list[Option]:
    """One option for each sequence of values: the sturdiest, with the others as its twins."""
    alike: dict[tuple[object, ...], list[Option]] = {}
    for option in options:
        if first := next(filter(None, option.raws), None):
            is_array = isinstance(first, list)
            values = tuple([raw and tuple(raw) for raw in option.raws] if is_array else option.raws)
            alike.setdefault(values, []).append(option)
    return [sturdiest(same) for same in alike.values()]


def sturdiest(same: list[Option]) -> Option:
    if len(same) == 1:
        return same[0]
    best = min(same, key=lambda option: (not option.stands_for, option.cost))
    # A piece of a text inherits its whole's twins, which say little about a value that has an element to itself.
    kin = (each for option in same if best.part or not option.part for each in (option, *option.twins))
    twins = [each for each in dict.fromkeys(kin) if each is not best]
    twins += [option for option in same if option.part and option.said and not best.part]
    return best.with_twins(twins)
