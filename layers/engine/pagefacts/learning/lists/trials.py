"""Trying the schema on a page's likeliest groups."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pagefacts.learning.lists.assignment import Choice, assign
from pagefacts.learning.lists.candidates import Candidate, Judge
from pagefacts.learning.lists.checking import Checker
from pagefacts.learning.lists.fit_signals import fit_signals, without_repeats
from pagefacts.learning.lists.group_signals import (
    build_signals,
    inner_signals,
    most_from_inner_signals,
    needs_of,
    outer_signals,
    rough_rank,
)
from pagefacts.learning.lists.groups import Group, find_groups
from pagefacts.learning.lists.guidance import Guide
from pagefacts.learning.lists.outline import Element, Outline
from pagefacts.learning.lists.record_selector import addressed
from pagefacts.learning.lists.roles import WEIGHTS_FILE, Role, roles_of
from pagefacts.learning.lists.sample import Sample
from pagefacts.learning.lists.strays import with_featured
from pagefacts.learning.lists.teaching import teach
from pagefacts.learning.lists.totals import Count, count_in
from pagefacts.learning.model import Signals, load_weights, weigh
from pagefacts.learning.task import Task
from pagefacts.plans.model import RecordLocator
from pagefacts.schema import Field, Kind

_SHORTLIST = 20
_MOST_TRIALS = 5
_PROSPECT_MARGIN = 4.5
_GOOD_FIT = 0.8
_POOR_FIT = 0.6
_EVEN_SAMPLE = 8
_NOVELTIES = 4
_WORTH_CHECKING = 0.1
_LEAST_SHARE = 0.05
_WIDE_SCHEMA = 12
_TAUGHT_WEIGHT = 8.0


@dataclass
class Prospect:
    """A group, judged by its build alone."""

    group: Group
    signals: Signals
    score: float


@dataclass
class Trial:
    """A group with the schema fitted to it."""

    locator: RecordLocator
    sample: Sample
    candidates: dict[Role, list[Candidate]]
    choices: dict[str, Choice]
    signals: Signals
    score: float
    guided: float
    """How much of the score is owed to examples and pinned selectors."""


class Search:
    """The search for one array's records, on the whole page or `among` some of its elements."""

    def __init__(
        self,
        task: Task,
        slots: tuple[Field, ...],
        required: frozenset[str],
        outline: Outline,
        among: Sequence[Element] | None = None,
    ) -> None:
        self.task = task
        self.outline = outline
        self.roles = roles_of(tuple(s for s in slots if s.kind is not Kind.OBJECT and s.selector is None), required)
        self.guide = Guide(task, slots, self.outline)
        self._among = among
        self._addressed: set[tuple[int, ...]] = set()

    def best_trials(self) -> list[Trial]:
        """Best first. When time runs out, those made so far."""
        trials: list[Trial] = []
        self._try(self._contenders(self._groups[:_SHORTLIST]), trials, _MOST_TRIALS)
        if trials and trials[0].signals["fit"] < _POOR_FIT:
            # The list may be one that looks like none: small beside the page's prose, or in a tab or a dialog.
            self._try(self._contenders(self._groups[_SHORTLIST : 4 * _SHORTLIST]), trials, len(trials) + 2)
        if trials and (first_copy := without_repeats(trials[0].sample.group, self.roles)):
            self._try([self._prospect(first_copy)], trials, len(trials) + 1)
        if fuller := next((each for each in trials[1:3] if _has_more_of_the_list(each, trials[0])), None):
            trials = [replace(fuller, score=trials[0].score), *(each for each in trials if each is not fuller)]
        if trials and not self.task.deadline.passed and self._among is None:
            trials[0] = self._with_featured(trials)
        return trials

    def _with_featured(self, trials: Sequence[Trial]) -> Trial:
        """The element above the list joins it if every required field is found there, at no cost to the others."""
        won = trials[0]
        widened = with_featured(won.locator, won.sample.group, self.roles, self.outline)
        if widened is None or won.signals["fit"] < _POOR_FIT:
            return won
        locator, group = widened
        tried = (replace(each, locator=locator) for each in trials if each.sample.group.records == group.records)
        wider = next(tried, None) or self.trial(locator, group)
        sure = [path for path, choice in won.choices.items() if choice.role.required and choice.probability > 0.5]
        is_whole = all(path in wider.choices and wider.choices[path].values[0] is not None for path in sure)
        fits = wider.signals["fit"] > won.signals["fit"] - 0.1
        is_new = wider.signals["repeated-records"] <= won.signals["repeated-records"]
        return replace(wider, score=won.score, signals=won.signals) if is_whole and fits and is_new else won

    def prospects(self) -> list[Prospect]:
        return sorted(map(self._prospect, self._groups[:_SHORTLIST]), key=lambda each: -each.score)

    def _contenders(self, groups: Sequence[Group]) -> list[Prospect]:
        """The prospects that may be tried, best first. Most groups are out of reach on their totals alone."""
        weights = load_weights(WEIGHTS_FILE)["prospect"]
        reach = _PROSPECT_MARGIN + most_from_inner_signals(weights)
        found: list[Prospect] = []
        best = -math.inf
        for group in groups:
            signals = outer_signals(group, self.outline, self.roles)
            if self.guide.has_say or weigh(signals, weights) + reach > best:
                found.append(self._prospect(group, signals))
                best = max(best, found[-1].score)
        return sorted(found, key=lambda each: -each.score)

    @cached_property
    def _groups(self) -> list[Group]:
        needs, leaves = needs_of(self.roles), min(4, len(self.roles) or 1)
        is_open_search = self._among is None and not self.guide.has_say
        least_text = _LEAST_SHARE * count_in(self.outline.content_totals, Count.TEXT) if is_open_search else 0
        groups = find_groups(self.outline, needs, self._among, least_text)
        groups.sort(key=lambda group: -rough_rank(group, needs, leaves))
        if self.guide.has_say:
            return sorted(groups[: 15 * _SHORTLIST], key=lambda group: -round(self.guide.bonus(group) / 3))
        return groups

    def _try(self, found: Sequence[Prospect], trials: list[Trial], most: int) -> None:
        promising = (
            each for each in found[: 2 * _MOST_TRIALS] if len(trials) < most and self._may_win(each, found[0], trials)
        )
        for locator, group in self.addressable(promising):
            trials.append(self.trial(locator, group))
            trials.sort(key=lambda each: -each.score)

    def addressable(self, found: Iterable[Prospect]) -> Iterator[tuple[RecordLocator, Group]]:
        """Each prospect as a selector really gives it, without repeats."""
        for each in found:
            locator, group = addressed(each.group, self.outline)
            identity = (group.span, *(record[0].index for record in group.records))
            if group.records and identity not in self._addressed:
                self._addressed.add(identity)
                yield locator, group

    def trial(self, locator: RecordLocator, group: Group) -> Trial:
        places = sorted({*group.varied_sample(_EVEN_SAMPLE, _NOVELTIES), *self.guide.places(group)})
        shown = frozenset(path for example in self.guide.examples for path in example)
        judge = Judge(Sample(group, places, self.outline), self.task.context, shown, len(self.roles) > _WIDE_SCHEMA)
        # Of a wide schema, the fields that there is no time for are left without a locator.
        in_time = (role for at, role in enumerate(self.roles) if at < _WIDE_SCHEMA or not self.task.deadline.passed)
        candidates = {role: judge.candidates(role) for role in in_time}
        if self.guide.examples:
            teach(judge, candidates, self.guide.examples)
        choices = self._checked_choices(judge.sample, candidates)
        signals = build_signals(group, self.outline, self.roles) | fit_signals(group, self.roles, choices)
        taught = sum(choice.best.taught for choice in choices.values()) / (len(shown) or 1)
        guided = self.guide.bonus(group) + _TAUGHT_WEIGHT * taught
        score = weigh(signals, load_weights(WEIGHTS_FILE)["trial"]) + guided
        return Trial(locator, judge.sample, candidates, choices, signals, score, guided)

    def _checked_choices(self, sample: Sample, candidates: dict[Role, list[Candidate]]) -> dict[str, Choice]:
        checker = Checker(sample)
        while True:
            choices = assign(candidates, self.task.context)
            likely = [choice for choice in choices.values() if choice.probability > _WORTH_CHECKING]
            picks = [(choice.role, each) for choice in likely for each in (choice.best, *choice.fallbacks)]
            unsound = [(role, each) for role, each in picks if not checker.mend(each, role.field.many)]
            if not unsound:
                return choices
            for role, candidate in unsound:
                candidates[role].remove(candidate)

    def _may_win(self, prospect: Prospect, first: Prospect, trials: Sequence[Trial]) -> bool:
        if not trials:
            return True
        if self.task.deadline.passed:
            return False
        best = trials[0]
        if self.guide.bonus(prospect.group) > self.guide.bonus(best.sample.group) + 1:
            return True
        if best.signals["fit"] < _GOOD_FIT:
            return prospect.score > first.score - _PROSPECT_MARGIN
        # Once the fields fit, only a close rival that has other records could do better.
        is_close = prospect.score > first.score - _PROSPECT_MARGIN / 2
        return is_close and not _lies_within(prospect.group, best.sample.group)

    def _prospect(self, group: Group, outer: Signals | None = None) -> Prospect:
        signals = (outer or outer_signals(group, self.outline, self.roles)) | inner_signals(
            group, self.outline, self.roles
        )
        score = weigh(signals, load_weights(WEIGHTS_FILE)["prospect"]) + self.guide.bonus(group)
        return Prospect(group, signals, score)


def _has_more_of_the_list(rival: Trial, won: Trial) -> bool:
    """Whether a close runner-up that fits as well has a few more records, such as an opening post, or has one by one
    what the winner's records hold several of."""
    ours, theirs = len(won.sample.group.records), len(rival.sample.group.records)
    if theirs <= ours or (theirs > 1.35 * ours and not _splits(rival, won)) or rival.score < won.score - 1.5:
        return False
    no_worse = ("repeated-records", "mixed-places", "mixed-depths", "hidden", "nested")
    return (
        rival.signals["fit"] > won.signals["fit"] - 0.04
        and rival.signals["whole-records"] >= won.signals["whole-records"]
        and all(rival.signals.get(name, 0.0) <= won.signals.get(name, 0.0) for name in no_worse)
    )


def _splits(rival: Trial, won: Trial) -> bool:
    """A card's variants are records within it too, but they do not begin with the card's own values."""
    inner = rival.sample.group
    if inner.length > won.sample.group.length or not all(inner.count_below(each[0]) for each in won.sample.records):
        return False
    likely = [(path, choice) for path, choice in won.choices.items() if choice.probability > 0.5]
    return all(path in rival.choices and rival.choices[path].values[0] == choice.values[0] for path, choice in likely)


def _lies_within(inner: Group, outer: Group) -> bool:
    """Whether each of its records is part of the other's record in the same place."""
    return len(inner.records) == len(outer.records) and all(
        around[0].index <= record[0].index and record[-1].end <= around[-1].end
        for record, around in zip(inner.records, outer.records, strict=True)
    )
