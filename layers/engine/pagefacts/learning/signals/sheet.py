"""Every signal of a sample's columns against a record's fields, made in one pass."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.queries import Query
from pagefacts.learning.signals.fitting import Fitting
from pagefacts.learning.signals.likeness import likeness, place_of
from pagefacts.learning.signals.namings import namings
from pagefacts.learning.signals.of_columns import of_columns, of_payloads
from pagefacts.learning.signals.of_fields import of_field
from pagefacts.learning.signals.of_files import of_files
from pagefacts.learning.signals.of_keys import Keys
from pagefacts.learning.signals.of_texts import of_texts
from pagefacts.learning.signals.samples import like_samples
from pagefacts.learning.survey.surroundings import Surroundings
from pagefacts.learning.survey.totals import Ints
from pagefacts.semantics.table import Floats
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
    text = sample.survey.outline.text
    alike = likeness(queries, [_steady(each, column, text) for each, column in zip(around, columns, strict=True)])
    rules, keys, looks = Fitting(sample, around), Keys(columns), _looks(sample)
    named = np.concatenate([alike.covered, alike.pairs[:, :, _COMPARED[:9]]], 2)
    fitting, pairs = [], []
    for query, of_all, covered, lead in zip(queries, alike.pairs, alike.covered, _leads(named), strict=True):
        chosen = rules.columns_for(query, of_all, query in taught)
        own = of_all[chosen]
        behind_best = own[:, _COMPARED] - own[:, _COMPARED].max(0, initial=0)
        agreement = np.zeros(len(chosen))
        if query.dimension or query.field.enum:
            agreement[:] = [_agreement(sample, query, around[number]) for number in chosen.tolist()]
        known_keys, covered = keys.signals(query, chosen), covered[chosen]
        signals = [own, behind_best, agreement == 1, agreement == -1, known_keys]
        signals += [covered, covered - covered.max(0, initial=0), lead[chosen]]
        signals += [namings(own, known_keys[:, 1]), like_samples(query, looks[chosen])]
        signals += [of_files(query, columns, chosen)]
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


def _looks(sample: Sample) -> Floats:
    """Of a column's typical text, its first and its last."""
    if len(sample.indexes) == 1:
        return of_texts([column.cell.text for column in sample.columns])
    texts = [cell.text for each in sample.columns for cell in (each.cell, each.cells[0], each.cells[-1])]
    looks: Floats = of_texts(texts).reshape(len(sample.columns), 3, -1).mean(1)
    return looks


def _leads(named: Floats) -> Floats:
    """By field and column, how much better it is named as that field than as any other."""
    ranked = np.sort(np.concatenate([named, np.zeros_like(named[:1])]), 0)
    leads: Floats = named - np.where(named < ranked[-1], ranked[-1], ranked[-2])
    return leads


def _steady(around: Surroundings, column: Column, text: str) -> Surroundings:
    """Words that change from record to record are another field's value, and no label."""
    if len(cells := column.cells) < 3 or column.path:
        return around
    last, first = around.label.rpartition(" ")[2][-8:], around.after[:4]
    led = sum([last in text[max(0, cell.start - 14) : cell.start] for cell in cells])
    followed = sum([first in text[cell.stop : cell.stop + 10] for cell in cells])
    label = around.label if 2 * led > len(cells) else "0" * last[-1:].isdigit()
    after = around.after if 2 * followed > len(cells) else "0" * first[:1].isdigit()
    return Surroundings(label, *around[1:6], after, *around[7:])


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
