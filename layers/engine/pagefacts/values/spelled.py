"""Fractions and counts that are spelled out, as plain figures: `1 1/2`, `⅔`, `2 heures et demie`, `twenty-five`."""

import re
import unicodedata

from pagefacts.values.patterns import lazy

_AND = r"(?:[ -]| ?(?:and|&|\+) ?)"
_FRACTION = lazy(rf"(?<![\d/.,])(?:(\d{{1,4}}){_AND})?([1-9]\d?)[/⁄](2|3|4|8|16|32)(?![\d/]|[.,]\d)")
_GLYPH = lazy(rf"(?<![\d.,])(?:(\d{{1,4}}){_AND}?)?([¼½¾⅓⅔⅛⅜⅝⅞])")
_AND_A_HALF = (
    r"[ -](?:and[ -]a[ -]half|et demie?|y medi[ao]|e mezz[ao]|e mei[ao]|i pół|a půl|с половиной|з половиною|buçuk)\b"
)
_HALF_BEFORE_UNIT = lazy(rf"(?<![\d.,])(\d{{1,4}})(?:{_AND_A_HALF}|[个個]半)", re.IGNORECASE)
_HALF_AFTER_UNIT = lazy(
    rf"(?<![\d.,])(\d{{1,4}})( ?[^\W\d]{{1,10}}?)(?:{_AND_A_HALF}|半(?![^\W\d])| ?반\b)", re.IGNORECASE
)
_ONES = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_COUNTS = {word: at + 1 for at, word in enumerate(_ONES)} | {word: 10 * at + 20 for at, word in enumerate(_TENS)}
_SPAN = r"(?:second|minute|hour|day|week|month|year)s?\b"
_COUNT = lazy(
    rf"\b(?<!hundred )(?<!hundred and )(?:(?:{'|'.join(_TENS)})[ -])?(?:{'|'.join(_COUNTS)})"
    rf"(?=(?:[ -]and[ -]a[ -]half)?[ -](?:{_SPAN}|(?:min|hr|yr|sec)s?\b))",
    re.IGNORECASE,
)
_ARTICLE = lazy(r"\ban?(?= (?:hour|day|week|month|year)(?:$| and ))", re.IGNORECASE)
_SHARE = lazy(rf"\b(?<!and a )(?:(three[ -]quarters)|(quarter)|half)(?: of)?(?: an?)?(?=[ -]{_SPAN})", re.IGNORECASE)


def with_plain_fractions(text: str) -> str:
    text = _FRACTION.sub(lambda found: _figure(found[1], int(found[2]) / int(found[3])), text)
    text = _GLYPH.sub(lambda found: _figure(found[1], unicodedata.numeric(found[2])), text)
    return _HALF_AFTER_UNIT.sub(r"\1.5\2", _HALF_BEFORE_UNIT.sub(r"\1.5", text))


def with_plain_counts(text: str) -> str:
    """English words that count a span of time."""
    text = _COUNT.sub(lambda found: str(sum(_COUNTS.get(word, 0) for word in re.split("[ -]", found[0].lower()))), text)
    text = _HALF_BEFORE_UNIT.sub(r"\1.5", text)
    text = _SHARE.sub(lambda found: "0.75" if found[1] else "0.25" if found[2] else "0.5", text)
    return _ARTICLE.sub("1", text)


def _figure(whole: str | None, part: float) -> str:
    """Exact enough that a third of an hour comes to whole minutes."""
    return f"{int(whole or 0) + part:.14f}"
