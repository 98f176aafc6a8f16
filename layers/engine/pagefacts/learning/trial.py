"""The fields of a record, tried on one group."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pagefacts.learning.assignment import Choice, assign
from pagefacts.learning.candidates import Candidate
from pagefacts.learning.columns import Sample
from pagefacts.learning.queries import Query
from pagefacts.learning.scopes import Group


@dataclass(eq=False)
class Trial:
    sample: Sample
    candidates: dict[Query, list[Candidate]]
    choices: list[Choice]
    again: Callable[[Group], "Trial"]
    """The same question, of another group."""
    arrays: dict[Query, list["Trial"]] = field(default_factory=dict)
    """For each array of objects, its trials, best first."""
    merit: float = 1.0
    confidence: float = 1.0
    """The chance that the group's records are those asked for."""
    is_given: bool = False
    """Whether a pin or an example shows that the list is there."""

    def widened(self, group: Group) -> "Trial":
        """Of a group that has much the same records, and so deserves the same trust."""
        return replace(self.again(group), merit=self.merit, confidence=self.confidence, is_given=self.is_given)

    def reassigned(self, shortlists: dict[Query, list[Candidate]], least: float) -> "Trial":
        """With other shortlists for some of its fields."""
        candidates = self.candidates | shortlists
        return replace(self, candidates=candidates, choices=assign(list(candidates), list(candidates.values()), least))
