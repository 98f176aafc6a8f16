"""What an element holds, counted in the lanes of one integer, so that adding a child to its parent is one addition."""

import re

from pagefacts.page.text import HEADING_TAGS

_LANE_BITS = 26
LANE_MASK = (1 << _LANE_BITS) - 1
_LONG_TEXT = 80


class Count:
    """Where each lane starts. Not an enum, whose members take several times as long to look up."""

    TEXT = 0
    LINK_TEXT = _LANE_BITS
    PIECES = 2 * _LANE_BITS
    LINKS = 3 * _LANE_BITS
    IMAGES = 4 * _LANE_BITS
    HEADINGS = 5 * _LANE_BITS
    MONEY = 6 * _LANE_BITS
    DATES = 7 * _LANE_BITS
    FIGURES = 8 * _LANE_BITS
    PROSE = 9 * _LANE_BITS
    CONTROLS = 10 * _LANE_BITS


_PIECE, _MONEY, _DATE = 1 << Count.PIECES, 1 << Count.MONEY, 1 << Count.DATES
_FIGURE, _PROSE = 1 << Count.FIGURES, 1 << Count.PROSE
_LINKED = (1 << Count.LINK_TEXT) + 1
TAG_TOTALS = {"a": 1 << Count.LINKS, "img": 1 << Count.IMAGES, "time": _DATE}
TAG_TOTALS |= dict.fromkeys(HEADING_TAGS, 1 << Count.HEADINGS)
TAG_TOTALS |= dict.fromkeys(("button", "input", "select", "label"), 1 << Count.CONTROLS)
_DIGIT = re.compile(r"[\d$€£¥₹]")
_MONEY_SIGN = re.compile(r"[$€£¥₹₽₩₺₪円元]|\b(?:USD|EUR|GBP|CHF|kr|zł|Kč|Ft$|lei|Rs|руб|грн)\b")
_DATE_SIGN = re.compile(
    r"\d[./-]\d\d?[./-]\d|\b(?:19|20)\d\d\b|\d:\d\d|\b(?:ago|vor|hace|il y a)\b|^\d+ ?(?:[hdwy]|mo|yr)$"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d",
    re.IGNORECASE,
)


def count_in(totals: int, lane: int) -> int:
    return totals >> lane & LANE_MASK


def text_totals(text: str, is_linked: int) -> int:
    length = len(text)
    if length > _LONG_TEXT:
        length = len(" ".join(text.split()))
    totals = (length * _LINKED if is_linked else length) + _PIECE
    if length > _LONG_TEXT:
        return totals + _PROSE
    if _DIGIT.search(text):
        totals += _FIGURE + (_MONEY if _MONEY_SIGN.search(text) else _DATE if _DATE_SIGN.search(text) else 0)
    return totals
