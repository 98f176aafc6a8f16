"""A second price may come with no new markup: as loose text, or in an element that was there all along, empty."""

from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from pagefacts.plans.sources import Found
from pagefacts.values.patterns import lazy

_SIGN = "[$€£¥₹₽₩₺₪฿]"
_AMOUNT = lazy(rf"\d(?:(?<={_SIGN}.)[\d.,]*+|(?<={_SIGN}\s.)[\d.,]*+|[\d.,]*+(?:(?=\s?{_SIGN}(?!\d))|(?<=[.,]\d\d)))")
_SIGN_IN_WORDS = lazy(r"\d\s?(?:[円元원]|kr|zł|Kč|Ft|[A-Z]{3})|(?:kr\.?|[A-Z]{3})\s?\d")
_FIGURE = lazy(r"\d[\d.,]*+")
_LONGEST_BOX = 600
_MOST_AMOUNTS = 3


def among_amounts(found: Sequence[Found]) -> set[str]:
    """For values that are money: how many amounts stand in their boxes, and which of them was taken."""
    boxes = {
        (str(raw), (place.parent or place).text_lexbor().strip()[:_LONGEST_BOX])
        for raw, place in found
        if isinstance(place, LexborNode)
    }
    pattern = _AMOUNT if _AMOUNT.search(str(found[0][0])) else _FIGURE
    taken = {tuple([amount in raw for amount in pattern.findall(text)[:_MOST_AMOUNTS]]) for raw, text in boxes}
    return {f"amounts {each}" for each in taken}


def is_money(raw: object) -> bool:
    return isinstance(raw, str) and bool(_AMOUNT.search(raw) or _SIGN_IN_WORDS.search(raw))
