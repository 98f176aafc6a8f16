"""How well the fields fit each group that they were tried on."""

from collections.abc import Sequence

import numpy as np

from pagefacts.learning.pins import pinned_fill
from pagefacts.learning.queries import Query
from pagefacts.learning.scopes import Group
from pagefacts.learning.trial import Trial
from pagefacts.schema import Kind
from pagefacts.semantics.table import Floats

_UNJUDGED = (0.7, 0.7, 1.0, 0.3)
"""Stands for an array in its record's fit, since it is weighed on its own."""
_LOOKED_AT = 12


def of_trials(trials: Sequence[Trial], queries: Sequence[Query], glances: Floats) -> Floats:
    fits = np.array([[*_of_fields(trial, queries), *_of_records(trial)] for trial in trials])
    groups = [trial.sample.group for trial in trials]
    sizes, merits = np.log(list(map(len, groups))), fits[:, 0]
    mass = np.log(merits + 0.02) + sizes
    chances = np.exp(glances - np.logaddexp.reduce(np.append(glances, 0)))
    relative = [glances / 4, chances, (glances - glances.max()) / 4, mass - mass.max(), sizes - sizes[merits.argmax()]]
    is_within = np.array([[len(one) < len(other) and _is_within(one, other) for other in groups] for one in groups])
    # A rival that has the same records and more, or only some of them, and how much better it fits.
    for related in (is_within, is_within.T):
        relative += [related.any(1), related @ chances]
        relative += [np.where(related, each - each[:, None], -1).max(1) for each in (merits, fits[:, -4])]
    return np.column_stack([fits, fits - fits.max(0), *relative]).astype(np.float32)


def fit_of(trial: Trial, queries: Sequence[Query]) -> Floats:
    """A row for each field: the merit, precision, fill and naming of its best column."""
    rows = []
    for query in queries:
        if best := next(iter(trial.candidates.get(query, ())), None):
            rows.append(
                (1.0, 1.0, best.fill, 1.0) if best.is_taught else (best.merit, best.precision, best.fill, best.naming)
            )
        elif query.field.selector:
            rows.append((pinned_fill(trial.sample.survey, query.field, trial.sample.group), 1.0, 1.0, 1.0))
        else:
            rows.append(_UNJUDGED if query.field.kind is Kind.OBJECT else (0.0, 0.0, 0.0, 0.0))
    return np.array(rows, np.float32)


def _of_fields(trial: Trial, queries: Sequence[Query]) -> list[float]:
    fields, required = fit_of(trial, queries), np.array([query.field.required for query in queries])
    required |= not required.any()
    merits = fields[:, 0]
    return [
        *(merits.mean(), merits[required].mean(), merits[required].min(), merits.max(), np.log1p(merits.sum())),
        *((merits > 0.5).mean(), np.sort(merits)[-2:].mean()),
        *(fields[:, 1:].T @ merits / (merits.sum() + 1e-3)),
    ]


def _of_records(trial: Trial) -> list[float]:
    """How full the sampled records are, how distinct, and how alike the places that their values come from."""
    chosen = [choice.best for choice in trial.choices]
    if not chosen:
        return [0.0] * 7
    fullness = np.array([[value is not None for value in each.values] for each in chosen]).mean(0)
    rows = set(zip(*(each.summary.keys for each in chosen), strict=True))
    alike = [1 / len({cell.element.lineage for cell in each.column.cells}) for each in chosen]
    return [
        *(len(chosen) / len(trial.candidates), len(rows) / len(fullness), sum(alike) / len(alike)),
        *(fullness.mean(), fullness.min(), (fullness > 0.7).mean(), (fullness < 0.4).mean()),
    ]


def _is_within(group: Group, other: Group) -> bool:
    """Whether its records start where some of the other's do."""
    starts = {record[0].start for record in other.records}
    return bool(group.records) and all(group.records[at][0].start in starts for at in group.spread(_LOOKED_AT))
