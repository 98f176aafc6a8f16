"""Finds the numbers in a text, each with its sign, scale and currency."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagefacts.values.context import Machine
from pagefacts.values.currency_signs import sign_ending, sign_starting
from pagefacts.values.patterns import lazy

_NUMERAL = lazy(
    r"""(?=[\d.,])(?:
        \d{1,2}(?::\d\d)++(?!\d) | \d{4}-\d\d-\d\d(?!\d) | \d{1,2}/\d{1,2}/\d{2,4}(?!\d)  # skip times and dates
        | (?P<digits>
            [1-9]\d{0,2}(?:[ '’\u00a0\u202f\u2009]\d{3}(?!\d)){1,6}(?:[.,]\d++)?(?![.,]\d)
            | \d++(?:[.,]\d++)*+
            | (?<![^\W_])[.,]\d++(?![.,]\d)
        )(?P<part>[ ]?[¼½¾])?
    )""",
    re.VERBOSE,
)
_FIGURE = lazy(r"\d")
_CENTS = lazy(r"[0-9]++([.,])[0-9]{1,2}")
_NO_CENTS = (",-", ".-", ",–", ".–", ":-")
_GROUPED = lazy(r"(?!0)\d{1,3}(?:([.,])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})")
_SCALE = lazy(r" ?([^\W\d_]{1,10})(?![\w²³])\.?| ?([万萬億亿천만])")
_EXPONENTS = {
    **dict.fromkeys(("k", "thousand", "tsd", "mil", "тыс", "천"), 3),
    **dict.fromkeys(("万", "萬", "만"), 4),
    **dict.fromkeys(("lakh", "lakhs", "lac"), 5),
    **dict.fromkeys("m mn mio mln million millions millionen millones milioni milhões miljoen млн".split(), 6),
    **dict.fromkeys(("crore", "crores"), 7),
    **dict.fromkeys(("億", "亿"), 8),
    **dict.fromkeys("b bn billion billions mrd md milliard milliards milliarden miliardi miljard".split(), 9),
    **dict.fromkeys(("t", "tn", "trillion"), 12),
}
_PARTS = {"¼": 0.25, "½": 0.5, "¾": 0.75}
_NOT_GROUPING = str.maketrans("", "", " '’\u00a0\u202f\u2009")
_SPACES = " \u00a0\u202f\u2009"
_MINUS = "-−–‑－"
_MAX_DIGITS = 40
_MAX_NUMBERS = 200


class Number(NamedTuple):
    value: int | float
    start: int
    end: int
    """`start` and `end` span the digits, with their scale (`1.2k`) and a minus that touches them."""
    currency: str = ""
    percent: bool = False
    exponent: int = 0
    decimal_mark: str = ""
    """The decimal mark that this spelling proves, if it proves one."""
    doubtful_mark: str = ""
    """The lone separator of `1.299`, which was taken to group thousands."""


def find_numbers(text: str) -> list[Number]:
    """The first 200 numbers, in order."""
    machine = isinstance(text, Machine)
    if not text.isascii():
        text = text.replace("٫", ".").replace("٬", ",").replace("．", ".")
    return list(islice(_numbers(text, machine), _MAX_NUMBERS))


def _numbers(text: str, machine: bool) -> Iterator[Number]:
    floor = 0
    position = 0
    # Looking for a figure is many times faster than trying the whole pattern at each character.
    while (figure := _FIGURE.search(text, position)) and (
        found := _NUMERAL.search(text, max(position, figure.start() - 1))
    ):
        start, end = found.span()
        digits, position = found["digits"], end
        if not digits or len(digits) > _MAX_DIGITS:
            continue
        minus = _is_minus(text, start - 1, floor)
        sign_end = start - minus - (start > minus and text[start - minus - 1] in _SPACES)
        currency = sign_ending(text, sign_end, floor)
        if currency:
            negative = minus or _is_minus(text, sign_end - len(currency) - 1, floor)
        elif start > floor and "A" <= text[start - 1] <= "Z":
            continue  # A model or a size: `MP3`, `A4`.
        else:
            negative = minus
        exponent, end = _scale(text, end, digits, bool(currency))
        floor = end
        after = end + (text[end : end + 1] in _SPACES)
        percent = text[after : after + 1] in ("%", "％", "٪")
        if not currency and not percent:
            currency, floor = _currency_after(text, end)
        spelled = _spelling(digits, "." if machine else ".," if exponent or percent else "")
        if spelled is not None:
            value = _value(spelled[0], exponent) + (_PARTS[found["part"][-1]] if found["part"] else 0)
            yield Number(-value if negative else value, start - minus, end, currency, percent, exponent, *spelled[1:])


def _is_minus(text: str, at: int, floor: int) -> bool:
    """A dash is a minus unless it joins two things: `X-1`, `10-20`, `$10 -$20`."""
    if at < floor or text[at] not in _MINUS:
        return False
    follows_a_number = floor > 0 and at <= floor + 1
    return text[at] == "−" or not (follows_a_number or (at > 0 and text[at - 1].isalnum()))


def _scale(text: str, end: int, digits: str, has_currency: bool) -> tuple[int, int]:
    found = _SCALE.match(text, end)
    if found is None:
        return 0, end
    word = found[1] or found[2]
    if (exponent := _EXPONENTS.get(word.lower())) is None:
        return 0, end
    after = found.end(1 if found[1] else 2)
    if len(word) == 1 and word.isascii() and not has_currency and not _currency_after(text, found.end())[0]:
        # Without money beside it, `5 m` is a length, `12 B` a size and `2700K` a colour.
        spaced = text[end] == " "
        if word in "mbt" or (word in "BT" and spaced) or (digits.isdigit() and len(digits) > 3):
            return 0, end
    return exponent, after


def _currency_after(text: str, end: int) -> tuple[str, int]:
    start = end + (2 if text.startswith(_NO_CENTS, end) else text.startswith(".", end))
    spaced = text[start : start + 1] in _SPACES
    sign = sign_starting(text, start + spaced)
    if not sign or sign == "R":
        return "", end
    stop = start + spaced + len(sign)
    # In `3 $10` and `3 € 10` the sign is the next number's, unless that one has its own.
    following = _NUMERAL.match(text, stop + (text[stop : stop + 1] in _SPACES)) if spaced else None
    if following and following.end() + 1 >= len(text):
        return ("", end) if not sign_starting(text, following.end()) else (sign, stop)
    return ("", end) if following and following.start() == stop else (sign, stop)


def _spelling(digits: str, decimal_marks: str) -> tuple[str, str, str] | None:
    """The digits as Python writes them, then the proven and the doubtful mark. None for `1.2.3`."""
    if digits.isdigit():
        return digits, "", ""
    if cents := _CENTS.fullmatch(digits):
        return digits.replace(",", "."), cents[1], ""
    bare = digits.translate(_NOT_GROUPING)
    cut = max(bare.rfind("."), bare.rfind(","))
    if cut < 0:
        return bare, "", ""
    whole, mark, fraction = bare[:cut], bare[cut], bare[cut + 1 :]
    if bare == digits and _GROUPED.fullmatch(bare):
        if not whole.isdigit():
            return bare.replace(mark, ""), "," if mark == "." else ".", ""
        if mark not in decimal_marks:
            return whole + fraction, "", mark
    if whole and not whole.isdigit():
        if mark in whole or not _GROUPED.fullmatch(whole):
            return None
        whole = whole.replace(".", "").replace(",", "")
    return f"{whole}.{fraction}", mark, ""


def _value(plain: str, exponent: int) -> int | float:
    return float(f"{plain}e{exponent}") if "." in plain else int(plain) * int(10**exponent)
