"""What a selector can say of some elements that stand in one place."""

import re
from collections.abc import Iterator, Sequence

from pagefacts.learning.survey.keys import Key, Rank
from pagefacts.learning.survey.outline import Element, Outline, inner_of
from pagefacts.plans.locating.css import identifier, quoted

_WORDS = re.compile(r"[^\W\d_]{2,}(?: [^\W\d_]+){0,3}")


def shared_keys(elements: Sequence[Element]) -> list[Key]:
    distinct = dict.fromkeys(element.keys for element in elements)
    return [key for key in elements[0].keys if all(key in keys for keys in distinct)]


def named_keys(elements: Sequence[Element]) -> list[str]:
    return [key for rank, key in shared_keys(elements) if rank < Rank.CHAIN]


def step(elements: Sequence[Element]) -> str:
    """A durable name if the elements share one, else their tag with what classes they share."""
    shared = shared_keys(elements)
    if shared and shared[0][0] < Rank.CHAIN:
        return shared[0][1]
    tag = next((key for rank, key in shared if rank == Rank.TAG), "")
    return tag + "".join([key for rank, key in shared if rank > Rank.TAG][:4]) or "*"


def parents(outline: Outline, elements: Sequence[Element]) -> list[Element]:
    return list({each.above: outline.parent(each) for each in elements}.values())


def position(outline: Outline, elements: Sequence[Element]) -> str:
    """A step that counts siblings of one tag, from whichever end the elements agree on."""
    tag, places = elements[0].tag, []
    if not all(each.index for each in elements):
        return step(elements)
    for element in elements[:12]:
        alike = [each for each in outline.parent(element).children if each.tag == element.tag]
        places.append((alike.index(element) + 1, len(alike) - alike.index(element)))
    forward, backward = map(set, zip(*places, strict=True))
    if any(each.tag != tag for each in elements) or forward == backward == {1}:
        return step(elements)
    if len(forward) == 1:
        return identifier(tag) + (":first-of-type" if forward == {1} else f":nth-of-type({forward.pop()})")
    if len(backward) == 1:
        return identifier(tag) + (":last-of-type" if backward == {1} else f":nth-last-of-type({backward.pop()})")
    return step(elements)


def saying(outline: Outline, element: Element, text: str = "") -> Iterator[str]:
    """A step for a heading or a label, by the words that it opens with."""
    if found := _WORDS.search((text or outline.text_of(element, 80))[:80]):
        contains = f":lexbor-contains({quoted(found[0])})"
        yield identifier(element.tag) + (
            contains if inner_of(element) is element and element.own else f":has({contains})"
        )


def before(outline: Outline, element: Element) -> Element | None:
    siblings = outline.parent(element).children
    return siblings[at - 1] if element.index and (at := siblings.index(element)) else None
