"""Microdata and RDFa: items that are written in attributes.

extruct assembles the items. It is handed an outline of the annotated elements instead of the page, which spares a
second parse, keeps each item tied to its element and lets values follow the same text rules as everything else.
RDFa's `typeof` and `property` are outlined as microdata too: an RDF graph would lose the order of the values.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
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

    opening: str
    root: "_Scope | None" = None
    parts: "list[_Scope | str]" = field(default_factory=list)
    room: int = _MOST_PER_ITEM


def read_microdata(page: Page) -> list[Payload]:
    return _Outline(page, _MICRODATA).payloads() if _MICRODATA in page.derived(_syntaxes_used) else []


def read_rdfa(page: Page) -> list[Payload]:
    return _Outline(page, _RDFA).payloads() if _RDFA in page.derived(_syntaxes_used) else []


def _syntaxes_used(page: Page) -> list[_Syntax]:
    items = [item.attrs for item in page.tree.css("[itemscope], [typeof]")]
    return [syntax for syntax in (_MICRODATA, _RDFA) if any(syntax.scope in item for item in items)]


class _Outline:
    """Items and values stand in the outline as their indexes in `elements` and `values`."""

    def __init__(self, page: Page, syntax: _Syntax) -> None:
        self.syntax = syntax
        self.base_url = page.base_url
        self.elements: list[LexborNode] = []
        self.values: list[str] = []
        self.roots: list[_Scope] = []
        self.places: dict[int, tuple[_Scope | None, int]] = {}
        self.references: dict[str, int] = {}
        self.references_left = _MOST_REFERENCES
        selector = f"[{syntax.scope}], [{syntax.property}]"
        if syntax is _MICRODATA and (referrers := page.tree.css("[itemref]")):
            names = [name for node in referrers for name in (node.attrs.get("itemref") or "").split()]
            self.references = {name: number for number, name in enumerate(names[:_MOST_REFERENCES])}
            selector += ", [id]"
        for element in {node.mem_id: node for node in page.tree.css(selector)}.values():
            self._add(element)

    def payloads(self) -> list[Payload]:
        if not any(root.parts for root in self.roots):
            return []
        from extruct.w3cmicrodata import MicrodataExtractor

        markup = "".join(_markup_of(root) for root in self.roots)
        try:
            items = MicrodataExtractor().extract(f"<html><body>{markup}</body></html>")
        except RecursionError:  # A chain of `itemref` can nest items more deeply than the markup does.
            return []
        return [
            Payload(self.syntax.kind, [self._node_of(item)], self.elements[int(item["type"])])
            for item in items
            if "properties" in item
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
        reference = self.references.pop(attributes.get("id") or "", None) if self.references else None
        if not (is_item or names or reference is not None):
            return
        scope, level = self._place_of(element)
        if level >= _MOST_LEVELS:
            return
        if reference is not None:
            scope = self._open(f'<div id="r{_safe(attributes["id"] or "")}">', scope)
            scope.root, scope.room = None, _MOST_PER_REFERENCE
        if is_item and self.syntax is _RDFA and "about" in attributes:
            # Here `property` describes the new item, and the link to it is the parent's `rel`.
            links = _names_in(element.parent.attrs.get("rel")) if element.parent else ()
            scope = self._open_item(element, links, scope)
        elif is_item:
            scope, names = self._open_item(element, names, scope), ()
        if scope is not None:
            for name in names:
                self.values.append(_value_of(element, name, self.base_url))
                _append(scope, f'<meta itemprop="{name}" content="{len(self.values) - 1}">')
        self.places[element.mem_id] = (scope, level + 1)

    def _open_item(self, element: LexborNode, names: tuple[str, ...], scope: _Scope | None) -> _Scope:
        self.elements.append(element)
        opening = f'<div itemscope itemtype="{len(self.elements) - 1}"'
        if referred := (element.attrs.get("itemref") or "").split()[: self.references_left]:
            self.references_left -= len(referred)
            opening += f' itemref="{" ".join(f"r{_safe(name)}" for name in referred)}"'
        if names and scope is not None:
            return self._open(f'{opening} itemprop="{" ".join(names)}">', scope)
        return self._open(f"{opening}>", None)

    def _open(self, opening: str, outer: _Scope | None) -> _Scope:
        if outer is None:
            self.roots.append(_Scope(opening))
            return self.roots[-1]
        scope = _Scope(opening, outer.root or outer)
        _append(outer, scope)
        return scope

    def _node_of(self, item: dict[str, Any]) -> Node:
        element = self.elements[int(item["type"])]
        node: Node = {}
        if types := _names_in(element.attrs.get(self.syntax.type)):
            node["@type"] = types[0] if len(types) == 1 else list(types)
        if identifier := element.attrs.get(self.syntax.identifier):
            node["@id"] = identifier
        if "properties" not in item:
            node["name"] = Shown(text_of(element))
        for name, found in item.get("properties", {}).items():
            values = [self._node_of(v) if isinstance(v, dict) else self.values[int(v)] for v in items_of(found)]
            if values := [value for value in values if value]:
                node[name] = values[0] if len(values) == 1 else values
        return node


def _append(scope: _Scope, part: _Scope | str) -> None:
    root = scope.root or scope
    root.room -= 1
    if root.room >= 0:
        scope.parts.append(part)


def _markup_of(scope: _Scope) -> str:
    return scope.opening + "".join(p if isinstance(p, str) else _markup_of(p) for p in scope.parts) + "</div>"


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


def _value_of(element: LexborNode, name: str, base_url: str | None) -> str:
    attributes = element.attrs
    sources = ("href",) if element.tag == "a" and not _WORDED_PROPERTY.search(name) else ()
    for attribute in ("content", *sources, *_VALUE_ATTRIBUTES.get(element.tag or "", ()), "resource"):
        value = (attributes.get(attribute) or "").strip()
        # `<link itemprop="availability" href="InStock">` names a term, and no page.
        if value and attribute in _ADDRESS_ATTRIBUTES and not (element.tag == "link" and value.isalpha()):
            value = read_url(value, base_url) or ""
        if value:
            return value
    return Shown(text_of(element, amounts="price" in name.lower()))
