"""Telling, without a walk in Python, the menus and filters that a first search for records can leave unread."""

from selectolax.lexbor import LexborNode

from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.totals import Count

_ENTRIES = "a, label, option"
_CONTENT = "main, [role=main], h1, article, tr, time"
_FEWEST_ENTRIES = 8
_LONGEST_ENTRY = 40


def menu_totals(node: LexborNode, place: int) -> int:
    """Roughly what a margin holds if it is a menu, else 0. A name says less than a tag, so it has more to show."""
    entries = len(node.css(_ENTRIES))
    is_named_only = not place & Place.MARGIN
    if entries < _FEWEST_ENTRIES or node.css_first(f"{_CONTENT}, img" if is_named_only else _CONTENT):
        return 0
    length = len(node.text(strip=True))
    if is_named_only and length > _LONGEST_ENTRY * entries:
        return 0
    return length + (length << Count.LINK_TEXT) + (entries << Count.PIECES) + (entries << Count.LINKS)
