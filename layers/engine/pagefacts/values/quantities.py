"""The amount that a text states, in the unit that a field asks for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagefacts.values.context import Machine
from pagefacts.values.locales import language_of, table
from pagefacts.values.numerals import Number, find_numbers
from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import Phrase, fold
from pagefacts.values.spelled import with_plain_counts, with_plain_fractions
from pagefacts.values.units import Unit, find_unit, unit_named

_PART = r"(?:(\d{1,9}(?:[.,]\d{1,9})?)%s)?"
_ISO_DURATION = lazy(
    "P(?=T?\\d)" + "".join(_PART % mark for mark in "YMWD") + "(?:T" + "".join(_PART % mark for mark in "HMS") + ")?"
)
_ISO_PARTS = ("year", "month", "week", "day", "hour", "minute", "second")
_HOURS_AND_MINUTES = lazy(r"\d ?(?:h|hrs?|hours?|std)\.?,? ?(?:and )?\d\d?(?: ?m|$)", re.IGNORECASE)
_STOPWATCH = lazy(r"(?<![\d:])(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(?![\d:]| ?[ap]\.?m\b)(?: ?(h|m))?", re.IGNORECASE)
_GLUED_CAPITAL = lazy(r"(?<=\d)[HMXD](?=\d)|(?<![A-Za-z])[WHDLBT](?=\d)")
_JOINS_PARTS = lazy(r"\.?,? ?(?:(?:and|et|und|y|e|en|i|и|og|och|a|&|\+) )?")
_SHARES_UNIT = lazy(
    r"(?: ?\(?[^\W\d]\)?)? ?(?:(?P<times>[x×х*])|[-–—~〜/]|to|bis|à|a|or|до) ?(?:[^\W\d][ :]{0,2})?", re.IGNORECASE
)
_UNIT_IN_LABEL = lazy(r"(?:, ?|[(\[]| in | en )(?=[^:,(\[]{1,24}$)")
_NAMES_A_THING = lazy(
    r" ?(?!(?:per|or|and|to|at|off|each|approx|max|min|avg|total|x|bis|pro|par|por|à)\b)[^\W\d]", re.IGNORECASE
)
_WORD = lazy(r" ?([^\W\d]+)")
_NEXT_SMALLER = {"hour": "minute", "minute": "second", "foot": "inch", "meter": "centimeter"}
_MOST_NUMBERS = 24


class Quantity(NamedTuple):
    number: Number
    """Its value is in `unit`, and its span holds all the parts of `1 h 20 min`."""
    unit: Unit | None


def is_duration_in_parts(text: str) -> bool:
    return bool(_ISO_DURATION.fullmatch(text) or _HOURS_AND_MINUTES.search(text))


def with_plain_figures(text: str, wanted: Unit) -> str:
    """Spells `PT1H20M`, `1:20:00`, `1 1/2` and `two-year` as numbers with units."""
    if wanted.dimension == "time" and (iso := _ISO_DURATION.fullmatch(text)):
        parts = [
            (float(part.replace(",", ".")), name) for part, name in zip(iso.groups(), _ISO_PARTS, strict=True) if part
        ]
        return Machine(f"{sum(wanted.express(value, unit_named(name)) for value, name in parts):.9f} {wanted.name}")
    plain = _GLUED_CAPITAL.sub(lambda letter: letter[0].lower(), text)
    if wanted.dimension == "time":
        plain = _STOPWATCH.sub(lambda found: _stopwatch(found, wanted), plain)
        if not any(map(str.isdigit, plain)):
            plain = with_plain_counts(plain)
    plain = with_plain_fractions(plain)
    return Machine(plain) if isinstance(text, Machine) else plain


def _stopwatch(found: re.Match[str], wanted: Unit) -> str:
    first, second, third, mark = found.groups()
    if third:
        return f"{first} h {second} min {third} s"
    # `3:45` is hours or minutes. Only a unit beside it, or a field that counts in one end of the scale, tells which.
    in_hours = mark.lower() == "h" if mark else {"hour": True, "second": False}.get(wanted.name)
    if in_hours is None:
        return found[0]
    return f"{first} h {second} min " if in_hours else f"{first} min {second} s "


def find_quantities(text: str, wanted: Unit, label: str = "", language: str = "") -> list[Quantity]:
    """Those in the wanted dimension. Failing any, the bare numbers, with the label's unit if it has one."""
    numbers = [number for number in find_numbers(text, language)[:_MOST_NUMBERS] if not number.currency]
    quantities: list[Quantity] = []
    # Other languages' names are loaded only for a text that English does not explain.
    for foreign in (False, True):
        quantities = _with_shared_units(text, list(_quantities(text, numbers, wanted, foreign, language)))
        fitting = [each for each in quantities if each.unit and each.unit.dimension == wanted.dimension]
        if fitting and (foreign or quantities[0].unit is wanted or all(each.unit for each in quantities)):
            return fitting
    if not quantities or quantities[0].unit is not None:
        return []
    stated = _unit_in_label(text[: numbers[0].start], wanted) or _unit_in_label(label, wanted)
    if stated and stated.dimension != wanted.dimension:
        return []
    # `3 pcs` is in some unit, even if not a known one.
    bare = (each.number for each in quantities if each.unit is None)
    return [Quantity(number, stated) for number in bare if not _NAMES_A_THING.match(text, number.end)]


def _quantities(text: str, numbers: list[Number], wanted: Unit, foreign: bool, language: str) -> Iterator[Quantity]:
    held: Quantity | None = None
    smallest, floor = wanted, 0
    for number in numbers:
        if number.start < floor:
            continue  # The 2 of `m2`.
        number = _without_false_scale(text, number, wanted)
        found = find_unit(text, number.end + text.startswith("+", number.end), wanted.dimension, foreign=foreign)
        if foreign and wanted.dimension == "time":
            found = _span_in(language, text, number.end) or found
        unit, end = (found.value, found.end) if found else (None, number.end)
        if held and held.unit and _JOINS_PARTS.fullmatch(text, floor, number.start):
            if unit is None and number.start - floor <= 1 and not text[end : end + 2].strip(" .,)"):
                unit = unit_named(_NEXT_SMALLER[smallest.name]) if smallest.name in _NEXT_SMALLER else None  # `1h20`
            if unit and _is_next_part(held.number, smallest, number, unit):
                total = held.number.value + held.unit.express(number.value, unit)
                held, smallest, floor = Quantity(held.number._replace(value=total, end=end), held.unit), unit, end
                continue
            unit = found.value if found else None
        if held:
            yield held
        held, smallest, floor = Quantity(number._replace(end=end), unit), unit or wanted, end
    if held:
        yield held


def _span_in(language: str, text: str, position: int) -> Phrase[Unit] | None:
    """The page's language has the first say: a `saat` is an hour in Turkish, and a second in Malay."""
    word = _WORD.match(text, position)
    span = table(language_of(language)).get("spans", {}).get(fold(word[1])) if word else None
    return Phrase(unit_named(span), *word.span(1)) if word and span else None


def _without_false_scale(text: str, number: Number, wanted: Unit) -> Number:
    """To a field of lengths `5M` is five metres."""
    if number.exponent and not text[number.end - 2].isalpha():
        letter = find_unit(text, number.end - 1, wanted.dimension, foreign=False)
        if letter and letter.value.dimension == wanted.dimension and not find_unit(text, number.end, foreign=False):
            return number._replace(value=number.value / 10**number.exponent, end=number.end - 1, exponent=0)
    return number


def _is_next_part(whole: Number, larger: Unit, part: Number, unit: Unit) -> bool:
    if unit.dimension != larger.dimension or whole.decimal_mark or unit.size >= larger.size:
        return False
    return 0 <= larger.express(part.value, unit) < 1


def _with_shared_units(text: str, quantities: list[Quantity]) -> list[Quantity]:
    """In `20-30 min` and `120 x 60 cm` the last number's unit is everyone's."""
    for at in range(len(quantities) - 2, -1, -1):
        this, following = quantities[at : at + 2]
        gap = this.unit is None and _SHARES_UNIT.fullmatch(text, this.number.end, following.number.start)
        # The 6 of `6 x 0.33 l` is a count.
        if gap and following.unit and (not gap["times"] or following.unit.dimension == "length"):
            quantities[at] = this._replace(unit=following.unit)
    return quantities


def _unit_in_label(label: str, wanted: Unit) -> Unit | None:
    """`Height, cm:` or `Weight (kg)`."""
    label = label.rstrip(" :：)].")[-80:]
    for lead in _UNIT_IN_LABEL.finditer(label):
        found = find_unit(label, lead.end(), wanted.dimension, foreign=False)
        if found is None or found.end < len(label):
            found = find_unit(label, lead.end(), wanted.dimension)
        if found and found.end == len(label):
            return found.value
    return None
