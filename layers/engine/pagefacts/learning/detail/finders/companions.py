"""Values that stand with another: a former price or a currency with the price, a link or a portrait with a name."""

from collections.abc import Callable, Iterator

from pagefacts.learning.detail.candidates import Search, Spot
from pagefacts.learning.detail.wants import Want
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.totals import Count
from pagefacts.schema import Field, Kind

PRICE = Field("price", "price", Kind.NUMBER)
_LARGEST_BOX = 200
_BESIDE = {"companion": 1.0}


def companion_spots(search: Search, want: Want, spot_of: Callable[[Field], Spot | None]) -> Iterator[Spot]:
    field = want.field
    if field.many:
        return
    if want.fact in ("former_price", "currency"):
        if price := spot_of(PRICE):
            accessor = "price" if want.fact == "currency" else "former-price"
            spots = (Spot(box, accessor, signals=dict(_BESIDE)) for box in _boxes(search, price.element))
            yield from [spot for spot in spots if search.read(spot, field) is not None][:1]
    elif field.kind is Kind.URI and len(want.terms) > 1 and (owner := _owner_of(want)) and (name := spot_of(owner)):
        if want.is_picture:
            boxes = (box for box in _boxes(search, name.element) if box.count(Count.IMAGES) == 1)
            yield from [Spot(box, "image", signals=dict(_BESIDE)) for box in boxes][:1]
        elif name.element.place & Place.LINK or name.element.count(Count.LINKS) == 1:
            yield Spot(name.element, "link", signals=dict(_BESIDE))


def _owner_of(want: Want) -> Field | None:
    """`author` for `author.url`, `company` for `company_logo`."""
    name = "_".join(want.terms[:-1])
    return Field(name, name, Kind.STRING) if want.field.meaning.concept in ("url", "image", "avatar") else None


def _boxes(search: Search, start: Element) -> Iterator[Element]:
    element: Element | None = start
    while element is not None and element.parent is not None and search.survey.size(element) <= _LARGEST_BOX:
        yield element
        element = element.parent
