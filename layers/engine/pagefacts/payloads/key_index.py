"""Finds the keys that may hold a field, in the order in which they deserve trust."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from pagefacts.payloads import keys
from pagefacts.payloads.model import Node
from pagefacts.payloads.walk import items_of
from pagefacts.schema import Field
from pagefacts.semantics.lexicon import strict_aliases

Step = Literal["exact", "declared-alias", "normalized", "known-alias", "nested"]

STEP_CONFIDENCE: dict[Step, float] = {
    "exact": 0.95,
    "declared-alias": 0.92,
    "normalized": 0.88,
    "known-alias": 0.80,
    "nested": 0.72,
}
MOST_LEVELS = 6
_MOST_PER_KEY = 12
_LONGEST_KEY = 200
_SEPARATORS = re.compile(r"[\W_]+")


class Hit(NamedTuple):
    top: int
    """Which of the index's top nodes it is under."""
    path: tuple[str, ...]
    value: Any
    step: Step


class KeyIndex:
    """The keys under some nodes, read breadth first and only as deep as a look-up needs.

    With `own_only`, the descent keeps to the nodes' own parts: a product's offer, but not its seller or its reviews.
    """

    def __init__(self, tops: Sequence[Node], *, own_only: bool = False) -> None:
        self.tops = tops
        self.own_only = own_only
        self.keys_read = 0
        self._levels: list[dict[str, list[tuple[int, tuple[str, ...], str, Any]]]] = []
        self._frontier: list[tuple[int, tuple[str, ...], Node]] = [(top, (), node) for top, node in enumerate(tops)]
        self._seen = {id(node) for node in tops}

    def hits(self, field: Field) -> Iterator[Hit]:
        spellings = _spellings(field.name, field.aliases)
        for depth in range(MOST_LEVELS + 1):
            if depth == len(self._levels) and not self._read_level():
                return
            level = self._levels[depth]
            for step, spelling, name in spellings:
                for top, path, key, value in level.get(name, ()):
                    if spelling in (None, key) and not (depth and self._is_of_another(name, step, top)):
                        yield Hit(top, (*path, key), value, "nested" if depth else step)

    def _is_of_another(self, name: str, step: Step, top: int) -> bool:
        return name in keys.GENERIC_KEYS and (self.own_only or (step == "known-alias" and "@type" in self.tops[top]))

    def _read_level(self) -> bool:
        if self._levels:
            self._frontier = list(self._children())
        if not self._frontier:
            return False
        level: dict[str, list[tuple[int, tuple[str, ...], str, Any]]] = {}
        for top, path, node in self._frontier:
            self.keys_read += len(node)
            for key, value in node.items():
                if value is not None and value != "":
                    entries = level.setdefault(normalized(key), [])
                    if len(entries) < _MOST_PER_KEY:
                        entries.append((top, path, key, value))
        self._levels.append(level)
        return True

    def _children(self) -> Iterator[tuple[int, tuple[str, ...], Node]]:
        for top, path, node in self._frontier:
            for key, value in node.items():
                if (type(value) is not dict and type(value) is not list) or key == "@context":
                    continue
                if self.own_only and normalized(key) in keys.FOREIGN_KEYS:
                    continue
                children = items_of(value, self._seen)
                self.keys_read += len(children)
                for child in children:
                    if type(child) is dict and id(child) not in self._seen:
                        self._seen.add(id(child))
                        yield top, (*path, key), child


def normalized(key: str) -> str:
    """`priceAmount`, `price_amount` and `Price Amount` are one key. JSON-LD's `@id` is not `id`."""
    if key.isalnum():
        return key.lower()
    return key if key[:1] == "@" or len(key) > _LONGEST_KEY else _without_separators(key)


@lru_cache(maxsize=8192)
def _without_separators(key: str) -> str:
    return _SEPARATORS.sub("", key).lower()


@lru_cache(maxsize=4096)
def _spellings(name: str, aliases: tuple[str, ...]) -> tuple[tuple[Step, str | None, str], ...]:
    """Each step, with the spelling that it asks for, if any, and the normalised key."""
    own = list(dict.fromkeys(map(normalized, (name, *aliases))))
    known = [alias for alias in known_aliases(own[0]) if alias not in own]
    return (
        ("exact", name, own[0]),
        *(("declared-alias", alias, normalized(alias)) for alias in aliases),
        *(("normalized", None, key) for key in own),
        *(("known-alias", None, alias) for alias in known),
    )


def known_aliases(name: str) -> tuple[str, ...]:
    table = _alias_table()
    unprefixed = (name.removeprefix(prefix) for prefix in keys.SUBJECT_PREFIXES)
    for bare in (name, *unprefixed, *(name.removesuffix(suffix) for suffix in keys.FORM_SUFFIXES)):
        if bare in table:
            return table[bare]
    return ()


@cache
def _alias_table() -> dict[str, tuple[str, ...]]:
    table: dict[str, tuple[str, ...]] = {}
    for names, aliases in strict_aliases().items():
        for name in names.split():
            table[name] = (*table.get(name, ()), *aliases.split())
    return table
