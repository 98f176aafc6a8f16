"""The current and the former price among all the amounts of a price box."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pagefacts.plans.accessors.price_marks import Mark, marked_pieces, marks_of
from pagefacts.values import Number, find_numbers
from pagefacts.values.bounds import with_its_bound
from pagefacts.values.negatives import is_marked_negative
from pagefacts.values.patterns import lazy
from pagefacts.values.prices import is_free
from pagefacts.values.taxes import fitting_tax, taxes_of

_LONGEST_BOX = 1500
_REACH = 28
_DEEPEST_CUT = 0.15

_BEFORE = (
    (
        Mark.ASIDE,
        r"\b(?:save|savings?|extra|shipping|delivery|over|coupon|rebate|members?(?: price| pay)?|charges|deposit"
        r"|économisez|économie|dont|livraison|sparen|spare|ersparnis|kaution|nebenkosten|versand|zzgl|plus|ahorras?|ahorro|envío"
        r"|risparmi\w*|includes|of which|davon|(?:payments?|installments?) of|\d+ ?x)(?: up to)?\W*$",
    ),
    (
        Mark.FORMER,
        r"\b(?:was|reg|regular(?:ly)?|list|msrp|rrp|srp|retail|orig(?:inal(?:ly)?)?|compared? (?:at|to)|value|uvp|statt"
        r"|vorher|avant|au lieu de|antes|pvp|anziché)(?: price)?(?: was)?\W*$",
    ),
    (Mark.CURRENT, r"\b(?:now|sale|special|our|your|jetzt|nur|maintenant|ahora)(?: price)?\W*$"),
)
_ASIDE_AFTER = lazy(
    r"[^\w\n]{0,3}(?:off\b|savings?\b|shipping\b|delivery\b|taxes\b|versand"
    r"|de réduction|rabatt|de descuento|(?:for |with )?members?\b)"
    r"|\*?\s?(?:/|per |par |pro |al |a )\s?(?:mo\b|mth|month|mois|monat|mes\b|\d*\s?(?:kg|g|l|ml|oz|lb|fl|sq|m²|ct)\b)",
    re.IGNORECASE,
)
_RANGE_OR_TAX = lazy(r"^\s*(?:[-–—~]|to|à|bis|a)\s*$|\b(?:vat|tax|gst|ht|ttc|mwst|iva|btw)\b", re.IGNORECASE)
_PLAIN_AMOUNT = lazy(r"[$£€][\d,]+\.\d\d|[\d.]+,\d\d\s?€")
_WORD_BETWEEN_WORDS = lazy(r" ?(?:Ft|FT|ft)\.? [A-Za-z]{3}")
_RANGE_OPENING = lazy(r"(?<![\w.,])\d[\d.,]*+[kK]? ?[-–—] ?$")
_RANGE_CLOSING = lazy(r" ?(?:[-–—~]|to|à|bis) ?[$€£]? ?\d[\d.,]*+[kK]?+(?! ?%)(?: ?€)?")
_CENTS_AFTER_SIGN = lazy(r"(?<=\d)€\d\d(?![\d.,]| ?€)")


class Amount(NamedTuple):
    text: str
    value: float
    marks: int
    variant: bool
    """Whether it is the far end of a range, or the amount before it with or without tax."""
    with_tax: bool | None


class PriceBoxes:
    """Reads each box of one page once, though both the current and the former price come from it."""

    def __init__(self) -> None:
        self._amounts: dict[int, list[Amount]] = {}
        self._by_content: dict[tuple[object, ...], list[Amount]] = {}

    def current(self, box: LexborNode) -> str | None:
        if (plain := _lone_amount(box)) is not None:
            return plain
        own = _by_tax(self._amounts_in(box), _current)
        if own is None and is_free(text := box.text_lexbor().strip()):
            return text
        if own and own.endswith(" without tax") and " with tax" not in own and box.parent is not None:
            # What a consumer pays may stand in the next box.
            both = _by_tax(self._amounts_in(box.parent), _current) or ""
            return both if both.endswith(f" with tax, {own}") and len(self._amounts_in(box.parent)) == 2 else own
        return own

    def former(self, box: LexborNode) -> str | None:
        return _by_tax(self._amounts_in(box), _former) if _lone_amount(box) is None else None

    def _amounts_in(self, box: LexborNode) -> list[Amount]:
        if box.mem_id not in self._amounts:
            pieces, marks = marked_pieces(box)
            # A list repeats its prices.
            if (content := (*pieces, *marks)) not in self._by_content:
                self._by_content[content] = _amounts_among(pieces, marks)
            self._amounts[box.mem_id] = self._by_content[content]
        return self._amounts[box.mem_id]


def current_price(box: LexborNode) -> str | None:
    return PriceBoxes().current(box)


def former_price(box: LexborNode) -> str | None:
    return PriceBoxes().former(box)


def _lone_amount(box: LexborNode) -> str | None:
    """The usual box, whose whole text is one amount with its cents in plain sight, needs no closer look."""
    text = box.text_lexbor().strip()
    return text if len(text) < 16 and _PLAIN_AMOUNT.fullmatch(text) and not _is_struck(box, text) else None


def _is_struck(box: LexborNode, text: str) -> bool:
    node = box
    while not marks_of(node.tag, node.attributes) & Mark.STRUCK:
        for child in node.iter():
            if child.is_element_node and text in child.text_lexbor():
                node = child
                break
        else:
            return False
    return True


def _by_tax(amounts: list[Amount], choose: Callable[[list[Amount]], Amount | None]) -> str | None:
    """Where a box speaks of tax, both prices are kept with that said, since the field decides which it wants."""
    taxes = [each.with_tax for each in amounts]
    if taxes.count(None) == len(taxes):
        chosen = choose(amounts)
        return chosen.text if chosen else None
    texts = []
    for wanted in (True, False):
        places = fitting_tax([each.value for each in amounts], taxes, wanted)
        if chosen := choose(
            [amounts[at]._replace(variant=False) for at in places] if len(places) < len(amounts) else amounts
        ):
            texts.append(f"{chosen.text} {'with' if wanted else 'without'} tax")
    return ", ".join(texts) or None


def _current(amounts: list[Amount]) -> Amount | None:
    if len(amounts) == 1 and not amounts[0].marks:
        return amounts[0]
    standing = [each for each in amounts if not each.marks & Mark.STRUCK]
    prices = [each for each in standing if not each.marks & Mark.ASIDE]
    if not prices:
        # A box with one amount holds the price, even if that is by the month or by the kilo.
        return standing[0] if len(standing) == 1 and not standing[0].marks & Mark.FORMER else None
    prices = [each for each in prices if not each.marks & Mark.FORMER] or prices
    prices = [each for each in prices if each.value >= 0] or prices
    prices = [each for each in prices if not each.variant] or prices
    if len(prices) > 1 and prices[1].value < _DEEPEST_CUT * prices[0].value and not prices[1].marks & Mark.CURRENT:
        # So small a second amount is a fee or a deposit, not the first one reduced.
        return prices[0]
    return min(prices[:2], key=lambda each: (not each.value, not each.marks & Mark.CURRENT, each.value))


def _former(amounts: list[Amount]) -> Amount | None:
    current = _current(amounts)
    if current is None:
        return None
    higher = [each for each in amounts if each.value > current.value and not each.marks & Mark.ASIDE]
    marked = [each for each in higher if each.marks & (Mark.FORMER | Mark.STRUCK)]
    chosen = marked or [each for each in higher if not each.variant and len(amounts) <= 3]
    return chosen[0] if chosen else None


def amounts_in(box: LexborNode) -> list[Amount]:
    return _amounts_among(*marked_pieces(box))


def _amounts_among(pieces: list[str], marks: list[int]) -> list[Amount]:
    ends, text = list(accumulate(map(len, pieces))), "".join(pieces)
    numbers = [number for number in find_numbers(text[:_LONGEST_BOX].replace("\n", " ")) if not number.percent]
    numbers = [number for number in numbers if _is_money(text, number, len(numbers))]
    amounts: list[Amount] = []
    previous_end = 0
    for number, with_tax in zip(numbers, taxes_of(text[:_LONGEST_BOX], numbers), strict=True):
        if number.start < previous_end:
            continue
        start, end = _with_currency(text, number.start, number.end, number.currency, previous_end)
        if number.value < 0:
            start -= next((len(minus) for minus in ("-", "−", "–", "− ") if text.endswith(minus, 0, start)), 0)
        end += 2 * bool(_CENTS_AFTER_SIGN.match(text, end - 1))
        before, after = text[max(previous_end, start - _REACH) : start], text[end : end + _REACH]
        mark, shown, variant = marks[bisect_right(ends, number.end - 1)], text[start:end], False
        # The whole of a range is kept, since the field decides which end it wants.
        if before.strip():
            mark |= said_before(before)
            variant = bool(amounts and _RANGE_OR_TAX.search(before))
            if opening := _RANGE_OPENING.search(before):
                shown = opening[0] + shown
        if after.strip():
            if _ASIDE_AFTER.match(after):
                mark |= Mark.ASIDE
            if closing := _RANGE_CLOSING.match(after):
                shown += closing[0]
        if len(numbers) == 1 and (before.strip() or after.strip()):
            shown = text if is_marked_negative(" ".join(text.split())) else with_its_bound(before, shown, after)
        if with_tax is None and mark & (Mark.WITH_TAX | Mark.WITHOUT_TAX):
            with_tax = bool(mark & Mark.WITH_TAX)
        amounts.append(Amount(" ".join(shown.split()), number.value, mark, variant, with_tax))
        previous_end = end
    return [each for each in amounts if not each.marks & Mark.HIDDEN] or amounts


def _is_money(text: str, number: Number, among: int) -> bool:
    if not number.currency:
        # Where a style sheet draws some of the signs, a box of nothing but figures still holds amounts.
        return among < 4 and _is_bare_amount(text, number)
    # In `6 Ft cable` the word only looks like a currency.
    return not (number.currency.isalpha() and _WORD_BETWEEN_WORDS.match(text, number.end))


def _is_bare_amount(text: str, number: Number) -> bool:
    return bool(number.decimal_mark) and text[number.end - 3] in ".," and not any(map(str.isalpha, text[:80]))


def _with_currency(text: str, start: int, end: int, currency: str, floor: int) -> tuple[int, int]:
    if currency in text[start:end]:
        return start, end
    before = text.rfind(currency, max(floor, start - len(currency) - 3), start)
    if before >= 0:
        return before, end
    after = text.find(currency, end, end + len(currency) + 3)
    return start, end if after < 0 else after + len(currency)


@lru_cache(maxsize=1024)
def said_before(text: str) -> int:
    lowered = text.lower()
    return next((mark for mark, pattern in _BEFORE if re.search(pattern, lowered)), 0)
