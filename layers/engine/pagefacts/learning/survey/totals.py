"""What each element holds and where it stands on the page, as arrays with a row for each."""

import re
from bisect import bisect_left
from functools import cached_property
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from pagefacts.learning.survey.outline import Element, Outline
from pagefacts.learning.survey.places import OUT_OF_THE_WAY, Place
from pagefacts.page.text import HEADING_TAGS
from pagefacts.semantics import words

Ints = NDArray[np.int64]

_MONEY_SYMBOLS = "$€£¥＄￡￥₹₽₩₺₪₴₫฿円元원"
MONEY_SIGN = re.compile(
    rf"(?=[{_MONEY_SYMBOLS}A-Zkzlргл])"
    rf"(?:[{_MONEY_SYMBOLS}]|\b(?:USD|EUR|GBP|CHF|[A-Z]{{3}}(?= ?\d)|kr|zł|Kč|Ft|lei|Rs|руб|грн|лв|kn|TL)\b)"
)
DATE_SIGN = re.compile(r"\d(?:[./-]\d\d?[./-]\d|(?<=\b[12])[09]\d\d(?!\d)|\d? ?\w{1,7} ago\b|\d?[年月년])")
COUNTED = ("text", "link_text", "prose", "pieces", "lines", "links", "images", "headings", "controls", "elements",
           "money", "dates", "figures")  # fmt: skip
_TAGS_COUNTED = {"a": 1, "img": 2, **dict.fromkeys(HEADING_TAGS, 3), "button": 4, "input": 4, "select": 4}
_CAPTIONING = frozenset({*HEADING_TAGS, "caption", "legend", "summary"})
_LONG_LINE = 80
_CARD_TEXT = 1500


class Totals:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.starts, self.stops, self.ends, self.places, self.lineages, self.parents = (
            np.fromiter(map(attrgetter(name), outline.elements), np.int64, len(outline.elements))
            for name in ("start", "stop", "end", "place", "lineage", "above")
        )
        self.piece_starts = np.array(outline.piece_starts, np.int64)
        self.held = self._held()
        """A column for each of `COUNTED`."""
        self.cousins: Ints = np.bincount(self.lineages)[self.lineages]
        self.headings = [each for each in outline.elements if each.tag in _CAPTIONING and each.start < each.stop]
        self._heading_stops = [each.stop for each in self.headings]

    def count(self, name: str) -> NDArray[np.int32]:
        return self.held[:, COUNTED.index(name)]

    def heading_before(self, at: int) -> Element | None:
        found = bisect_left(self._heading_stops, at + 1)
        return self.headings[found - 1] if found else None

    @cached_property
    def title(self) -> str:
        head = next((each for each in self.outline.elements[:200] if each.tag == "title"), None)
        return self.outline.text_of(head, 300) if head else ""

    @cached_property
    def headline(self) -> Element:
        """The heading that names the page, going by its rank and by the title. With none, the root."""
        titled = set(words(self.title))

        def likeness(heading: Element) -> float:
            said = set(words(self.outline.text_of(heading, 300)))
            echo = 2 * len(said & titled) / (len(said) + len(titled) or 1)
            return 0.5 * (heading.tag == "h1") + echo - 0.3 * bool(heading.place & OUT_OF_THE_WAY)

        best = max(self.headings[:80], key=likeness, default=None)
        return best if best and likeness(best) > 0.19 else self.outline.root

    @cached_property
    def shared_with_headline(self) -> Ints:
        """For each element, the length of the smallest one that holds both it and the headline."""
        shared = np.zeros(len(self.starts), np.int64)
        for holder in np.flatnonzero(
            (np.arange(len(shared)) <= self.headline.index) & (self.ends > self.headline.index)
        ):
            shared[holder : self.ends[holder]] = self.stops[holder] - self.starts[holder]
        return shared

    @cached_property
    def in_card(self) -> NDArray[np.bool_]:
        """Whether each element is in one of several like boxes with a link, which are seldom the page's subject."""
        marks = self.count("images") + self.count("headings") + self.count("money")
        return self._in_repeated((self.count("links") > 0) & (self.count("pieces") > 1) & (marks > 0), 2)

    @cached_property
    def in_teaser(self) -> NDArray[np.bool_]:
        """Whether it is in one of three or more like boxes that each have a price, and a name that links elsewhere."""
        is_named_by_link = self.count("link_text") > np.maximum(self.count("text") // 4, 4)
        leaves_page = [
            each.index
            for each in self.outline.elements
            if each.tag == "a" and (each.attrs.get("href") or "#")[0] not in "#?j"
        ]
        is_linked = self.below(np.bincount(leaves_page, minlength=len(self.ends))) > 0
        return self._in_repeated(
            (is_named_by_link | (self.count("headings") > 0)) & is_linked & (self.count("money") > 0), 3
        ) & (self.headline.index > 0)

    def _in_repeated(self, is_box: NDArray[np.bool_], fewest: int) -> NDArray[np.bool_]:
        boxes, size = np.flatnonzero(is_box & (self.count("text") < _CARD_TEXT)), len(self.ends) + 1
        boxes = boxes[(boxes > self.headline.index) | (self.ends[boxes] <= self.headline.index)]
        boxes = boxes[np.bincount(self.lineages[boxes], minlength=size)[self.lineages[boxes]] >= fewest]
        return np.cumsum(np.bincount(boxes, minlength=size) - np.bincount(self.ends[boxes], minlength=size))[:-1] > 0

    @cached_property
    def main_prose(self) -> Element:
        """The smallest element with most of the page's running text."""
        prose = self.count("prose")
        return self.outline.elements[int(np.flatnonzero(prose >= 0.6 * prose[0])[-1]) if prose[0] else 0]

    @cached_property
    def direct_prose(self) -> Ints:
        """For each element, the running text that is in its own paragraphs and not further down."""
        is_paragraph = self.count("lines") <= 2
        return np.bincount(self.parents, self.count("prose") * is_paragraph, len(self.parents)).astype(np.int64)

    @cached_property
    def list_depth(self) -> Ints:
        """For each element, how many levels of like siblings are nested in it."""
        kinds, counts = np.unique(
            self.parents * len(self.parents) + self.lineages, return_inverse=True, return_counts=True
        )[1:]
        repeats = ((counts[kinds] > 1) & (self.count("text") > 0)).tolist()
        depths, parents = [0] * len(repeats), self.parents.tolist()
        for index in range(len(repeats) - 1, 0, -1):
            if (depth := depths[index] + repeats[index]) > depths[parents[index]]:
                depths[parents[index]] = depth
        return np.array(depths)

    def _held(self) -> NDArray[np.int32]:
        outline, text = self.outline, self.outline.text
        tags = np.array([_TAGS_COUNTED.get(each.tag, 0) for each in outline.elements], np.int8)
        codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
        breaks = np.flatnonzero(codes == ord("\n"))
        line_lengths = np.diff(breaks, append=len(text))
        is_digit = (codes >= ord("0")) & (codes <= ord("9"))
        lengths = self.stops - self.starts
        outer_links = (tags == 1) & (self.places[self.parents] & Place.LINK == 0)
        columns = {
            "text": lengths,
            "link_text": np.where(self.places & Place.LINK, lengths, self.below(lengths * outer_links)),
            "prose": np.minimum(lengths, self._within(breaks + 1, line_lengths * (line_lengths > _LONG_LINE))),
            "pieces": self._within(self.piece_starts),
            "lines": self._within(breaks) + (lengths > 0),
            **{name: self.below(tags == code) for code, name in enumerate(COUNTED[5:9], 1)},
            "elements": self.ends - np.arange(len(lengths)),
            "money": self._within(np.array([found.start() for found in MONEY_SIGN.finditer(text)], np.int64)),
            "dates": self._within(np.array([found.start() for found in DATE_SIGN.finditer(text)], np.int64)),
            "figures": self._within(np.flatnonzero(is_digit[1:] & ~is_digit[:-1]) + 1),
        }
        return np.stack([columns[name] for name in COUNTED], 1, dtype=np.int32, casting="unsafe")

    def below(self, own: Ints) -> Ints:
        running = np.concatenate([[0], np.cumsum(own)])
        summed: Ints = running[self.ends] - running[:-1]
        return summed

    def _within(self, positions: Ints, weights: Ints | None = None) -> Ints:
        first, last = np.searchsorted(positions, self.starts), np.searchsorted(positions, self.stops)
        if weights is None:
            return last - first
        running = np.concatenate([[0], np.cumsum(weights)])
        summed: Ints = running[last] - running[first]
        return summed
