"""From the days and times that a text names to the one that a field means."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import chain

from pagefacts.schema import Field, Kind
from pagefacts.values.context import Context, Machine
from pagefacts.values.dates.clock import clock_after, clock_before
from pagefacts.values.dates.days import THROUGH, Day, bare_day, days_in_digits, find_days
from pagefacts.values.dates.eras import is_of_another_era
from pagefacts.values.dates.order import in_order, proven_order
from pagefacts.values.dates.relative import FoundDate, bare_relative_date, find_relative_date
from pagefacts.values.dates.wording import FILLER, Wording
from pagefacts.values.patterns import lazy

_ISO = lazy(
    r"[12][0-9]{3}(?:-[0-9]{2}-[0-9]{2}(?:[Tt][0-9:.]{5,18}(?:[Zz]|[+-][0-9:]{2,5})?)?|[01][0-9][0-3][0-9]T.{4,20})"
)
_STAMP = lazy(r"[0-9]{8,14}(?:\.[0-9]{1,9})?")
_UNIX_SECONDS = range(100_000_000, 4_102_444_800)  # 1973 to 2100
_WEEKDAY = rf"(?:(?:[^\W\d]{{2,10}}|{FILLER}+)\.?,? )?"
_RANGE_GAP = lazy(rf"/|(?: ?{FILLER}+| ?[(（].[)）])?\.?,? ?{THROUGH} ?{_WEEKDAY}", re.IGNORECASE)
_TIME_GAP = lazy(rf" ?{THROUGH} ?", re.IGNORECASE)
_OPEN_ORDER = lazy(r"(?<!\d)\d\d?[-/.] ?\d\d?[-/.] ?\d")
_LONGEST_TEXT = 5000
_CHANCE_OF_A_GUESS = 0.6


def find_date(text: str, context: Context) -> FoundDate | None:
    """The first date anywhere in a text."""
    whole = _whole(text, isinstance(text, Machine), context) if text[:1].isdigit() else None
    return whole or _found_in(text, context, None, False)


def read_dates(texts: Sequence[str], field: Field, context: Context) -> list[str | None]:
    found = _dates(texts, field, context)
    if field.kind is Kind.DATE:
        return [each.value.date().isoformat() if each else None for each in found]
    return [_rfc3339(each.value) if each else None for each in found]


def certainty_of_dates(raws: Sequence[object], field: Field, context: Context) -> float:
    """The share of these values that are likely right, given that some may have had their order guessed."""
    texts = [raw for raw in raws if isinstance(raw, str)]
    in_digits = list({text for text in texts if _OPEN_ORDER.search(text)})
    if not in_digits or context.day_first or context.month_first:
        return 1.0
    if _proven_by(in_digits, [bare_day(text, context.language) for text in in_digits], context) is not None:
        return 1.0
    guessed = {
        text
        for text, found in zip(in_digits, _dates(in_digits, field, context), strict=True)
        if found and found.guessed
    }
    return 1 - (1 - _CHANCE_OF_A_GUESS) * sum(text in guessed for text in texts) / len(texts)


def _dates(texts: Sequence[str], field: Field, context: Context) -> list[FoundDate | None]:
    found = [_whole(text, True, context) for text in texts]
    if rest := [index for index, text in enumerate(texts) if text and found[index] is None]:
        wants_end = not field.meaning.modifiers.isdisjoint(("end", "max"))
        for index, each in zip(rest, _in_words([texts[index] for index in rest], context, wants_end), strict=True):
            found[index] = each
    return found


def _in_words(texts: Sequence[str], context: Context, wants_end: bool) -> list[FoundDate | None]:
    bare = [bare_day(text, context.language) for text in texts]
    proven = _proven_by(texts, bare, context)
    return [
        _moment(text, in_order(day, proven, context), wants_end) if day else _found_in(text, context, proven, wants_end)
        for text, day in zip(texts, bare, strict=True)
    ]


def _proven_by(texts: Sequence[str], bare: list[Day | None], context: Context) -> bool | None:
    others = (text for text, day in zip(texts, bare, strict=True) if not day and _OPEN_ORDER.search(text))
    return proven_order(chain(filter(None, bare), *(days_in_digits(Wording(text, context)) for text in others)))


def _found_in(text: str, context: Context, proven: bool | None, wants_end: bool) -> FoundDate | None:
    if text.endswith(" ago") and (found := bare_relative_date(text, _now(context))):
        return found
    for wording in Wording(text[:_LONGEST_TEXT], context).attempts():
        if found := _first(wording, find_days(wording), proven, wants_end):
            return found
    return None


def _rfc3339(moment: datetime) -> str:
    precision = "milliseconds" if moment.microsecond % 1000 == 0 else "microseconds"
    text = moment.isoformat(timespec=precision if moment.microsecond else "seconds")
    return text[:-6] + "Z" if text.endswith("+00:00") else text


def _whole(text: str, stamps: bool, context: Context) -> FoundDate | None:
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
    if is_of_another_era(moment.year, context):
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


def _first(wording: Wording, days: list[Day], proven: bool | None, wants_end: bool) -> FoundDate | None:
    context, absolute = wording.context, None
    if days:
        proven = proven_order(days) if proven is None and len(days) > 1 else proven
        absolute = next(_absolute(wording.marked, [in_order(day, proven, context) for day in days], wants_end), None)
    if absolute and absolute.start < 5:
        return absolute
    relative = find_relative_date(wording, _now(context))
    # In `2 days ago (Mar 4, 2026)` both name one moment, and the second says it exactly.
    return relative if relative and (not absolute or relative.end + 3 < absolute.start) else absolute


def _now(context: Context) -> datetime:
    now = context.now or datetime.now(UTC).replace(microsecond=0)
    return now if now.tzinfo else now.replace(tzinfo=UTC)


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
        return FoundDate(datetime.combine(calendar_day, time(), UTC), day.start, day.end, False, False, day.guessed)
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
    return FoundDate(moment, min(day.start, clock.start), max(day.end, clock.end), False, True, day.guessed)
