"""One field for each value of a record, and one for each name."""

from collections.abc import Iterable
from typing import Any

from pagefacts.learning.suggesting.proposing import Proposed

_MOST_FIELDS = 40
_OPENING = 30


def chosen(rivals: Iterable[Proposed]) -> list[Proposed]:
    """The earlier of two rivals wins. The title comes first, the rest as a record shows them, and then the links."""
    fields: dict[str, Proposed] = {}
    for each in rivals:
        is_room = each.name not in fields and len(fields) < _MOST_FIELDS
        if is_room and not any(_are_one(each, other) for other in fields.values()):
            fields[each.name] = each
    return sorted(fields.values(), key=lambda each: (each.kind == "uri", each.name != "title", each.place))


def _are_one(new: Proposed, old: Proposed) -> bool:
    """Whether they are read from the same text or, unless the page labels both, have the same values."""
    if (new.kind == "uri") != (old.kind == "uri"):
        return False
    if new.is_usual and old.is_usual:
        return new.values == old.values and new.name != "price"
    if new.kind != "uri" and not (new.column.path or old.column.path):
        shared = sum(any(a.start < b.stop and b.start < a.stop for b in old.column.cells) for a in new.column.cells)
        if 2 * shared >= len(new.column.cells):
            return True
    echoes = sum(any(_is_echo(ours, theirs) for theirs in old.values) for ours in new.values)
    return 2 * echoes > len(new.values) and not (new.is_labelled and old.is_labelled)


def _is_echo(ours: Any, theirs: Any) -> bool:
    if not (isinstance(ours, str) and isinstance(theirs, str)) or "/" in ours[:8]:
        return bool(ours == theirs and not isinstance(ours, bool))
    return ours == theirs or (len(theirs) > _OPENING // 2 and theirs[:_OPENING] in ours)
