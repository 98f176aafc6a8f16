"""Takes a label off the front of a text, but only a label for the field being read."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pagefacts.schema import Field, Kind
from pagefacts.semantics import hints_at, names, words
from pagefacts.values.names import without_credit
from pagefacts.values.pairs import Pair, pairs_in
from pagefacts.values.patterns import lazy

_NUMBER_WORD = r"(?:no|nr|num|number|nummer|n[°º]|code|id)"
_CODE_LABEL = lazy(
    rf"(?:(?:sku|mpn|upc|ean|gtin|asin|isbn(?:-?1[03])?|r[ée]f|r[ée]f[ée]rence|referencia|c[óo]digo|codice"
    rf"|artikelnummer|docket)(?:\.? ?{_NUMBER_WORD})?"
    rf"|(?:item|product|part|model|style|stock|cat(?:alog(?:ue)?)?|article|artikel|art|bestell)"
    rf"\.?[ -]?{_NUMBER_WORD})"
    r"(?:\.? ?[:#][ :#]{0,3}|\. ?| )|(?:item|product|part|model|style|stock) ?[#:][ :#]{0,3}",
    re.IGNORECASE,
)
_CODE_WORDS = frozenset({"sku", "mpn", "upc", "ean", "gtin", "asin", "isbn", "code", "id", "number", "ref", "no"})
_LABEL_FILLERS = "no nr number name the s of de du"
_PROSE = frozenset({"title", "description", "body"})
_NOTHING = frozenset({"", "-", "--", "---", "–", "—", "|", "•", "·", ":", ","})
_NOTE_ENDINGS = ("†", "‡", "*")
_NOTED = lazy(r"^([^*†‡]+(?<=[a-z]{3})(?=\*)|[^*†‡]*\w(?= ?[†‡])) ?[*†‡]{1,3}$")
_LONGEST_LABEL = 32


def without_labels(texts: Sequence[str], field: Field, language: str) -> list[str | None]:
    """`By Ana` is `Ana` to an author field, and stays whole as a title."""
    meaning = field.meaning
    if meaning.concept == "author":
        texts = [without_credit(text, language) for text in texts]
    elif meaning.concept in ("sku", "docket") or not _CODE_WORDS.isdisjoint(meaning.words):
        texts = [_without_code_label(text) for text in texts]
    texts = [_after_colon(text, field) if ":" in text or "：" in text else text for text in texts]
    if meaning.concept not in _PROSE - {"title"}:
        texts = [_NOTED.sub(r"\1", text) if text.endswith(_NOTE_ENDINGS) else text for text in texts]
    return [None if text in _NOTHING else str(text) for text in texts]


def own_values(texts: list[str], field: Field) -> list[str]:
    """Of `Vessel: Auk; Berths: 6`, the field's own pair. Where other records have that, one without it has nothing."""
    joined = "".join(texts)
    if joined.count(": ") + joined.count("：") < 2 or field.meaning.concept in ("description", "body"):
        return texts
    if all(text.count(":") + text.count("：") < 2 or len(pairs_in(text)) < 2 for text in texts):
        return texts
    pairs = [pairs_in(text) for text in texts]
    own = [_own_pair(each, field) for each in pairs]
    if not any(own):
        return texts
    # Numbers and booleans read their label too.
    form = "{0.value}" if field.kind is Kind.STRING else "{0.label}: {0.value}"
    return [
        form.format(pair) if pair else "" if each and not each[0].start else text
        for text, each, pair in zip(texts, pairs, own, strict=True)
    ]


def _own_pair(pairs: list[Pair], field: Field) -> Pair | None:
    """The one with the field's own name, or else the only one with a label like it. Numbers have their own ways."""
    names = [words(name) for name in (field.name, *field.aliases)]
    if exact := next((pair for pair in pairs if words(pair.label) in names and words(pair.label)), None):
        return exact
    if field.kind in (Kind.NUMBER, Kind.INTEGER):
        return None
    concept = field.meaning.concept if field.kind is Kind.STRING else ""
    alike = [pair for pair in pairs if _is_label(pair.label, field.name, concept) or {*names[0]} < {*words(pair.label)}]
    return alike[0] if len(alike) == 1 else None


def closeness(word: str, field: Field) -> int:
    """2 for a word on the page that names the field, 1 for one that hints at it, else 0."""
    meaning, stems = field.meaning, words(word)
    if any(stem in meaning.words or names(stem, meaning.concept) for stem in stems):
        return 2
    return int(any(hints_at(stem, meaning.concept) for stem in stems))


def _after_colon(text: str, field: Field) -> str:
    label, colon, _ = text[:_LONGEST_LABEL].replace("：", ":").partition(":")
    return text[len(label) + 1 :].lstrip() if colon and _is_label(label, field.name, field.meaning.concept) else text


def _without_code_label(text: str) -> str:
    code = text[found.end() :] if (found := _CODE_LABEL.match(text)) else text
    return "" if code.upper() == "N/A" else code.removeprefix("#")


@lru_cache(maxsize=4096)
def _is_label(label: str, name: str, concept: str) -> bool:
    said, own = words(label), words(name)
    if not said or said == own:
        return bool(said)
    if concept in _PROSE:
        return False  # `Review: ...` and `Update: ...` are how headlines and posts begin.
    fillers = words(_LABEL_FILLERS)
    # A mere hint will do before a code (`Case No.:`); before a name it may well be the name's first word.
    means = hints_at if concept in ("sku", "docket") else names
    telling = [word in own or means(word, concept) for word in said if word not in fillers]
    return bool(telling) and all(telling)
