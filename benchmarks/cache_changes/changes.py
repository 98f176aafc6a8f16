"""Changes that sites make to their pages, each with the records that the changed page holds."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pagefacts import extract_with_schema
from pagefacts.page import Page
from pagefacts.page.currency import context_for
from pagefacts.plans import apply
from pagefacts.records.paths import slot_values
from pagefacts.schema import parse_schema

NOW = datetime(2026, 1, 1, tzinfo=UTC)
UNKNOWN = object()
"""In place of a value that a change may have altered in a way that it cannot tell."""


@dataclass(frozen=True)
class Variant:
    change: str
    html: str
    rows: list[dict[str, Any]]
    """The right values, by path."""


class Original:
    """A page whose fresh answer is taken for right. Each change edits a copy of its own."""

    def __init__(self, html: str, schema: Any, url: str) -> None:
        self.html, self.schema, self.url = html, parse_schema(schema), url
        self.plan = extract_with_schema(html, schema, url=url, now=NOW).plan

    def changed(self, change: "Change", chance: random.Random) -> Variant | None:
        copy = Copy(self, chance)
        if not any(copy.rows) or not change(copy):
            return None
        return Variant(change.__name__, f"{copy.page.tree.html}<!-- {chance.random()} -->", copy.rows)


class Copy:
    def __init__(self, original: Original, chance: random.Random) -> None:
        self.chance, self.is_list = chance, original.schema.is_list
        self.page = Page(original.html, original.url)
        found = apply(original.plan, self.page, original.schema, context_for(self.page, NOW, False, False), trace=True)
        self.rows = [slot_values(record, original.schema.fields) for record in found.records]
        self.records = found.scopes if self.is_list else []
        self.columns: dict[str, dict[int, LexborNode]] = {}
        """The elements that show nothing but one field's value, by record."""
        for index, origins in enumerate(found.origins):
            for path, origin in origins.items():
                if path in self.rows[index] and origin.node and _is_alone(origin.node, origins):
                    self.columns.setdefault(path, {})[index] = origin.node

    def column(self, fits: Callable[[str, int, LexborNode], Any] = lambda *_: True) -> tuple[str, dict] | None:
        columns = {
            path: own
            for path, nodes in self.columns.items()
            if (own := {index: node for index, node in nodes.items() if fits(path, index, node)})
        }
        return self.chance.choice(sorted(columns.items())) if columns else None

    def some(self, nodes: dict[int, LexborNode]) -> list[tuple[int, LexborNode]]:
        return self.chance.sample(sorted(nodes.items()), self.chance.choice([1, -(-len(nodes) // 3), len(nodes)]))


Change = Callable[[Copy], bool]


def steady(copy: Copy) -> bool:
    """Another page of the template: other texts, and for a list other records."""
    for path, nodes in copy.columns.items():
        for index, node in nodes.items():
            if _is_plain(node) and (value := copy.rows[index][path]) == node.text().strip():
                words = value.split()
                if len(words) > 3 and "".join(words).isalpha():
                    del words[copy.chance.randrange(1, len(words) - 1)]
                    copy.rows[index][path] = " ".join(words)
                    node.inner_html = escape(" ".join(words))
    if _is_flat(copy) and len(copy.rows) > 5:
        for index in sorted(copy.chance.sample(range(1, len(copy.rows)), len(copy.rows) // 4), reverse=True):
            del copy.rows[index]
            _remove(copy.records[index])
    return True


def list_emptied(copy: Copy) -> bool:
    if not _is_flat(copy):
        return False
    copy.records[0][0].insert_before("No results.")
    for record in copy.records:
        _remove(record)
    copy.rows = []
    return True


def sale_added(copy: Copy) -> bool:
    def is_price(path: str, index: int, node: LexborNode) -> bool:
        return "price" in path and _is_plain(node) and bool(re.fullmatch(r"\D*[1-9][\d.,]*\D*", node.text()))

    if not (column := copy.column(is_price)):
        return False
    for _, node in copy.some(column[1]):
        before = re.sub(r"\d", "9", node.text(), count=1).replace("9", "19", 1)
        struck = f"<s>{_like(node, before)}</s>"
        node.insert_before(_parsed(struck))
        node.attrs["class"] = "sale-price"
    return True


def line_inserted(copy: Copy) -> bool:
    if not (column := copy.column(lambda _path, _index, node: node.tag in ("p", "div", "span", "li"))):
        return False
    for _, node in copy.some(column[1]):
        node.insert_before(_parsed(f"<{node.tag}>Updated this week</{node.tag}>"))
    return True


def lines_swapped(copy: Copy) -> bool:
    def has_a_line_below(_path: str, _index: int, node: LexborNode) -> bool:
        return node.tag not in ("td", "th", "dd", "dt") and (below := _below(node)) is not None and below.text().strip()

    if not (column := copy.column(has_a_line_below)):
        return False
    for node in column[1].values():
        if below := _below(node):
            node.insert_before(below)
            below.decompose()
    return True


def class_renamed(copy: Copy) -> bool:
    if not (column := copy.column(lambda _path, _index, node: (node.attrs.get("class") or "").strip())):
        return False
    for node in column[1].values():
        node.attrs["class"] = " ".join(f"{name}-new" for name in node.attrs["class"].split())
    return True


def value_removed(copy: Copy) -> bool:
    if not (column := copy.column(lambda _path, _index, node: _is_plain(node))):
        return False
    for index, node in copy.some(column[1]):
        value = copy.rows[index].pop(column[0])
        node.decompose()
        holder = copy.records[index][0] if copy.is_list else copy.page.root
        if str(value).removesuffix(".0") in (holder.html or ""):
            copy.rows[index][column[0]] = UNKNOWN
    return True


CHANGES: tuple[Change, ...] = (list_emptied, sale_added, line_inserted, lines_swapped, class_renamed, value_removed)


def _is_alone(node: LexborNode, origins: dict) -> bool:
    inside = {each.mem_id for each in node.traverse()}
    shared = sum(origin.node is not None and origin.node.mem_id in inside for origin in origins.values())
    return shared == 1 and node.tag not in ("html", "body", "meta", "title", "link")


def _is_plain(node: LexborNode) -> bool:
    return bool(node.text().strip()) and not any(child.is_element_node for child in node.iter())


def _is_flat(copy: Copy) -> bool:
    """Whether the records are elements, and none holds another."""
    members = [node for record in copy.records for node in record]
    ids = {node.mem_id for node in members}
    return (
        bool(members) and all(copy.records) and sum(e.mem_id in ids for n in members for e in n.traverse()) == len(ids)
    )


def _below(node: LexborNode) -> LexborNode | None:
    below = node.next
    while below is not None and not below.is_element_node:
        below = below.next
    return below


def _like(node: LexborNode, text: str) -> str:
    return f'<span class="{escape(node.attrs.get("class") or "")}">{escape(text)}</span>'


def _parsed(html: str) -> LexborNode:
    return LexborHTMLParser(html).body.child


def _remove(record: tuple[LexborNode, ...]) -> None:
    for node in record:
        node.decompose()
