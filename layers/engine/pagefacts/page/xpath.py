"""Absolute XPaths, with an index only where siblings share a tag."""

from collections import defaultdict

from selectolax.lexbor import LexborNode

from pagefacts.page.document import Page


def xpath_of(page: Page, node: LexborNode) -> str:
    known = page.derived(_known_steps)
    steps = []
    while (parent := node.parent) is not None:
        if node.mem_id not in known:
            known.update(_steps_under(parent))
        steps.append(known.get(node.mem_id, "text()"))
        node = parent
    return "/" + "/".join(reversed(steps))


def _known_steps(_page: Page) -> dict[int, str]:
    return {}


def _steps_under(parent: LexborNode) -> dict[int, str]:
    """All of a parent's steps at once, so that tracing a long list stays linear."""
    by_tag: dict[str | None, list[int]] = defaultdict(list)
    for child in parent.iter():
        if child.is_element_node:
            by_tag[child.tag].append(child.mem_id)
    return {
        child: f"{tag}[{place}]" if len(alike) > 1 else f"{tag}"
        for tag, alike in by_tag.items()
        for place, child in enumerate(alike, 1)
    }
