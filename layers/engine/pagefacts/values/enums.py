"""Matches a value to one of its field's `enum` choices."""

import re
from functools import lru_cache

from pagefacts.schema import Field
from pagefacts.values.context import Scalar
from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import Phrases, fold
from pagefacts.values.stock import NEGATION, on_hand

# Only between words: the sign in `A-` or `C++` is part of the value.
_WORD_GAP = re.compile(r"(?<=[^\W_])[ _-]{1,3}(?=[^\W_])")
_BETWEEN_WORDS = lazy(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W_])[_-](?=[^\W_])")
_TAKEN_BACK = lazy(rf"\b(?:{NEGATION}(?: longer| yet)?|like|as|almost|nearly|semi|wie|comme|como|come|als) $")
_SIGNS = ("+", "-", "#", "*", "'")
_LONGEST_CODE = 2
_MOST_WORDS = 10


def match_enum(value: Scalar, field: Field) -> Scalar | None:
    """The choice as the schema spells it: `In stock` and `https://schema.org/InStock` both match `in_stock`."""
    if value in field.enum:
        return value
    if not isinstance(value, str):
        return None
    choices, text = _by_key(field.enum), _last_segment(value)
    exact = choices.get(_key(value)) or choices.get(_key(text))
    if exact or len(text.split()) > _MOST_WORDS:
        return exact
    return _by_stock(text, field.enum) or _within(text, field.enum)


def _within(text: str, choices: tuple[Scalar, ...]) -> str | None:
    """The one choice that a label such as `Used - like new` states."""
    spaced = _BETWEEN_WORDS.sub(" ", text)
    folded = fold(spaced)
    stated = set()
    for choice, start, end in _phrases(choices).within(folded):
        # `M` is a size in `Size M` and `M (38)`, but `A` is no grade in `A lamp`.
        is_word = (
            end - start <= _LONGEST_CODE
            and choice.isascii()
            and (spaced[start:end] != choice or spaced[end + 1 : end + 2].isalnum())
        )
        if not is_word and not folded.startswith(_SIGNS, end) and not _TAKEN_BACK.search(folded, 0, start):
            stated.add(choice)
    return stated.pop() if len(stated) == 1 else None


def _by_stock(text: str, choices: tuple[Scalar, ...]) -> str | None:
    """`Sold out` and `Ausverkauft` are `out_of_stock`, where just one choice means that."""
    meanings = _stock_choices(choices)
    return meanings.get(on_hand(fold(_BETWEEN_WORDS.sub(" ", text)), by_button=False)) if meanings else None


@lru_cache(maxsize=256)
def _stock_choices(choices: tuple[Scalar, ...]) -> dict[bool | None, str]:
    meanings = {choice: on_hand(_spaced(choice), by_button=False) for choice in choices if isinstance(choice, str)}
    verdicts = list(meanings.values())
    return {
        verdict: choice for choice, verdict in meanings.items() if verdict is not None and verdicts.count(verdict) == 1
    }


@lru_cache(maxsize=256)
def _phrases(choices: tuple[Scalar, ...]) -> Phrases[str]:
    texts = [choice for choice in choices if isinstance(choice, str)]
    return Phrases(
        {spelling: text for text in texts for spelling in (_spaced(text), _spaced(text).replace(" ", "")) if spelling}
    )


@lru_cache(maxsize=256)
def _by_key(choices: tuple[Scalar, ...]) -> dict[str, str]:
    texts = sorted(choice for choice in choices if isinstance(choice, str))
    return {_key(_last_segment(text)): text for text in texts} | {_key(text): text for text in texts}


def _spaced(choice: str) -> str:
    return fold(_BETWEEN_WORDS.sub(" ", _last_segment(choice))).strip()


def _key(text: str) -> str:
    return _WORD_GAP.sub("", text.casefold())


def _last_segment(text: str) -> str:
    if not text.startswith(("http://", "https://", "/")):
        return text
    return text.partition("?")[0].partition("#")[0].rstrip("/").rpartition("/")[2]
