"""Narrowing a value's place from the element that its locator matched to the element that shows it."""

from selectolax.lexbor import LexborNode

from pagefacts.plans.accessors.registry import link_element
from pagefacts.plans.extraction import Origin
from pagefacts.plans.reading import Reading
from pagefacts.plans.sources import InPayload

_WITHIN_TEXT = ("price", "former-price", "line", "link-text")
_DEEPEST = 30


def origin_of(reading: Reading, confidence: float) -> Origin:
    locator, place = reading.locator, reading.place
    if isinstance(place, InPayload):
        return Origin(locator, confidence, None, place.payload, place.find_xpath())
    if locator.accessor == "link":
        place = link_element(place) or place
    elif locator.accessor == "image":
        place = place.css_first("img") or place
    elif locator.part or locator.accessor.startswith(_WITHIN_TEXT) or locator.kind == "self":
        place = _innermost_with(place, _figures_and_letters(str(reading.raw)))
    return Origin(locator, confidence, place)


def _innermost_with(node: LexborNode, wanted: str) -> LexborNode:
    for _ in range(_DEEPEST if wanted else 0):
        holders = (child for child in node.iter() if child.is_element_node and child.tag not in ("script", "style"))
        inner = next((child for child in holders if wanted in _figures_and_letters(child.text())), None)
        if inner is None:
            break
        node = inner
    return node


def _figures_and_letters(text: str) -> str:
    """Without spaces and separators, which reading may have put in."""
    return "".join(text.split()).replace(".", "").replace(",", "")
