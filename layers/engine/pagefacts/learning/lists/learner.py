"""Page and list schema in, plan out: shortlist groups, try the schema on the best, and keep the best fit."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from pagefacts.learning.lists.confidence import field_confidence, group_confidence
from pagefacts.learning.lists.explaining import considered
from pagefacts.learning.lists.outline import Element, Outline
from pagefacts.learning.lists.trials import Search, Trial
from pagefacts.learning.task import Example, Learned, Task
from pagefacts.plans.model import FieldPlan, Plan, RecordLocator
from pagefacts.schema import Field, Kind, Schema, slots_of

_MOST_PARENTS = 30
_LENIENCY = 4
_SURE = 0.75
_MOST_OF_IT = 0.5
_MENU_SIGNS = ("margin", "named-margin", "above-headline", "links-stay")


def learn_list(task: Task) -> Learned:
    with closing(Outline(task.page)) as outline:
        return _learned(task, Search(task, task.schema.slots, task.schema.required_paths, outline).best_trials())


def _learned(task: Task, trials: Sequence[Trial]) -> Learned:
    plan = _plan(task, task.schema.slots, trials)
    shown = dict.fromkeys(path for each in task.examples for path, value in each.values.items() if value is not None)
    pinned = {slot.path for slot in task.schema.slots if slot.selector}
    undecided = tuple(path for trial in trials[:1] for path, choice in trial.choices.items() if choice.is_toss_up)
    found = {*pinned, *undecided, *(path for path, field in plan.fields.items() if field.taught)}
    untaught = tuple(path for path in shown if path not in found)
    return Learned(plan, untaught, tuple(considered(trials, plan)), undecided=undecided)


def learn_items(task: Task, field: Field, outline: Outline, among: Sequence[Element] | None = None) -> FieldPlan | None:
    """The plan of an array of objects, such as a product's variants."""
    slots = slots_of(field.children)
    task = replace(task, examples=tuple(_item_examples(task, field)))
    trials = Search(task, slots, Schema(field.children, True, "").required_paths, outline, among).best_trials()
    plan = _plan(task, slots, trials)
    if plan.records.kind == "page" or (not plan.fields and not any(slot.selector for slot in slots)):
        return None
    return FieldPlan(confidence=plan.confidence, items=plan, taught=any(each.taught for each in plan.fields.values()))


def plan_of(trial: Trial, min_confidence: float) -> Plan:
    confidences = {path: field_confidence(choice) for path, choice in trial.choices.items()}
    fields = {
        path: FieldPlan(choice.locators, confidences[path], taught=choice.best.taught)
        for path, choice in sorted(trial.choices.items())
        if (confidences[path] >= min_confidence or choice.best.taught) and not choice.is_toss_up
    }
    return Plan(_with_needs(trial, fields), fields)


def _plan(task: Task, slots: tuple[Field, ...], trials: Sequence[Trial]) -> Plan:
    confidence = group_confidence(trials) if trials else 0.0
    if not trials or confidence < task.min_confidence / (_LENIENCY if _is_telling(trials[0]) else 1):
        return Plan()
    plan = plan_of(trials[0], task.min_confidence)
    fields = dict(plan.fields)
    for slot in slots:
        if slot.kind is Kind.OBJECT and not task.deadline.passed:
            elements = trials[0].sample.outline.elements
            records = trials[0].sample.group.records[:_MOST_PARENTS]
            inside = [each for record in records for each in elements[record[0].index + 1 : record[-1].end]]
            if items := learn_items(task, slot, trials[0].sample.outline, inside):
                fields[slot.path] = items
    return replace(plan, fields=fields, confidence=confidence)


def _is_telling(trial: Trial) -> bool:
    """Menus have names and links too, but no prices, dates or third thing asked for, and are not the page's content."""
    required = [each for each in trial.choices.values() if each.role.required]
    sure = [each.role for each in required if each.probability * each.coverage > _SURE]
    if len(sure) > 2 or (len(sure) == 2 and any(role.family in ("money", "date") for role in sure)):
        return True
    signals = trial.signals
    is_content = signals.get("text-share", 0.0) > _MOST_OF_IT and not any(map(signals.get, _MENU_SIGNS))
    return is_content and signals["fit"] > _SURE


def _with_needs(trial: Trial, fields: dict[str, FieldPlan]) -> RecordLocator:
    """A link or a picture alone makes no record: promos and skeletons have those too."""
    core = [
        path
        for path, choice in sorted(trial.choices.items())
        if path in fields
        and choice.role.required
        and choice.role.family not in ("link", "picture", "boolean")
        and choice.best.option.column.kind != "heading"
    ]
    return replace(trial.locator, needs=tuple(core)) if len(core) > 1 else trial.locator


def _item_examples(task: Task, field: Field) -> list[Example]:
    arrays = (example.values.get(field.path) for example in task.examples)
    items = [item for array in arrays if isinstance(array, list) for item in array if isinstance(item, dict)]
    return [Example({f"{field.path}.{name}": value for name, value in item.items()}) for item in items]
