"""How like each field's words are to the words around each column."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.queries import Query
from pagefacts.learning.senses import SHARPNESS, UNKNOWN_AT
from pagefacts.learning.survey.surroundings import Surroundings
from pagefacts.semantics.runs import Runs
from pagefacts.semantics.splitting import spelled, stem
from pagefacts.semantics.table import Floats, lengths, table, unit

MEASURES = (
    *("name", "whole", "pivot", "pivot_word", "other_concept", "same_concept"),
    *("name_covered", "name_spelled", "description_covered", "explained", "digits_clash"),
)
LANDMARKS = ("title", "author", "date", "modified", "price", "former_price", "comments", "navigation", "related")
"""Concepts whose presence around a column tells something, whatever the field."""
_MOST_WORDS = 16
_ABBREVIATED = 0.85
_NUMBER_SIGN = re.compile(r"(?<=[^\W\d]) ?#(?![^\W\d])|#(?= of )")
_IN_A_NAME = re.compile(r"[._](?<=[A-Za-z]\d.)(?=\d\b)")
"""`PM2.5` is `pm25` and `pm2_5`."""
_SLOTS = Surroundings._fields
_NAMING = [_SLOTS.index(slot) for slot in ("label", "heading", "names", "outer_names", "own")]
_NEAR = [_SLOTS.index(slot) for slot in ("label", "header", "names", "after")]
PARENT = slice(-len(_NAMING), None)
"""Among the signals of a pair, those for the name of the object that holds the field."""


def place_of(slot: str, measure: str) -> int:
    """Among the signals of a pair."""
    return _SLOTS.index(slot) * len(MEASURES) + MEASURES.index(measure)


class Likeness(NamedTuple):
    pairs: Floats
    """By field, column and signal."""
    columns: Floats
    covered: Floats
    """By field and column: how much of the field's words all the words around the column have between them."""


class _Phrases:
    """Distinct texts as runs of words, so that each measure is a few array operations for the whole page."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.spellings = list(map(_words_of, texts))
        self.words, numbers = _numbered(list(chain.from_iterable(self.spellings)))
        self._runs = Runs(numbers, list(map(len, self.spellings)))
        vectors = table().word_vectors(self.words)
        self.weights = lengths(vectors)
        self.directions = unit(vectors)
        self.vectors = unit(self.sum(vectors))
        self.total_weights = self.sum(self.weights) + np.float32(1e-6)

    def sum(self, by_word: Floats) -> Floats:
        return self._runs.reduce(np.add, by_word)

    def best(self, by_word: Floats) -> Floats:
        return self._runs.reduce(np.maximum, by_word)

    def mean(self, by_word: Floats) -> Floats:
        """Weighted by how much each word matters."""
        return self.sum(by_word * self.weights[:, None]) / self.total_weights[:, None]


def _numbered(texts: list[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The distinct texts, and which of them each text is."""
    numbers = dict(zip(dict.fromkeys(texts), count()))
    return list(numbers), np.fromiter(map(numbers.__getitem__, texts), np.intp, len(texts))


@lru_cache(maxsize=32_768)
def _words_of(text: str) -> tuple[str, ...]:
    text = _IN_A_NAME.sub("", _NUMBER_SIGN.sub(" number ", text) if "#" in text else text)
    return tuple(spelled(text)[:_MOST_WORDS]) or ("",)


def likeness(queries: Sequence[Query], around: Sequence[Surroundings]) -> Likeness:
    texts, numbers = _numbered(list(chain.from_iterable(around)))
    slots, page, known = numbers.reshape(-1, len(_SLOTS)), _Phrases(texts), table()
    to_concepts = page.vectors @ known.concepts.T
    nearest = to_concepts.max(1)
    asked = _Asked(queries, page)
    measures = asked.by_field(_measures(asked, page, to_concepts, nearest))
    chances = np.array([query.concepts for query in queries])
    own, parents = slots[:, _SLOTS.index("own")], _Phrases([query.parent for query in queries]).vectors
    pairs = [
        measures[:, slots].reshape(len(queries), len(around), -1),
        (unit(chances @ known.samples) @ page.vectors.T)[:, own, None],
        (parents @ page.vectors.T)[:, slots[:, _NAMING]],
    ]
    landmarks = known.concepts[[known.concept_names.index(name) for name in LANDMARKS]]
    marked = np.column_stack([page.best(page.directions @ landmarks.T), nearest, np.log1p(page.total_weights)])
    columns = [marked[slots[:, _NAMING]].reshape(len(around), -1), page.total_weights[slots] > 0.01]
    return Likeness(np.concatenate(pairs, 2), np.concatenate(columns, 1), asked.by_field(_covered(asked, slots)))


class _Asked:
    """Each name of each field, with its description, against the page's words."""

    def __init__(self, queries: Sequence[Query], page: _Phrases) -> None:
        self.queries = [query for query in queries for _ in query.names]
        self.names = _Phrases([name for query in queries for name in query.names])
        self.described = _Phrases([query.description for query in self.queries])
        self.by_name, self.by_description = _word_likeness(page, self.names), _word_likeness(page, self.described)
        self.name_found, self.description_found = page.best(self.by_name), page.best(self.by_description)
        self._of_fields = Runs(np.arange(len(self.queries)), [len(query.names) for query in queries])

    def by_field(self, by_name: Floats) -> Floats:
        """A field with aliases is as like a text as the likest of its names."""
        return self._of_fields.reduce(np.maximum, by_name)


def _covered(asked: _Asked, slots: NDArray[np.intp]) -> Floats:
    """`student_price` may have one word in a row's label and the other in a column's header."""
    signals = []
    for near in (slots[:, _NEAR], slots):
        name, description = (found[near.T].max(0).T for found in (asked.name_found, asked.description_found))
        signals += [asked.names.mean(name), -asked.names.best(-name), asked.described.mean(description)]
    return np.stack(signals, 2)


def _measures(asked: _Asked, page: _Phrases, to_concepts: Floats, nearest: Floats) -> Floats:
    """By name, phrase and measure."""
    names, described, found = asked.names, asked.described, asked.name_found
    chances = np.array([query.concepts for query in asked.queries])
    pivots = unit(chances @ table().concepts) * np.sqrt(chances.sum(1, keepdims=True))
    to_pivot = page.vectors @ pivots.T
    odds = np.exp(SHARPNESS * (to_concepts - UNKNOWN_AT))
    explained = np.maximum(names.best(asked.by_name.T), described.best(asked.by_description.T)).T
    has_digit = [np.array([word.isdigit() for word in each.words], np.float32)[:, None] for each in (page, names)]
    lacked = names.sum(has_digit[1] * (found.T < 1)).T
    measures = {
        "name": page.vectors @ names.vectors.T,
        "whole": page.vectors @ unit(names.vectors + described.vectors).T,
        "pivot": to_pivot,
        "pivot_word": page.best(page.directions @ pivots.T),
        "other_concept": nearest[:, None] - to_pivot,
        "same_concept": odds @ chances.T / (1 + odds.sum(1, keepdims=True)),
        "name_covered": names.mean(found.T).T,
        "name_spelled": names.mean((found.T >= 1).astype(np.float32)).T,
        "description_covered": described.mean(asked.description_found.T).T,
        "explained": page.mean(explained),
        "digits_clash": np.minimum(lacked, 1) * page.best(has_digit[0]),
    }
    return np.stack([measures[name].T for name in MEASURES], 2, dtype=np.float32)


def _word_likeness(page: _Phrases, asked: _Phrases) -> Floats:
    """By the page's word and the field's. Only the same word is 1, and a number is like no other."""
    alike: Floats = np.minimum(page.directions @ asked.directions.T, np.float32(0.95))
    by_initial: dict[str, list[int]] = {}
    for row, word in enumerate(page.words):
        by_initial.setdefault(word[:1], []).append(row)
    for column, word in enumerate(asked.words):
        if word.isdigit():
            alike[:, column] = 0
        for row in by_initial.get(word[0], ()) if word else ():
            if (sameness := _sameness(page.words[row], word)) > alike[row, column]:
                alike[row, column] = sameness
    for spelling in asked.spellings:
        if 1 < len(spelling) < 5 and (initials := "".join([word[:1] for word in spelling])) in page.words:
            alike[page.words.index(initials), list(map(asked.words.index, spelling))] = _ABBREVIATED
    return alike


@lru_cache(maxsize=65_536)
def _sameness(seen: str, asked: str) -> float:
    """`vol` for `volume`, `chg` for `change`, `postdate` for `post`."""
    if stem(seen) == stem(asked):
        return 1.0
    if asked.isdigit() or seen.isdigit():
        return 0.0
    if len(seen) > len(asked):
        return 0.7 * (len(asked) > 3 and seen.startswith(stem(asked)))
    letters = iter(asked + "s")
    is_skeleton = not set(seen[1:]) & set("aeiou") and all(letter in letters for letter in seen)
    return (0.5 if len(seen) == 1 else _ABBREVIATED - 0.1) * (len(seen) < 5 and (asked.startswith(seen) or is_skeleton))
