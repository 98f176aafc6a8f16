"""What is known only of shortlisted columns: their typed values, and how those stand to their rivals'."""

import math
import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pagefacts.learning.reading import Values
from pagefacts.learning.signals.samples import beyond_samples
from pagefacts.schema import Field, Kind
from pagefacts.semantics.table import Floats

_NO_LETTER = re.compile(r"[\W_]+")
_COMPARED_LENGTH = 300


class Summary(NamedTuple):
    signals: list[float]
    keys: tuple[Any, ...]
    """The values without case and punctuation, for telling which columns agree."""
    size: float
    """The first number, day or length."""
    place: tuple[int, int]
    """Its stretch of the page's text, which for a payload is empty."""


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
        *(beyond_samples(field.meaning.concept, low, high) if is_number else (0.0, 0.0)),
    ]
    return Summary(signals, keys, sum(sizes), place)


def of_rivals(scores: Sequence[Floats], summaries: Sequence[Sequence[Summary]]) -> list[Floats]:
    """For each field's shortlist. `scores` are the glance's, against 0 for "none of these"."""
    chances = [np.exp(each - np.logaddexp.reduce(np.append(each, 0))) for each in scores]
    claims: list[dict[tuple[Any, ...], float]] = [{} for _ in scores]
    for claim, own, shortlist in zip(claims, chances, summaries, strict=True):
        for chance, summary in zip(own.tolist(), shortlist, strict=True):
            claim[summary.keys] = claim.get(summary.keys, 0.0) + chance
    strongest: dict[tuple[Any, ...], list[tuple[float, int]]] = {}
    for number, claim in enumerate(claims):
        for keys, chance in claim.items():
            strongest.setdefault(keys, []).append((chance, number))
    tables = []
    for number, (claim, shortlist) in enumerate(zip(claims, summaries, strict=True)):
        rivals = [
            max([chance for chance, other in strongest[each.keys] if other != number], default=0.0)
            for each in shortlist
        ]
        tables.append(_standing(scores[number], chances[number], shortlist, claim, rivals))
    return tables


def _standing(
    scores: Floats,
    chances: Floats,
    shortlist: Sequence[Summary],
    claim: dict[tuple[Any, ...], float],
    rivals: list[float],
) -> Floats:
    if not shortlist:
        return np.zeros((0, 0), np.float32)
    distinct = {keys: number for number, keys in enumerate(claim)}
    kinds = np.array([distinct[each.keys] for each in shortlist])
    same = kinds[:, None] == kinds
    texts = [next((key for key in keys if isinstance(key, str)), "") for keys in claim]
    inside = np.array([[bool(one) and one != other and one in other for other in texts] for one in texts])[kinds][
        :, kinds
    ]
    starts, stops = np.array([each.place for each in shortlist]).T
    in_payload, sizes = stops == 0, np.array([each.size for each in shortlist])
    apart = (
        (starts[:, None] >= stops)
        | (stops[:, None] <= starts)
        | (in_payload[:, None] & ~np.eye(len(kinds), dtype=bool))
    )
    agreed = same @ chances
    signals: dict[str, ArrayLike] = {
        "glance": scores / 4,
        "chance": chances,
        "behind the leader": (scores - scores.max()) / 4,
        "chance of none": np.full(len(kinds), 1 - chances.sum()),
        "chance of its values": agreed,
        "behind the likeliest values": agreed - agreed.max(),
        "log chance of its values": np.log(agreed + 1e-4) / 4,
        "witnesses": np.log1p((same & apart).sum(1)),
        "chance of its witnesses": (same & apart) @ chances,
        "a payload agrees": (same & in_payload).any(1),
        "the page agrees": (same & ~in_payload).any(1),
        "chance of a payload": np.full(len(kinds), in_payload @ chances),
        "is part of a rival": inside @ chances,
        "holds a rival": inside.T @ chances,
        "overlaps a rival": (~same & ~apart) @ chances,
        "is larger": (sizes[:, None] > sizes) @ chances,
        "is smaller": (sizes[:, None] < sizes) @ chances,
        "is in cents": np.isclose(sizes[:, None], 100 * sizes) @ chances,
        "another field's claim": rivals,
        "outclaimed": rivals - agreed,
    }
    return np.column_stack([np.array([each.signals for each in shortlist]), *signals.values()]).astype(np.float32)
