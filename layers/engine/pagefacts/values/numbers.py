"""Picks the number that a field means, where a text holds several."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from pagefacts.schema import Field, Kind
from pagefacts.semantics import names, words
from pagefacts.values.bounds import is_lower_bound, is_upper_bound, range_end
from pagefacts.values.context import Context, Machine
from pagefacts.values.labels import closeness
from pagefacts.values.measures import along_axis, best_spelling, in_unit, is_exact
from pagefacts.values.negatives import with_minus_for_brackets, with_signs
from pagefacts.values.numerals import Number, find_numbers
from pagefacts.values.patterns import lazy
from pagefacts.values.prices import choose_price, is_free, is_in_currency_of, with_cents_joined
from pagefacts.values.quantities import Quantity, find_quantities, is_duration_in_parts, with_plain_figures
from pagefacts.values.scales import EXPONENTS, scale_at
from pagefacts.values.spelled import with_plain_fractions
from pagefacts.values.units import Unit, find_unit, unit_asked_by, unit_named

_COUNTS = frozenset({"comments", "reviews", "views", "points", "posts"})
_PORTIONS = frozenset({"quantity", "qty", "amount"})
_PLAIN = lazy(r"([$€£]?)([0-9]{1,15}|[1-9][0-9]{0,2},[0-9]{3}(?=\.))(\.[0-9]{1,2})?")
_PLAIN_EUROS = lazy(r"([0-9]{1,15}),([0-9]{2}) ?€")
_COUNTED = lazy(r"([0-9]{1,9}) ([A-Za-z]{4,20})")
_SCIENTIFIC = lazy(r"[+-]?\d{1,40}(?:\.\d{1,40})?[eE][+-]?\d{1,2}")
_YEAR = lazy(r"(?<![\d.,$€£])(?:1[5-9]|20)\d\d(?!\d)|(?<=\d\.)(?:19|20)\d\d(?!\d)")
_SCALE_END = lazy(r"(?:/|\b(?:of|sur|von|de|su|van|em)) ?$", re.IGNORECASE)
_SCALE_FIRST = lazy(r" ?(?:つ星のうち|[点點]満点|段階|점 ?만점|[颗顆]星中|(?:yıldız )?üzerinden|में से|-b[őó]l)")
_FULL_MARKS = ("满分", "滿分", "満点", "Out of ")
_WORD_AFTER = lazy(r"\+?\)? ?([^\W\d_]{2,30}+)(?! ?:)(?: ([^\W\d_]{2,30}+)(?! ?:))?")
_WORD_BEFORE = lazy(r"([^\W\d_]{2,30}) ?[:(]? ?$")
_DURATION_WORDS = frozenset({"time", "duration", "runtime", "length", "dauer", "duree", "duracion", "durata"})
_THREE_DECIMAL_COUNTRIES = ("-kw", "-bh", "-om", "-jo")
_STEPS_IN_NAMES = {"cent": -2} | {word: EXPONENTS[word] for word in "k thousand lakh million crore bn billion".split()}


def read_numbers(texts: Sequence[str], field: Field, context: Context, label: str = "") -> list[int | float | None]:
    """`label` is what the page calls these values, which may hold their unit."""
    unit = unit_asked_by(field) or _minutes_if_durations(texts, field)
    if unit is None:
        numbers = [_choose(text, field, context) if text else None for text in texts]
        numbers = _settled(with_signs(numbers, texts, field, context.language), texts, field, context)
        step = _step_named_by(field.meaning.words)
        values = [number and (_in_steps(number, step, field) if step else number.value) for number in numbers]
    else:
        measures = [_measure(text, field, unit, label, context) if text else None for text in texts]
        numbers = with_signs([measure and measure.number for measure in measures], texts, field, context.language)
        values = [
            _converted(Quantity(number, measure.unit), unit, field) if number and measure else None
            for number, measure in zip(_settled(numbers, texts, field, context), measures, strict=True)
        ]
    if field.kind is Kind.INTEGER:
        return [int(value) if value is not None and value == int(value) else None for value in values]
    return [None if value is None else float(value) for value in values]


def _minutes_if_durations(texts: Sequence[str], field: Field) -> Unit | None:
    """`PT1H20M` and `1 h 20 min` are no one number until they have a unit."""
    is_duration = not _DURATION_WORDS.isdisjoint(field.meaning.words) and any(map(is_duration_in_parts, texts))
    return unit_named("minute") if is_duration else None


def _settled(numbers: list[Number | None], texts: Sequence[str], field: Field, context: Context) -> list[Number | None]:
    """With each lone separator taken as decimal where the other values or the field show that it is."""
    if not any(number and number.doubtful_mark for number in numbers):
        return numbers
    # By currency, since a list in several currencies may be in several locales too.
    marks: dict[str, set[str]] = defaultdict(set)
    for number, text in zip(numbers, texts, strict=True):
        if number and number.decimal_mark and not isinstance(text, Machine):
            marks[number.currency].add(number.decimal_mark)
    if field.meaning.is_money and context.language.endswith(_THREE_DECIMAL_COUNTRIES):
        marks[""].add(".")
    return [
        number._replace(value=number.value / 1000) if number and _is_decimal(number, marks, field) else number
        for number in numbers
    ]


def _is_decimal(number: Number, marks: dict[str, set[str]], field: Field) -> bool:
    if not number.doubtful_mark or field.kind is Kind.INTEGER:
        return False
    is_stars = field.meaning.concept == "rating" and not field.name.endswith("s") and number.value <= 5000
    return marks[number.currency] == {number.doubtful_mark} or (is_stars and number.doubtful_mark == ".")


def _step_named_by(name: tuple[str, ...]) -> int:
    """The power of ten in which `revenue_millions` or `price_cents` counts."""
    return _STEPS_IN_NAMES.get(name[-1], 0) if len(name) > 1 and "per" not in name else 0


def _in_steps(number: Number, step: int, field: Field) -> int | float:
    """A small bare number is taken to be in those steps already."""
    if step < 0:
        is_in_ones = field.meaning.is_money and bool(number.currency or number.decimal_mark)
    else:
        is_in_ones = bool(number.exponent) or abs(number.value) >= 10**step
    return float(f"{number.value:f}e{-step}") if is_in_ones else number.value


def _converted(quantity: Quantity, wanted: Unit, field: Field) -> int | float:
    value = in_unit(quantity, wanted).value
    # Pounds never come to whole grams, and the page's figure was rounded to begin with.
    return round(value) if field.kind is Kind.INTEGER and not is_exact(quantity.unit, wanted) else value


def _measure(text: str, field: Field, wanted: Unit, label: str, context: Context) -> Quantity | None:
    if _SCIENTIFIC.fullmatch(text) and isinstance(text, Machine):
        return Quantity(Number(float(text), 0, len(text)), None)
    text = with_plain_figures(with_minus_for_brackets(text, context.language), wanted)
    quantities = along_axis(text, find_quantities(text, wanted, label, context.language), field)
    if not quantities:
        return None
    numbers = [in_unit(quantity, wanted) for quantity in quantities]
    ends = field.meaning.modifiers
    if wanted.name == "minute" and field.meaning.words[-1:] == ("min",):
        ends -= {"min"}
    chosen = _wanted_end(text, numbers, _named(text, numbers, field), ends)
    if chosen is None:
        return None
    quantity = next(each for each in quantities if each.number.start == chosen.start)
    return best_spelling(quantity, quantities, wanted)


def _plain(text: str) -> Number | None:
    if plain := _PLAIN.fullmatch(text):
        currency, whole, cents = plain.groups()
        value = float(whole.replace(",", "") + cents) if cents else int(whole)
        return Number(value, 0, len(text), currency, decimal_mark="." if cents else "")
    if plain := _PLAIN_EUROS.fullmatch(text):
        return Number(float(f"{plain[1]}.{plain[2]}"), 0, len(text), "€", decimal_mark=",")
    return None


def _choose(text: str, field: Field, context: Context) -> Number | None:
    if plain := _plain(text):
        return plain if len(field.meaning.words) < 2 or is_in_currency_of(plain, field) else None
    if (
        (counted := _COUNTED.fullmatch(text))
        and field.meaning.concept in _COUNTS
        and _is_plain_noun(counted[2], context.language)
    ):
        return Number(int(counted[1]), *counted.span(1))
    if _SCIENTIFIC.fullmatch(text) and (isinstance(text, Machine) or not text.isalnum()):  # `12E3` may be a code.
        return Number(float(text), 0, len(text))
    meaning = field.meaning
    if meaning.words[-1:] == ("year",) and (year := _YEAR.search(text)):
        return Number(int(year[0]), *year.span())
    if meaning.is_money:
        text = with_cents_joined(text)
    if not _PORTIONS.isdisjoint(meaning.words) and not isinstance(text, Machine):
        text = with_plain_fractions(text)
    text = with_minus_for_brackets(text, context.language)
    numbers = find_numbers(text, context.language)
    if meaning.concept in _COUNTS:
        numbers = [number for number in numbers if not _is_span_of_time(text, number)]
    elif meaning.concept == "rating":
        numbers = [number for number in numbers if not _counts_reviews(text, number)]
    if not numbers:
        return Number(0, 0, len(text)) if meaning.is_money and is_free(text) else None
    chosen = choose_price(text, numbers, field) if meaning.is_money else _named(text, numbers, field)
    return chosen and _wanted_end(text, numbers, chosen, meaning.modifiers)


@lru_cache(maxsize=1024)
def _is_plain_noun(word: str, language: str) -> bool:
    return not scale_at(word, 0, language) and not find_unit(word, 0, "time", foreign=False)


def _wanted_end(text: str, numbers: list[Number], chosen: Number, modifiers: frozenset[str]) -> Number | None:
    wants_low, wants_high = "min" in modifiers, "max" in modifiers
    if len(numbers) > 1 and (end := range_end(text, numbers, numbers.index(chosen), wants_high)):
        return end
    if wants_low == wants_high:
        return chosen
    is_other, is_wanted = (is_upper_bound, is_lower_bound) if wants_low else (is_lower_bound, is_upper_bound)
    if not is_other(text, chosen):
        return chosen
    return next((n for n in numbers[:8] if n.currency == chosen.currency and n != chosen and is_wanted(text, n)), None)


def _is_span_of_time(text: str, number: Number) -> bool:
    found = find_unit(text, number.end, "time", foreign=not text.isascii())
    return found is not None and found.value.dimension == "time"


def _counts_reviews(text: str, number: Number) -> bool:
    after = _WORD_AFTER.match(text, number.end) if not number.decimal_mark else None
    return any(names(stem, "reviews") and not names(stem, "rating") for stem in (words(after[1]) if after else ()))


def _named(text: str, numbers: list[Number], field: Field) -> Number:
    """The number beside a word for the field, as in `4.5 (120 reviews)` or `Replies: 3 Views: 90`, else the first."""
    if len(numbers) == 1:
        return numbers[0]
    if _SCALE_FIRST.match(text, numbers[0].end) or text.endswith(_FULL_MARKS, 0, numbers[0].start):
        numbers = numbers[1:]  # `5つ星のうち4.3` states its scale first.
    ends_in_a_number = numbers[-1].end == len(text)
    # The 5 of `4.5 out of 5 stars` is a scale, not a value.
    numbers = [numbers[0], *(n for n in numbers[1:8] if not _SCALE_END.search(text, max(0, n.start - 6), n.start))]
    if field.meaning.concept == "reviews" and len(numbers) > 1 and numbers[0].decimal_mark and not numbers[0].exponent:
        numbers = numbers[1:]  # The rating that a count of reviews follows.
    labels_lead = text[0].isalpha() and (ends_in_a_number or not text[-1].isalpha())
    beside: list[list[tuple[Number, str]]] = [[], []]
    for number in numbers:
        if after := _WORD_AFTER.match(text, number.end):
            beside[labels_lead] += [(number, word) for word in after.groups() if word]
        if label := _WORD_BEFORE.search(text, max(0, number.start - 32), number.start):
            beside[not labels_lead].append((number, label[1]))
    ranked = [(closeness(word, field), number) for number, word in beside[0] + beside[1]]
    return max([(0, numbers[0]), *ranked], key=lambda pair: pair[0])[1]
