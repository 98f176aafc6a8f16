"""A model's grounded answers become locators, so that the site's next page needs no model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pagefacts.learning.task import Example
from pagefacts.page import xpath_of
from pagefacts.plans import Plan, with_fills
from pagefacts.records.caching.healing import joined
from pagefacts.records.fallback.answers import Answer
from pagefacts.records.fallback.question import Question, Scope
from pagefacts.records.job import Draft
from pagefacts.records.paths import Record, leaves, nested_record
from pagefacts.records.results.provenance import MODEL_CONFIDENCE
from pagefacts.records.validation import Issue

_EXAMPLES = 5
_AGREEMENT = 0.8
_LIST_AGREEMENT = 0.95


def taught_by(answers: list[Answer], question: Question, draft: Draft) -> Draft:
    for path, other in list(_copies(answers, question, draft)):
        for answer in answers:
            answer.values.pop(path, None)
        issue = Issue(path, f"The model only repeated the values of `{other}`, so its answers were dropped.")
        draft = replace(draft, issues=(*draft.issues, issue))
    answered = [slot.path for slot in question.slots if any(slot.path in answer.values for answer in answers)]
    if not answered:
        return draft
    draft = replace(draft, llm_fields=tuple(answered))
    if question.scopes:
        return _with_new_fields(answers, question.scopes, draft)
    return _with_new_list(answers, draft)


def _copies(answers: list[Answer], question: Question, draft: Draft) -> Iterator[tuple[str, str]]:
    """A weak model that finds nothing repeats a field that it does see, and the page would bear that out."""
    for slot in question.slots:
        pairs = [(row, answer.values) for row, answer in zip(draft.rows, answers, strict=False)]
        said = [(row, _comparable(values[slot.path])) for row, values in pairs if slot.path in values]
        if len({value for _, value in said}) < 2:
            continue
        for other in said[0][0]:
            if other != slot.path and all(_comparable(row.get(other)) == value for row, value in said):
                yield slot.path, other
                break


def _with_new_fields(answers: list[Answer], scopes: Sequence[Scope], draft: Draft) -> Draft:
    # The values already found go into the examples, to hold the learner to the same records.
    pairs = zip(draft.rows, answers, strict=False)
    induced = _induced([row | answer.values for row, answer in pairs if answer.values], draft)
    taught = draft
    for path in draft.llm_fields:
        if new := induced.fields.get(path):
            field = joined(replace(new, taught=True), known) if (known := draft.plan.fields.get(path)) else new
            trial = _running(replace(taught.plan, fields={**taught.plan.fields, path: field}), taught, [path])
            if _agrees(path, trial, _placed(answers, scopes, trial)):
                taught = trial
    return _overlaid(taught, taught.rows, _placed(answers, scopes, taught))


def _with_new_list(answers: list[Answer], draft: Draft) -> Draft:
    """Where the learner saw no records: the model's may reveal a list, or else they stand alone, as in prose."""
    trial = _running(_induced([answer.values for answer in answers], draft), draft, [])
    said = [(path, _comparable(value)) for answer in answers for path, value in answer.values.items()]
    read = {(path, _comparable(value)) for row in trial.rows for path, value in row.items()}
    # The plan may find more records than the model was shown, but one value alone is no sign of a list.
    if len(answers) > 1 and sum(value in read for value in said) >= _LIST_AGREEMENT * len(said):
        return trial
    unplanned = replace(draft, plan=Plan(), extraction=replace(draft.extraction, confidence=0.0))
    return _overlaid(unplanned, [{} for _ in answers], dict(enumerate(answers)))


def _induced(records: list[Record], draft: Draft) -> Plan:
    fullest = sorted(range(len(records)), key=lambda index: -len(records[index]))[:_EXAMPLES]
    return draft.job.learn(tuple(Example(records[index]) for index in sorted(fullest))).plan


def _running(plan: Plan, draft: Draft, changed: list[str]) -> Draft:
    extraction = draft.job.apply(plan)
    return replace(draft, plan=with_fills(plan, extraction, changed), extraction=extraction, made_by="learned")


def _placed(answers: list[Answer], scopes: Sequence[Scope], draft: Draft) -> dict[int, Answer]:
    """Each answer by its record's index now: a new field can bring in records that were dropped as empty."""
    indexes = {scope[0].mem_id: index for index, scope in enumerate(draft.extraction.scopes) if scope}
    return {
        indexes.get(scope[0].mem_id, index) if scope else index: answer
        for index, (answer, scope) in enumerate(zip(answers, scopes, strict=False))
    }


def _agrees(path: str, trial: Draft, answers: dict[int, Answer]) -> bool:
    matches = [
        index < len(trial.rows) and _comparable(trial.rows[index].get(path)) == _comparable(answer.values[path])
        for index, answer in answers.items()
        if path in answer.values
    ]
    return sum(matches) >= _AGREEMENT * len(matches)


def _comparable(value: Any) -> tuple[Any, ...]:
    return tuple(leaf.casefold() if isinstance(leaf, str) else leaf for _, leaf in leaves(value))


def _overlaid(draft: Draft, planned: list[Record], answers: dict[int, Answer]) -> Draft:
    """The draft with the model's own values wherever its plan gives none."""
    job, schema = draft.job, draft.job.schema
    rows = [dict(row) for row in planned]
    unlocated = {}
    for index, answer in answers.items():
        for path in (path for path in answer.values if path not in rows[index]):
            rows[index][path] = answer.values[path]
            for place, element in answer.elements[path].items():
                unlocated[f"{index}.{place}" if schema.is_list else place] = xpath_of(job.page, element())
    if not unlocated:
        return draft
    fills = {slot.path: sum(slot.path in row for row in rows) / len(rows) for slot in schema.slots}
    planned_share = sum(map(len, planned)) / sum(map(len, rows))
    extraction = replace(
        draft.extraction,
        records=[nested_record(row, schema.fields) for row in rows],
        fills=fills,
        fill_rate=sum(fills[path] for path in sorted(schema.required_paths)) / len(schema.required_paths),
        confidence=planned_share * draft.extraction.confidence + (1 - planned_share) * MODEL_CONFIDENCE,
        from_payloads=False,
    )
    return replace(draft, extraction=extraction, unlocated=unlocated)
