"""For a field that asks for a picture or a document: how large each is, and in which format."""

from collections.abc import Sequence

import numpy as np

from pagefacts.learning.columns import Column
from pagefacts.learning.queries import Query
from pagefacts.learning.survey.totals import Ints
from pagefacts.semantics.table import Floats

_SIGNALS = 6
_DOCUMENTS = ("document", "agenda", "meeting_minutes")


def of_files(query: Query, columns: Sequence[Column], chosen: Ints) -> Floats:
    signals = np.zeros((len(chosen), _SIGNALS), np.float32)
    cells = (columns[number].cell for number in chosen)
    if query.is_like("picture") > 0.5:
        areas, is_declared = np.array([(each.area, bool(each.source)) for each in cells], np.float32).reshape(-1, 2).T
        sizes = np.log1p(areas) / 4
        largest = np.where(is_declared, (sizes * is_declared).max(initial=0), sizes.max(initial=0))
        signals[:, :4] = np.column_stack(
            [sizes, (largest - sizes) * (sizes > 0), (sizes == largest) & (sizes > 0), largest * (sizes == 0)]
        )
    elif query.field.meaning.concept in _DOCUMENTS:
        is_pdf = np.array([".pdf" in f"{each.context}{each.text}".lower() for each in cells], np.bool_)
        signals[:, 4:] = np.column_stack([is_pdf, ~is_pdf & is_pdf.any()])
    return signals
