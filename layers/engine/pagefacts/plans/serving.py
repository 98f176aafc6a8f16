"""What a field's type changes about reading it. A plan says where a value is; the field says in what form."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pagefacts.plans.model import Locator
from pagefacts.plans.sources import SELECTED, Found
from pagefacts.schema import Field, Kind
from pagefacts.values import Context, split_names
from pagefacts.values.patterns import lazy

_FOR_MARKDOWN = {"text": "markdown", "prose": "markdown", "section-text": "section-markdown"}
_SPLIT_AT_COMMAS = lazy(r"split(?=:[,;|] ?$)")
_NAME_OF_STEP = lazy(r"(:(?:recipeInstructions|step)(?:\.itemListElement)*)\.name$")
_TITLES = frozenset({"name", "title", "heading", "section"})


def serving(locators: Sequence[Locator], field: Field) -> list[Locator]:
    return [_serving(locator, field) for locator in locators]


def _serving(locator: Locator, field: Field) -> Locator:
    if locator.part:
        locator = replace(locator, part=_part_for(field, locator.part))
    if locator.kind == "payload":
        if field.meaning.concept == "instructions" and _TITLES.isdisjoint(field.meaning.words):
            # A step's or a section's name only heads it.
            locator = replace(locator, target=_NAME_OF_STEP.sub(r"\1.text", locator.target))
        return locator if field.many else Locator("payload", locator.target, SELECTED, locator.part)
    name, colon, argument = locator.accessor.partition(":")
    if field.markdown:
        served = _FOR_MARKDOWN.get(name, name) + colon + argument
    elif field.kind is Kind.BOOLEAN and name == "text":
        if locator.part.startswith("says:"):
            return replace(locator, accessor="claim")
        served = "answer"
    elif field.many and name == "byline":
        served = "byline:each"
    else:
        return locator
    return locator if locator.part else replace(locator, accessor=served)


def _part_for(field: Field, part: str) -> str:
    meaning = field.meaning
    if _is_list_of_authors(field):
        return _SPLIT_AT_COMMAS.sub("names", part)
    is_qualified = meaning.concept == "price" or not meaning.modifiers.isdisjoint(("min", "max"))
    is_figure = field.kind in (Kind.NUMBER, Kind.INTEGER)
    return part.replace("span:quantity:", "stated:") if is_qualified and is_figure else part


def _is_list_of_authors(field: Field) -> bool:
    return field.many and field.kind is Kind.STRING and field.meaning.concept == "author"


def label_of(locator: Locator) -> str:
    """What the page calls the values that a locator finds."""
    if locator.part.startswith("labelled:"):
        return locator.part.partition(":")[2]
    return locator.target if locator.kind in ("label", "column") else ""


def items_in(found: Iterable[Found], field: Field, context: Context) -> list[Found]:
    """An array's items, where one text may name several authors."""
    if not _is_list_of_authors(field):
        return list(found)
    return [
        (name, place)
        for raw, place in found
        for name in (split_names(raw, context.language) if isinstance(raw, str) else [raw])
    ]
