"""The concepts through which a field's words meet a page's, read from `lexicon.json` on first use."""

import json
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from pagefacts.semantics.splitting import skeletons, words

Phrase = tuple[str, ...]


class Concept(NamedTuple):
    shape: str
    """What its values look like, such as `money` or `person`."""
    names: list[str]
    """What English fields and labels call it."""
    says: list[str]
    """How a schema might describe it."""
    keys: list[str]
    """Its keys in structured data."""
    hints: list[str]
    """Words of markup that suggest it without naming it."""
    other: list[str]
    """Its labels in other languages."""
    values: list[str]


@cache
def _entries() -> dict[str, dict[str, dict[str, str]]]:
    entries: dict[str, dict[str, dict[str, str]]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return entries


@cache
def concepts() -> dict[str, Concept]:
    return {
        name: Concept(entry["shape"], *(entry[key].split("; ") if key in entry else [] for key in Concept._fields[1:]))
        for name, entry in _entries()["concepts"].items()
    }


@lru_cache(maxsize=16_384)
def concepts_called(phrase: Phrase, *, in_english: bool) -> list[str]:
    alike = _index(in_english).get(skeletons(["".join(phrase)])[0], ())
    return [name for text, name in alike if words(text) == phrase]


def strict_aliases() -> dict[str, str]:
    """For facts, which guess nothing: what a field may be called, and schema.org's keys for it, best first."""
    return {called: entry["keys"] for called, entry in _entries()["strict_aliases"].items()}


@cache
def things() -> dict[Phrase, None]:
    """Kinds of thing that a record may be. Ordered."""
    return dict.fromkeys(words(thing) for entry in _entries()["things"].values() for thing in entry["words"].split())


def modifiers_of(phrase: Phrase) -> frozenset[str]:
    """Words such as `old`, `max` and `last` narrow whatever concept they stand with."""
    return frozenset(modifier for modifier, known in _modifiers().items() if not known.isdisjoint(phrase))


def names(word: str, concept: str) -> bool:
    """Whether a word of a page names the concept outright."""
    return word in _words_of(concept)[0]


def hints_at(word: str, concept: str) -> bool:
    return word in _words_of(concept)[1]


@cache
def _index(in_english: bool) -> dict[bytes, list[tuple[str, str]]]:
    """Each wording and its concept, by skeleton: splitting them all into words would slow a cold start."""
    kinds = ("names", "keys") if in_english else ("other",)
    called = [(text, name) for kind in kinds for name, each in concepts().items() for text in getattr(each, kind)]
    index = defaultdict(list)
    for skeleton, pair in zip(skeletons(text for text, _ in called), called, strict=True):
        index[skeleton].append(pair)
    return index


@cache
def _modifiers() -> dict[str, frozenset[str]]:
    return {modifier: frozenset(words(entry["words"])) for modifier, entry in _entries()["modifiers"].items()}


@cache
def _words_of(name: str) -> tuple[frozenset[str], frozenset[str]]:
    if (concept := concepts().get(name)) is None:
        return frozenset(), frozenset()
    naming = frozenset(phrase[0] for text in (*concept.names, *concept.other) if len(phrase := words(text)) == 1)
    return naming, naming.union(*map(words, concept.hints))
