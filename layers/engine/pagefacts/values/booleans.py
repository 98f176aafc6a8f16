"""Yes and no, ticks and crosses, in stock and sold out."""

import re
from functools import cache

from pagefacts.schema import Field
from pagefacts.semantics import words
from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import Phrases, fold
from pagefacts.values.stock import NEGATION, on_hand

TICK, CROSS = "✓", "✗"
CROSSES = "✗✘✕✖❌❎☒☐🚫"
_MARKS = {**dict.fromkeys("✓✔✅☑🗸√", True), **dict.fromkeys(CROSSES, False)}
_YES = """true|yes|y|1|oui|ja|sí|sim|vrai|wahr|tak|ano|igen|da|evet|var|kyllä|jah|taip|ya|có|ναι|да|так|есть|نعم|بله
    |دارد|כן|हाँ|हां|ใช่|มี|はい|あり|有り|有|可|是|예|네|있음|○|◯|〇|◎"""
_NO = """false|no|n|0|non|nein|não|nee|faux|falsch|nie|ne|nem|nu|nej|nei|ei|hayır|yok|tidak|không|όχι|нет|не|ні
    |немає|لا|خیر|ندارد|לא|नहीं|ไม่|ไม่ใช่|ไม่มี|いいえ|なし|無し|無|无|不可|否|没有|아니요|아니오|없음|×"""
# These answer only a label, or a field that is pinned to them: alone, they could be about anything.
_GRANTED = """included|allowed|available|supported|provided|permitted|welcome|standard|inclus|incluse|autorisé
    |autorisés|inklusive|enthalten|vorhanden|erlaubt|incluido|incluida|permitido|incluso|incluído|inbegrepen
    |toegestaan|aanwezig"""
_REFUSED = "none|excluded|unavailable|unsupported|prohibited|forbidden|aucun|interdit|interdits|keine|verboten|brak"
_DENIAL = lazy(rf"\b{NEGATION}\b")
_CAMEL_HUMP = lazy(r"(?<=[a-z])(?=[A-Z])")
_OPPOSITES = ("un", "non", "in", "not", "no", "dis")
_OPEN_NAMES = frozenset({"flag", "value", "status", "buyable", "purchasable", "orderable"})
_AUXILIARIES = ("is", "has", "can")
_MAX_LENGTH = 200
_MOST_WORDS = 5


def read_boolean(text: str, field: Field, is_labelled: bool = False) -> bool | None:
    """A literal is the field's own answer. A word about stock is turned round for a field such as `sold_out`."""
    if len(text) > _MAX_LENGTH:
        return None
    bare = text.replace("\ufe0f", "")
    mark = _MARKS.get(bare[:1], _MARKS.get(bare[-1:]))
    if mark is None:
        return _read_words(bare, field, is_labelled)
    rest = bare.strip("".join(_MARKS) + " ")
    said = _read_words(rest, field, is_labelled) if rest else None
    if said is None:
        return mark if not rest or is_labelled or field.selector else None
    # A cross denies `Parking` and `In stock`, but only underlines `No parking` and `Sold out`.
    return said if mark or said is (field.meaning.concept == "sold_out") else not said


def _read_words(text: str, field: Field, is_labelled: bool) -> bool | None:
    question, colon, answer = text.replace("：", ":").rpartition(":")
    answer = fold(answer).strip(" .!")
    literal = _answers().get(answer)
    is_asked = _says_own_name(question, field) if colon else None
    if literal in ("yes", "no") and (not colon or is_asked):
        return literal == "yes"
    concept, about_stock = field.meaning.concept, field.meaning.is_stock
    # `In stock` does not answer `is_vegan`, unless the caller pinned the field to it.
    if about_stock or field.selector or _OPEN_NAMES.intersection(field.meaning.words):
        stocked = on_hand(fold(_CAMEL_HUMP.sub(" ", text)), by_button=about_stock)
        if stocked is None and about_stock and (literal in ("yes", "no") or answer.isdecimal()):
            stocked = True
        if stocked is not None:
            # In `Sold out: no` and `In stock: 0` the label is a question, and what follows answers it.
            return (stocked != (literal == "no")) != (concept == "sold_out")
    if (is_asked or (not colon and (is_labelled or field.selector))) and (granted := _granted(answer)) is not None:
        return granted
    return None if is_asked else _says_own_name(text, field)


def _granted(answer: str) -> bool | None:
    """`Included`, `Not allowed`, `Yes, 2 spaces`."""
    opening = _answers().at(answer, 0)
    if opening and opening.value in ("yes", "no") and answer[opening.end : opening.end + 2] in (", ", " (", " -"):
        return opening.value == "yes"
    kinds = {found.value for found in _answers().within(answer)} if len(answer.split()) <= _MOST_WORDS else set()
    if "refused" in kinds:
        return False
    return not _DENIAL.search(answer) if "granted" in kinds else None


@cache
def _answers() -> Phrases[str]:
    return Phrases.of({"yes": _YES, "no": _NO, "granted": _GRANTED, "refused": _REFUSED})


def _says_own_name(text: str, field: Field) -> bool | None:
    """A badge that reads `Best seller` answers `best_seller`, and `Unfurnished` answers `furnished`."""
    name = "".join(word for word in words(field.name) if word not in words(" ".join(_AUXILIARIES)))
    said = words(text)
    if len(said) > _MOST_WORDS:
        return None
    runs = {"".join(said[start:end]) for start in range(len(said)) for end in range(start + 1, len(said) + 1)}
    if any(prefix + name in runs for prefix in _OPPOSITES if len(name) > 4):
        return False
    if name not in runs:
        return None
    denials = [
        word for word in re.findall(r"\w+", fold(text)) if _DENIAL.fullmatch(word) and word not in words(field.name)
    ]
    return not denials and "refused" not in {found.value for found in _answers().within(fold(text))}
