"""Accessors for what only a page about one thing has: a byline, a list in a box, a section under a heading."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

from selectolax.lexbor import LexborNode

from pagefacts.page import lines_of, text_of
from pagefacts.page.markup import rich_text_of
from pagefacts.page.text import HEADING_TAGS, is_silent
from pagefacts.plans.accessors.prose import prose_of
from pagefacts.plans.locating.labels import split_label

_CONTROLS = frozenset({"button", "select", "input", "form", "nav", "figure", "aside"})
_MOST_CLIMBS = 3
_MOST_BLOCKS = 200
_MOST_DIVS = 400
_FEWEST_ROWS = 3
_LONGEST_ADDRESS = 600
_NO_ITEMS = ",".join([*HEADING_TAGS, "button", 'option[value=""]'])


def _items(box: LexborNode, _: str = "") -> list[str]:
    return _items_among([box])


def _items_among(blocks: list[LexborNode]) -> list[str]:
    """The list items or table rows, or where there are none the lines, without the headings between them."""
    for tag in ("li", "tr"):
        rows = [row for block in blocks if block.is_element_node for row in block.css(tag) if _is_innermost(row)]
        if texts := [text for row in rows if (text := text_of(row).lstrip("▢☐•✓ "))]:
            return texts
    elements = [block for block in blocks if block.is_element_node]
    headings = {text_of(heading) for block in elements for heading in block.css(_NO_ITEMS)}
    lines = (line.lstrip("▢☐•✓*-– ") for block in blocks for line in _lines(block) if line not in headings)
    kept = [line for line in lines if line and not line.endswith(":")]
    return _rows_of_cells(elements, kept) or kept


def _rows_of_cells(blocks: list[LexborNode], lines: list[str]) -> list[str]:
    """A table made of `div`s: like elements of two or three short lines each, which hold nearly all of the text."""
    alike: dict[str, list[LexborNode]] = defaultdict(list)
    for row in islice((row for block in blocks for row in block.css("div[class]")), _MOST_DIVS):
        alike[row.attrs.get("class") or ""].append(row)
    enough = 0.75 * sum(map(len, lines))
    for rows in sorted(alike.values(), key=len, reverse=True):
        if len(lines) <= 3 * len(rows) and _FEWEST_ROWS <= len(rows) < len(lines):
            cells = [lines_of(row) for row in rows]
            if sum(map(len, cells)) <= len(lines) and sum(len(cell) for row in cells for cell in row) >= enough:
                return [" ".join(row) for row in cells if row]
    return []


def _is_innermost(row: LexborNode) -> bool:
    return not any(
        child.tag in ("ul", "ol") or child.css_first("table") for child in row.iter() if child.is_element_node
    )


def _lines(node: LexborNode) -> list[str]:
    return lines_of(node) if node.is_element_node else [" ".join((node.text_content or "").split())]


def _section(heading: LexborNode, title: str) -> list[LexborNode]:
    """What stands under the heading with this text, or with any, up to the next heading of its rank."""
    if title and split_label(text_of(heading))[0] != title:
        return []
    node: LexborNode | None = heading
    for _ in range(_MOST_CLIMBS + 1):
        if node is None:
            break
        blocks = list(_blocks_after(node, heading))
        if sum(len(line) for block in blocks for line in _lines(block)) > (0 if node is heading else len(title)):
            return blocks
        node = node.parent
    return []


def _blocks_after(start: LexborNode, heading: LexborNode) -> Iterator[LexborNode]:
    node = start.next
    for _ in range(_MOST_BLOCKS):
        if node is None:
            return
        if node.is_element_node and _ends_section(node, heading):
            return
        if node.is_text_node or (node.is_element_node and not is_silent(node) and node.tag not in _CONTROLS):
            yield node
        node = node.next


def _ends_section(node: LexborNode, heading: LexborNode) -> bool:
    if heading.tag in HEADING_TAGS:
        return bool(node.css_first(",".join(HEADING_TAGS[: HEADING_TAGS.index(heading.tag) + 1])))
    twin = node.css_first(heading.tag or "b")
    if twin is not None and twin.attrs.get("class") == heading.attrs.get("class") and heading.tag not in ("p", "div"):
        return text_of(twin) == text_of(node)
    return node.tag in (*HEADING_TAGS, "dt")


def _section_text(heading: LexborNode, title: str) -> str:
    return " ".join(line for block in _section(heading, title) for line in _lines(block) if line)


def _enabled_text(control: LexborNode, _: str) -> str | None:
    """A button that cannot be pressed says nothing."""
    attributes = control.attributes
    if "disabled" in attributes or "disabled" in (attributes.get("class") or "").split():
        return None
    return attributes.get("value") if control.tag == "input" else text_of(control)


def _script_key(script: LexborNode, key: str) -> str | None:
    """A code that an inline script, such as a shop's analytics, sets once. Several codes are several things'."""
    source = script.text()
    pattern = rf"""{re.escape(key)}["']?\s?[:=]\s?["']([\w./-]{{3,40}})["']"""
    codes = {found[1] for found in re.finditer(pattern, source)} if key else set()
    return codes.pop() if len(codes) == 1 else None


def _address_code(link: LexborNode, _: str) -> str | None:
    """The last long number in an address, with the capitals that it is part of."""
    address = (link.attrs.get("href") or link.attrs.get("content") or "")[:_LONGEST_ADDRESS]
    codes: list[str] = re.findall(r"[A-Z\d]{5,}", re.sub(r"^(?:\w+:)?//[^/]*|%[\dA-F]{2}", " ", address))
    return next((code for code in reversed(codes) if sum(map(str.isdigit, code)) > 3), None)


ACCESSORS: dict[str, Callable[[LexborNode, str], str | list[str] | None]] = {
    "section-markdown": lambda heading, title: rich_text_of(_section(heading, title)),
    "items": _items,
    "section-items": lambda heading, title: _items_among(_section(heading, title)),
    "section-text": _section_text,
    "prose": lambda box, _: prose_of(box),
    "enabled-text": _enabled_text,
    "script-key": _script_key,
    "address-code": _address_code,
}
