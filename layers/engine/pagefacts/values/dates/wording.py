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
_OTHER_DIGIT = lazy(r"[^\D0-9]")
_OTHER_SCRIPT = lazy(r"[^\W\d\x00-\u036f\u1e00-\u1fff]")
_FIGURE_AND_WORD = lazy(r"\d.*[^\W\d]{2}|[^\W\d]{2}.*\d")
_GLUED = lazy(r"[a-z](?=[A-Z][a-z]{2})")
_DOTTED_TIME = r"(?<![\d.])\d\d?\.[0-5]\d(?:\.[0-5]\d)?(?!\.?\d)"
_ANY_DOTTED_TIME = lazy(_DOTTED_TIME)
_ANNOUNCED_DOTTED_TIME = lazy(rf"{FILLER}\.? {_DOTTED_TIME}")
_WRITE_TIMES_WITH_DOTS = frozenset({"fi", "da", "id", "no", "nn", "sv", "as", "si"})
_PUNCTUATION = str.maketrans("،：／－．，\u00a0\u202f", ",:/-.,  ")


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

    def __init__(self, text: str, context: Context) -> None:
        self.context = context
        self.text = text if text.isascii() else _OTHER_DIGIT.sub(lambda d: fold(d[0]), text).translate(_PUNCTUATION)
        self.folded = fold(_GLUED.sub(" ", self.text))
        self.tokens = frozenset(tokens_of(self.folded))
        self.own = _own_calendars(context.language)
        self.others: tuple[Calendar, ...] = ()

    @property
    def calendars(self) -> tuple[Calendar, ...]:
        return self.own + self.others

    def is_in(self, *languages: str) -> bool:
        return any(calendar.language in languages for calendar in self.calendars)

    def attempts(self) -> Iterator["Wording"]:
        """In the page's language and English, then in those that its words point to. An English date stops short."""
        in_other_script = not self.text.isascii() and _OTHER_SCRIPT.search(self.text)
        if not in_other_script:
            yield self
        if in_other_script or self._may_be_foreign():
            cues: dict[str, str] = table("date-cues")["cues"]
            languages = {language for token in self.tokens if token in cues for language in cues[token].split()}
            self.others = tuple(each for each in map(calendar_of, sorted(languages)) if each not in self.own)
            self.__dict__.pop("marked", None)
            if in_other_script or self.others:
                yield self

    def _may_be_foreign(self) -> bool:
        if language_of(self.context.language) != "en":
            return True
        is_english = "ago" in self.tokens or not self.own[-1].months.heads.isdisjoint(self.tokens)
        return not is_english and bool(_FIGURE_AND_WORD.search(self.text[:200]))

    @cached_property
    def marked(self) -> str:
        """The text with its fillers and its words for halves of the day as marks, and `14.05` as `14:05`."""
        text = self.text
        for calendar in reversed(self.calendars):
            for mark, start, end in calendar.marks.within(self.folded) if calendar.marks.heads else ():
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
