"""Finds the numbers in a text, each with its sign, scale and currency."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagefacts.values.context import Machine
from pagefacts.values.currency_signs import THREE_DECIMALS, WEAK_SIGNS, sign_ending, sign_starting
from pagefacts.values.patterns import lazy
from pagefacts.values.scales import lakh_at, scale_at

_NUMERAL = lazy(
    r"""(?=[\d.,])(?:
        \d{1,2}(?::\d\d)++(?!\d) | \d{4}-\d\d-\d\d(?!\d) | \d{1,2}/\d{1,2}/\d{2,4}(?!\d)  # skip times and dates
        | (?P<digits>
            [1-9]\d{0,2}(?:[ '’\u00a0\u202f\u2009]\d{3}(?!\d)){1,6}(?:[.,]\d++)?(?![.,]\d)
            | \d++(?:[.,]\d++)*+
            | (?<![^\W_])[.,]\d++(?![.,]\d)
        )(?P<part>[ ]?[¼½¾⅓⅔⅛⅜⅝⅞])?
    )""",
    re.VERBOSE,
)
_FIGURE = lazy(r"\d")
_WIDE_COMMA = lazy(r"(?<=\d)，(?=\d{3}(?!\d))")
_CENTS = lazy(r"[0-9]++([.,])[0-9]{1,2}")
_NO_CENTS = (",-", ".-", ",–", ".–", ":-")
_GROUPED = lazy(r"(?!0)\d{1,3}(?:([.,])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})")
_HAN_AND_HANGUL = "\u2e80"
_NOT_GROUPING = str.maketrans("", "", " '’\u00a0\u202f\u2009")
_SPACES = " \u00a0\u202f\u2009"
_MINUS = "-−–‑－‐‒﹣"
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


def find_numbers(text: str, language: str = "") -> list[Number]:
    """The first 200 numbers, in order. The page's language settles scale words such as `mil`."""
    machine = isinstance(text, Machine)
    if not text.isascii():
        text = text.replace("٫", ".").replace("٬", ",").replace("．", ".")
        text = _WIDE_COMMA.sub(",", text) if "，" in text else text
    return _with_scales_joined(text, islice(_numbers(text, machine, language), _MAX_NUMBERS))


def _with_scales_joined(text: str, numbers: Iterator[Number]) -> list[Number]:
    """`1億2000万`, `3万5000円` and `1 crore 20 lakh` are one number each."""
    joined: list[Number] = []
    for number in numbers:
        last = joined[-1] if joined else None
        if last and last.exponent and not last.decimal_mark and (rest := _rest_of(last, number, text)):
            total = last.value + (rest if last.value > 0 else -rest)
            currency = last.currency or number.currency
            joined[-1] = Number(total, last.start, number.end, currency, exponent=number.exponent or last.exponent)
        else:
            joined.append(number)
    return joined


def _rest_of(scaled: Number, number: Number, text: str) -> int | float:
    """What a number adds to the scaled one before it, or 0 if it is one of its own, as in `1M 200K`."""
    gap, is_han = text[scaled.end : number.start], text[scaled.end - 1] > _HAN_AND_HANGUL
    is_word = is_han or text[scaled.end - 2].isalpha()
    goes_on = not gap or (gap.isspace() and len(gap) == 1 and number.exponent)
    if not is_word or not goes_on or not 0 < number.value < 10**scaled.exponent:
        return 0
    # `2万5` is short for 2万5千, and `2tr50` for 2.50 million.
    is_short = not number.exponent and (not is_han or (number.value < 10 and not number.currency))
    return number.value * int(10 ** (scaled.exponent - number.end + number.start)) if is_short else number.value


def _numbers(text: str, machine: bool, language: str) -> Iterator[Number]:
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
        currency = currency and _vouched(currency, digits)
        if not currency and start > floor and "A" <= text[start - 1] <= "Z":
            continue  # A model or a size: `MP3`, `A4`.
        lead = sign_end - len(currency) if currency else start
        lead -= text[lead - 1 : lead] == "%" and _leads_as_percent(text, lead)
        negative = minus or (lead > 0 and (_is_minus(text, lead - 1, floor) or text[lead - 2 : lead] == "− "))
        exponent, end = _scale(text, end, digits, bool(currency), language)
        trailing = text[end : end + 1] in ("-", "−") and _is_trailing_minus(text, end, digits)
        floor = end + trailing
        after = floor + (text[floor : floor + 1] in _SPACES)
        percent = text[after : after + 1] in ("%", "％", "٪") or (
            text[start - 1] == "%" and _leads_as_percent(text, start)
        )
        if not currency and not percent:
            currency, floor = _currency_after(text, floor)
            currency = _vouched(currency, digits)
        decimal_marks = ".," if percent else "." if machine or exponent else THREE_DECIMALS.get(currency, "")
        if (spelled := _spelling(digits, decimal_marks)) is not None:
            value = _value(spelled[0], exponent) + (unicodedata.numeric(found["part"][-1]) if found["part"] else 0)
            value = -value if negative or trailing else value
            yield Number(value, start - minus, end + trailing, currency, percent, exponent, *spelled[1:])


def _vouched(sign: str, digits: str) -> str:
    return "" if sign in WEAK_SIGNS and digits[-4:-3] not in (".", ",") else sign


def _is_minus(text: str, at: int, floor: int) -> bool:
    """A dash is a minus unless it joins two things: `X-1`, `10-20`, `$10 -$20`."""
    if at < floor or text[at] not in _MINUS:
        return False
    follows_a_number = floor > 0 and at <= floor + 1
    return text[at] == "−" or not (follows_a_number or (at > 0 and text[at - 1].isalnum()))


def _is_trailing_minus(text: str, at: int, digits: str) -> bool:
    """Ledgers write `22,50-` and `22,50- €`. After a whole amount the dash stands for no cents, or opens a range."""
    rest = text[at + 1 : at + 8].strip()
    return digits[-3:-2] in (".", ",") and (rest in ("", "%") or sign_starting(rest, 0) == rest)


def _leads_as_percent(text: str, start: int) -> bool:
    """Turkish writes `%20`."""
    return start > 0 and not text[max(0, start - 3) : start - 1].rstrip()[-1:].isdigit()


def _scale(text: str, end: int, digits: str, has_currency: bool, language: str) -> tuple[int, int]:
    found = scale_at(text, end, language)
    if found is None and has_currency and text[:end].lstrip().startswith(("₹", "Rs", "INR")):
        found = lakh_at(text, end)
    if found is None:
        return 0, end
    word = text[found.start : found.end]
    is_short = word.isascii() and (len(word) == 1 or word.lower() == "cr")
    if is_short and not has_currency and not _currency_after(text, found.end)[0]:
        # Without money beside it, `5 m` is a length, `12 B` a size and `2700K` a colour.
        spaced = found.start > end
        if word in "mbtcr" or (word in "BT" and spaced and found.value > 3) or (digits.isdigit() and len(digits) > 3):
            return 0, end
    return found.value, found.end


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
