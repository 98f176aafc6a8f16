"""Values in elements whose classes, ids or keys name the field."""

from collections import defaultdict
from collections.abc import Iterator

from pagefacts.learning.detail.candidates import Search, Spot
from pagefacts.learning.detail.survey import Survey
from pagefacts.learning.detail.wants import Want
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.totals import Count
from pagefacts.learning.model import Signals
from pagefacts.learning.selectors import Rank
from pagefacts.plans.prices import amounts_in
from pagefacts.schema import Kind

_MOST_HINTED = 30
_MOST_ITEMS = 300
_MOST_LEAVES = 5
_LONGEST_VALUE = 300
_LONGEST_LIST = 8000
_SEPARATORS = (" / ", " | ", " • ", " · ")
_VALUE_ATTRIBUTES = ("content", "datetime", "value")


def hinted_elements(search: Search, want: Want, most: int = _MOST_HINTED) -> list[Element]:
    by_hint: dict[bool, list[Element]] = defaultdict(list)
    for names, elements in search.survey.by_names.items():
        if names and (hint := want.as_hint(names)):
            by_hint[hint in ("own", "synonym")] += elements
    nearest = search.landmarks.nearest
    return nearest(by_hint[True], most) + nearest(by_hint[False], most // 2)


def hinted_spots(search: Search, want: Want) -> Iterator[Spot]:
    if want.field.many:
        yield from _list_spots(search, want)
        return
    survey = search.survey
    for element in hinted_elements(search, want):
        for name in _VALUE_ATTRIBUTES:
            if element.attrs.get(name) and (name != "value" or _holds_a_fact(element, want)):
                yield Spot(element, f"attr:{name}")
        if want.field.kind is Kind.URI:
            yield Spot(element, "image" if want.is_picture else "link")
        elif element.tag == "link":
            yield Spot(element, "attr:href")
        elif want.role in ("description", "body"):
            if want.role == "body" or survey.size(element) <= _LONGEST_LIST:
                yield Spot(element)
        elif survey.size(element):
            parts = [element] if survey.size(element) <= _LONGEST_VALUE else []
            for part in dict.fromkeys((*parts, *leaves_of(survey, element))):
                yield Spot(part, text_accessor(want, part))
                yield from _first_piece(survey, part, want)
    yield from _data_attributes(search, want)


def linked_spots(search: Search, want: Want) -> Iterator[Spot]:
    """A link by the headline into a folder named for the field, as `/companies/tern` is."""
    survey, marks = search.survey, search.landmarks
    for link in marks.nearest(survey.by_tag.get("a", []), _MOST_LEAVES):
        folders = (link.attrs.get("href") or "")[:_LONGEST_VALUE].rstrip("/").split("/")[-2:-1]
        is_near = marks.distance(survey.starts[link.index]) < _LONGEST_VALUE
        if is_near and any(want.as_label(folder) in ("own", "synonym") for folder in folders):
            yield Spot(link, signals={"folder_link": 1.0})


def text_accessor(want: Want, element: Element) -> str:
    if want.role == "price" and (element.place & Place.STRUCK or amounts_in(element.node)):
        return "price"
    return "byline" if want.role == "author" else "amount" if want.field.meaning.is_money else "text"


def _first_piece(survey: Survey, element: Element, want: Want) -> Iterator[Spot]:
    """The publisher in `Tern Press / 2008 / Paperback`, or the code in `X-12 Desk lamp`."""
    text = survey.text_of(element)
    separator = next((mark for mark in _SEPARATORS if mark in text), "")
    if want.role == "sku" and " " in text and any(map(str.isdigit, text.partition(" ")[0])):
        yield Spot(element, part="piece:0:", signals={"cut": 1.0})
    elif separator and want.role == "fact" and want.field.kind is Kind.STRING:
        yield Spot(element, part=f"before:{separator}", signals={"cut": 1.0})


def leaves_of(survey: Survey, element: Element) -> list[Element]:
    """The first few short elements in it that have text of their own."""
    first = survey.piece_at(survey.starts[element.index])
    holders = (piece.holder for piece in survey.pieces[first : first + _MOST_LEAVES])
    return [holder for holder in holders if element.holds(holder) and survey.size(holder) <= _LONGEST_VALUE]


def _holds_a_fact(element: Element, want: Want) -> bool:
    """What a visitor types or picks is no fact."""
    is_hidden = element.tag == "input" and element.attrs.get("type") == "hidden"
    return element.tag in ("data", "meter") or (is_hidden and want.role == "sku")


def _data_attributes(search: Search, want: Want) -> Iterator[Spot]:
    if want.role not in ("sku", "rating"):
        return
    for name, elements in search.survey.by_data_key.items():
        if (hint := want.as_hint(name.removeprefix("data-"))) in ("own", "synonym"):
            for element in search.landmarks.nearest(elements, 2):
                yield Spot(element, f"attr:{name}", signals={f"data_key:{hint}": 1.0})


def _list_spots(search: Search, want: Want) -> Iterator[Spot]:
    """A box of items, or like elements that are each one item."""
    is_link = want.field.kind is Kind.URI
    is_picture = want.is_picture
    accessor = "image" if is_picture else "link" if is_link else "text"
    alike: dict[str, list[Element]] = defaultdict(list)
    for element in hinted_elements(search, want, _MOST_ITEMS):
        keys = (key for rank, key in element.keys if rank <= Rank.TAG and want.as_hint(key.partition("=")[2] or key))
        if key := next(keys, ""):
            alike[key].append(element)
    for key, elements in list(alike.items())[:_MOST_HINTED]:
        kept = [each for each in elements if not search.landmarks.zones(each) - {"footer"}] or elements
        if len(kept) > 1 or not kept[0].children:
            yield Spot(
                _common_ancestor(kept), accessor, signals=_item_signals(want, key), below=key, at=_at(search, kept)
            )
        for box in elements[:3]:
            if search.survey.size(box) > _LONGEST_LIST:
                continue
            if is_picture:
                yield Spot(box, "image", below="img")
            elif box.count(Count.LINKS) and (is_link or 2 * box.count(Count.LINK_TEXT) > box.length):
                yield Spot(box, accessor, signals={"items:links": 1.0}, below="a")
            elif not is_link:
                is_line = "\n" not in search.survey.text_of(box) and "," in search.survey.text_of(box)
                yield Spot(box, "text", "split:,") if is_line else Spot(box, "items")


def _item_signals(want: Want, key: str) -> Signals:
    is_named = want.as_hint(key.partition("=")[2] or key) in ("own", "synonym")
    return {"items:hinted": 1.0, "own:named": float(is_named)}


def _at(search: Search, elements: list[Element]) -> int:
    return min(search.survey.starts[element.index] for element in elements)


def _common_ancestor(elements: list[Element]) -> Element:
    ancestor = elements[0].parent or elements[0]
    for element in elements:
        while ancestor.parent is not None and not (ancestor.holds(element) and ancestor is not element):
            ancestor = ancestor.parent
    return ancestor
