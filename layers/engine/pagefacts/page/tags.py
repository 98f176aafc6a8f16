"""The tags of some markup, found without parsing it."""

import re
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

ATTRIBUTES = rb"""[^>=]*+(?:=(?:"[^"]*+"|\s*+(?:"[^"]*+"|'[^']*+')?)[^>=]*+)*+"""
_TOKEN = re.compile(
    rb"<(?:(/[a-z][^\s/>]*|(?!(?:script|style|textarea|title|xmp|iframe|noembed|noframes)[\s/>])[a-z][^\s/>]*)"
    rb"(" + ATTRIBUTES + rb")>?"
    rb"|!(?=--)(?:[^-]++|-(?!-!?>))*+"
    rb"|([a-z]++)" + ATTRIBUTES + rb"(?:[^<]++|<(?!/\3))*+(?:</\3>)?)[^<]*"
)
_SMALLEST_BATCH = 4_000
_BYTES_PER_BATCHED_TAG = 128


class Batch(NamedTuple):
    """Parallel lists. An end tag's name starts with `/`. Comments, scripts and the like are left out."""

    names: list[bytes]
    attributes: list[bytes]


def batches_of(lowered: bytes) -> Iterator[Batch]:
    """In batches, so that memory stays small and a reader can stop early. `split` makes no object for a match."""
    # Each batch copies the rest of the page, so their number is bounded.
    size = max(_SMALLEST_BATCH, len(lowered) // _BYTES_PER_BATCHED_TAG)
    while len(pieces := _TOKEN.split(lowered, size)) > 1:
        lowered = pieces[-1]
        names, attributes = pieces[1::4], pieces[2::4]
        yield Batch(list(compress(names, names)), list(compress(attributes, names)))
