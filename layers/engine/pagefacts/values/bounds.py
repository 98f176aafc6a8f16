"""Ranges, and bounds that stand alone: `Up to $90k` has no low end, and `From $50k` no high one."""

import re

from pagefacts.values.numerals import Number
from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import fold

_RANGE_GAP = lazy(
    r"[^\d\s]{0,8}(?: [^\d\s]{1,6}){0,2}? ?"
    r"(?:[-–—~〜～至到]|から|\b(?:to|and|à|a|et|bis|und|y|e|en|hasta|até|tot|do|до|till?|až|έως|إلى|đến)\b)"
    r" ?[^\d\s]{0,4} ?",
    re.IGNORECASE,
)
# A currency or a hedge may stand between the words and the figure.
_THEN = r"[.:]? ?(?:(?:circa|about|around|approx\.?|ca\.|etwa|rund|environ|unos|около) )?(?:[^\d\s]{1,4} ?)?$"
_UPPER_BEFORE = lazy(
    r"(?:\b(?:up ?to|under|below|less than|at most|no more than|not exceeding|max|maxim(?:um|al|o)|bis(?: zu)?|unter"
    r"|hochstens|jusqu'a|moins de|hasta|menos de|ate|fino a|tot|do|az|upp till|op til|opptil|enintaan|pana la|до|εωσ"
    r"|hingga|sampai|toi|len den|حتي|עד)|[<≤~〜～]|最高|最大|上限|최대|สูงสุด|ไม่เกิน)" + _THEN
)
_LOWER_BEFORE = lazy(
    r"(?:\b(?:from|starting(?: at)?|starts at|over|above|(?<!no )more than|at least|min|minim(?:um|al|o)|ab|mindestens"
    r"|uber|a partir de|des|plus de|desde|mas de|da|vanaf|od|fran|fra|alkaen|de la|от|від|απο|mulai|tu|من)"
    r"|[>≥]|最低|최소)" + _THEN
)
_UPPER_AFTER = lazy(
    r" ?[^\d\s]{0,4}? ?(?:(?:or less|or under|max|maximum)\b(?![.:]? ?\D?\d)"
    r"|まで|以下|以内|이하|까지|'?y?[ae] kadar|-ig\b)"
)
_LOWER_AFTER = lazy(
    r"(?: ?[€₽円元원])?(?:\+(?! ?\w{3})|\+ (?:per|a|and|doe|depending|years?)\b|[~〜～](?:$| ?[(（※]))"
    r"| ?[^\d\s]{0,4}? ?(?:(?:or more|and (?:up|above|over)|upwards|minimum|plus$)\b(?![.:]? ?\D?\d)"
    r"|から|以上|起|이상|부터|-tol\b)"
)


def range_end(text: str, numbers: list[Number], index: int, wants_high: bool) -> Number | None:
    """The wanted end of the range that this number is in, if it is in one."""
    for at in (index, index - 1):
        if 0 <= at < len(numbers) - 1:
            low, high = numbers[at : at + 2]
            if low.value <= high.value and _RANGE_GAP.fullmatch(text, low.end, high.start):
                return high if wants_high else _scaled_like(low, high)
    return None


def is_upper_bound(text: str, number: Number) -> bool:
    before, after = _around(text, number)
    return bool(_UPPER_BEFORE.search(before) or _UPPER_AFTER.match(after))


def is_lower_bound(text: str, number: Number) -> bool:
    before, after = _around(text, number)
    return bool(_LOWER_BEFORE.search(before) or _LOWER_AFTER.match(after))


def with_its_bound(before: str, amount: str, after: str) -> str:
    """The amount, with the words beside it that make it a bound."""
    lead = _UPPER_BEFORE.search(fold(before)) or _LOWER_BEFORE.search(fold(before))
    trail = _UPPER_AFTER.match(fold(after)) or _LOWER_AFTER.match(fold(after))
    return (before[lead.start() :] if lead else "") + amount + (after[: trail.end()] if trail else "")


def _around(text: str, number: Number) -> tuple[str, str]:
    return fold(text[max(0, number.start - 32) : number.start]), fold(text[number.end : number.end + 24])


def _scaled_like(low: Number, high: Number) -> Number:
    """`80-100k` starts at 80,000, but `900-1.2k` at 900."""
    scaled = float(f"{low.value:f}e{high.exponent}")
    return low._replace(value=scaled) if high.exponent and not low.exponent and scaled <= high.value else low
