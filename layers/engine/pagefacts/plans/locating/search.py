"""Many selectors under one element. Each costs a pass over it, so past a few the simple ones share an index."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pagefacts.plans.locating.css import select

_SIMPLE = re.compile(r'([a-z][a-z0-9]*)?(?:\.([A-Za-z_][\w-]*)|\[(itemprop|data-[a-z-]+)(~?)="([\w-]+)"\])', re.ASCII)
_WORD = re.compile(r"[^ \t\n\f\r]+")
# An index takes about as long to make as this many passes.
_PASSES_PER_INDEX = 16


class _Simple(NamedTuple):
    """A selector such as `.price`, `span.price`, `[itemprop~="price"]` or `[data-testid="price"]`."""

    tag: str | None
    attribute: str
    word: str
    is_whole_value: bool


class _Index:
    """Elements by each word of one attribute."""

    def __init__(self, root: LexborNode, attribute: str) -> None:
        self._elements: dict[str, list[LexborNode]] = defaultdict(list)
        for node in root.css(f"[{attribute}]"):
            for word in set(_WORD.findall(node.attrs.get(attribute) or "")):
                self._elements[word].append(node)
        self._spellings = Counter(word.lower() for word in self._elements)

    def matches(self, simple: _Simple) -> list[LexborNode] | None:
        """None where the answer depends on case, which a page in quirks mode ignores."""
        found = self._elements.get(simple.word, [])
        if self._spellings[simple.word.lower()] != bool(found):
            return None
        return [
            node
            for node in found
            if (not simple.tag or (node.tag or "").lower() == simple.tag)
            and (not simple.is_whole_value or node.attrs.get(simple.attribute) == simple.word)
        ]


class Search:
    def __init__(self, root: LexborNode) -> None:
        self._root = root
        self._passes: dict[str, int] = {}
        self._indexes: dict[str, _Index] = {}

    def all(self, selector: str) -> list[LexborNode]:
        """What `select` gives."""
        simple = _as_simple(selector)
        index = simple and self._index_if_due(simple.attribute)
        found = index.matches(simple) if simple and index else None
        return select(self._root, selector) if found is None else found

    def _index_if_due(self, attribute: str) -> _Index | None:
        passes = self._passes.get(attribute, 0)
        self._passes[attribute] = passes + 1
        if passes == _PASSES_PER_INDEX:
            self._indexes[attribute] = _Index(self._root, attribute)
        return self._indexes.get(attribute)


@lru_cache(maxsize=4096)
def _as_simple(selector: str) -> _Simple | None:
    if (found := _SIMPLE.fullmatch(selector)) is None:
        return None
    tag, class_name, attribute, by_word, word = found.groups()
    return _Simple(tag, "class", class_name, False) if class_name else _Simple(tag, attribute, word, not by_word)
