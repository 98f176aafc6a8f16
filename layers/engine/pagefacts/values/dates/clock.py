"""The time of day, and its zone, printed beside a date. The text is a marked one."""

import re
from datetime import time, timedelta, timezone, tzinfo
from typing import NamedTuple

from pagefacts.values.dates.wording import AM, FILLER, NIGHT, PM
from pagefacts.values.dates.zones import SEASONAL_ZONES, ZONE_HOURS
from pagefacts.values.patterns import lazy

_HALF = f"[{AM}{PM}{NIGHT}]"
_TIME = (
    rf"""
    (?:(?P<half_before>{_HALF})+\.?[ ]?)?(?P<hour>\d\d?)
    (?: :(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{{1,9}}))?)?(?!\d)
      | (?:[ ]?h[ ]?|\.(?=\d\d[ ]?(?i:[ap]\.?m|uhr|uur|h\b)))(?P<loose_minute>\d\d)(?!\d)
      | [時时시点點](?![間间간])(?:[ ]?(?P<counted_minute>\d\d?)(?!\d)[分분]?|(?P<half_past>半))?
      | h\b | (?=[ ]?(?i:[ap]\.?[ ]?m\b|uhr\b|uur\b|{_HALF})) )
    (?:[ ]?(?i:(?P<half>[ap])\.?[ ]?m\b\.?|uhr\b|uur\b|hr?s?\b|(?P<half_after>{_HALF})+\.?))?
"""
    + r"""
    (?:,?[ ]?\(?(?P<zone>Z|[A-Z]{2,4}|МСК)(?![A-Za-z])\)?)?
    (?P<offset>(?(zone)[ ]?[+−-]\d\d?(?::?\d\d)?
        | (?:[ ]?\+\d\d(?::?\d\d)?|[ ]?-\d{4}|(?(second)[ ]?-\d\d(?::\d\d)?|(?!))))
        (?![\d:]))?
"""
)
_AFTER = lazy(
    rf"(?:T|(?:[ .,-]{{0,2}}{FILLER}+){{0,2}}\.?(?:[ ]?[(（][^\W\d]{{1,9}}[)）])?[ ,@|·•/–—-]{{0,4}}"
    rf"(?:{FILLER}+\.?,?[ ]?){{0,2}}(?i:(?:at|from|à|um|a[ ]las?|às|alle(?:[ ]ore)?|ore|om)[ ])?)" + _TIME,
    re.VERBOSE,
)
_BEFORE = lazy(
    r"(?<![\d:.])" + _TIME + rf"[ ,|·•–—-]{{1,3}}(?:[Oo]n[ ])?(?:(?:[^\W\d]{{3,9}}|{FILLER}+)\.?,?[ ]){{0,2}}$",
    re.VERBOSE,
)


class Clock(NamedTuple):
    time: time | None
    """None where the zone is impossible, so that the moment is unknown."""
    start: int
    end: int


def clock_after(text: str, position: int) -> Clock | None:
    # A spelling of the same length keeps every place in the text.
    return _clock(_AFTER.match(text.replace(" noon", " 12pm").replace("12 12pm", "12:00pm"), position))


def clock_before(text: str, position: int, floor: int = 0) -> Clock | None:
    start = max(floor, position - 40)
    return _clock(_BEFORE.search(text, start, position)) if ":" in text[start:position] else None


def _clock(found: re.Match[str] | None) -> Clock | None:
    if found is None:
        return None
    hour = int(found["hour"])
    minute = 30 if found["half_past"] else int(found["minute"] or found["loose_minute"] or found["counted_minute"] or 0)
    if (half := found["half"] or found["half_after"] or found["half_before"]) and hour <= 12:
        hour = hour % 12 + (12 if half in ("p", "P", PM) or (half == NIGHT and 6 < hour < 12) else 0)
    if hour > 23 or minute > 59:
        return None
    second = min(int(found["second"] or 0), 59)
    microsecond = int((found["fraction"] or "").ljust(6, "0")[:6])
    name = found["zone"]
    end = found.end()
    if name and name not in ZONE_HOURS and name not in SEASONAL_ZONES:
        return Clock(
            time(hour, minute, second, microsecond),
            found.start(),
            len(found.string[: found.start("zone")].rstrip(" ,(")),
        )
    try:
        zone = _zone(name, found["offset"])
    except ValueError:
        return Clock(None, found.start(), end)
    return Clock(time(hour, minute, second, microsecond, zone), found.start(), end)


def _zone(name: str | None, offset: str | None) -> tzinfo | None:
    if offset and name in (None, "GMT", "UTC", "UT"):
        digits = offset.strip()[1:].replace(":", "")
        hours, minutes = (digits[:-2], digits[-2:]) if len(digits) > 2 else (digits, "0")
        span = timedelta(hours=int(hours), minutes=int(minutes))
        return timezone(span if "+" in offset else -span)
    if name in SEASONAL_ZONES:
        from dateutil.tz import gettz

        return gettz(SEASONAL_ZONES[name])
    return timezone(timedelta(hours=ZONE_HOURS[name])) if name else None
