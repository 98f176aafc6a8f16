"""`3 hours ago`, `il y a 2 jours`, `Yesterday at 3:12 PM`."""

import re
from collections import Counter
from datetime import datetime, time, timedelta
from typing import NamedTuple

from pagefacts.values.calendar_words import COUNTS, DAY_OFFSETS, JUST_NOW, UNITS
from pagefacts.values.clock import clock_after
from pagefacts.values.patterns import lazy

_AMOUNT = lazy(r"(?<![\w.,+])(?:(\d{1,4}) ?|([^\W\d_]{1,7})[ '’])([^\W\d_]{1,9})\.?")
_JOINER = lazy(r",? ?(?:(?:and|et|und|y|e|en) )?")
_HEDGE = lazy(r"(?:(?:environ|plus de|etwa|ca\.|über|más de|unos|cerca de|mais de) )?")
_LEADS = ("il y a", "vor", "hace", "há")
_TRAILS = ("ago", "fa", "geleden", "atrás")
_MARKERS = "|".join([JUST_NOW, *_LEADS, *_TRAILS, *DAY_OFFSETS])
_WORD = lazy(r"[^\W\d]+")
# Looking a text's words up is several times faster than trying every marker at each of them.
_LAST_WORDS = frozenset(re.findall(r"(\w+)(?:\||$)", _MARKERS))
_MARKER = lazy(rf"\b(?:{_MARKERS})(?![^\W\d])")
_CJK = lazy(r"(?<!\d)(\d{1,4}) ?(\D{1,2})前")
_STANDS_ALONE = lazy(
    r"(?:^|[:|•·,(–—-]|\b(?:posted|updated|published|added|edited|listed|active|publié|publicado|aktualisiert)) ?$"
)
_ENDS_THERE = lazy(r" ?(?:$|[|•·)]|by\b)")
_MAX_MARKERS = 20


class FoundDate(NamedTuple):
    value: datetime
    start: int
    end: int
    relative: bool
    has_time: bool


def find_relative_date(text: str, now: datetime) -> FoundDate | None:
    lowered = text.lower()
    if len(lowered) != len(text):
        lowered = text.replace("İ", "I").lower()
    try:
        if "前" in text and (found := _CJK.search(text)) and found[2] in UNITS:
            return _counted_back(Counter({UNITS[found[2]]: int(found[1])}), now, *found.span())
        if _LAST_WORDS.isdisjoint(_WORD.findall(lowered)):
            return None
        for _, marker in zip(range(_MAX_MARKERS), _MARKER.finditer(lowered), strict=False):
            if date := _at_marker(text, lowered, marker, now):
                return date
    except (OverflowError, ValueError):  # Before the year 1.
        pass
    return None


def _at_marker(text: str, lowered: str, marker: re.Match[str], now: datetime) -> FoundDate | None:
    word, (start, end) = marker[0], marker.span()
    if word in DAY_OFFSETS:
        return _named_day(text, lowered, marker, now)
    if word in _LEADS:
        hedge = _HEDGE.match(lowered, end + 1)
        amounts, end = _amounts(lowered, hedge.end() if hedge else end)
        return _counted_back(amounts, now, start, end) if amounts else None
    if word not in _TRAILS:
        return FoundDate(now, start, end, True, True)
    for first in range(max(0, start - 40), start):
        amounts, stop = _amounts(lowered, first)
        if amounts and stop + 1 == start:
            return _counted_back(amounts, now, first, end)
    # `a few seconds ago` has no count of its own.
    return FoundDate(now, start - 8, end, True, True) if lowered.endswith("seconds ", 0, start) else None


def _amounts(lowered: str, position: int) -> tuple[Counter[str], int]:
    """Reads `1 day, 3 hours` from here on."""
    amounts: Counter[str] = Counter()
    end = position
    while (found := _AMOUNT.match(lowered, position)) and found[3] in UNITS and UNITS[found[3]] not in amounts:
        if not found[1] and found[2] not in COUNTS:
            break
        amounts[UNITS[found[3]]] = int(found[1]) if found[1] else COUNTS[found[2]]
        end = found.end()
        joiner = _JOINER.match(lowered, end)
        position = joiner.end() if joiner else end
    return amounts, end


def _counted_back(amounts: Counter[str], now: datetime, start: int, end: int) -> FoundDate:
    years, months = amounts.pop("years", 0), amounts.pop("months", 0)
    if years or months:
        from dateutil.relativedelta import relativedelta

        now -= relativedelta(years=years, months=months)
    has_time = not amounts.keys().isdisjoint(("hours", "minutes", "seconds"))
    return FoundDate(now - timedelta(**amounts), start, end, True, has_time)


def _named_day(text: str, lowered: str, marker: re.Match[str], now: datetime) -> FoundDate | None:
    start, end = marker.span()
    day = now + timedelta(days=DAY_OFFSETS[marker[0]])
    clock = clock_after(text, end)
    if clock and clock.time:
        moment = datetime.combine(day, clock.time, clock.time.tzinfo or now.tzinfo)
        return FoundDate(moment, start, clock.end, True, True)
    # `Order today` and `USA Today` are not dates.
    if _STANDS_ALONE.search(lowered, max(0, start - 16), start) and _ENDS_THERE.match(lowered, end):
        return FoundDate(datetime.combine(day, time(), now.tzinfo), start, end, True, False)
    return None
