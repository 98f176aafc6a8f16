"""Where an element stands, as its tag, classes and attributes say."""

import re
from collections.abc import Mapping
from functools import lru_cache

from pagefacts.page.regions import MARGIN_ROLES, MARGIN_TAGS, names_margin
from pagefacts.page.text import HEADING_TAGS, names_screen_reader


class Place:
    """Bits, which an element's descendants inherit."""

    MARGIN = 1
    MAIN = 2
    HIDDEN = 4
    LINK = 8
    HEADING = 16
    QUOTE = 32
    CONTROL = 64
    STRUCK = 128
    SLIDER = 256
    NAMED_MARGIN = 512
    SCREEN_READER = 1024


OUT_OF_THE_WAY = Place.MARGIN | Place.NAMED_MARGIN | Place.HIDDEN | Place.SLIDER
PLACING_ATTRIBUTES = frozenset({"id", "role", "hidden", "style"})

_ANY_MARGIN = Place.MARGIN | Place.NAMED_MARGIN
_TAG_PLACES = {"a": Place.LINK, "main": Place.MAIN, "blockquote": Place.QUOTE}
_TAG_PLACES |= dict.fromkeys(MARGIN_TAGS, Place.MARGIN) | dict.fromkeys(HEADING_TAGS, Place.HEADING)
_TAG_PLACES |= dict.fromkeys(("button", "select", "label", "textarea"), Place.CONTROL)
_TAG_PLACES |= dict.fromkeys(("s", "del", "strike"), Place.STRUCK)
_SHOWN_WHEN_WIDE = 1 << 20
_HIDDEN_WHEN_WIDE = 1 << 21
_CLASS_PLACES = (
    (Place.HIDDEN, re.compile(r"^(?:hidden|hide|d-none)$")),
    (_HIDDEN_WHEN_WIDE, re.compile(r"^(?:(?:md|lg|xl):hidden|d-(?:md|lg|xl)-none|hidden-lg|visible-xs|mobile-only)$")),
    (_SHOWN_WHEN_WIDE, re.compile(r":(?:block|flex|grid|inline)|^d-\w\w-(?!none)")),
    (Place.SLIDER, re.compile(r"carousel|swiper|slick|slider|splide|flickity")),
    (Place.QUOTE, re.compile(r"quote(?:$|_?container|box|-?block)|signature")),
)


def place_by_look(tag: str, classes: str) -> int:
    place = _TAG_PLACES.get(tag, 0)
    for name in classes[:600].split():
        place |= _name_place(name)
    if place & (_SHOWN_WHEN_WIDE | _HIDDEN_WHEN_WIDE):
        # Of a page's two layouts, the one for wide screens counts.
        hidden = Place.HIDDEN if place & _HIDDEN_WHEN_WIDE else 0
        return place & ~(Place.HIDDEN | _SHOWN_WHEN_WIDE | _HIDDEN_WHEN_WIDE) | hidden
    return place


def place_by_attributes(attrs: Mapping[str, str | None]) -> int:
    place = 0
    if (name := attrs.get("id")) and names_margin(name):
        place |= Place.NAMED_MARGIN
    if role := attrs.get("role"):
        place |= Place.MARGIN if role in MARGIN_ROLES else Place.MAIN if role == "main" else 0
    # React streams late parts of a page in hidden elements, which its script then moves into view.
    if ("hidden" in attrs and not (name or "").startswith("S:")) or (
        (style := attrs.get("style")) and "display:none" in style.replace(" ", "")
    ):
        place |= Place.HIDDEN
    return place


def place_within(inherited: int, own: int) -> int:
    """The page's main part is no margin, whatever stands around it."""
    return (inherited | own) & ~_ANY_MARGIN if own & ~inherited & Place.MAIN else inherited | own


@lru_cache(maxsize=16_384)
def _name_place(name: str) -> int:
    lowered = name.lower()
    place = sum([place for place, pattern in _CLASS_PLACES if pattern.search(lowered)])
    place |= Place.SCREEN_READER if names_screen_reader(name) else 0
    return place | (Place.NAMED_MARGIN if names_margin(name) else 0)
