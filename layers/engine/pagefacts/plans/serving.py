"""What a field's type changes about reading it. A plan says where a value is; the field says in what form."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pagefacts.plans.model import Locator
from pagefacts.plans.sources import SELECTED, Found
from pagefacts.schema import Field, Kind
from pagefacts.values import Context, split_names

_FOR_MARKDOWN = {"text": "markdown", "prose": "markdown", "section-text": "section-markdown"}


def serving(locators: Sequence[Locator], field: Field) -> list[Locator]:
    return [_serving(locator, field) for locator in locators]


def _serving(locator: Locator, field: Field) -> Locator:
    if locator.kind == "payload":
        return locator if field.many else Locator("payload", locator.target, SELECTED, locator.part)
    name, colon, argument = locator.accessor.partition(":")
    if field.markdown:
        served = _FOR_MARKDOWN.get(name, name) + colon + argument
    elif field.kind is Kind.BOOLEAN and name == "text":
        served = "answer"
    elif field.many and name == "byline":
        served = "byline:each"
    else:
        return locator
    return locator if locator.part else replace(locator, accessor=served)


def label_of(locator: Locator) -> str:
    """What the page calls the values that a locator finds."""
    if locator.part.startswith("labelled:"):
        return locator.part.partition(":")[2]
    return locator.target if locator.kind in ("label", "column") else ""


def items_in(found: Iterable[Found], field: Field, context: Context) -> list[Found]:
    """An array's items, where one text may name several authors."""
    if field.kind is not Kind.STRING or field.meaning.concept != "author":
        return list(found)
    return [
        (name, place)
        for raw, place in found
        for name in (split_names(raw, context.language) if isinstance(raw, str) else [raw])
    ]
