"""For each field of a record, the columns that may be it, with their values and the model's verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from selectolax.lexbor import LexborNode

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.queries import Query
from pagefacts.learning.reading import Values, values_of
from pagefacts.learning.scoring import model
from pagefacts.learning.signals import likeness
from pagefacts.learning.signals.of_rivals import of_rivals
from pagefacts.learning.signals.of_values import Summary, summary_of
from pagefacts.learning.signals.sheet import Sheet, sheet_of
from pagefacts.learning.survey.surroundings import Surroundings
from pagefacts.learning.teaching import Evidence
from pagefacts.page import text_of
from pagefacts.semantics.table import Floats

SHORTLIST = 12
OUT_OF_REACH = 5.0
"""How far behind the leader, or behind "none", a column's glance may be and still be read."""
_MOST_READ = 30
_NAMING = [likeness.place_of(slot, "whole") for slot in ("label", "header", "names")]


@dataclass(slots=True, eq=False)
class Candidate:
    column: Column
    around: Surroundings
    values: Values
    summary: Summary
    merit: float
    precision: float
    naming: float
    """How like the field's words its label, header or names are."""
    labelling: float
    """The same, of its label alone."""
    is_taught: bool
    has_one_label: bool

    @property
    def fill(self) -> float:
        return self.summary.signals[0]

    @property
    def row_label(self) -> str:
        """What starts its row, for a table's cell."""
        node: LexborNode | None = self.column.cell.element.node
        while node is not None and node.tag != "tr":
            node = node.parent
        first = node.css_first("th, td") if node else None
        return text_of(first) if first else ""


def candidates_of(sample: Sample, queries: Sequence[Query], evidence: Evidence) -> list[list[Candidate]]:
    """Best first."""
    if not sample.columns or not queries:
        return [[] for _ in queries]
    sheet = sheet_of(sample, queries, [query for query in queries if evidence.teaches(query.field)])
    glances = glances_at(sheet)
    shortlists, taught = [], []
    for query, fitting, scores in zip(queries, sheet.fitting, glances, strict=True):
        order = np.argsort(-scores, kind="stable")
        columns = [sample.columns[number] for number in fitting.tolist()]
        shown = (
            evidence.borne_out(sample, query.field, [columns[row] for row in order])
            if evidence.teaches(query.field)
            else []
        )
        likely = order[scores[order] > scores.max(initial=0) - OUT_OF_REACH][:_MOST_READ]
        taught.append(bool(shown))
        shortlists.append(
            _read(
                sample, query, columns, order[shown].tolist() or likely.tolist(), 4 * SHORTLIST if shown else SHORTLIST
            )
        )
    rows = [[row for row, _, _ in shortlist] for shortlist in shortlists]
    rivals = of_rivals(
        [scores[own] for scores, own in zip(glances, rows, strict=True)],
        [[summary for _, _, summary in shortlist] for shortlist in shortlists],
    )
    found = []
    for field, shortlist in enumerate(shortlists):
        verdicts = (
            model().column_verdict(verdict_signals(sheet, field, rows[field], rivals[field])) if shortlist else []
        )
        numbers, pairs = sheet.fitting[field][rows[field]].tolist(), sheet.pairs[field][rows[field]]
        naming = zip(naming_of(pairs).tolist(), pairs[:, _NAMING[0]].tolist(), strict=True)
        candidates = []
        for (_, values, summary), number, verdict, named in zip(shortlist, numbers, verdicts, naming, strict=True):
            column, around = sample.columns[number], sheet.around[number]
            # A cut may give a value in more records than it was seen in, under labels that were not looked at.
            is_seen = not column.cell.part or len(values) - values.count(None) <= len(column.cells)
            is_steady = is_seen and column.has_one_label(sample.survey.outline.text)
            candidates.append(Candidate(column, around, values, summary, *verdict, *named, taught[field], is_steady))
        found.append(sorted(candidates, key=lambda each: -each.merit))
    return found


def glances_at(sheet: Sheet) -> list[Floats]:
    network, width = model().column_glance, sheet.columns.shape[1]
    of_columns, of_fields = network.share(sheet.columns, 0), network.share(sheet.fields, width)
    width += sheet.fields.shape[1]
    return [
        network.scores(of_columns[fitting] + own + network.share(pairs, width))
        for fitting, own, pairs in zip(sheet.fitting, of_fields, sheet.pairs, strict=True)
    ]


def verdict_signals(sheet: Sheet, field: int, rows: list[int], rivals: Floats) -> Floats:
    of_field = np.tile(sheet.fields[field], (len(rows), 1))
    return np.concatenate([sheet.columns[sheet.fitting[field][rows]], of_field, sheet.pairs[field][rows], rivals], 1)


def naming_of(pairs: Floats) -> Floats:
    named: Floats = pairs[:, _NAMING].max(1)
    return named


def place_of(column: Column) -> tuple[int, int]:
    cell = column.cells[0]
    return (0, 0) if column.path else (cell.start, max(cell.stop, cell.start + 1))


def _read(
    sample: Sample, query: Query, columns: list[Column], rows: Iterable[int], most: int
) -> list[tuple[int, Values, Summary]]:
    shortlist = []
    for row in rows:
        values = values_of(sample, columns[row], query.field)
        if values.count(None) < len(values):
            shortlist.append((row, values, summary_of(values, query.field, place_of(columns[row]))))
            if len(shortlist) == most:
                break
    return shortlist
