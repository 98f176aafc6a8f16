"""What a piece of writing shows without naming it: its title, byline, date, summary and text."""

import re
from collections.abc import Iterator
from itertools import islice

from pagefacts.learning.detail.candidates import Search, Spot
from pagefacts.learning.detail.landmarks import LONGEST_TITLE
from pagefacts.learning.detail.wants import Want
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.totals import Count
from pagefacts.plans.bylines import LEAD_IN, introduces_author, looks_like_name
from pagefacts.values import find_date

_PROFILE_LINK = re.compile(
    r"/(?:authors?|auteurs?|autor(?:en|es)?|by|contributors?|profiles?|people|team|staff|writers?)/|/@"
)
_MAY_HOLD_DATE = re.compile(r"\d\d(?:\d\d|[./-]\d)|\d[./-]\d\d?[./-]\d|\bago\b|\bil y a\b|\b(?i:vor|hace) \d")
_LONGEST_LINE = 200
_LONGEST_NAME = 60
_NEARBY_PIECES = 14
_MOST_SPOTS = 16


def title_spots(search: Search, _want: Want) -> Iterator[Spot]:
    survey, marks = search.survey, search.landmarks
    headings = [*survey.by_tag.get("h1", ())[:6], *marks.nearest(survey.by_tag.get("h2", []), 3)]
    for heading in (marks.headline, *headings):
        if 0 < survey.size(heading) <= LONGEST_TITLE:
            yield Spot(heading)
            if heading.pieces > 1:
                yield Spot(heading, "own-text", signals={"cut": 1.0})
                yield from (Spot(child, signals={"cut": 1.0}) for child in heading.children[:3] if survey.size(child))


def byline_spots(search: Search, _want: Want) -> Iterator[Spot]:
    survey, marks = search.survey, search.landmarks
    lead_ins = (found for found in LEAD_IN.finditer(survey.text) if _starts_byline(survey.text, found))
    for found in sorted(lead_ins, key=lambda each: marks.distance(each.start()))[:_MOST_SPOTS]:
        start = found.end() + (survey.text[found.end() : found.end() + 1] == "\n")
        signals = {"lead_in": 1.0, "lead_in:starts_line": float(survey.text[found.start() - 1] == "\n")}
        name = survey.around(start, start + 1)
        for element in dict.fromkeys((survey.around(found.start(), start + 1), name, _line_of(search, name))):
            if survey.size(element) <= 2 * _LONGEST_LINE:
                yield Spot(element, "byline", signals=dict(signals), at=start)
    links = [link for link in survey.by_tag.get("a", ()) if _PROFILE_LINK.search((link.attrs.get("href") or "")[:300])]
    for link in marks.nearest([link for link in links if survey.size(link)], _MOST_SPOTS // 2):
        yield Spot(link, "byline", signals={"profile_link": 1.0})
        if survey.size(line := _line_of(search, link)) <= _LONGEST_LINE:
            yield Spot(line, "byline", signals={"profile_link": 1.0})
    first = survey.piece_at(marks.start)
    for piece in survey.pieces[max(0, first - _NEARBY_PIECES // 2) : first + _NEARBY_PIECES]:
        if len(piece.text) <= _LONGEST_NAME and looks_like_name(re.split(r" ?[,|•·]", piece.text)[0]):
            yield Spot(piece.holder, "byline", at=piece.start)


def date_spots(search: Search, want: Want) -> Iterator[Spot]:
    times = search.landmarks.nearest(search.survey.by_tag.get("time", []), _MOST_SPOTS // 2)
    for spot in (*(Spot(time, "attr:datetime") for time in times), *islice(_dates_in_text(search), _MOST_SPOTS)):
        spot.signals["a_date"] = float(want.role == "fact")
        yield spot


def description_spots(search: Search, _want: Want) -> Iterator[Spot]:
    survey = search.survey
    following = (each for each in survey.by_tag.get("p", ()) if survey.starts[each.index] >= search.landmarks.end)
    for paragraph in islice((each for each in following if survey.size(each) > _LONGEST_NAME), 1):
        yield Spot(paragraph, signals={"first_paragraph": 1.0})


def body_spots(search: Search, _want: Want) -> Iterator[Spot]:
    """The smallest element that holds most of the page's prose."""
    survey = search.survey
    prose = [0] * len(survey.elements)
    for paragraph in survey.by_tag.get("p", ()):
        if not search.landmarks.zones(paragraph):
            prose[paragraph.index] = paragraph.length - paragraph.count(Count.LINK_TEXT)
    for element in reversed(survey.elements):
        if element.parent is not None:
            prose[element.parent.index] += prose[element.index]
    holders = [each for each in survey.elements if prose[each.index] > max(0.8 * prose[0], _LONGEST_NAME)]
    if holders:
        yield Spot(holders[-1], signals={"densest_prose": 1.0})


def ingredient_spots(search: Search, _want: Want) -> Iterator[Spot]:
    """A list most of whose items start with a quantity."""
    for box in search.landmarks.nearest(search.survey.by_tag.get("ul", []), 4 * _MOST_SPOTS):
        measured = sum(search.survey.text_of(item)[:1].isnumeric() for item in box.children)
        if measured > max(2, len(box.children) / 3) and not search.landmarks.zones(box):
            yield Spot(box, "items", signals={"quantities": 1.0})


def _starts_byline(text: str, found: re.Match[str]) -> bool:
    """A lead-in early in its line, before something that is not the rest of a sentence."""
    before = text[max(0, found.start() - _LONGEST_NAME) : found.start()]
    following = text[found.end() : found.end() + 2].lstrip()[:1]
    starts_line = before.endswith("\n") or not before
    is_early = "\n" in before or len(before) < _LONGEST_NAME
    return (
        is_early
        and following.isalpha()
        and (starts_line or following.isupper())
        and introduces_author(text, found.start())
    )


def _line_of(search: Search, element: Element) -> Element:
    """The nearest element around this one that has more text, which co-authors would share."""
    return search.survey.wrappers(element)[-1].parent or element


def _dates_in_text(search: Search) -> Iterator[Spot]:
    survey = search.survey
    lines = (line for line in search.landmarks.nearest_lines if len(line[1]) <= _LONGEST_LINE)
    for start, line in islice((line for line in lines if _MAY_HOLD_DATE.search(line[1])), 5 * _MOST_SPOTS):
        at = 0
        while found := find_date(line[at:], search.context):
            element = survey.around(start + at + found.start, start + at + found.end)
            signals = {"in_sentence": float(len(line) - found.end + found.start > 80)}
            # A second date in one element is reached through the word before it.
            marker = line[at : at + found.start].split()[-2:] if survey.starts[element.index] < start + at else []
            part = f"after:{' '.join(marker)}" if at and marker else ""
            if survey.size(element) <= 2 * _LONGEST_LINE:
                yield Spot(element, "text", part, signals, start + at + found.start)
            at += max(1, found.end)
