"""Which columns a field may take at all, however the model would score them."""

import re

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.queries import Query
from pagefacts.learning.signals.likeness import place_of
from pagefacts.learning.survey.cells import Fits
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.surroundings import Surroundings
from pagefacts.learning.survey.totals import MONEY_SIGN, Ints
from pagefacts.schema import Kind
from pagefacts.semantics.table import Floats

_ABOUT_IT = [
    place_of(slot, measure)
    for slot in ("label", "header", "names", "own")
    for measure in ("same_concept", "name_covered", "description_covered")
]
_CENTS = re.compile(r"(?<![a-z])cents?(?![a-z])|Cents?(?![a-z])|centAmount|[mM]inor_?[uU]nit")
_DECIMALS = re.compile(r"fraction_?digits|decimal|minor_?unit", re.IGNORECASE)
_SLACK = 1_000_000
_ANYWHERE = [
    place_of(slot, measure) for slot in Surroundings._fields for measure in ("name_covered", "description_covered")
]
_CURRENCY = re.compile(rf"{MONEY_SIGN.pattern}|^\w{{3}}$|\d ?[^\W\d]{{1,2}}\.")
_NAMED_AROUND = [place_of(slot, "pivot_word") for slot in ("label", "header", "names", "outer_names", "after")]
_PLAINLY_OTHER = 0.3
_WELL_KNOWN = 0.8
_KNOWN = 0.45
_FAINTLY = 0.3
_SOMEWHAT = 0.42
_OWN_CONCEPTS = ("price", "former_price", "availability", "sold_out", "image")
"""What a teaser for another thing shows too."""


class Fitting:
    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._fits = np.array([column.cell.fits | column.is_each * Fits.MANY for column in sample.columns])

    def columns_for(self, query: Query, likeness: Floats, is_taught: bool) -> Ints:
        fits, concept = self._fits, query.field.meaning.concept
        may = (fits & query.fits & ~Fits.MANY > 0) & (fits & Fits.MANY <= query.fits & Fits.MANY)
        is_stock = concept in ("availability", "sold_out")
        if query.field.kind is Kind.BOOLEAN and is_stock:
            may &= np.array([column.cell.form != "presence" for column in self._sample.columns])
        if concept == "currency" and query.field.kind is Kind.STRING:
            may &= np.array([bool(_CURRENCY.search(column.cell.text)) for column in self._sample.columns])
        if concept in ("price", "former_price") and not is_taught:
            may &= self._may_be_prices(likeness, concept == "price")
        if query.concepts.max() > _WELL_KNOWN and query.is_like("code", "phone") > _WELL_KNOWN and not is_taught:
            may &= ~self._labelled_otherwise(likeness)
        if query.concepts.max() < _KNOWN and not is_taught:
            # With no concept to go by, only the page's words can say that a value is this field's.
            may &= likeness[:, _ANYWHERE].max(1) > _FAINTLY
        if self._sample.group.kind == "page" and not is_taught:
            if query.field.kind is Kind.BOOLEAN:
                # On one page, any yes or no is right half of the time.
                may &= (likeness[:, _ABOUT_IT].max(1) > _SOMEWHAT) | (is_stock & (fits & Fits.STOCK > 0))
            if concept in _OWN_CONCEPTS and len(query.field.meaning.words) < 3:
                may &= ~self._in_teasers()
        for number in np.flatnonzero(may).tolist():
            column = self._sample.columns[number]
            if column.path and (
                self._is_shared_bulk(column) or (query.field.meaning.is_money and self._is_in_cents(column))
            ):
                may[number] = False
        return np.flatnonzero(may)

    def _may_be_prices(self, likeness: Floats, is_current: bool) -> NDArray[np.bool_]:
        """Beside amounts with a currency, a bare figure is a price only if something calls it one."""
        cells = [column.cell for column in self._sample.columns]
        is_amount = np.array([bool(MONEY_SIGN.search(cell.text)) for cell in cells])
        is_struck = np.array([is_current and cell.element.place & Place.STRUCK > 0 for cell in cells])
        is_named = likeness[:, _NAMED_AROUND].max(1) > _SOMEWHAT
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

    def _in_teasers(self) -> NDArray[np.bool_]:
        return self._sample.survey.totals.in_teaser[[column.cell.element.index for column in self._sample.columns]]
