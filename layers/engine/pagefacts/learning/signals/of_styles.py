"""How a text is set, as utility classes and inline styles say. Where classes name nothing, that is the only cue."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pagefacts.learning.survey.outline import Element, Outline
from pagefacts.semantics.table import Floats

_STYLES = tuple(
    re.compile(pattern)
    for pattern in (
        r"text-(?:lg|\d?xl)\b|\bh[1-5]\b|\bfs-[1-5]\b|\blead\b|large|headline|font-size: ?(?:1[89]|[2-9]\d)px",
        r"text-(?:xs|sm)\b|small|caption|tiny|font-size: ?(?:9|1[0-2])px",
        r"bold|font-medium|strong|font-weight: ?[6-9]",
        r"muted|gr[ae]y|secondary|neutral|subtle|subdued|opacity|\bdim",
        r"clamp|truncat|ellips",
        r"uppercase|\bcaps\b|eyebrow|kicker|overline",
        r"badge|pill|chip|rounded-full|ribbon|sticker",
    )
)
"""Large, small, bold, faint, cut short, in capitals, and as a badge."""


def of_styles(outline: Outline, elements: Sequence[Element]) -> Floats:
    distinct = {each: _style_of(each) | _style_of(outline.parent(each)) << len(_STYLES) for each in set(elements)}
    bits = np.array(list(map(distinct.__getitem__, elements)))
    styles: Floats = (bits[:, None] >> np.arange(2 * len(_STYLES)) & 1).astype(np.float32)
    return styles


def _style_of(element: Element) -> int:
    return _bits(element.attrs.get("class") or "") | _bits(element.attrs.get("style") or "")


@lru_cache(maxsize=16_384)
def _bits(declared: str) -> int:
    lowered = declared[:400].lower()
    return sum([1 << bit for bit, style in enumerate(_STYLES) if style.search(lowered)])
