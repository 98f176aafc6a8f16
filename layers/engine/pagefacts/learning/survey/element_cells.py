"""Everything that can be read from one element."""

import re
from collections.abc import Iterator

from pagefacts.learning.survey.cells import Cell, Fits, Wants
from pagefacts.learning.survey.keys import KEYED_ATTRIBUTES
from pagefacts.learning.survey.outline import Element, inner_of
from pagefacts.learning.survey.pictures import stated_area
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.text_cells import PREVIEW, SHORT, fits_of, text_cells, whole_cells
from pagefacts.learning.survey.totals import MONEY_SIGN, Totals
from pagefacts.page import text_of
from pagefacts.plans.accessors.images import background_of
from pagefacts.plans.accessors.registry import read_raw

_WORDED_ATTRIBUTES = frozenset({"title", "alt", "aria-label", "content", "datetime", "value"})
_DATA = re.compile(r"(?=.*[\dA-Z ])[^{\[<\n]{1,90}|true|false")
_DRAWS_RATING = re.compile(r"star|rat(?:ing|ed)|score", re.IGNORECASE)
_SAYS_STOCK = re.compile(r"sold.?out|(?:in|out.?of).?stock|(?:un)?available", re.IGNORECASE)
_AMOUNT = re.compile(r"\S{0,4} ?\d[\d.,]*(?: ?\S{1,3})?")
_ANSWERING = frozenset({"td", "dd", "span", "div"})
_RUBY = ("ruby", "rb")
_TYPED = Fits.NUMBER | Fits.DATE | Fits.EMAIL | Fits.BOOLEAN
_STAR_GLYPHS = "★⭐☆"
_MOST_STARS = 10
_LONGEST_LABEL = 40
_MOST_ATTRIBUTES = 5
_LONGEST_LIST = 8000
_LONGEST_TITLE = 60
_LONGEST_LINES = 12_000


class Reader:
    """Keeps each element's cells, since rival groups share their elements."""

    def __init__(self, totals: Totals, wants: Wants) -> None:
        self._totals, self._outline, self.wants = totals, totals.outline, wants
        self._known: dict[int, list[Cell]] = {}

    def cells_of(self, element: Element) -> list[Cell]:
        if (cells := self._known.get(element.index)) is None:
            cells = self._known[element.index] = []
            if element.start < element.stop:
                if (element.own or _word_holder(element) is element) and not self._is_passed_over(element):
                    cells += self._of_text(element)
            elif element.place & Place.SCREEN_READER and not element.children and (text := text_of(element.node)):
                cells += whole_cells(element, "text", text, element.start, "text", self.wants)
                for cell in cells:
                    cell.stop = cell.start
            elif (
                self.wants.fits & Fits.BOOLEAN
                and element.tag in _ANSWERING
                and (element.tag == "td" or element.node.first_child)
                and (said := read_raw(element.node, "answer"))
            ):
                cells.append(Cell(element, "drawn", Fits.BOOLEAN, str(said), element.start, element.stop))
            if "score" in self.wants.shapes:
                cells += self._of_drawn_rating(element)
            if element.attrs:
                cells += self._of_attributes(element)
        return cells

    def _is_passed_over(self, element: Element) -> bool:
        """A cell's hidden sort key, ruby's letter-by-letter markup, and a drop-down's "Choose one"."""
        parent = self._outline.parent(element)
        is_sort_key = element.place & ~parent.place & Place.HIDDEN and parent.own and parent.place & Place.CELL
        is_placeholder = element.tag == "option" and not element.attrs.get("value", "-")
        return bool(is_sort_key) or element.tag in _RUBY or is_placeholder

    def _is_asked_for(self, element: Element) -> bool:
        """Under a field's own name, a text may be its value whatever it looks like."""
        before = self._outline.text[max(0, element.start - _LONGEST_LABEL) : element.start].rstrip(" :：\n")
        return before.casefold().endswith(self.wants.labels)

    def _of_drawn_rating(self, element: Element) -> Iterator[Cell]:
        attrs, first = element.attrs, element.children[0].attrs if 1 < len(element.children) <= _MOST_STARS else {}
        if (
            "%" in (attrs.get("style") or "")
            or _DRAWS_RATING.search(attrs.get("class") or "")
            or (element.own and self._outline.text[element.start] in _STAR_GLYPHS)
            or "star" in (first.get("class") or first.get("src") or "")
            or (element.tag in _ANSWERING and self._is_asked_for(element))
        ):
            for accessor in ("stars", "bar:5"):
                if isinstance(drawn := read_raw(element.node, accessor), str):
                    yield Cell(element, "drawn", Fits.NUMBER, drawn, element.start, element.stop, accessor)

    def _of_text(self, element: Element) -> Iterator[Cell]:
        wants, start, stop = self.wants, element.start, element.stop
        text = self._outline.text[start : min(stop, start + (_LONGEST_LINES if element.own else 2 * SHORT + 1))]
        is_short, lines = len(text) <= SHORT, text.count("\n") + 1
        shown = text[:PREVIEW].replace("\n", " ")
        if is_short and lines == 1 and wants.labels and self._is_asked_for(element):
            yield Cell(element, "text", fits_of(text, wants) | wants.fits & _TYPED, shown, start, stop)
        elif is_short and (lines <= 6 or "prose" in wants.shapes):
            yield from whole_cells(element, "text", text.replace("\n", " "), start, "text", wants)
        elif wants.fits & Fits.TEXT and (element.own or "prose" in wants.shapes):
            yield Cell(element, "text", Fits.TEXT, shown, start, stop)
        if "prose" in wants.shapes and lines > 1 and self._totals.count("prose")[element.index]:
            yield Cell(element, "prose", Fits.TEXT, shown, start, stop, "prose")
        if element.own or (is_short and lines <= 4):
            yield from text_cells(element, text, wants)
        if "money" in wants.shapes and len(text) <= 2 * SHORT and (signs := list(MONEY_SIGN.finditer(text))):
            amount = _AMOUNT.search(text, max(0, signs[0].start() - 10))
            if amount:
                yield Cell(element, "price", Fits.NUMBER, amount[0], start, stop, "price", count=len(signs))
            if amount and len(signs) > 1:
                yield Cell(
                    element, "former-price", Fits.NUMBER, amount[0], start, stop, "former-price", count=len(signs)
                )
        if wants.fits & Fits.MANY and lines > 1 and stop - start <= _LONGEST_LIST:
            count = int(self._totals.count("lines")[element.index])
            yield Cell(element, "items", Fits.TEXT | Fits.MANY, shown, start, stop, "items", count=count)
        if len(text) <= 2 * _LONGEST_TITLE and element.place & (Place.HEADING | Place.BOLD) and lines == 1:
            yield from self._of_section(element)

    def _of_section(self, inner: Element) -> Iterator[Cell]:
        """What stands under a heading, where no one element holds just that."""
        chain = self._outline.wrappers(inner)
        holder = self._outline.parent(chain[-1])
        after = [each for each in holder.children if each.index > inner.index]
        ends = (each.start for each in after if each.tag == chain[-1].tag and each.place & (Place.HEADING | Place.BOLD))
        start, stop = inner.stop + 1, next(ends, holder.stop)
        text = self._outline.text[start : min(stop, start + _LONGEST_LIST)].strip()
        if "\n" in text or (text and "label" in self.wants.shapes):
            heading = next((each for each in chain if each.tag[0] == "h"), inner)
            shown, count = text[:PREVIEW].replace("\n", " "), text.count("\n") + 1
            if self.wants.fits & Fits.MANY:
                yield Cell(
                    heading, "section-items", Fits.TEXT | Fits.MANY, shown, start, stop, "section-items:", count=count
                )
            yield Cell(heading, "section", Fits.TEXT, shown, start, stop, "section-text:", count=count)

    def _of_attributes(self, element: Element) -> Iterator[Cell]:
        attrs, wants, at = element.attrs, self.wants, (element.start, element.stop)
        if href := attrs.get("href"):
            yield from self._of_link(element, href)
        if wants.fits & Fits.URI and (element.tag == "img" or (len(attrs) > 1 and background_of(attrs))):
            source = attrs.get("data-src") or attrs.get("src") or ""
            shown, area = (
                (attrs.get("alt") or "")[:PREVIEW],
                stated_area(source, attrs.get("width"), attrs.get("height")),
            )
            yield Cell(element, "image", Fits.URI, shown, *at, "image", context=source[:300], area=area)
        classes = attrs.get("class") or ""
        if wants.fits & Fits.BOOLEAN:
            if stock := _SAYS_STOCK.search(classes):
                yield Cell(element, "attribute", Fits.BOOLEAN | Fits.STOCK, stock[0], *at, "attr:class", key="class")
            elif (
                at[0] == at[1]
                and not element.children
                and (classes or "alt" in attrs)
                and not read_raw(element.node, "answer")
            ):
                shown = attrs.get("alt") or attrs.get("title") or attrs.get("aria-label") or ""
                yield Cell(element, "presence", Fits.BOOLEAN, shown[:PREVIEW], *at, "constant:true")
        if len(attrs) > bool(classes) and not (element.tag == "meta" and "itemprop" not in attrs):
            read = [(name, value) for name, value in attrs.items() if value and _holds_value(name, value)]
            for name, value in read[:_MOST_ATTRIBUTES]:
                if fits := fits_of(value, wants) | (
                    wants.fits & Fits.DATE if value.isdigit() and len(value) > 9 else 0
                ):
                    yield Cell(element, "attribute", fits, value[:PREVIEW], *at, f"attr:{name}", key=name)

    def _of_link(self, link: Element, href: str) -> Iterator[Cell]:
        at, wants = (link.start, link.stop), self.wants
        if href.startswith("mailto:"):
            yield Cell(link, "email", Fits.EMAIL, href[7:PREVIEW], *at, "attr:href", key="mailto")
        elif href.startswith("tel:") and "phone" in wants.shapes:
            yield Cell(link, "phone", Fits.TEXT, href[4:PREVIEW], *at, "attr:href", "after:tel:", key="tel")
        elif link.tag == "a" or link.attrs.get("rel") == "canonical" or "itemprop" in link.attrs:
            if wants.fits & Fits.URI and href != "#" and not href.startswith("javascript:"):
                shown = (
                    self._outline.text_of(link, PREVIEW)
                    or link.attrs.get("title")
                    or link.attrs.get("aria-label")
                    or ""
                )
                yield Cell(link, "link", Fits.URI, shown[:PREVIEW], *at, "attr:href", context=href[:300])
            if (
                link.tag == "link"
                and "code" in wants.shapes
                and isinstance(code := read_raw(link.node, "address-code"), str)
            ):
                yield Cell(link, "address-code", Fits.TEXT, code, *at, "address-code")


def _word_holder(element: Element) -> Element:
    """The innermost element that has all of this one's text and is no ruby."""
    return element if element.children and element.children[0].tag in _RUBY else inner_of(element)


def _holds_value(name: str, value: str) -> bool:
    if name in _WORDED_ATTRIBUTES:
        return len(value) <= SHORT
    return (
        name.startswith("data-")
        and name not in KEYED_ATTRIBUTES
        and "/" not in value[:8]
        and bool(_DATA.fullmatch(value))
    )
