"""The plan for a page about one thing: for each field its likeliest value, and the locators that give it."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from pagefacts.learning.detail.candidates import Candidate, Search
from pagefacts.learning.detail.choosing import Answer, Chooser
from pagefacts.learning.detail.locators import locator_for
from pagefacts.learning.detail.objects import plan_objects
from pagefacts.learning.detail.structured import renamed
from pagefacts.learning.detail.teaching import taught_answer
from pagefacts.learning.detail.wants import terms_of, want_of
from pagefacts.learning.task import Considered, Learned, Task
from pagefacts.plans.model import FieldPlan, Locator, Plan
from pagefacts.schema import Field, Kind, Schema
from pagefacts.vocabulary import meaning_of

_MOST_LOCATORS = 3
_MOST_TRIED = 6
_TITLE_BY_ANOTHER_NAME = 0.65
_MOST_EXPLAINED = 5
_CHEAP_PAYLOADS = ("jsonld:", "opengraph:")
_DECLARED_FIRST = {"subject": 0, "state": 1, "meta": 2, "wrapper": 3}


def learn_record(task: Task) -> Learned:
    with closing(Search(task)) as search:
        return _learned(task, Chooser(search))


def _learned(task: Task, chooser: Chooser) -> Learned:
    taught = {path: value for example in reversed(task.examples) for path, value in example.values.items()}
    fields: dict[str, FieldPlan] = {}
    chosen: dict[Field, Answer] = {}
    untaught, considered = [], []
    for slot in sorted(task.schema.slots, key=lambda slot: (slot.path not in taught, not slot.required)):
        if task.deadline.passed:
            break
        if slot.kind is Kind.OBJECT:
            if plan := plan_objects(chooser, slot, taught.get(slot.path)):
                fields[slot.path] = plan
            untaught += [slot.path] if slot.path in taught and not (plan and plan.taught) else []
        elif slot.selector is None:
            answer = taught_answer(chooser, slot, taught[slot.path]) if slot.path in taught else None
            if answer and (locators := _locators(chooser.search, slot, answer)):
                fields[slot.path] = FieldPlan(locators, answer.chance, taught=True)
                considered.append(_explained(slot, answer, "taught by an example"))
                continue
            untaught += [slot.path] if slot.path in taught else []
            if best := _best_answer(chooser, slot):
                chosen[slot] = best
    for slot, answer in _without_clashes(chosen):
        if locators := _locators(chooser.search, slot, answer):
            fields[slot.path] = FieldPlan(locators, round(answer.chance, 3))
    considered += _explanations(chooser, fields)
    ordered = {slot.path: fields[slot.path] for slot in task.schema.slots if slot.path in fields}
    return Learned(Plan(fields=_cheapest_first(ordered), confidence=1.0), tuple(untaught), tuple(considered))


def _best_answer(chooser: Chooser, slot: Field) -> Answer | None:
    task = chooser.search.task
    answers = chooser.answers(slot)[:1]
    if _names_the_subject(slot, task.schema):
        titles = chooser.answers(renamed(slot, "title"))[:1]
        answers += [replace(title, chance=_TITLE_BY_ANOTHER_NAME * title.chance) for title in titles]
    return max(
        (each for each in answers if each.chance >= task.min_confidence), key=lambda each: each.chance, default=None
    )


def _names_the_subject(slot: Field, schema: Schema) -> bool:
    """`course` or `hotel_name`, where the schema has no title and no other field of that sort."""
    if not _is_subject(slot) or any(want_of(each).role == "title" for each in schema.slots):
        return False
    # Alone, `company` is as likely the employer of a job as the subject of the page.
    subjects = [each for each in schema.slots if _is_subject(each)]
    unlisted = [each for each in subjects if not want_of(each).fact]
    return (unlisted or [each for each in subjects[:1] if each is schema.slots[0] and "name" in each.name]) == [slot]


def _is_subject(slot: Field) -> bool:
    terms = [term for term in terms_of(slot.path) if term not in ("name", "title")]
    is_text = slot.kind is Kind.STRING and not slot.many
    return is_text and len(terms) == 1 and meaning_of(terms[0], "string").names_subject


def _without_clashes(chosen: dict[Field, Answer]) -> Iterator[tuple[Field, Answer]]:
    """Two fields that mean different things never take one element's one value; the surer has it."""
    owners: dict[tuple[int, object], Field] = {}
    for slot, answer in sorted(chosen.items(), key=lambda entry: -entry[1].chance):
        best = answer.candidates[0]
        owner = owners.setdefault((best.spot.element.index, best.key), slot) if best.spot else slot
        if (
            owner is slot
            or want_of(owner).terms == want_of(slot).terms
            or want_of(owner).fact == want_of(slot).fact != ""
        ):
            yield slot, answer


def _locators(search: Search, slot: Field, answer: Answer) -> tuple[Locator, ...]:
    """Structured data first. A fallback must be good enough to have been chosen alone, since one day it will be."""
    want, (best, *others) = want_of(slot), answer.candidates
    sound = [best, *(each for each in others if each.score > 0 or each.origin == "subject")]
    locators: list[Locator] = []
    for candidate in sorted(sound, key=_precedence)[:_MOST_TRIED]:
        has_room = len(locators) < _MOST_LOCATORS - (candidate.spot is None)
        if has_room and not (candidate.spot and _has_fallback(locators)):
            locator = locator_for(search, want, candidate)
            locators += [locator] if locator and locator not in locators else []
    spares = (locator_for(search, want, each) for each in others[:_MOST_TRIED])
    return tuple(locators) or next(((spare,) for spare in spares if spare), ())


def _precedence(candidate: Candidate) -> int:
    """A label says which row it is, where a class may be shared with rows that only other pages have."""
    return _DECLARED_FIRST.get(candidate.origin, 4 if candidate.spot and candidate.spot.label else 5)


def _has_fallback(locators: list[Locator]) -> bool:
    return len(locators) > 1 and locators[-1].kind != "payload"


def _cheapest_first(fields: dict[str, FieldPlan]) -> dict[str, FieldPlan]:
    """A plan that needs the DOM anyway is spared decoding microdata or a framework's state where a selector will do."""
    if all(plan.locators[0].kind == "payload" for plan in fields.values() if plan.locators):
        return fields
    return {path: replace(plan, locators=tuple(sorted(plan.locators, key=_is_costly))) for path, plan in fields.items()}


def _is_costly(locator: Locator) -> bool:
    return locator.kind == "payload" and not locator.target.startswith(_CHEAP_PAYLOADS)


def _explanations(chooser: Chooser, fields: dict[str, FieldPlan]) -> Iterator[Considered]:
    floor = chooser.search.task.min_confidence
    for slot in chooser.search.task.schema.slots:
        plan = fields.get(slot.path)
        for place, answer in enumerate(chooser.weighed.get(slot, [])[:_MOST_EXPLAINED]):
            if plan and plan.taught:
                verdict = "an example decided this field"
            elif place:
                verdict = "another value is likelier"
            elif answer.chance < floor:
                verdict = f"below the least confidence, {floor}"
            else:
                verdict = "chosen" if plan else "another field has it, or no selector reaches it"
            yield _explained(slot, answer, verdict)


def _explained(slot: Field, answer: Answer, verdict: str) -> Considered:
    best = answer.candidates[0]
    return Considered(slot.path, _described(best), round(answer.chance, 3), verdict, str(best.value)[:80])


def _described(candidate: Candidate) -> str:
    if spot := candidate.spot:
        place = f"label {spot.label!r}" if spot.label else f"{spot.element.keys[0][1]} {spot.below}".strip()
        return f"{place} {spot.accessor} {spot.part}".strip()
    return f"{candidate.locator.target} {candidate.locator.part}".strip() if candidate.locator else ""
