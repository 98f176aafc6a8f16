"""Finding the words of a list in a text of any script, without compiling the list into a pattern."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from pagefacts.values.patterns import lazy

T = TypeVar("T")

# The letters and vowel marks of scripts that put spaces between words. In the others each character stands alone.
_LETTER = (
    r"[a-zß-öø-\u036f\u0386-\u0556\u0561-\u0587\u05d0-\u05ea\u0620-\u065f\u066e-\u06d3\u06d5-\u06ff"
    r"\u0900-\u0963\u0970-\u0dff\u10d0-\u10ff\u1200-\u135f\u1e00-\u1fff\u200c\u200d]"
)
_TOKEN = lazy(rf"{_LETTER}+|[0-9]+|\S")
_ASCII_TOKEN = lazy(r"[a-z]+|[0-9]+|\S")
_ALIKE = dict(zip("’‘ʼʻ′″”ıłđøςأإآىیکµ\u00a0\u202f\u2009", "'''''\"\"ildoσاااييكμ   ", strict=True))
_UNACCENTED_BELOW = "\u0400"


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code).lower()[0]
        if letter.isdecimal():
            letter = str(int(letter))
        elif "ａ" <= letter <= "ｚ":
            letter = unicodedata.normalize("NFKC", letter)
        elif letter.isalpha() and (letter < _UNACCENTED_BELOW or "\u1e00" <= letter <= "\u1fff" or letter == "ё"):
            letter = unicodedata.normalize("NFD", letter)[0]
        self[code] = _ALIKE.get(letter, letter)
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Lower case, no accents and ASCII digits, with every character in its place."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def tokens_of(folded: str) -> list[str]:
    return (_ASCII_TOKEN if folded.isascii() else _TOKEN).findall(folded)


class Phrase(NamedTuple, Generic[T]):
    value: T
    start: int
    end: int


class Phrases(Generic[T]):
    """Folded phrases with a value each. A phrase is found only as whole words, and the longest wins."""

    def __init__(self, values: Mapping[str, T]) -> None:
        self._values = values
        self._by_head: dict[str, list[str]] = {}
        for phrase in sorted(values, key=len, reverse=True):
            self._by_head.setdefault(_token_at(phrase, 0), []).append(phrase)
        self.heads = frozenset(self._by_head)

    @classmethod
    def of(cls, lists: Mapping[T, str]) -> "Phrases[T]":
        """From each value's phrases as they are spelled, parted by `|`."""
        return cls({" ".join(fold(text).split()): value for value, texts in lists.items() for text in texts.split("|")})

    def get(self, folded: str) -> T | None:
        return self._values.get(folded)

    def at(self, folded: str, start: int) -> Phrase[T] | None:
        for phrase in self._by_head.get(_token_at(folded, start), ()):
            end = start + len(phrase)
            if folded.startswith(phrase, start) and not _splits_a_token(folded, end):
                return Phrase(self._values[phrase], start, end)
        return None

    def within(self, folded: str, tokens: Iterable[str] | None = None) -> Iterator[Phrase[T]]:
        """In order, with none inside another."""
        places = []
        for head in self.heads.intersection(tokens_of(folded) if tokens is None else tokens):
            place = folded.find(head)
            while place >= 0:
                places.append(place)
                place = folded.find(head, place + len(head))
        floor = 0
        for place in sorted(places):
            if place >= floor and not (place and _splits_a_token(folded, place)) and (found := self.at(folded, place)):
                floor = found.end
                yield found


def _token_at(folded: str, start: int) -> str:
    found = (_ASCII_TOKEN if folded.isascii() else _TOKEN).match(folded, start)
    return found[0] if found else ""


def _splits_a_token(folded: str, at: int) -> bool:
    pair = folded[at - 1 : at + 1]
    return len(pair) == 2 and (pair.isalpha() or pair.isdigit() if pair.isascii() else len(_token_at(pair, 0)) == 2)
