"""What is known only of shortlisted columns: their typed values."""

import math
import re
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from pagefacts.learning.reading import Values
from pagefacts.learning.signals.samples import beyond_samples
from pagefacts.schema import Field, Kind

_NO_LETTER = re.compile(r"[\W_]+")
_RANKED = re.compile(r"#?\d{1,3}[.)] ")
_COMPARED_LENGTH = 300
_COMPARED_TEXTS = 12


class Summary(NamedTuple):
    signals: list[float]
    keys: tuple[Any, ...]
    """The values without case and punctuation, for telling which columns agree."""
    size: float
    """The first number, day or length."""
    place: tuple[int, int]
    """Its stretch of the page's text, which for a payload is empty."""

    def overlaps(self, other: "Summary") -> bool:
        return self.place[0] < other.place[1] and other.place[0] < self.place[1]


def comparable(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(comparable, value))
    if isinstance(value, str):
        return (_NO_LETTER.sub("", value[:_COMPARED_LENGTH]).casefold() or value) + "+" * (
            len(value) // _COMPARED_LENGTH
        )
    return value


def summary_of(values: Values, field: Field, place: tuple[int, int]) -> Summary:
    """For a column that gave at least one value."""
    found = [value for value in values if value is not None]
    items = [item for value in found for item in value] if field.many else found
    keys = tuple(map(comparable, values))
    if field.kind in (Kind.DATE, Kind.DATE_TIME):
        sizes = [date.fromisoformat(item[:10]).toordinal() / 365.25 for item in items]
    else:
        sizes = [len(item) if isinstance(item, str) else float(item) for item in items]
    is_number = field.kind in (Kind.NUMBER, Kind.INTEGER)
    low, high, steps = min(sizes), max(sizes), [after - before for before, after in pairwise(sizes)]
    signals = [
        len(found) / len(values),
        len(set(keys) - {None}) / len(found),
        math.log1p(len(items) / len(found)),
        len(set(map(str, items))) / len(items),
        math.log1p(abs(low)),
        math.log1p(abs(high)),
        math.log1p(abs(sum(sizes) / len(sizes))),
        low <= 0,
        is_number and high <= 5,
        is_number and high <= 10,
        1900 <= low <= high <= 2100,
        is_number and all(size == int(size) for size in sizes),
        bool(steps) and min(steps) >= 0 and high > low,
        bool(steps) and max(steps) <= 0 and high > low,
        is_number and bool(steps) and steps[0] == 1,
        sum(item is True for item in items) / len(items),
        *(_padding(items) if field.kind is Kind.STRING else (0.0, 0.0, 0.0)),
        *(beyond_samples(field.meaning.concept, low, high) if is_number else (0.0, 0.0)),
    ]
    return Summary(signals, keys, sum(sizes), place)


def _padding(texts: list[str]) -> tuple[float, float, float]:
    """Signs that values come with more than themselves: a rank, or the same first or last word in all."""
    distinct = set(texts[:_COMPARED_TEXTS])
    ranked = sum([bool(_RANKED.match(text)) for text in distinct]) / len(distinct)
    if len(distinct) < 3:
        return ranked, 0.0, 0.0
    return (
        ranked,
        1 / len({text.partition(" ")[0] for text in distinct}),
        1 / len({text.rpartition(" ")[2] for text in distinct}),
    )
