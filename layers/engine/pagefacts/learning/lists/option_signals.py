"""Signals about where an option stands in its record, whatever field it is tried for."""

import math

from pagefacts.learning.lists.hints import link_of
from pagefacts.learning.lists.landmarks import Landmarks
from pagefacts.learning.lists.options import Option
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.totals import LANE_MASK, Count
from pagefacts.learning.model import Signals
from pagefacts.learning.selectors import Rank

_JUDGED = 3
_PLACES = {
    "in-heading": Place.HEADING,
    "in-link": Place.LINK,
    "in-quote": Place.QUOTE,
    "in-control": Place.CONTROL,
    "hidden": Place.HIDDEN,
    "struck": Place.STRUCK,
    "screen-reader": Place.SCREEN_READER,
}
_TAG_SIGNALS = {"p": "paragraph", "b": "bold", "strong": "bold", "time": "time-tag", "li": "list-item", "cite": "bold"}
_HELD = {
    "holds-headings": Count.HEADINGS,
    "holds-controls": Count.CONTROLS,
    "holds-dates": Count.DATES,
    "holds-money": Count.MONEY,
    "holds-links": Count.LINKS,
    "holds-images": Count.IMAGES,
}


def placement_signals(option: Option, landmarks: Landmarks) -> Signals:
    signals = _locator_signals(option)
    judged = [(number, element) for number, element in enumerate(option.elements) if element]
    judged = judged[:: max(1, len(judged) // _JUDGED)][:_JUDGED]
    share = 1 / len(judged)
    for number, element in judged:
        for name, value in _element_signals(option, number, element, landmarks):
            signals[name] = signals.get(name, 0.0) + share * value
    return signals


def _locator_signals(option: Option) -> Signals:
    name, _, argument = option.accessor.partition(":")
    signals = {f"by-{option.column.kind}": 1.0}
    if name == "attr":
        known = argument in ("alt", "title", "aria-label", "content", "datetime")
        signals |= {"attribute": 1.0, f"attribute-{argument if known else 'other'}": 1.0}
    elif name not in ("text", "amount", "link", "image"):
        signals[f"reads-{name}"] = 1.0
    if option.part:
        signals |= {"part": 1.0, f"part-{'lead' if option.said else option.part.partition(':')[0]}": 1.0}
    elif any(twin.accessor.startswith("attr") for twin in option.twins):
        signals["also-attribute"] = 1.0
    if option.column.rank >= Rank.POSITION - 2:
        signals["positional"] = 1.0
    elif option.column.rank <= Rank.CLASS:
        signals["durable"] = 1.0
    if ambiguity := option.column.ambiguity:
        signals["ambiguous"] = ambiguity
    return signals


def _element_signals(option: Option, number: int, element: Element, landmarks: Landmarks) -> list[tuple[str, float]]:
    record = landmarks.sample.records[number]
    inner = element.text_holders()[-1] if option.accessor in ("text", "amount") else element
    place = inner.place & ~record[0].place | inner.place & (Place.LINK | Place.HEADING)
    found = [(name, 1.0) for name, bit in _PLACES.items() if place & bit]
    found += [(_TAG_SIGNALS[tag], 1.0) for tag in dict.fromkeys((element.tag, inner.tag)) if tag in _TAG_SIGNALS]
    if record[0].index <= element.index < record[-1].end:
        found.append(("lateness", (element.index - record[0].index) / (record[-1].end - record[0].index)))
    if len(record) == 1 and option.column.kind != "label" and inner.length == record[0].length:
        found.append(("whole-record", 1.0))
    if option.accessor == "text" and option.column.kind != "label":
        found += _content_signals(inner, sum(member.length for member in record), bool(option.part))
    if (link := link_of(element)) and link.index >= record[0].index:
        found.append(("main-link" if link.attrs.get("href") == landmarks.main_links[number] else "other-link", 1.0))
    if (title := landmarks.titles[number]) and not (option.column.is_loose(number) and element.holds(title)):
        beside = _beside_title(element, title, landmarks.inside[number])
        found += [("cut-from-title", 1.0)] if _is_cut(option) and beside[0][0] == "is-title" else beside
    return found


def _is_cut(option: Option) -> bool:
    return bool(option.part) and not option.part.startswith(("counting", "number"))


def _content_signals(element: Element, record_length: int, is_part: bool) -> list[tuple[str, float]]:
    found = [] if is_part else [("text-share", min(1.0, element.length / (record_length or 1)))]
    if element.tag == "p" and element.parent and element.count(Count.PROSE):
        others = (each for each in element.parent.children[:12] if each is not element and each.keys == element.keys)
        found.append(("one-of-paragraphs", float(any(each.count(Count.PROSE) for each in others))))
    return found + _held_signals(element) if element.pieces > 1 and not is_part else found


def _held_signals(element: Element) -> list[tuple[str, float]]:
    """What an element of several texts holds."""
    found = [("several-pieces", 1.0), ("pieces", math.log2(min(element.pieces, 16)) / 4)]
    found += [(name, 1.0) for name, lane in _HELD.items() if element.totals >> lane & LANE_MASK]
    if len([child for child in element.children if child.length and child.keys[0][0] != Rank.TAG]) > 1:
        found.append(("holds-named-parts", 1.0))
    return found


def _beside_title(element: Element, title: Element, inside: list[Element]) -> list[tuple[str, float]]:
    if element.holds(title) or title.holds(element):
        same = element.length == title.length
        return [("is-title" if same else "holds-title" if element.holds(title) else "within-title", 1.0)]
    first, second = (element, title) if element.index < title.index else (title, element)
    start = inside[0].index
    between = inside[max(0, first.end - start) : max(0, second.index - start)]
    side = "before" if first is element else "after"
    adjacent = not any(each.own and each.end <= second.index for each in between)
    return [(f"{side}-title", 1.0), (f"just-{side}-title", float(adjacent))]
