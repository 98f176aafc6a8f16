"""Finds the calendar days that a text names, in digits or with a month's name."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagefacts.values.dates.eras import east_asian_days, full_year, in_common_era
from pagefacts.values.dates.wording import DATE_IN_DIGITS, FILLER, Wording, calendar_of
from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import Phrase

THROUGH = r"(?:[-–—~〜～至]|(?:to|through|thru|until|till|au|bis|bis zum|al|a|até|tot|t/m|till?|do|по|до)(?= ))"

_IN_DIGITS = lazy(
    rf"""(?=\d)(?<!\d)(?:
        (?P<year>(?:1[3-9]|2[0145])\d\d)(?P<mark>[-/.•])[ ]?(?P<month>\d\d?)(?P=mark)[ ]?(?P<day>\d\d?)
            (?!\d|[-.]\d{{1,3}}(?![\d:/.-]))
        | (?<![^\W\d_][-.])(?<!\d[./:])(?<![vV])
            (?:(?P<from>\d\d?)(?:[./](?P<from_second>\d\d?))?\.?[ ]?{THROUGH}[ ]?(?=\d\d?[./]))?
            (?P<first>\d\d?)(?P<sep>[-/.])(?P<gap>[ ])?(?P<second>\d\d?)(?P=sep)[ ]?
            (?P<last>(?:1[3489]|2[0145])\d\d(?!\d(?!\d?:))|(?(gap)(?!))\d\d(?![\d%]|(?P=sep)\d|:\d))
    )""",
    re.VERBOSE,
)
_FILL = rf"(?:[ .,(-]{{0,2}}{FILLER}+\)?\.?){{0,2}}"
_ORDINAL = r"(?:[ ]?(?:st|nd|rd|th)\b|er|e|ú|ই|শে|লা|রা|ঠা|-?(?:го|е)|\.?[º°ª]|\.)?"
_YEAR = r"(?:(?P<year>[12]\d{3})(?!\d(?!\d?:))|['’‘](?P<short>\d\d)(?!\d))"
_DAY_AFTER = lazy(
    rf"""\.?{_FILL},?[ /-]?(?:the[ ])?(?P<day>\d\d?)(?![\d:]){_ORDINAL}
    (?:[ ]?(?:{THROUGH}|&|and)[ ]?(?P<until>\d\d?)(?![\d:]){_ORDINAL}(?=[ ,]+[12]\d{{3}}))?
    (?:(?:[ ](?P<clock>\d\d:\d\d(?::\d\d)?(?:[ ](?:[A-Z]{{3,4}}|[+-]\d{{4}}))?))?{_FILL}[ ,/-]{{0,3}}{_YEAR})?""",
    re.VERBOSE | re.IGNORECASE,
)
_DAY_BEFORE = lazy(
    rf"""(?<![\d:])(?:(?P<from>\d\d?){_ORDINAL}(?:[-–]|[ ](?!-){THROUGH}[ ]))?
    (?P<day>\d\d?){_ORDINAL}{_FILL}(?:[ ](?:de|of|day[ ]of))?[ /-]?$""",
    re.VERBOSE | re.IGNORECASE,
)
_YEAR_AFTER = lazy(
    rf"\.?(?:{_FILL}[ ,/-]{{0,3}}(?:del?[ ]|B\.?E\.?[ ])?{_YEAR}"
    r"|[ /-](?P<bare>\d\d)(?![\d:%]|[.,/-]\d|[ ]?[ap]\.?m|[ ]?h))",
    re.IGNORECASE,
)
_YEAR_BEFORE = lazy(rf"(?<!\d)([12]\d{{3}}){_FILL}[.,]{{0,2}}[ /-]$")
_BARE_DAY = lazy(
    r"(?:(?:Posted|Published|Updated)(?::| on)? )?(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? )?"
    r"((?:([0-9]{1,2})([/.-])([0-9]{1,2})\3|([A-Z][a-z]{2,8})\.? ([0-9]{1,2}),? |([0-9]{1,2}) ([A-Za-z][a-z]{2,8}) )"
    r"((?:19|20)[0-9]{2}))(?:,? (?:at )?[0-9]{1,2}:[0-9]{2}(?: ?[APap][Mm])?)?"
)
_MAX_DAYS = 20
_ALSO_WORDS = frozenset("ago gen mag out set pro led mac des sie lip sit mes".split())
_YEAR_FIRST_LANGUAGES = ("ja", "zh", "ko", "hu", "mn", "yue")


class Day(NamedTuple):
    """Not yet checked against the calendar. `year` is 0 where the text gives none."""

    start: int
    end: int
    year: int
    month: int
    day: int
    separator: str = ""
    """Set where the order is open: `month` is then the first part and `day` the second."""
    clock: str = ""
    """A time printed between the day and the year."""
    guessed: bool = False


def find_days(wording: Wording) -> list[Day]:
    """In order. Both ends of `4-9 March 2026` are listed, with the same span."""
    if not wording.has_digits and "月" not in wording.text:
        return []
    days = list(islice(days_in_digits(wording), _MAX_DAYS))
    if (
        not wording.text.isascii()
        or wording.own[0].language in _YEAR_FIRST_LANGUAGES
        or wording.context.country == "tw"
    ):
        east_asian = [Day(start, end, *parts) for start, end, parts in islice(east_asian_days(wording), _MAX_DAYS)]
        days = east_asian + [day for day in days if not any(each.start < day.end <= each.end for each in east_asian)]
    days += islice(_with_month_names(wording), _MAX_DAYS)
    return sorted(days, key=lambda day: day.start) if len(days) > 1 else days


def bare_day(text: str, language: str) -> Day | None:
    """The usual text, which is `17/09/2026`, `Sep 17, 2026` or `17 September 2026`, perhaps with a label and a time."""
    if (found := _BARE_DAY.fullmatch(text)) is None:
        return None
    _, first, separator, second, name_before, day_after, day_before, name_after, year = found.groups()
    if separator:
        return Day(*found.span(1), int(year), int(first), int(second), separator)
    month = calendar_of("en").months.get((name_before or name_after).lower()) if language[:2] in ("", "en") else None
    return Day(*found.span(1), int(year), month, int(day_after or day_before)) if month else None


def days_in_digits(wording: Wording) -> Iterator[Day]:
    for found in _IN_DIGITS.finditer(wording.text) if DATE_IN_DIGITS.search(wording.text) else ():
        for day in _days_of(found, wording):
            if day.year >= 1500 or not day.year or wording.is_in("fa", "ps") or wording.context.country == "ir":
                yield from _converted(day, wording)


def _days_of(found: re.Match[str], wording: Wording) -> Iterator[Day]:
    start, end = found.span()
    if found["year"]:
        yield Day(start, end, int(found["year"]), int(found["month"]), int(found["day"]))
        return
    first, second, last, separator = found.group("first", "second", "last", "sep")
    # `1.2.10` and `3-14-22` inside a sentence are more often a version or a docket number.
    if len(last) == 2 and separator != "/" and len(first + second) < 4 and len(wording.text) > end - start + 12:
        return
    if len(last) == len(first) == 2 and wording.own[0].language in _YEAR_FIRST_LANGUAGES:
        yield Day(found.start("first"), end, full_year(first, wording), int(second), int(last))
        return
    year = full_year(last, wording)
    if found["from_second"]:
        yield Day(start, end, 0, int(found["from"]), int(found["from_second"]), separator)
    elif found["from"] and separator == "." and int(found["from"]) < int(first):
        yield Day(start, end, year, int(found["from"]), int(second), separator)
    else:
        start = found.start("first")
    if 0 < year < 1500:  # Solar Hijri dates never have the month first.
        yield Day(start, end, year, int(second), int(first))
    else:
        yield Day(start, end, year, int(first), int(second), separator)


def _converted(day: Day, wording: Wording) -> Iterator[Day]:
    if day.month > 0 and (not day.year or 1500 <= day.year < 2200):
        yield day
    elif parts := in_common_era((day.year, day.month, day.day), wording):
        yield day._replace(year=parts[0], month=parts[1], day=parts[2])


def _with_month_names(wording: Wording) -> Iterator[Day]:
    floor = 0
    for month, is_own in _months(wording):
        # Another language's word for a month may be any word of this one.
        is_word = wording.folded[month.start : month.end] in _ALSO_WORDS
        for day in _around(wording, month, is_word, floor):
            if is_own or not is_word or day.year:
                floor = day.end if day.year else floor
                yield from _converted(day, wording)


def _months(wording: Wording) -> list[tuple[Phrase[int], bool]]:
    """The page's own languages have the first say. Others must agree, unless the site's country speaks one of them."""
    if len(wording.calendars) == 1:
        return [(month, True) for month in wording.own[0].months.within(wording.folded, wording.tokens)]
    named: dict[int, list[tuple[Phrase[int], bool]]] = {}
    for calendar in wording.calendars:
        is_own = calendar in wording.own or calendar.language == wording.context.country
        for month in calendar.months.within(wording.folded, wording.tokens):
            named.setdefault(month.start, []).append((month, is_own))
    firsts = ((max(found, key=lambda each: each[1]), found) for _, found in sorted(named.items()))
    return [first for first, found in firsts if first[1] or len({month.value for month, _ in found}) == 1]


def _around(wording: Wording, name: Phrase[int], is_word: bool, floor: int) -> Iterator[Day]:
    text, (month, start, end) = wording.marked, name
    after = _DAY_AFTER.match(text, end)
    if after and (year := after["year"] or after["short"]):
        for day in filter(None, after.group("day", "until")):
            yield Day(start, after.end(), full_year(year, wording), month, int(day), clock=after["clock"] or "")
    elif before := _DAY_BEFORE.search(text, max(floor, start - 24), start):
        is_range = before["from"] and int(before["from"]) < int(before["day"])
        first, year = before.start() if is_range else before.start("day"), ""
        dated = _YEAR_AFTER.match(text, end)
        if dated and not (dated["bare"] and is_word and text[end] == " "):
            year, end = dated["year"] or dated["short"] or dated["bare"], dated.end()
        elif (leading := _YEAR_BEFORE.search(text, max(floor, first - 16), first)) and FILLER in leading[0]:
            first, year = leading.start(), leading[1]
        for day in before.group("from", "day") if is_range else [before["day"]]:
            yield Day(first, end, full_year(year, wording), month, int(day))
    elif after:
        leading = _YEAR_BEFORE.search(text, max(floor, start - 16), start)
        if leading and (not is_word or leading[0][4] != " "):
            yield Day(leading.start(), after.end(), int(leading[1]), month, int(after["day"]))
        elif not is_word:
            yield Day(start, after.end(), 0, month, int(after["day"]))
