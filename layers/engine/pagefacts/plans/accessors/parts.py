"""Taking one piece of a text that several values share, such as `By Ana • 3 May`.

A part is `name:argument`. Several may follow one another, joined by ` >> `.
"""

import re
from collections.abc import Callable, Iterator

from pagefacts.values import find_numbers, split_names
from pagefacts.values.booleans import CROSSES
from pagefacts.values.bounds import with_its_bound
from pagefacts.values.pairs import with_pairs_parted
from pagefacts.values.patterns import lazy
from pagefacts.values.taxes import taxes_of

THEN = " >> "
JOINED = "joined"
"""Makes one text of a payload's list, such as its authors. Of a single text it keeps all."""
_TRIM = " \t:;,|•·–—-/»()[]"
_LEADERS = " .…_·•|:,–—-"
_OUT_OF = lazy(r" ?(?:/|(?:out )?of|sur|von|de|su|van) ?", re.IGNORECASE)
_LABEL = lazy(
    r"(?:^|\n|(?:[|;•·,]|\s[-–]|(?<!\d)/|(?<=\w{4})\.)\s|(?<=\d)\s(?=[A-Z]))([^\W\d][^:：|;•·\n]{0,48})"
    r"(?<!\d(?=:\d))[:：](?!//)\s?"
)
_LONGEST_TEXT = 2000


def part_of(text: str, part: str) -> str | list[str] | None:
    found: str | list[str] | None = text
    for step in part.split(THEN):
        name, _, argument = step.partition(":")
        if not isinstance(found, str):
            return None
        found = PARTS[name](found, argument)
    return found or None


def is_part(part: str) -> bool:
    return all(step.partition(":")[0] in PARTS for step in part.split(THEN))


def nth(items: list[str], place: str) -> str | None:
    try:
        return items[int(place)]
    except (ValueError, IndexError):
        return None


def _after(text: str, marker: str) -> str | None:
    at = text.lower().find(marker.lower())
    return _trimmed(text[at + len(marker) :]) if at >= 0 else None


def _before(text: str, marker: str) -> str | None:
    """All of the text if the marker is not in it."""
    at = text.lower().find(marker.lower())
    return _trimmed(text[:at] if at >= 0 else text)


def _split(text: str, separator: str) -> list[str]:
    return [piece for raw in text.split(separator or " ") if (piece := _trimmed(raw))]


def _names(text: str, separator: str) -> list[str]:
    """As `split`, but for the commas that stand inside a name: `Berg, A., Ek, B.`"""
    names = split_names(text)
    return names if len(names) > 1 else _split(text, separator)


def _piece(text: str, argument: str) -> str | None:
    place, _, separator = argument.partition(":")
    return nth(_split(text, separator), place)


def _number(text: str, place: str) -> str | None:
    return nth([text[number.start : number.end] for number in find_numbers(text[:_LONGEST_TEXT])], place)


def _counting(text: str, word: str) -> str | None:
    """The number just before a word that starts so: `counting:comment` takes 12 from `3 points, 12 comments`."""
    numbers = find_numbers(text[:_LONGEST_TEXT])
    for before, number in zip([None, *numbers], numbers, strict=False):
        if word_after(text, number.end).startswith(word):
            # In `4.5 out of 5 stars` the 5 is only the scale.
            meant = before if before and _OUT_OF.fullmatch(text, before.end, number.start) else number
            return text[meant.start : meant.end]
    return None


def _span(text: str, argument: str) -> str | None:
    from pagefacts.plans.accessors.spans import spans_of

    shape, _, place = argument.partition(":")
    # Looking for a second date would try the rest of the line in every language.
    spans = spans_of(shape, text, 1) if place == "0" else spans_of(shape, text)
    return nth([text[start:end] for start, end in spans], place)


def _stated(text: str, place: str) -> str | None:
    """A quantity with what qualifies it: `Up to`, or its twin with or without tax."""
    from pagefacts.plans.accessors.spans import spans_of

    text = text[:_LONGEST_TEXT]
    amounts = [number for number in find_numbers(text) if number.currency]
    if len(amounts) > 1 and {True, False} <= set(taxes_of(text, amounts)):
        return text
    # Beside a salary, the 25 of `25 days off` is not its other end.
    stated = [
        with_its_bound(text[:start], text[start:end], text[end:])
        if not amounts or any(start <= each.start < end for each in amounts)
        else ""
        for start, end in spans_of("quantity", text)
    ]
    return nth(stated, place)


def labelled_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each `Label: value` of a text: the label, and where its value starts and ends."""
    found = list(_LABEL.finditer(with_pairs_parted(text[:_LONGEST_TEXT])))
    for label, following in zip(found, [*found[1:], None], strict=False):
        yield label[1].strip(), label.end(), following.start() if following else len(text)


def _labelled(text: str, label: str) -> str | None:
    values = (text[start:end] for found, start, end in labelled_in(text) if found.casefold() == label.casefold())
    return _trimmed(next(values, ""))


def _says(text: str, phrase: str) -> str | None:
    if not re.search(rf"(?<![a-z]){re.escape(phrase.lower())}(?![a-z])", text.lower()):
        return None
    # Only the field knows whether a cross denies the words, or underlines them as in `Sold out`.
    return text if text[:1] in CROSSES or text[-1:] in CROSSES else "true"


def word_after(text: str, at: int) -> str:
    found = re.match(r"[\s+/]{0,3}([^\W\d]+)", text[at : at + 40])
    return found[1].lower() if found else ""


def _without_rank(text: str, _argument: str) -> str:
    return re.sub(r"^#?\d{1,4}[.):]?\s+", "", text)


def without_price(text: str, _argument: str = "") -> str:
    """`Leek soup ..... £4.50`, as a menu or a price list has it."""
    from pagefacts.plans.accessors.spans import spans_of

    start, end = (spans_of("quantity", text) or [(0, 0)])[-1]
    is_price = end == len(text) and any(number.currency for number in find_numbers(text[start:]))
    return text[:start].rstrip(_LEADERS) if is_price else text


def _trimmed(text: str) -> str:
    trimmed = text.strip(_TRIM)
    # A bracket stays where its twin does: `Lamp (white)`.
    return text.strip(_TRIM.replace("()[]", "")) if re.search(r"[()\[\]]", trimmed) else trimmed


PARTS: dict[str, Callable[[str, str], str | list[str] | None]] = {
    "after": _after,
    "before": _before,
    "split": _split,
    "names": _names,
    "piece": _piece,
    "number": _number,
    "counting": _counting,
    "span": _span,
    "stated": _stated,
    "labelled": _labelled,
    "says": _says,
    "without-rank": _without_rank,
    "without-price": without_price,
    "unless": lambda text, marker: None if marker.lower() in text.lower() else text,
    JOINED: lambda text, _: text,
}
