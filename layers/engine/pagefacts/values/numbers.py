"""Picks the number that a field means, where a text holds several."""

import re
from collections import defaultdict
from collections.abc import Sequence

from pagefacts.schema import Field, Kind
from pagefacts.values.calendar_words import UNITS
from pagefacts.values.context import Machine
from pagefacts.values.labels import closeness
from pagefacts.values.numerals import Number, find_numbers
from pagefacts.values.patterns import lazy
from pagefacts.values.prices import choose_price, is_free, with_cents_joined

_COUNTS = frozenset({"comments", "reviews", "views", "points", "posts"})
_PLAIN = lazy(r"([$€£]?)([0-9]{1,15}|[1-9][0-9]{0,2},[0-9]{3}(?=\.))(\.[0-9]{1,2})?")
_PLAIN_EUROS = lazy(r"([0-9]{1,15}),([0-9]{2}) ?€")
_SCIENTIFIC = lazy(r"[+-]?\d{1,40}(?:\.\d{1,40})?[eE][+-]?\d{1,2}")
_YEAR = lazy(r"(?<![\d.,$€£])(?:1[5-9]|20)\d\d(?!\d)|(?<=\d\.)(?:19|20)\d\d(?!\d)")
_RANGE_GAP = lazy(
    r"[^\d\s]{0,8}(?: [^\d\s]{1,6}){0,2}? ?(?:[-–—~〜]|\b(?:to|and|à|a|et|bis|und|y|hasta|até|tot)\b) ?[^\d\s]{0,4} ?",
    re.IGNORECASE,
)
_SCALE_END = lazy(r"(?:/|\b(?:of|sur|von|de|su|van|em)) ?$", re.IGNORECASE)
_WORD_AFTER = lazy(r"\+?\)? ?([^\W\d_]{2,30}+)(?! ?:)(?: ([^\W\d_]{2,30}+)(?! ?:))?")
_WORD_BEFORE = lazy(r"([^\W\d_]{2,30}) ?[:(]? ?$")


def read_numbers(texts: Sequence[str], field: Field) -> list[int | float | None]:
    numbers = [_choose(text, field) if text else None for text in texts]
    if field.kind is Kind.INTEGER:
        return [int(n.value) if n is not None and n.value == int(n.value) else None for n in numbers]
    marks: dict[str, set[str]] = defaultdict(set)
    if any(number and number.doubtful_mark for number in numbers):
        # By currency, since a list in several currencies may be in several locales too.
        for number, text in zip(numbers, texts, strict=True):
            if number and number.decimal_mark and not isinstance(text, Machine):
                marks[number.currency].add(number.decimal_mark)
    return [None if number is None else _settled(number, marks[number.currency], field) for number in numbers]


def _settled(number: Number, decimal_marks: set[str], field: Field) -> float:
    is_stars = field.meaning.concept == "rating" and not field.name.endswith("s") and number.value <= 5000
    if number.doubtful_mark and (decimal_marks == {number.doubtful_mark} or (is_stars and number.doubtful_mark == ".")):
        return number.value / 1000
    return float(number.value)


def _choose(text: str, field: Field) -> Number | None:
    if plain := _PLAIN.fullmatch(text):
        currency, whole, cents = plain.groups()
        value = float(whole.replace(",", "") + cents) if cents else int(whole)
        return Number(value, 0, len(text), currency, decimal_mark="." if cents else "")
    if plain := _PLAIN_EUROS.fullmatch(text):
        return Number(float(f"{plain[1]}.{plain[2]}"), 0, len(text), "€", decimal_mark=",")
    if _SCIENTIFIC.fullmatch(text) and (isinstance(text, Machine) or not text.isalnum()):  # `12E3` may be a code.
        return Number(float(text), 0, len(text))
    meaning = field.meaning
    if meaning.words[-1:] == ("year",) and (year := _YEAR.search(text)):
        return Number(int(year[0]), *year.span())
    if meaning.is_money:
        text = with_cents_joined(text)
    numbers = find_numbers(text)
    if meaning.concept in _COUNTS:
        numbers = [number for number in numbers if not _is_span_of_time(text, number)]
    if not numbers:
        return Number(0, 0, len(text)) if meaning.is_money and is_free(text) else None
    chosen = choose_price(text, numbers, field) if meaning.is_money else _named(text, numbers, field)
    if chosen is None or len(numbers) == 1:
        return chosen
    return _range_end(text, numbers, numbers.index(chosen), "max" in meaning.modifiers)


def _is_span_of_time(text: str, number: Number) -> bool:
    after = _WORD_AFTER.match(text, number.end)
    return after is not None and after[1].lower() in UNITS


def _named(text: str, numbers: list[Number], field: Field) -> Number:
    """The number beside a word for the field, as in `4.5 (120 reviews)` or `Replies: 3 Views: 90`, else the first."""
    if len(numbers) == 1:
        return numbers[0]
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


def _range_end(text: str, numbers: list[Number], index: int, wants_high: bool) -> Number:
    for at in (index, index - 1):
        if 0 <= at < len(numbers) - 1:
            low, high = numbers[at : at + 2]
            if low.value <= high.value and _RANGE_GAP.fullmatch(text, low.end, high.start):
                return high if wants_high else _scaled_like(low, high)
    return numbers[index]


def _scaled_like(low: Number, high: Number) -> Number:
    """`80-100k` starts at 80,000, but `900-1.2k` at 900."""
    scaled = float(f"{low.value:f}e{high.exponent}")
    return low._replace(value=scaled) if high.exponent and not low.exponent and scaled <= high.value else low
