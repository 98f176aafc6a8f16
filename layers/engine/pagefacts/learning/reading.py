"""A column's typed values, read just as a plan would read them."""

from collections.abc import Iterator
from typing import Any

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.survey.totals import MONEY_SIGN
from pagefacts.plans.locating.scope import Scope
from pagefacts.plans.model import Locator
from pagefacts.plans.reading import read_field
from pagefacts.plans.sources import ElementSource, Found, InPayload, PayloadSource, Source
from pagefacts.schema import Field, Kind

Values = list[Any]
"""For each record of a sample: a scalar, a list of them, or None."""

_MOST_ITEMS = 200


class _AtSpot:
    """Records whose elements are known already."""

    def __init__(self, sample: Sample, column: Column) -> None:
        self._read, self._spot = sample.survey.read, column.spot

    def __len__(self) -> int:
        return len(self._spot)

    def found(self, locator: Locator, record: int) -> Iterator[Found]:
        for element in self._spot[record][:_MOST_ITEMS]:
            if raw := self._read(element, locator.accessor, locator.part):
                yield from ((item, element.node) for item in ([raw] if isinstance(raw, str) else raw))

    def firsts(self, locator: Locator) -> list[Found | None]:
        return [next(self.found(locator, record), None) for record in range(len(self))]


def values_of(sample: Sample, column: Column, field: Field) -> Values:
    values = values_by(sample, column, locator_of(column, field), field)
    if field.kind is Kind.BOOLEAN and not field.many and (default := _unsaid(values)) is not None:
        return [default if value is None else value for value in values]
    return values


def values_by(sample: Sample, column: Column, locator: Locator, field: Field) -> Values:
    if not column.spot:
        return read_field(source_of(sample), (locator,), field, sample.survey.context).values
    labelled = Locator("label", column.label, locator.accessor, locator.part)
    return read_field(_AtSpot(sample, column), (labelled,), field, sample.survey.context).values


def _unsaid(values: Values) -> bool | None:
    """Where some records have a badge and the others nothing, the others mean the opposite."""
    said = set(values) - {None}
    return not said.pop() if len(said) == 1 and None in values else None


def locator_of(column: Column, field: Field) -> Locator:
    """Complete for a payload. For elements, `addressing` has yet to say where they are."""
    cell = column.cell
    if cell.form == "script-key":
        return Locator("css", "script", cell.accessor)
    if column.path:
        return Locator("payload", column.path, part=cell.part)
    may_have_cents = field.kind is Kind.NUMBER and cell.accessor == "text" and not cell.part
    if may_have_cents and field.meaning.concept == "price" and MONEY_SIGN.search(cell.text):
        # This reading passes over an amount that is struck out.
        return Locator("self", "", "price")
    return Locator("self", "", "amount" if may_have_cents else cell.accessor, cell.part)


def source_of(sample: Sample) -> Source:
    if sample.group.kind == "payload":
        return PayloadSource([InPayload(sample.group.items[index], "", str) for index in sample.indexes])
    return ElementSource(Scope(sample.survey.page, [tuple(each.node for each in record) for record in sample.records]))
