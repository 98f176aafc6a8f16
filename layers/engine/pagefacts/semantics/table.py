"""A vector for any word of any language, from a static table. A vector's length is how much its word matters."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pagefacts.semantics.runs import Runs
from pagefacts.semantics.splitting import spelled

Floats = NDArray[np.float32]

PATH = Path(__file__).with_suffix(".npz")
UNKNOWN = 0
"""The row of zeros."""
_LONGEST_PIECE = 24
_LONGEST_NUMBER = 5


def rows_of(word: str, rows: Mapping[str, int]) -> tuple[int, ...]:
    """The longest known pieces of a word, from the left. Numbers of one length share a row."""
    if word.isdigit():
        return (rows["0" * min(len(word), _LONGEST_NUMBER)],)
    found, start = [], 0
    while start < len(word):
        for stop in range(min(len(word), start + _LONGEST_PIECE), start, -1):
            piece = word[start:stop]
            if row := (start and rows.get(f"##{piece}")) or rows.get(piece):
                found.append(row)
                break
        start = stop
    return tuple(found) or (UNKNOWN,)


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (lengths(vectors)[..., None] + np.float32(1e-6))
    return scaled


def lengths(vectors: Floats) -> Floats:
    found: Floats = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return found


class _Entries:
    """Indexed by first byte, as words call for them: a page has few scripts, and a cold start pays for no others."""

    def __init__(self, lines: bytes) -> None:
        self._lines = lines
        codes = np.frombuffer(lines + b"\n", np.uint8)
        self._ends = np.flatnonzero(codes == ord("\n"))
        self._starts = np.append(0, self._ends[:-1] + 1)
        self._first_bytes = codes.take(self._starts + len("##") * (codes[self._starts] == ord("#")), mode="clip")
        self._indexed: set[int] = set()
        self._rows: dict[str, int] = {}

    def rows_of(self, word: str) -> tuple[int, ...]:
        for byte in set(f"0{word}".encode()) - self._indexed:
            rows = np.flatnonzero(self._first_bytes == byte)
            places = zip(rows.tolist(), self._starts[rows].tolist(), self._ends[rows].tolist(), strict=True)
            self._rows.update({self._lines[start:end].decode(): row for row, start, end in places})
            self._indexed.add(byte)
        return rows_of(word, self._rows)


class Table:
    def __init__(self) -> None:
        with np.load(PATH) as stored:
            entries = _Entries(stored["entries"].tobytes())
            self._vectors, self._scales = stored["vectors"], stored["scales"].astype(np.float32)
            self.concept_names: list[str] = stored["concept_names"].tolist()
            self.concepts: Floats = stored["concepts"]
            """For each concept, where the words for it gather."""
            self.samples: Floats = stored["samples"]
            """For each concept, where its values gather."""
        self._rows_of = lru_cache(maxsize=65_536)(entries.rows_of)

    def word_vectors(self, words: Sequence[str]) -> Floats:
        pieces = list(map(self._rows_of, words))
        rows = np.fromiter(chain.from_iterable(pieces), np.intp)
        runs = Runs(np.arange(len(rows)), list(map(len, pieces)))
        return runs.reduce(np.add, self._vectors[rows] * self._scales[rows, None])

    def vector(self, text: str) -> Floats:
        return unit(self.word_vectors(spelled(text) or [""]).sum(0))


@cache
def table() -> Table:
    return Table()
