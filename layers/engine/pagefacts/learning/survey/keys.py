"""The simple selectors that an element answers to, most likely to last first."""

import re
from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter

from pagefacts.page.text import HEADING_TAGS
from pagefacts.plans.locating.css import identifier, quoted

TEST_ATTRIBUTES = ("data-testid", "data-test", "data-test-id", "data-qa", "data-cy", "data-hook", "data-automation-id")
KEY_ATTRIBUTES = (*TEST_ATTRIBUTES, "data-selenium", "data-component", "data-role", "data-label", "data-field")
KEYED_ATTRIBUTES = frozenset({"itemprop", "itemtype", "role", "id", "rel", *KEY_ATTRIBUTES})
_MEANINGFUL_TAGS = frozenset({"article", *HEADING_TAGS, "time", "address", "cite", "del", "ins"})
_MOST_CLASSES = 12


class Rank:
    """Not an enum, whose members take several times as long to look up."""

    ITEMPROP = 0
    TEST_ID = 1
    ROLE = 2
    CLASS = 3
    ID = 4
    MEANINGFUL_TAG = 5
    CHAIN = 6
    TAG = 7
    UTILITY = 8
    HASHED = 9
    POSITION = 12
    STATE = 20


_rank = itemgetter(0)

Key = tuple[int, str]
"""A selector and its rank."""

_STATE = re.compile(
    r"(?:^|[-_])(?:active|selected|current-(?:menu|page)\S*|even|odd|first|last|open|loaded|lazyloaded|lazyloading"
    r"|focus(?:ed)?|animated?|alt\d?|bg\d|row\d)$|^(?:is|has|ng|aos|js-has)[-_A-Z]|[-_]\d{3,}$|^slick-(?!slide$)"
    r"|^swiper-slide-|^(?:Even|Odd|First|Last)$"
)
_UTILITY = re.compile(
    r"[:\[/!]|^(?:tw(?:css)?-|u-)?-?(?:"
    r"[mp][trblxyse]?-|[wh]-|(?:min|max)-[wh]-|(?:col|row|grid|gap|space|order|offset|z|inset|top|left|right|bottom)-"
    r"|(?:text|font|fw|fs|bg|border|rounded|shadow|leading|tracking|opacity|overflow|object|aspect|whitespace)-"
    r"|(?:d|flex|items|justify|align|self|float|pull|position|cursor|transition|duration|line|break|inline)-"
    r"|(?:small|medium|large|span)-?\d|(?:flex|grid|block|inline|relative|absolute|hidden|row|col|columns?|container"
    r"|clearfix|truncate|uppercase|capitalize|italic|underline|border|rounded|shadow|group|grow|shrink|transition"
    r"|left|right|center|bold|small|nowrap|notranslate)$)"
)
_HASHED = re.compile(r"^(?:css|sc|jsx|svelte|emotion|astro|e)-[A-Za-z0-9]{5,}(?:-\d+)?$|^_?[A-Za-z0-9_]{1,3}-\w$")
_HASH_PIECE = re.compile(r"\d[A-Za-z]+\d|[A-Za-z]\d+[A-Za-z]|^_?\d+[A-Za-z]|[a-z][A-Z]{2,}[a-z]|(?:[A-Z][a-z]?){3}")
_ID_STEM = re.compile(r"^([A-Za-z][A-Za-z_-]{1,40}?)[-_]?\d")
_FOLDER = re.compile(
    r"(?:https?:)?(?://[^/]*)?\.{0,2}(/[A-Za-z_-]{1,24}/)|(?:[^?#]*/)?([A-Za-z_]{3,24}\.(?:php|aspx?))"
)
_DOCUMENT = re.compile(r"\.(?:pdf|docx?|xlsx?|zip|mp3)\b", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_VOWEL = re.compile("[aeiouy]")
_ID_NAME = re.compile(r"[A-Za-z]{5,}")


@lru_cache(maxsize=16_384)
def class_rank(name: str) -> int:
    if len(name) > 100 or _STATE.search(name):
        return Rank.STATE
    if _UTILITY.search(name):
        return Rank.UTILITY
    if _HASHED.search(name) or any(map(is_hash, name.replace("_", "-").split("-"))):
        return Rank.HASHED
    return Rank.CLASS


@lru_cache(maxsize=16_384)
def is_hash(piece: str) -> bool:
    return len(piece) >= 4 and (bool(_HASH_PIECE.search(piece)) or (len(piece) > 4 and not _VOWEL.search(piece)))


def class_keys(tag: str, classes: str) -> tuple[Key, ...]:
    """The simple selectors of a tag and its classes, sorted by rank."""
    keys = [key for name in dict.fromkeys(classes.split()[: 3 * _MOST_CLASSES]) if (key := _class_key(name))]
    keys.sort(key=_rank)
    tag_rank = Rank.MEANINGFUL_TAG if tag in _MEANINGFUL_TAGS or "-" in tag else Rank.TAG
    keys[_MOST_CLASSES:] = [(tag_rank, identifier(tag))]
    keys.sort(key=_rank)
    return tuple(keys)


def with_attribute_keys(keys: tuple[Key, ...], attributes: Mapping[str, str | None]) -> tuple[Key, ...]:
    """Ids that carry a number give only their stem."""
    more = [
        key
        for name, value in attributes.items()
        if name in KEYED_ATTRIBUTES and value and len(value) < 100 and (key := _attribute_key(name, value))
    ]
    return tuple(sorted((*more, *keys), key=_rank)) if more else keys


@lru_cache(maxsize=16_384)
def _class_key(name: str) -> Key | None:
    rank = class_rank(name)
    return (rank, f".{identifier(name)}") if rank < Rank.STATE else None


@lru_cache(maxsize=16_384)
def _attribute_key(name: str, value: str) -> Key | None:
    if name in ("itemprop", "rel"):
        first = next(iter(value.split()), "")
        if not first or first in ("nofollow", "noopener", "noreferrer", "external"):
            return None
        return Rank.ITEMPROP if name == "itemprop" else Rank.ROLE, f"[{name}~={quoted(first)}]"
    if name in ("itemtype", "role"):
        return Rank.ITEMPROP if name == "itemtype" else Rank.ROLE, f"[{name}={quoted(value)}]"
    rank = Rank.ID if name == "id" else Rank.TEST_ID
    if not _DIGIT.search(value):
        return rank, f"#{identifier(value)}" if name == "id" else f"[{name}={quoted(value)}]"
    # Server-side frameworks number the middle of an id and name its end: `list_ctl03_lblPrice`.
    if value.count("_") > 2 and (names := _ID_NAME.findall(value)):
        return rank, f"[{name}*={quoted(names[-1])}]"
    stem = _ID_STEM.match(value)
    return (rank, f"[{name}^={quoted(stem[1])}]") if stem else None


def link_selector(href: str) -> str:
    """A selector for links of this kind: to a folder, a script or a type of file. Empty if it has no kind."""
    if href.startswith(("mailto:", "tel:")):
        return f"a[href^={quoted(href.partition(':')[0] + ':')}]"
    if document := _DOCUMENT.search(href[:500]):
        return f"a[href*={quoted(document[0].lower())} i]"
    folder = _FOLDER.match(href[:200])
    return f"a[href*={quoted(folder[1] or folder[2])}]" if folder else ""
