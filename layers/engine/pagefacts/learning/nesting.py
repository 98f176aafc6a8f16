"""What a record's arrays say of the record, and of one another."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pagefacts.learning.candidates import Candidate
from pagefacts.learning.columns import Sample
from pagefacts.learning.queries import Query
from pagefacts.learning.scopes import Group, Record
from pagefacts.learning.survey.outline import Element
from pagefacts.learning.survey.whole import Survey
from pagefacts.learning.trial import Trial
from pagefacts.schema import Field, Kind, slots_of
from pagefacts.semantics.table import table

_JUDGED = 6
_MOST_SECTIONS = 40
_HEADED = 0.35
_POSSIBLE = 0.15


def with_room(survey: Survey, groups: list[Group], ask: Query) -> list[Group]:
    """A record that must have arrays has a text of its own and one for each level below. A heading alone has not."""
    if not (levels := _levels(ask.field)):
        return groups
    pieces = survey.totals.count("pieces")

    def has_room(group: Group) -> bool:
        records = (group.records[at] for at in group.spread(_JUDGED))
        return any(sum(pieces[each.index] for each in record) > levels + 1 for record in records)

    return [group for group in groups if group.items or has_room(group)] or groups


def _levels(field: Field) -> int:
    arrays = (slot for slot in slots_of(field.children) if slot.kind is Kind.OBJECT and slot.required)
    return max((1 + _levels(slot) for slot in arrays), default=0)


def under_own_heading(sample: Sample, ask: Query, siblings: Sequence[Query]) -> Group | None:
    """Of records that run on under the headings of several arrays, those under this one's."""
    sections: dict[Element | None, list[Record]] = defaultdict(list)
    for record in sample.group.records if len(siblings) > 1 else ():
        sections[sample.survey.totals.heading_before(record[0].start)].append(record)
    if not 1 < len(sections) <= _MOST_SECTIONS:
        return None
    owners = {
        heading: _named_by(sample.survey.outline.text_of(heading, 80), siblings) for heading in sections if heading
    }
    unnamed = [heading for heading, owner in owners.items() if owner is None]
    left_over = [query for query in siblings if query not in owners.values()]
    if len(unnamed) == len(left_over) == 1:
        owners[unnamed[0]] = left_over[0]
    if ask not in owners.values() or len(set(owners.values()) - {None}) < 2:
        return None
    own = [record for heading, owner in owners.items() if owner is ask for record in sections[heading]]
    return replace(sample.group, records=own)


def _named_by(heading: str, arrays: Sequence[Query]) -> Query | None:
    said = table().vector(heading)
    likeness = {query: max(float(table().vector(name) @ said) for name in query.names) for query in arrays}
    return max((query for query in arrays if likeness[query] > _HEADED), key=likeness.__getitem__, default=None)


def with_own_title(trial: Trial, least: float) -> Trial:
    """A record is not called after the first item of its array."""
    items = [record for trials in trial.arrays.values() for each in trials[:1] for record in each.sample.group.records]
    title = next((each for each in trial.choices if each.query.field.meaning.concept == "title"), None)
    if not items or title is None or title.best.is_taught or trial.sample.group.kind == "page":
        return trial

    def is_an_items(candidate: Candidate) -> bool:
        return any(item[0].start <= candidate.column.cell.start < item[-1].stop for item in items)

    own = [each for each in trial.candidates[title.query] if each.merit > _POSSIBLE and not is_an_items(each)]
    if not own or not is_an_items(title.best):
        return trial
    trusted = replace(own[0], merit=title.best.merit, precision=title.best.precision)
    return trial.reassigned({title.query: [trusted, *own[1:]]}, least)


def fit_of_arrays(trial: Trial) -> float:
    """An array with one item in every record is more likely the record itself over again."""
    fit = 1.0
    for trials in (trials for query, trials in trial.arrays.items() if query.field.required):
        is_plural = bool(trials) and len(trials[0].sample.group) != len(trial.sample.group)
        fit *= 0.3 + 0.7 * trials[0].merit * (1 if is_plural else 0.5) if trials else 0.3
    return fit


def part_siblings(arrays: dict[Query, list[Trial]]) -> None:
    """Two arrays never have the same records, and the one that fits them better keeps them."""
    taken: set[int] = set()
    waiting = [query for query, trials in arrays.items() if trials]
    while waiting:
        query = max(waiting, key=lambda query: arrays[query][0].merit)
        taken |= _starts(arrays[query][0])
        waiting.remove(query)
        for other in waiting:
            arrays[other] = [each for each in arrays[other] if each.is_given or taken.isdisjoint(_starts(each))]
        waiting = [other for other in waiting if arrays[other]]


def _starts(trial: Trial) -> set[int]:
    group = trial.sample.group
    return {record[0].start for record in group.records} | set(map(id, group.items))
