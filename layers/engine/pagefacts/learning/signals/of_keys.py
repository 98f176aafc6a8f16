"""Whether structured data declares a column to be what a field means."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from pagefacts.learning.columns import Column
from pagefacts.learning.queries import Query
from pagefacts.learning.survey.totals import Ints
from pagefacts.semantics import words
from pagefacts.semantics.lexicon import Phrase, concepts
from pagefacts.semantics.table import Floats, table

_POSSIBLE = 0.1


class Keys:
    def __init__(self, columns: Sequence[Column]) -> None:
        self._columns: dict[Phrase, list[int]] = defaultdict(list)
        for number, column in enumerate(columns):
            if column.cell.key:
                self._columns[words(column.cell.key.partition(" ")[0])].append(number)
        self._is_subjects = np.array([each.cell.source == "subject" for each in columns])
        self._is_at_top = np.array([len(each.cell.context.split()) < 2 for each in columns])

    def signals(self, query: Query, chosen: Ints) -> Floats:
        """Whether the lexicon lists the key for the field's concept, how early, and whether it is the field's name."""
        signals = np.zeros((len(self._is_subjects), 4), np.float32)
        names = list(map(words, query.names))
        senses = [(query.concepts[each], _ranks(each)) for each in np.flatnonzero(query.concepts > _POSSIBLE).tolist()]
        for key, numbers in self._columns.items():
            chance, rank = max([(chance, ranks[key]) for chance, ranks in senses if key in ranks], default=(0, 0))
            ends_in_name = any(key[-len(name) :] == name for name in names)
            if chance or ends_in_name:
                signals[numbers] = chance, chance / (1 + rank), key in names, ends_in_name
        of_subject = signals[:, :3] * self._is_subjects[:, None]
        declared = np.column_stack([of_subject, of_subject[:, 1] * self._is_at_top])[chosen]
        return np.column_stack([signals[chosen], declared, declared - declared.max(0, initial=0)])


@cache
def _ranks(concept: int) -> dict[Phrase, int]:
    keys = concepts()[table().concept_names[concept]].keys
    return {words(key): rank for rank, key in reversed(list(enumerate(keys)))}
