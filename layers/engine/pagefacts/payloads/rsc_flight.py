"""The data in a Next.js App Router page: what the server passed to components, without the markup around it."""

import base64
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from selectolax.lexbor import LexborNode

from pagefacts.page import Page
from pagefacts.payloads.model import Node, Payload
from pagefacts.payloads.parsers.flight import Row, is_element, read_flight
from pagefacts.payloads.parsers.json_repair import read_documents
from pagefacts.payloads.parsers.literals import read_expression
from pagefacts.payloads.parsers.strings import join_surrogates
from pagefacts.payloads.scripts import scripts_with
from pagefacts.payloads.walk import nodes_of
from pagefacts.values.patterns import lazy

_PUSH = lazy(r"__next_f(?:\s*+\|\|\s*+\[\]\s*+\))?\.push\(")
_TEXT_CHUNK, _BINARY_CHUNK = 1, 3
_PRESENTATION_PROPS = frozenset({"children", "className", "style", "dangerouslySetInnerHTML", "href", "src", "variant"})
_ROUTER_PROPS = frozenset({"parallelRouterKey", "initialTree", "initialSeedData", "buildId", "P"})


def read_rsc_flight(page: Page) -> list[Payload]:
    """One payload for each row that holds data, whose element is the script in which the row begins."""
    scripts, chunks = _pushes(page)
    if not chunks:
        return []
    starts = [0, *accumulate(map(len, chunks))]
    by_offset: dict[int, list[Node]] = {}
    for offset, node in _data_in(list(read_flight(b"".join(chunks)).values())):
        by_offset.setdefault(offset, []).append(node)
    return [Payload("rsc-flight", nodes, scripts[bisect_right(starts, at) - 1]) for at, nodes in by_offset.items()]


def _pushes(page: Page) -> tuple[list[LexborNode], list[bytes]]:
    scripts, chunks = [], []
    half_pair = ""
    for script, _, text in scripts_with(page, "__next_f"):
        position = 0
        while push := _PUSH.search(text, position):
            argument, position = read_expression(text, push.end())
            if not (isinstance(argument, list) and len(argument) == 2 and isinstance(argument[1], str)):
                continue
            if argument[0] == _TEXT_CHUNK:
                # A push may end between the two halves of an emoji.
                chunk = half_pair + argument[1]
                half_pair = chunk[-1] if "\ud800" <= chunk[-1:] <= "\udbff" else ""
                chunks.append(join_surrogates(chunk.removesuffix(half_pair)).encode())
                scripts.append(script)
            elif argument[0] == _BINARY_CHUNK:
                chunks.append(_from_base64(argument[1]))
                scripts.append(script)
    return scripts, chunks


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        return b""


def _data_in(rows: list[Row]) -> Iterator[tuple[int, Node]]:
    """Walks the element tree in document order. Elements are emptied, so that no markup is left in the data."""
    offsets = {id(row.value): row.offset for row in rows}
    seen: set[int] = set()
    # Emptying an element must not free what it held, or a new object could take an id that is in `seen`.
    emptied = []
    # A row that another refers to is a part of that one, not data in its own right.
    pending = [(row.value, row.offset, True) for row in sorted(rows, key=lambda row: row.is_referred_to)][::-1]
    while pending:
        value, offset, is_row = pending.pop()
        if id(value) in seen or not isinstance(value, dict | list):
            continue
        seen.add(id(value))
        offset = offsets.get(id(value), offset)
        if is_element(value):
            tag, props = value[1], value[3]
            emptied.append(props)
            value.clear()
            if not isinstance(props, dict) or id(props) in seen:
                continue
            seen.add(id(props))
            yield from ((offset, node) for node in _data_of_props(props, seen, is_tag=isinstance(tag, str)))
            value = props
        elif is_row and isinstance(value, dict) and value and _ROUTER_PROPS.isdisjoint(value):
            yield offset, value
        elif is_row and isinstance(value, list) and value and isinstance(value[0], dict):
            yield offset, {"items": value}
        children = reversed(value.values()) if isinstance(value, dict) else reversed(value)
        pending.extend((child, offset, False) for child in children if type(child) is dict or type(child) is list)


def _data_of_props(props: Node, seen: set[int], is_tag: bool) -> Iterator[Node]:
    inner = props.get("dangerouslySetInnerHTML")
    if props.get("type") == "application/ld+json":
        text = inner.get("__html") if isinstance(inner, dict) else props.get("children")
        if isinstance(text, str) and id(text) not in seen:
            seen.add(id(text))
            yield from nodes_of(read_documents(text))
    elif _ROUTER_PROPS.isdisjoint(props):
        data = {key: value for key, value in props.items() if key not in _PRESENTATION_PROPS}
        holds_objects = any(
            isinstance(value, dict | list) and value and not is_element(value) for value in data.values()
        )
        # The `name` of an icon or an input says nothing of the page.
        if holds_objects or (not is_tag and len(data) == len(props) > 1):
            yield data
