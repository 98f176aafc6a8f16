"""Giving each field its locators, best score first, with no two fields on the same values."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from pagefacts.learning.lists.candidates import Candidate, is_plain_text, typed_values
from pagefacts.learning.lists.roles import Role
from pagefacts.learning.model import logistic, softmax
from pagefacts.plans.model import Locator
from pagefacts.values import Context
from pagefacts.vocabulary import words

_CONTENDERS = 6
_MOST_TRADERS = 20
_MOST_FALLBACKS = 3
_SAME_VALUES = 0.75
_TIE = 1.5
_FALLBACK_MARGIN = 2.5
_COVERAGE_SIGNALS = ("coverage", "required-coverage", "full", "most", "few", "rare", "variety", "all-differ")


@dataclass
class Choice:
    role: Role
    best: Candidate
    values: list[Any]
    """Typed, with what the fallbacks add."""
    probability: float
    """The share of its values that the other candidates, and the chance that there is none, expect to be right."""
    fallbacks: list[Candidate] = field(default_factory=list)
    default: bool | None = None
    is_toss_up: bool = False
    """Whether an example's value stands in another column too, which nothing else makes less likely."""

    @property
    def coverage(self) -> float:
        return 1 - self.values.count(None) / len(self.values)

    @property
    def locators(self) -> tuple[Locator, ...]:
        default = [] if self.default is None else [Locator("self", accessor=f"constant:{str(self.default).lower()}")]
        return (*(each.option.locator for each in (self.best, *self.fallbacks)), *default)


def assign(candidates: Mapping[Role, list[Candidate]], context: Context) -> dict[str, Choice]:
    chosen: dict[str, Choice] = {}
    open_roles = dict(candidates)
    offers = {role: _offer(role, found, context) for role, found in candidates.items() if found}
    seekers: dict[Any, set[Role]] = defaultdict(set)
    for role, found in candidates.items():
        for value in set().union(*[each.values for each in found]) - {None}:
            seekers[value].add(role)
    while offers:
        winner = max(offers.values(), key=lambda offer: (round(offer.probability, 1), offer.best.score))
        _add_fallbacks(winner, open_roles.pop(winner.role), chosen.values(), context)
        chosen[winner.role.field.path] = offers.pop(winner.role)
        # A doubtful field must not take its values from a field that could use them.
        taken = (*winner.values, *winner.best.values) if winner.probability > 0.3 and not winner.is_toss_up else ()
        rivals = set[Role]().union(*[seekers.get(value, ()) for value in taken])
        for role in [role for role in open_roles if role in rivals]:
            free = _left_by(winner, role, open_roles[role])
            if len(free) < len(open_roles[role]):
                open_roles[role] = free
                del offers[role]
                offers |= {role: _offer(role, free, context)} if free else {}
    return _uncrossed(chosen, candidates, context)


def _left_by(winner: Choice, role: Role, candidates: list[Candidate]) -> list[Candidate]:
    """An example may ask for the same values twice. A taught field gives way only to a named one, and only if it has
    another place that is about as good."""
    free = [each for each in candidates if not clashes(role, each, winner)]
    has_other = any(each.taught and each.score > candidates[0].score - _TIE for each in free)
    if has_other and "named" in winner.best.signals:
        return free
    return [each for each in candidates if each.taught or each in free]


def _uncrossed(
    chosen: dict[str, Choice], candidates: Mapping[Role, list[Candidate]], context: Context
) -> dict[str, Choice]:
    """Best first can give one field the values that suit another better. Two trade if together they gain by it."""
    for first, second in combinations(list(chosen) if len(chosen) <= _MOST_TRADERS else (), 2):
        pair = (chosen[first], chosen[second])
        if pair[0].role.family != pair[1].role.family or min(each.probability for each in pair) < 0.3:
            continue
        traded = [_giving(other.best.values, candidates[each.role]) for each, other in (pair, pair[::-1])]
        if traded[0] and traded[1] and traded[0].score + traded[1].score > pair[0].best.score + pair[1].best.score:
            for choice, best in zip(pair, (traded[0], traded[1]), strict=True):
                probability = min(choice.probability, logistic(best.score))
                chosen[choice.role.field.path] = Choice(
                    choice.role, best, _typed(choice.role, best, context), probability
                )
    return chosen


def _giving(values: Sequence[Any], candidates: list[Candidate]) -> Candidate | None:
    return next((each for each in candidates if each.values == values), None)


def _offer(role: Role, candidates: list[Candidate], context: Context) -> Choice:
    shares = softmax([0.0, *(candidate.score for candidate in candidates)])[1:]
    contenders = [
        (candidate, _typed(role, candidate, context), share)
        for candidate, share in zip(candidates[:_CONTENDERS], shares, strict=False)
        if share > 0.01 or candidate is candidates[0]
    ]
    support = [sum(share * _agreement(values, other) for _, other, share in contenders) for _, values, _ in contenders]
    candidate, values, _ = contenders[support.index(max(support))]
    precision = sum(share * _precision(values, other) for _, other, share in contenders)
    rivals = [other for each, other, _ in contenders if _ties_with(role, candidate, each)]
    is_toss_up = any(_precision(values, other) <= _SAME_VALUES for other in rivals)
    return Choice(role, candidate, values, precision, is_toss_up=is_toss_up)


def _ties_with(role: Role, best: Candidate, other: Candidate) -> bool:
    """Texts seldom coincide by chance, but small numbers and a table's cells do."""
    if not (best.taught and other.taught) or best.score - other.score > _TIE or "named" in best.signals:
        return False
    options = (best.option, other.option)
    may_coincide = role.family in ("number", "money") or all(each.column.kind == "column" for each in options)
    return may_coincide and not _shared(best.option.elements, other.option.elements)


def _typed(role: Role, candidate: Candidate, context: Context) -> list[Any]:
    return typed_values(candidate.option, role.field, context) if is_plain_text(role) else list(candidate.values)


def _shared(ours: Sequence[Any], theirs: Sequence[Any]) -> int:
    return sum([value is not None and value == other for value, other in zip(ours, theirs, strict=True)])


def _agreement(ours: Sequence[Any], theirs: Sequence[Any]) -> float:
    return 2 * _shared(ours, theirs) / max(1, 2 * len(ours) - ours.count(None) - theirs.count(None))


def _precision(ours: Sequence[Any], theirs: Sequence[Any]) -> float:
    return _shared(ours, theirs) / max(1, len(ours) - ours.count(None))


def clashes(role: Role, candidate: Candidate, taken: Choice) -> bool:
    if role.family != taken.role.family and {role.family, taken.role.family} != {"number", "money"}:
        return False
    if (role.field.meaning.modifiers ^ taken.role.field.meaning.modifiers) & {"max"}:
        return False
    if role.family == "boolean" or "currency" in (role.concept, taken.role.concept):
        return False
    if role.family in ("number", "money", "date"):
        # Two counts or two dates may be equal by chance, so they must come from one element too.
        same_place = _shared(candidate.option.elements, taken.best.option.elements) > 0
        if not same_place and len(set(candidate.values)) < 4:
            return False
    return max(_precision(candidate.values, other) for other in (taken.values, taken.best.values)) > _SAME_VALUES


def _add_fallbacks(choice: Choice, candidates: list[Candidate], others: Collection[Choice], context: Context) -> None:
    """Locators for the records whose markup differs: they fill gaps, and agree wherever both give a value."""
    role, best = choice.role, choice.best
    if role.family == "boolean":
        return _add_default(choice)
    weights = role.weights
    for candidate in candidates[:25]:
        if None not in choice.values or len(choice.fallbacks) == _MOST_FALLBACKS:
            break
        as_if_covering = candidate.score + sum(
            weights.get(name, 0.0) * (best.signals.get(name, 0.0) - candidate.signals.get(name, 0.0))
            for name in _COVERAGE_SIGNALS
        )
        if candidate is best or max(candidate.score, as_if_covering) < max(0.5, best.score - _FALLBACK_MARGIN):
            continue
        values = _typed(role, candidate, context)
        both = [
            (ours, theirs) for ours, theirs in zip(choice.values, values, strict=True) if None not in (ours, theirs)
        ]
        added = [theirs if ours is None else None for ours, theirs in zip(choice.values, values, strict=True)]
        agrees = sum(ours == theirs for ours, theirs in both) >= 0.8 * len(both)
        agrees = agrees and (role.family != "number" or _worded_alike(best, candidate, added))
        agrees = agrees and (best.option.column.kind not in ("label", "column") or role.required)
        if agrees and added.count(None) < len(added) and not any(_shared(added, other.values) for other in others):
            choice.values = [
                theirs if ours is None else ours for ours, theirs in zip(choice.values, added, strict=True)
            ]
            choice.fallbacks.append(candidate)
    return None


def _worded_alike(best: Candidate, fallback: Candidate, added: list[Any]) -> bool:
    """`18 minutes ago` is no stand-in for a missing `12 comments`."""
    known = {word for text in best.option.texts for word in words(text)}
    raws = [raw for raw, value in zip(fallback.option.raws, added, strict=True) if value is not None]
    return all(known.issuperset(words(str(raw))) for raw in raws)


def _add_default(choice: Choice) -> None:
    """A badge that only some records wear says the opposite of those without it."""
    answers = {value for value in choice.values if value is not None}
    if len(answers) == 1 and None in choice.values:
        choice.default = not answers.pop()
        choice.values = [choice.default if value is None else value for value in choice.values]
