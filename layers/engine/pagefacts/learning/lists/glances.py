"""A glance at a text in one record, which says how well it could score at best. Most need no closer look."""

from functools import lru_cache
from typing import NamedTuple

from pagefacts.learning.lists.landmarks import Landmarks
from pagefacts.learning.lists.naming import names_of
from pagefacts.learning.lists.option_signals import held_signals
from pagefacts.learning.lists.options import Option
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.roles import Role
from pagefacts.learning.lists.shapes import has_shape, is_shaped
from pagefacts.learning.lists.value_signals import length_class, spread_signals
from pagefacts.learning.model import Signals, weigh
from pagefacts.vocabulary import concepts_named_by, concepts_of, words

_MOST_TWINS = 6
_SHORT_TEXT = 40
# What a closer look has been seen to add to a glance's score, with and without a word that points to the field.
_GAIN_IF_NAMED = 11.0
_GAIN = 5.5


class Glance(NamedTuple):
    signals: Signals
    said: frozenset[str]
    """The words on and beside the value, and the concepts that they point to."""
    text: str


def ceiling(role: Role, glance: Glance) -> float:
    signals, said, text = glance
    weights = role.weights
    score = weigh(signals, weights) + (_GAIN if role.cues.isdisjoint(said) else _GAIN_IF_NAMED)
    if role.required:
        score += weights["required-coverage"] * signals["coverage"]
    if has_shape(role.concept) and is_shaped(role.concept, text):
        score += weights["shape-fits"]
    return score


def glance_at(option: Option, landmarks: Landmarks) -> Glance:
    placed, texts = option.stands_for or option, option.texts
    text = texts[len(texts) // 2]
    number, lengths = option.raws.index(text), sorted(map(len, texts))
    signals = spread_signals(option.raws)
    signals["bias"] = signals[length_class(lengths[len(lengths) // 2])] = 1.0
    if placed.part:
        signals["part"] = 1.0
    elif placed.accessor.startswith("attr"):
        signals["attribute"] = 1.0
    if lengths[-1] < _SHORT_TEXT and not any(map(str.isalpha, "".join(texts))):
        signals["no-letters"] = 1.0
    element = placed.elements[number]
    chain = element.text_holders() if element else []
    if chain:
        signals |= _element_signals(placed, number, chain, landmarks)
    return Glance(signals, _said(placed, number, chain, text), text)


def _element_signals(option: Option, number: int, chain: list[Element], landmarks: Landmarks) -> Signals:
    element, inner, title = chain[0], chain[-1], landmarks.titles[number]
    signals = {"in-heading": 1.0} if inner.place & Place.HEADING else {}
    if option.part or option.column.kind == "label":
        return signals
    if title and element.holds(title):
        signals["is-title" if element.length == title.length else "holds-title"] = 1.0
    if option.accessor == "text":
        record = landmarks.sample.records[number]
        signals["text-share"] = min(1.0, inner.length / (sum([each.length for each in record]) or 1))
        if inner.pieces > 1 and all(each.pieces > 1 for each in option.elements if each):
            signals.update(held_signals(inner))
    return signals


def _said(option: Option, number: int, chain: list[Element], text: str) -> frozenset[str]:
    found = [names_of(each)[1] for each in chain]
    if len(text) < _SHORT_TEXT:
        found.append(frozenset(words(text)))
    for twin in (option, *option.twins[:_MOST_TWINS]):
        if (other := twin.elements[number]) is not None and other not in chain:
            found.append(names_of(other)[1])
        if twin.column.label or twin.said or twin.accessor.startswith("attr:data-"):
            found.append(frozenset(words(f"{twin.column.label} {twin.said} {twin.accessor[9:]}")))
    return frozenset().union(*map(_with_concepts, found))


@lru_cache(maxsize=8192)
def _with_concepts(found: frozenset[str]) -> frozenset[str]:
    return found.union(*map(concepts_of, found), *map(concepts_named_by, found))
