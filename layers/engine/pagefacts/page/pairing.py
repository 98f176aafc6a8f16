"""A quick proof that markup is shallow: pair each end tag with the latest start tag, and take all else to stay open.

It errs only towards depth, and what it cannot clear goes to the slower model in `open_elements`.
"""

from collections.abc import Iterator

from pagefacts.page.open_elements import DRAWINGS, FORMATTING, LEAVES_DRAWING, VOID

Tags = Iterator[tuple[bytes, bytes]]

_SLASH = ord("/")
# A table's cell brings a section and a row with it.
_MOST_LEVELS_PER_TAG = 3
_REOPENED = FORMATTING - {b"a"}
_REOPENED_ENDS = frozenset(b"/" + name for name in _REOPENED)
_SPECIAL = VOID | DRAWINGS | _REOPENED
_ENDS_DRAWING_RULES = LEAVES_DRAWING | {b"foreignobject"}


def stays_within(tags: Tags, depth: int, copies: int) -> bool:
    """Whether the parser surely nests no deeper than `depth`, and reopens at most `copies` formatting elements."""
    room = depth // _MOST_LEVELS_PER_TAG
    awaited = b""
    outer: list[bytes] = []
    formatting = 0
    for name, attributes in tags:
        if name == awaited:
            awaited = outer.pop()
            if formatting and name in _REOPENED_ENDS:
                formatting -= 1
            continue
        if formatting and (copies := copies - formatting) < 0:
            return False
        if name in _SPECIAL:
            if name in DRAWINGS and not _passes_drawing(name, attributes, tags, room - len(outer)):
                return False
            if name not in _REOPENED:
                continue
            formatting += 1
        elif name[0] == _SLASH:
            continue
        outer.append(awaited)
        awaited = b"/" + name
        if len(outer) > room:
            return False
    return True


def _passes_drawing(name: bytes, attributes: bytes, tags: Tags, room: int) -> bool:
    """Reads to the end of an SVG or MathML element, in which `/>` closes a tag. False unless it is all in order."""
    awaited: list[bytes] = []
    while True:
        if awaited and name == awaited[-1]:
            awaited.pop()
        elif name[0] == _SLASH or name in _ENDS_DRAWING_RULES or len(awaited) >= room:
            return False
        elif not attributes.endswith(b"/"):
            awaited.append(b"/" + name)
        if not awaited or (tag := next(tags, None)) is None:
            return True
        name, attributes = tag
