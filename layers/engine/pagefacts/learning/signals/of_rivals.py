"""How each shortlisted column stands to its field's other columns, and to those of the other fields."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pagefacts.learning.signals.of_values import Summary
from pagefacts.semantics.table import Floats

_CLOSE_BEHIND = 2.5
_NEAR = (30, 300, 3000)
"""In characters of the page's text."""


def of_rivals(scores: Sequence[Floats], summaries: Sequence[Sequence[Summary]]) -> list[Floats]:
    """For each field's shortlist. `scores` are the glance's, against 0 for "none of these"."""
    every = [summary for shortlist in summaries for summary in shortlist]
    if not every:
        return [np.zeros((0, 0), np.float32) for _ in scores]
    chances = [np.exp(each - np.logaddexp.reduce(np.append(each, 0))) for each in scores]
    distinct: dict[tuple[Any, ...], int] = {}
    kinds = np.array([distinct.setdefault(each.keys, len(distinct)) for each in every])
    places, sizes = np.array([each.place for each in every]), list(map(len, summaries))
    fields = np.repeat(np.arange(len(sizes)), sizes)
    claims = np.zeros((len(every), len(sizes)), np.float32)
    claims[np.arange(len(every)), fields] = np.concatenate(chances)
    tables = []
    for field, shortlist in enumerate(summaries):
        own = fields == field
        same = kinds[own, None] == kinds
        gaps = np.maximum(places[own, :1] - places[:, 1], places[:, 0] - places[own, 1:]).astype(np.float32)
        gaps[places[own, 1] == 0] = gaps[:, places[:, 1] == 0] = np.inf
        among = _among_own(scores[field], chances[field], shortlist, same[:, own], gaps[:, own]) if shortlist else {}
        beside = _beside_others(np.delete(claims, field, 1), same, gaps, same[:, own] @ chances[field])
        own_signals = np.array([each.signals for each in shortlist])
        tables.append(np.column_stack([own_signals, *among.values(), *beside.values()]).astype(np.float32))
    return tables


def _among_own(
    scores: Floats, chances: Floats, shortlist: Sequence[Summary], same: NDArray[np.bool_], gaps: Floats
) -> dict[str, ArrayLike]:
    texts = [next((key for key in each.keys if isinstance(key, str)), "") for each in shortlist]
    inside = np.array([[bool(one) and one != other and one in other for other in texts] for one in texts])
    starts, stops = np.array([each.place for each in shortlist]).T
    in_payload, sizes = stops == 0, np.array([each.size for each in shortlist])
    apart = (gaps >= 0) & ~np.eye(len(scores), dtype=bool)
    earlier = apart & ~same & (starts[:, None] > starts) & ~in_payload
    is_close, agreed = scores > scores.max() - _CLOSE_BEHIND, same @ chances
    fills = np.array([each.signals[0] for each in shortlist])
    return {
        "glance": scores / 4,
        "chance": chances,
        "behind the leader": (scores - scores.max()) / 4,
        "chance of none": np.full(len(scores), 1 - chances.sum()),
        "chance of its values": agreed,
        "behind the likeliest values": agreed - agreed.max(),
        "log chance of its values": np.log(agreed + 1e-4) / 4,
        "witnesses": np.log1p((same & apart).sum(1)),
        "chance of its witnesses": (same & apart) @ chances,
        "a payload agrees": (same & in_payload).any(1),
        "the page agrees": (same & ~in_payload).any(1),
        "chance of a payload": np.full(len(scores), in_payload @ chances),
        "is part of a rival": inside @ chances,
        "holds a rival": inside.T @ chances,
        "overlaps a rival": (~same & ~apart) @ chances,
        "is larger": (sizes[:, None] > sizes) @ chances,
        "is smaller": (sizes[:, None] < sizes) @ chances,
        "is in cents": np.isclose(sizes[:, None], 100 * sizes) @ chances,
        "follows a rival": earlier @ chances,
        "leads a rival": earlier.T @ chances,
        "follows a close rival": (earlier & is_close).any(1),
        "follows any rival": earlier.any(1),
        "fills less than a close rival": fills - fills[is_close].max(),
    }


def _beside_others(claims: Floats, same: NDArray[np.bool_], gaps: Floats, agreed: Floats) -> dict[str, ArrayLike]:
    """`claims` are by column and other field. The values of one record stand near each other, and do not overlap."""
    claimed = (same @ claims).max(1, initial=0)
    nearness = {reach: ((gaps >= 0) & (gaps < reach) & ~same) @ claims for reach in _NEAR}
    shares = {reach: near.sum(1) / (claims.sum() + 0.1) for reach, near in nearness.items()}
    return {
        "another field's claim": claimed,
        "outclaimed": claimed - agreed,
        "overlaps another field": (((gaps < 0) & ~same) @ claims).max(1, initial=0),
        **{f"another field within {reach}": near.max(1, initial=0) for reach, near in nearness.items()},
        **{f"other fields within {reach}": share for reach, share in shares.items()},
        **{f"fewer than most within {reach}": share - share.max(initial=0) for reach, share in shares.items()},
    }
