"""The headline of a page, the names of its site, and where any element stands in relation to them."""

import math
import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property, lru_cache
from urllib.parse import unquote

from pagefacts.learning.detail import cues
from pagefacts.learning.detail.survey import Survey
from pagefacts.learning.detail.wants import word_set
from pagefacts.learning.lists.outline import HEADINGS, Element
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.totals import Count
from pagefacts.page import collapse
from pagefacts.page.regions import MARGIN_ROLES, MARGIN_TAGS, names_margin
from pagefacts.vocabulary import words

TITLE_SEPARATOR = re.compile(r" (?:[|│–—·•»«/~-]|::?) |\| ?")
LONGEST_TITLE = 300
_WORD = re.compile(r"[^\W_]+")
_MOST_HEADINGS = 60
_CARD_SIZE = 1200
_FEWEST_CARDS = 3


def key_of(text: str) -> str:
    """A text with case, spacing and punctuation folded away."""
    return "".join(_WORD.findall(text.casefold())) or text


def share_within(text: str, other: str) -> float:
    """The share of the text's words that the other has too."""
    ours = set(_WORD.findall(text[:LONGEST_TITLE].casefold()))
    return len(ours.intersection(_WORD.findall(other[:LONGEST_TITLE].casefold()))) / len(ours) if ours else 0.0


class Landmarks:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        page = survey.page
        self.address = unquote(f"{page.url or ''} {self._attribute('link[rel=canonical]', 'href')}"[:2000])
        tag = page.tree.css_first("head > title, body > title")
        self.title = collapse(tag.text()[:LONGEST_TITLE]) if tag else ""
        self.social_title = self._attribute('meta[property="og:title"]', "content")
        self.headline = self._find_headline()
        self.start = survey.starts[self.headline.index]
        self.end = survey.ends[self.headline.index] if self.headline.parent else 0
        self.headline_text = survey.text[self.start : self.end].replace("\n", " ")
        self._zones: dict[int, tuple[frozenset[str], int, int]] = {}
        self._kinds_of_children: dict[int, Counter[tuple[str, str]]] = {}
        element: Element | None = self.headline
        while element is not None:
            self._zones[element.index] = (frozenset(), 0, element.index)
            element = element.parent

    @cached_property
    def site_keys(self) -> frozenset[str]:
        host = re.search(r"//(?:www\.)?([^/: ]+)", self.address)
        labels = [host[1], *host[1].split(".")[:-1]] if host else []
        declared = self._attribute('meta[property="og:site_name"]', "content")
        return frozenset(key_of(name) for name in (declared, *labels) if len(name) > 2)

    @cached_property
    def nearest_lines(self) -> list[tuple[int, str]]:
        """Facts follow their headline more often than they precede it."""
        return sorted(self.survey.lines, key=lambda line: self.distance(line[0]))

    def distance(self, offset: int) -> int:
        return offset - self.start if offset >= self.start else 3 * (self.start - offset)

    def nearest(self, elements: list[Element], most: int) -> list[Element]:
        return sorted(elements, key=lambda element: self.distance(self.survey.starts[element.index]))[:most]

    def zones(self, element: Element) -> frozenset[str]:
        """The side parts of the page that hold the element. What also holds the headline is no side part."""
        return self._standing(element)[0]

    def kinship(self, element: Element) -> tuple[int, int]:
        """The steps up to an element that holds the headline too, and the length of that one's text."""
        _, steps, shared = self._standing(element)
        return steps, self.survey.size(self.survey.elements[shared])

    def _standing(self, start: Element) -> tuple[frozenset[str], int, int]:
        climbed, element = [], start
        while element.index not in self._zones and element.parent is not None:
            climbed.append(element)
            element = element.parent
        zones, steps, shared = self._zones[element.index]
        for element in reversed(climbed):
            zones, steps = zones | self._own_zones(element), steps + 1
            self._zones[element.index] = (zones, steps, shared)
        return zones, steps, shared

    def _own_zones(self, element: Element) -> frozenset[str]:
        zones: set[str] = set()
        # A wrapper of most of the page is its layout, whatever it is called.
        if 2 * self.survey.size(element) < len(self.survey.text):
            zones |= _named_zones(self.survey.names[element.index])
        if element.tag in MARGIN_TAGS or element.attrs.get("role") in MARGIN_ROLES:
            zones.add("footer" if element.tag == "footer" else "aside" if element.tag == "aside" else "nav")
        if self._is_card(element):
            zones.add("card")
        return frozenset(zones)

    def _is_card(self, element: Element) -> bool:
        """One of several teasers for other pages."""
        parent = element.parent
        if parent is None or len(parent.children) < _FEWEST_CARDS or not self._could_be_card(element):
            return False
        if parent.index not in self._kinds_of_children:
            self._kinds_of_children[parent.index] = Counter(map(_kind, filter(self._could_be_card, parent.children)))
        return self._kinds_of_children[parent.index][_kind(element)] >= _FEWEST_CARDS

    def _could_be_card(self, element: Element) -> bool:
        has_parts = element.count(Count.LINKS) and element.pieces > 1
        return (
            bool(has_parts) and element.tag != "tr" and self.survey.size(element) < _CARD_SIZE and _is_teaser(element)
        )

    def _find_headline(self) -> Element:
        survey = self.survey
        headings = [each for tag in ("h1", "h2", "h3") for each in survey.by_tag.get(tag, ())[:_MOST_HEADINGS]]
        titled = (piece.holder for piece in survey.pieces if self._begins_title(piece.text))
        options = [each for each in (*headings, *titled) if 0 < survey.size(each) <= LONGEST_TITLE]
        return max(options[: 4 * _MOST_HEADINGS], key=self._headline_score, default=survey.outline.body)

    def _begins_title(self, text: str) -> bool:
        return len(text) > 8 and (self.title.startswith(text) or self.social_title.startswith(text))

    def _headline_score(self, element: Element) -> float:
        text = self.survey.text_of(element)
        titles = (self.title, self.social_title)
        likeness = max(share_within(text, title) * math.sqrt(share_within(title, text)) for title in titles)
        rank = 1.0 if element.tag == "h1" else 0.3 if element.tag in HEADINGS else 0.0
        aside = bool(element.place & (Place.MARGIN | Place.HIDDEN)) + (key_of(text) in self.site_keys) * 2
        lateness = self.survey.starts[element.index] / len(self.survey.text)
        return 1.2 * likeness + rank - 0.5 * aside - 0.4 * lateness + 0.1 * bool(element.place & Place.MAIN)

    def _attribute(self, selector: str, name: str) -> str:
        node = self.survey.page.tree.css_first(selector)
        return collapse((node.attrs.get(name) or "")[:LONGEST_TITLE]) if node else ""


def bucket(value: float, edges: tuple[int, ...]) -> str:
    """The first edge that the value does not pass, as a signal's name spells it."""
    place = bisect_left(edges, value)
    return str(edges[place]) if place < len(edges) else "more"


def _kind(element: Element) -> tuple[str, str]:
    return element.tag, (element.attrs.get("class") or "").strip().partition(" ")[0]


def _is_teaser(element: Element) -> bool:
    return bool(element.count(Count.IMAGES) or element.count(Count.HEADINGS) or element.count(Count.MONEY))


@lru_cache(maxsize=8192)
def _named_zones(names: str) -> frozenset[str]:
    said = words(names)
    zones = {zone for zone, cue in cues.ELSEWHERE.items() if not word_set(cue).isdisjoint(said)}
    return frozenset(zones | {"margin"} if names_margin(names) else zones)
