"""The fields that a group's records might have: what the page labels, the usual ones, and what its markup names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.reading import values_of
from pagefacts.learning.suggesting.kinds import kind_of, suits
from pagefacts.learning.suggesting.naming import header_over, label_before, name_in_markup, name_of
from pagefacts.learning.suggesting.usual import Shorthand
from pagefacts.learning.trial import Trial
from pagefacts.schema import parse_schema
from pagefacts.semantics.meaning import meaning_of

_UNMISTAKABLE = ("title", "author", "body", "date", "former_price", "in_stock")
_OF_A_PRICE = ("former_price", "currency")
_TIME_OF_DAY = re.compile(r"\D{0,6}\d\d?(?:[:.h]\d\d|\s?[ap]).{0,16}", re.IGNORECASE)
_SURE = 0.6


@dataclass(frozen=True)
class Proposed:
    name: str
    kind: str
    is_required: bool
    values: tuple[Any, ...]
    """Those of the sampled records that have one."""
    column: Column = field(repr=False)
    place: int
    """Where a record shows it."""
    is_usual: bool = False
    is_labelled: bool = False


def proposed(trial: Trial, usual: Shorthand, *, in_prose: bool) -> list[Proposed]:
    """Best named first, some of them rivals for one value. `in_prose` is for a page where a colon makes no label."""
    sample, found = trial.sample, {each.name: each for each in _usual(trial, usual)}
    whole = [each for each in sample.columns if each.cell.form in ("text", "labelled", "payload") and not each.is_each]
    whole.sort(key=lambda column: (-len(column.cells), column.cell.start - column.cell.stop))
    if sample.group.kind == "page":
        return [*found.values(), *_labelled(sample, whole, {}, in_prose)]
    varied = [each for each in reversed(whole) if 2 * len(each.cells) > len(sample.indexes) and _texts_in(each) > 1]
    varied.sort(key=lambda column: -len(column.cells))
    meant = {_concept_of(name, each.kind) for name, each in found.items()}
    known, others = (
        [each for each in _marked(sample, varied, must_be_known) if _concept_of(each.name, "string") not in meant]
        for must_be_known in (True, False)
    )
    pieces = sample.survey.totals.count("pieces")
    return [
        *_labelled(sample, whole, found, in_prose=False),
        *(each for each in found.values() if each.name in _UNMISTAKABLE),
        # A class such as `salary` knows better than the guess that an amount is a price.
        *(each for each in known if pieces[each.column.cell.element.index] == 1),
        *found.values(),
        *known,
        *others,
    ]


def _usual(trial: Trial, usual: Shorthand) -> Iterator[Proposed]:
    choices = {
        name: choice.best
        for choice in trial.choices
        if "?" not in usual[name := choice.query.field.name] or choice.confidence > _SURE
    }
    for name, kind in usual.items():
        if (best := choices.get(name)) is None or (name in _OF_A_PRICE and "price" not in choices):
            continue
        values = tuple(value for value in best.values if value is not None)
        if name != "time" or all(map(_TIME_OF_DAY.fullmatch, values)):
            is_required = "?" not in kind and len(values) == len(best.values)
            place = _place(trial.sample, best.column) if trial.sample.group.kind != "page" else -1
            yield Proposed(name, kind.rstrip("?"), is_required, values, best.column, place, is_usual=True)


def _labelled(sample: Sample, columns: list[Column], found: dict[str, Proposed], in_prose: bool) -> Iterator[Proposed]:
    for column in columns:
        name = name_of(header_over(sample, column) or label_before(sample, column, in_prose))
        if name and (each := found.get(name) or _of_column(sample, column, name, is_labelled=True)):
            yield each


def _marked(sample: Sample, columns: list[Column], must_be_known: bool) -> Iterator[Proposed]:
    for column in columns:
        name = name_in_markup(sample, column, must_be_known=must_be_known)
        if name and (each := _of_column(sample, column, name)) and (column.path or suits(name, each.kind)):
            yield each


def _of_column(sample: Sample, column: Column, name: str, *, is_labelled: bool = False) -> Proposed | None:
    kind = kind_of(name, column, sample.survey.context)
    if kind == "string" and (links := _links_alone(sample, column)):
        kind, column = "uri", links
    read = values_of(sample, column, parse_schema({name: kind}).fields[0])
    if not (values := tuple(value for value in read if value is not None)):
        return None
    is_required = is_labelled and len(values) == len(read) > 1
    return Proposed(name, kind, is_required, values, column, _place(sample, column), is_labelled=is_labelled)


def _links_alone(sample: Sample, column: Column) -> Column | None:
    """Where every record's link has the same words, such as `PDF`, its address is the value."""
    if len(column.cells) < 2 or _texts_in(column) > 1:
        return None
    places = [(each.start, each.stop) for each in column.cells]
    links = (each for each in sample.columns if each.cell.form == "link" and len({c.context for c in each.cells}) > 1)
    return next((each for each in links if [(cell.start, cell.stop) for cell in each.cells] == places), None)


def _place(sample: Sample, column: Column) -> int:
    start = max(column.cells[0].start, 0)
    return start - max((record[0].start for record in sample.records if record[0].start <= start), default=start)


def _concept_of(name: str, kind: str) -> str:
    return meaning_of(name, kind).concept or name


def _texts_in(column: Column) -> int:
    return len({each.text for each in column.cells})
