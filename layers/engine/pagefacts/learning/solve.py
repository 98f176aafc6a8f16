"""The recursion: cut a scope into records, give each field a column, and ask the same of each array within them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from pagefacts.learning.assignment import assign
from pagefacts.learning.candidates import candidates_of
from pagefacts.learning.columns import Sample
from pagefacts.learning.nesting import fit_of_arrays, part_siblings, under_own_heading, with_own_title, with_room
from pagefacts.learning.pins import pinned_fill, pinned_group
from pagefacts.learning.queries import Query, queries_of
from pagefacts.learning.regrouping import fullest, with_like_tables
from pagefacts.learning.scopes import Group, groups_within
from pagefacts.learning.scoring import model
from pagefacts.learning.signals.of_groups import of_groups, plausible
from pagefacts.learning.survey.whole import Survey
from pagefacts.learning.task import Task
from pagefacts.learning.teaching import Shown, Teacher
from pagefacts.learning.trial import Trial
from pagefacts.learning.trial_signals import fit_of, of_trials
from pagefacts.schema import Kind
from pagefacts.semantics.table import Floats

_MOST_TRIALS = 6
_REACH = 4.0
"""How far behind the leader a group's glance may be, and the group still be tried."""
_CONVINCING = 0.6
_SETTLED = 0.75
_SETTLED_REACH = 1.5


class Solver:
    def __init__(self, task: Task, survey: Survey) -> None:
        self._task, self._survey = task, survey
        survey.is_taught = bool(task.examples)
        self._teachers: dict[Query, Teacher] = {}

    def records(
        self, ask: Query, holder: Group, examples: Sequence[Shown], siblings: Sequence[Query] = ()
    ) -> list[Trial]:
        """The likely ways to find an array's records within the holder's, best first."""
        queries = list(queries_of(ask.field.children))
        if ask.field.selector:
            group = pinned_group(self._survey, ask.field.selector, holder)
            return [replace(self.trial(queries, group, examples), is_given=True)] if len(group) else []
        trials = self._ranked(ask, queries, holder, examples)
        if trials and not trials[0].is_given and (own := under_own_heading(trials[0].sample, ask, siblings)):
            trials = [trials[0].widened(own)]
        if holder.kind == "page" and not self._survey.needs_state and not (trials and trials[0].merit > _CONVINCING):
            self._survey.needs_state = True
            if any(group.items for group in groups_within(self._survey, holder)):
                return self._ranked(ask, queries, holder, examples)
        return trials

    def trial(self, queries: Sequence[Query], group: Group, examples: Sequence[Shown]) -> Trial:
        teacher = self._teacher(queries, examples)
        evidence = teacher.evidence_for(group)
        sample = Sample(self._survey, group, [index for index, _ in evidence.placed], teacher.cells)
        leaves = [query for query in queries if query.field.kind is not Kind.OBJECT and not query.field.selector]
        candidates = candidates_of(sample, leaves, evidence)
        trial = Trial(
            sample,
            dict(zip(leaves, candidates, strict=True)),
            assign(leaves, candidates, self._task.min_confidence),
            lambda other: self.trial(queries, other, examples),
        )
        arrays = [query for query in queries if query.field.kind is Kind.OBJECT]
        for query in arrays:
            if not self._task.deadline.passed:
                trial.arrays[query] = self.records(query, group, list(_items_of(query, examples)), arrays)
        part_siblings(trial.arrays)
        return with_own_title(trial, self._task.min_confidence)

    def glance_and_try(
        self, ask: Query, queries: list[Query], holder: Group, groups: list[Group], examples: Sequence[Shown] = ()
    ) -> tuple[list[Trial], Floats, Floats]:
        """Trials of the groups that look likeliest, with those groups' signals and glances."""
        signals = of_groups(self._survey, groups, holder, ask, queries)
        glances = model().group_glance(signals)
        order = np.argsort(-glances, kind="stable")[:_MOST_TRIALS].tolist()
        trials: list[Trial] = []
        for number in order:
            is_settled = any(_fits_well(trial, queries) for trial in trials)
            is_behind = glances[order[0]] - glances[number] > (_SETTLED_REACH if is_settled else _REACH)
            if trials and (is_behind or self._task.deadline.passed):
                break
            trials.append(self.trial(queries, groups[number], examples))
        return trials, signals[order[: len(trials)]], glances[order[: len(trials)]]

    def _ranked(self, ask: Query, queries: list[Query], holder: Group, examples: Sequence[Shown]) -> list[Trial]:
        support = self._support(queries, holder, self._teacher(queries, examples))
        most = max(support.values(), default=0)

        def judged(groups: list[Group]) -> list[Trial]:
            trials, signals, glances = self.glance_and_try(ask, queries, holder, groups, examples)
            verdicts = model().group_verdict(np.concatenate([signals, of_trials(trials, queries, glances)], 1))
            for trial, (merit, precision) in zip(trials, verdicts, strict=True):
                trial.merit, trial.confidence, trial.is_given = merit * fit_of_arrays(trial), precision, most > 0
            return trials

        groups = [group for group, own in support.items() if own == most]
        groups = plausible(self._survey, groups if most else with_room(self._survey, groups, ask), ask)
        if not groups:
            return []
        trials = judged(groups)
        others = [group for group, own in support.items() if 0 < own < most] if examples else []
        if others and max(trial.merit for trial in trials) < _CONVINCING:
            # A large box may hold more of an example's values than its own record is seen to.
            trials += judged(plausible(self._survey, others, ask))
        trials.sort(key=lambda trial: (-sum(each.best.is_taught for each in trial.choices), -trial.merit))
        best = fullest(trials, groups)
        best = best if ask.field.name else with_like_tables(best, groups)
        return [best, *(each for each in trials if each is not best)]

    def _teacher(self, queries: Sequence[Query], examples: Sequence[Shown]) -> Teacher:
        """One for each kind of record."""
        if queries[0] not in self._teachers:
            self._teachers[queries[0]] = Teacher(self._survey, [query.field for query in queries], examples)
        return self._teachers[queries[0]]

    def _support(self, queries: list[Query], holder: Group, teacher: Teacher) -> dict[Group, int]:
        """How many of the examples' values and of the pinned fields each group has."""
        pins = [query.field for query in queries if query.field.selector]
        return {
            group: teacher.evidence_for(group).support
            + sum(pinned_fill(self._survey, pin, group) > 0.5 for pin in pins)
            for group in groups_within(self._survey, holder)
        }


def _fits_well(trial: Trial, queries: list[Query]) -> bool:
    is_full = all(each.best.fill > _SETTLED for each in trial.choices if each.query.field.required)
    return is_full and bool(fit_of(trial, queries)[:, 0].mean() > _SETTLED)


def _items_of(query: Query, examples: Sequence[Shown]) -> Iterator[Shown]:
    for example in examples:
        for item in example.get(query.field.path) or ():
            yield dict(_flat(item, f"{query.field.path}."))


def _flat(item: Mapping[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for name, value in item.items():
        yield from _flat(value, f"{prefix}{name}.") if isinstance(value, Mapping) else [(prefix + name, value)]
