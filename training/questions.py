"""A case as rows of signals with their right answers."""

import random
from dataclasses import dataclass, field, replace

import numpy as np

from pagefacts.learning import scoring
from pagefacts.learning.candidates import glances_at, naming_of, place_of
from pagefacts.learning.columns import Sample
from pagefacts.learning.queries import queries_of, query_of, wants_of
from pagefacts.learning.reading import values_of
from pagefacts.learning.scopes import groups_within, whole_page
from pagefacts.learning.signals.of_groups import of_groups, plausible
from pagefacts.learning.signals.of_values import summary_of
from pagefacts.learning.signals.sheet import sheet_of
from pagefacts.learning.solve import Solver
from pagefacts.learning.survey.whole import Survey
from pagefacts.learning.task import Task
from pagefacts.learning.trial_signals import of_trials
from pagefacts.page import Page
from pagefacts.page.currency import context_for
from pagefacts.schema import Field, Kind
from training.gold import Gold, f1, mark, tally
from training.matching import Matcher, gold_of_items, name_of
from training.variants import altered, emptied

_LIKELIEST = 30
_AT_RANDOM = 12
_MOST_RIGHT = 16
_RIGHT_GROUP = 0.48
_EMPTIED = 0.3


@dataclass
class Shortlist:
    """Some of the columns or groups that one question could be answered by."""

    signals: np.ndarray
    merits: np.ndarray
    precisions: np.ndarray
    """NaN where nothing is known."""
    summaries: list = field(default_factory=list)
    is_judged: bool = True
    has_answer: bool = True
    name: str = ""


@dataclass
class Questions:
    id: str
    suite: str
    fold: int
    weight: float
    turn: int
    records: list[list[Shortlist]] = field(default_factory=list)
    """For each kind of record, a shortlist of columns for each field."""
    groups: list[Shortlist] = field(default_factory=list)
    trials: list[Shortlist] = field(default_factory=list)


def questions_of(case, turn, as_trials=False):
    """With `as_trials`, the groups as the model so far would try them, in place of columns and groups."""
    html, case = altered(case, turn)
    asker = _Asker(Questions(case.id, case.suite, case.fold, case.weight, turn), as_trials)
    page, group = asker.ask(html, case)
    if case.schema.is_list and group and group.records and random.Random(f"{case.id}{turn}").random() < _EMPTIED:
        asker.ask(emptied(page, group), replace(case, gold=Gold([], 0)))
    return asker.questions


class _OneLevel(Solver):
    """A group's verdict is yet to be fitted, and does not depend on the arrays within its records."""

    def records(self, ask, holder, examples, siblings=()):
        return []


class _Asker:
    def __init__(self, questions, as_trials):
        self.questions, self._as_trials = questions, as_trials
        self._draw = random.Random(questions.id)

    def ask(self, html, case):
        page, schema = Page(html, case.url), case.schema
        self._survey = survey = Survey(page, context_for(page), wants_of(schema.fields, schema.is_list))
        self._solver = _OneLevel(Task(page, schema, survey.context), survey)
        survey.needs_state = len(survey.outline.text) < 3000 or self._draw.random() < 0.2
        if schema.is_list:
            ask = query_of(Field("", "", Kind.OBJECT, many=True, children=schema.fields))
            return page, self._list(ask, whole_page(survey), case.gold)
        self._record(list(queries_of(schema.fields)), whole_page(survey), dict(enumerate(case.gold.records)), "")
        return page, None

    def _list(self, ask, holder, gold):
        survey, queries = self._survey, list(queries_of(ask.field.children))
        prefix = f"{ask.field.path}." if ask.field.path else ""
        groups = plausible(survey, groups_within(survey, holder), ask)
        if not groups:
            return None
        matcher = Matcher(survey, queries, gold, prefix)
        matches = [matcher.match(group) for group in groups]
        # What the page shows is preferred to a payload's copy of it.
        merits = np.array(
            [match.quality * (0.85 if group.items else 1) for group, match in zip(groups, matches, strict=True)]
        )
        best = max(range(len(groups)), key=lambda at: (round(merits[at], 2), len(groups[at]) * (gold.count is None)))
        if gold.count is None:
            merits *= np.minimum(1, [len(group) / len(groups[best]) for group in groups]) ** 0.3
        if gold.records and merits[best] < 0.3:
            self.questions.groups.append(Shortlist(np.zeros((0, 0)), merits, merits, is_judged=False, name=prefix))
            return None
        if merits[best] > _RIGHT_GROUP:
            # Values that stand outside the records, as a heading's do, are beyond every group.
            merits /= merits[best]
        if self._as_trials:
            self._trials(ask, queries, holder, matcher, dict(zip(groups, merits, strict=True)), prefix)
        else:
            signals = of_groups(survey, groups, holder, ask, queries).astype(np.float16)
            self.questions.groups.append(Shortlist(signals, merits, merits, has_answer=bool(gold.records), name=prefix))
        if merits[best] < _RIGHT_GROUP:
            return None
        self._record(queries, groups[best], matches[best].partners, prefix)
        return groups[best]

    def _trials(self, ask, queries, holder, matcher, merits, prefix):
        trials, signals, glances = self._solver.glance_and_try(ask, queries, holder, list(merits))
        labels = []
        for trial in trials:
            match, counts = matcher.match(trial.sample.group), np.zeros(3)
            chosen = {choice.query: choice.best.values for choice in trial.choices}
            for query in trial.candidates:
                accepted = [
                    match.partners.get(index, {}).get(name_of(query.field, prefix)) for index in trial.sample.indexes
                ]
                counts += tally(chosen.get(query, [None] * len(accepted)), accepted)
            worth = 0.6 + 0.4 * f1(*counts) if counts.any() else 1
            labels.append((merits[trial.sample.group] * worth, min(1.0, match.precision * 1.05)))
        rows = np.concatenate([signals, of_trials(trials, queries, glances)], 1).astype(np.float16)
        self.questions.trials.append(Shortlist(rows, *np.array(labels).T, has_answer=max(merits.values()) > 0))

    def _record(self, queries, group, partners, prefix):
        leaves = [query for query in queries if query.field.kind is not Kind.OBJECT]
        sample = Sample(self._survey, group, sorted(partners)[:4] if len(partners) < len(group) / 2 else ())
        if not self._as_trials and leaves and sample.columns:
            sheet = sheet_of(sample, leaves)
            glances = glances_at(sheet) if scoring.PATH.exists() else list(map(naming_of, sheet.pairs))
            shortlists = []
            for number, query in enumerate(leaves):
                accepted = [partners.get(index, {}).get(name_of(query.field, prefix)) for index in sample.indexes]
                shortlists.append(self._columns(sample, sheet, number, query, accepted, glances[number]))
            self.questions.records.append(shortlists)
        for query in queries:
            if query.field.kind is Kind.OBJECT and (gold := gold_of_items(partners, name_of(query.field, prefix))):
                self._list(query, group, gold)

    def _columns(self, sample, sheet, number, query, accepted, glances):
        columns = [sample.columns[at] for at in sheet.fitting[number]]
        marks = {mark(value) for wanted in accepted for value in wanted or ()}
        order = np.argsort(-glances, kind="stable").tolist()
        kept = {*order[:_LIKELIEST], *self._draw.sample(order, min(len(order), _AT_RANDOM))}
        rows, right = [], 0
        for row in order:
            cell = columns[row].cell
            is_text = (
                query.field.kind is Kind.STRING
                and query.field.meaning.concept != "currency"
                and sample.group.kind == "page"
            )
            may_be_right = (
                not is_text
                or len(cell.text) > 100
                or cell.form == "byline"
                or query.field.many
                or mark(cell.text) in marks
            )
            if row in kept or (marks and may_be_right and right < _MOST_RIGHT):
                values = values_of(sample, columns[row], query.field)
                counts = tally(values, accepted)
                right += f1(*counts) > 0.5
                if row in kept or f1(*counts) > 0.5:
                    rows.append((row, values, counts))
        at = [row for row, _, _ in rows]
        of_field = np.tile(sheet.fields[number], (len(at), 1))
        return Shortlist(
            np.concatenate([sheet.columns[sheet.fitting[number][at]], of_field, sheet.pairs[number][at]], 1).astype(
                np.float16
            ),
            np.array([f1(*counts) for _, _, counts in rows]),
            np.array([right / (right + wrong) if right + wrong else np.nan for _, _, (right, wrong, _) in rows]),
            [
                summary_of(values, query.field, place_of(columns[row])) if values.count(None) < len(values) else None
                for row, values, _ in rows
            ],
            any(wanted is not None for wanted in accepted),
            bool(marks),
            query.field.name,
        )
