"""Right answers, and how a value or a record is judged against them."""

import hashlib
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

_LONG_TEXT_WORDS = 15
_NEAR_ENOUGH = 0.9


@dataclass
class Gold:
    """Each record maps a field's name to its accepted values, or to the Gold of an array's objects."""

    records: list[dict]
    count: int | None
    """How many records there are, of which `records` may name only some. None if that is not known."""

    @classmethod
    def of(cls, records, count):
        named = [record for record in records if record]
        return cls(
            [{name: _accepted(accepted) for name, accepted in record.items()} for record in named],
            count if len(named) == len(records) else None,
        )


def _accepted(accepted):
    if isinstance(accepted, dict):
        return Gold.of(accepted["items"], accepted.get("count", len(accepted["items"])))
    return accepted


def page_mark(page):
    return hashlib.sha256(page).hexdigest()[:16]


def mark(value):
    """A digest that ignores case, spacing and punctuation. Labels are kept as these, so they hold no page's words."""
    if isinstance(value, list):
        return _digest(" ".join(sorted(map(mark, value))))
    if isinstance(value, str):
        return value if is_mark(value) else _text_mark(value)
    return _digest(f"={value}" if isinstance(value, bool) else f"={value:.6g}")


def is_mark(value):
    return isinstance(value, str) and len(value) == 9 and value[0] == "§"


@lru_cache(maxsize=100_000)
def _text_mark(text):
    letters = unquote(text).partition("://")[2] if re.match("https?://", text) else "".join(_words(text)) or text
    return _digest(letters if len(letters) <= 100 or "/" in letters else letters[:70] + letters[-20:])


def _digest(text):
    return "§" + hashlib.blake2s(text.encode(errors="replace"), digest_size=4).hexdigest()


def _words(text):
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def is_right(value, accepted):
    return mark(value) in map(mark, accepted) or any(_is_near(value, want) for want in accepted)


def _is_near(value, want):
    if isinstance(value, list) and isinstance(want, list):
        ours, theirs = Counter(map(mark, value)), Counter(map(mark, want))
    elif isinstance(value, str) and isinstance(want, str) and len(want.split()) >= _LONG_TEXT_WORDS:
        if not 0.7 < len(value) / len(want) < 1.4:
            return False
        ours, theirs = Counter(_words(value)), Counter(_words(want))
    else:
        return False
    return 2 * (ours & theirs).total() >= _NEAR_ENOUGH * (ours.total() + theirs.total())


def tally(values, accepted):
    """How many of a column's values are right, wrong and missed. An entry of `accepted` is None if it is not known."""
    right = wrong = missed = 0
    for value, wanted in zip(values, accepted, strict=True):
        if wanted is None:
            continue
        if value is not None and is_right(value, wanted):
            right += 1
        else:
            wrong += value is not None
            missed += bool(wanted)
    return right, wrong, missed


def f1(right, wrong, missed):
    return 2 * right / (2 * right + wrong + missed) if right else 0.0
