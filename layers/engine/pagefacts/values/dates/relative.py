"""`3 hours ago`, `il y a 2 jours`, `5 минут назад`, `Yesterday at 3:12 PM`."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import islice
from typing import NamedTuple

from pagefacts.values.dates.clock import clock_after
from pagefacts.values.dates.wording import Calendar, Wording, calendar_of
from pagefacts.values.patterns import lazy

_COUNT = lazy(r"(?<![a-z0-9+])(?<![0-9][.,])(?:[0-9]{1,4}(?![0-9])|[^\W\d]{1,5}(?=[ ']))")
_BARE = lazy(r"([0-9]{1,3}) ?([a-z]{1,7}) ago")
_GAP = lazy(r"[ .'-]{0,2}")
_JOINER = lazy(r"\.?,? ?(?:(?:and|et|und|y|e|en|i|и|och|og|dan|ve) )?")
_STANDS_ALONE = lazy(
    r"(?:^|[:|•·,(–—-]|\b(?:posted|updated|published|added|edited|listed|active|publie|publicado|aktualisiert)) ?$"
)
_IS_DUE = lazy(r"(?:^|[:|•·,(–—-]|\b(?:closes|closing|ends|ending|endet|expires?|due|starts|begins|opens)) ?$")
_ENDS_THERE = lazy(r"\.? ?(?:$|[|•·)]|by\b)")
# 3日前後 is about three days, and 3일 전체 is all three.
_GOES_ON = lazy(r"[後后ま]|(?!에)[가-힣]")
_MOST_COUNTS = 60


class FoundDate(NamedTuple):
    value: datetime
    start: int
    end: int
    relative: bool
    has_time: bool
    guessed: bool = False
    """Whether nothing settled the order of its day and month."""


class _Shift(NamedTuple):
    amounts: dict[str, int]
    sign: int
    start: int
    end: int


def find_relative_date(wording: Wording, now: datetime) -> FoundDate | None:
    found: list[FoundDate] = []
    try:
        for calendar in wording.calendars:
            if not calendar.relative_cues.isdisjoint(wording.tokens):
                if shift := next(_shifts(wording, calendar), None):
                    found.append(_shifted(shift, now))
                    if shift.start == 0:
                        break
                found += islice(_named(wording, calendar, now), 1)
    except (OverflowError, ValueError):  # Before the year 1.
        return None
    return min(found, key=lambda date: (date.start, -date.end), default=None)


def bare_relative_date(text: str, now: datetime) -> FoundDate | None:
    """The usual text, which is `3 hours ago` and no more."""
    found = _BARE.fullmatch(text)
    span = calendar_of("en").spans.get(found[2]) if found else None
    return _shifted(_Shift({span: int(found[1])}, -1, 0, len(text)), now) if found and span else None


def _shifts(wording: Wording, calendar: Calendar) -> Iterator[_Shift]:
    text = wording.folded
    counts = calendar.words.get("counts", {})
    starts = (found.start() for found in _COUNT.finditer(text) if found[0].isdigit() or found[0] in counts)
    for start in islice(starts, _MOST_COUNTS):
        shift = _framed(text, start, calendar) or _marked(wording, start, calendar)
        if shift is None or _GOES_ON.match(text, shift.end):
            continue
        # `Ready in 30 minutes` names no date.
        if shift.sign < 0 or (
            _IS_DUE.search(text, max(0, shift.start - 12), shift.start) and _ENDS_THERE.match(text, shift.end)
        ):
            yield shift


def _marked(wording: Wording, start: int, calendar: Calendar) -> _Shift | None:
    """Amounts that a word such as `ago` follows, or one such as `vor` leads."""
    text = wording.folded
    amounts, end = _amounts(wording, start, calendar)
    if not amounts:
        return None
    if trail := calendar.trails.at(text, _after_gap(text, end)):
        opened = (_start_of(opener, text, start) for opener in calendar.words.get("openers", ()))
        return _Shift(amounts, trail.value, next((place for place in opened if place is not None), start), trail.end)
    hedged = [_start_of(hedge, text, start) for hedge in calendar.words.get("hedges", ())]
    for lead, sign in calendar.words.get("leads", {}).items():
        for place in (start, *hedged):
            if place is not None and (first := _start_of(lead, text, place)) is not None:
                return _Shift(amounts, sign, first, end)
    return None


def _amounts(wording: Wording, position: int, calendar: Calendar) -> tuple[dict[str, int], int]:
    """Reads `1 day, 3 hours` from here on. A half-translated site has its own language's spans before `ago`."""
    text, end = wording.folded, position
    amounts: dict[str, int] = {}
    while count := _COUNT.match(text, position):
        value = int(count[0]) if count[0].isdigit() else calendar.words.get("counts", {}).get(count[0])
        place = _after_gap(text, count.end())
        span = calendar.spans.at(text, place) or wording.own[0].spans.at(text, place)
        if value is None or span is None or span.value in amounts:
            break
        amounts[span.value], end = value, span.end
        joiner = _JOINER.match(text, end)
        position = joiner.end() if joiner else end
    return amounts, end


def _framed(text: str, start: int, calendar: Calendar) -> _Shift | None:
    """A wording that is known only as a whole, by the words on both sides of its number."""
    count = _COUNT.match(text, start) if "frames" in calendar.words else None
    if count is None or not count[0].isdigit():
        return None
    rest = _after_gap(text, count.end())
    shifts = []
    for frame, (span, sign) in calendar.words.get("frames", {}).items():
        before, _, after = frame.partition("|")
        end = rest + len(after) if after else count.end()
        first = _start_of(before, text, start) if before else start
        if first is not None and text.startswith(after, rest) and not _is_spelled_on(text[end : end + 1]):
            shifts.append(_Shift({span: int(count[0])}, sign, first, end))
    return max(shifts, key=lambda shift: shift.end - shift.start, default=None)


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _start_of(phrase: str, text: str, position: int) -> int | None:
    """Where the phrase starts, if it stands just before this place."""
    before = text[:position].rstrip(" .-")
    start = len(before) - len(phrase)
    return start if before.endswith(phrase) and not (start and _is_spelled_on(text[start - 1])) else None


def _is_spelled_on(letter: str) -> bool:
    return letter.isalpha() and letter < "\u0e00"


def _shifted(shift: _Shift, now: datetime) -> FoundDate:
    amounts = {f"{span}s": count * shift.sign for span, count in shift.amounts.items()}
    years, months = amounts.pop("years", 0), amounts.pop("months", 0)
    if years or months:
        from dateutil.relativedelta import relativedelta

        now += relativedelta(years=years, months=months)
    has_time = not amounts.keys().isdisjoint(("hours", "minutes", "seconds"))
    return FoundDate(now + timedelta(**amounts), shift.start, shift.end, True, has_time)


def _named(wording: Wording, calendar: Calendar, now: datetime) -> Iterator[FoundDate]:
    text = wording.folded
    for (span, count), start, end in calendar.named.within(text, wording.tokens):
        clock = clock_after(wording.marked, end) if span == "day" else None
        day = now + timedelta(days=count)
        if clock and clock.time:
            yield FoundDate(
                datetime.combine(day, clock.time, clock.time.tzinfo or now.tzinfo), start, clock.end, True, True
            )
        elif span == "second" and not count and not text[:start].rstrip(" +")[-1:].isdigit():
            yield FoundDate(now, start, end, True, True)
        elif _is_a_date_alone(wording, calendar, start, end, count):
            if span == "day":
                yield FoundDate(datetime.combine(day, time(), now.tzinfo), start, end, True, False)
            else:
                yield _shifted(_Shift({span: count}, 1, start, end), now)


def _is_a_date_alone(wording: Wording, calendar: Calendar, start: int, end: int, count: int) -> bool:
    """`Order today` and `USA Today` are not dates. Nor is `Maine`, though to Romanians it is tomorrow."""
    text = wording.folded
    if calendar not in wording.own and wording.text[start:end].isascii() and " " not in text[start:end]:
        is_short = end - start < 4 and text[start:end] != "hoy"
        if wording.context.language or count > 0 or is_short:
            return False
    return bool(_STANDS_ALONE.search(text, max(0, start - 16), start) and _ENDS_THERE.match(text, end))
