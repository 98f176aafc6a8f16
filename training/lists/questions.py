"""The choices that the learner faces on a case, each answer marked against the gold."""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import Any

from pagefacts.learning.lists.assignment import clashes
from pagefacts.learning.lists.candidates import typed_values
from pagefacts.learning.lists.confidence import field_evidence, group_evidence
from pagefacts.learning.lists.learner import plan_of
from pagefacts.learning.lists.outline import Outline
from pagefacts.learning.lists.trials import Search, Trial
from pagefacts.plans import apply
from training.lists import corpus
from training.lists.alignment import Alignment
from training.lists.corpus import Case
from training.lists.softmax_fit import Question

_NONE_IS_AS_GOOD_AS = 0.5
_TRIED = 5


def field_questions(case: Case) -> list[Question]:
    """On the right group: which candidate gives each field? And by build alone, which group is it?"""
    questions = []
    for each in _with_copies(case, corpus.with_unrelated_fields, corpus.with_hashed_names):
        search, alignment = _search(each)
        prospects = search.prospects()
        qualities = [alignment.quality(prospect.group) for prospect in prospects]
        if max(qualities, default=0) < 0.6:
            continue
        if each.variant != "unrelated":
            questions.append(_question(each, "", ("prospect",), [one.signals for one in prospects], qualities))
        best = next(one for one, quality in zip(prospects, qualities, strict=True) if quality > max(qualities) - 0.01)
        trial = search.trial(*next(search.addressable([best])))
        asked = []
        for role in trial.candidates:
            gold = _gold_of(each, trial, alignment, role.field.path)
            earlier = takewhile(lambda choice, role=role: choice.role is not role, trial.choices.values())
            rightly_taken = [
                choice
                for choice in earlier
                if _rates(choice.values, _gold_of(each, trial, alignment, choice.role.field.path))[1] > 0.8
            ]
            candidates = [
                one for one in trial.candidates[role] if not any(clashes(role, one, by) for by in rightly_taken)
            ]
            marks = [_rates(typed_values(one.option, role.field, search.task.context), gold)[1] for one in candidates]
            # With its names hashed, a page may no longer say which column is which.
            if candidates and (each.variant != "hashed" or role.concept):
                answers = [{}, *(one.signals for one in candidates)]
                asked.append(_question(each, role.field.path, role.tables, answers, [_NONE_IS_AS_GOOD_AS, *marks]))
        # Where nothing gives the gold, the records were paired with the wrong ones.
        questions += asked if sum(max(question.qualities) > 0.8 for question in asked) > 1 else []
    return questions


def group_questions(case: Case) -> list[Question]:
    """With the fields fitted: which group gives the best records?"""
    questions = []
    for each in _with_copies(case, corpus.with_hashed_names):
        search, _ = _search(each)
        found = search.prospects()[:_TRIED]
        trials = [search.trial(locator, group) for locator, group in search.addressable(found)]
        if len(trials) > 1:
            marks = [_f1(each, search, trial) for trial in trials]
            questions.append(_question(each, "", ("trial",), [trial.signals for trial in trials], marks))
    return questions


def confidence_questions(case: Case) -> list[Question]:
    """For what the learner finally chose, also where the list is short or gone: how much of it was right?"""
    cases = (
        _with_copies(case, corpus.with_unrelated_fields) + _thinned(case, 0) + _thinned(case, 1 + len(case.html) % 4)
    )
    questions = []
    for each in cases:
        search, alignment = _search(each)
        if not (trials := search.best_trials()):
            continue
        group, kept = trials[0].sample.group, {scope[0].mem_id for scope in _extraction(search, trials[0]).scopes}
        real = sum(group.records[place][0].node.mem_id in kept for place in alignment.pairs(group)) / (len(kept) or 1)
        questions.append(_yes_or_no(each, "", "group-confidence", group_evidence(trials), real))
        for path, choice in trials[0].choices.items() if real > 0.5 and each.variant != "thinned" else ():
            gold = _gold_of(each, trials[0], alignment, path)
            if any(None not in pair for pair in zip(choice.values, gold, strict=True)):
                precision = _rates(choice.values, gold)[0]
                questions.append(_yes_or_no(each, path, "field-confidence", field_evidence(choice), precision))
    return questions


def _with_copies(case: Case, *alterations: Callable[[Case], Case]) -> list[Case]:
    return [case] if case.variant == "written" else [case, *(alter(case) for alter in alterations)]


def _thinned(case: Case, left: int) -> list[Case]:
    search, alignment = _search(case)
    best = max((prospect.group for prospect in search.prospects()), key=alignment.quality, default=None)
    if best is None or alignment.quality(best) < 0.9 or (left and case.variant == "written"):
        return []
    pairs = alignment.pairs(best)
    gold = [case.scored["gold"][pairs[place][0]] for place in range(left) if place in pairs]
    gone = [member.node for record in best.records[left:] for member in record]
    return [corpus.without_records(case, search.task.page, gone, gold)]


def _search(case: Case) -> tuple[Search, Alignment]:
    task = case.task()
    search = Search(task, task.schema.slots, task.schema.required_paths, Outline(task.page))
    return search, Alignment(search.outline, case.scored["gold"])


def _question(case: Case, path: str, tables: tuple[str, ...], answers: list[Any], marks: list[float]) -> Question:
    return Question(f"{case.name} {case.variant} {path}", case.site, case.weight, tables, answers, marks)


def _yes_or_no(case: Case, path: str, table: str, evidence: dict[str, float], share: float) -> Question:
    return replace(_question(case, path, (table,), [{}, evidence], [1 - share, share]), soft=True)


def _gold_of(case: Case, trial: Trial, alignment: Alignment, path: str) -> list[list[Any] | None]:
    pairs = alignment.pairs(trial.sample.group)
    return [case.scored["gold"][pairs[at][0]].get(path) if at in pairs else None for at in trial.sample.places]


def _rates(values: list[Any], gold: list[list[Any] | None]) -> tuple[float, float]:
    """Precision and F1."""
    same = sys.modules["score"].same
    counts: Counter[str] = Counter()
    for value, accepted in zip(values, gold, strict=True):
        if accepted is not None:
            plain = list(value) if isinstance(value, tuple) else value
            counts.update(given=value is not None, wanted=bool(accepted))
            counts["right"] += value is not None and any(same(plain, want) for want in accepted)
    return counts["right"] / (counts["given"] or 1), 2 * counts["right"] / (counts["given"] + counts["wanted"] or 1)


def _extraction(search: Search, trial: Trial) -> Any:
    task = search.task
    return apply(plan_of(trial, task.min_confidence), task.page, task.schema, task.context)


def _f1(case: Case, search: Search, trial: Trial) -> float:
    score = sys.modules["score"]
    outcome = score.Outcome(case.name)
    score.judge(case.scored, _extraction(search, trial).records, outcome)
    return score.rates(outcome.total)[2]
