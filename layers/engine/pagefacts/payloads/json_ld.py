"""JSON-LD: every block read on its own, then `@id` references joined across them all."""

from typing import Any

from pagefacts.page import Page
from pagefacts.payloads.model import Node, Payload
from pagefacts.payloads.parsers.json_repair import read_documents
from pagefacts.payloads.walk import containers_in, nodes_of, slots_in

_VOCABULARY_PREFIXES = ("schema:", "http://schema.org/", "https://schema.org/")


def read_json_ld(page: Page) -> list[Payload]:
    """One payload a block, whose data is the list of its top nodes."""
    payloads = []
    has_ids = False
    for script in page.scripts:
        if "ld+json" not in (script.attributes.get("type") or "").lower():
            continue
        text = script.text()
        documents = read_documents(text)
        if '"schema:' in text or '"http://schema.org/name"' in text or '"https://schema.org/name"' in text:
            _shorten_keys(documents)
        if tops := _tops_of(documents):
            payloads.append(Payload("json-ld", tops, script))
            has_ids = has_ids or "@id" in text
    if has_ids:
        _join_references([payload.data for payload in payloads])
    return payloads


def _tops_of(documents: list[Any]) -> list[Node]:
    tops = []
    pending = nodes_of(documents)[::-1]
    while pending:
        node = pending.pop()
        pending.extend(reversed(nodes_of(node.pop("@graph", None))))
        if node.keys() - {"@context", "@id"}:
            tops.append(node)
    return tops


def _shorten_keys(documents: list[Any]) -> None:
    for node in containers_in(documents):
        if isinstance(node, dict):
            for key in [key for key in node if key.startswith(_VOCABULARY_PREFIXES)]:
                node.setdefault(key.replace("/", ":").rpartition(":")[2], node.pop(key))


def _join_references(blocks: list[list[Node]]) -> None:
    containers = containers_in(blocks)
    fullest: dict[str, Node] = {}
    for node in containers:
        if isinstance(node, dict) and isinstance(name := node.get("@id"), str) and name:
            known = fullest.setdefault(name, node)
            if len(node) > len(known):
                fullest[name] = node
    for container in containers:
        for key, child in list(slots_in(container)):
            if type(child) is dict and isinstance(name := child.get("@id"), str):
                target = fullest.get(name, child)
                if target is not child and _is_same_thing(child, target):
                    for own_key, value in child.items():
                        target.setdefault(own_key, value)
                    container[key] = target


def _is_same_thing(mention: Node, target: Node) -> bool:
    """Sites reuse one id, often the page's URL, for a page and its article, or for every offer of a product."""
    return all(
        key not in target
        or (not isinstance(value, dict | list) and value == target[key])
        or _same_types(value, target[key])
        for key, value in mention.items()
        if key != "@context"
    )


def _same_types(ours: Any, theirs: Any) -> bool:
    """One of several types, as in `Person` for `["Person", "Organization"]`."""
    return isinstance(theirs, list) and isinstance(ours, str) and ours in theirs[:8]
