"""One way to read a field's value from the page, and the search that collects them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pagefacts.learning.detail.landmarks import Landmarks, key_of
from pagefacts.learning.detail.survey import Survey
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.model import Signals
from pagefacts.learning.task import Task
from pagefacts.plans.accessors import read_raw
from pagefacts.plans.model import Locator
from pagefacts.plans.parts import THEN, is_part
from pagefacts.plans.reading import read_field
from pagefacts.plans.scope import Scope
from pagefacts.plans.sources import ElementSource
from pagefacts.schema import Field, Kind
from pagefacts.values import Scalar, read_column

Value = Scalar | tuple[Scalar, ...]
Origin = Literal["subject", "wrapper", "state", "meta", "head", "body"]
"""The entity that the page is about, its WebPage, a hydration payload, a meta tag, or an element."""


@dataclass(slots=True)
class Spot:
    """A place in the body where a finder suspects the value."""

    element: Element
    accessor: str = "text"
    part: str = ""
    signals: Signals = field(default_factory=dict)
    at: int | None = None
    """Where in the page's text the value starts, if not where the element does."""
    label: str = ""
    text: str | None = None
    """The label's value, where that is not all of the element's text."""
    below: str = ""
    """For an array: the selector of its items within the element."""


@dataclass(slots=True, eq=False)
class Candidate:
    origin: Origin
    value: Value
    signals: Signals
    locator: Locator | None = None
    spot: Spot | None = None
    score: float = 0.0
    key: Value = ""
    """What it shares with the candidates that give the same value."""


def key_of_value(value: Value, kind: Kind) -> Value:
    if isinstance(value, tuple):
        return tuple(key_of(item) if isinstance(item, str) else item for item in value)
    if kind is Kind.DATE_TIME:
        return str(value)[:10]
    return key_of(value) if kind is Kind.STRING and isinstance(value, str) else value


def _is_sound(part: str) -> bool:
    """A marker is the page's own text, which may hold what separates the steps of a part."""
    return THEN not in part or is_part(part)


class Search:
    """What all the fields of one task share."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.page = task.page
        self.context = task.context
        self._source = ElementSource(Scope.of_page(task.page))

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.page)

    @cached_property
    def landmarks(self) -> Landmarks:
        return Landmarks(self.survey)

    def close(self) -> None:
        if "survey" in vars(self):
            self.survey.outline.close()

    def run(self, locator: Locator, field: Field) -> Value | None:
        """What `apply` gives for this locator."""
        if not _is_sound(locator.part):
            return None
        values = tuple(reading.value for reading in read_field(self._source, (locator,), field, self.context)[0])
        return None if not values else values if field.many else values[0]

    def matches(self, selector: str) -> int:
        return len(self._source.scope.matches(selector)[0])

    def holds(self, selector: str, element: Element) -> bool:
        return any(node.mem_id == element.node.mem_id for node in self._source.scope.matches(selector)[0])

    def read(self, spot: Spot, field: Field) -> Value | None:
        """What a locator that pointed at this spot would give."""
        if not _is_sound(spot.part):
            return None
        raws: list[str] = []
        for node in spot.element.node.css(spot.below) if spot.below else [spot.element.node]:
            raw = read_raw(node, spot.accessor, spot.part, spot.text)
            raws += [raw] if isinstance(raw, str) else raw or []
        values = tuple(value for value in read_column(raws, field, self.context) if value is not None)
        return None if not values else values if field.many else values[0]
