"""What texts look like, counted for all of them at once."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.survey.totals import DATE_SIGN, MONEY_SIGN
from pagefacts.semantics.table import Floats

_CLASSES = ("other", "digit", "upper", "lower", "script", " ", ":", ",", ".", "-", "/", "(", "%", "@", "?", "#")
_ALIKE = {"–": "-", "—": "-", ")": "(", "!": "?", "…": ".", "|": "/"}
_SPELLED = 0x3000
_LOOKED_AT = 80
_PATTERNS = (
    MONEY_SIGN,
    DATE_SIGN,
    re.compile(r"\d[:h]\d\d|\d ?[ap]m\b"),
    re.compile(r"\d\d\d[ ).-]+\d{2,4}[ .-]\d\d"),
    re.compile(r"\d[.,]\d\d?(?!\d)"),
    re.compile(r"\d ?[-–] ?\d"),
    re.compile(r"\d\d{4}"),
    re.compile(r" vs?\.? "),
    re.compile(r"\.\.\.|…"),
)
MARKS = len(_PATTERNS)
BUILD = [*range(MARKS + 2), *(MARKS + offset for offset in (7, 13, 14, 17, 6, 18))]
"""Where the signals are that say how a text is built: marks, digits, capitals and signs, and last words and length."""


def of_texts(texts: Sequence[str]) -> Floats:
    """The first `MARKS` signals say whether a text has money, a date, a time of day and so on."""
    numbers: dict[str, int] = {}
    rows = [numbers.setdefault(text[:_LOOKED_AT] or " ", len(numbers)) for text in texts]
    return _of_distinct(list(numbers))[rows]


def _of_distinct(cut: list[str]) -> Floats:
    sizes = np.array(list(map(len, cut)))
    joined = "\n".join(cut) + "\n"
    classes = _class_of_code()[np.minimum(np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32), _SPELLED)]
    owners = np.repeat(np.arange(len(cut)), sizes + 1)
    counts = np.bincount(owners * len(_CLASSES) + classes, minlength=len(cut) * len(_CLASSES)).reshape(len(cut), -1)
    ends = np.cumsum(sizes + 1) - 2
    marks = np.zeros((len(cut), MARKS), np.float32)
    for number, pattern in enumerate(_PATTERNS):
        marks[owners[[found.start() for found in pattern.finditer(joined)]], number] = 1
    capitals = counts[:, 2] / (counts[:, 5] + 1)
    kinds = np.eye(len(_CLASSES), dtype=np.float32)
    return np.column_stack(
        [
            marks,
            counts[:, 1:5] / sizes[:, None],
            np.log1p(counts[:, 1:3]),
            np.log1p(counts[:, 5:]),
            np.abs(capitals - 1) < 0.35,
            np.log(sizes),
            kinds[classes[ends - sizes + 1]][:, :4],
            kinds[classes[ends]][:, [1, 6, 8, 11, 14]],
        ]
    ).astype(np.float32)


@cache
def _class_of_code() -> NDArray[np.int64]:
    by_category = {"Nd": "digit", "Lu": "upper", "Ll": "lower", "Lo": "script"}
    characters = (_ALIKE.get(character, character) for character in map(chr, range(_SPELLED)))
    names = (each if each in _CLASSES else by_category.get(unicodedata.category(each), "other") for each in characters)
    return np.array([*map(_CLASSES.index, names), _CLASSES.index("script")])
