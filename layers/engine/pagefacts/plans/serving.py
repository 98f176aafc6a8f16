"""What a field's type changes about reading it. A plan says where a value is; the field says in what form."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pagefacts.plans.model import Locator
from pagefacts.plans.sources import Found
from pagefacts.schema import Field, Kind
from pagefacts.values import Context, split_names


def serving(locators: Sequence[Locator], field: Field) -> Sequence[Locator]:
    if field.kind is Kind.BOOLEAN:
        accessors = {"text": "answer"}
    elif field.many:
        accessors = {"byline": "byline:each"}
    else:
        return locators
    return [
        replace(each, accessor=accessors[each.accessor])
        if each.accessor in accessors and not each.part and each.kind != "payload"
        else each
        for each in locators
    ]


def label_of(locator: Locator) -> str:
    """What the page calls the values that a locator finds."""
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
