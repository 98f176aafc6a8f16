"""The one model that JSON Schema, shorthand and Pydantic classes all normalise to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache

from pagefacts.semantics import Meaning, meaning_of


class Kind(StrEnum):
    STRING = "string"
    NUMBER = "number"
    INTEGER = "integer"
    BOOLEAN = "boolean"
    URI = "uri"
    DATE = "date"
    DATE_TIME = "date-time"
    EMAIL = "email"
    OBJECT = "object"


@dataclass(frozen=True)
class Field:
    """One property. An array is its item's kind with `many` set; `path` is dotted and has no indexes."""

    name: str
    path: str
    kind: Kind
    required: bool = True
    many: bool = False
    children: tuple["Field", ...] = ()
    description: str = ""
    enum: tuple[str | int | float | bool, ...] = ()
    selector: str | None = None
    aliases: tuple[str, ...] = ()
    markdown: bool = False
    """A string that keeps its headings, lists and links."""
    sense: str | None = None
    """What the learner takes it to mean."""

    @cached_property
    def meaning(self) -> Meaning:
        return meaning_of(self.path, self.kind.value, self.description, self.sense)

    def taken_as(self, sense: str | None) -> "Field":
        return self if sense is None else _taken_as(self, sense)


@lru_cache(maxsize=4096)
def _taken_as(field: Field, sense: str) -> Field:
    """A string that means a link is read as one."""
    is_link = field.kind is Kind.STRING and "link" in sense.split()[1:]
    return replace(field, sense=sense, kind=Kind.URI if is_link else field.kind)


@dataclass(frozen=True)
class Schema:
    fields: tuple[Field, ...]
    is_list: bool
    hash: str
    selector: str | None = None
    """Pins the records of a list."""

    @cached_property
    def slots(self) -> tuple[Field, ...]:
        """What a plan locates in a record: its leaves, and each array of objects as a whole."""
        return slots_of(self.fields)

    @cached_property
    def required_paths(self) -> frozenset[str]:
        """The slots that the fill rate counts: all of them where the schema requires none."""
        return frozenset(_required(self.fields)) or frozenset(slot.path for slot in self.slots)


def slots_of(fields: tuple[Field, ...]) -> tuple[Field, ...]:
    return tuple(slot for field in fields for slot in (slots_of(field.children) if _is_group(field) else (field,)))


def _is_group(field: Field) -> bool:
    return field.kind is Kind.OBJECT and not field.many


def _required(fields: tuple[Field, ...]) -> Iterator[str]:
    for field in fields:
        if field.required:
            yield from _required(field.children) if _is_group(field) else (field.path,)
