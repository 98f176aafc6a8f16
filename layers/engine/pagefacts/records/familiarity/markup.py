"""Markup boiled down to names that stay the same from one page of a template to the next."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, pairwise
from operator import attrgetter
from zlib import crc32

from selectolax.lexbor import LexborNode

from pagefacts.values.patterns import lazy

STRUCK = "del, s, strike"
Tag = tuple[str, str]
"""An element's tag and classes."""

_TAG = lazy(r'<([a-z][a-z0-9-]*+)(?: (?!class=)[^ =>]++(?:="[^"]*+")?)*+(?: class="([^"]*+))?')
_FROM_A_DIGIT = lazy(r"\d.*")
_STATE = lazy(r"sale|sold|old|was|strik|through|discount|special|hidden|d-none|sponsor|promo", re.IGNORECASE)
_VOID_TAGS = frozenset("area base br col embed hr img input link meta source track wbr".split())
_TAG_ID = attrgetter("tag_id")
_LEADING_CLASSES = 2
_ANCESTORS = 8
_SHORT_MARKUP = 2500
_MOST_IN_SHORT_MARKUP = 200
_WRAPPERS = 3
_NEIGHBOURS = 2


def hashed(text: str) -> int:
    return crc32(text.encode(errors="replace"))


@lru_cache(maxsize=16384)
def _name(tag: str, classes: str) -> str:
    """Later classes tend to name the item (its id, its category), unless they name a state."""
    names = classes.split()
    kept = names[:_LEADING_CLASSES] + [name for name in names[_LEADING_CLASSES:] if _STATE.fullmatch(_last_word(name))]
    return ".".join([tag, *(_FROM_A_DIGIT.sub("", name) for name in kept)])


def _last_word(name: str) -> str:
    return name if name == "d-none" else re.split(r"[-_]", name)[-1]


def name_of(node: LexborNode) -> str:
    return _name(node.tag or "", node.attributes.get("class") or "") if node.is_element_node else ""


def names_in(html: str) -> set[str]:
    return {_name(*tag) for tag in set(_TAG.findall(html))}


def build_of(node: LexborNode) -> tuple[object, ...]:
    """The element's name and the tags within it, which show how it is built at a third of the cost of its classes."""
    return name_of(node), *map(_TAG_ID, node.traverse())


def tags_in(box: LexborNode) -> list[Tag]:
    return [(node.tag or "", node.attributes.get("class") or "") for node in box.traverse() if node.is_element_node]


def written_count(tags: list[Tag]) -> int:
    """How many start and end tags they are written with."""
    return 2 * len(tags) - sum([tag in _VOID_TAGS for tag, _ in tags])


def pairs_among(tags: Iterable[Tag], *, is_prose: bool = False) -> set[str]:
    """Each element's name with that of the next. In prose, an author's own tags all count as one."""
    return {_pair(one, other, is_prose) for one, other in set(pairwise([("", ""), *tags]))}


@lru_cache(maxsize=16384)
def _pair(one: Tag, other: Tag, is_prose: bool) -> str:
    name = _in_prose if is_prose else _name
    return f"{name(*one)} {name(*other)}"


def _in_prose(tag: str, classes: str) -> str:
    return _name(tag, classes) if classes or tag in ("del", "s", "strike") else "*"


def ancestry(node: LexborNode) -> str:
    names: list[str] = []
    above: LexborNode | None = node
    while above is not None and above.tag not in ("body", "html") and len(names) < _ANCESTORS:
        names.append(name_of(above))
        above = above.parent
    return "<".join(names)


def surroundings(node: LexborNode) -> set[str]:
    """The markup of the box that a value stands in or, where that is large, of its nearest neighbours."""
    if node.tag in ("meta", "title", "link", "html", "body"):
        return set()
    for _ in range(_WRAPPERS):
        if (parent := node.parent) is None or parent.tag == "body" or _neighbours(node):
            break
        node = parent
    if node.parent is not None and _is_short(node.parent):
        return pairs_among(tags_in(node.parent))
    beside = {f"beside {name_of(each)}" for each in _neighbours(node)}
    return beside | pairs_among(tags_in(node)) if _is_short(node) else beside


def _is_short(box: LexborNode) -> bool:
    is_crowded = next(islice(box.traverse(), _MOST_IN_SHORT_MARKUP, None), None) is not None
    return not is_crowded and len(box.html or "") <= _SHORT_MARKUP


def _neighbours(node: LexborNode) -> list[LexborNode]:
    found = []
    for direction in ("prev", "next"):
        sibling, left = getattr(node, direction), _NEIGHBOURS
        while sibling is not None and left:
            if sibling.is_element_node and sibling.tag not in ("script", "style"):
                found.append(sibling)
                left -= 1
            sibling = getattr(sibling, direction)
    return found


def children_of(node: LexborNode) -> list[LexborNode]:
    return [child for child in node.iter() if child.is_element_node]
