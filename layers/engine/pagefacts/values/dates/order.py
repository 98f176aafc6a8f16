"""Whether `03/04/2026` has its day or its month first."""

from collections.abc import Iterable

from pagefacts.values.context import Context
from pagefacts.values.dates.days import Day, days_in_digits
from pagefacts.values.dates.wording import Wording
from pagefacts.values.locales import language_of, table

_MONTH_FIRST_COUNTRIES = frozenset({"us", "ph", "pr", "gu"})
_UNDECIDED_COUNTRIES = frozenset({"", "ca", "jp", "cn", "kr", "tw", "hu", "pa"})


def order_shown_by(text: str, separator: str) -> bool | None:
    """Whether the day comes first in a text's dates that have this separator."""
    return proven_order(day for day in days_in_digits(Wording(text, Context())) if day.separator == separator)


def proven_order(days: Iterable[Day]) -> bool | None:
    """Whether the day comes first, where a part over 12 shows it and no other value disagrees."""
    proofs = {d.month > 12 for d in days if d.separator and 1 <= min(d.month, d.day) <= 12 < max(d.month, d.day) <= 31}
    return proofs.pop() if len(proofs) == 1 else None


def in_order(day: Day, proven: bool | None, context: Context) -> Day:
    if not day.separator or day.month == day.day:
        return day
    day_first, guessed = (day.month > 12, False) if max(day.month, day.day) > 12 else _order(day, proven, context)
    return day._replace(month=day.day, day=day.month, guessed=guessed) if day_first else day._replace(guessed=guessed)


def _order(day: Day, proven: bool | None, context: Context) -> tuple[bool, bool]:
    """Whether the day is first, and whether that is a guess."""
    if proven is not None:
        return proven, False
    if context.day_first or context.month_first:
        return context.day_first, False
    if (shown := context.day_first_on_page(day.separator)) is not None:
        return shown, False
    return _order_of_locale(context) or (day.separator != "/", True)


def _order_of_locale(context: Context) -> tuple[bool, bool] | None:
    language = language_of(context.language)
    region = next((part for part in context.language.replace("_", "-").split("-")[1:] if len(part) == 2), "")
    if language not in ("", "en"):
        orders: dict[str, str] = table(language).get("orders", {})
        order = orders.get(region, orders.get("", ""))
        return (order == "dmy", False) if order in ("dmy", "mdy") else None
    # English is written both ways, so only a country tells.
    declared, by_domain = (
        None if country in _UNDECIDED_COUNTRIES else country not in _MONTH_FIRST_COUNTRIES
        for country in (region, context.country)
    )
    if declared is None:
        return None if by_domain is None else (by_domain, False)
    # `en-US` is what many a site's software declares until it is told otherwise.
    return (True, True) if by_domain and not declared else (declared, False)
