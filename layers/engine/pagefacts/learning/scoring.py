"""The fitted model. For columns and for groups alike, a glance makes a shortlist and a verdict judges it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pagefacts.semantics.table import Floats

PATH = Path(__file__).with_name("model.npz")
_LAYERS = ("first", "first_bias", "second", "second_bias", "last", "last_bias")


class Glance:
    """A small perceptron. Its score stands against 0 for "none of these"."""

    def __init__(self, arrays: Mapping[str, Floats], name: str) -> None:
        self._first, self._first_bias, self._second, self._second_bias, self._last, self._last_bias = (
            arrays[f"{name}.{layer}"] for layer in _LAYERS
        )

    def share(self, signals: Floats, start: int) -> Floats:
        """What the signals from the `start`th on give the first layer. A column's share serves every field."""
        return signals @ self._first[start : start + signals.shape[-1]]

    def scores(self, shares: Floats) -> Floats:
        hidden = np.maximum(shares + self._first_bias, 0)
        scores: Floats = np.maximum(hidden @ self._second + self._second_bias, 0) @ self._last + self._last_bias
        return scores

    def __call__(self, signals: Floats) -> Floats:
        return self.scores(self.share(signals, 0))


class Forest:
    """Boosted trees, each filled out to one depth, so that all rows go down all of them together."""

    def __init__(self, arrays: Mapping[str, Floats], name: str) -> None:
        self._signals = arrays[f"{name}.signals"].astype(np.int32)
        self._thresholds, self._leaves = arrays[f"{name}.thresholds"], arrays[f"{name}.leaves"]

    def __call__(self, signals: Floats) -> Floats:
        trees, leaves = self._leaves.shape
        tops = np.arange(trees, dtype=np.int32) * leaves
        rows = np.arange(len(signals), dtype=np.int32)[:, None] * signals.shape[1]
        nodes = np.ones((len(signals), trees), np.int32)
        for _ in range(leaves.bit_length() - 1):
            at = tops + nodes
            nodes = 2 * nodes + (signals.take(rows + self._signals.take(at)) > self._thresholds.take(at))
        logits: Floats = self._leaves.take(tops + nodes - leaves).sum(1)
        return logits


class Verdict:
    def __init__(self, arrays: Mapping[str, Floats], name: str) -> None:
        self._merit, self._precision = Forest(arrays, f"{name}.merit"), Forest(arrays, f"{name}.precision")

    def __call__(self, signals: Floats) -> list[tuple[float, float]]:
        """For each row its merit, which is the F1 that it would score, and its precision."""
        merits = self._merit(signals)
        return list(zip(chance(merits).tolist(), chance(merits + self._precision(signals)).tolist(), strict=True))


class Model(NamedTuple):
    column_glance: Glance
    column_verdict: Verdict
    group_glance: Glance
    group_verdict: Verdict


def chance(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


@cache
def model() -> Model:
    with np.load(PATH) as arrays:
        return Model(
            Glance(arrays, "column_glance"),
            Verdict(arrays, "column_verdict"),
            Glance(arrays, "group_glance"),
            Verdict(arrays, "group_verdict"),
        )
