"""What a page that sells something shows without naming it: amounts, stock, stars and pictures."""

import re
from collections.abc import Iterator
from itertools import islice

from pagefacts.learning.detail.candidates import Search, Spot
from pagefacts.learning.detail.finders.hinted import hinted_elements
from pagefacts.learning.detail.landmarks import key_of
from pagefacts.learning.detail.wants import Want
from pagefacts.learning.lists.places import Place
from pagefacts.plans.parts import THEN
from pagefacts.plans.prices import current_price
from pagefacts.schema import Field, Kind
from pagefacts.values import find_numbers, read_value

_DIGIT = re.compile(r"\d")
_OUT_OF = re.compile(
    r"(?<![\d/.,])(?:10|\d)(?:[.,]\d{1,2})? ?(?:(?:/|out of|sur|von|de|su) ?(?:5|10)(?![\d/])|stars?\b|★)"
)
_CODE = re.compile(r"(# ?)?[A-Z\d][A-Z\d./_-]{4,24}")
_IN_STOCK = Field("in_stock", "in_stock", Kind.BOOLEAN)
_LONGEST_LINE = 160
_LONGEST_STATUS = 70
_MOST_LINES = 400
_MOST_SPOTS = 30


def amount_spots(search: Search, want: Want) -> Iterator[Spot]:
    yield from islice(_amounts(search, "price" if want.role == "price" else "amount"), _MOST_SPOTS)


def stock_spots(search: Search, _want: Want) -> Iterator[Spot]:
    survey = search.survey
    for start, line in _short_lines(search, _LONGEST_STATUS):
        if any(_speaks_of_stock(search, side) for side in line.split(":")):
            element = survey.around(start, start + len(line))
            button = next((each for each in survey.wrappers(element) if each.tag == "button"), None)
            if button or not element.place & Place.CONTROL:
                yield Spot(button, "enabled-text", signals={"button": 1.0}) if button else Spot(element, at=start)
    for control in search.landmarks.nearest(survey.by_tag.get("input", []), _MOST_SPOTS):
        if control.attrs.get("type") == "submit":
            yield Spot(control, "enabled-text", signals={"button": 1.0})


def code_spots(search: Search, _want: Want) -> Iterator[Spot]:
    """A code that stands alone, with a `#` before it or with its twin in the page's address."""
    survey, marks = search.survey, search.landmarks
    address, first = key_of(marks.address), survey.piece_at(marks.start)
    for piece in survey.pieces[max(0, first - _MOST_SPOTS) : first + 4 * _MOST_SPOTS]:
        found = _CODE.fullmatch(piece.text)
        is_code = survey.size(piece.holder) == len(piece.text) and len(_DIGIT.findall(piece.text[:30])) > 2
        if found and is_code and (found[1] or key_of(piece.text) in address):
            yield Spot(piece.holder, part="after:#" if found[1] else "", signals={"lone_code": 1.0})


def choice_spots(search: Search, want: Want) -> Iterator[Spot]:
    """A line near the headline that is one of the field's own choices."""
    for start, line in _short_lines(search, _LONGEST_STATUS):
        if read_value(line, want.field, search.context) is not None:
            yield Spot(search.survey.around(start, start + len(line)), signals={"a_choice": 1.0})


def rating_spots(search: Search, want: Want) -> Iterator[Spot]:
    survey = search.survey
    for element in hinted_elements(search, want):
        for name in ("aria-label", "title", "alt"):
            if said := element.attrs.get(name):
                yield Spot(element, f"attr:{name}", signals={"out_of": float(bool(_OUT_OF.search(said[:200])))})
        yield Spot(element, "stars", signals={"drawn": 1.0})
    for start, line in _short_lines(search, _LONGEST_STATUS):
        if found := _OUT_OF.search(line):
            element = survey.around(start + found.start(), start + found.end())
            yield Spot(element, signals={"out_of": 1.0}, at=start + found.start())


def picture_spots(search: Search, _want: Want) -> Iterator[Spot]:
    headline = search.landmarks.headline.index
    pictures = [each for each in search.survey.by_tag.get("img", ()) if "nav" not in search.landmarks.zones(each)]
    for picture in sorted(pictures, key=lambda each: abs(each.index - headline))[:_MOST_SPOTS]:
        yield Spot(picture, "image")


def contact_spots(search: Search, want: Want) -> Iterator[Spot]:
    scheme = "tel:" if want.fact == "phone" else "mailto:"
    links = [link for link in search.survey.by_tag.get("a", ()) if (link.attrs.get("href") or "").startswith(scheme)]
    for link in search.landmarks.nearest(links, _MOST_SPOTS):
        if scheme == "tel:" and _DIGIT.search(search.survey.text_of(link)):
            yield Spot(link, signals={"contact_link": 1.0})
        else:
            yield Spot(link, "attr:href", f"after:{scheme}{THEN}before:?", {"contact_link": 1.0})


def _speaks_of_stock(search: Search, text: str) -> bool:
    """A bare `12` or `yes` would do as a stock field's value, but says nothing where no label asks."""
    text = text.strip(" .!")
    is_bare = text.isdigit() or len(text) < (5 if text.isascii() else 2) or text.lower() in ("false", "não", "sí")
    return not is_bare and read_value(text, _IN_STOCK, search.context) is not None


def _short_lines(search: Search, longest: int) -> Iterator[tuple[int, str]]:
    return (line for line in search.landmarks.nearest_lines[:_MOST_LINES] if len(line[1]) <= longest)


def _amounts(search: Search, accessor: str) -> Iterator[Spot]:
    lines = (
        line for line in search.landmarks.nearest_lines if len(line[1]) <= _LONGEST_LINE and _DIGIT.search(line[1])
    )
    survey = search.survey
    for start, line in islice(lines, _MOST_LINES):
        amounts = [number for number in find_numbers(line) if number.currency]
        for number in amounts:
            sign = line.find(number.currency, max(0, number.start - len(number.currency) - 2))
            at = start + max(0, min(sign, number.start))
            element = survey.around(at, start + max(sign + len(number.currency), number.end))
            if survey.size(element) > _LONGEST_LINE:
                continue
            # In `Was $12, now $9` the words before the amount that is read are the ones that count.
            read = current_price(element.node) if accessor == "price" and len(amounts) > 1 else None
            if read is None or [number.value] == [each.value for each in find_numbers(read)[:1]]:
                is_prose = line.endswith(".") and line.count(" ") > 4
                yield Spot(element, accessor, signals={"has_currency": 1.0, "in_sentence": float(is_prose)}, at=at)
