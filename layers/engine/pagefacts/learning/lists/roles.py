"""The part that each field plays in its schema, which picks the weights that judge its options."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from pagefacts.learning.model import Weights, load_weights
from pagefacts.schema import Field, Kind
from pagefacts.vocabulary import kin_of, phrases_for

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_FAMILIES = {
    Kind.NUMBER: "number",
    Kind.INTEGER: "number",
    Kind.DATE: "date",
    Kind.DATE_TIME: "date",
    Kind.URI: "link",
    Kind.BOOLEAN: "boolean",
}
_LONG_TEXTS = ("title", "description", "body", "parties")
_COUNTS = ("reviews", "comments", "posts", "views", "points", "citations", "quantity")


@dataclass(frozen=True, eq=False)
class Role:
    field: Field
    family: str
    concept: str
    required: bool
    other_concepts: frozenset[str]
    rival_words: frozenset[str]
    """The words that name the schema's other fields and not this one."""
    has_namesake: bool
    """Whether it is nested and the record itself has a field of its name, as with `seller.name` and `name`."""

    @cached_property
    def wordings(self) -> dict[str, frozenset[str]]:
        """Each telling word of the field's name, with those that may stand for it."""
        return {word: kin_of(word) for word in self.field.meaning.telling_words}

    @cached_property
    def phrases(self) -> frozenset[tuple[str, ...]]:
        return phrases_for(self.field.meaning.words)

    @property
    def tables(self) -> tuple[str, ...]:
        """The tables of weights that add up for this field, from the most general to its concept's own."""
        kind: tuple[str, ...] = ()
        if self.family == "text" and self.concept not in _LONG_TEXTS:
            kind = ("text/short",)
        elif self.family == "number" and (self.concept in _COUNTS or "count" in self.field.meaning.modifiers):
            kind = ("number/count",)
        return ("field", self.family, *kind, f"{self.family}/{self.concept or 'unknown'}")

    @cached_property
    def cues(self) -> frozenset[str]:
        """Every word by which a page might point to this field."""
        return frozenset(self.field.meaning.context_words).union(*self.wordings.values(), *self.phrases)

    @cached_property
    def weights(self) -> Weights:
        return summed_weights(self.tables)


@lru_cache(maxsize=64)
def roles_of(fields: tuple[Field, ...], required: frozenset[str]) -> tuple[Role, ...]:
    """Sorted by path, since the order of a schema's keys must not change what is learned."""
    concepts = {field.path: _concept(field, fields) for field in fields}
    every_word = frozenset[str]().union(*map(_kin_of_name, fields))
    meant = {field.path: {concepts[field.path], field.meaning.concept} for field in fields}
    claims = Counter([concept for own in meant.values() for concept in own])
    return tuple(
        Role(
            field,
            _family(field),
            concepts[field.path],
            field.path in required,
            frozenset([concept for concept, times in claims.items() if times > (concept in meant[field.path])]),
            every_word - _kin_of_name(field),
            field.path != field.name and field.name in concepts,
        )
        for field in sorted(fields, key=lambda field: field.path)
    )


def _kin_of_name(field: Field) -> frozenset[str]:
    return frozenset[str]().union(*map(kin_of, field.meaning.telling_words))


def _family(field: Field) -> str:
    meaning = field.meaning
    if field.many:
        return "array"
    if field.kind in (Kind.URI, Kind.STRING) and meaning.concept in ("url", "image", "avatar"):
        return "link" if meaning.concept == "url" else "picture"
    family = _FAMILIES.get(field.kind, "text")
    return "money" if family == "number" and meaning.is_money else family


def _concept(field: Field, fields: tuple[Field, ...]) -> str:
    meaning = field.meaning
    concepts = {other.meaning.concept for other in fields}
    if field.kind is Kind.STRING and not field.many and meaning.names_subject:
        if concepts.isdisjoint(("title", "parties")) and (meaning.concept != "body" or "author" not in concepts):
            return "title"
        if meaning.words[-1] in ("model", "item", "product"):
            return "sku"
    if meaning.concept == "url" and meaning.owner and "author" in concepts:
        return "profile"
    if meaning.concept == "url" and "body" in concepts and "title" not in concepts:
        return "permalink"
    prices = [other for other in fields if other.meaning.concept == "price"]
    if meaning.concept == "price" and _is_qualified(field) and not all(map(_is_qualified, prices)):
        return "other_price"
    return meaning.concept


def _is_qualified(price: Field) -> bool:
    return bool(price.meaning.qualifiers or price.meaning.modifiers & {"periodic", "unit", "member", "total"})


@cache
def summed_weights(tables: tuple[str, ...]) -> Weights:
    weights: dict[str, float] = {}
    for table in tables:
        for signal, weight in load_weights(WEIGHTS_FILE).get(table, {}).items():
            weights[signal] = weights.get(signal, 0.0) + weight
    return weights
