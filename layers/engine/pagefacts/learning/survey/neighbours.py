"""What a page about one thing shows of other things: related items, teasers and the basket."""

import re

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.survey.outline import Element
from pagefacts.learning.survey.totals import MONEY_SIGN, Totals
from pagefacts.page.text import HEADING_TAGS
from pagefacts.semantics.table import table

_LONGEST_NAME = 120
_BESIDE_THE_NAME = 30
_PLAINLY = 0.5
_MOST_HEADINGS = 200
_BASKET = re.compile(r"(?:mini|header)[_-]?(?:cart|basket)|(?:cart|basket)[_-]?(?:total|summary)", re.IGNORECASE)


def under_related(totals: Totals) -> NDArray[np.bool_]:
    """For each element, whether a heading such as "You may also like" stands over it."""
    under = np.zeros(len(totals.ends), np.bool_)
    for heading in totals.headings[:_MOST_HEADINGS] if totals.headline.index else ():
        if heading.index > totals.headline.index and heading.tag in HEADING_TAGS and _heads_others(totals, heading):
            holder, end = totals.outline.parent(heading), _end_of_section(totals, heading)
            is_whole = (holder.start, holder.end) == (heading.start, end)
            under[holder.index if is_whole else heading.index : end] = True
    return under


def with_others_amounts(totals: Totals, related: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For each element, whether it is in another product's teaser, or has no amounts but such teasers'."""
    inside, money = totals.in_teaser | related, totals.count("money")
    for each in totals.outline.elements if totals.headline.index else ():
        if each.tag == "a" and not inside[each.index] and (box := _lone_teaser(totals, each)):
            inside[box.index : box.end] = True
        elif money[each.index] and _BASKET.search(each.attrs.get("class") or "") and not _holds_headline(totals, each):
            inside[each.index : each.end] = True
    in_teasers = totals.below((money * (inside & ~inside[totals.parents])).astype(np.int64))
    theirs: NDArray[np.bool_] = inside | ((money > 0) & (in_teasers == money))
    return theirs


def _holds_headline(totals: Totals, element: Element) -> bool:
    return element.index <= totals.headline.index < element.end


def _heads_others(totals: Totals, heading: Element) -> bool:
    likeness = table().concepts @ table().vector(totals.outline.text_of(heading, _LONGEST_NAME))
    return table().concept_names[int(likeness.argmax())] == "related" and likeness.max() > _PLAINLY


def _end_of_section(totals: Totals, heading: Element) -> int:
    holder = totals.outline.parent(heading)
    later = (each for each in holder.children if each.index > heading.index and each.tag in HEADING_TAGS)
    return next((each.index for each in later if each.tag <= heading.tag), holder.end)


def _lone_teaser(totals: Totals, link: Element) -> Element | None:
    """A name that leads to another page, then little but an amount, in a section apart from the headline's."""
    outline, box = totals.outline, link
    while box.index and box.stop == link.stop and box.start == link.start:
        box = outline.parent(box)
    if box.start != link.start or box.stop - link.stop > _BESIDE_THE_NAME or not totals.count("money")[box.index]:
        return None
    name, section = outline.text_of(link, _LONGEST_NAME), outline.parent(box)
    is_elsewhere = (link.attrs.get("href") or "#")[0] not in "#?j"
    is_apart = section.index > totals.headline.index
    return box if is_elsewhere and is_apart and " " in name and not MONEY_SIGN.search(name) else None
