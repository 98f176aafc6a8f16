"""Telling one kind of page from another, by its content's markup and the shape of its address."""

from enum import IntEnum
from urllib.parse import urlsplit

from pagefacts.page import Page
from pagefacts.records.familiarity.markup import hashed, names_in

Sketch = tuple[int, ...]
"""The smallest hashes of the names of a page's elements. Two sketches estimate how many names their pages share."""

_SKETCH_SIZE = 48


class Kinship(IntEnum):
    NONE = 0
    ADDRESS = 1
    """Only the address is alike, as after a redesign."""
    NEAR = 2
    SAME = 3


def sketch_of(page: Page) -> Sketch:
    codes = {hashed(name) >> 16 for name in names_in(page.content_region.html or "")}
    return tuple(sorted(codes)[:_SKETCH_SIZE])


def likeness(one: Sketch, other: Sketch) -> float:
    both, smallest = set(one) & set(other), sorted({*one, *other})[:_SKETCH_SIZE]
    return sum(code in both for code in smallest) / (len(smallest) or 1)


def kinship(one: Sketch, its_url: str, other: Sketch, other_url: str) -> Kinship:
    alike, shape = likeness(one, other), _shape(its_url)
    is_one_shape = shape == _shape(other_url)
    if alike >= (0.45 if is_one_shape else 0.7):
        return Kinship.SAME
    if alike >= (0.25 if is_one_shape else 0.4):
        return Kinship.NEAR
    return Kinship.ADDRESS if its_url == other_url or (is_one_shape and shape[2]) else Kinship.NONE


def _shape(url: str) -> tuple[str, int, str]:
    """The host, the path's depth, and its first folder."""
    parts = urlsplit(url)
    steps = [step for step in parts.path.split("/") if step]
    folder = steps[0] if len(steps) > 1 and not steps[0].isdigit() else ""
    return (parts.hostname or "").removeprefix("www."), len(steps), folder
