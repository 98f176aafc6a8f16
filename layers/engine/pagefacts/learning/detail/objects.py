"""An array of objects within one record: the variants of a product, the rows of a specification."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pagefacts.learning.detail import cues
from pagefacts.learning.detail.choosing import Chooser
from pagefacts.learning.detail.finders.hinted import hinted_elements
from pagefacts.learning.detail.structured import Account, renamed
from pagefacts.learning.detail.teaching import TAUGHT_CONFIDENCE
from pagefacts.learning.detail.wants import Want, want_of, word_set
from pagefacts.learning.detail.wrapped import is_called_a_list, plan_wrapped, wraps
from pagefacts.learning.lists import learn_items
from pagefacts.learning.lists.outline import HEADINGS, Element
from pagefacts.learning.task import Task
from pagefacts.payloads import Node
from pagefacts.payloads.key_index import KeyIndex
from pagefacts.payloads.matching import Matcher
from pagefacts.payloads.walk import nodes_of
from pagefacts.plans import apply
from pagefacts.plans.model import FieldPlan, Locator, Plan, RecordLocator
from pagefacts.plans.payload_paths import relative_path
from pagefacts.schema import Field, Kind, Schema, slots_of
from pagefacts.values import Context

_SAMPLE = 12
_MOST_HOLDERS = 8
_BY_OWN_NAME = 0.95
_BY_ALIAS = 0.9


def plan_objects(chooser: Chooser, field: Field, examples: list[Any] | None) -> FieldPlan | None:
    task = chooser.search.task
    if not wraps(task.schema, field):
        return _as_part(chooser, field, examples)
    named = None if is_called_a_list(field) else _as_part(chooser, field, examples)
    return named or plan_wrapped(task, field, examples or [])


def _as_part(chooser: Chooser, field: Field, examples: list[Any] | None) -> FieldPlan | None:
    """From structured data where that has the array, and what the examples show; else from the page's elements."""
    task = chooser.search.task
    accounts = [account for account in chooser.structured.accounts if account.origin != "wrapper"]
    held = (plan for account in accounts for plan in _declared(account, field, task)) if field.selector is None else ()
    declared = max(held, key=lambda plan: len(plan.items.fields) if plan.items else 0, default=None)
    if declared and not examples:
        return declared
    if declared and _shows(declared, field, examples or [], task):
        return replace(declared, confidence=TAUGHT_CONFIDENCE, taught=True)
    return _shown(chooser, field, bool(examples)) or declared


def _shown(chooser: Chooser, field: Field, is_taught: bool) -> FieldPlan | None:
    """Any page has lists, so this one must be named: by its box, by its heading, or by its own columns and classes."""
    search, task = chooser.search, chooser.search.task
    if is_taught or field.selector:
        return learn_items(task, field, search.survey.outline)
    named = _named_elements(chooser, want_of(field))
    plan = learn_items(task, field, search.survey.outline, named) if named else None
    if plan is None or plan.confidence < task.min_confidence:
        is_about_others = not word_set(cues.ELSEWHERE["others"]).isdisjoint(field.meaning.words)
        own = [
            each for each in search.survey.elements if is_about_others or search.landmarks.zones(each) <= {"comments"}
        ]
        plan = learn_items(task, field, search.survey.outline, own)
        if plan is None or not (is_about_others or _names_its_fields(plan, field)):
            return None
    return plan if plan.confidence >= task.min_confidence else None


def _named_elements(chooser: Chooser, want: Want) -> list[Element]:
    marks, elements = chooser.search.landmarks, chooser.search.survey.elements
    boxes = (box for box in hinted_elements(chooser.search, want) if not box.holds(marks.headline))
    spans = [(box, box.end) for box in boxes]
    for heading in (spot.element for spot in chooser.labels.spots(want) if spot.element.tag in HEADINGS):
        following = (each.index for each in elements[heading.end :] if each.tag in HEADINGS and each.tag <= heading.tag)
        spans.append((heading, next(following, len(elements))))
    inside = {index for start, end in spans if "nav" not in marks.zones(start) for index in range(start.index, end)}
    return [elements[index] for index in sorted(inside)]


def _names_its_fields(plan: FieldPlan, field: Field) -> bool:
    slots = slots_of(field.children)
    planned = plan.items.fields if plan.items else {}
    targets = [
        (want_of(slot), each.target)
        for slot in slots
        if slot.path in planned
        for each in planned[slot.path].locators[:1]
    ]
    return 2 * sum(bool(want.as_label(target) or want.as_hint(target)) for want, target in targets) > len(slots)


def _declared(account: Account, field: Field, task: Task) -> Iterator[FieldPlan]:
    parents = tuple(field.path.split(".")[:-1])
    index = KeyIndex([account.node], own_only=not parents)
    hits = (hit for name in (field.name, *want_of(field).payload_keys) for hit in index.hits(replace(field, name=name)))
    for hit, _ in zip(hits, range(_MOST_HOLDERS), strict=False):
        items = _items_plan(account.locator(hit.path).target, nodes_of(hit.value), field, task.context)
        if items is not None:
            yield FieldPlan(
                confidence=_BY_ALIAS if hit.step in ("known-alias", "nested") else _BY_OWN_NAME, items=items
            )


def _items_plan(target: str, nodes: list[Node], field: Field, context: Context) -> Plan | None:
    slots = slots_of(field.children)
    paths: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    fields: dict[str, FieldPlan] = {}
    for node in nodes[:_SAMPLE]:
        for slot, keys in _paths_in(node, field, context):
            paths[slot.path][keys] += 1
    for slot in slots:
        if slot.kind is Kind.OBJECT:
            hits = [hit for hit in KeyIndex(nodes[:_SAMPLE]).hits(slot) if nodes_of(hit.value)][:1]
            inner = (_items_plan(relative_path(hit.path), nodes_of(hit.value), slot, context) for hit in hits)
            if plan := next(inner, None):
                fields[slot.path] = FieldPlan(confidence=1.0, items=plan)
        elif paths[slot.path]:
            locators = tuple(Locator("payload", relative_path(keys)) for keys, _ in paths[slot.path].most_common(3))
            fields[slot.path] = FieldPlan(locators, 1.0)
    return Plan(RecordLocator("payload", target), fields, 1.0) if 2 * len(fields) >= len(slots) else None


def _paths_in(node: Node, field: Field, context: Context) -> Iterator[tuple[Field, tuple[str, ...]]]:
    matcher = Matcher([node], context, own_only=True)
    found = {path: match for child in field.children for path, match in matcher.match(child).items()}
    for slot in (slot for slot in slots_of(field.children) if slot.kind is not Kind.OBJECT):
        inner = slot.path.removeprefix(f"{field.path}.")
        by_alias = (matcher.first(renamed(slot, key)) for key in want_of(slot).payload_keys)
        if match := found.get(inner) or found.get(f"{inner}.0") or next(filter(None, by_alias), None):
            yield slot, match.path


def _shows(plan: FieldPlan, field: Field, examples: list[Any], task: Task) -> bool:
    extraction = apply(Plan(fields={field.path: plan}), task.page, Schema((field,), False, ""), task.context)
    rows = extraction.records[0][field.name] or []
    return all(any(all(row.get(name) == value for name, value in each.items()) for row in rows) for each in examples)
