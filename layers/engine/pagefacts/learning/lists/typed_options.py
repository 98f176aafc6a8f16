"""The options for numbers, prices, dates, links, pictures, arrays and booleans."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pagefacts.learning.lists.columns import Column
from pagefacts.learning.lists.options import Option, merged, read_option
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.totals import LANE_MASK, Count
from pagefacts.learning.selectors import Rank
from pagefacts.plans.accessors import Raw
from pagefacts.plans.images import background_of
from pagefacts.plans.parts import word_after
from pagefacts.values import find_numbers

_DIGIT = re.compile(r"\d")
_TWO_NUMBERS = re.compile(r"\d(?![.,]?\d)\D++\d")
_OPAQUE = re.compile(r"\d{10}|[A-Za-z_]\d+[A-Za-z_]+\d|://")
_LONGEST_NUMBER_TEXT = 160
_LONGEST_DATE_TEXT = 220
_RATING_CLASS = re.compile(r"star|rat(?:ing|ed)|score", re.IGNORECASE)
_LIST_SEPARATORS = (",", "•", "·", "|", ";", " / ")
_MOST_ITEMS = 60
_MONEY_LANE = LANE_MASK << Count.MONEY


def number_options(texts: Sequence[Option], columns: Sequence[Column]) -> Iterator[Option]:
    for option in texts:
        with_figures = [text for text in option.texts if _DIGIT.search(text)]
        if option.part or not with_figures or _mean_length(with_figures) > _LONGEST_NUMBER_TEXT:
            continue
        if _OPAQUE.search(with_figures[0]) or _is_wrapper(option):
            continue
        yield _with_cents(option)
        if 2 * len([text for text in with_figures if _TWO_NUMBERS.search(text)]) < len(with_figures):
            continue
        found = [(text, find_numbers(text)) for text in with_figures]
        if 2 * sum(len(numbers) > 1 for _, numbers in found) >= len(found):
            after = Counter(word for text, numbers in found for word in {word_after(text, n.end) for n in numbers})
            words = sorted(word for word, times in after.items() if len(word) > 2 and 2 * times >= len(found))
            labels_lead = (
                with_figures[0][0].isalpha() and len(with_figures[0]) - found[0][1][-1].end < 2
                if found[0][1]
                else False
            )
            for word in () if labels_lead else words[:4]:
                yield option.with_part(f"counting:{_singular(word)}", said=word)
            yield from (option.with_part(f"number:{place}") for place in (0, -1))
    for column in columns:
        element = column.first
        if element is not None and column.kind == "css":
            if _RATING_CLASS.search(element.attrs.get("class") or ""):
                yield read_option(column, "stars")
            if "%" in (element.attrs.get("style") or ""):
                yield from (read_option(column, f"bar:{scale}") for scale in (5, 100))


def price_options(columns: Sequence[Column]) -> list[Option]:
    options = []
    for box in _price_boxes(columns):
        options.append(read_option(box, "price"))
        if any(_TWO_NUMBERS.search(element.text) for cells in box.cells for element, _ in cells):
            options.append(read_option(box, "former-price"))
    return merged(options)


def _price_boxes(columns: Sequence[Column]) -> list[Column]:
    """For each set of amounts, the widest column around them that holds little else, so a sale's markup fits in."""
    boxes: dict[tuple[object, ...], list[Column]] = {}
    for column in columns:
        has_money = any(each.totals & _MONEY_LANE for cells in column.cells for each, _ in cells)
        if has_money and column.kind not in ("heading", "label"):
            holders = [next((each for each, _ in cells if each.totals & _MONEY_LANE), None) for cells in column.cells]
            amounts = tuple([holder and (_first_amount(holder), holder.count(Count.MONEY)) for holder in holders])
            boxes.setdefault(amounts, []).append(column)
    return [min(same, key=_box_cost) for same in boxes.values()]


def date_options(texts: Sequence[Option]) -> Iterator[Option]:
    for option in texts:
        if not option.part and _mean_length(option.texts) < _LONGEST_DATE_TEXT and _may_hold_dates(option):
            yield option


def link_options(columns: Sequence[Column], attributes: Sequence[Option]) -> list[Option]:
    links = []
    for column in columns:
        element = column.first
        if element is not None and column.kind != "heading":
            if element.tag == "a" or (column.kind != "css" and (element.count(Count.LINKS) or column.kind == "self")):
                links.append(read_option(column, "link"))
            elif element.tag in ("audio", "video", "source", "iframe"):
                links.append(read_option(column, "attr:src"))
            elif element.tag == "link" or (element.tag == "meta" and "url" in (element.attrs.get("itemprop") or "")):
                links.append(read_option(column, "attr:href" if element.tag == "link" else "attr:content"))
            elif element.count(Count.LINKS) == 1 and element.keys[0][0] < Rank.CHAIN:
                links.append(read_option(column, "link"))
    links += [option for option in attributes if re.search("url|href|link", option.accessor)]
    return merged(links)


def image_options(columns: Sequence[Column]) -> list[Option]:
    return merged(
        read_option(column, "image")
        for column in columns
        if column.kind != "heading" and any(_shows_image(cells[0][0]) for cells in column.cells[:4] if cells)
    )


def array_options(columns: Sequence[Column], texts: Sequence[Option], accessor: str) -> list[Option]:
    options = [_all_matches(column, accessor) for column in columns if column.kind == "css" and column.ambiguity]
    options += [read_option(column, accessor) for column in columns if column.kind != "css" and accessor != "text"]
    if accessor == "text":
        for column in columns:
            element = column.first
            names = [name for name in ("title", "aria-label", "alt") if element and name in element.attrs]
            options += [_all_matches(column, f"attr:{name}") for name in names if column.ambiguity]
        for option in texts:
            if not option.column.ambiguity and _mean_length(option.texts) < 300:
                separators = [each for each in _LIST_SEPARATORS if any(each in text for text in option.texts)]
                options += [option.with_part(f"split:{separator}") for separator in separators]
                options += [] if separators or _is_wrapper(option) else [option]
    return merged(options)


def _all_matches(column: Column, accessor: str) -> Option:
    raws: list[Raw] = []
    for cells in column.cells:
        items = read_option(Column("css", "", 0, [[cell] for cell in cells[:_MOST_ITEMS]]), accessor).texts
        raws.append(items or None)
    return Option(column, accessor, raws, column.firsts)


def _with_cents(option: Option) -> Option:
    """The same text, read so that raised cents keep their decimal point."""
    if option.accessor != "text":
        return option
    split = any(element and element.count(Count.FIGURES) > 1 for element in option.elements)
    raws = read_option(option.column, "amount").raws if split else option.raws
    return Option(option.column, "amount", raws, option.elements, twins=option.twins)


def _is_wrapper(option: Option) -> bool:
    """Whether its text is that of several smaller columns put together."""
    if option.column.kind == "label":
        return option.column.rank > Rank.ROLE and all(len(text.split()) > 4 for text in option.texts)
    if option.accessor != "text":
        return False
    return all(each.pieces > 4 - (each.count(Count.FIGURES) > 1) for each in option.elements if each)


def _may_hold_dates(option: Option) -> bool:
    is_whole = option.accessor == "text" and option.column.kind != "label"
    if is_whole and min(each.pieces for each in option.elements if each) > 10:
        return False
    return any(_DIGIT.search(text) or len(text) < 30 for text in option.texts)


def _first_amount(holder: Element) -> int:
    while inner := [child for child in holder.children if child.totals & _MONEY_LANE]:
        holder = inner[0]
    return holder.index


def _box_cost(column: Column) -> float:
    element = next(each for cells in column.cells for each, _ in cells if each.count(Count.MONEY))
    other_text = max(0, element.length - 35 * element.count(Count.MONEY))
    named = "price" in (element.attrs.get("class") or "").lower()
    size = min(element.end - element.index, 6)
    return column.rank / 2 + min(other_text, 60) / 6 - 2 * named - size / 3 + 4 * bool(column.ambiguity)


def _shows_image(element: Element) -> bool:
    if element.tag in ("img", "meta", "link"):
        return element.tag == "img" or "image" in (element.attrs.get("itemprop") or "")
    holds_few = 0 < element.count(Count.IMAGES) <= 2 and element.keys[0][0] < Rank.CHAIN and not element.length
    return holds_few or (len(element.attrs) > ("class" in element.attrs) and bool(background_of(element.attrs)))


def _mean_length(texts: Sequence[str]) -> float:
    return sum(map(len, texts)) / (len(texts) or 1)


def _singular(word: str) -> str:
    return word[: max(3, len(word) - 3)] if word.endswith("ies") else word.removesuffix("s")
