"""Parses a page, unless its markup would cost an HTML parser quadratic time or memory.

A glance at the source clears ordinary pages. The others are first tried in a process that can be stopped.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import cast

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from pagefacts.errors import PagefactsError
from pagefacts.limits import MAX_ATTRIBUTES, MAX_NESTING, MAX_TREE_BYTES
from pagefacts.page.glance import ELEMENT_BYTES, may_have_crowded_tag, most_copied

# With DOM events on, the options of one <select> take quadratic time.
_OPTIONS = LexborDocumentOptions.WO_EVENTS
# Past these, a page is tried apart.
_MOST_TAGS = 3 * MAX_NESTING
_MOST_BYTES = 2 * 1024 * 1024
_MOST_COPIED_BYTES = 200_000_000
_HARMLESS_BYTES = 32_000_000
_SAMPLED_EVERY = 61
_DEPTH_SAMPLED_EVERY = 16 * _SAMPLED_EVERY
_MOST_SAMPLED_NAMES = 1_000

_TOO_DEEP = f"nests elements more than {MAX_NESTING:,} deep"
_OVERRUNS = {
    "time": f"would stall the parser: it {_TOO_DEEP}, or has too many tags deep down, or different tag or "
    "attribute names, or attributes on one element",
    "memory": "would fill memory: it has over a million tags, or leaves formatting tags unclosed that multiply",
}


def count_tags(source: bytes) -> int:
    """At most this many, start and end tags alike."""
    return len(source) - len(source.replace(b"<", b""))  # Twice as fast as `count`.


def parse(source: bytes, tags: int) -> LexborHTMLParser:
    is_crowded = may_have_crowded_tag(source)
    is_large = tags > _MOST_TAGS or len(source) > _MOST_BYTES
    copied = math.inf if is_large or is_crowded else most_copied(source, tags)
    if copied > _MOST_COPIED_BYTES:
        _try_apart(source, tags)
    tree = LexborHTMLParser(source, options=_OPTIONS)
    # A table's first cell brings a section and a row with it.
    levels = tags + 2 * len(tree.tags("table")) if MAX_NESTING // 2 < tags <= MAX_NESTING else tags
    if levels > MAX_NESTING or copied > _MOST_COPIED_BYTES / 2:
        root = cast(LexborNode, tree.root)
        sample = list(islice(root.traverse(), 0, None, _SAMPLED_EVERY))
        if len(sample) * _SAMPLED_EVERY > 3 * tags + _HARMLESS_BYTES // (2 * ELEMENT_BYTES):
            raise _refusal(_OVERRUNS["memory"])
        _check_depth(root, sample)
        _check_names(sample)
        # Repeats of <html> and <body> add their attributes to the one element.
        _check_attributes(_elements_in(root) if is_crowded else [root, tree.body or root])
    return tree


def _try_apart(source: bytes, tags: int) -> None:
    from pagefacts.page.trial import overrun_of

    # Several times what markup of this size costs when it is in order.
    seconds = 0.5 + len(source) / 10_000_000 + tags / 2_000_000
    memory = min(_HARMLESS_BYTES + 2 * ELEMENT_BYTES * tags + 16 * len(source), MAX_TREE_BYTES)
    if overrun := overrun_of(source, _OPTIONS, seconds, memory):
        raise _refusal(_OVERRUNS[overrun])


def _elements_in(root: LexborNode) -> Iterator[LexborNode]:
    return (node for node in root.traverse() if node.is_element_node)


def _check_depth(root: LexborNode, sample: list[LexborNode]) -> None:
    """The last thousand levels of too deep a branch stand together in document order, so a sample meets them."""
    sparse = sample[:: _DEPTH_SAMPLED_EVERY // _SAMPLED_EVERY]
    if all(_depth(each) <= MAX_NESTING - _DEPTH_SAMPLED_EVERY for each in sparse):
        return
    branch: list[int] = []
    for element in _elements_in(root):
        while branch and element.parent and branch[-1] != element.parent.mem_id:
            branch.pop()
        branch.append(element.mem_id)
        if len(branch) > MAX_NESTING + len(("html", "body")):
            raise _refusal(_TOO_DEEP)


def _depth(node: LexborNode) -> int:
    depth = 0
    while (parent := node.parent) is not None:
        node, depth = parent, depth + 1
    return depth


def _check_attributes(elements: Iterable[LexborNode]) -> None:
    if max(len(element.attrs) for element in elements) > MAX_ATTRIBUTES:
        raise _refusal(f"has an element with more than {MAX_ATTRIBUTES:,} attributes")


def _check_names(sample: list[LexborNode]) -> None:
    if len(sample) * _SAMPLED_EVERY < _MOST_TAGS:
        return
    names = {name for each in sample if each.is_element_node for name in (each.tag, *islice(each.attrs, 50))}
    if len(names) > _MOST_SAMPLED_NAMES:
        raise _refusal("uses tens of thousands of different tag or attribute names")


def _refusal(fault: str) -> PagefactsError:
    return PagefactsError("over_limit", f"The page {fault}. Mend its markup, or send only the part with the data.")
