"""The type of a column, from its values. Where a type would lose part of a value, it stays a string."""

import re

from pagefacts.learning.columns import Column
from pagefacts.learning.survey.cells import Fits
from pagefacts.semantics.lexicon import concepts
from pagefacts.semantics.meaning import SHAPES_FOR_KIND, meaning_of
from pagefacts.values import Context, find_date, find_numbers

_CODE = re.compile(r"0\d+|\d{9,}")
_CLOCK = re.compile(r"\d:\d\d")
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
_BLANK = re.compile(r"[-–—?\s]*|n/?a|tb[ad]", re.IGNORECASE)
_MOST_BESIDE_A_DATE = 16


def kind_of(name: str, column: Column, context: Context) -> str:
    texts = [cell.text for cell in column.cells if not (_BLANK.fullmatch(cell.text) or "colspan" in cell.element.attrs)]
    if column.cell.fits & Fits.URI:
        return "uri"
    if not texts:
        return "string"
    if {text.lower() for text in texts} <= {"yes", "no", "true", "false"}:
        return "boolean"
    if all(map(_EMAIL.fullmatch, texts)):
        return "email"
    if kind := _kind_of_numbers(texts):
        concept = meaning_of(name, "string").concept
        is_code = kind == "integer" and concept and concepts()[concept].shape in ("code", "phone")
        return "string" if is_code else kind
    if all(_is_date(text, context) for text in texts):
        return "date-time" if all(map(_CLOCK.search, texts)) else "date"
    return "string"


def suits(name: str, kind: str) -> bool:
    """Whether a name that the lexicon knows is one for values of this kind: `due` is none for amounts."""
    concept = meaning_of(name, "string").concept
    return not concept or kind not in ("number", "integer") or concepts()[concept].shape in SHAPES_FOR_KIND[kind]


def _is_date(text: str, context: Context) -> bool:
    found = find_date(text, context)
    beside = text[: found.start] + text[found.end :] if found else text
    return bool(found) and len(beside) <= _MOST_BESIDE_A_DATE and (not re.search(r"\d", beside) or ":" in beside)


def _kind_of_numbers(texts: list[str]) -> str:
    numbers = []
    for text in texts:
        if len(found := find_numbers(text)) != 1 or _CODE.fullmatch(text):
            return ""
        beside = (text[: found[0].start] + text[found[0].end :]).replace(found[0].currency or "", "")
        if any(map(str.isalnum, beside)):
            return ""
        numbers += found
    is_whole = all(isinstance(each.value, int) and not each.currency and not each.percent for each in numbers)
    return "integer" if is_whole else "number"
