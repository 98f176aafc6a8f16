"""Picks, from the quantities of a text, the one that a field with a unit means."""

import math
import re

from pagefacts.schema import Field
from pagefacts.values.numerals import Number
from pagefacts.values.patterns import lazy
from pagefacts.values.quantities import Quantity
from pagefacts.values.units import Unit

_AXES = {"width": "wbш", "height": "hв", "depth": "dtpг", "length": "lд"}
_LEGEND = lazy(r"(?<![^\W\d])([^\W\d]{1,7}) ?[x×х/*] ?([^\W\d]{1,7}?)(?: ?[x×х/*] ?([^\W\d]{1,7}))?(?![^\W\d])")
_TIMES = lazy(r"[^\d]{0,8}?(?<![a-wyz])[x×х*](?![a-z]{2})[^\d]{0,4}", re.IGNORECASE)
_LETTER_BEFORE = lazy(r"(?<![^\W\d])([^\W\dx×х])[ :.]{0,2}$")
_LETTER_AFTER = lazy(r" ?\(?([^\W\dx×х])(?![^\W\d])")
_ROUNDING = 0.12


def in_unit(quantity: Quantity, wanted: Unit) -> Number:
    number, unit = quantity
    return number._replace(value=float(f"{wanted.express(number.value, unit or wanted):.12g}"))


def best_spelling(chosen: Quantity, quantities: list[Quantity], wanted: Unit) -> Quantity:
    """`2 lb (900 g)` states one weight twice, and the page's own figure in a like unit beats a converted one."""
    value = in_unit(chosen, wanted).value
    twins = [
        each
        for each in quantities
        if each.unit is not chosen.unit and abs(in_unit(each, wanted).value - value) <= _ROUNDING * abs(value)
    ]
    return min(
        [chosen, *twins],
        key=lambda each: (
            each.unit is not wanted,
            not is_exact(each.unit, wanted),
            abs(in_unit(each, wanted).value - value),
        ),
    )


def is_exact(unit: Unit | None, wanted: Unit) -> bool:
    """Whether the two are of one system, so that a whole number of the larger is a whole number of the smaller."""
    if unit is None or unit is wanted or unit.dimension == "time" or wanted.express(1, unit) == 1:
        return True
    if unit.dimension == "temperature":
        return False
    ratio = max(unit.size / wanted.size, wanted.size / unit.size)
    return math.isclose(ratio, round(ratio))


def along_axis(text: str, quantities: list[Quantity], field: Field) -> list[Quantity]:
    """Of `120 x 60 x 75 cm`, the side that a letter or a legend gives this field. Unmarked, the first alone."""
    axis = next((word for word in field.meaning.words if word in _AXES), None)
    sides = quantities[:1]
    for each in quantities[1:3]:
        if _TIMES.fullmatch(text, sides[-1].number.end, each.number.start):
            sides.append(each)
    if axis is None or len(sides) < 2:
        return quantities
    lowered = text.lower()
    legend = next((found for found in _LEGEND.finditer(lowered) if _names_sides(found, len(sides))), None)
    before = [_LETTER_BEFORE.search(lowered, max(0, side.number.start - 4), side.number.start) for side in sides]
    after = [_LETTER_AFTER.match(lowered, side.number.end) for side in sides]
    for names in (
        legend.groups() if legend else (),
        *([found and found[1] for found in row] for row in (before, after)),
    ):
        if len(names) >= len(sides) and all(names[: len(sides)]):
            return [side for side, name in zip(sides, names, strict=False) if name and name[0] in _AXES[axis]][:1]
    return sides[:1] if axis in ("width", "length") else []


def _names_sides(legend: re.Match[str], count: int) -> bool:
    names = [name for name in legend.groups() if name]
    return len(names) == count and all(name[0] in "".join(_AXES.values()) for name in names)
