"""Every signal of a sample's columns against a record's fields, made in one pass."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.queries import Query
from pagefacts.learning.signals.fitting import Fitting
from pagefacts.learning.signals.likeness import likeness, place_of
from pagefacts.learning.signals.namings import namings
from pagefacts.learning.signals.of_columns import of_columns, of_payloads
from pagefacts.learning.signals.of_fields import of_field
from pagefacts.learning.signals.of_texts import of_texts
from pagefacts.learning.signals.samples import like_samples
from pagefacts.learning.survey.surroundings import Surroundings
from pagefacts.learning.survey.totals import Ints
from pagefacts.semantics import words
from pagefacts.semantics.lexicon import concepts
from pagefacts.semantics.table import Floats, table
from pagefacts.values import read_value
from pagefacts.values.units import unit_at

_NUMBER_END = re.compile(r"\d(?![\d.,]| ?[-–] ?\d)|(?<=[(,]) ?(?=\S{1,6}$)")
_COMPARED = [
    place_of(slot, measure)
    for slot in ("label", "header", "names", "own")
    for measure in ("whole", "same_concept", "name_covered")
]


@dataclass
class Sheet:
    around: list[Surroundings]
    columns: Floats
    fields: Floats
    fitting: list[Ints]
    """For each field, the columns that could serve it."""
    pairs: list[Floats]
    """For each field, a row for each of those."""


def sheet_of(sample: Sample, queries: Sequence[Query], taught: Container[Query] = ()) -> Sheet:
    columns = sample.columns
    around, bearings = zip(*[sample.survey.surveyor.around(column.cell) for column in columns], strict=True)
    if len(sample.indexes) > 1:
        around = tuple(map(_with_more_values, around, columns))
    if sample.group.kind == "column":
        around = tuple(_sideways(sample, each, column) for each, column in zip(around, columns, strict=True))
    for column, each in zip(columns, around, strict=True):
        column.label = each.header or each.label
    alike, rules = likeness(queries, around), Fitting(sample, around)
    keys = [(number, key) for number, column in enumerate(columns) if (key := column.cell.key)]
    looks = of_texts([column.cell.text for column in columns])
    fitting, pairs = [], []
    for query, of_all in zip(queries, alike.pairs, strict=True):
        chosen = rules.columns_for(query, of_all, query in taught)
        own = of_all[chosen]
        behind_best = own[:, _COMPARED] - own[:, _COMPARED].max(0, initial=0)
        agreement = np.zeros(len(chosen))
        if query.dimension or query.field.enum:
            agreement[:] = [_agreement(sample, query, around[number]) for number in chosen.tolist()]
        known_keys = _known_keys(query, keys, len(columns))[chosen]
        signals = [own, behind_best, agreement == 1, agreement == -1, known_keys]
        signals += [namings(own, known_keys[:, 1]), like_samples(query, looks[chosen])]
        fitting.append(chosen)
        pairs.append(np.column_stack(signals).astype(np.float32))
    of_each = [of_columns(sample, looks, bearings), alike.columns, of_payloads(sample)]
    of_fields = np.array(list(map(of_field, queries)))
    return Sheet(list(around), np.concatenate(of_each, 1, dtype=np.float32), of_fields, fitting, pairs)


def _sideways(sample: Sample, around: Surroundings, column: Column) -> Surroundings:
    """Where each record is a column of a table, a value's header starts its row."""
    outline, row = sample.survey.outline, column.cell.element
    while row.index and row.tag != "tr":
        row = outline.parent(row)
    return around._replace(header=outline.text_of(row.children[0], 80), label="")


def _known_keys(query: Query, keys: list[tuple[int, str]], size: int) -> Floats:
    """Whether a key is one that the lexicon lists for the field's concept, how early, or the field's very name."""
    signals = np.zeros((size, 3), np.float32)
    ranks, chance = _key_ranks(int(query.concepts.argmax())), query.concepts.max()
    names = set(map(words, query.names))
    for number, key in keys:
        spelled = words(key.partition(" ")[0])
        if spelled in ranks or spelled in names:
            rank = ranks.get(spelled)
            signals[number] = (0, 0, 1) if rank is None else (chance, chance / (1 + rank), spelled in names)
    return signals


@cache
def _key_ranks(concept: int) -> dict[tuple[str, ...], int]:
    keys = concepts()[table().concept_names[concept]].keys
    return {words(key): rank for rank, key in reversed(list(enumerate(keys)))}


def _with_more_values(around: Surroundings, column: Column) -> Surroundings:
    if len(around.own) > 40:
        return around
    return around._replace(own=" ".join(dict.fromkeys([cell.text[:30] for cell in column.cells[:4]])))


def _agreement(sample: Sample, query: Query, around: Surroundings) -> int:
    """1 if the value has the field's kind of unit or is one of its choices, -1 if it has another, else 0."""
    if query.field.enum:
        return int(len(around.own) < 80 and read_value(around.own, query.field, sample.survey.context) is not None)
    dimension = _dimension(f"{around.own} {around.after}") or _dimension(around.header or around.label)
    return (1 if dimension == query.dimension else -1) if dimension else 0


@lru_cache(maxsize=4096)
def _dimension(text: str) -> str:
    found = _NUMBER_END.search(text := text.rstrip(")"))
    unit = unit_at(text, found.end()) if found else None
    return unit.dimension if unit else ""
