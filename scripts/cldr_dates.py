"""The words of dates in one language, taken out of CLDR's names and patterns."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any, TypeVar

from babel import Locale

from pagefacts.values.dates.wording import cue_of
from pagefacts.values.phrases import fold, tokens_of
from scripts import cldr_additions as additions

T = TypeVar("T")

SPANS = ("year", "month", "week", "day", "hour", "minute", "second")
_FIELD = re.compile(r"'(?:[^']|'')*'|([A-Za-z])\1*|.", re.DOTALL)
_EDGES = " .,،-/#():"
_HALVES = {"am": "am", "pm": "pm", "morning": "am", "afternoon": "pm", "evening": "pm", "night": "night"}
# Words of other languages that are English too, or stand between two numbers there: `iPhone 13 Pro 2021`.
_ENGLISH_WORDS = frozenset("pro led mac lip dub uno bal pet for minute second".split())


def key_of(text: str) -> str:
    return " ".join(fold(re.sub("[\u200b\u200e\u200f\u061c]", "", text)).split()).strip(_EDGES)


def unanimous(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Without the words that mean two things."""
    meanings: dict[str, list[T]] = defaultdict(list)
    for word, meaning in pairs:
        # Pages mostly leave Arabic's vowel marks out.
        for spelling in (word, re.sub("[\u064b-\u0652]", "", word)):
            if spelling and meaning not in meanings[spelling]:
                meanings[spelling].append(meaning)
    return {word: found[0] for word, found in meanings.items() if len(found) == 1}


def date_words(language: str, locales: list[Locale]) -> dict[str, Any]:
    added = [
        (key_of(name), month)
        for month, names in additions.MONTHS.get(language, {}).items()
        for name in names.split("|")
    ]
    months = (
        unanimous(pair for locale in locales for pair in _months(locale)) | unanimous(_months(locales[0])) | dict(added)
    )
    if language == "fa":
        months |= {key_of(name): -month for month, name in enumerate(additions.SOLAR_HIJRI_MONTHS, 1)}
    fillers = {word for locale in locales for word in _fillers(locale)} | set(_added(additions.FILLERS, language))
    counts = enumerate(additions.COUNTS.get(language, ()), 1)
    return {
        "months": months,
        "fillers": sorted(fillers - months.keys()) if language != "en" else [],
        "halves": unanimous(pair for locale in locales for pair in _halves(locale)) if language != "en" else {},
        "counts": {key_of(word): count for count, words in counts for word in words.split("|")},
        "hedges": _added(additions.HEDGES, language),
        **_relative_words(language, locales),
    }


def _added(lists: dict[str, str], language: str) -> list[str]:
    return [key_of(word) for word in lists.get(language, "").split("|") if word]


def _pieces(pattern: str) -> list[tuple[str, str]]:
    """A pattern's fields by their letter, and its literal text with an empty letter."""
    pieces: list[tuple[str, str]] = []
    for found in _FIELD.finditer(pattern):
        text = found[0] if found[1] or found[0][0] != "'" else found[0][1:-1].replace("''", "'")
        if not found[1] and pieces and not pieces[-1][0]:
            pieces[-1] = ("", pieces[-1][1] + text)
        else:
            pieces.append((found[1] or "", text))
    return pieces


def _months(locale: Locale) -> Iterator[tuple[str, int]]:
    """Each name, also with the letters that patterns join to it: Hebrew's `ב`, Basque's `ren`."""
    affixes = {("", "")}
    for pattern in locale.date_formats.values():
        pieces = [("", ""), *_pieces(pattern.pattern), ("", "")]
        for before, (letter, text), after in zip(pieces, pieces[1:], pieces[2:], strict=False):
            if letter == "M" and len(text) > 2:
                lead, trail = ("" if piece[0] else piece[1] for piece in (before, after))
                affixes.add((re.split(r"[\s.,،/-]", lead)[-1], re.split(r"[\s.,،/-]", trail)[0]))
    for widths in locale.months.values():
        for month, name in (pair for width in ("wide", "abbreviated") for pair in widths[width].items()):
            key = key_of(name)
            if not re.fullmatch(r"m?\d+ ?[月월]?|.+[月월]", key):
                yield from ((key_of(lead + name + trail), month) for lead, trail in affixes)
                yield re.sub(r"^(?:de |da |d')", "", key), month
                yield key.replace(".", ""), month


def _fillers(locale: Locale) -> Iterator[str]:
    yield from map(key_of, locale.days["format"]["wide"].values())
    joining = [*locale.datetime_formats.values(), *locale._data["datetime_formats_relative"].values()]
    patterns = [pattern.pattern for pattern in (*locale.date_formats.values(), locale.time_formats["short"])]
    for pattern in patterns + [re.sub(r"\{\d\}", "y", str(pattern)) for pattern in joining]:
        for letter, text in _pieces(pattern):
            if (
                not letter
                and re.search(r"[^\W\d]", key := key_of(text))
                and not re.search("[年月日년월일시時时]|^(?:h|min|s)$", key)
            ):
                yield key


def _halves(locale: Locale) -> Iterator[tuple[str, str]]:
    for width in ("abbreviated", "wide"):
        for period, name in locale.day_periods["format"][width].items():
            key = key_of(name)
            if (half := _HALVES.get(period.rstrip("12"))) and not re.fullmatch(r"[ap]\.? ?m", key):
                yield key, half


def _templates(locale: Locale, tense: str) -> Iterator[list[tuple[str, str, str]]]:
    """For each width: the span, the plural form and the wording of `{0} days ago`."""
    fields = locale._data["date_fields"]
    for width in ("", "-short", "-narrow"):
        rows = [(span, plural, text) for span in SPANS for plural, text in fields[span + width].get(tense, {}).items()]
        yield [row for row in rows if row[2][0] not in "+-−"]


def _relative_words(language: str, locales: list[Locale]) -> dict[str, Any]:
    """Wordings cut into a marker and a span, so that `vor 2 Tagen` also reads `vor etwa einem Tag, 3 Stunden`.

    One that cannot be cut is a frame: the words on both sides of its number. One with no number is named.
    """
    spans: list[tuple[str, str]] = []
    leads = [(word, -1) for word in _added(additions.PAST_LEADS, language)]
    trails = [(word, -1) for word in _added(additions.PAST_TRAILS, language)]
    openers: set[str] = set()
    frames: set[tuple[str, str, str, int]] = set()
    named: list[tuple[str, tuple[str, int]]] = []
    for locale in locales:
        for tense, sign in (("past", -1), ("future", 1)):
            for rows in _templates(locale, tense):
                sides = [[key_of(side) for side in text.split("{0}")] for _, _, text in rows]
                lead, trail = _markers([each for each in sides if len(each) == 2])
                if lead and trail:
                    openers.add(lead)
                if lead or trail:
                    (trails if trail else leads).append((trail or lead, sign))
                for (span, plural, text), each in zip(rows, sides, strict=True):
                    count = {"one": 1, "two": 2}.get(plural)
                    if len(each) == 1:
                        named += [(each[0], (span, sign * count))] if count else []
                    elif (lead or trail) and each[0] == lead and each[1].endswith(trail) and each[1] != trail:
                        spans.append((key_of(each[1].removesuffix(trail)), span))
                    else:
                        frames.add((each[0], each[1], span, sign))
                    if count == 1 and len(each) == 2 and sign < 0 and _is_singular(text, span, rows):
                        named.append((key_of(" ".join(each)), (span, -1)))
        for offset, name in locale._data["date_fields"]["day"].get("relative", {}).items():
            named.append((key_of(name), ("day", offset)))
    named += [(key_of(word), meaning) for word, meaning in additions.NAMED.get(language, {}).items()]
    added = {
        key_of(word): span for span, words in additions.SPANS.get(language, {}).items() for word in words.split("|")
    }
    # A frame must say which way it counts: a few lack their marker, or have the opposite one.
    bare = {("", word) for word, _ in spans}
    frames = {frame for frame in frames if (frame[0], -frame[3]) not in leads and frame[:2] not in bare}
    unambiguous = unanimous((f"{before}|{after}", (span, sign)) for before, after, span, sign in sorted(frames))
    return {
        "spans": unanimous(spans) | added,
        "leads": {lead: sign for lead, sign in unanimous(leads).items() if lead not in openers},
        "trails": unanimous(trails),
        "openers": sorted(openers),
        "frames": unambiguous,
        "named": unanimous(named) | dict.fromkeys(_added(additions.JUST_NOW, language), ("second", 0)),
    }


def _is_singular(text: str, span: str, rows: list[tuple[str, str, str]]) -> bool:
    """`час назад` is an hour ago with no number, where the form is that of one alone."""
    return len(text) > 10 and "." not in text and [row[2] for row in rows if row[0] == span].count(text) == 1


def _markers(sides: list[list[str]]) -> tuple[str, str]:
    """What nearly all the wordings have before the number, and at their end."""
    if len(sides) < len(SPANS) - 2:
        return "", ""
    leads = [before for before, _ in sides]
    lead = max(sorted(set(leads)), key=leads.count)
    if leads.count(lead) < 0.7 * len(sides):
        return "", ""
    endings = [tokens_of(after)[::-1] for before, after in sides if before == lead]
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*endings, strict=False))))
    if shared >= min(map(len, endings)):
        return "", ""
    sample = next(after for before, after in sides if before == lead)
    pattern = r"\s*".join(map(re.escape, endings[0][:shared][::-1])) + "$"
    found = re.search(pattern, sample)
    return lead, key_of(found[0]) if found else ""


def day_month_orders(locales: list[Locale]) -> dict[str, str]:
    """`dmy`, `mdy` or `ymd` for the language, and for each country that differs from it."""
    orders = {locale.territory or "": _order(locale) for locale in reversed(locales)}
    return {country.lower(): order for country, order in orders.items() if not country or order != orders[""]}


def _order(locale: Locale) -> str:
    short, long = (
        "".join(
            letter for letter, _ in _pieces(locale.date_formats[width].pattern) if letter in ("d", "M", "y")
        ).lower()
        for width in ("short", "long")
    )
    # Swedes write 2026-09-17, but 17/9 2026.
    return short if short in ("dmy", "mdy") else "dmy" if long == "dmy" else "ymd" if long[0] == "y" else ""


def index_of(tables: dict[str, dict[str, Any]], widely_used: list[str]) -> dict[str, str]:
    """For pages that misstate their language: a telling word of each phrase, and the languages that have it."""
    languages: dict[str, set[str]] = defaultdict(set)
    for language, table in tables.items():
        is_common = language in widely_used
        phrases = [name for name in table["months"] if is_common or len(name) > 4 or not name.isascii()]
        if is_common:
            phrases += [word for kind in ("leads", "trails") for word, sign in table[kind].items() if sign < 0]
            phrases += [word for kind in ("named", "frames") for word, (_, count) in table[kind].items() if count <= 0]
            phrases += [word for word in (*table["halves"], *table["fillers"]) if word > "\u0370"]
        for phrase in phrases if language != "en" else ():
            if (cue := cue_of(phrase)) and cue not in _ENGLISH_WORDS:
                languages[cue].add(language)
    return {cue: " ".join(sorted(found)) for cue, found in languages.items()}
