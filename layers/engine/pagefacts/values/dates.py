"""Dates and times, alone or inside a longer text. A missing year or day is never made up."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta

from pagefacts.schema import Field, Kind
from pagefacts.values.clock import clock_after, clock_before
from pagefacts.values.context import Context, Machine
from pagefacts.values.days import THROUGH, Day, find_days
from pagefacts.values.patterns import lazy
from pagefacts.values.relative_dates import FoundDate, find_relative_date

__all__ = ["FoundDate", "find_date", "read_dates"]

_ISO = lazy(
    r"[12][0-9]{3}(?:-[0-9]{2}-[0-9]{2}(?:[Tt][0-9:.]{5,18}(?:[Zz]|[+-][0-9:]{2,5})?)?|[01][0-9][0-3][0-9]T.{4,20})"
)
_STAMP = lazy(r"[0-9]{8,14}(?:\.[0-9]{1,9})?")
_UNIX_SECONDS = range(100_000_000, 4_102_444_800)  # 1973 to 2100
_WEEKDAY = r"(?:[^\W\d]{2,10}\.?,? )?"
_RANGE_GAP = lazy(rf"/|\.?,? ?{THROUGH} ?{_WEEKDAY}", re.IGNORECASE)
_TIME_GAP = lazy(rf" ?{THROUGH} ?", re.IGNORECASE)


def find_date(text: str, context: Context) -> FoundDate | None:
    """The first date anywhere in a text."""
    return _whole(text, isinstance(text, Machine)) or _first(text, find_days(text), context, None, False)


def read_dates(texts: Sequence[str], field: Field, context: Context) -> list[str | None]:
    found = [_whole(text, True) for text in texts]
    open_days = {index: find_days(text) for index, text in enumerate(texts) if text and found[index] is None}
    if open_days:
        day_first = _proven_order([day for days in open_days.values() for day in days])
        wants_end = not field.meaning.modifiers.isdisjoint(("end", "max"))
        for index, days in open_days.items():
            found[index] = _first(texts[index], days, context, day_first, wants_end)
    if field.kind is Kind.DATE:
        return [each.value.date().isoformat() if each else None for each in found]
    return [_rfc3339(each.value) if each else None for each in found]


def _rfc3339(moment: datetime) -> str:
    precision = "milliseconds" if moment.microsecond % 1000 == 0 else "microseconds"
    text = moment.isoformat(timespec=precision if moment.microsecond else "seconds")
    return text[:-6] + "Z" if text.endswith("+00:00") else text


def _whole(text: str, stamps: bool) -> FoundDate | None:
    """A text that is nothing but an ISO date or, with `stamps`, a run of digits that counts as one."""
    try:
        if _ISO.fullmatch(text):
            moment = _from_iso(text.upper())
        elif stamps and _STAMP.fullmatch(text):
            moment = _from_stamp(text)
        else:
            return None
    except ValueError:
        return None
    has_time = len(text.replace("-", "")) > 8
    return FoundDate(moment if moment.tzinfo else moment.replace(tzinfo=UTC), 0, len(text), False, has_time)


def _from_iso(text: str) -> datetime:
    """`T24:00` is the midnight that ends the day."""
    return datetime.fromisoformat(text.replace("T24:00", "T00:00")) + timedelta(days="T24:00" in text)


def _from_stamp(text: str) -> datetime:
    if len(text) in (8, 14) and text.isdigit() and text.startswith(("19", "20")):
        return datetime.fromisoformat(f"{text[:8]}T{text[8:] or '00'}")
    number = float(text)
    milliseconds = round(number if number >= 1e11 else number * 1000)
    if milliseconds // 1000 not in _UNIX_SECONDS:
        raise ValueError(text)
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds)


def _proven_order(days: list[Day]) -> bool | None:
    """Whether the day comes first, where a part over 12 shows it and no other value disagrees."""
    proofs = {d.month > 12 for d in days if d.separator and 1 <= min(d.month, d.day) <= 12 < max(d.month, d.day) <= 31}
    return proofs.pop() if len(proofs) == 1 else None


def _first(text: str, days: list[Day], context: Context, day_first: bool | None, wants_end: bool) -> FoundDate | None:
    if day_first is None and len(days) > 1:
        day_first = _proven_order(days)
    if len(days) == 1:
        absolute = _moment(text, _in_order(days[0], day_first, context), wants_end)
    else:
        absolute = next(_absolute(text, [_in_order(day, day_first, context) for day in days], wants_end), None)
    if absolute and absolute.start < 5:
        return absolute
    now = context.now or datetime.now(UTC).replace(microsecond=0)
    relative = find_relative_date(text, now if now.tzinfo else now.replace(tzinfo=UTC))
    # In `2 days ago (Mar 4, 2026)` both name one moment, and the second says it exactly.
    return relative if relative and (not absolute or relative.end + 3 < absolute.start) else absolute


def _in_order(day: Day, day_first: bool | None, context: Context) -> Day:
    if not day.separator:
        return day
    if max(day.month, day.day) > 12:
        day_first = day.month > 12
    elif day_first is None:
        day_first = context.day_first or day.separator != "/"
    return day._replace(month=day.day, day=day.month) if day_first else day


def _absolute(text: str, days: list[Day], wants_end: bool) -> Iterator[FoundDate]:
    for index, day in enumerate(days):
        last = days[index + 1] if index + 1 < len(days) else None
        if last and (wants_end or not day.year) and _is_range(text, day, last):
            # One end lends its year to the other; `Dec 30 - Jan 2` crosses into the next.
            crosses = (day.month, day.day) > (last.month, last.day)
            if wants_end:
                day = last._replace(year=last.year or (day.year and day.year + crosses))
            elif last.year:
                day = day._replace(year=last.year - crosses)
        if found := _moment(text, day, wants_end):
            yield found


def _is_range(text: str, first: Day, last: Day) -> bool:
    clock = clock_after(text, first.end)
    return first.start == last.start or bool(_RANGE_GAP.fullmatch(text, clock.end if clock else first.end, last.start))


def _moment(text: str, day: Day, wants_end: bool) -> FoundDate | None:
    try:
        calendar_day = date(day.year, day.month, day.day)
    except ValueError:
        return None
    if day.clock:
        inner = clock_after(day.clock, 0)
        clock = inner and inner._replace(start=day.start, end=day.end)
    elif day.end - day.start == len(text):
        clock = None
    else:
        clock = clock_after(text, day.end) or clock_before(text, day.start)
    if clock is None:
        return FoundDate(datetime.combine(calendar_day, time(), UTC), day.start, day.end, False, False)
    if clock.time is None:
        return None
    moment = datetime.combine(calendar_day, clock.time, clock.time.tzinfo or UTC)
    gap = _TIME_GAP.match(text, clock.end)
    if gap and (closing := clock_after(text, gap.end())) and closing.time:
        # `7:00 PM - 1:00 AM EST`: the zone is both ends', and the end falls on the next day.
        moment = moment.replace(tzinfo=clock.time.tzinfo or closing.time.tzinfo or UTC)
        if wants_end:
            ends = datetime.combine(calendar_day, closing.time, moment.tzinfo)
            moment = ends + timedelta(days=ends < moment)
    return FoundDate(moment, min(day.start, clock.start), max(day.end, clock.end), False, True)
