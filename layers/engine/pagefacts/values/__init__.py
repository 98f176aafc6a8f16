"""Values: text in, a typed value or None out. One module for each kind."""

from pagefacts.values.context import Context, Machine, Measured, Rich, Scalar
from pagefacts.values.dates import FoundDate, certainty_of_dates, find_date
from pagefacts.values.names import split_names
from pagefacts.values.numerals import Number, find_numbers
from pagefacts.values.read import read_column, read_value
from pagefacts.values.taxes import tax_asked_by
from pagefacts.values.units import Unit, unit_asked_by, unit_at
from pagefacts.values.urls import is_placeholder_image, largest_source

__all__ = [
    "Context",
    "FoundDate",
    "Machine",
    "Measured",
    "Number",
    "Rich",
    "Scalar",
    "Unit",
    "certainty_of_dates",
    "find_date",
    "find_numbers",
    "is_placeholder_image",
    "largest_source",
    "read_column",
    "read_value",
    "split_names",
    "tax_asked_by",
    "unit_asked_by",
    "unit_at",
]
