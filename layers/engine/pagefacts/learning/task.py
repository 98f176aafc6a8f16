"""What the learner is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pagefacts.deadline import NEVER, Deadline
from pagefacts.page import Page
from pagefacts.plans.extraction import Extraction
from pagefacts.plans.model import Plan
from pagefacts.schema import Schema
from pagefacts.values import Context

DEFAULT_MIN_CONFIDENCE = 0.4


@dataclass(frozen=True)
class Example:
    """Part of one record as the page shows it, keyed by slot path."""

    values: Mapping[str, Any]


@dataclass(frozen=True)
class Task:
    page: Page
    schema: Schema
    context: Context
    min_confidence: float = DEFAULT_MIN_CONFIDENCE
    examples: tuple[Example, ...] = ()
    deadline: Deadline = NEVER


@dataclass(frozen=True)
class Considered:
    """A group or locator that was weighed. `path` is empty for a group, and `verdict` says why it won or lost."""

    path: str
    candidate: str
    score: float
    verdict: str
    sample: str = ""


@dataclass(frozen=True)
class Learned:
    plan: Plan
    extraction: Extraction
    """What the plan gives on the task's page."""
    untaught: tuple[str, ...] = ()
    """Paths for which an example's value is not on the page."""
    undecided: tuple[str, ...] = ()
    """Paths for which an example's value is in several places of its record, which differ in other records."""
    considered: tuple[Considered, ...] = ()
