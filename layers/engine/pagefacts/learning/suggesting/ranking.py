"""Which parts of a page get a schema, and in what order."""

from itertools import islice

from pagefacts.deadline import Deadline
from pagefacts.learning.queries import queries_of, query_of, wants_of
from pagefacts.learning.scopes import Group, groups_within, table_headers, whole_page
from pagefacts.learning.scoring import model
from pagefacts.learning.signals.of_groups import of_groups, plausible
from pagefacts.learning.solve import Solver
from pagefacts.learning.suggesting.checking import Checked, Suggestion, checked
from pagefacts.learning.suggesting.proposing import Proposed, proposed
from pagefacts.learning.suggesting.usual import EVERY_USUAL, Shorthand, usual_of_list, usual_of_page
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.whole import Survey
from pagefacts.learning.task import Task
from pagefacts.page import Page
from pagefacts.schema import Field, Kind, parse_schema
from pagefacts.values import Context

_ANY_RECORD = {"title": "string", "url": "uri?", "details": "string?"}
_ABOUT_ONE_THING = {"product": 1.0, "article": 0.9, "service": 0.4, "documentation": 0.4}
"""How far each type of page speaks against its lists."""
_MOST_TRIED = 5
_FEW = 5
_REACH = 6.0
_LITTLE_TEXT = 2000
_LONG_RECORD = 400
_ASIDE = Place.MARGIN | Place.MENU | Place.FOOTER


def suggestions(page: Page, context: Context, page_type: tuple[str, float], deadline: Deadline) -> list[Suggestion]:
    """Likeliest first. `page_type` comes with its probability. Past the deadline, those that are ready."""
    task = Task(page, parse_schema([EVERY_USUAL]), context, deadline=deadline)
    survey = Survey(page, context, wants_of(task.schema.fields, True))
    survey.needs_state = len(survey.outline.text) < _LITTLE_TEXT
    lists = _lists(task, survey, page_type[0])
    ranked = [found.suggestion for found, _ in lists]
    is_about_one = not lists or _outweighs(survey, page_type, lists[0][1])
    usual = usual_of_page(survey, page_type[0], is_about_one)
    if itself := checked(task, _fields(task, survey, whole_page(survey), usual, page_type[0]), is_list=False):
        ranked.insert(0 if is_about_one else len(ranked), itself.suggestion)
    if not ranked:
        deadline.check("looking for schemas")
    return ranked


def _fields(task: Task, survey: Survey, group: Group, usual: Shorthand, page_type: str) -> list[Proposed]:
    if task.deadline.passed:
        return []
    trial = Solver(task, survey).trial(list(queries_of(parse_schema(usual).fields)), group, ())
    return proposed(trial, usual, in_prose=page_type == "article")


def _lists(task: Task, survey: Survey, page_type: str) -> list[tuple[Checked, Group]]:
    """Best first, and none that lies within or around a better one."""
    found: list[tuple[Checked, Group]] = []
    apart = (group for group in _likely_groups(survey) if not any(_meet(group, other) for _, other in found))
    for group in islice(apart, _MOST_TRIED):
        fields = _fields(task, survey, group, usual_of_list(survey, group, page_type), page_type)
        # A page may show a list twice, or declare it as well.
        is_new = not any(each.has_values_of(fields) for each, _ in found)
        if is_new and (result := checked(task, fields, is_list=True)):
            found.append((result, group))
    return sorted(found, key=lambda entry: -_weight(entry[0]) / (1 + found.index(entry)))


def _likely_groups(survey: Survey) -> list[Group]:
    fields = parse_schema([_ANY_RECORD]).fields
    ask, page = query_of(Field("", "", Kind.OBJECT, many=True, children=fields)), whole_page(survey)
    # Only a schema can say that a table is to be read sideways.
    groups = [each for each in groups_within(survey, page) if len(each) > 1 and each.kind != "column"]
    groups = plausible(survey, [each for each in groups if not _place_of(each) & _ASIDE], ask)
    tables = [each for each in groups if len(_headers_of(survey, each)) == 1]
    groups = [each for each in groups if each in tables or not _spans_tables(survey, each, tables)]
    if not groups:
        return []
    glances = model().group_glance(of_groups(survey, groups, page, ask, list(queries_of(fields)))).tolist()
    # Rows under headers are a list, though they may have no title and no link.
    scores = [max(own, own / 100) if each in tables else own for own, each in zip(glances, groups, strict=True)]
    least = max(0, *scores) - _REACH
    return [group for own, group in sorted(zip(scores, groups, strict=True), key=lambda pair: -pair[0]) if own > least]


def _headers_of(survey: Survey, group: Group) -> set[frozenset[str]]:
    return {each for each in table_headers(survey, group) if len(each) > 1}


def _spans_tables(survey: Survey, group: Group, tables: list[Group]) -> bool:
    """Whether it mixes the rows of unlike tables, or is the few boxes that hold some."""
    holds_one = len(group) < _FEW and any(len(rows) > len(group) and _meet(group, rows) for rows in tables)
    return holds_one or len(_headers_of(survey, group)) > 1


def _place_of(group: Group) -> int:
    return group.records[0][0].place if group.records else 0


def _meet(group: Group, other: Group) -> bool:
    ours, theirs = group.records, other.records
    return bool(ours and theirs) and ours[0][0].start < theirs[-1][-1].stop and theirs[0][0].start < ours[-1][-1].stop


def _weight(found: Checked) -> float:
    """A list matters by its values, more than by its length."""
    return float(min(found.suggestion.count, 50) ** 0.5 * min(len(found.records[0]), 6) ** 1.5)


def _outweighs(survey: Survey, page_type: tuple[str, float], group: Group) -> bool:
    """Whether the page is about one thing, so that its best list is only its sections, reviews or neighbours."""
    name, chance = page_type
    if _place_of(group) & Place.RELATED and name not in ("collection", "listing", "forum"):
        return True
    places = survey.totals.places
    aside = (places & _ASIDE > 0) & (places[survey.totals.parents] & _ASIDE == 0)
    content = len(survey.outline.text) - int(survey.totals.count("text")[aside].sum())
    length = sum(each.stop - each.start for record in group.records for each in record)
    share = length / (content + 1) if group.records else float(survey.needs_state)
    share *= not _place_of(group) & Place.HIDDEN
    is_sections = length > _LONG_RECORD * len(group) and (not group.records or group.records[0][0].tag != "tr")
    return _ABOUT_ONE_THING.get(name, 0) * chance > share * (0.6 if is_sections else 1.5) + 0.1
