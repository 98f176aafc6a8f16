"""Dates and times in any language, alone or inside a longer text. A missing year or day is never made up."""

from pagefacts.values.dates.order import order_shown_by
from pagefacts.values.dates.reading import certainty_of_dates, find_date, read_dates
from pagefacts.values.dates.relative import FoundDate

__all__ = ["FoundDate", "certainty_of_dates", "find_date", "order_shown_by", "read_dates"]
