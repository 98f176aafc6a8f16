"""Which columns a field may take at all, however the model would score them."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.queries import Query
from pagefacts.learning.signals.likeness import place_of
from pagefacts.learning.signals.namings import ANYWHERE, FAINTLY, KNOWN, NAMED_AROUND, OWNERS, SOMEWHAT, concept_of
from pagefacts.learning.signals.owning import may_be_own
from pagefacts.learning.survey.cells import Fits
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.surroundings import Surroundings
from pagefacts.learning.survey.totals import MONEY_SIGN, Ints
from pagefacts.schema import Kind
from pagefacts.semantics.table import Floats

_CENTS = re.compile(r"(?<![a-z])cents?(?![a-z])|Cents?(?![a-z])|centAmount|[mM]inor_?[uU]nit")
_DECIMALS = re.compile(r"fraction_?digits|decimal|minor_?unit", re.IGNORECASE)
_SLACK = 1_000_000
_CURRENCY = re.compile(rf"{MONEY_SIGN.pattern}|^\w{{3}}$|\d ?[^\W\d]{{1,2}}\.")
_PLAINLY_OTHER = 0.3
_WELL_KNOWN = 0.8


def _is_anothers_key(key: str) -> bool:
    """Such as `category url`."""
    return " " in key and concept_of(key.partition(" ")[0]) in OWNERS


class Fitting:
    def __init__(self, sample: Sample, around: Sequence[Surroundings]) -> None:
        self._sample, self._around = sample, around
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
        if concept in ("title", "url") and not query.parent and not is_taught:
            may &= np.array([not _is_anothers_key(column.cell.key) for column in self._sample.columns])
        if query.concepts.max() < KNOWN and not is_taught:
            # With no concept to go by, only the page's words can say that a value is this field's.
            may &= likeness[:, ANYWHERE].max(1) > FAINTLY
        if self._sample.group.kind == "page" and not is_taught:
            may &= may_be_own(self._sample, self._around, query, likeness)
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
