"""How like a value is to the lexicon's samples of what a field may mean: a year has four figures, a name has none."""

import math
import re
from functools import cache, lru_cache

import numpy as np

from pagefacts.learning.queries import Query
from pagefacts.learning.signals.of_texts import BUILD, MARKS, of_texts
from pagefacts.semantics.lexicon import concepts
from pagefacts.semantics.table import Floats, table

_MOST_CONCEPTS = 3
_LEAST_SHARE = 0.1
_FIGURES = re.compile(r"\d[\d.,]*")
_THOUSANDS = re.compile(r"[.,](?=\d{3}(?!\d))")


def like_samples(query: Query, looks: Floats) -> Floats:
    """For each row from `of_texts`: how far the nearest sample is in marks, characters, length and all three."""
    distances, builds = np.zeros((len(looks), 4), np.float32), looks.take(BUILD, 1)
    for concept, share in _likeliest(query):
        gaps = np.abs(builds - _looks_of(concept)[:, None]) @ _weights()
        distances += share * gaps.min(0)
    return distances


def beyond_samples(concept: str, low: float, high: float) -> tuple[float, float]:
    """By how much, in logarithms, numbers lie below and above those of the concept's samples."""
    if not (sizes := _sizes_of(concept)):
        return 0.0, 0.0
    return max(0.0, sizes[0] - math.log1p(abs(low))), max(0.0, math.log1p(abs(high)) - sizes[-1])


@lru_cache(maxsize=2048)
def _likeliest(query: Query) -> list[tuple[str, float]]:
    order = np.argsort(-query.concepts)[:_MOST_CONCEPTS]
    kept = order[query.concepts[order] >= _LEAST_SHARE * query.concepts[order].sum()]
    return [(table().concept_names[each], float(query.concepts[each] / query.concepts[kept].sum())) for each in kept]


@cache
def _looks_of(name: str) -> Floats:
    """A concept with no samples is prose or a link, which its descriptions resemble well enough."""
    concept = concepts()[name]
    return of_texts(concept.values or concept.says or concept.names)[:, BUILD]


@cache
def _weights() -> Floats:
    weights = np.zeros((len(BUILD), 4), np.float32)
    weights[:MARKS, 0], weights[MARKS:-2, 1], weights[-2:, 2] = 0.5, 1, 0.5
    weights[:, 3] = weights.sum(1)
    return weights


@cache
def _sizes_of(name: str) -> list[float]:
    found = (_FIGURES.search(sample) for sample in concepts()[name].values) if name in concepts() else ()
    whole = (_THOUSANDS.sub("", each[0]).replace(",", ".").partition(".")[0] for each in found if each)
    return sorted(math.log1p(int(each)) for each in whole)
