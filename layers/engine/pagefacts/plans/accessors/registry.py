"""What can be read from an element. An accessor is `name` or `name:argument`."""

from collections.abc import Callable
from functools import lru_cache

from selectolax.lexbor import LexborNode

from pagefacts.page import collapse, lines_of, own_text_of, text_of
from pagefacts.page.markup import rich_text_of
from pagefacts.plans.accessors import sections
from pagefacts.plans.accessors.bylines import names_in
from pagefacts.plans.accessors.icons import answer_of, bar_of, claim_of, stars_of
from pagefacts.plans.accessors.images import image_of
from pagefacts.plans.accessors.parts import nth, part_of
from pagefacts.plans.accessors.prices import current_price, former_price
from pagefacts.plans.locating.labels import line_after
from pagefacts.values import Machine, largest_source, split_names

Raw = str | list[str] | None
Accessor = Callable[[LexborNode, str], Raw]

_READER_ATTRIBUTES = frozenset({"title", "alt", "aria-label"})
_READ_TEXT = frozenset({"text", "amount", "answer", "claim", "markdown"})
_LONGEST_LEAD = 12


def read_raw(node: LexborNode, accessor: str, part: str = "", text: str | None = None) -> Raw:
    """What a locator takes from one element, before coercion. `text` stands in for the element's whole text."""
    if text is None:
        return reader(accessor, part)(node) or None
    return (_cut(text, part) or None) if accessor.partition(":")[0] in _READ_TEXT else None


@lru_cache(maxsize=4096)
def reader(accessor: str, part: str) -> Callable[[LexborNode], Raw]:
    name, _, argument = accessor.partition(":")
    access = ACCESSORS[name]
    if part:
        return lambda node: _cut(access(node, argument), part)
    return text_of if name == "text" else lambda node: access(node, argument)


def _cut(raw: Raw, part: str) -> Raw:
    if not raw or not part:
        return raw
    if isinstance(raw, list):
        return [found for item in raw if isinstance(found := part_of(item, part), str)]
    return part_of(raw, part)


def is_accessor(accessor: str) -> bool:
    return accessor.partition(":")[0] in ACCESSORS


def _attribute(node: LexborNode, name: str) -> str | None:
    value = node.attributes.get(name)
    if not value:
        return None
    if name.endswith("srcset"):
        return largest_source(value)
    return collapse(value) if name in _READER_ATTRIBUTES else Machine(value.strip())


def link_element(node: LexborNode) -> LexborNode | None:
    """The element itself if it is a link, else the first link in it, else the link around it."""
    if node.tag == "a":
        return node
    # Most links are their holder's first child, which is quicker to look at than a selector is to run.
    first = node.first_child
    if first is not None and first.tag == "a" and "href" in first.attrs:
        return first
    if inner := node.css_first("a[href]"):
        return inner
    outer = node.parent
    for _ in range(4):
        if outer is None or outer.tag == "a":
            return outer
        outer = outer.parent
    return None


def _link(node: LexborNode, _: str) -> str | None:
    link = link_element(node)
    return link.attrs.get("href") if link else None


def _link_text(node: LexborNode, _: str) -> str | None:
    link = node.css_first("a")
    return text_of(link) if link else None


def _lead(node: LexborNode, _: str) -> str | None:
    """The loose text that stands before the element."""
    before = node.prev
    for _step in range(_LONGEST_LEAD):
        if before is None or (before.is_element_node and before.tag != "br"):
            return None
        if before.is_text_node and not before.is_empty_text_node:
            return collapse(before.text_content or "")
        before = before.prev
    return None


def _own_line(node: LexborNode, place: str) -> str | None:
    texts = (collapse(child.text_content or "") for child in node.iter(include_text=True) if child.is_text_node)
    return nth([text for text in texts if any(map(str.isalnum, text))], place)


def _price(box: LexborNode, only: str) -> str | None:
    """`price:struck` reads only a box in which some amount is struck out, and `price:reduced` one with a higher."""
    has_former = former_price(box) if only == "reduced" else not only or box.css_first("s, del, strike")
    return current_price(box) if has_former else None


def _byline(node: LexborNode, each: str) -> Raw:
    """`byline:each` gives the names one by one."""
    names = names_in(lines_of(node))
    return split_names(names) if names and each else names


ACCESSORS: dict[str, Accessor] = {
    "text": lambda node, _: text_of(node),
    "amount": lambda node, _: text_of(node, amounts=True),
    "markdown": lambda node, _: rich_text_of([node]),
    "own-text": lambda node, _: own_text_of(node),
    "line": lambda node, place: nth(lines_of(node), place),
    "lines": lambda node, _: lines_of(node),
    "own-line": _own_line,
    "lead": _lead,
    "tail": lambda node, _: collapse(line_after(node)[0]),
    "attr": _attribute,
    "link": _link,
    "link-text": _link_text,
    "image": lambda node, _: image_of(node),
    "price": _price,
    "former-price": lambda node, _: former_price(node),
    "stars": lambda node, _: stars_of(node),
    "bar": bar_of,
    "answer": lambda node, _: claim_of(node) if node.tag in ("dt", "th") else answer_of(node),
    "claim": lambda node, _: claim_of(node),
    "byline": _byline,
    "constant": lambda _, value: value,
    **sections.ACCESSORS,
}
