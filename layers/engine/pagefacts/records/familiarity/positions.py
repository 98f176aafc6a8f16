"""A value found by its position slides onto another when lines come, go or change places."""

from collections import Counter
from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborNode

from pagefacts.plans import Locator
from pagefacts.records.familiarity.markup import children_of
from pagefacts.values.patterns import lazy

_BY_POSITION = lazy(r":(?:nth|first|last)-|[+~](?!=)")
_COUNTED_PART = lazy(r"(?:^|>> )(?:piece|number|span):")
_STEP = lazy(r"\s*>\s*|\s+")
_PIECE = lazy(r"piece:(-?\d{1,4}):(.+?)(?: >> |$)")
_WORD = lazy(r"[^\W\d_]+|[$€£¥%@]")
_DIGIT = lazy(r"\d")
_MOST_STEPS = 4
_PIECES_BEYOND = 4
_SAMPLE = 12
_SHORT_TEXT = 80


def is_positional(locator: Locator) -> bool:
    if locator.kind == "payload":
        return False
    by_selector = locator.kind == "css" and _BY_POSITION.search(locator.target)
    return bool(by_selector or locator.accessor.startswith("line") or _COUNTED_PART.search(locator.part))


def layouts(locator: Locator, nodes: Sequence[LexborNode], records: set[int]) -> Iterator[str]:
    """What the position is counted among: the siblings at each step of the selector, the lines, or the pieces."""
    if locator.accessor.startswith("line"):
        yield from {f"lines {len(children_of(node))}" for node in nodes}
    if piece := _PIECE.search(locator.part):
        # A title has any number of commas, and those far from the piece do not move it.
        most = abs(int(piece[1])) + _PIECES_BEYOND
        yield from {f"pieces {min(node.text().count(piece[2].strip() or ' '), most)}" for node in nodes}
    if locator.kind != "css" or not (found := _BY_POSITION.search(locator.target)):
        return
    for step in range(min(_MOST_STEPS, len(_STEP.split(locator.target[found.start() :])))):
        parents = (node.parent for node in nodes if node.mem_id not in records)
        nodes = list({parent.mem_id: parent for parent in parents if parent is not None}.values())
        yield from {f"{step} {[child.tag for child in node.iter()]}" for node in nodes}


def sample_of(texts: Sequence[str]) -> list[str]:
    return [text for text in texts[:: max(1, len(texts) // _SAMPLE)] if len(text) <= _SHORT_TEXT]


def profile(sample: Sequence[str]) -> Iterator[str]:
    """What most of a column's texts have in common."""
    shapes = Counter((bool(_DIGIT.search(text)), "," in text, min(text.count(" "), 3) // 2) for text in sample)
    yield from (f"shape {shape}" for shape, _ in shapes.most_common(1))
    # One text alone shows no habit, but the word beside a figure is its unit.
    telling = sample if len(sample) > 2 else [text for text in sample if _DIGIT.search(text) and text.count(" ") < 2]
    counts = Counter(word for text in telling for word in words_in([text]))
    yield from (f"word {word}" for word, count in counts.items() if count > 0.7 * len(telling))


def words_in(texts: Sequence[str]) -> set[str]:
    return set(_WORD.findall(" ".join(texts).lower()))
