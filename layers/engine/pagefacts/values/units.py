"""Units of measure: the one that a field asks for, and the one that a text states."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from pagefacts.schema import Field
from pagefacts.values.locales import table
from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import Phrase, Phrases, fold
from pagefacts.values.unit_table import KELVIN_AT_ZERO, UNITS

# `3 in stock`, `1st floor`, `2 a day`, `4K`: these are units only where their dimension is expected.
_OFTEN_WORDS = frozenset("in st a c d f j k s t y ac ch ct ha kn ma pa pk pt sf ' bar stone second".split())
_LONGEST_NAME = 48
_LONGEST_DOUBTFUL = 4
_WORD_FOLLOWS = lazy(r"\.?[ -]?(?!x\b)[^\W\d]")
_MORE_FOLLOWS = lazy(r"\.?[ -]?(?!x\b)[^\W\d]|[ -]\d")
_NAME_WORD = lazy(r"[A-Z]+(?![a-z])[23]?|[A-Z]?[a-z]+[23]?|[^\W\d_]+")
_ANNOUNCES_UNIT = lazy(
    r"(?:\b(?:in|en|em|w|в|as a|number of|how many|units?:?) |[(\[]|, (?=\S+(?: ft| m)?\.?$))(?:whole |us )?"
)
_PER = frozenset({"per", "par", "pro", "por", "je"})
_DATE_PARTS = frozenset({"year", "month", "week", "day", "hour", "minute", "second"})
# In a field's name these are units only beside a word for their dimension: `width_in`, but not `check_in`.
_NEEDS_COMPANY = _OFTEN_WORDS - {"bar", "ha"} | {"min", "h", "mo", "cal", "ms", "cv", "nm", "gal", "yard", "lt", "gr"}
_COMPANY = {
    "length": "width height length depth diameter size screen display thickness wheelbase wavelength",
    "time": "time duration runtime length prep cook cooking total read reading wait walk latency dauer duree duracion",
    "mass": "weight mass payload load",
    "temperature": "temp temperature",
    "current": "current",
    "pressure": "pressure suction",
    "area": "area size lot",
    "volume": "volume capacity tank",
    "power": "power",
    "torque": "torque",
    "speed": "speed",
}
# Field names are not looked up in every language, which would cost each English schema the whole table.
_IN_FIELD_NAMES = {
    "minute": "minuten minutos minuti",
    "hour": "stunden heures horas uren",
    "day": "tage tagen jours dias giorni dagen",
    "month": "monate monaten mois meses mesi maanden",
    "year": "jahre jahren ans annees anos anni",
    "gram": "gramm gramos grammi",
    "meter": "metern metros metri",
    "liter": "litern litros litri",
    "percent": "percentage prozent pourcentage porcentaje",
}


class Unit(NamedTuple):
    name: str
    dimension: str
    size: float

    def express(self, value: float, unit: "Unit") -> float:
        """In this unit, a value given in another of the same dimension."""
        if unit is self:
            return value
        if (unit.name, self.name) in (("year", "month"), ("month", "year")):
            return value * 12 if unit.name == "year" else value / 12
        if unit.name.endswith("horsepower") and self.name.endswith("horsepower"):
            return value  # Pages and people use the two names for one figure.
        base = value * unit.size + KELVIN_AT_ZERO.get(unit.name, 0) - KELVIN_AT_ZERO.get(self.name, 0)
        return round(base / self.size, 9) if self.dimension == "temperature" else base / self.size


Units = tuple[Unit, ...]


def unit_named(name: str) -> Unit:
    return _units()[name]


def unit_asked_by(field: Field) -> Unit | None:
    """From the name (`weight_kg`, `warrantyMonths`) or the description (`in centimetres`). Money has none."""
    return None if field.meaning.is_money else _asked_by(field.path, field.description)


def unit_at(text: str, position: int) -> Unit | None:
    """The unit that starts here, or after one space or hyphen, in any language."""
    found = find_unit(text, position)
    return found.value if found else None


def find_unit(text: str, position: int, expected: str = "", *, foreign: bool = True) -> Phrase[Unit] | None:
    """As `unit_at`, with its place. The expected dimension settles `m` and `oz`, and admits `in` and `s`."""
    start = position + (text[position : position + 1] in (" ", "-", "\u00a0", "\u202f"))
    found = _unit_opening(text[start : start + _LONGEST_NAME], expected, foreign)
    return found and Phrase(found.value, start, start + found.end)


@lru_cache(maxsize=4096)
def _unit_opening(ahead: str, expected: str, foreign: bool) -> Phrase[Unit] | None:
    folded = fold(ahead)
    found, is_foreign = _english().at(folded, 0), False
    if foreign and ahead[:1].isalpha() and (found is None or _may_go_on(folded, found, expected)):
        other = _foreign().at(folded, 0)
        if other and (found is None or other.end > found.end or _fitting(other.value, expected)):
            found, is_foreign = other, True
    exact = _by_exact_case().at(ahead, 0)
    if exact and (found is None or found.end <= exact.end):
        found, is_foreign = exact._replace(value=exact.value + (found.value if found else ())), False
    if found is None:
        return None
    spelled, units = ahead[: found.end], found.value
    unit = _fitting(units, expected)
    if unit is None:
        short = is_foreign and spelled.isascii() and len(spelled) <= _LONGEST_DOUBTFUL
        if (short or spelled.lower() in _OFTEN_WORDS) and not _stands_out(ahead, found.end):
            return None
    return Phrase(unit or units[0], 0, found.end)


def _may_go_on(folded: str, found: Phrase[Units], expected: str) -> bool:
    """Whether another language may have a longer or a fitter reading: `metres carres`, or `t` for Danish hours."""
    if expected and not _fitting(found.value, expected):
        return True
    return bool(_WORD_FOLLOWS.match(folded, found.end) or folded.startswith("/", found.end))


def _fitting(units: Units, dimension: str) -> Unit | None:
    return next((unit for unit in units if unit.dimension == dimension), None)


def _stands_out(text: str, end: int) -> bool:
    return text[:end].lower() not in ("st", "k", "c", "d", "f") and not _MORE_FOLLOWS.match(text, end)


@lru_cache(maxsize=4096)
def _asked_by(path: str, description: str) -> Unit | None:
    *parents, name = path.split(".")
    spelled = re.sub(r"(?<=[a-z_])(?:mAh|[kK]Wh?|dB|[kMG]Hz)(?![a-z])", lambda unit: f"_{unit[0].lower()}", name)
    own = [fold(word) for word in _NAME_WORD.findall(spelled)]
    around = {*own, *(fold(word) for parent in parents[-1:] for word in _NAME_WORD.findall(parent))}
    return _in_name(own, around) or _in_description(fold(description))


def _in_name(words: list[str], around: set[str]) -> Unit | None:
    # What follows `per` is what the value is counted against, unless the two make one unit.
    counted = next((words[:at] for at, word in enumerate(words) if word in _PER), words)
    endings = [joiner.join(words[at:]) for at in range(len(words) - 1) for joiner in " /"]
    for spelling in [*endings, *reversed(counted)]:
        if spelling in _DATE_PARTS or (len(spelling) <= 2 and spelling != counted[-1]):
            continue
        units = _spelled(spelling)
        in_company = [unit for unit in units if not around.isdisjoint(_COMPANY.get(unit.dimension, "").split())]
        if spelling == "min" and (words[0] == "min" or "length" in around):
            continue
        if in_company or (units and spelling not in _NEEDS_COMPANY and len(around) + len(spelling) > 2):
            return units[0] if not in_company or spelling == "m" else in_company[0]
    return None


def _in_description(folded: str) -> Unit | None:
    for lead in _ANNOUNCES_UNIT.finditer(folded):
        found = _english().at(folded, lead.end())
        spelling = folded[found.start : found.end] if found else folded[lead.end() :].partition(" ")[0].strip(".,)")
        is_doubtful = spelling in _OFTEN_WORDS and found and _WORD_FOLLOWS.match(folded, found.end)
        if spelling not in _DATE_PARTS and spelling != "min" and not is_doubtful and (units := _spelled(spelling)):
            return units[0]
    return None


def _spelled(spelling: str) -> Units:
    if units := _english().get(spelling):
        return units
    if not spelling.isascii():
        return _foreign().get(spelling) or ()
    return tuple(unit_named(name) for name, words in _IN_FIELD_NAMES.items() if spelling in words.split())


@cache
def _units() -> dict[str, Unit]:
    return {name: Unit(name, dimension, size) for dimension, rows in UNITS.items() for name, size, _ in rows}


def _spellings() -> list[tuple[str, Unit]]:
    rows = (row for rows in UNITS.values() for row in rows)
    return [(word.replace("_", " "), unit_named(name)) for name, _, words in rows for word in words.split()]


@cache
def _by_exact_case() -> Phrases[Units]:
    return _phrases([(spelling, unit) for spelling, unit in _spellings() if spelling != spelling.lower()])


@cache
def _english() -> Phrases[Units]:
    spellings = [(spelling.lower(), unit) for spelling, unit in _spellings() if spelling == spelling.lower()]
    plurals = [
        (f"{spelling}s", unit) for spelling, unit in spellings if len(spelling) > 3 or spelling in ("day", "amp")
    ]
    return _phrases(spellings + plurals)


@cache
def _foreign() -> Phrases[Units]:
    groups = [(tuple(map(unit_named, names.split())), text) for names, text in table("unit-names").items()]
    return Phrases({spelling: units for units, text in groups for spelling in text.split("|")})


def _phrases(spellings: list[tuple[str, Unit]]) -> Phrases[Units]:
    units: dict[str, Units] = {}
    for spelling, unit in spellings:
        units[spelling] = (*units.get(spelling, ()), unit)
    return Phrases(units)
