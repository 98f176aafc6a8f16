"""Writes pagefacts/values/locales/ from the Unicode CLDR data in Babel: python -m scripts.cldr_tables"""

import json
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel import Locale, localedata

from pagefacts.values import locales
from pagefacts.values.phrases import fold
from pagefacts.values.unit_table import UNITS
from scripts import cldr_additions as additions
from scripts.cldr_dates import date_words, day_month_orders, index_of, key_of, unanimous

WIDELY_USED = """ar bg bn ca cs da de el es et fa fi fr he hi hr hu id it ja ko lt lv ms nl no pl pt ro ru sk sl sr sv
    th tr uk vi zh""".split()
_OTHERS = """af am as az ba be bs chr cv cy dsb en eo eu fil fo fy ga gd gl gu ha hsb hy ig is jv ka kk km kn kok ku
    ky lo mk ml mn mr mt my ne nn or pa pcm ps qu rm sd si so sq sw ta te tg tk tt ug ur uz yue zu"""
LANGUAGES = sorted(WIDELY_USED + _OTHERS.split())
# Another language's name for a unit, and an everyday word after a number in English.
ENGLISH_WORDS = frozenset(
    """am as at by cd chop dam de do fit font hold in is it kr lab le lit man me men met metro mil mon mt no of on once
    or pain pie post set so stop time timer to go ko mo ton tone tons tuna vat verge von""".split()
)


def locales_of(language: str) -> list[Locale]:
    """The language itself, then its regions and scripts."""
    names = sorted(name for name in localedata.locale_identifiers() if name.partition("_")[0] == language)
    return [Locale.parse(name) for name in names if "Dsrt" not in name and "Shaw" not in name]


def scales_of(language: str) -> dict[str, int]:
    found = []
    for locale in locales_of(language):
        for by_plural in locale.compact_decimal_formats.values():
            for magnitude, pattern in (pair for patterns in by_plural.values() for pair in patterns.items()):
                if shape := re.fullmatch(r"(0+)\s?([^0]+)", pattern.pattern.partition(";")[0].replace("'", "")):
                    found.append((key_of(shape[2]), len(magnitude) - len(shape[1])))
    added = {key_of(word): exponent for word, exponent in additions.SCALES.get(language, {}).items()}
    return {word: exponent for word, exponent in unanimous(found).items() if 3 <= exponent <= 12} | added


def unit_names() -> dict[str, str]:
    """Spellings, grouped by the units that they may name, of which the one that most languages mean comes first."""
    rows = [row for rows in UNITS.values() for row in rows]
    known = {fold(word).replace("_", " ") for _, _, words in rows for word in words.split()} | ENGLISH_WORDS
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for language in WIDELY_USED:
        patterns = (pair for locale in locales_of(language) for pair in locale._data["unit_patterns"].items())
        found = {(word, unit.partition("-")[2]) for unit, widths in patterns for word in _after_the_number(widths)}
        for word, name in found:
            if word not in known and _is_word(word):
                votes[word][name] += 1
    for name, words in additions.UNIT_NAMES.items():
        for word in words.split("|"):
            votes[key_of(word)][name] += len(WIDELY_USED)
    groups: dict[str, list[str]] = defaultdict(list)
    for word in sorted(votes):
        names = sorted((name for name, _, _ in rows if name in votes[word]), key=lambda name: -votes[word][name])
        groups[" ".join(names)].append(word)
    return {names: "|".join(words) for names, words in sorted(groups.items()) if names}


def _after_the_number(widths: Any) -> Iterator[str]:
    for width, patterns in widths.items():
        for plural, pattern in patterns.items():
            # Narrow forms in Latin letters are a letter or two, and mean something else in the next language.
            if plural != "per" and pattern.startswith("{0}") and (width != "narrow" or not pattern.isascii()):
                yield key_of(pattern[3:])


def _is_word(text: str) -> bool:
    return text[:1].isalpha() and not (text.isascii() and len(text) < 2)


def write(name: str, content: dict[str, Any]) -> None:
    lines = (f"{json.dumps(key)}:{_compact(value)}" for key, value in content.items() if value)
    (_folder() / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def _folder() -> Path:
    return Path(locales.__file__).parent


def main() -> None:
    for stale in _folder().glob("*.json"):
        stale.unlink()
    tables = {language: date_words(language, locales_of(language)) for language in LANGUAGES}
    scales = {language: scales_of(language) for language in LANGUAGES if language != "en"}
    for language, words in tables.items():
        orders = day_month_orders(locales_of(language)) if language != "en" else {}
        write(language, words | {"scales": scales.get(language), "orders": orders})
    foreign = unanimous(pair for language in WIDELY_USED for pair in scales[language].items() if not pair[0].isascii())
    safe = {word: exponent for word, exponent in foreign.items() if len(word) > 2 or word > "\u2e80"}
    write("any-scales", {"scales": safe | {word: scales["vi"][word] for word in ("nghin", "ngan", "trieu", "ty")}})
    write("date-cues", {"cues": index_of(tables, WIDELY_USED)})
    write("unit-names", unit_names())
    shutil.copy(Path(localedata.__file__).parent / "locale-data/LICENSE.unicode", _folder() / "LICENSE")


if __name__ == "__main__":
    main()
