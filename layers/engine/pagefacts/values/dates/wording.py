"""Each language's words for dates, and the languages in which a text is worth reading."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from pagefacts.values.context import Context
from pagefacts.values.locales import language_of, table
from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import Phrases, fold, tokens_of

# In a marked text these stand for each letter of such words as `de`, `г.` and `午後`, so that one grammar reads all.
FILLER, AM, PM, NIGHT = "\x01", "\x02", "\x03", "\x04"
_HALVES = {"am": AM, "pm": PM, "night": NIGHT}
_DIGIT = lazy(r"\d")
_PUNCTUATION = dict(zip("،：／－．，\u00a0\u202f", ",:/-.,  ", strict=True))
_IN_OTHER_FORM = lazy(rf"[^\D0-9]|[{''.join(_PUNCTUATION)}]")
DATE_IN_DIGITS = lazy(r"[-/.•] ?\d\d?[-/.•] ?\d|월")
_OTHER_SCRIPT = lazy(r"[^\W\d\x00-\u036f\u1e00-\u1fff]")
_WORD = lazy(r"[^\W\d]{2}")
_GLUED = lazy(r"[a-z](?=[A-Z][a-z]{2})")
_DOTTED_TIME = r"(?<![\d.])\d\d?\.[0-5]\d(?:\.[0-5]\d)?(?!\.?\d)"
_ANY_DOTTED_TIME = lazy(_DOTTED_TIME)
_ANNOUNCED_DOTTED_TIME = lazy(rf"{FILLER}\.? {_DOTTED_TIME}")
_WRITE_TIMES_WITH_DOTS = frozenset({"fi", "da", "id", "no", "nn", "sv", "as", "si"})


class Calendar:
    def __init__(self, language: str) -> None:
        self.language = language
        self.words = table(language)

    @cached_property
    def months(self) -> Phrases[int]:
        """Those of the Solar Hijri calendar are negative."""
        return Phrases(self.words.get("months", {}))

    @cached_property
    def marks(self) -> Phrases[str]:
        halves = {word: _HALVES[half] for word, half in self.words.get("halves", {}).items()}
        return Phrases(dict.fromkeys(self.words.get("fillers", ()), FILLER) | halves)

    @cached_property
    def spans(self) -> Phrases[str]:
        return Phrases(self.words.get("spans", {}))

    @cached_property
    def trails(self) -> Phrases[int]:
        return Phrases(self.words.get("trails", {}))

    @cached_property
    def named(self) -> Phrases[tuple[str, int]]:
        return Phrases(self.words.get("named", {}))

    @cached_property
    def relative_cues(self) -> frozenset[str]:
        """One word of every wording of a relative date."""
        phrases = (phrase for kind in ("leads", "trails", "frames", "named") for phrase in self.words.get(kind, ()))
        return frozenset(map(cue_of, phrases))


@lru_cache(maxsize=256)
def calendar_of(language: str) -> Calendar:
    return Calendar(language)


def cue_of(phrase: str) -> str:
    return max((token for token in tokens_of(phrase) if token[0].isalpha() or token > "\u0600"), key=len, default="")


class Wording:
    """A text, with the calendars of its page and of any other languages that its words point to."""

    __slots__ = ("_marked", "calendars", "context", "folded", "has_digits", "own", "text", "tokens")

    def __init__(self, text: str, context: Context) -> None:
        self.context = context
        self.has_digits = bool(_DIGIT.search(text))
        if self.has_digits and not text.isascii():
            text = _IN_OTHER_FORM.sub(lambda found: _PUNCTUATION.get(found[0]) or fold(found[0]), text)
        self.text = text
        self.folded = fold(_GLUED.sub(" ", text) if self.has_digits else text)
        self.tokens = tokens_of(self.folded)
        self.own = self.calendars = _own_calendars(context.language)
        self._marked: str | None = None

    def is_in(self, *languages: str) -> bool:
        return any(calendar.language in languages for calendar in self.calendars)

    def attempts(self) -> Iterator["Wording"]:
        """In the page's language and English, then in those that its words point to. An English date stops short."""
        is_promising = bool(self.has_digits and DATE_IN_DIGITS.search(self.text)) or "月" in self.text
        is_promising = is_promising or not _cues_of(self.own).isdisjoint(self.tokens)
        in_other_script = not self.text.isascii() and _OTHER_SCRIPT.search(self.text)
        if is_promising and not in_other_script:
            yield self
        if in_other_script or self._may_be_foreign():
            cues: dict[str, str] = table("date-cues")["cues"]
            languages = {language for token in cues.keys() & self.tokens for language in cues[token].split()}
            others = (
                tuple(each for each in map(calendar_of, sorted(languages)) if each not in self.own) if languages else ()
            )
            if others or (in_other_script and is_promising):
                self.calendars, self._marked = self.own + others, None
                yield self

    def _may_be_foreign(self) -> bool:
        if language_of(self.context.language) != "en":
            return True
        if not self.has_digits or "ago" in self.tokens or not self.own[-1].months.heads.isdisjoint(self.tokens):
            return False
        return bool(_WORD.search(self.text))

    @property
    def marked(self) -> str:
        """The text with its fillers and its words for halves of the day as marks, and `14.05` as `14:05`."""
        if self._marked is None:
            self._marked = self._with_marks() if len(self.calendars) > 1 else self.text
        return self._marked

    def _with_marks(self) -> str:
        text = self.text
        found = [
            (calendar in self.own, phrase.value == FILLER, phrase)
            for calendar in self.calendars
            for phrase in calendar.marks.within(self.folded, self.tokens)
        ]
        # `de` is a filler in Catalan and the morning in Hungarian. The page's language wins, and then the filler.
        for _, _, (mark, start, end) in sorted(found):
            after_a_year = mark != FILLER and text[max(0, start - 4) : start].isdigit() and text[start] < "\u0e00"
            text = text[:start] + (FILLER if after_a_year else mark) * (end - start) + text[end:]
        if self.own[0].language in _WRITE_TIMES_WITH_DOTS:
            return _ANY_DOTTED_TIME.sub(_with_colons, text)
        return _ANNOUNCED_DOTTED_TIME.sub(_with_colons, text) if FILLER in text else text


def _with_colons(found: re.Match[str]) -> str:
    return re.sub(r"(?<=\d)\.", ":", found[0])


@lru_cache(maxsize=256)
def _own_calendars(tag: str) -> tuple[Calendar, ...]:
    language = language_of(tag)
    is_known = language not in ("", "en") and bool(table(language))
    return (calendar_of(language), calendar_of("en")) if is_known else (calendar_of("en"),)


@lru_cache(maxsize=256)
def _cues_of(calendars: tuple[Calendar, ...]) -> frozenset[str]:
    return frozenset(cue for calendar in calendars for cue in (*calendar.months.heads, *calendar.relative_cues))
