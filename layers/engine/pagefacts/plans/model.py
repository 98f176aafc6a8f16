"""A Plan: plain, versioned data that says where a schema's values are on one template."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

PLAN_VERSION = 2

LocatorKind = Literal["css", "label", "column", "self", "heading", "payload"]
RecordKind = Literal["page", "css", "run", "column", "payload"]


@dataclass(frozen=True, slots=True)
class Locator:
    """Where one value is, relative to a record.

    `target` is a selector (css, heading), a label's text (label), a header's text (column) or a payload path.
    `accessor` says what to read from the element, and `part` which piece of that to keep.
    """

    kind: LocatorKind
    target: str = ""
    accessor: str = "text"
    part: str = ""


@dataclass(frozen=True, slots=True)
class RecordLocator:
    """Where the records are.

    A run starts at each match and takes its next siblings, `span` elements at most. A column takes the cells below it.
    """

    kind: RecordKind = "page"
    target: str = ""
    span: int = 1
    needs: tuple[str, ...] = ()
    """Paths of which a match must fill one to be a record; promos and skeletons share the records' markup."""


@dataclass(frozen=True, slots=True)
class FieldPlan:
    """A field's locators, tried in order until one gives a value, or the plan of an array's objects."""

    locators: tuple[Locator, ...] = ()
    confidence: float = 0.0
    fill: float = 0.0
    """The share of records that it filled on the page it was learned from."""
    items: "Plan | None" = None
    taught: bool = False
    sense: str | None = None
    """What the learner took the field to mean, where that decides how its values are read."""


@dataclass(frozen=True, slots=True)
class Plan:
    """`fields` is keyed by slot path and lacks the slots that have no locator."""

    records: RecordLocator = RecordLocator()
    fields: Mapping[str, FieldPlan] = field(default_factory=dict)
    confidence: float = 0.0
    """How likely it is that these are the records asked for."""
