"""The ways to read an element's text: whole, by line, and cut at separators, labels and shapes."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pagefacts.learning.survey.cells import Cell, Fits, Wants
from pagefacts.learning.survey.outline import Element
from pagefacts.learning.survey.totals import DATE_SIGN, MONEY_SIGN
from pagefacts.plans.accessors.bylines import LEAD_IN
from pagefacts.plans.accessors.parts import THEN, labelled_in, without_price
from pagefacts.plans.accessors.spans import LONGEST_TEXT, spans_of
from pagefacts.schema import Field, Kind
from pagefacts.values import Context, find_date
from pagefacts.values.booleans import read_boolean
from pagefacts.values.prices import is_free
from pagefacts.values.urls import WEB_ADDRESS

Cut = tuple[str, str, int, int]
"""A form, a part, and where in its line the piece starts and ends."""

PREVIEW = 160
SHORT = 300
_ONE_VALUE = 90
_MOST_LINES = 60
_MOST_PIECES = 7
_DIGIT = re.compile(r"\d")
_FRACTION = re.compile("[¼½¾⅓⅔]")
_NUMBER = re.compile(r"\d[\d.,]*")
_SEPARATOR = re.compile(r" [-–—/›»>→@] |[|•·]|[,;] |[，、]| (?:vs?\.?|at|to) (?=[A-Z\d])|(?<=\w{3})\. (?=[A-Z\d])")
_LOSS = re.compile(r"\([\d.,]+\)")
_RANK = re.compile(r"#?\d{1,4}[.):]?\s+")
_NEGATION = re.compile(r"\b(?:no|not|non|without|nicht|kein\w*|ohne|sans|pas|sin|sem|нет|не|без)\b", re.IGNORECASE)
_IN_STOCK = Field("in_stock", "in_stock", Kind.BOOLEAN, sense="availability")
_ANY_FLAG = Field("_", "_", Kind.BOOLEAN, sense="-")
_NAMED_SHAPES = frozenset({"person", "organisation", "place"})
_SPANS_FOR_SHAPE = {
    **dict.fromkeys(("measure", "duration", "money", "count", "percent", "score", "year"), ("quantity",)),
    "time": ("time",),
    "date": ("date", "time"),
    "phone": ("phone",),
    "email": ("email",),
    "address": ("street", "address"),
    "place": ("city", "region"),
    "code": ("postcode", "code"),
    "organisation": ("company",),
}


def fits_of(text: str, wants: Wants) -> int:
    """Which wanted kinds a text could be read as, as a whole."""
    fits = Fits.TEXT
    if len(text) <= _ONE_VALUE:
        if (has_digit := _DIGIT.search(text)) or _FRACTION.search(text) or ("money" in wants.shapes and is_free(text)):
            fits |= Fits.NUMBER
        if wants.fits & Fits.DATE and (
            (has_digit and DATE_SIGN.search(text))
            or (len(text) < (40 if has_digit else 20) and not text.isdigit() and find_date(text, Context()))
        ):
            fits |= Fits.DATE
        if wants.fits & Fits.BOOLEAN:
            fits |= _as_flag(text)
        if wants.fits & Fits.URI and WEB_ADDRESS.fullmatch(text) and not text.endswith(".."):
            fits |= Fits.URI
    return (fits | (Fits.EMAIL if "@" in text or "[email" in text else 0)) & (wants.fits | Fits.STOCK)


@lru_cache(maxsize=16_384)
def _as_flag(text: str) -> int:
    if read_boolean(text, _IN_STOCK) is None:
        return Fits.BOOLEAN if _NEGATION.search(text) else 0
    is_bare = text.isdigit() or ":" in text or read_boolean(text, _ANY_FLAG) is not None
    return Fits.BOOLEAN if is_bare else Fits.BOOLEAN | Fits.STOCK


def text_cells(element: Element, text: str, wants: Wants) -> Iterator[Cell]:
    """For an element whose children do not hold all of its text, or hold it on one short line."""
    start = element.start
    if "\n" not in text:
        yield from line_cells(element, text, start, "text", wants)
    else:
        for number, line in enumerate(text.split("\n", _MOST_LINES)[:_MOST_LINES]):
            if not _is_in_child(element, start, start + len(line)):
                yield from whole_cells(element, "line", line, start, f"line:{number}", wants)
                yield from line_cells(element, line, start, f"line:{number}", wants)
            start += len(line) + 1
    if element.own and len(element.children) < _MOST_LINES and any(each.start < each.stop for each in element.children):
        for number, (stretch, start) in enumerate(_stretches(element, text)):
            yield from whole_cells(element, "stretch", stretch, start, f"own-line:{number}", wants)
            for _, part, first, last in _pieces(stretch) if len(stretch) <= _ONE_VALUE else ():
                if first < last and (fits := fits_of(stretch[first:last], wants)):
                    yield Cell(
                        element,
                        "piece",
                        fits,
                        stretch[first:last],
                        start + first,
                        start + last,
                        f"own-line:{number}",
                        part,
                    )
    may_be_maker = "organisation" in wants.shapes and "\n" not in text and LEAD_IN.match(text)
    if ("person" in wants.shapes or may_be_maker) and len(text) <= SHORT and (lead := LEAD_IN.search(text)):
        names = text[lead.end() : lead.end() + 40].replace("\n", " ")
        yield Cell(element, "byline", Fits.TEXT, names, element.start + lead.end(), element.stop, "byline")
    if "address" in wants.shapes and "\n" in text and len(text) <= 2 * SHORT:
        for number, (first, last) in enumerate(spans_of("address", text := text.replace("\n", " "))):
            at, part = element.start, f"span:address:{number}"
            yield Cell(element, "address", Fits.TEXT, text[first:last], at + first, at + last, "text", part)


def whole_cells(element: Element, form: str, text: str, start: int, accessor: str, wants: Wants) -> Iterator[Cell]:
    if fits := fits_of(text, wants):
        yield Cell(element, form, fits, text[:PREVIEW], start, start + len(text), accessor)


def line_cells(element: Element, line: str, at: int, accessor: str, wants: Wants) -> Iterator[Cell]:
    """The pieces of one line, but for those that a child of the element gives."""
    for form, part, start, stop in _cuts(line, wants):
        if start < stop and not _is_in_child(element, at + start, at + stop):
            text = line[start:stop]
            fits = {"quantity": Fits.NUMBER | Fits.TEXT, "date": Fits.DATE | Fits.TEXT}.get(form) or fits_of(
                text, wants
            )
            if fits & wants.fits:
                yield Cell(element, form, fits, text[:PREVIEW], at + start, at + stop, accessor, part)
                if form in ("piece", "bracketed"):
                    yield from _presence(element, text, at + start, accessor, wants)
    yield from _presence(element, line, at, accessor, wants)
    if wants.fits & Fits.MANY and len(line) <= 2 * SHORT and (found := _SEPARATOR.search(line)):
        label = next(labelled_in(line), None)
        skipped = label[1] if label and label[1] <= found.start() else 0
        part = f"{'after:: >> ' * bool(skipped)}split:{found[0]}"
        first = line[skipped : found.start()]
        count = line.count(found[0]) + 1
        yield Cell(
            element, "split", Fits.TEXT | Fits.MANY, first, at + skipped, at + len(line), accessor, part, count=count
        )


def _presence(element: Element, text: str, at: int, accessor: str, wants: Wants) -> Iterator[Cell]:
    """That a record says this at all may be the answer to a boolean."""
    is_statement = element.tag not in ("dt", "th") and len(text) <= _ONE_VALUE and ">>" not in text
    if wants.fits & Fits.BOOLEAN and is_statement and not _NEGATION.search(text):
        yield Cell(element, "presence", Fits.BOOLEAN, text, at, at + len(text), accessor, f"says:{text}")


def _cuts(line: str, wants: Wants) -> Iterator[Cut]:
    if len(line) <= 2 * SHORT and (":" in line or "：" in line):
        for label, start, stop in labelled_in(line):
            if ">>" not in label:
                yield "labelled", f"labelled:{label}", start, stop
        if ": " in line[:60] and "label" in wants.shapes:
            yield "label", "before::", 0, line.index(": ")
            yield "labelled", "after::", line.index(": ") + 2, len(line)
    if len(line) <= SHORT and wants.fits & (Fits.TEXT | Fits.BOOLEAN):
        yield from _pieces(line)
    may_end_in_price = "money" in wants.shapes and len(line) <= _ONE_VALUE and MONEY_SIGN.search(line, 3)
    if may_end_in_price and (name := without_price(line)) != line and not MONEY_SIGN.search(name):
        yield "piece", "without-price:", 0, len(name)
    if (line[-1:] != "." or len(line) <= _ONE_VALUE) and not _LOSS.fullmatch(line):
        yield from _spans("bracketed", line if "(" in line or "[" in line or "（" in line else "")
    yield from _near_cues(line, wants)
    shapes = _spans_wanted(wants)
    if not _DIGIT.search(line, 0, LONGEST_TEXT):
        shapes = tuple(shape for shape in shapes if shape in ("email", "city", "region", "company"))
    for shape in shapes:
        is_all_of_it = len(line) <= 24 and shape in ("quantity", "date", "code") and _is_one(shape, line)
        if (
            not is_all_of_it
            and (shape != "date" or DATE_SIGN.search(line))
            and (shape != "code" or len(line) <= _ONE_VALUE)
        ):
            yield from _spans(shape, line)


def _near_cues(line: str, wants: Wants) -> Iterator[Cut]:
    """Any sentence has names and clauses, so they are cut only from short lines and those with a field's own word."""
    cue = wants.cues.search(line) if wants.cues and len(line) <= 2 * SHORT else None
    if cue and line[cue.end() : cue.end() + 1] == " ":
        for start, stop in spans_of("clause", line[cue.end() + 1 :]):
            yield "clause", f"after:{cue[0]}{THEN}span:clause:0", cue.end() + 1 + start, cue.end() + 1 + stop
    if cue or (len(line) <= _ONE_VALUE and not _NAMED_SHAPES.isdisjoint(wants.shapes)):
        for cut in _spans("name", line):
            is_most = cut[3] - cut[2] > len(line) - 3
            if not is_most and (" " in line[cut[2] : cut[3]] or (cut[2] and (cue or "label" in wants.shapes))):
                yield cut


def _spans_wanted(wants: Wants) -> tuple[str, ...]:
    typed = {"quantity": Fits.NUMBER, "date": Fits.DATE, "email": Fits.EMAIL}
    spans = [span for shape, spans in _SPANS_FOR_SHAPE.items() if shape in wants.shapes for span in spans]
    return tuple(dict.fromkeys([*spans, *(span for span, fits in typed.items() if wants.fits & fits)]))


def _is_one(shape: str, line: str) -> bool:
    return " " not in line if shape == "code" else shape == "quantity" and len(_NUMBER.findall(line)) == 1


def _spans(shape: str, line: str) -> Iterator[Cut]:
    for number, (start, stop) in enumerate(spans_of(shape, line) if line else ()):
        yield shape, f"span:{shape}:{number}", start, stop


def _pieces(line: str) -> Iterator[Cut]:
    for separator in list(dict.fromkeys(_SEPARATOR.findall(line)))[:2]:
        pieces, start = line.split(separator), 0
        if len(pieces) > _MOST_PIECES or (
            separator in (", ", ". ", " at ", " to ") and len(line) > _ONE_VALUE * (1 + (separator == ", "))
        ):
            continue
        for number, piece in enumerate(pieces):
            place = -1 if number == len(pieces) - 1 else number
            yield "piece", f"piece:{place}:{separator}", start + piece.startswith(" "), start + len(piece.rstrip())
            if separator != ", " and piece.count(", ") == 1 and len(piece) <= _ONE_VALUE:
                comma = start + piece.index(", ")
                yield "piece", f"piece:{place}:{separator}{THEN}piece:0:, ", start + piece.startswith(" "), comma
                yield "piece", f"piece:{place}:{separator}{THEN}piece:-1:, ", comma + 2, start + len(piece.rstrip())
            start += len(piece) + len(separator)
        if len(pieces) > 2:
            yield "piece", f"after:{separator}", len(pieces[0]) + len(separator), len(line)
    if (bracket := line.find(" (")) > 0 and len(line) <= 2 * _ONE_VALUE:
        yield "piece", "before: (", 0, bracket
    if rank := _RANK.match(line):
        yield "piece", "without-rank:", rank.end(), len(line)


def _is_in_child(element: Element, start: int, stop: int) -> bool:
    return any(child.start <= start and stop <= child.stop for child in element.children[: 4 * _MOST_LINES])


def _stretches(element: Element, text: str) -> Iterator[tuple[str, int]]:
    """The runs of text between the element's children."""
    at = element.start
    for start, stop in (*((child.start, child.stop) for child in element.children), (element.stop, element.stop)):
        between = text[at - element.start : max(start, at) - element.start]
        if any(map(str.isalnum, between)):
            yield between.strip(), at + len(between) - len(between.lstrip())
        at = max(at, stop)
