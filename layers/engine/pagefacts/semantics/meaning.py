"""As much of what a field means as reading its values depends on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pagefacts.semantics.lexicon import Phrase, concepts, concepts_called, modifiers_of, names
from pagefacts.semantics.splitting import words

_NUMERIC = frozenset({"money", "count", "measure", "score", "year", "duration", "percent"})
SHAPES_FOR_KIND = {
    "number": _NUMERIC,
    "integer": _NUMERIC,
    "uri": frozenset({"link", "picture"}),
    "date": frozenset({"date"}),
    "date-time": frozenset({"date"}),
    "boolean": frozenset({"flag"}),
    "email": frozenset({"email"}),
}
"""A string may hold any shape."""
FORM_WORDS = frozenset("name nom nombre url link href uri text value label count min max average".split())
"""These say what form a value has, and another word says what it is: `brand_name`, `author.url`."""
_REFINED = {
    ("price", "former"): "former_price",
    ("rating", "count"): "reviews",
    ("availability", "negated"): "sold_out",
}


@dataclass(frozen=True)
class Meaning:
    words: tuple[str, ...]
    """The words of the field's own name."""
    concept: str = ""
    modifiers: frozenset[str] = frozenset()

    @property
    def is_money(self) -> bool:
        return "money" in self.modifiers

    @property
    def is_stock(self) -> bool:
        """Whether it asks if a thing can be bought, either way round."""
        return self.concept in ("availability", "sold_out")

    @property
    def sense(self) -> str:
        """As a plan keeps it, such as `salary max money`, so that running the plan needs no lexicon."""
        return " ".join([self.concept or "-", *sorted(self.modifiers)])


@lru_cache(maxsize=4096)
def meaning_of(path: str, kind: str, description: str = "", sense: str | None = None) -> Meaning:
    """From the sense that the learner found or, for a pinned field or a plan without one, from the lexicon alone."""
    parents, _, name = path.rpartition(".")
    own = words(name)
    if sense is not None:
        concept, *modifiers = sense.split() or ["-"]
        return Meaning(own, concept.strip("-"), frozenset(modifiers))
    whole = (*words(parents)[-1:], *own) if FORM_WORDS.issuperset(own) else own
    found = (concept_called(phrase, kind) for phrase in (*_parts(whole), *_parts(words(description)[:4])))
    return meaning_with(own, next(filter(None, found), ""), own)


def meaning_with(own: Phrase, concept: str, wording: Phrase) -> Meaning:
    modifiers = modifiers_of(wording)
    if concept in ("tax", "price_excluding_tax") and any(names(word, "price") for word in own):
        concept = "price"
    concept = next((_REFINED[concept, each] for each in sorted(modifiers) if (concept, each) in _REFINED), concept)
    is_money = bool(concept) and concepts()[concept].shape == "money"
    return Meaning(own, concept, modifiers | {"money"} if is_money else modifiers)


def concept_called(phrase: Phrase, kind: str) -> str:
    """The concept that has just this name, and values of this kind."""
    for in_english in (True, False):
        for concept in concepts_called(phrase, in_english=in_english):
            if kind not in SHAPES_FOR_KIND or concepts()[concept].shape in SHAPES_FOR_KIND[kind]:
                return concept
    return ""


def _parts(name: Phrase) -> Iterator[Phrase]:
    """Longest first, and from the end, where the head of an English name stands."""
    parts = [name[at : at + size] for size in range(len(name), 0, -1) for at in range(len(name) - size, -1, -1)]
    return iter(sorted(parts, key=FORM_WORDS.issuperset))
