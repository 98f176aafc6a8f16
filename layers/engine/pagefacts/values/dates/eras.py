"""Years that are not counted from the common era: Buddhist, Japanese, Minguo and Solar Hijri."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date, timedelta

from pagefacts.values.context import Context
from pagefacts.values.dates.wording import Wording
from pagefacts.values.patterns import lazy

_BEFORE_YEAR_ONE = {
    **dict.fromkeys(("令和", "㋿", "R"), 2018),
    **dict.fromkeys(("平成", "㍻", "H"), 1988),
    **dict.fromkeys(("昭和", "㍼", "S"), 1925),
    **dict.fromkeys(("大正", "民國", "民国"), 1911),
    "明治": 1867,
}
_ERA = "|".join(_BEFORE_YEAR_ONE)
_COUNT = "[0-9〇○零一二三四五六七八九十]"
_WITH_CHARACTERS = lazy(
    rf"""(?<![0-9A-Za-z])(?:(?P<era>{_ERA})?[ ]?(?P<year>元|{_COUNT}{{1,4}})[ ]?(?:[(（][^)）]{{2,8}}[)）])?[年년][ ]?
    (?:[(（][^)）]{{2,8}}[)）][ ]?)?)?(?P<month>{_COUNT}{{1,2}})[ ]?[月월][ ]?(?P<day>{_COUNT}{{1,3}})[ ]?[日일号號]""",
    re.VERBOSE,
)
_WITH_DOTS = lazy(rf"(?<![\w./-])(?:(?P<era>{_ERA}) ?|(?=1[01]\d\D))(\d{{1,3}})([./-])(\d\d?)\3(\d\d?)(?![\d./-]\d)")
_BUDDHIST_YEARS = range(2400, 2700)
_BUDDHIST_LEAD = 543
_SOLAR_YEARS = range(1300, 1500)
_LAST_COMMON_YEAR = 2200
_BUDDHIST_SIGN = lazy(r"[\u0e00-\u0eff]|\bB\.?E\b")

Parts = tuple[int, int, int]


def east_asian_days(wording: Wording) -> Iterator[tuple[int, int, Parts]]:
    """`2026年9月17日`, `令和元年9月2日`, `R8.10.5`, `二〇二六年九月十七日`. The year is 0 where none is given."""
    text, in_taiwan = (
        wording.text,
        wording.context.language.endswith(("-tw", "-hant")) or wording.context.country == "tw",
    )
    if "月" in text or "월" in text:
        for found in _WITH_CHARACTERS.finditer(text):
            year = _count(found["year"] or "0")
            lead = _BEFORE_YEAR_ONE.get(found["era"]) or (1911 if in_taiwan and 100 <= year < 200 else 0)
            start = found.start() + (text[found.start()] == " ")
            yield (
                start,
                found.end(),
                (year + lead if lead or year > 1000 else 0, _count(found["month"]), _count(found["day"])),
            )
    elif in_taiwan or wording.is_in("ja") or not text.isascii():
        for found in _WITH_DOTS.finditer(text):
            era = found["era"] or ""
            if (wording.is_in("ja") or not era.isascii()) if era else in_taiwan:
                yield *found.span(), (int(found[2]) + _BEFORE_YEAR_ONE.get(era, 1911), int(found[4]), int(found[5]))


def _count(text: str) -> int:
    if text == "元":
        return 1
    tens, ten, ones = text.partition("十")
    if ten:
        return 10 * _count(tens or "1") + _count(ones or "0")
    return int("".join(str(int(unicodedata.numeric(figure, 0))) for figure in text if figure != "十") or 0)


def full_year(digits: str, wording: Wording) -> int:
    if len(digits) != 2:
        return int(digits or 0)
    year = int(digits)
    # In Thai, 68 is 2568, while 26 is still 2026.
    return year + (2000 if year < 50 else 2500 if _counts_from_buddha(wording) else 1900)


def in_common_era(parts: Parts, wording: Wording) -> Parts | None:
    """None for a year of no era that the text or its page vouches for. A negative month is Solar Hijri."""
    year, month, day = parts
    if month < 0 or (year in _SOLAR_YEARS and (wording.is_in("fa", "ps") or wording.context.country == "ir")):
        return _from_solar_hijri(year, abs(month), day) if year in _SOLAR_YEARS else None
    if year in _BUDDHIST_YEARS and _counts_from_buddha(wording):
        return year - _BUDDHIST_LEAD, month, day
    return parts if year <= _LAST_COMMON_YEAR else None


def is_of_another_era(year: int, context: Context) -> bool:
    """Whether a year cannot be taken as it stands, even in ISO form."""
    return year in _BUDDHIST_YEARS or (
        year in _SOLAR_YEARS and (context.language[:2] in ("fa", "ps") or context.country == "ir")
    )


def _counts_from_buddha(wording: Wording) -> bool:
    return wording.is_in("th", "lo") or wording.context.country == "th" or bool(_BUDDHIST_SIGN.search(wording.text))


def _from_solar_hijri(year: int, month: int, day: int) -> Parts | None:
    """By the cycle of eight leap years in 33, which holds for these two centuries."""
    place = 31 * (month - 1) - max(0, month - 7) + day - 1
    if not (1 <= month <= 12 and 1 <= day <= (31 if month < 7 else 30)) or place >= _days_to(year + 1) - _days_to(year):
        return None
    moment = date(2021, 3, 21) + timedelta(_days_to(year) - _days_to(1400) + place)
    return moment.year, moment.month, moment.day


def _days_to(year: int) -> int:
    return 365 * year + (8 * year + 21) // 33
