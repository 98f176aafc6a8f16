"""React's flight stream: rows of `id:JSON`, text rows that give their length in bytes, and `$` references."""

import re
from dataclasses import dataclass, field
from typing import Any

from pagefacts.payloads.parsers.strings import load_json, number_of
from pagefacts.payloads.walk import containers_in, slots_in
from pagefacts.values.patterns import lazy

_ROW = lazy(rb"([0-9a-f]{0,12}):(?:([TAOoUSsLlGgMmV])([0-9a-f]{1,8}),)?")
_REFERENCE = lazy(r"\$[L@QW]?([0-9a-f]{1,12})(?::(.*))?", re.DOTALL)
_ELEMENT_PARTS = {"type": 1, "key": 2, "props": 3}
_MOST_HOPS = 64


@dataclass(frozen=True, slots=True)
class Row:
    offset: int
    value: Any = field(repr=False)
    is_referred_to: bool = False


def read_flight(stream: bytes) -> dict[str, Row]:
    """Rows by id, with references resolved. Rows of module imports, hints and errors hold no data and are left out."""
    rows, texts = _split(stream)
    raw = {name: row.value for name, row in rows.items()}
    pending = [
        (container, key, _resolve(value, raw, texts))
        for container in containers_in(raw)
        for key, value in slots_in(container)
        if type(value) is str and value[:1] == "$" and value != "$"
    ]
    # Written only now, so that a resolved text is never taken for another reference.
    for container, key, value in pending:
        container[key] = value
    referred_to = {id(value) for _, _, value in pending}
    return {name: Row(row.offset, raw[name], id(raw[name]) in referred_to) for name, row in rows.items()} | texts


def is_element(value: Any) -> bool:
    """React's `["$", type, key, props]`."""
    return type(value) is list and len(value) >= 4 and type(value[0]) is str and value[0] == "$"


def _split(stream: bytes) -> tuple[dict[str, Row], dict[str, Row]]:
    rows: dict[str, Row] = {}
    texts: dict[str, Row] = {}
    position = 0
    while position < len(stream):
        head = _ROW.match(stream, position)
        if head and head[2]:
            end = head.end() + int(head[3], 16)
            if head[2] == b"T" and end <= len(stream):
                texts[head[1].decode()] = Row(position, stream[head.end() : end].decode("utf-8", "replace"))
            position = end
            continue
        end = stream.find(b"\n", position)
        end = len(stream) if end < 0 else end
        if head and not stream[head.end() : head.end() + 1].isupper():
            value = load_json(stream[head.end() : end].decode("utf-8", "replace"))
            if value is not None:
                rows[head[1].decode()] = Row(position, value)
        position = end + 1
    return rows, texts


def _resolve(value: Any, rows: dict[str, Any], texts: dict[str, Row]) -> Any:
    """Follows `$1f` or `$1f:props:items:0`, and any reference met on the way, for a bounded number of hops."""
    steps: list[str] = []
    for _ in range(_MOST_HOPS):
        if type(value) is str and value[:1] == "$" and value != "$":
            if not (reference := _REFERENCE.fullmatch(value[:1000])):
                return None if steps else _special(value)
            if reference[1] in texts:
                return texts[reference[1]].value
            value = rows.get(reference[1])
            steps.extend(reversed(reference[2].split(":")) if reference[2] else ())
        elif steps:
            value = _member(value, steps.pop())
        else:
            return value
    return None


def _member(value: Any, step: str) -> Any:
    if isinstance(value, dict):
        return value.get(step)
    index = _ELEMENT_PARTS.get(step, number_of(step))
    return value[index] if isinstance(value, list) and isinstance(index, int) and 0 <= index < len(value) else None


def _special(value: str) -> Any:
    """An escaped dollar, a date or a big integer. `$undefined`, symbols and the like are None."""
    if value[1] == "$":
        return value[1:]
    if value[1] == "D":
        return value[2:]
    return number_of(value[2:]) if value[1] == "n" else None
