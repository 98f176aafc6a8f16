"""What was weighed, for `--explain`."""

from collections.abc import Iterator, Sequence

from pagefacts.learning.addressing.steps import step
from pagefacts.learning.candidates import Candidate
from pagefacts.learning.task import Considered
from pagefacts.learning.trial import Trial
from pagefacts.plans import Plan

_RUNNERS_UP = 3


def considered(trials: Sequence[Trial], plan: Plan) -> Iterator[Considered]:
    for trial in trials:
        group, outline = trial.sample.group, trial.sample.survey.outline
        if group.kind != "page":
            is_chosen = trial is trials[0] and plan.records.kind != "page"
            name = plan.records.target if is_chosen else group.target or step([record[0] for record in group.records])
            verdict = "chosen" if is_chosen else "too unlikely" if trial is trials[0] else "another group is likelier"
            sample = outline.text_of(group.records[0][0], 100) if group.records else ""
            yield Considered("", f"{name} ({len(group)} records)", trial.merit, verdict, sample)
    for trial in trials[:1]:
        chosen = {(choice.query, choice.best.column) for choice in trial.choices}
        for query, candidates in trial.candidates.items():
            path = query.field.path
            distinct: dict[object, Candidate] = {}
            for candidate in sorted(candidates, key=lambda each: (query, each.column) not in chosen):
                distinct.setdefault(candidate.summary.keys, candidate)
            for candidate in list(distinct.values())[:_RUNNERS_UP]:
                if path in plan.fields:
                    verdict = "chosen" if (query, candidate.column) in chosen else "another value is likelier"
                else:
                    verdict = "too unlikely, or another field's"
                sample = str(next(value for value in candidate.values if value is not None))
                yield Considered(path, _described(candidate), candidate.merit, verdict, sample[:200])


def _described(candidate: Candidate) -> str:
    column, label = candidate.column, candidate.around.header or candidate.around.label
    place = column.path or step([column.cell.element]) + f" after “{label}”" * bool(label)
    return " ".join(filter(None, [place, column.cell.accessor, column.cell.part]))
