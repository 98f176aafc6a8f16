"""Finds the calendar days that a text names, in digits or with a month's name."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagefacts.values.calendar_words import MONTHS, MONTHS_THAT_ARE_WORDS
from pagefacts.values.patterns import lazy

THROUGH = r"(?:[-–—~〜]|(?:to|through|thru|until|till|au|bis|bis zum|al|a|até|tot|t/m)(?= ))"

_IN_DIGITS = lazy(
    rf"""(?=\d)(?<!\d)(?:
        (?P<year>(?:1[5-9]|2[01])\d\d)(?:(?P<mark>[-/.•])[ ]?|[ ]?[年년][ ]?)(?P<month>\d\d?)
            (?(mark)(?P=mark)|[ ]?[月월])[ ]?(?P<day>\d\d?)(?(mark)(?!\d|[-.]\d{{1,3}}(?![\d:/.-]))|[ ]?[日일])
        | (?<![^\W\d_][-.])(?<!\d[./:])(?<![vV])
            (?:(?P<from>\d\d?)(?:[./](?P<from_second>\d\d?))?\.?[ ]?{THROUGH}[ ]?(?=\d\d?[./]))?
            (?P<first>\d\d?)(?P<sep>[-/.])(?P<gap>[ ])?(?P<second>\d\d?)(?P=sep)[ ]?
            (?P<last>(?:1[89]|2[01])\d\d(?!\d(?!\d?:))|(?(gap)(?!))\d\d(?![\d%]|(?P=sep)\d|:\d))
    )""",
    re.VERBOSE,
)
_WORD = lazy(r"[A-ZÀ-Þ]?[a-zß-ÿ]{2,}|[A-ZÀ-Þ]{3,}(?![a-zß-ÿ])")
_ORDINAL = r"(?:[ ]?(?:st|nd|rd|th)\b|er|e|\.?[º°ª]|\.)?"
_YEAR = r"(?:(?P<year>[12]\d{3})(?!\d(?!\d?:))|['’‘](?P<short>\d\d)(?!\d))"
_DAY_AFTER = lazy(
    rf"""\.?[ /-]?(?:the[ ])?(?P<day>\d\d?)(?![\d:]){_ORDINAL}
    (?:[ ]?(?:{THROUGH}|&|and)[ ]?(?P<until>\d\d?)(?![\d:]){_ORDINAL}(?=[ ,]+[12]\d{{3}}))?
    (?:(?:[ ](?P<clock>\d\d:\d\d(?::\d\d)?(?:[ ](?:[A-Z]{{3,4}}|[+-]\d{{4}}))?))?[ ,/-]{{0,3}}{_YEAR})?""",
    re.VERBOSE | re.IGNORECASE,
)
_DAY_BEFORE = lazy(
    rf"""(?<![\d:])(?:(?P<from>\d\d?){_ORDINAL}(?:[-–]|[ ](?!-){THROUGH}[ ]))?
    (?P<day>\d\d?){_ORDINAL}(?:[ ](?:de|of|day[ ]of))?[ /-]?$""",
    re.VERBOSE | re.IGNORECASE,
)
_YEAR_AFTER = lazy(
    rf"\.?(?:[ ,/-]{{0,3}}(?:del?[ ])?{_YEAR}|[ /-](?P<bare>\d\d)(?![\d:%]|[.,/-]\d|[ ]?[ap]\.?m|[ ]?h))", re.IGNORECASE
)
_YEAR_BEFORE = lazy(r"(?<!\d)([12]\d{3}),?[ /-]$")
_BARE_DAY = lazy(
    r"(?:([0-9]{1,2})([/.-])([0-9]{1,2})\2|([A-Z][a-z]{2,8})\.? ([0-9]{1,2}),? |([0-9]{1,2}) ([A-Za-z][a-z]{2,8}) )"
    r"((?:19|20)[0-9]{2})"
)
_HAS_DIGIT = lazy(r"\d")
_MAX_DAYS = 20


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


def find_days(text: str) -> list[Day]:
    """In order. Both ends of `4-9 March 2026` are listed, with the same span."""
    if day := _bare_day(text):
        return [day]
    if not _HAS_DIGIT.search(text):
        return []
    days = [*islice(_in_digits(text), _MAX_DAYS), *islice(_with_month_names(text), _MAX_DAYS)]
    return sorted(days, key=lambda day: day.start) if len(days) > 1 else days


def _bare_day(text: str) -> Day | None:
    """The usual text, which is `17/09/2026`, `Sep 17, 2026` or `17 September 2026` and no more."""
    if (found := _BARE_DAY.fullmatch(text)) is None:
        return None
    first, separator, second, name_before, day_after, day_before, name_after, year = found.groups()
    if separator:
        return Day(0, len(text), int(year), int(first), int(second), separator)
    month = MONTHS.get((name_before or name_after).lower())
    return Day(0, len(text), int(year), month, int(day_after or day_before)) if month else None


def _in_digits(text: str) -> Iterator[Day]:
    for found in _IN_DIGITS.finditer(text):
        start, end = found.span()
        if found["year"]:
            yield Day(start, end, int(found["year"]), int(found["month"]), int(found["day"]))
            continue
        first, second, last, separator = found.group("first", "second", "last", "sep")
        # `1.2.10` and `3-14-22` inside a sentence are more often a version or a docket number.
        if len(last) == 2 and separator != "/" and len(first + second) < 4 and len(text) > end - start + 12:
            continue
        year = _full_year(last)
        if found["from_second"]:
            yield Day(start, end, 0, int(found["from"]), int(found["from_second"]), separator)
        elif found["from"] and separator == "." and int(found["from"]) < int(first):
            yield Day(start, end, year, int(found["from"]), int(second), separator)
        else:
            start = found.start("first")
        yield Day(start, end, year, int(first), int(second), separator)


def _with_month_names(text: str) -> Iterator[Day]:
    floor = 0
    for word in _WORD.finditer(text):
        if month := MONTHS.get(word[0].lower()):
            for day in _around(text, word, month, floor):
                floor = day.end if day.year else floor
                yield day


def _around(text: str, word: re.Match[str], month: int, floor: int) -> Iterator[Day]:
    start, end = word.span()
    after = _DAY_AFTER.match(text, end)
    if after and (year := after["year"] or after["short"]):
        for day in filter(None, after.group("day", "until")):
            yield Day(start, after.end(), _full_year(year), month, int(day), clock=after["clock"] or "")
        return
    is_word = word[0].lower() in MONTHS_THAT_ARE_WORDS
    if before := _DAY_BEFORE.search(text, max(floor, start - 24), start):
        dated = _YEAR_AFTER.match(text, end)
        if dated and not (dated["bare"] and is_word and text[end] == " "):
            year, end = dated["year"] or dated["short"] or dated["bare"], dated.end()
        else:
            year = ""
        is_range = before["from"] and int(before["from"]) < int(before["day"])
        for day in before.group("from", "day") if is_range else [before["day"]]:
            yield Day(before.start() if is_range else before.start("day"), end, _full_year(year), month, int(day))
    elif after and not is_word:
        leading = _YEAR_BEFORE.search(text, max(floor, start - 6), start)
        first, year = (leading.start(), leading[1]) if leading else (start, "")
        yield Day(first, after.end(), _full_year(year), month, int(after["day"]))


def _full_year(digits: str) -> int:
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < 50 else 1900)
    return int(digits or 0)
