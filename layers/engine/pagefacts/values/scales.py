"""Words that multiply a number: `1.2k`, `2,5 Mio.`, `3 lakh`, `1.5万`, `12 тыс.`"""

from functools import lru_cache

from pagefacts.values.locales import language_of, table
from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import Phrase, Phrases, fold

# Read on any page. A language's own table comes first, since `mil` and `B` differ from one to the next.
_WORDS = {
    3: "k thousand thousands tsd tausend mil mila mille duizend tusen tys tis rb ribu",
    5: "lakh lakhs lac lacs lpa",
    6: "m mn mio mln million millions millionen millon millones milione milioni milhao milhoes"
    " miljoen miljoner juta jt",
    7: "crore crores cr",
    9: "b bn billion billions mrd md mld milliard milliards milliarde milliarden miliardi miljard",
    12: "t tn trillion",
}
EXPONENTS = {word: exponent for exponent, words in _WORDS.items() for word in words.split()}
_WORD = lazy(r"[A-Za-z]{1,10}(?![\w²³])")
_LAKH = lazy(r" ?L(?!\w)")
# Accounts count in `TEUR`, `T€` and `MSEK`, where the T is a thousand.
_BEFORE_CURRENCY = lazy(r"[TkKM](?:€|(?:EUR|USD|GBP|CHF|SEK|NOK|DKK)\b)")
_FOREIGN_WORD = lazy(r"[A-Za-z]*[^\W\dA-Za-z_²³µºª]")
# 千克 is a kilogram, and 만족 is satisfaction.
_OPENS_ANOTHER_WORD = lazy("[千兆][克米瓦卡焦赫帕字葉]|만[족기료큼]|조[각건회식]|천[연장]|百[分貨货]|พันธ")


def scale_at(text: str, position: int, language: str = "") -> Phrase[int] | None:
    """The power of ten that the word here, or after one space, stands for."""
    start = position + text.startswith((" ", "\u00a0", "\u202f"), position)
    if not text[start : start + 1].isalpha():
        return None
    found = _scale_opening(text[start : start + 20], language)
    return found and Phrase(found.value, start, start + found.end)


def lakh_at(text: str, position: int) -> Phrase[int] | None:
    """After rupees, `L` is no litre."""
    found = _LAKH.match(text, position)
    return Phrase(5, found.end() - 1, found.end()) if found else None


@lru_cache(maxsize=4096)
def _scale_opening(ahead: str, language: str) -> Phrase[int] | None:
    if _BEFORE_CURRENCY.match(ahead):
        return Phrase(6 if ahead[0] == "M" else 3, 0, 1)
    word = _WORD.match(ahead)
    for name in (
        language_of(language) if language[:2] != "en" else "",
        "any-scales" if _FOREIGN_WORD.match(ahead) else "",
    ):
        found = _scales_in(name).at(fold(ahead), 0) if name else None
        if found and not (found.end == 1 and ahead[0].islower()) and not _OPENS_ANOTHER_WORD.match(ahead):
            return found
    exponent = EXPONENTS.get(word[0].lower()) if word else None
    return Phrase(exponent, 0, word.end()) if word and exponent else None


@lru_cache(maxsize=128)
def _scales_in(name: str) -> Phrases[int]:
    return Phrases(table(name).get("scales", {}))
