"""What a price box's markup says of each piece of its text: struck out, former, current, an aside or hidden."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from pagefacts.page.notes import HIDING_CLASSES, is_note
from pagefacts.page.text import (
    BLOCK_TAGS,
    HEADING_TAGS,
    SILENT_TAGS,
    add_decimal_point,
    holds_cents,
    names_screen_reader,
)
from pagefacts.values.patterns import lazy
from pagefacts.values.taxes import tax_in_name

_MOST_PIECES = 1500
# Each element's text is read whole, so that of a deep box is read many times over.
_MOST_CHARACTERS = 100_000


class Mark:
    """Bits for what a page says of an amount."""

    FORMER = 1
    STRUCK = 2
    CURRENT = 4
    ASIDE = 8
    """A saving, a fee, an instalment, or a price per unit or for members only."""
    HIDDEN = 16
    WITH_TAX = 32
    WITHOUT_TAX = 64


_TENSE = Mark.FORMER | Mark.CURRENT
_SPACES = lazy(r"\s+")
_CLASS_MARKS = (
    (Mark.STRUCK, r"strike|line-?through|crossed|barre|slashed"),
    (Mark.FORMER, r"\b(?:old|was|compare|comp|regular|original|orig|rrp|msrp|uvp|retail|previous|before|list price)\b"),
    (Mark.CURRENT, r"\b(?:sales?|special|now|current|final|new|promo|reduced|discounted|offer)\b"),
    (
        Mark.ASIDE,
        r"\b(?:save|savings?|unit|per|monthly|installments?|financ\w+|shipping|ship|member|loyalty|vip|eco)\b",
    ),
)
_ENDS_AMOUNT = lazy(r"\d ?[^\d\s.,]{0,3}$")
_HIDING_STYLE = lazy(r"display\s*:\s*none")


def marked_pieces(box: LexborNode) -> tuple[list[str], list[int]]:
    """The box's text in pieces, and for each what the elements around it say."""
    pieces: list[str] = []
    marks: list[int] = []
    resume: list[tuple[LexborNode | None, int, bool]] = []
    node, mark = box.first_child, marks_of(box.tag, box.attributes) & Mark.STRUCK
    budget = _MOST_CHARACTERS
    while len(pieces) < _MOST_PIECES and budget > 0:
        if node is None:
            if not resume:
                break
            node, mark, ends_line = resume.pop()
            if ends_line and node is not None:
                pieces.append("\n")
                marks.append(mark)
            continue
        if (text := node.text_content) is not None:
            pieces.append(_SPACES.sub(" ", text) if text.strip() else " ")
            marks.append(mark)
        elif (tag := node.tag) == "br":
            pieces.append(" ")
            marks.append(mark)
        elif node.is_element_node and (text := node.text(strip=True)) and tag not in SILENT_TAGS:
            attributes, budget = node.attributes, budget - len(text)
            is_noted = tag == "sup" and is_note(node, pieces[-1] if pieces else "")
            if not is_noted and not names_screen_reader(attributes.get("class")):
                own = marks_of(tag, attributes)
                if len(text) == 2 and holds_cents(node, pieces):
                    add_decimal_point(pieces)
                    del marks[len(pieces) :]
                elif tag in BLOCK_TAGS:
                    pieces.append("\n")
                elif own or (
                    pieces
                    and not _is_raised_cents(tag, text)
                    and _starts_amount(text)
                    and _ENDS_AMOUNT.search(pieces[-1])
                ):
                    pieces.append(" ")
                marks += [mark] * (len(pieces) - len(marks))
                resume.append((node.next, mark, tag in HEADING_TAGS or tag == "p"))
                # What an element says of itself outranks what its wrapper, such as `price--on-sale`, says of all.
                node, mark = node.first_child, own | (mark & ~_TENSE if own & _TENSE else mark)
                continue
        node = node.next
    return pieces, marks


def _is_raised_cents(tag: str | None, text: str) -> bool:
    """The `€95` of `24€95`."""
    return tag in ("sup", "small") and len(text) == 3 and text[0] == "€" and text[1:].isdigit()


def _starts_amount(text: str) -> bool:
    return len(text) > 2 and text[0] not in ".,"


def marks_of(tag: str | None, attributes: dict[str, str | None]) -> int:
    mark = Mark.STRUCK if tag in ("s", "del", "strike") else 0
    if not attributes:
        return mark
    mark |= _marks_of_names(f"{attributes.get('class') or ''} {attributes.get('data-testid') or ''}"[:400])
    style = attributes.get("style") or ""
    if "line-through" in style:
        mark |= Mark.STRUCK
    if "hidden" in attributes or (style and _HIDING_STYLE.search(style)):
        mark |= Mark.HIDDEN
    return mark


@lru_cache(maxsize=4096)
def _marks_of_names(names: str) -> int:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_|(?<!line)-", " ", names).lower()
    mark = sum(mark for mark, pattern in _CLASS_MARKS if re.search(pattern, spaced))
    mark |= {True: Mark.WITH_TAX, False: Mark.WITHOUT_TAX, None: 0}[tax_in_name(names)]
    if mark & Mark.FORMER and mark & Mark.CURRENT:
        mark &= ~Mark.CURRENT
    return mark | (Mark.HIDDEN if HIDING_CLASSES & set(names.split()) else 0)
