"""One column for each field at most, best first, and never the same values for two."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import eq

from pagefacts.learning.candidates import Candidate
from pagefacts.learning.queries import Query
from pagefacts.learning.signals.of_values import Summary
from pagefacts.schema import Kind
from pagefacts.semantics import words
from pagefacts.values import Context, find_date

TAUGHT_CONFIDENCE = 0.97
_NAMED = 0.45
_A_FEW = math.log(3)
_MOST_STAND_INS = 2
_STAND_IN_PRECISION = 0.7
_ONE_CURRENCY = 0.9
_MIDNIGHT = "T00:00:00"
_OPENING = 60
_NEARLY = 0.1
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
    candidates = [
        _with_one_currency(own) if query.field.meaning.concept == "currency" else _named_outright(query, own)
        for query, own in zip(queries, candidates, strict=True)
    ]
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
        own[0] = _fullest(_labelled_twin(_steadiest(own), own), shortlists[query], query)
        own[0] = _tightest(_own_element(own[0], shortlists[query]), shortlists[query], query)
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


def _with_one_currency(own: list[Candidate]) -> list[Candidate]:
    """Where every amount of a record is in one currency, it does not matter which of them it is read from."""
    if any(len(set(keys) - {None}) > 1 for keys in zip(*(each.summary.keys for each in own), strict=True)):
        return own
    return [
        replace(each, merit=max(each.merit, each.fill / 2), precision=max(each.precision, _ONE_CURRENCY))
        for each in own
    ]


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
        best.naming < max(_NAMED, each.naming + 0.1)
        and not each.column.cell.part
        and each.around.header != best.around.header
        and each.summary.keys != best.summary.keys
        for each in own[1:]
    )


def _collide(query: Query, taken: Candidate, other: Query, wanted: Candidate) -> bool:
    ours, theirs = taken.summary, wanted.summary
    is_one_place = _overlap(ours, theirs)
    if ours.keys != theirs.keys:
        return is_one_place and _belongs_to(query, other, wanted)
    if query.field.kind is Kind.STRING and len(str(ours.keys[0])) > 12:
        return True
    # Short values may be equal by chance, unless they vary together down a list.
    is_one_path = bool(taken.column.path) and taken.column.path == wanted.column.path
    is_range = {"min", "max"} <= query.field.meaning.modifiers | other.field.meaning.modifiers
    is_chance = is_range or query.field.kind is Kind.BOOLEAN
    return not is_chance and (is_one_place or is_one_path or len(set(ours.keys)) > 2)


def _overlap(one: Summary, other: Summary) -> bool:
    return one.place[0] < other.place[1] and other.place[0] < one.place[1]


def _belongs_to(query: Query, other: Query, wanted: Candidate) -> bool:
    """A link on an author's name is the author's, and a figure in a title measures nothing that it does not name."""
    concept = query.field.meaning.concept
    if concept == "author":
        return other.field.meaning.concept == "url" and not other.parent
    is_unknown_amount = other.field.kind in (Kind.NUMBER, Kind.INTEGER) and not other.field.meaning.concept
    return concept == "title" and is_unknown_amount and not other.dimension and not wanted.column.cell.part


def _named_outright(query: Query, shortlist: list[Candidate]) -> list[Candidate]:
    """Where a record's label is the field's very name, no value under another label is the field's."""

    def label(each: Candidate) -> tuple[str, ...]:
        is_steady = each.has_one_label and len(each.column.cells) > 1 and not each.column.path
        return words(each.around.header or each.around.label * is_steady)

    name = () if query.parent else words(query.field.name)
    named = next((each for each in shortlist if label(each) == name and each.column.cell.form != "clause"), None)
    if not name or named is None or shortlist[0].is_taught or label(best := shortlist[0]) == name:
        return shortlist
    # A column found by its place may have the label in some records and another in the rest.
    if not label(best) and words(best.around.label) != name:
        return shortlist
    trusted = replace(named, merit=best.merit, precision=best.precision)
    return [trusted, *(each for each in shortlist if each is not named and label(each) in ((), name))]


def _steadiest(own: list[Candidate]) -> Candidate:
    """Of columns that are nearly as good and mostly agree, the one that has the same markup in every record."""
    best = own[0]
    for other in () if best.is_taught or _is_uniform(best) else own[1:]:
        agreed = sum(map(eq, best.summary.keys, other.summary.keys)) / len(best.values)
        if other.merit > best.merit - _NEARLY and agreed >= 0.5 and other.fill >= best.fill and _is_uniform(other):
            return other
    return best


def _is_uniform(candidate: Candidate) -> bool:
    return len({cell.element.keys for cell in candidate.column.cells}) == 1


def _titles_link(choice: Choice, shortlist: list[Candidate], choices: list[Choice]) -> Choice:
    """A record's address is where its title leads."""
    title = next((each.best for each in choices if each.query.field.meaning.concept == "title"), None)
    if title is None or len(title.values) == 1 or choice.best.is_taught or choice.query.parent:
        return choice
    on_title = [each for each in shortlist if each.fill >= choice.best.fill and _overlap(each.summary, title.summary)]
    if not on_title or any(each.values == choice.best.values for each in on_title) or on_title[0].merit < _PLAUSIBLE:
        return choice
    return replace(choice, best=replace(on_title[0], precision=choice.best.precision), stand_ins=())


def _labelled_twin(best: Candidate, others: list[Candidate]) -> Candidate:
    """A column found by its place reads the next fact where a record lacks one. Found by its label, it does not."""
    for other in () if best.has_one_label or best.around.header else others:
        pairs = zip(best.summary.keys, other.summary.keys, strict=True)
        is_twin = all(theirs in (ours, None) for ours, theirs in pairs) and len(other.column.cells) > 1
        if (
            is_twin
            and other.has_one_label
            and other.naming > _NAMED
            and other.fill > best.fill / 2
            and other.around.label.isalpha()
        ):
            return other
    return best


def _own_element(best: Candidate, shortlist: list[Candidate]) -> Candidate:
    """What follows a heading runs on into the next record once it is gone. An element of its own does not."""
    if best.column.cell.form != "section" or len(best.values) == 1:
        return best
    twin = next((each for each in shortlist if each.column.cell.form == "text" and each.values == best.values), None)
    return replace(twin, merit=best.merit, precision=best.precision) if twin else best


def _tightest(best: Candidate, shortlist: list[Candidate], query: Query) -> Candidate:
    """An amount read out of a whole card is right only until a title has a number in it."""
    is_amount = query.field.kind in (Kind.NUMBER, Kind.INTEGER) or query.field.meaning.concept == "currency"
    if not is_amount or best.column.path or best.has_one_label or len(best.values) == 1:
        return best
    box = best.column.cells[0].element
    twins = [
        each
        for each in shortlist
        if each.values == best.values
        and each.column.cell.form == "text"
        and box.index <= each.column.cells[0].element.index < box.end
    ]
    tightest = max(twins, key=lambda each: each.column.cells[0].element.index, default=best)
    is_price_box = best.column.cell.form == "price" and "price" in (box.attrs.get("class") or "").lower()
    return best if is_price_box else replace(tightest, merit=best.merit, precision=best.precision)


def _fullest(best: Candidate, shortlist: list[Candidate], query: Query) -> Candidate:
    """The best column, unless another says the same and more: the time and zone, all the authors, the whole text."""
    is_rough = query.field.kind in (Kind.DATE, Kind.DATE_TIME) and _is_relative(best)

    def says_more(other: Candidate) -> bool:
        pairs = [(ours, theirs) for ours, theirs in zip(best.values, other.values, strict=True) if ours is not None]
        if not all(isinstance(ours, str) and isinstance(theirs, str) for ours, theirs in pairs):
            return False
        if is_rough:
            is_its_own = other.column.cell.form == "attribute" and _overlap(best.summary, other.summary)
            return is_its_own and not _is_relative(other)
        if query.field.kind is Kind.DATE_TIME:
            is_longer = len(other.column.cell.text) > len(best.column.cell.text) and other.values != best.values
            return is_longer and all(
                ours[:16] == theirs[:16] or (_MIDNIGHT in ours and ours[:10] == theirs[:10]) for ours, theirs in pairs
            )
        if other.column.cell.form == "joined" and query.is_like("person") > 0.5:
            return other.column.path == best.column.path
        if other.column.cell.form == "section" and query.field.meaning.concept in ("answer", "body") and len(pairs) > 1:
            return other.values != best.values and all(theirs.startswith(ours) for ours, theirs in pairs)
        is_prose = query.field.meaning.concept == "body" and other.column.cell.form == "prose"
        is_teaser = is_prose and any(each.column.path and each.values == best.values for each in shortlist)
        return is_teaser and all(
            ours[:_OPENING].rstrip(".…") in theirs and len(theirs) > 2 * len(ours) for ours, theirs in pairs
        )

    fuller = None if best.is_taught else next(filter(says_more, shortlist), None)
    return replace(fuller, precision=max(fuller.precision, best.precision)) if fuller else best


def _is_relative(candidate: Candidate) -> bool:
    """`2 years ago` is only roughly the day that its tooltip gives."""
    found = find_date(candidate.column.cell.text, Context())
    return found is not None and found.relative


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
        is_by_place = each.column.is_above or (
            best.has_one_label and best.labelling > _NAMED and not each.has_one_label
        )
        is_likely = each.precision >= max(least, _STAND_IN_PRECISION) and not is_by_place
        if fills_a_gap and is_likely and all(shared) and len(chosen) < _MOST_STAND_INS:
            chosen.append(each)
            keys = [theirs if ours is None else ours for ours, theirs in pairs]
    return tuple(chosen)
