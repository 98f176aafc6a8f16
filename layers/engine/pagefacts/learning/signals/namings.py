"""How well each column is named, all measures taken together, and how that stands to the page's best."""

import numpy as np

from pagefacts.learning.signals.likeness import place_of
from pagefacts.learning.survey.surroundings import Surroundings
from pagefacts.semantics import words
from pagefacts.semantics.meaning import concept_called
from pagefacts.semantics.table import Floats

_SLOTS = ("label", "header", "names", "outer_label", "after")
_COVERED = ("name_covered", "description_covered")
ANYWHERE = [place_of(slot, measure) for slot in Surroundings._fields for measure in _COVERED]
CLOSE_BY = [place_of(slot, measure) for slot in ("label", "header", "names", "after", "own") for measure in _COVERED]
NAMED_AROUND = [place_of(slot, "pivot_word") for slot in ("label", "header", "names", "outer_names", "after")]
FAINTLY = 0.3
SOMEWHAT = 0.42
KNOWN = 0.45
"""The chance from which a field has a concept."""
OWNERS = ("seller", "brand", "author", "publisher", "company", "category")
"""Concepts that have names, links and ratings of their own."""


def concept_of(label: str) -> str:
    return concept_called(words(label), "string") if label else ""


def namings(pairs: Floats, key_ranks: Floats) -> Floats:
    """`pairs` are one field's from `likeness`."""

    def of(measure: str) -> Floats:
        return pairs[:, [place_of(slot, measure) for slot in _SLOTS]]

    both_ways = np.minimum(of("name_covered"), of("explained"))
    to_the_letter = of("name_spelled") * of("explained")
    in_sense = np.maximum(of("whole"), of("pivot")) / 2 + (of("same_concept") + of("name_covered")) / 4
    labelled = [each[:, :2].max(1) for each in (both_ways, to_the_letter, in_sense)]
    best = np.column_stack([*labelled, in_sense[:, 2], key_ranks])
    of_page = np.broadcast_to(best.max(0, initial=0), best.shape)
    return np.column_stack([both_ways, to_the_letter, in_sense, best, best - of_page, of_page])
