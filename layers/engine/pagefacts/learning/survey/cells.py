"""A cell is one thing that can be read from one place."""

import re
from dataclasses import dataclass

from pagefacts.learning.survey.outline import Element
from pagefacts.plans.accessors.spans import SHAPES

FORMS = (
    *"text line stretch piece labelled label byline attribute link image price former-price drawn prose".split(),
    *"section items section-items split each presence payload joined address-code script-key".split(),
    *SHAPES,
)


class Fits:
    """Bits for the kinds of field that a cell may serve."""

    TEXT = 1
    NUMBER = 2
    DATE = 4
    URI = 8
    BOOLEAN = 16
    EMAIL = 32
    MANY = 64
    """The cell holds several values, so it serves arrays alone."""
    STOCK = 128
    """It speaks of stock, where a bare yes or no might answer anything."""


@dataclass(frozen=True, slots=True)
class Wants:
    """What a schema could use, so that nothing else is looked for."""

    fits: int
    shapes: frozenset[str]
    """The shapes that its text fields may have."""
    cues: re.Pattern[str] | None = None
    """Finds the words of those fields' names."""
    labels: tuple[str, ...] = ()
    """The names of its fields of other kinds, as a page would write them."""


@dataclass(slots=True, eq=False)
class Cell:
    element: Element
    form: str
    fits: int
    text: str
    """The start of what it shows. A value is only read once its column is shortlisted."""
    start: int
    stop: int
    """Its stretch of the outline's text."""
    accessor: str = "text"
    part: str = ""
    key: str = ""
    """The name of its attribute, or its key in a payload."""
    context: str = ""
    """A link's address, or the keys above it in a payload."""
    count: int = 1
    source: str = ""
    """For a payload: how what holds it stands to the page."""
    area: int = 0
    """Of a picture, where that is stated."""
