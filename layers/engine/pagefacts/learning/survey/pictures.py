"""How large a picture is said to be."""

import re
from typing import Any

_BOTH_SIDES = re.compile(r"(?<!\d)(\d{2,4})(?:x|,|%2C)(\d{2,4})(?!\d)")
_WIDTH = re.compile(r"(?<![a-z])(?:w|width)[=_]?(\d{2,4})(?!\d)|[/_](\d{2,4})x(?![a-z1-9])")
_SIDE = re.compile(r"\d{1,5}")


def stated_area(address: str, width: Any = None, height: Any = None) -> int:
    """In pixels, by its declared sides or else by its address. A picture with one side is square, and with none 0."""
    sides = [int(found[0]) for side in (width, height) if (found := _SIDE.match(str(side))) and "%" not in str(side)]
    if not sides and (stated := _BOTH_SIDES.findall(address[-300:]) or _WIDTH.findall(address[-300:])):
        sides = [int(side) for side in stated[-1] if side]
    return sides[0] * sides[-1] if sides else 0
