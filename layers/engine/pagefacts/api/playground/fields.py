"""A schema's leaves as things to teach, and what was picked for them as examples."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pagefacts.schema import Field, Kind


@dataclass(frozen=True)
class Leaf:
    steps: tuple[Field, ...]
    """From the record down to the leaf."""

    @property
    def field(self) -> Field:
        return self.steps[-1]

    @property
    def slot(self) -> str:
        """The field that its lesson is for: the outermost array around it, or itself."""
        return next((step for step in self.steps if step.many), self.field).path

    def example(self, value: Any) -> Any:
        for step in reversed(self.steps):
            value = {step.name: [value] if step.many and value is not None else value}
        return value

    def to_dict(self) -> dict[str, Any]:
        field = self.field
        is_link = field.kind is Kind.URI or field.meaning.concept == "url"
        takes = "image" if field.meaning.concept == "image" else "link" if is_link else field.kind.value
        return {"path": field.path, "slot": self.slot, "takes": takes, "isPinned": bool(field.selector)}


def leaves_of(fields: tuple[Field, ...], above: tuple[Field, ...] = ()) -> Iterator[Leaf]:
    for field in fields:
        if field.kind is Kind.OBJECT:
            yield from leaves_of(field.children, (*above, field))
        else:
            yield Leaf((*above, field))
