"""The best group may lack a few records of its own kind: the one sold out, or the one that is featured."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pagefacts.learning.assignment import Choice
from pagefacts.learning.candidates import Candidate
from pagefacts.learning.queries import Query
from pagefacts.learning.scopes import Group, table_headers
from pagefacts.learning.survey.keys import Rank, link_selector
from pagefacts.learning.survey.outline import Element, Outline
from pagefacts.learning.survey.places import OUT_OF_THE_WAY, Place
from pagefacts.learning.trial import Trial

_NEARLY_AS_GOOD = 0.12
_MOST_CLIMBS = 3
_LOOKED_AT = 200


def fullest(trials: Sequence[Trial], groups: list[Group]) -> Trial:
    """`trials` are best first."""
    best = trials[0]
    fuller = [each for each in trials if _extends(each, best)]
    if finer := _finer(best, groups):
        trial = best.widened(finer)
        fuller += [trial] * (_places(trial) >= _places(best))
    best = max([best, *fuller], key=lambda each: len(each.sample.group))
    if featured := _featured(best):
        trial = best.widened(Group("css", [(featured,), *best.sample.group.records], has_featured=True))
        trial.choices = [_with_first(each, trial.candidates[each.query]) for each in trial.choices]
        if _reads_first_too(trial, best):
            return trial
    return best


def with_like_tables(best: Trial, groups: list[Group]) -> Trial:
    """A list may go on in further tables that have the same headers, in any order."""
    survey, rows = best.sample.survey, best.sample.group.records
    own = table_headers(survey, best.sample.group)
    if not own or not all(own) or rows[0][0].tag != "tr" or best.is_given:
        return best
    tables = {survey.outline.parent(row[0]).above for row in rows}

    def is_another_tables_row(element: Element) -> bool:
        body = survey.outline.parent(element)
        return body.tag == "tbody" and body.above not in tables and not element.place & OUT_OF_THE_WAY

    def goes_on(group: Group) -> bool:
        if group.kind != "css" or len(group) <= len(rows) or not set(group.records).issuperset(rows):
            return False
        added = [record[0] for record in set(group.records).difference(rows)]
        return all(map(is_another_tables_row, added)) and table_headers(survey, group) == own

    whole = max(filter(goes_on, groups), key=len, default=None)
    return best.widened(whole) if whole else best


def _extends(trial: Trial, best: Trial) -> bool:
    """Whether it is nearly as good, and has the best's records and more of their kind, such as the one sold out."""
    ours, theirs = trial.sample.group.records, best.sample.group.records
    if not (ours and theirs) or trial.merit < best.merit - _NEARLY_AS_GOOD or not set(ours).issuperset(theirs):
        return False
    is_alike = all(record[0].lineage == theirs[0][0].lineage for record in ours)
    return is_alike and all(each.best.fill > 0.9 for each in trial.choices if each.query.field.required)


def _finer(best: Trial, groups: list[Group]) -> Group | None:
    """Like records into which the best's fall with nothing left over, as a grid's rows do into cards."""
    records = best.sample.group.records
    if not records or best.arrays or len(_places(best)) < 2:
        return None
    start, stop, length = records[0][0].start, records[-1][-1].stop, _length(best.sample.group)
    within = (each for each in groups if each.kind == "css" and len(each) >= 1.5 * len(records))
    within = (each for each in within if (each.records[0][0].start, each.records[-1][-1].stop) == (start, stop))
    alike = (each for each in within if len({record[0].lineage for record in each.records}) == 1)
    return min((each for each in alike if _length(each) > 0.9 * length), key=len, default=None)


def _length(group: Group) -> int:
    return sum(each.stop - each.start + 1 for record in group.records for each in record)


def _places(trial: Trial) -> set[tuple[Query, int]]:
    """Where the fields that nearly every record has are read from."""
    full = (each for each in trial.choices if each.best.fill > 0.9 and not each.best.column.is_above)
    return {(each.query, each.best.column.cell.element.lineage) for each in full}


def _featured(best: Trial) -> Element | None:
    """A box just before the list, with a link of the records' kind and a class that one of their values has."""
    outline, group = best.sample.survey.outline, best.sample.group
    if group.kind != "css" or group.target or len(group) < 3 or best.arrays or len(_places(best)) < 2:
        return None
    links = {href for (record,) in group.records[:_LOOKED_AT] for href in _links(outline, record)}
    kinds = set.intersection(*({*map(link_selector, _links(outline, record))} for (record,) in group.records[:3]))
    marked = (each for choice in best.choices for each in outline.wrappers(choice.best.column.cell.element)[:3])
    classes = {key for each in marked for key in each.keys if key[0] <= Rank.CLASS}
    box = next(_before(outline, group.records[0][0]), None)
    if box is None or box.place & (OUT_OF_THE_WAY | Place.MENU) or box.end - box.index > _LOOKED_AT:
        return None
    own = {href for href in _links(outline, box) if link_selector(href) in kinds - {""}}
    is_alike = any(not classes.isdisjoint(each.keys) for each in outline.elements[box.index : box.end])
    return box if is_alike and len(own - links) == 1 else None


def _before(outline: Outline, element: Element) -> Iterator[Element]:
    for _ in range(_MOST_CLIMBS):
        above = outline.parent(element)
        earlier = (each for each in reversed(above.children) if each.index < element.index and each.start < each.stop)
        yield from (each for each in earlier if not each.place & Place.HEADING)
        element = above


def _links(outline: Outline, box: Element) -> Iterator[str]:
    inside = outline.elements[box.index : min(box.end, box.index + _LOOKED_AT)]
    return (href for each in inside if each.tag == "a" and (href := each.attrs.get("href")))


def _with_first(choice: Choice, shortlist: list[Candidate]) -> Choice:
    """Of the columns that agree on the other records, the one that has the first record's value too."""
    rest = choice.best.summary.keys[1:]
    twin = next((each for each in shortlist if each.values[0] is not None and each.summary.keys[1:] == rest), None)
    return replace(choice, best=replace(twin, precision=choice.best.precision)) if twin else choice


def _reads_first_too(trial: Trial, best: Trial) -> bool:
    """Whether the last record reads as before, and the first has all that nearly every other has."""
    values = {choice.query: choice.best.values for choice in trial.choices}
    return all(
        (own := values.get(choice.query)) is not None
        and own[-1] == choice.best.values[-1]
        and (own[0] is not None or choice.best.fill <= 0.9)
        for choice in best.choices
    )
