"""The other products that a product's page shows."""

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.survey.outline import Element
from pagefacts.learning.survey.totals import MONEY_SIGN, Totals

_LONGEST_NAME = 120
_BESIDE_THE_NAME = 30


def of_neighbours(totals: Totals) -> NDArray[np.bool_]:
    """For each element, whether it is in another product's teaser, or has no amounts but such teasers'."""
    inside, money = totals.in_teaser.copy(), totals.count("money")
    for link in totals.outline.elements if totals.headline.index else ():
        if link.tag == "a" and not inside[link.index] and (box := _lone_teaser(totals, link)):
            inside[box.index : box.end] = True
    running = np.concatenate([[0], np.cumsum(money * (inside & ~inside[totals.parents]))])
    theirs: NDArray[np.bool_] = inside | ((money > 0) & (running[totals.ends] - running[:-1] == money))
    return theirs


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
