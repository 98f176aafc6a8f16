"""One column for each field at most, best first, and never the same values for two."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pagefacts.learning.candidates import Candidate
from pagefacts.learning.preferring import NAMED, preferred, reweighed
from pagefacts.learning.queries import Query
from pagefacts.schema import Kind

TAUGHT_CONFIDENCE = 0.97
_A_FEW = math.log(3)
_MOST_STAND_INS = 2
_STAND_IN_PRECISION = 0.7
_PLAUSIBLE = 0.25


@dataclass(frozen=True)
class Choice:
    query: Query
    best: Candidate
    stand_ins: tuple[Candidate, ...]
    """For the records, or the later pages, where the best gives nothing."""
    is_toss_up: bool = False
    """Whether an example fits another column just as well."""

    @property
    def confidence(self) -> float:
        return max(self.best.precision, TAUGHT_CONFIDENCE * self.best.is_taught)


def assign(queries: Sequence[Query], candidates: Sequence[list[Candidate]], least: float) -> list[Choice]:
    """`least` is the precision below which no value is better than the column's."""
    candidates = list(map(reweighed, queries, candidates))
    open_fields = {
        query: sorted(
            (each for each in own if each.is_taught or (each.precision >= least and each.merit >= least / 2)),
            key=_worth,
            reverse=True,
        )
        for query, own in zip(queries, candidates, strict=True)
    }
    shortlists = dict(zip(queries, candidates, strict=True))
    choices = []
    while open_fields := {query: own for query, own in open_fields.items() if own}:
        query = max(open_fields, key=lambda query: _priority(open_fields[query]))
        own = open_fields.pop(query)
        is_toss_up = _is_toss_up(own)
        own[0] = preferred(query, own, shortlists[query])
        choices.append(Choice(query, own[0], _stand_ins(own[0], shortlists[query], least), is_toss_up))
        if not is_toss_up:
            for other, rivals in open_fields.items():
                free = [each for each in rivals if not _collide(query, own[0], other, each)]
                # Examples may well give two fields one value.
                open_fields[other] = free or [each for each in rivals if each.is_taught]
    choices = [
        _titles_link(each, shortlists[each.query], choices) if _is_address(each.query) else each for each in choices
    ]
    return [replace(choice, stand_ins=tuple(_unclaimed(choice, choices))) for choice in choices]


def _is_address(query: Query) -> bool:
    return query.field.meaning.concept == "url" and query.is_known


def _unclaimed(choice: Choice, choices: list[Choice]) -> Iterator[Candidate]:
    """The stand-ins that fill no gap with another field's value."""
    gaps = [row for row, key in enumerate(choice.best.summary.keys) if key is None]
    claimed = {(row, other.best.summary.keys[row]) for other in choices for row in gaps} - {(row, None) for row in gaps}
    return (each for each in choice.stand_ins if claimed.isdisjoint(enumerate(each.summary.keys)))


def _worth(candidate: Candidate) -> float:
    worth = math.log(candidate.merit + 1e-9)
    if not candidate.is_taught:
        return worth
    # A cut that fits the example by chance gives little in other records.
    is_cut, items = bool(candidate.column.cell.part), candidate.summary.signals[2]
    return worth / 3 + is_cut * (4 * math.log(candidate.fill) - 3) + 3 * min(items, _A_FEW)


def _priority(own: list[Candidate]) -> tuple[bool, bool, float]:
    return own[0].is_taught, not _is_toss_up(own), _worth(own[0])


def _is_toss_up(own: list[Candidate]) -> bool:
    best = own[0]
    return best.is_taught and any(
        best.naming < max(NAMED, each.naming + 0.1)
        and not each.column.cell.part
        and each.around.header != best.around.header
        and each.summary.keys != best.summary.keys
        for each in own[1:]
    )


def _collide(query: Query, taken: Candidate, other: Query, wanted: Candidate) -> bool:
    ours, theirs = taken.summary, wanted.summary
    is_one_place = ours.overlaps(theirs)
    if ours.keys != theirs.keys:
        return is_one_place and _belongs_to(query, other, wanted)
    if query.field.kind is Kind.STRING and len(str(ours.keys[0])) > 12:
        return True
    # Short values may be equal by chance, unless they vary together down a list.
    is_one_path = bool(taken.column.path) and taken.column.path == wanted.column.path
    is_range = {"min", "max"} <= query.field.meaning.modifiers | other.field.meaning.modifiers
    is_chance = is_range or query.field.kind is Kind.BOOLEAN
    return not is_chance and (is_one_place or is_one_path or len(set(ours.keys)) > 2)


def _belongs_to(query: Query, other: Query, wanted: Candidate) -> bool:
    """A link on an author's name is the author's, and a figure in a title measures nothing that it does not name."""
    concept = query.field.meaning.concept
    if concept == "author":
        return other.field.meaning.concept == "url" and not other.parent
    is_unknown_amount = other.field.kind in (Kind.NUMBER, Kind.INTEGER) and not other.field.meaning.concept
    return concept == "title" and is_unknown_amount and not other.dimension and not wanted.column.cell.part


def _titles_link(choice: Choice, shortlist: list[Candidate], choices: list[Choice]) -> Choice:
    """A record's address is where its title leads."""
    title = next((each.best for each in choices if each.query.field.meaning.concept == "title"), None)
    if title is None or len(title.values) == 1 or choice.best.is_taught or choice.query.parent:
        return choice
    on_title = [each for each in shortlist if each.fill >= choice.best.fill and each.summary.overlaps(title.summary)]
    if not on_title or any(each.values == choice.best.values for each in on_title) or on_title[0].merit < _PLAUSIBLE:
        return choice
    return replace(choice, best=replace(on_title[0], precision=choice.best.precision), stand_ins=())


def _stand_ins(best: Candidate, shortlist: list[Candidate], least: float) -> tuple[Candidate, ...]:
    if len(best.values) == 1:
        twins = (each for each in shortlist if each.summary.keys == best.summary.keys and each.precision >= least)
        return tuple(each for each in twins if bool(each.column.path) != bool(best.column.path))[:1]
    keys, chosen = list(best.summary.keys), list[Candidate]()
    for each in shortlist:
        pairs = list(zip(keys, each.summary.keys, strict=True))
        shared = [ours == theirs for ours, theirs in pairs if ours is not None and theirs is not None]
        fills_a_gap = any(ours is None and theirs is not None for ours, theirs in pairs)
        # A record that lacks the label lacks the value, and what stands in its place is another fact.
        is_by_place = each.column.is_above or (best.has_one_label and best.labelling > NAMED and not each.has_one_label)
        is_likely = each.precision >= max(least, _STAND_IN_PRECISION) and not is_by_place
        if fills_a_gap and is_likely and all(shared) and len(chosen) < _MOST_STAND_INS:
            chosen.append(each)
            keys = [theirs if ours is None else ours for ours, theirs in pairs]
    return tuple(chosen)
