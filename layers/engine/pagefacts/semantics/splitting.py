"""Names, classes and labels of any script, cut into comparable words."""

import re
import string
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
# The vowel signs of Indic and South-East Asian scripts are no letters to `\w`.
_WORD = re.compile(r"\d+|(?:[^\W\d_]|[\u0900-\u0963\u0970-\u0eff\u1000-\u109f\u1780-\u17d3])+")
_ASCII_WORD = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|[0-9]+")
_OTHER_MARK = re.compile(r"[^\x00-\x7f\w]")
_OUTSIDE_A_SKELETON = f"{string.punctuation} \teisy".encode()
_LONGEST_TEXT = 400
_NOT_PLURAL = frozenset({"news", "series", "status", "was", "has", "pays", "cours", "canvas"})


def fold(text: str) -> str:
    """Lower case, without accents."""
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold())))


def spelled(text: str) -> list[str]:
    """Folded words and runs of digits, parted at punctuation and at the humps of camel case."""
    text = text[:_LONGEST_TEXT]
    if text.isascii():
        return " ".join(_ASCII_WORD.findall(text)).lower().split()
    return _WORD.findall(fold(_HUMP.sub(" ", text)))


def words(text: str) -> tuple[str, ...]:
    """The same, with English plurals undone."""
    return _words(text[:_LONGEST_TEXT])


@lru_cache(maxsize=16_384)
def _words(text: str) -> tuple[str, ...]:
    return tuple([stem(word) if word[-1] == "s" else word for word in spelled(text)])


def skeletons(texts: Iterable[str]) -> list[bytes]:
    """Without punctuation and the letters that plurals change, so that texts with the same words have the same one."""
    lines = _OTHER_MARK.sub("", unicodedata.normalize("NFKD", "\n".join(texts).casefold()).casefold())
    return lines.encode().translate(None, _OUTSIDE_A_SKELETON).split(b"\n")


def stem(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word in _NOT_PLURAL or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + ("ie" if word in ("movies", "calories", "cookies") else "y")
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes")) else word[:-1]
