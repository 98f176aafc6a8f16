"""Page and schema in, plan out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pagefacts.learning.addressing.fields import Addresser
from pagefacts.learning.addressing.records import record_locator
from pagefacts.learning.assignment import TAUGHT_CONFIDENCE, Choice
from pagefacts.learning.explaining import considered
from pagefacts.learning.queries import is_sale_price, queries_of, query_of, wants_of
from pagefacts.learning.scopes import Group, whole_page
from pagefacts.learning.solve import Solver
from pagefacts.learning.survey.whole import Survey
from pagefacts.learning.task import Learned, Task
from pagefacts.learning.trial import Trial
from pagefacts.plans import FieldPlan, Locator, Plan, apply, with_fills
from pagefacts.schema import Field, Kind

_LEAST_MERIT = 0.5
_LEAST_CONFIDENCE = 0.7
"""Of a list, as shares of the least that a value must have."""
_MOST_RETRIES = 2


def learn_plan(task: Task) -> Learned:
    schema, examples = task.schema, [example.values for example in task.examples]
    survey = Survey(task.page, task.context, wants_of(schema.fields, schema.is_list))
    solver, page = Solver(task, survey), whole_page(survey)
    if task.deadline.passed:
        trials = []
    elif schema.is_list:
        ask = Field("", "", Kind.OBJECT, many=True, children=schema.fields, selector=schema.selector)
        trials = solver.records(query_of(ask), page, examples)
    else:
        trials = [solver.trial(list(queries_of(schema.fields)), page, examples)]
    plan = _plan_of(trials, page, task.min_confidence) or Plan()
    extraction = apply(plan, task.page, schema, task.context)
    undecided = tuple(choice.query.field.path for trial in trials[:1] for choice in trial.choices if choice.is_toss_up)
    found = {*undecided, *(slot.path for slot in schema.slots if slot.selector)}
    found |= {path for path, field in plan.fields.items() if field.taught}
    untaught = tuple(dict.fromkeys(path for example in examples for path in example if path not in found))
    return Learned(
        with_fills(plan, extraction, plan.fields), extraction, untaught, undecided, tuple(considered(trials, plan))
    )


def _plan_of(trials: Sequence[Trial], holder: Group, least: float) -> Plan | None:
    if not trials or not _is_worth_reading(trials[0], least):
        return None
    trial = trials[0]
    records, extras = record_locator(trial.sample.survey, trial.sample.group, holder)
    if extras and records.kind == "css":
        # What no selector keeps out will be read too, so the fields must suit it.
        every = sorted([*trial.sample.group.records, *((each,) for each in extras)], key=lambda record: record[0].index)
        trial = trial.widened(Group("css", every))
    addresser = Addresser(trial.sample, records)
    fields = _addressed(trial, addresser)
    for _ in range(_MOST_RETRIES):
        if lost := [each for each in trial.choices if not each.is_toss_up and each.query.field.path not in fields]:
            trial = _without(trial, lost, least)
            fields = _addressed(trial, addresser)
    fields |= _price_and_sale_price(trial, fields)
    for query, rivals in trial.arrays.items():
        if (items := _plan_of(rivals, trial.sample.group, least)) and (items.fields or rivals[0].is_given):
            is_taught = any(each.taught for each in items.fields.values())
            fields[query.field.path] = FieldPlan(confidence=items.confidence, items=items, taught=is_taught)
    records = replace(records, needs=_needs(trial, fields))
    # An example shows that one record is right, and not that all the others are of its kind.
    confidence = max(trial.confidence, (trial.confidence + TAUGHT_CONFIDENCE) / 2 * trial.is_given)
    return Plan(records, dict(sorted(fields.items())), confidence)


def _is_worth_reading(trial: Trial, least: float) -> bool:
    return trial.is_given or (trial.merit >= _LEAST_MERIT * least and trial.confidence >= _LEAST_CONFIDENCE * least)


def _addressed(trial: Trial, addresser: Addresser) -> dict[str, FieldPlan]:
    fields = {}
    for choice in trial.choices:
        if not choice.is_toss_up and (locators := tuple(dict.fromkeys(_locators(choice, trial, addresser)))):
            field = choice.query.field
            fields[field.path] = FieldPlan(locators, choice.confidence, taught=choice.best.is_taught, sense=field.sense)
    return fields


def _without(trial: Trial, lost: list[Choice], least: float) -> Trial:
    """A column that no locator finds gives way to the next best."""
    shortlists = {
        choice.query: [each for each in trial.candidates[choice.query] if each.values != choice.best.values]
        for choice in lost
    }
    return trial.reassigned(shortlists, least)


def _locators(choice: Choice, trial: Trial, addresser: Addresser) -> Iterator[Locator]:
    field = choice.query.field
    if (first := addresser.locator(choice.best, field, trial.candidates[choice.query])) is None:
        return
    locators = [first, *filter(None, (addresser.locator(each, field) for each in choice.stand_ins))]
    # Where both give the same, structured data outlasts a redesign.
    yield from sorted(locators, key=lambda locator: locator.kind != "payload")
    if field.kind is Kind.BOOLEAN and not field.many and first.kind != "payload":
        pairs = zip(choice.best.values, addresser.values(first, field), strict=True)
        unsaid = {meant for meant, read in pairs if read is None}
        if unsaid in ({True}, {False}):
            yield Locator("self", accessor=f"constant:{str(unsaid.pop()).lower()}")


def _price_and_sale_price(trial: Trial, fields: dict[str, FieldPlan]) -> dict[str, FieldPlan]:
    """Where a schema has both, an amount that stands alone is the price, and there is no sale price."""
    regular = next((each.field.path for each in trial.candidates if each.field.name.lower() == "price"), None)
    sale = next((each.field.path for each in trial.candidates if is_sale_price(each.field)), "")
    if regular is None or sale not in fields or any(each.accessor != "price" for each in fields[sale].locators):
        return {}
    is_page = trial.sample.group.kind == "page"
    if is_page and regular in fields:
        return {}
    found = fields[sale]
    boxes = found.locators if is_page else (Locator("self"),)
    former = fields[regular].locators if regular in fields else ()
    former += tuple(replace(each, accessor="former-price") for each in boxes)
    return {
        regular: replace(found, locators=(*former, *found.locators)),
        sale: replace(found, locators=tuple(replace(each, accessor="price:reduced") for each in boxes)),
    }


def _needs(trial: Trial, fields: dict[str, FieldPlan]) -> tuple[str, ...]:
    """A link or a picture alone makes no record: promos and skeletons have those too."""
    core = sorted(
        field.path
        for choice in trial.choices
        if (field := choice.query.field).path in fields
        and field.required
        and field.kind not in (Kind.URI, Kind.BOOLEAN)
        and not choice.best.column.is_above
    )
    return tuple(core) if len(core) > 1 and trial.sample.group.kind != "page" else ()
