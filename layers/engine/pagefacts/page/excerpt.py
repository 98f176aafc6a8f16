"""A huge page with its long lists cut short, which teaches as much as the whole at a fraction of the cost."""

from collections import Counter
from html import escape

from selectolax.lexbor import LexborNode

from pagefacts.page.document import Page

# Elements that are reached through like ancestors are of a kind. A kind is cut once it is past both of these.
_MOST_OF_A_KIND = 200
_MOST_WITHIN_A_KIND = 10_000
# Past the cut, a few of each new build are still kept: the one on sale, or the one with no picture.
_MOST_OF_A_BUILD = 3
_MOST_ODD_ELEMENTS = 10_000
_DIGITS = str.maketrans("", "", "0123456789")


def excerpt_of(page: Page) -> Page | None:
    """None where no list is long enough to cut."""
    pieces: list[str] = []
    quota = _Quota()
    # For each open element: its node, its kind, and how many elements had been written before it.
    around: list[tuple[LexborNode, int, int]] = []
    node = (page.root.parent or page.root).first_child
    while node is not None or around:
        if node is None:
            node, kind, before = around.pop()
            quota.close(kind, before)
            pieces.append(f"</{node.tag}>")
        elif not node.is_element_node:
            pieces.append(node.html or "")
        elif quota.admits(kind := quota.kind_of(node, around[-1][1] if around else -1)):
            if node.first_child is not None:
                around.append((node, kind, quota.written - 1))
                pieces.append(_start_tag(node))
                node = node.first_child
                continue
            quota.close(kind, quota.written - 1)
            pieces.append(node.html or "")
        elif quota.is_odd(node):
            pieces.append(node.html or "")
        node = node.next
    return Page("".join(pieces), page.url) if quota.has_cut else None


class _Quota:
    def __init__(self) -> None:
        self.written = 0
        self.has_cut = False
        self._kinds: dict[tuple[int, int, str], int] = {}
        self._counts: Counter[int] = Counter()
        self._within: Counter[int] = Counter()
        self._builds: Counter[tuple[int, ...]] = Counter()
        self._odd_elements = 0

    def kind_of(self, node: LexborNode, parent_kind: int) -> int:
        name = (node.attributes.get("class") or "").lstrip().partition(" ")[0].translate(_DIGITS)
        return self._kinds.setdefault((parent_kind, node.tag_id, name), len(self._kinds))

    def admits(self, kind: int) -> bool:
        if self._counts[kind] >= _MOST_OF_A_KIND and self._within[kind] >= _MOST_WITHIN_A_KIND:
            self.has_cut = True
            return False
        self._counts[kind] += 1
        self.written += 1
        return True

    def close(self, kind: int, before: int) -> None:
        self._within[kind] += self.written - before

    def is_odd(self, node: LexborNode) -> bool:
        build = tuple([inner.tag_id for inner in node.traverse()])
        if self._builds[build] >= _MOST_OF_A_BUILD or self._odd_elements + len(build) > _MOST_ODD_ELEMENTS:
            return False
        self._builds[build] += 1
        self._odd_elements += len(build)
        return True


def _start_tag(node: LexborNode) -> str:
    attributes = "".join(f' {name}="{escape(value or "")}"' for name, value in node.attributes.items())
    return f"<{node.tag}{attributes}>"
