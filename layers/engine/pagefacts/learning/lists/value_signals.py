"""Signals about the values that an option gives: one function for each family of field."""

import re
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any
from urllib.parse import urlsplit

from pagefacts.learning.lists.hints import link_of
from pagefacts.learning.lists.landmarks import Landmarks
from pagefacts.learning.lists.options import Option
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.shapes import share_shaped
from pagefacts.learning.lists.text_options import is_ranked
from pagefacts.learning.lists.totals import Count
from pagefacts.learning.model import Signals
from pagefacts.learning.selectors import link_selector
from pagefacts.values import Context, Machine, find_date, find_numbers
from pagefacts.vocabulary import words

_JUDGED = 4
_LENGTH_LIMITS = (3, 12, 28, 70, 180)
_LENGTH_CLASSES = ("tiny", "very-short", "short", "medium", "long", "very-long")
_DIGIT = re.compile(r"\d")
_MONEY = re.compile(r"[$€£¥₹] ?\d|\d ?[$€£円]")
_ACTION_ADDRESS = re.compile(
    r"cart|wishlist|bookmark|reaction|compare|share|log-?in|sign-?(?:in|up)|reply|quote|report|quick|[?&]action=|facebook|twitter",
    re.I,
)
_DOCUMENT_ADDRESS = re.compile(r"\.(?:pdf|docx?|mp3|wpd|rtf)\b|download|pdf|/file", re.IGNORECASE)
_ORNAMENT = re.compile(r"\.(?:svg|gif)\b|icon|logo|badge|sprite|swatch|flag|star|emoji|smil", re.IGNORECASE)


def spread_signals(values: Sequence[Any]) -> Signals:
    present = [value for value in values if value is not None]
    coverage = len(present) / len(values)
    distinct = len(set(present))
    signals = {"coverage": coverage, "full" if coverage == 1 else "most" if coverage > 0.6 else "few": 1.0}
    if coverage < 0.25:
        signals["rare"] = 1.0
    if len(values) == 1:
        signals["variety"] = 0.8
    elif len(present) > 1:
        signals["variety"] = (distinct - 1) / (len(present) - 1)
        if distinct in (1, len(present)):
            signals["constant" if distinct == 1 else "all-differ"] = min(1.0, len(present) / 4)
    return signals


def text_signals(option: Option, values: Sequence[Any], landmarks: Landmarks, _context: Context) -> Signals:
    texts = _some(option.texts)
    lengths = sorted(map(len, option.texts))
    length = lengths[len(lengths) // 2]
    return {
        _LENGTH_CLASSES[bisect_left(_LENGTH_LIMITS, length)]: 1.0,
        "uneven-length": float(lengths[-1] > 3 * length or 3 * lengths[0] < length),
        "no-letters": _share(not any(map(str.isalpha, text[:40])) for text in texts),
        "has-figure": _share(any(map(str.isdigit, text[:40])) for text in texts),
        "starts-with-figure": _share(text[0].isdigit() for text in texts),
        "one-word": _share(" " not in text for text in texts),
        "sentence": _share(text[-1] in ".!?…”" and " " in text for text in texts),
        "cut-short": _share(text.endswith(("...", "…")) for text in texts),
        "lower-case": _share(text[0].islower() for text in texts),
        "has-colon": _share(":" in text[:25] for text in texts),
        "has-separator": _share(any(mark in text[:80] for mark in "•·|»") for text in texts),
        "money": _share(bool(_MONEY.search(text[:30])) for text in texts),
        "moment": share_shaped("moment", [text[:60] for text in texts if len(text) < 100]),
        "action": share_shaped("action", texts),
        "ends-with-count": _share(bool(re.search(r"\(\d+\)$", text[-12:])) for text in texts),
        "ranked": float(is_ranked(option.texts)),
        "in-address": _share(
            _in_address(raw, links) for raw, links in zip(option.raws[:3], landmarks.links, strict=False)
        ),
        "mixed-kinds": _mixed((":" in text[:25], text[0].isdigit() or text[0] in "(+") for text in option.texts),
        "echoed": landmarks.echo(option),
        "shared-lead": float(len(texts) > 2 and len({text.partition(" ")[0] for text in texts}) == 1 < len(set(texts))),
    }


def number_signals(option: Option, values: Sequence[Any], landmarks: Landmarks, _context: Context) -> Signals:
    numbers = [value for value in values if value is not None]
    texts = _some(
        [raw for raw, value in zip(option.raws, values, strict=True) if isinstance(raw, str) and value is not None]
    )
    found = [find_numbers(text) for text in texts]
    steps = [after - before for before, after in pairwise(numbers)]
    return {
        "unreadable": 1 - len(numbers) / option.filled,
        "fractional": float(any(number != int(number) for number in numbers)),
        "up-to-5": float(all(0 <= number <= 5 for number in numbers)),
        "up-to-10": float(all(0 <= number <= 10 for number in numbers)),
        "up-to-100": float(all(0 <= number <= 100 for number in numbers)),
        "over-100": float(any(number > 100 for number in numbers)),
        "huge": _share(abs(number) > 2e6 for number in numbers),
        "year-like": _share(1500 <= number <= 2100 and number == int(number) for number in numbers) ** 2,
        "zeros": _share(not number for number in numbers) ** 2,
        "counts-up": float(len(steps) > 1 and all(0 < step < 12 for step in steps)),
        "currency": _share(any(each.currency for each in numbers_in) for numbers_in in found),
        "percent": _share(any(each.percent for each in numbers_in) for numbers_in in found),
        "several-numbers": _share(len(numbers_in) > 1 for numbers_in in found),
        "mixed-kinds": _mixed(_wording(text) for text in option.texts if _DIGIT.search(text)),
        "bare-number": _share(not any(map(str.isalpha, text)) for text in texts),
        "bracketed": _share(text[0] == "(" and text[-1] == ")" for text in texts),
        "hash-mark": _share("#" in text for text in texts),
        "wordy": _share(len(text) > 32 for text in texts),
        "moment": share_shaped("moment", texts),
        "out-of-five": _share(bool(re.search(r"(?:/|of|sur|von|de) ?5\b", text)) for text in texts),
    }


def money_signals(option: Option, values: Sequence[Any], landmarks: Landmarks, context: Context) -> Signals:
    signals = number_signals(option, values, landmarks, context)
    signals["salary-like"] = share_shaped("salary", _some(option.texts))
    if option.accessor == "amount":
        holders = (each for each in option.elements if each and not each.place & Place.STRUCK)
        signals["holds-struck"] = float(any(child.place & Place.STRUCK for each in holders for child in each.children))
    for name, side in (("is-current-price", 0), ("is-former-price", 1)):
        pairs = [(prices[side], value) for prices, value in zip(landmarks.prices, values, strict=False)]
        known = [(price, value) for price, value in pairs if price is not None]
        signals[name] = _share(price == value for price, value in known)
        if side == 0:
            signals["above-current-price"] = _share(value > price for price, value in known if value is not None)
    return signals


def date_signals(option: Option, values: Sequence[Any], _landmarks: Landmarks, context: Context) -> Signals:
    dates = [value for value in values if value is not None]
    texts = _some(option.texts)[:3]
    found = [(text, date) for text in texts if (date := find_date(text, context))]
    return {
        "unreadable": 1 - len(dates) / option.filled,
        "in-order": float(len(dates) > 2 and dates in (sorted(dates), sorted(dates, reverse=True))),
        "relative": _share(date.relative for _, date in found),
        "has-time": _share(date.has_time for _, date in found),
        "machine": _share(isinstance(text, Machine) for text in texts),
        "bare-figures": _share(text.isdigit() for text in texts),
        "date-share": sum((date.end - date.start) / len(text) for text, date in found) / (len(found) or 1),
    }


def link_signals(option: Option, values: Sequence[Any], landmarks: Landmarks, context: Context) -> Signals:
    judged = _some([(at, raw) for at, raw in enumerate(option.raws) if isinstance(raw, str) and values[at]])
    links = [link for at, _ in judged if (element := option.elements[at]) and (link := link_of(element))]
    texts = [link.text for link in links]
    host = urlsplit(context.base_url or "").netloc
    return {
        "unreadable": 1 - sum(value is not None for value in values) / option.filled,
        "is-main-link": _share(raw == landmarks.main_links[at] for at, raw in judged),
        "repeated": _share(landmarks.links[at][raw] > 1 for at, raw in judged),
        "first-link": _share(raw == next(iter(landmarks.links[at]), "") for at, raw in judged),
        "fragment": _share("#" in raw for _, raw in judged),
        "this-page": _share(raw[0] == "#" for _, raw in judged),
        "other-site": _share("//" in raw[:8] and host not in raw for _, raw in judged),
        "action-address": _share(bool(_ACTION_ADDRESS.search(raw.rpartition("/")[2][:200])) for _, raw in judged),
        "document-address": _share(bool(_DOCUMENT_ADDRESS.search(raw[:500])) for _, raw in judged),
        "mixed-kinds": _mixed(link_selector(text) for text in option.texts),
        "pdf": _share(".pdf" in raw.lower() for _, raw in judged),
        "names-record": _share(_names_record(raw, at, landmarks) for at, raw in judged),
        "wraps-image": _share(link.count(Count.IMAGES) > 0 for link in links),
        "moment": share_shaped("moment", texts),
        "hash-mark": _share("#" in text for text in texts),
    }


def image_signals(option: Option, values: Sequence[Any], landmarks: Landmarks, _context: Context) -> Signals:
    judged = _some([(at, element) for at, element in enumerate(option.elements) if element])
    first_images = {at: next((each for each in landmarks.inside[at] if each.tag == "img"), None) for at, _ in judged}
    widths = [
        int(width) for _, each in judged if (width := each.attrs.get("width") or "").isdecimal() and len(width) < 6
    ]
    titles = [(each.attrs.get("alt") or "", landmarks.titles[at]) for at, each in judged]
    return {
        "first-image": _share(bool((first := first_images[at]) and each.holds(first)) for at, each in judged),
        "ornament": _share(bool(_ORNAMENT.search(text[-80:])) for text in _some(option.texts)),
        "small": _share(width <= 64 for width in widths),
        "large": _share(width >= 150 for width in widths),
        "alt-is-title": _share(bool(title and title.text[:15] in alt) for alt, title in titles),
        "background": _share(each.tag != "img" and not each.count(Count.IMAGES) for _, each in judged),
    }


def array_signals(option: Option, values: Sequence[Any], _landmarks: Landmarks, _context: Context) -> Signals:
    arrays = _some([raw if isinstance(raw, list) else [raw] for raw in option.raws if raw])
    items = [item for array in arrays for item in array[:6]]
    every_item = [item for raw in option.raws if isinstance(raw, list) for item in raw]
    return {
        "several-items": _share(len(array) > 1 for array in arrays),
        "uneven-counts": float(len({len(array) for array in arrays}) > 1),
        "repeats-items": _share(len(set(array)) < len(array) for array in arrays),
        "shares-items": 1 - len(set(every_item)) / len(every_item) if every_item else 0.0,
        "short-items": _share(len(item) < 30 for item in items),
        "no-letters": _share(not any(map(str.isalpha, item[:40])) for item in items),
        "action": share_shaped("action", items),
        "moment": share_shaped("moment", items),
        "one-kind": _share(len({each.keys for each, _ in cells}) == 1 for cells in option.column.cells if cells),
        "one-parent": _share(_are_close([each for each, _ in cells]) for cells in option.column.cells if cells),
    }


def boolean_signals(option: Option, values: Sequence[Any], _landmarks: Landmarks, _context: Context) -> Signals:
    answers = [value for value in values if value is not None]
    return {
        "unreadable": 1 - len(answers) / option.filled,
        "tells-apart": float(len(set(values)) > 1),
        "both-answers": float(len(set(answers)) > 1),
        "wordy": _share(len(text) > 32 for text in option.texts),
        "action": share_shaped("action", _some(option.texts)),
    }


FAMILY_SIGNALS: dict[str, Callable[[Option, Sequence[Any], Landmarks, Context], Signals]] = {
    "text": text_signals,
    "number": number_signals,
    "money": money_signals,
    "date": date_signals,
    "link": link_signals,
    "picture": image_signals,
    "array": array_signals,
    "boolean": boolean_signals,
}


def _in_address(raw: object, links: Iterable[str]) -> bool:
    """Whether a code's longest run of figures is in one of the record's links too."""
    figures = max(re.findall(r"\d{3,}", raw), key=len, default="") if isinstance(raw, str) and len(raw) < 30 else ""
    return bool(figures) and any(figures in link for link in links)


def _names_record(address: str, number: int, landmarks: Landmarks) -> bool:
    """Whether the address holds the number in the record's own id, as a post's permalink does."""
    ids = (each.attrs.get("id") or "" for each in landmarks.inside[number][:4])
    return any(found[0] in address for name in ids if (found := re.search(r"\d{3,}", name[:100])))


def _mixed(kinds: Iterable[Hashable]) -> float:
    """Whether some values are of another kind than the rest, as when a gap is filled by the next element."""
    return float(len(set(kinds)) > 1)


def _wording(text: str) -> tuple[bool, bool, tuple[str, ...]]:
    return bool(_MONEY.search(text)), text[0] == "(", tuple(word[:3] for word in words(text) if len(word) > 2)[:1]


def _are_close(elements: list[Any]) -> bool:
    return len({id(each.parent.parent if each.parent else None) for each in elements}) == 1


def _some(items: list[Any]) -> list[Any]:
    return items[:: max(1, len(items) // _JUDGED)][:_JUDGED]


def _share(truths: Iterable[bool]) -> float:
    answers = [*truths]
    return sum(answers) / len(answers) if answers else 0.0
