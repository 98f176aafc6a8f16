"""Signals about a group's build, before any field is tried on it."""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

from pagefacts.learning.lists.groups import Group, is_named_as_record
from pagefacts.learning.lists.outline import Element, Outline
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.roles import Role
from pagefacts.learning.lists.totals import LANE_MASK, Count, count_in
from pagefacts.learning.model import Signals, Weights

_JUDGED = 8
_NEEDS = {
    "link": Count.LINKS,
    "picture": Count.IMAGES,
    "money": Count.MONEY,
    "date": Count.DATES,
    "number": Count.FIGURES,
}
_PLACES = {
    "margin": Place.MARGIN,
    "named-margin": Place.NAMED_MARGIN,
    "main": Place.MAIN,
    "hidden": Place.HIDDEN,
    "slider": Place.SLIDER,
    "quote": Place.QUOTE,
}
_APART = Place.MARGIN | Place.NAMED_MARGIN | Place.SLIDER | Place.MAIN
_HELD = [LANE_MASK << lane for lane in (Count.LINKS, Count.IMAGES, Count.HEADINGS, Count.MONEY, Count.DATES)]
_TELLING_TAGS = ("article", "li", "tr", "td", "p", "a", "section", "span", "ul")
_INNER_MERITS = ("same-build", "named-as-record", "one-parent")


def needs_of(roles: Sequence[Role]) -> list[int]:
    """What a record must hold for the required fields to be in it."""
    return list(dict.fromkeys(_NEEDS[role.family] for role in roles if role.required and role.family in _NEEDS))


def rough_rank(group: Group, needs: Sequence[int], leaves: int) -> float:
    """Cheap enough for every group; it only has to keep the right one among the first few dozen."""
    records, totals = group.records, group.totals
    size = len(records)
    spread = [records[place * (size - 1) // 4] for place in range(5)]
    held = 1.0
    sums = [each[0].totals if len(each) == 1 else sum([member.totals for member in each]) for each in spread]
    for need in needs:
        held *= 0.25 + 0.15 * len([each for each in sums if each >> need & LANE_MASK])
    pieces = (count_in(totals, Count.PIECES) + count_in(totals, Count.IMAGES) + count_in(totals, Count.LINKS)) / size
    place = spread[2][0].place
    region = 0.4 if place & Place.MARGIN else 0.7 if place & (Place.NAMED_MARGIN | Place.HIDDEN) else 1.0
    kinds = len({(each[0].tag, each[0].keys[0]) for each in spread})
    worth = math.log2(group.outermost + 0.5) * group.length**0.4 * min(1.0, pieces / leaves)
    return float(worth * held * region / kinds**0.3)


def build_signals(group: Group, outline: Outline, roles: Sequence[Role]) -> Signals:
    return outer_signals(group, outline, roles) | inner_signals(group, outline, roles)


def outer_signals(group: Group, outline: Outline, roles: Sequence[Role]) -> Signals:
    """From the group's size, place and totals."""
    size = len(group.records)
    records = [group.records[place] for place in group.sample(_JUDGED)]
    totals = [record[0].totals if len(record) == 1 else sum([each.totals for each in record]) for record in records]
    starts = [record[0] for record in records]
    places = [each.place for each in starts]
    anywhere, tag = reduce(or_, places), starts[len(starts) // 2].tag
    signals = {
        "size": math.log2(min(size, 256)) / 3,
        "single": float(size < 2),
        "pair": float(size < 3),
        "handful": float(size < 5),
        "run": float(group.span > 1),
        "long-run": float(group.span > 4),
        "above-headline": float(bool(outline.headline and group.records[-1][-1].end <= outline.headline.index)),
        "mixed-places": float(len({place & _APART for place in places}) > 1),
        f"tag-{tag if tag in _TELLING_TAGS else 'other'}": 1.0,
    }
    for name, bit in _PLACES.items():
        if anywhere & bit:
            signals[name] = (len([place for place in places if place & bit]) / len(places)) ** (1 + (name == "hidden"))
    signals |= _content_signals(group, totals, outline, roles) | _evenness_signals(totals)
    return {name: value for name, value in signals.items() if value}


def inner_signals(group: Group, outline: Outline, roles: Sequence[Role]) -> Signals:
    """From the elements in and around the records. Only the signals of `_INNER_MERITS` can speak for a group."""
    starts = [group.records[place][0] for place in group.sample(_JUDGED)]
    insides = [_inner_keys(start) for start in starts[:: 1 + len(starts) // 6]]
    usual = insides[len(insides) // 2]
    signals = {
        "same-build": sum([len(each & usual) / (len(each | usual) or 1) for each in insides]) / len(insides),
        "siblings-outside": _siblings_outside(group, starts, Count.LINKS in needs_of(roles)),
        "kin-outside": _kin_outside(group, starts, outline),
        "misaligned-run": float(_is_misaligned(group)),
        "links-stay": _links_stay(starts[len(starts) // 2]),
        "mixed-depths": float(len({_parents_key(each) for each in starts}) > 1),
    } | _naming_signals(group, starts)
    return {name: value for name, value in signals.items() if value}


def most_from_inner_signals(weights: Weights) -> float:
    return sum([max(0.0, weights.get(name, 0.0)) for name in _INNER_MERITS])


def _content_signals(group: Group, totals: list[int], outline: Outline, roles: Sequence[Role]) -> Signals:
    def holding(what: int, least: int = 1) -> float:
        return sum([each >> what & LANE_MASK >= least for each in totals]) / len(totals)

    def page_share(what: int) -> float:
        return min(1.0, count_in(group.totals, what) / (count_in(outline.content_totals, what) or 1))

    needs = needs_of(roles)
    size, length = len(group.records), group.length or 1
    pieces = sorted([count_in(each, Count.PIECES) for each in totals])[len(totals) // 2]
    texts = sum(role.family not in ("link", "picture") for role in roles) or 1
    wants_prose = any(role.concept in ("body", "description") for role in roles)
    text_share, met = page_share(Count.TEXT), [holding(need) for need in needs] or [1.0]
    signals = {
        "text-share": text_share,
        "text-share-root": math.sqrt(text_share),
        "link-density": count_in(group.totals, Count.LINK_TEXT) / length,
        "short-records": float(length < 25 * size),
        "one-piece": float(pieces <= 1),
        "too-few-pieces": max(0.0, 1 - pieces / texts),
        "many-pieces": min(2.0, max(0.0, math.log2((pieces or 1) / (4 * texts + 4)))),
        "one-heading": holding(Count.HEADINGS) - holding(Count.HEADINGS, 2),
        "many-headings": holding(Count.HEADINGS, 3),
        "heading-share": page_share(Count.HEADINGS),
        "has-image": holding(Count.IMAGES),
        "has-link": holding(Count.LINKS),
        "prose-wanted" if wants_prose else "prose-unwanted": holding(Count.PROSE),
        "least-need": min(met),
        "mean-need": sum(met) / len(met),
    }
    for need in needs:
        if need in (Count.MONEY, Count.DATES):
            signals["need-share"] = page_share(need)
            signals["need-repeats"] = holding(need, 5)
    return signals


def _evenness_signals(totals: list[int]) -> Signals:
    lengths = sorted([each & LANE_MASK for each in totals])
    middle = lengths[len(lengths) // 2] or 1
    builds = [[not each & lane for lane in _HELD] for each in totals]
    return {
        "same-contents": max(map(builds.count, builds)) / len(totals),
        "has-giant": float(lengths[-1] > 6 * middle),
        "has-dwarfs": sum([5 * length < middle for length in lengths]) / len(lengths),
        "equal-lengths": 1 - len(set(lengths)) / len(lengths),
    }


def _is_misaligned(group: Group) -> bool:
    """Runs that start a step late leave their like before the first, and come up short in the last."""
    first, last = group.records[0], group.records[-1]
    earlier = [each for each in (first[0].parent or first[0]).children[:50] if each.end == first[0].index]
    return len(last) < len(first) and bool(earlier) and earlier[0].keys == first[-1].keys


def _links_stay(record: Element) -> float:
    """Whether all its links lead back to this page, as a filter's do."""
    links = record.node.css("a") if 0 < record.count(Count.LINKS) < 3 else []
    return float(bool(links) and all((link.attrs.get("href") or "#")[0] in "?#" for link in links))


def _parents_key(element: Element) -> tuple[str, str]:
    parent = element.parent or element
    return parent.keys[0][1], (parent.parent or parent).tag


def _siblings_outside(group: Group, starts: list[Element], linked: bool) -> float:
    """The share of look-alikes under the same parent that the group leaves out."""
    usual = starts[len(starts) // 2]
    if usual.parent is None or group.span > 1:
        return 0.0
    pieces = usual.pieces
    siblings = usual.parent.children[:100]
    members = {record[0].index for record in group.records}
    alike = [
        each.index in members
        for each in siblings
        if each.tag == usual.tag and 2 * each.pieces > pieces and (each.count(Count.LINKS) or not linked)
    ]
    return math.sqrt(alike.count(False) / len(alike)) if alike else 0.0


def _kin_outside(group: Group, starts: list[Element], outline: Outline) -> float:
    """The share of the page's records that the group leaves out, going by the rarest name that its own all hold."""
    first, middle, last = (
        [each.keys[0][1] for each in outline.elements[start.index + 1 : min(start.end, start.index + 40)]]
        for start in (starts[0], starts[len(starts) // 2], starts[-1])
    )
    size = len(group.records)
    once = {key for key in set(first) if first.count(key) == 1}
    if not first == middle == last:
        once = {key for key in once if middle.count(key) == last.count(key) == 1}
    totals = sorted([outline.key_counts[key] for key in once])
    totals = [total for total in totals if total >= size]
    return math.sqrt(1 - size / totals[len(totals) // 3]) if totals else 0.0


def _inner_keys(element: Element) -> set[str]:
    found: set[str] = set()
    level = element.children[:8]
    for _ in range(3):
        found.update([child.keys[0][1] for child in level])
        level = [inner for child in level for inner in child.children[:4]][:12]
    return found


def _naming_signals(group: Group, starts: list[Element]) -> Signals:
    middle = starts[len(starts) // 2]
    inner = middle.children[0] if len(middle.children) == 1 else middle
    parents = {id(record[0].parent) for record in group.records}
    pairs = pairwise(group.records) if group.outermost < len(group.records) else ()
    nested = sum([before[-1].end > after[0].index for before, after in pairs])
    return {
        "named-as-record": float(is_named_as_record(middle) or is_named_as_record(inner)),
        "one-parent": float(len(parents) == 1),
        "own-parents": float(len(parents) == len(group.records) > 1),
        "nested": nested / len(group.records),
    }
