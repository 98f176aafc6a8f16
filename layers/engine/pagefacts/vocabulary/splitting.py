"""Names, classes and labels cut into comparable words."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\dA-Za-z_]+")
_LONGEST_TEXT = 400
_NOT_PLURAL = frozenset({"news", "series", "status", "was", "has", "pays", "cours", "canvas"})


def words(text: str) -> tuple[str, ...]:
    """Split on case and punctuation, lower-cased, with accents folded and plurals undone."""
    return _words(text[:_LONGEST_TEXT])


@lru_cache(maxsize=16_384)
def _words(text: str) -> tuple[str, ...]:
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.replace("ß", "ss"))
        text = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return tuple([_stem(word) if word[-1] == "s" else word for word in map(str.lower, _WORD.findall(text))])


def _stem(word: str) -> str:
    if len(word) < 4 or word in _NOT_PLURAL or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + ("ie" if word in ("movies", "calories", "cookies") else "y")
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes")) else word[:-1]
