"""The state that Next.js, Nuxt and Redux-style applications leave in a page for their scripts to start from."""

import re
from typing import Any

from pagefacts.page import Page
from pagefacts.payloads.model import Node, Payload, PayloadKind
from pagefacts.payloads.parsers.devalue import read_devalue
from pagefacts.payloads.parsers.json_repair import read_documents
from pagefacts.payloads.parsers.literals import read_expression
from pagefacts.payloads.parsers.strings import load_json, load_json_at
from pagefacts.payloads.scripts import scripts_named, scripts_with
from pagefacts.payloads.walk import containers_in, slots_in
from pagefacts.values.patterns import lazy

_STATE_NAMES = ("__INITIAL_STATE__", "__PRELOADED_STATE__", "__APOLLO_STATE__")
_ASSIGNED = r"""["']?\]?\s*+[=:](?!=)\s*+(?:[\w.]{1,60}+\s*+\|\|\s*+)?"""
_MEMBERS = r"""((?:\.[\w$]{1,80}+|\[["'][^"']{1,80}+["']\]){0,6}+)"""
_MEMBER_NAME = lazy(r"""(?<=\.)[\w$]+|(?<=\[["'])[^"']+""")
_STATE = lazy(rf"(?:{'|'.join(_STATE_NAMES)}){_MEMBERS}{_ASSIGNED}")
# Only the whole object: `__NUXT__.config` holds settings, not data.
_NUXT = lazy(rf"__NUXT__(){_ASSIGNED}")
_MOST_ASSIGNMENTS = 40


def read_next_data(page: Page) -> list[Payload]:
    return [
        Payload("next-data", _with_apollo_references(document, text), script)
        for script, _, text in scripts_named(page, "__NEXT_DATA__")
        for document in read_documents(text)[:1]
        if document
    ]


def read_nuxt(page: Page) -> list[Payload]:
    payloads = [
        Payload("nuxt", data, script)
        for script, _, text in scripts_named(page, "__NUXT_DATA__")
        if _holds_data(data := read_devalue(text))
    ]
    return payloads + _assigned(page, "nuxt", _NUXT, "__NUXT__")


def read_initial_state(page: Page) -> list[Payload]:
    payloads = [
        Payload("initial-state", _with_apollo_references(document, text), script)
        for name in _STATE_NAMES
        for script, _, text in scripts_named(page, name)
        if _holds_data(document := load_json(text))
    ]
    return payloads + _assigned(page, "initial-state", _STATE, "_STATE__")


def _assigned(page: Page, kind: PayloadKind, assignment: re.Pattern[str], marker: str) -> list[Payload]:
    payloads = []
    for script, script_id, text in scripts_with(page, marker):
        # What Next.js's own payload holds under such a name has been read with it.
        position = len(text) if script_id == "__NEXT_DATA__" else 0
        for _ in range(_MOST_ASSIGNMENTS):
            if not (found := assignment.search(text, position)):
                break
            data, position = load_json_at(text, found.end()) or read_expression(text, found.end())
            if isinstance(data, str) and data[:1] in ("{", "["):
                data = load_json(data)
            if _holds_data(data) or (data and found[1]):
                for name in reversed(_MEMBER_NAME.findall(found[1])):
                    data = {name: data}
                payloads.append(Payload(kind, _with_apollo_references(data, text), script))
    return payloads


def _holds_data(value: Any) -> bool:
    return isinstance(value, dict | list) and bool(value)


def _with_apollo_references(data: Any, text: str) -> Any:
    """Apollo keeps each object once, under its id, and writes `{"__ref": id}` wherever it is used."""
    if "ROOT_QUERY" not in text and "__ref" not in text:
        return data
    containers = containers_in(data)
    store: Node = {}
    for node in containers:
        if isinstance(node, dict) and (node is data or "ROOT_QUERY" in node):
            store |= node
    for container in containers:
        for key, child in slots_in(container):
            if type(child) is dict:
                name = child.get("id") if child.get("type") == "id" else child.get("__ref")
                if isinstance(name, str) and name in store:
                    container[key] = store[name]
    return data
