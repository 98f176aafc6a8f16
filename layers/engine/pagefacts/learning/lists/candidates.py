"""Every option of a sample, read and scored for one field."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pagefacts.learning.lists.hints import Hints, hints_of
from pagefacts.learning.lists.landmarks import Landmarks
from pagefacts.learning.lists.name_signals import name_signals
from pagefacts.learning.lists.option_signals import placement_signals
from pagefacts.learning.lists.options import Option, sturdiest
from pagefacts.learning.lists.role_signals import role_signals
from pagefacts.learning.lists.roles import Role
from pagefacts.learning.lists.sample import Sample
from pagefacts.learning.lists.totals import Count
from pagefacts.learning.lists.value_signals import FAMILY_SIGNALS, spread_signals
from pagefacts.learning.lists.vetoes import is_mere_guess, may_be_text, slides, without_other_headers
from pagefacts.learning.model import Signals, weigh
from pagefacts.plans.tables import MAX_COLUMNS
from pagefacts.schema import Field, Kind
from pagefacts.values import Context, Machine, find_date, read_column

_FIGURE = re.compile(r"\d")
_CAPTIONED = ":"
"""Stands among the words for any caption."""
_MOST_CAPTIONS = 2 * MAX_COLUMNS


@dataclass(eq=False)
class Candidate:
    option: Option
    values: Sequence[Any]
    """Typed, except that plain text stays as the page has it."""
    signals: Signals
    score: float
    taught: bool = False


class Judge:
    """Scores a sample's options, working out once what does not depend on the field."""

    def __init__(self, sample: Sample, context: Context, taught: frozenset[str], is_wide: bool) -> None:
        self.sample = sample
        self.context = context
        self._taught = taught
        """The paths that an example shows, for which any option may turn out right."""
        self._is_wide = is_wide
        """With many fields, scoring every option for each is too slow, so names are compared first."""
        self._hints: dict[Option, Hints] = {}
        self._by_word: dict[tuple[Option, ...], dict[str, list[int]]] = {}
        self._landmarks = Landmarks(sample)
        self._text_signals: dict[Option, Signals] = {}

    def candidates(self, role: Role, options: Sequence[Option] | None = None) -> list[Candidate]:
        """Best first."""
        is_taught = role.field.path in self._taught
        options = self.sample.options_for(role.field) if options is None else options
        if self._is_wide and not role.concept and not is_taught:
            options = self._named_among(options, role)
        if is_taught and not role.required:
            options = [option for option in options if not slides(option)]
        found = [self._candidate(role, option, values) for option, values in self._readings(role, options)]
        if not is_taught:
            found = [each for each in found if not is_mere_guess(role, each.signals)]
            kept = without_other_headers(role, [each.option for each in found])
            found = [each for each in found if each.option in kept]
        if role.family == "date":
            found = _compared_dates(role, found)
        return sorted(found, key=lambda candidate: -candidate.score)

    def _readings(self, role: Role, options: Sequence[Option]) -> list[tuple[Option, Sequence[Any]]]:
        if is_plain_text(role):
            return [(option, option.raws) for option in options if may_be_text(option, role)]
        alike: dict[tuple[Any, ...], list[Option]] = {}
        for option in options:
            if role.family == "date" and not _shows_a_date(option, self.context):
                continue
            values = typed_values(option, role.field, self.context)
            if values.count(None) < len(values):
                alike.setdefault(tuple(values), []).append(option)
        return [(sturdiest(same), values) for values, same in alike.items()]

    def _hints_of(self, option: Option) -> Hints:
        if option not in self._hints:
            self._hints[option] = hints_of(option.stands_for or option, self.sample.records)
        return self._hints[option]

    def _named_among(self, options: Sequence[Option], role: Role) -> list[Option]:
        """Those that have a word of the field's. A caption may say it in other ways, so a table's are all kept."""
        key = tuple(options)
        if key not in self._by_word:
            self._by_word[key] = defaultdict(list)
            for place, (tiers, caption) in enumerate(map(self._hints_of, options)):
                for word in set[str]().union(*[tier.words for tier in tiers.values()], [_CAPTIONED] if caption else []):
                    self._by_word[key][word].append(place)
        by_word = self._by_word[key]
        places = {place for word in role.cues for place in by_word.get(word, ())}
        return [options[place] for place in sorted(places.union(by_word[_CAPTIONED][:_MOST_CAPTIONS]))]

    def _candidate(self, role: Role, option: Option, values: Sequence[Any]) -> Candidate:
        shared = self._text_signals.get(option) if is_plain_text(role) else None
        if shared is None:
            placed = option.stands_for or option
            signals = placement_signals(placed, self._landmarks) | spread_signals(values)
            signals |= FAMILY_SIGNALS[role.family](option, values, self._landmarks, self.context)
            shared = {name: value for name, value in signals.items() if value}
            if is_plain_text(role):
                self._text_signals[option] = shared
        signals = shared | name_signals(role, self._hints_of(option))
        signals |= role_signals(role, option, values, signals)
        return Candidate(option, values, signals, weigh(signals, role.weights))


def _compared_dates(role: Role, found: list[Candidate]) -> list[Candidate]:
    """`2 hours ago` gives way to the exact time beside it, and an end date should be the later of two."""
    exact = [each for each in found if each.signals.get("relative", 0) < 0.5]
    found = [each for each in found if each in exact or not any(_is_beside(each, other) for other in exact)]
    if any(each.signals["coverage"] > 0.8 and "by-heading" not in each.signals for each in exact):
        # Records that have dates of their own do not share the page's.
        found = [each for each in found if not ("by-heading" in each.signals and "constant" in each.signals)]
    side = "end" if role.field.meaning.modifiers & {"end", "max"} else "start"
    for each in exact:
        gaps = [
            (ours > theirs) - (ours < theirs)
            for other in exact
            for ours, theirs in zip(each.values, other.values, strict=True)
            if ours and theirs and ours != theirs
        ]
        if gaps:
            each.signals[f"later-for-{side}"] = sum(gaps) / len(gaps)
            each.score = weigh(each.signals, role.weights)
    return found


def _shows_a_date(option: Option, context: Context) -> bool:
    """Most texts are no dates, which the first and last of those with figures, and of those without, will show."""
    if option.accessor == "text" and any(each and each.count(Count.DATES) for each in option.elements):
        return True
    distinct = dict.fromkeys(option.texts)
    with_figures = [text for text in distinct if _FIGURE.search(text)]
    others = [text for text in distinct if text not in with_figures]
    probes = {text for texts in (with_figures, others) for text in (*texts[:2], *texts[-1:])}
    return any(find_date(Machine(text), context) for text in probes)


def _is_beside(relative: Candidate, exact: Candidate) -> bool:
    pairs = [(a, b) for a, b in zip(relative.option.elements, exact.option.elements, strict=True) if a]
    return exact.option.accessor.startswith("attr") and all(b and (a.holds(b) or b.holds(a)) for a, b in pairs)


def is_plain_text(role: Role) -> bool:
    field = role.field
    return role.family == "text" and field.kind is Kind.STRING and not field.enum and role.concept != "currency"


def typed_values(option: Option, field: Field, context: Context) -> list[Any]:
    if not field.many:
        return read_column(option.raws, field, context)
    arrays = ([raw] if isinstance(raw, str) else raw or [] for raw in option.raws)
    return [tuple(item for item in read_column(array, field, context) if item is not None) or None for array in arrays]
