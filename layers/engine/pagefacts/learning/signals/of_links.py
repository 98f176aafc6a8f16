"""Where a column's links and pictures lead, and whether that is its record's own place."""

import re
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np

from pagefacts.learning.columns import Sample
from pagefacts.learning.scopes import Record
from pagefacts.semantics import words
from pagefacts.semantics.table import Floats

_KINDS = tuple(
    re.compile(pattern)
    for pattern in (
        r"\.(?:pdf|docx?|xlsx?|zip|mp3|wpd)\b",
        r"\.(?:jpe?g|png|webp|avif|gif)\b",
        r"\.svg|\.gif|logo|icon|sprite|badge|flag",
        r"quote|reply|report|share|log[io]n|sign[-_]?in|cart|wish|compare|vote|print|edit\b",
        r"member|profile|user|author|people|/u/|/@",
        r"categor|/tags?/|collections/[^/]*$|search|filter",
    )
)
"""A document, a picture, an ornament, an action, a person and a rubric."""
_NUMBER = re.compile(r"\d{3,}")
_LOOKED_AT = 120
_SIGNALS = 11 + len(_KINDS)


class _Links(NamedTuple):
    """Of one record."""

    times: Counter[str]
    numbers: set[str]
    """Those in its elements' ids."""
    longest: int
    """The length of the longest text that is a link."""


def of_links(sample: Sample) -> Floats:
    here = urlsplit(sample.survey.page.url or "")
    host = (here.hostname or "").removeprefix("www.")
    records = sample.records if sample.group.kind != "page" else []
    starts, links = [record[0].index for record in records], [_links_of(sample, record) for record in records]
    signals = np.zeros((len(sample.columns), _SIGNALS), np.float32)
    for number, column in enumerate(sample.columns):
        cell = column.cell
        if link := (cell.text if "/" in cell.text[:8] else "") if cell.source else cell.context:
            own = links[max(0, bisect_right(starts, cell.element.index) - 1)] if links else _Links(Counter(), set(), 0)
            size, said = cell.element.attrs.get("width") or "", () if cell.source else words(cell.text)
            signals[number] = (
                own.times[link] > 1,
                sum(link in each.times for each in links) > 1,
                not own.numbers.isdisjoint(_NUMBER.findall(link)),
                (cell.stop - cell.start) / (own.longest + 1) if links and not cell.source else 0,
                len(set(said).intersection(words(link))) / len(said) if said else 0,
                "//" in link[:8] and host not in link,
                link[0] == "#" or (len(here.path) > 1 and here.path.rstrip("/") in link),
                "#" in link,
                "?" in link,
                min(len(link), 200) / 200,
                size.isdecimal() and len(size) < 3,
                *(bool(kind.search(link.lower())) for kind in _KINDS),
            )
    return signals


def _links_of(sample: Sample, record: Record) -> _Links:
    inside = sample.survey.outline.elements[record[0].index : min(record[-1].end, record[0].index + _LOOKED_AT)]
    anchors = [each for each in inside if each.tag == "a"]
    ids = " ".join([each.attrs.get("id") or each.attrs.get("name") or "" for each in inside[:12]])
    return _Links(
        Counter([(each.attrs.get("href") or "")[:300] for each in anchors]),
        set(_NUMBER.findall(ids)),
        max((each.stop - each.start for each in anchors), default=0),
    )
