"""The texts that a group's records offer: whole, by line, by piece and in attributes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from pagefacts.learning.lists.columns import Column
from pagefacts.learning.lists.options import Option, merged, read_option
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.totals import Count
from pagefacts.page.text import BLOCK_TAGS

_SEPARATORS = ("•", "·", "|", " - ", " – ", "—", " / ", "»", ", ", ": ", " by ", " in ", " at ", "(")
_LONGEST_SHARED_TEXT = 250
_MOST_PIECES = 12
_RANKED = re.compile(r"#?\d{1,4}[.):] ")
_DATE_COMMA = re.compile(r"\d, \d{4}|\d{4}, \d")
_UNREAD_ATTRIBUTES = re.compile(
    r"class|.*id$|href|src|style|rel|target|role|type|width|height|sizes|item|data-test|on|tabindex"
    r"|[:@]|[vx]-|ng-"
)
_LONGEST_ATTRIBUTE = 300


def whole_texts(columns: Sequence[Column]) -> list[Option]:
    return merged(read_option(column, "text") for column in columns if _has_text(column))


def inner_texts(wholes: Sequence[Option]) -> Iterator[Option]:
    """Loose text among other elements, which no selector reaches."""
    for whole in wholes:
        for option in {(id(each.elements[0]), each.column.kind): each for each in (*whole.twins[::-1], whole)}.values():
            if option.column.kind in ("label", "heading"):
                continue
            for accessor in _inner_accessors([element for element in option.elements if element], option.column):
                yield read_option(option.column, accessor)


def attribute_texts(columns: Sequence[Column]) -> list[Option]:
    options = []
    for column in _distinct(columns):
        elements = [cells[0][0] for cells in column.cells if cells][:3]
        found = [name for each in elements for name, value in each.attrs.items() if _is_read(name) and _is_short(value)]
        options += [read_option(column, f"attr:{name}") for name in dict.fromkeys(found)]
    return merged(options)


def uncut(whole: Option, attributes: Sequence[Option]) -> Option:
    """A text that is cut short gives way to a `title`, `aria-label` or `alt` that holds all of it."""
    if not any(text.endswith(("...", "…")) for text in whole.texts):
        return whole
    stems = [raw.rstrip(".… ") if isinstance(raw, str) else None for raw in whole.raws]
    for option in attributes:
        pairs = [(stem, full) for stem, full in zip(stems, option.raws, strict=True) if stem or full]
        if all(stem and isinstance(full, str) and full.startswith(stem) for stem, full in pairs):
            return replace(option, stands_for=whole) if option.raws != whole.raws else whole
    return whole


def pieces_of(option: Option) -> Iterator[Option]:
    texts = option.texts
    if max(map(len, texts), default=0) > 4 * _LONGEST_SHARED_TEXT or len(set(texts)) < min(2, len(texts)):
        return
    elements = [element for element in option.elements if element]
    if option.accessor == "text" and option.column.kind != "label" and not _is_one_line(elements):
        return
    if lead := shared_lead(texts):
        option = option.with_part(f"after:{lead}", said=lead)
        yield option
    if is_ranked(texts):
        yield replace(option.with_part("without-rank:"), stands_for=option.stands_for or option)
    if sum(map(len, texts)) > _LONGEST_SHARED_TEXT * len(texts):
        return
    joined = "".join(texts)
    for separator in [each for each in _SEPARATORS if each in joined]:
        counts = [text.count(separator) for text in texts]
        if counts.count(0) <= 0.25 * len(texts) and not (separator == ", " and _is_dated(texts)):
            said = separator.strip() if separator.strip().isalpha() else ""
            yield option.with_part(f"before:{separator}")
            yield option.with_part(f"after:{separator}", said)
            if max(counts) > 1 and not said:
                yield from (option.with_part(f"piece:{place}:{separator}") for place in (1, -1))


def is_ranked(texts: Sequence[str]) -> bool:
    return len([*filter(_RANKED.match, texts)]) >= max(2, len(texts) / 6)


def _is_dated(texts: Sequence[str]) -> bool:
    """Whether the first comma is a date's own."""
    return 2 * sum(bool(_DATE_COMMA.search(text[: text.find(", ") + 7])) for text in texts) > len(texts)


def shared_lead(texts: Sequence[str]) -> str:
    """The words with which nearly all of the texts begin, such as `Posted by`."""
    lead = ""
    if 3 * len({text.partition(" ")[0] for text in texts}) > len(texts) + 3:
        return lead
    for size in range(1, 5):
        starts = Counter(" ".join(parts[:size]) for text in texts if len(parts := text.split(" ", size)) > size)
        start, times = starts.most_common(1)[0] if starts else ("", 0)
        if times < max(2, 0.85 * len(texts)) or any(map(str.isdigit, start)):
            break
        lead = start
        if lead.endswith(":"):
            break
    return lead


def _inner_accessors(elements: list[Element], column: Column) -> Iterator[str]:
    if column.kind == "self" and all(element.tag not in BLOCK_TAGS for element in elements):
        yield from ("lead", "tail")
    mixed = [element for element in elements if element.own and element.pieces > 1]
    if column.kind == "column" and any(0 < each.count(Count.LINK_TEXT) < each.length for each in elements):
        yield "link-text"
    if 2 * len(mixed) < len(elements) or min(element.pieces for element in mixed) > _MOST_PIECES:
        return
    yield "own-text"
    if 2 * sum(element.own > 1 for element in mixed) > len(mixed):
        yield from (f"own-line:{place}" for place in (0, 1, -1))
    if not _is_one_line(mixed):
        yield from (f"line:{place}" for place in (0, 1, 2, -1))


def _is_one_line(elements: list[Element]) -> bool:
    broken = [each for each in elements if each.pieces > 1 and any(child.tag in BLOCK_TAGS for child in each.children)]
    return 2 * len(broken) < len(elements)


def _has_text(column: Column) -> bool:
    return any(element.length for cells in column.cells for element, _ in cells[:3])


def _distinct(columns: Sequence[Column]) -> list[Column]:
    """The sturdiest column for each sequence of first matches."""
    best: dict[tuple[int, ...], Column] = {}
    for column in sorted(columns, key=lambda column: column.rank + 7 * bool(column.ambiguity)):
        if column.kind in ("css", "self"):
            best.setdefault(tuple([cells[0][0].index if cells else 0 for cells in column.cells]), column)
    return list(best.values())


@lru_cache(maxsize=1024)
def _is_read(attribute: str) -> bool:
    return not _UNREAD_ATTRIBUTES.match(attribute)


def _is_short(value: str | None) -> bool:
    return bool(value) and len(value or "") < _LONGEST_ATTRIBUTE and (value or "")[0] not in "{[/<"
