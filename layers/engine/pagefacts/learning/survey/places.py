"""Where an element stands, as its tag, classes and attributes say."""

import re
from collections.abc import Mapping
from functools import lru_cache

from pagefacts.page.regions import MARGIN_ROLES, MARGIN_TAGS, names_margin
from pagefacts.page.text import HEADING_TAGS, names_screen_reader


class Place:
    """Bits, which an element's descendants inherit. Not an enum, whose members take longer to look up."""

    MARGIN = 1
    NAMED_MARGIN = 1 << 1
    MAIN = 1 << 2
    HIDDEN = 1 << 3
    SLIDER = 1 << 4
    LINK = 1 << 5
    HEADING = 1 << 6
    HEADLINE = 1 << 7
    QUOTE = 1 << 8
    CONTROL = 1 << 9
    STRUCK = 1 << 10
    SCREEN_READER = 1 << 11
    HEAD = 1 << 12
    MENU = 1 << 13
    HEADER = 1 << 14
    FOOTER = 1 << 15
    ARTICLE = 1 << 16
    COMMENTS = 1 << 17
    RELATED = 1 << 18
    FORM = 1 << 19
    BOLD = 1 << 20
    CAPTION = 1 << 21
    CELL = 1 << 22
    ITEM = 1 << 23
    BITS = 24


OUT_OF_THE_WAY = Place.MARGIN | Place.NAMED_MARGIN | Place.HIDDEN | Place.SLIDER
PLACING_ATTRIBUTES = frozenset({"id", "role", "hidden", "style"})

_AROUND_MAIN = Place.MARGIN | Place.NAMED_MARGIN | Place.MENU | Place.HEADER | Place.FOOTER | Place.RELATED
_TAGS_BY_PLACE = (
    (Place.MARGIN, " ".join(MARGIN_TAGS)),
    (Place.HEADING, " ".join(HEADING_TAGS)),
    (Place.CONTROL, "button select label textarea"),
    (Place.STRUCK, "s del strike"),
    (Place.BOLD, "b strong th dt"),
    (Place.CAPTION, "figcaption caption"),
    (Place.CELL, "td th"),
    (Place.ITEM, "li dd"),
    *{Place.MAIN: "main", Place.LINK: "a", Place.HEADLINE: "h1", Place.QUOTE: "blockquote", Place.HEAD: "head"}.items(),
    *{Place.MENU: "nav", Place.HEADER: "header", Place.FOOTER: "footer", Place.ARTICLE: "article"}.items(),
    (Place.FORM, "form"),
)
_SHOWN_WHEN_WIDE = 1 << Place.BITS
_HIDDEN_WHEN_WIDE = 2 << Place.BITS
_CLASS_PLACES = (
    (Place.HIDDEN, re.compile(r"^(?:hidden|hide|d-none)$")),
    (_HIDDEN_WHEN_WIDE, re.compile(r"^(?:(?:md|lg|xl):hidden|d-(?:md|lg|xl)-none|hidden-lg|visible-xs|mobile-only)$")),
    (_SHOWN_WHEN_WIDE, re.compile(r":(?:block|flex|grid|inline)|^d-\w\w-(?!none)")),
    (Place.SLIDER, re.compile(r"carousel|swiper|slick|slider|splide|flickity")),
    (Place.QUOTE, re.compile(r"quote(?:$|_?container|box|-?block)|signature")),
    (Place.STRUCK, re.compile(r"strike|line-?through|crossed")),
    (Place.MENU, re.compile(r"(?:^|[_-])(?:nav|navbar|(?:mega|sub)?menu|breadcrumbs?)(?:$|[_-])")),
    (Place.FOOTER, re.compile(r"^(?:site|page)?[_-]?footer")),
    (Place.COMMENTS, re.compile(r"^(?:comment|repl[yi]|review)|[_-](?:comments?|reviews)$")),
    (Place.RELATED, re.compile(r"relat(?!iv)|recomm|similar|upsell|cross-?sell|popular|trending|minicart|also")),
)


def place_by_look(tag: str, classes: str) -> int:
    place = _tag_place(tag)
    # The classes of these say what the page has, not what they are.
    for name in () if tag in ("html", "body") else classes[:600].split():
        place |= _name_place(name)
    if place & (_SHOWN_WHEN_WIDE | _HIDDEN_WHEN_WIDE):
        # Of a page's two layouts, the one for wide screens counts.
        hidden = Place.HIDDEN if place & _HIDDEN_WHEN_WIDE else 0
        return place & ~(Place.HIDDEN | _SHOWN_WHEN_WIDE | _HIDDEN_WHEN_WIDE) | hidden
    return place


def place_by_attributes(attrs: Mapping[str, str | None]) -> int:
    name = attrs.get("id") or ""
    place = _name_place(name[:100]) & ~Place.SCREEN_READER & (1 << Place.BITS) - 1 if name else 0
    if role := attrs.get("role"):
        place |= Place.MARGIN if role in MARGIN_ROLES else Place.MAIN if role == "main" else 0
    style = (attrs.get("style") or "").replace(" ", "")
    # React streams late parts of a page in hidden elements, which its script then moves into view.
    if ("hidden" in attrs and not name.startswith("S:")) or "display:none" in style:
        place |= Place.HIDDEN
    return place | (Place.STRUCK if "line-through" in style else 0)


def place_within(inherited: int, own: int) -> int:
    """The page's main part is no margin, whatever stands around it."""
    return (inherited | own) & ~_AROUND_MAIN if own & ~inherited & Place.MAIN else inherited | own


@lru_cache(maxsize=1024)
def _tag_place(tag: str) -> int:
    return sum(place for place, tags in _TAGS_BY_PLACE if tag in tags.split())


@lru_cache(maxsize=16_384)
def _name_place(name: str) -> int:
    lowered = name.lower()
    place = sum([place for place, pattern in _CLASS_PLACES if pattern.search(lowered)])
    place |= Place.SCREEN_READER if names_screen_reader(name) else 0
    return place | (Place.NAMED_MARGIN if names_margin(name) else 0)
