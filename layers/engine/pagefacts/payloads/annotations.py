"""Microdata and RDFa: items that are written in attributes.

The annotated elements are outlined first, which keeps each item tied to its element and lets values follow the same
text rules as everything else. Where items share properties by `itemref`, extruct resolves the outline.
RDFa's `typeof` and `property` are outlined as microdata too: an RDF graph would lose the order of the values.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from selectolax.lexbor import LexborNode

from pagefacts.page import Page, text_of
from pagefacts.payloads.model import Node, Payload, PayloadKind, Shown
from pagefacts.payloads.walk import items_of
from pagefacts.values.patterns import lazy
from pagefacts.values.urls import read_url

# extruct's time is quadratic in the size of one item, and it recurses on their nesting.
_MOST_PER_ITEM = 4_000
_MOST_LEVELS = 24
# An item under several names is copied for each, and so are those within it.
_MOST_COPIES = 16
_MOST_REFERENCES = 20
_MOST_PER_REFERENCE = 300
_LONGEST_ATTRIBUTE = 400

_VALUE_ATTRIBUTES = {
    "link": ("href",),
    "area": ("href",),
    "img": ("data-src", "data-lazy-src", "src"),
    "object": ("data",),
    "time": ("datetime",),
    **dict.fromkeys(("audio", "embed", "iframe", "source", "track", "video"), ("src",)),
    **dict.fromkeys(("data", "meter", "input"), ("value",)),
}
_ADDRESS_ATTRIBUTES = frozenset({"href", "src", "data", "data-src", "data-lazy-src"})
# The standard makes a link's value its address. For these properties that is never valid, and sites mean the text.
_WORDED_PROPERTY = lazy(
    r"(?:name|title|headline|text|count|value|price|number|date[a-z]*|section|category|type|locality|region|country"
    r"|address|ingredients?|cuisine)$|^(?:author|creator|editor|publisher|director|actors?|byartist|brand|manufacturer"
    r"|seller|hiringorganization|(?:job)?location|description|genre|keywords|tags?|telephone|email|sku|mpn|model|color"
    r"|material|isbn|inlanguage|label)$",
    re.IGNORECASE,
)
_NOT_IN_A_NAME = lazy(r"[^\w-]")


class _Syntax(NamedTuple):
    kind: PayloadKind
    scope: str
    type: str
    property: str
    identifier: str


_MICRODATA = _Syntax("microdata", scope="itemscope", type="itemtype", property="itemprop", identifier="itemid")
_RDFA = _Syntax("rdfa", scope="typeof", type="typeof", property="property", identifier="resource")


@dataclass(slots=True)
class _Scope:
    """An item, or an element that items refer to. Its parts take up the room of its `root`, or its own."""

    attributes: str
    """Those that join it to others by `itemref`."""
    item: int | None = None
    names: tuple[str, ...] = ()
    root: "_Scope | None" = None
    copies: int = 1
    parts: "list[_Scope | _Value]" = field(default_factory=list)
    room: int = _MOST_PER_ITEM


_Value = tuple[str, int]
_Item = dict[str, Any]
"""In extruct's form."""


def read_microdata(page: Page) -> list[Payload]:
    return _read(page, _MICRODATA)


def read_rdfa(page: Page) -> list[Payload]:
    return _read(page, _RDFA)


def _read(page: Page, syntax: _Syntax) -> list[Payload]:
    items = [item for item in page.derived(_item_elements) if syntax.scope in item.attrs]
    return _Outline(page, syntax, items).payloads() if items else []


def _item_elements(page: Page) -> list[LexborNode]:
    return page.tree.css("[itemscope], [typeof]")


class _Outline:
    """Items and values stand in the outline as their indexes in `elements` and `values`."""

    def __init__(self, page: Page, syntax: _Syntax, items: list[LexborNode]) -> None:
        self.syntax = syntax
        self.base_url = page.base_url
        self.elements: list[LexborNode] = []
        self.values: list[str] = []
        self.roots: list[_Scope] = []
        self.places: dict[int, tuple[_Scope | None, int]] = {}
        referred = (name for item in items for name in (item.attrs.get("itemref") or "").split())
        self.references = set(islice(referred, _MOST_REFERENCES if syntax is _MICRODATA else 0))
        self.references_left = _MOST_REFERENCES
        self.has_references = bool(self.references)
        selector = f"[{syntax.scope}], [{syntax.property}]" + ", [id]" * self.has_references
        for element in {node.mem_id: node for node in page.tree.css(selector)}.values():
            self._add(element)

    def payloads(self) -> list[Payload]:
        items = _resolved(self.roots) if self.has_references else map(_assembled, self.roots)
        return [
            Payload(self.syntax.kind, [self._node_of(item)], self.elements[int(item["type"])])
            for item in items
            if item.get("properties")
        ]

    def _place_of(self, element: LexborNode) -> tuple[_Scope | None, int]:
        """The scope around an element, and how many annotated elements it is inside."""
        passed = []
        ancestor = element.parent
        while ancestor is not None and ancestor.mem_id not in self.places:
            passed.append(ancestor.mem_id)
            ancestor = ancestor.parent
        place = (None, 0) if ancestor is None else self.places[ancestor.mem_id]
        self.places.update(dict.fromkeys(passed, place))
        return place

    def _add(self, element: LexborNode) -> None:
        attributes = element.attributes
        is_item = self.syntax.scope in attributes
        names = _names_in(attributes.get(self.syntax.property))
        reference = attributes.get("id") or ""
        if is_referred_to := reference in self.references:
            self.references.remove(reference)
        elif not (is_item or names):
            return
        scope, level = self._place_of(element)
        if level >= _MOST_LEVELS:
            return
        if is_referred_to:
            scope = self._open(_Scope(f' id="r{_safe(reference)}"'), scope)
            scope.root, scope.room = None, _MOST_PER_REFERENCE
        if is_item and self.syntax is _RDFA and "about" in attributes:
            # Here `property` describes the new item, and the link to it is the parent's `rel`.
            links = _names_in(element.parent.attrs.get("rel")) if element.parent else ()
            scope = self._open_item(element, links, scope)
        elif is_item:
            scope, names = self._open_item(element, names, scope), ()
        if scope is not None:
            for name in names:
                _append(scope, (name, len(self.values)))
                self.values.append(_value_of(element, attributes, name, self.base_url))
        self.places[element.mem_id] = (scope, level + 1)

    def _open_item(self, element: LexborNode, names: tuple[str, ...], scope: _Scope | None) -> _Scope:
        item = _Scope("", len(self.elements))
        self.elements.append(element)
        if self.has_references and (referred := (element.attrs.get("itemref") or "").split()[: self.references_left]):
            self.references_left -= len(referred)
            item.attributes = f' itemref="{" ".join(f"r{_safe(name)}" for name in referred)}"'
        if not names or scope is None:
            return self._open(item, None)
        item.names = names[: _MOST_COPIES // scope.copies]
        return self._open(item, scope)

    def _open(self, scope: _Scope, outer: _Scope | None) -> _Scope:
        if outer is None:
            self.roots.append(scope)
        else:
            scope.root, scope.copies = outer.root or outer, outer.copies * (len(scope.names) or 1)
            _append(outer, scope)
        return scope

    def _node_of(self, item: _Item) -> Node:
        element = self.elements[int(item["type"])]
        node: Node = {}
        if types := _names_in(element.attrs.get(self.syntax.type)):
            node["@type"] = types[0] if len(types) == 1 else list(types)
        if identifier := element.attrs.get(self.syntax.identifier):
            node["@id"] = identifier
        if not item.get("properties"):
            node["name"] = Shown(text_of(element))
        for name, found in item.get("properties", {}).items():
            values = [self._node_of(v) if isinstance(v, dict) else self.values[int(v)] for v in items_of(found)]
            if values := [value for value in values if value]:
                node[name] = values[0] if len(values) == 1 else values
        return node


def _append(scope: _Scope, part: _Scope | _Value) -> None:
    root = scope.root or scope
    root.room -= 1
    if root.room >= 0:
        scope.parts.append(part)


def _assembled(scope: _Scope) -> _Item:
    properties: dict[str, list[_Item | int]] = {}
    for part in scope.parts:
        if isinstance(part, _Scope):
            inner = _assembled(part)
            for name in part.names:
                properties.setdefault(name, []).append(inner)
        else:
            properties.setdefault(part[0], []).append(part[1])
    return {"type": scope.item, "properties": properties}


def _resolved(roots: list[_Scope]) -> list[_Item]:
    # Imported here, since it loads an RDF library too, which adds a third of a second to a cold start.
    from extruct.w3cmicrodata import MicrodataExtractor

    try:
        return list(MicrodataExtractor().extract(f"<html><body>{''.join(map(_markup_of, roots))}</body></html>"))
    except RecursionError:  # A chain of `itemref` can nest items more deeply than the markup does.
        return []


def _markup_of(part: _Scope | _Value) -> str:
    if not isinstance(part, _Scope):
        return f'<meta itemprop="{part[0]}" content="{part[1]}">'
    item = "" if part.item is None else f' itemscope itemtype="{part.item}"'
    names = f' itemprop="{" ".join(part.names)}"' if part.names else ""
    return f"<div{item}{names}{part.attributes}>{''.join(map(_markup_of, part.parts))}</div>"


def _names_in(attribute: str | None) -> tuple[str, ...]:
    return _short_names(attribute[:_LONGEST_ATTRIBUTE]) if attribute else ()


@lru_cache(maxsize=2048)
def _short_names(attribute: str) -> tuple[str, ...]:
    """`https://schema.org/name` and `schema:name` are `name`. Open Graph has a reader of its own."""
    terms = [term for term in attribute.split()[:4] if not term.startswith(("og:", "fb:", "twitter:"))]
    names = (_safe(term.rstrip("/").replace("#", ":").replace("/", ":").rpartition(":")[2]) for term in terms)
    return tuple(name for name in dict.fromkeys(names) if name)


def _safe(name: str) -> str:
    return name if name.isascii() and name.isalnum() else _NOT_IN_A_NAME.sub("", name)


def _value_of(element: LexborNode, attributes: dict[str, str | None], name: str, base_url: str | None) -> str:
    tag = element.tag or ""
    sources = ("href",) if tag == "a" and not _WORDED_PROPERTY.search(name) else ()
    for attribute in ("content", *sources, *_VALUE_ATTRIBUTES.get(tag, ()), "resource"):
        value = (attributes.get(attribute) or "").strip()
        # `<link itemprop="availability" href="InStock">` names a term, and no page.
        if value and attribute in _ADDRESS_ATTRIBUTES and not (tag == "link" and value.isalpha()):
            value = read_url(value, base_url) or ""
        if value:
            return value
    return Shown(text_of(element, amounts="price" in name.lower()))
