"""Which columns a field may take at all, however the model would score them."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.queries import Query
from pagefacts.learning.signals.likeness import place_of
from pagefacts.learning.signals.namings import (
    ANYWHERE,
    CLOSE_BY,
    FAINTLY,
    KNOWN,
    NAMED_AROUND,
    OWNERS,
    SOMEWHAT,
    concept_of,
)
from pagefacts.learning.signals.owning import may_be_own
from pagefacts.learning.survey.cells import Cell, Fits
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.surroundings import Surroundings
from pagefacts.learning.survey.totals import DATE_SIGN, MONEY_SIGN, Ints
from pagefacts.schema import Kind
from pagefacts.semantics.table import Floats

_CENTS = re.compile(r"(?<![a-z])cents?(?![a-z])|Cents?(?![a-z])|centAmount|[mM]inor_?[uU]nit")
_DECIMALS = re.compile(r"fraction_?digits|decimal|minor_?unit", re.IGNORECASE)
_SLACK = 1_000_000
_CURRENCY = re.compile(rf"{MONEY_SIGN.pattern}|^\w{{3}}$|\d ?(?:[^\W\d]{{1,2}}\.|[A-Z]{{3}}\b)|\bS/\.? ?\d")
_FIGURES = frozenset({"date", "time", "quantity", "phone"})
_LETTER = re.compile(r"[^\W\d_]")
_FEW_LETTERS = 6
_LOOKS = {
    ("date", "time", "code"): re.compile(r"\d|^\S+(?: \S+){0,3}$"),
    ("phone",): re.compile(r"\d\d\D{0,3}\d"),
    ("email",): re.compile(r"[@＠]|[\[( ]at[\]) ]|\[email", re.IGNORECASE),
}
"""For a text field of these shapes, what one of its values at least must have."""
_IN_WORDS = ("title", "prose", "person", "organisation", "place", "address", "code")
_BARE_AMOUNT = re.compile(r"[$€£¥₹₽₩] ?\d[\d.,]*|\d[\d.,]* ?[$€£¥₹₽₩]")
_LONGEST_LABEL = 30
_PLAINLY_OTHER = 0.3
_WELL_KNOWN = 0.8
_LIKELY = 0.7
_TORN = 0.2
_LOOK_ALIKES = {"city": ("country",), "country": ("city",), "price": ("tax",)}
"""For a concept, those whose very names label values that it could be taken for."""
_RECORDS_DATES = ("date", "modified", "deadline", "end_date")
_OWNERS_DATES = ("joined", "founded", "birth_date")


def _is_anothers_key(key: str) -> bool:
    """Such as `category url`."""
    return " " in key and concept_of(key.partition(" ")[0]) in OWNERS


def _is_understood(query: Query) -> bool:
    """A field that must be there may be torn between a few concepts, and its type alone says what a date is."""
    if query.field.required and query.concepts.max() > _TORN:
        return query.field.kind is Kind.DATE or bool(np.sort(query.concepts)[-3:].sum() > 0.5)
    return bool(query.concepts.max() > KNOWN)


def _is_a_date(cell: Cell) -> bool:
    return bool(DATE_SIGN.search(cell.text)) and len(_LETTER.findall(cell.text)) < _FEW_LETTERS and " " in cell.text


def _is_a_fragment(text: str, cell: Cell) -> bool:
    """A first sentence, or the words on one side of a comma or a link."""
    if cell.part or not cell.accessor.startswith("own-line"):
        return cell.part == "piece:0:. " or (cell.part.startswith("piece:") and cell.part.endswith(":, "))
    rest = text[cell.stop : min(cell.element.stop, cell.stop + 200)].partition("\n")[0]
    is_cut_short = text[cell.stop - 1] not in ".!?…:。" and len(rest.split()) > 3
    return is_cut_short or (
        cell.text[:1].islower() and cell.start > cell.element.start and text[cell.start - 1] != "\n"
    )


def _holds_any(cell: Cell, others: list[Cell]) -> bool:
    return any(cell.start < other.stop and other.start < cell.stop <= other.stop + _LONGEST_LABEL for other in others)


class Fitting:
    def __init__(self, sample: Sample, around: Sequence[Surroundings]) -> None:
        self._sample, self._around = sample, around
        self._fits = np.array([column.cell.fits | column.is_each * Fits.MANY for column in sample.columns])

    def columns_for(self, query: Query, likeness: Floats, is_taught: bool) -> Ints:
        fits, concept = self._fits, query.field.meaning.concept
        may = (fits & query.fits & ~Fits.MANY > 0) & (fits & Fits.MANY <= query.fits & Fits.MANY)
        if query.field.kind is Kind.BOOLEAN and query.field.meaning.is_stock:
            may &= np.array([column.cell.form != "presence" for column in self._sample.columns])
        if concept == "currency" and query.field.kind is Kind.STRING:
            may &= np.array([bool(_CURRENCY.search(column.cell.text)) for column in self._sample.columns])
        if not is_taught:
            may = self._untaught(query, likeness, may)
        for number in np.flatnonzero(may).tolist():
            column = self._sample.columns[number]
            if column.path and (
                self._is_shared_bulk(column) or (query.field.meaning.is_money and self._is_in_cents(column))
            ):
                may[number] = False
        return np.flatnonzero(may)

    def _untaught(self, query: Query, likeness: Floats, may: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """`may`, less the columns that only an example could make the field's."""
        concept = query.field.meaning.concept
        if concept in ("price", "former_price"):
            may &= self._may_be_prices(likeness, concept == "price")
        if query.concepts.max() > _WELL_KNOWN and query.is_like("code", "phone") > _WELL_KNOWN:
            may &= ~self._labelled_otherwise(likeness)
        if query.field.kind is Kind.STRING:
            may &= self._has_shape_of(query)
            if query.is_like(*_IN_WORDS) > _WELL_KNOWN and concept != "currency":
                may &= ~self._are_amounts
        if concept in _RECORDS_DATES:
            is_date = self._fits & Fits.DATE > 0
            is_only_date = concept == "date" and is_date.any() and not (is_date & ~self._are_owners_dates).any()
            may &= ~self._are_owners_dates | is_only_date
        if concept in _LOOK_ALIKES:
            labels = [
                (each.header or each.label)[: _LONGEST_LABEL * is_open]
                for each, is_open in zip(self._around, may.tolist(), strict=True)
            ]
            others = {label for label in set(labels) if concept_of(label) in _LOOK_ALIKES[concept]}
            may &= np.array([label not in others for label in labels])
        if concept == "url":
            may &= np.array([column.cell.form != "image" for column in self._sample.columns])
        if concept in ("title", "url") and not query.parent:
            may &= np.array([not _is_anothers_key(column.cell.key) for column in self._sample.columns])
        if not _is_understood(query):
            # With no concept to go by, only the page's words can say that a value is this field's.
            may &= (likeness[:, CLOSE_BY].max(1) > FAINTLY) | (likeness[:, ANYWHERE].max(1) > SOMEWHAT)
        if self._sample.group.kind == "page":
            may &= may_be_own(self._sample, self._around, query, likeness)
        return may

    def _has_shape_of(self, query: Query) -> NDArray[np.bool_] | bool:
        """A date is nobody's name, half a sentence no description, and a phrase without a figure no time or code."""
        columns = self._sample.columns
        if query.is_like("person", "organisation") > _WELL_KNOWN:
            return np.array([each.cell.form not in _FIGURES and not _is_a_date(each.cell) for each in columns])
        if query.is_like("prose") > _LIKELY:
            return np.array([not _is_a_fragment(self._sample.survey.outline.text, each.cell) for each in columns])
        for shapes, pattern in _LOOKS.items():
            if query.is_like(*shapes) > _LIKELY:
                return np.array([any(map(pattern.search, (cell.text for cell in each.cells))) for each in columns])
        return True

    @cached_property
    def _are_amounts(self) -> NDArray[np.bool_]:
        return np.array([bool(_BARE_AMOUNT.fullmatch(column.cell.text)) for column in self._sample.columns])

    @cached_property
    def _are_owners_dates(self) -> NDArray[np.bool_]:
        """The day that a post's author joined is not the post's."""
        columns = self._sample.columns
        labels = (each.label if len(each.label) < _LONGEST_LABEL else "" for each in self._around)
        owned = [
            cell
            for column, label in zip(columns, labels, strict=True)
            if DATE_SIGN.search(column.cell.text) and not column.path and concept_of(label) in _OWNERS_DATES
            for cell in column.cells
        ]
        return np.array([bool(owned) and not each.path and _holds_any(each.cell, owned) for each in columns])

    def _may_be_prices(self, likeness: Floats, is_current: bool) -> NDArray[np.bool_]:
        """Beside amounts with a currency, a bare figure is a price only if something calls it one."""
        cells = [column.cell for column in self._sample.columns]
        is_amount = np.array([bool(MONEY_SIGN.search(cell.text)) for cell in cells])
        is_struck = np.array([is_current and cell.element.place & Place.STRUCK > 0 for cell in cells])
        is_named = likeness[:, NAMED_AROUND].max(1) > SOMEWHAT
        may: NDArray[np.bool_] = ~is_struck & (is_amount | is_named | ~is_amount.any())
        return may

    def _labelled_otherwise(self, likeness: Floats) -> NDArray[np.bool_]:
        """Codes all look alike, so one that a label plainly gives another name is that other thing."""
        text = self._sample.survey.outline.text
        has_colon = [":" in text[max(0, each.cell.start - 3) : each.cell.stop][:24] for each in self._sample.columns]
        other = likeness[:, [place_of(slot, "other_concept") for slot in ("label", "own")]].max(1)
        same = likeness[:, [place_of(slot, "same_concept") for slot in ("label", "own", "names")]].max(1)
        labelled: NDArray[np.bool_] = has_colon & (other > _PLAINLY_OTHER) & (same < 0.1)
        return labelled

    def _is_shared_bulk(self, column: Column) -> bool:
        """A payload can give every record one huge text by reference, which the result would have to repeat."""
        return (column.cell.stop - column.cell.start) * len(self._sample.group) > 2 * len(
            self._sample.survey.page.source
        ) + _SLACK

    def _is_in_cents(self, column: Column) -> bool:
        """By its key, by a key beside it that counts the decimals, or because a hundredth of it is what is shown."""
        amount, holder = column.cell.text, column.path.rpartition(".")[0]
        if not amount.isdecimal() or len(amount) > 12:
            return False
        others = [each for each in self._sample.columns if each.path]
        if _CENTS.search(column.path) or any(
            _DECIMALS.search(each.path) and each.path.startswith(holder) and each.cell.text == "2" for each in others
        ):
            return True
        shown = " ".join([self._sample.survey.outline.text, *(cell.text for each in others for cell in each.cells)])
        return (
            len(amount) > 2 and re.search(rf"(?<![\d.,]){int(amount) // 100}[.,]{amount[-2:]}(?!\d)", shown) is not None
        )
