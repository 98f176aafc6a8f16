"""A lesson: what an example taught about one field on one kind of page."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pagefacts.plans import Plan, plan_to_dict
from pagefacts.records.familiarity.markup import hashed
from pagefacts.records.stored.kinds import Sketch
from pagefacts.schema import Field


@dataclass(frozen=True)
class Lesson:
    field: str
    type: str
    """The field's type when it was taught, in shorthand."""
    example: Any
    url: str
    plan: Plan
    """The records, and this field alone. For a taught null, no field."""
    sketch: Sketch
    beside: tuple[str, ...] = ()
    """The schema's other fields, which tell two lists of one page apart."""
    is_struck: bool = False
    """Whether the example was a struck-out price, so that such a one is what is wanted."""

    @cached_property
    def id(self) -> str:
        return f"{hashed(json.dumps([self.field, self.url, self.sketch, plan_to_dict(self.plan)])):08x}"

    @property
    def is_null(self) -> bool:
        return self.field not in self.plan.fields

    @property
    def is_of_list(self) -> bool:
        return self.plan.records.kind != "page"


def type_of(slot: Field) -> str:
    return ("markdown" if slot.markdown else slot.kind.value) + "[]" * slot.many
