"""Schemas for a page that came without one, named from the learner's own columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pagefacts.deadline import Deadline
from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.planning import learn_plan
from pagefacts.learning.queries import queries_of, query_of, wants_of
from pagefacts.learning.scopes import Group, groups_within, whole_page
from pagefacts.learning.scoring import model
from pagefacts.learning.signals.of_groups import of_groups, plausible
from pagefacts.learning.solve import Solver, Trial
from pagefacts.learning.survey.cells import Fits
from pagefacts.learning.survey.keys import Rank
from pagefacts.learning.survey.places import OUT_OF_THE_WAY, Place
from pagefacts.learning.survey.whole import Survey
from pagefacts.learning.task import Task
from pagefacts.page import Page
from pagefacts.payloads.entities import subjects_of
from pagefacts.schema import Field, Kind, parse_schema
from pagefacts.semantics.splitting import spelled
from pagefacts.values import Context, find_date, find_numbers

Shorthand = dict[str, str]

_USUAL = {"title": "string", "url": "uri?", "image": "uri?", "price": "number?", "former_price": "number?"}
_USUAL |= {"rating": "number?", "author": "string?", "date": "date?", "description": "string?"}
_MOST_LISTS = 4
_MOST_FIELDS = 24
_SAMPLE = 3
_SURE = 0.6
_REACH = 6.0
_CODE = re.compile(r"0\d+|\d{9,}")


@dataclass(frozen=True)
class Suggestion:
    """Extracting with `schema` gives `count` records, the first of which are `sample`."""

    schema: Shorthand | list[Shorthand]
    count: int
    sample: list[dict[str, Any]]

    def to_dict(self) -> dict[str, Any]:
        return {"schema": self.schema, "count": self.count, "sample": self.sample}


def suggestions(page: Page, context: Context, deadline: Deadline) -> list[Suggestion]:
    """Likeliest first."""
    task = Task(page, parse_schema([_USUAL]), context, deadline=deadline)
    usual = task.schema.fields
    survey = Survey(task.page, task.context, wants_of(usual, True))
    survey.needs_state = len(survey.outline.text) < 2000
    solver, queries = Solver(task, survey), list(queries_of(usual))
    groups = list(_likely_groups(survey))
    schemas: list[Shorthand | list[Shorthand]] = [[_fields(solver.trial(queries, group, ()))] for group in groups]
    is_about_one = not groups or (bool(subjects_of(task.page)) and _share(survey, groups[0]) < 0.5)
    is_about_one = is_about_one or (
        survey.totals.count("prose")[0]
        > 0.5 * len(survey.outline.text)
        > 2 * _share(survey, groups[0]) * len(survey.outline.text)
    )
    schemas.insert(0 if is_about_one else len(schemas), _fields(solver.trial(queries, whole_page(survey), ())))
    found: list[Suggestion] = []
    for schema in schemas:
        tried = None if task.deadline.passed and found else _tried(task, schema)
        if tried and all(tried.schema != each.schema for each in found):
            found.append(tried)
    return found


def _likely_groups(survey: Survey) -> Iterator[Group]:
    fields = parse_schema([{"name": "string", "details": "string?"}]).fields
    ask, page = query_of(Field("", "", Kind.OBJECT, many=True, children=fields)), whole_page(survey)
    groups = [group for group in plausible(survey, groups_within(survey, page), ask) if len(group) > 1]
    if not groups:
        return
    glances = model().group_glance(of_groups(survey, groups, page, ask, list(queries_of(fields)))).tolist()
    taken: list[tuple[int, int]] = []
    for glance, group in sorted(zip(glances, groups, strict=True), key=lambda pair: -pair[0]):
        start, stop = (group.records[0][0].start, group.records[-1][-1].stop) if group.records else (0, 0)
        is_aside = bool(group.records) and group.records[0][0].place & (Place.MARGIN | Place.MENU | Place.FOOTER)
        is_new = all(stop <= first or last <= start for first, last in taken)
        if is_new and not is_aside and glance > max(*glances, 0) - _REACH and len(taken) < _MOST_LISTS:
            taken.append((start, stop))
            yield group


def _share(survey: Survey, group: Group) -> float:
    return sum(each.stop - each.start for record in group.records for each in record) / (len(survey.outline.text) + 1)


def _fields(trial: Trial) -> Shorthand:
    """The page's own names first, then the usual fields that it has without naming them, then what its classes name."""
    sample = trial.sample
    fields: dict[str, tuple[int, str]] = {}
    taken: list[tuple[int, int]] = []

    def add(name: str, kind: str, column: Column) -> None:
        cell = column.cells[0]
        is_free = kind == "uri" or column.path or all(cell.stop <= start or stop <= cell.start for start, stop in taken)
        if name and name not in fields and is_free and len(fields) < _MOST_FIELDS:
            place = max(cell.start, 0) - max(
                (each[0].start for each in sample.records if each[0].start <= cell.start), default=0
            )
            fields[name] = place, kind + "?" * (len(column.cells) < len(sample.indexes))
            taken.extend([(cell.start, cell.stop)] * (kind != "uri" and cell.form not in ("price", "former-price")))

    whole = [each for each in sample.columns if each.cell.form in ("text", "labelled", "payload") and not each.is_each]
    whole.sort(key=lambda column: (-len(column.cells), column.cell.start - column.cell.stop))
    for column in whole:
        add(_snake(_label(sample, column)), _type(column, sample.survey.context), column)
    for choice in trial.choices:
        if choice.confidence > _SURE:
            name = choice.query.field.name
            add(name, _USUAL[name].rstrip("?"), choice.best.column)
            taken.append(choice.best.summary.place if choice.query.field.kind is not Kind.URI else (0, 0))
    for column in reversed(whole) if sample.group.kind != "page" else ():
        rank, key = column.cell.element.keys[0]
        if (
            rank <= Rank.CLASS
            and 2 * len(column.cells) >= len(sample.indexes)
            and len({each.text for each in column.cells}) > 1
        ):
            add(_snake(re.split(r"__|=", key)[-1]), _type(column, sample.survey.context), column)
    return {name: kind for name, (_, kind) in sorted(fields.items(), key=lambda item: item[1][0])}


def _label(sample: Sample, column: Column) -> str:
    """A header, a key, or a label that is plainly one."""
    cell, surveyor = column.cell, sample.survey.surveyor
    if column.path:
        return (
            column.path
            if sample.group.kind == "payload" and column.path.count(".") < 2 and "@" not in column.path
            else ""
        )
    around, bearings = surveyor.around(cell)
    if sample.group.kind != "page" and around.header:
        return around.header if sample.group.kind != "column" else around.label
    if cell.element.place & (OUT_OF_THE_WAY | Place.FOOTER) or cell.stop - cell.start > 120 or cell.part == "after::":
        return ""
    is_paired = cell.element.tag == "dd" or (
        cell.element.tag == "td" and 0 < bearings.lead_in_holder <= len(around.label) + 3
    )
    is_steady = len({surveyor.around(each)[0].label for each in column.cells}) == 1
    is_label = (
        (bearings.has_colon or is_paired) and is_steady and (len(column.cells) > 1 or sample.group.kind == "page")
    )
    return around.label if is_label and len(around.label.split()) <= 4 and around.label[:1].isalpha() else ""


def _snake(text: str) -> str:
    return "_".join(spelled(text)[:5])


def _type(column: Column, context: Context) -> str:
    texts = [cell.text for cell in column.cells if cell.text.strip("-–— ")]
    if column.cell.fits & Fits.URI:
        return "uri"
    if texts and all((found := find_date(text, context)) and found.end - found.start > len(text) / 2 for text in texts):
        return "date"
    if texts and {text.lower() for text in texts} <= {"yes", "no", "true", "false"}:
        return "boolean"
    numbers = [find_numbers(text) for text in texts]
    for text, own in zip(texts, numbers, strict=True):
        if len(own) != 1 or _CODE.fullmatch(text) or len(text) - own[0].end + own[0].start > 1 + len(own[0].currency):
            return "string"
    is_whole = all(isinstance(own[0].value, int) and not own[0].currency and not own[0].percent for own in numbers)
    return "string" if not texts else "integer" if is_whole else "number"


def _tried(task: Task, schema: Shorthand | list[Shorthand]) -> Suggestion | None:
    """Without the fields that the learner does not find again by their names."""
    fields = schema[0] if isinstance(schema, list) else schema
    if not fields:
        return None
    extraction = learn_plan(replace(task, schema=parse_schema(schema))).extraction
    found = {name: kind for name, kind in fields.items() if extraction.fills.get(name)}
    if found != fields:
        return _tried(task, [found] if isinstance(schema, list) else found)
    return Suggestion(schema, len(extraction.records), extraction.records[:_SAMPLE])
