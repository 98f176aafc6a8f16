"""One field's typed values in every record, from its locators."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Protocol

from pagefacts.plans.model import Locator
from pagefacts.plans.serving import items_in, label_of, serving
from pagefacts.plans.sources import Found, Place
from pagefacts.schema import Field, Kind
from pagefacts.values import Context, Scalar, read_column, read_value

_MOST_TRIES = 200
_SAMPLE = 1000
_IN_STOCK = {"availability": True, "sold_out": False}
"""What a field of each concept says of a thing that can be bought."""


class Records(Protocol):
    def __len__(self) -> int: ...

    def found(self, locator: Locator, record: int) -> Iterator[Found]: ...

    def firsts(self, locator: Locator) -> Iterable[Found | None]: ...


class Reading(NamedTuple):
    value: Scalar
    raw: Scalar
    locator: Locator
    place: Place


@dataclass(slots=True)
class Cells:
    """Parallel lists with an entry for each record, so that the hot path makes no object for a value."""

    values: list[Any]
    """A scalar, a list of them for an array, or None."""
    raws: list[Any]
    """What each value was read from."""
    found: list[Any]
    """The same with its place: a Found, or a list of them."""
    locators: list[Locator]
    step: int = 1
    """Only one record in so many has its `found`, which takes more memory than its value."""

    def note(self, record: int, raw: Any, found: Any, locator: Locator) -> None:
        self.raws[record], self.locators[record] = raw, locator
        self.found[record] = None if record % self.step else found

    def raws_of_values(self) -> list[Scalar]:
        raws = (each for each, value in zip(self.raws, self.values, strict=True) if value is not None)
        return [raw for each in raws for raw in (each if isinstance(each, list) else [each])]

    def __getitem__(self, record: int) -> list[Reading]:
        value, found = self.values[record], self.found[record]
        pairs = zip(value, found, strict=True) if isinstance(value, list) else [] if value is None else [(value, found)]
        return [Reading(item, raw, self.locators[record], place) for item, (raw, place) in pairs]


def read_field(
    source: Records, locators: Sequence[Locator], field: Field, context: Context, *, sampled: bool = False
) -> Cells:
    """For each record: the first value that reads, or for an array all those of the first locator that gives any."""
    size, locators = len(source), serving(locators, field)
    cells = Cells([None] * size, [None] * size, [None] * size, [locators[0] if locators else Locator("self")] * size)
    cells.step = -(-size // _SAMPLE) if sampled else 1
    if field.many:
        for record in range(size):
            _fill_array(cells, record, source, locators, field, context)
    elif locators:
        for record, found in enumerate(source.firsts(locators[0])):
            if found:
                cells.raws[record] = found[0]
                cells.found[record] = None if record % cells.step else found
        label = label_of(locators[0])
        cells.values = read_column(cells.raws, field, context, label)
        if None in cells.values and _fill_gaps(cells, source, locators, field, context):
            cells.values = read_column(cells.raws, field, context, label)
        if field.kind is Kind.BOOLEAN and locators[0].kind == "payload" and field.meaning.concept in _IN_STOCK:
            _prefer_stocked(cells, source, locators[0], field, context)
    return cells


def _prefer_stocked(cells: Cells, source: Records, locator: Locator, field: Field, context: Context) -> None:
    """A thing is in stock while any of its offers is."""
    in_stock = _IN_STOCK[field.meaning.concept]
    for record, value in enumerate(cells.values):
        for found in islice(source.found(locator, record), _MOST_TRIES) if value is (not in_stock) else ():
            if read_value(found[0], field, context) is in_stock:
                cells.values[record] = in_stock
                cells.note(record, found[0], found, locator)
                break


def _fill_gaps(cells: Cells, source: Records, locators: Sequence[Locator], field: Field, context: Context) -> bool:
    """Tries the later matches and locators where the first gave nothing that reads."""
    filled = False
    for record, value in enumerate(cells.values):
        if value is None:
            tried = cells.raws[record] is not None
            tries = _tries(source, locators if tried else locators[1:], record)
            for locator, found in islice(tries, tried, _MOST_TRIES):
                if read_value(found[0], field, context, label_of(locators[0])) is not None:
                    cells.note(record, found[0], found, locator)
                    filled = True
                    break
    return filled


def _tries(source: Records, locators: Sequence[Locator], record: int) -> Iterator[tuple[Locator, Found]]:
    return ((locator, found) for locator in locators for found in source.found(locator, record))


def _fill_array(
    cells: Cells, record: int, source: Records, locators: Sequence[Locator], field: Field, context: Context
) -> None:
    for locator in locators:
        found = items_in(source.found(locator, record), field, context)
        values = read_column([raw for raw, _ in found], field, context) if found else []
        if values.count(None) < len(values):
            cells.values[record] = [value for value in values if value is not None]
            found = [each for each, value in zip(found, values, strict=True) if value is not None]
            cells.note(record, [raw for raw, _ in found], found, locator)
            return
