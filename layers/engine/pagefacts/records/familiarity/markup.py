"""Markup boiled down to names that stay the same from one page of a template to the next."""

import re
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

from selectolax.lexbor import LexborNode

STRUCK = "del, s, strike"

_TAG = re.compile(r'<([a-z][a-z0-9-]*+)(?: (?!class=)[^ =>]++(?:="[^"]*+")?)*+(?: class="([^"]*+))?')
_FROM_A_DIGIT = re.compile(r"\d.*")
_STATE = re.compile(r"sale|sold|old|was|strik|through|discount|special|hidden|d-none|sponsor|promo", re.IGNORECASE)
_NOT_OF_A_SKELETON = bytes(set(range(256)) - set(b'<>"'))
_LEADING_CLASSES = 2
_ANCESTORS = 8
_SHORT_MARKUP = 2500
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
    return _name(node.tag or "", node.attrs.get("class") or "") if node.is_element_node else ""


def names_in(html: str) -> set[str]:
    return {_name(*tag) for tag in set(_TAG.findall(html))}


def skeletons_of(htmls: list[str]) -> list[bytes]:
    """Only the brackets and quotes of each, which show how it is built at a fraction of a pattern's cost."""
    return [html.encode(errors="replace").translate(None, _NOT_OF_A_SKELETON) for html in htmls]


def pairs_in(html: str, *, is_prose: bool = False) -> set[str]:
    """Each element's name with that of the next. In prose, an author's own tags all count as one."""
    pairs = set(pairwise([("", ""), *_TAG.findall(html)]))
    if is_prose:
        return {f"{_in_prose(*one)} {_in_prose(*other)}" for one, other in pairs}
    return {f"{_name(*one)} {_name(*other)}" for one, other in pairs}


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
    if len(own := node.html or "") > _SHORT_MARKUP:
        return {f"beside {name_of(each)}" for each in _neighbours(node)}
    if node.parent is not None and len(box := node.parent.html or "") <= _SHORT_MARKUP:
        return pairs_in(box)
    return pairs_in(own) | {f"beside {name_of(each)}" for each in _neighbours(node)}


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
