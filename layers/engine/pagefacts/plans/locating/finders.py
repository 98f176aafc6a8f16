"""Finding the elements that a locator points at, in every record of a scope."""

from collections.abc import Callable

from pagefacts.plans.locating.css import select
from pagefacts.plans.locating.labels import Hit, holder_selector, labelled
from pagefacts.plans.locating.scope import Scope
from pagefacts.plans.locating.tables import headers_of
from pagefacts.plans.model import Locator
from pagefacts.schema import Field, Kind, split_pin

Hits = list[list[Hit]]

_PINNED_ACCESSORS = {
    Kind.NUMBER: ("attr:content", "amount", "attr:value"),
    Kind.INTEGER: ("attr:content", "amount", "attr:value"),
    Kind.DATE: ("attr:datetime", "attr:content", "text", "attr:title"),
    Kind.DATE_TIME: ("attr:datetime", "attr:content", "text", "attr:title"),
    Kind.URI: ("attr:href", "attr:content", "link", "image"),
    Kind.EMAIL: ("attr:href", "attr:content", "text"),
}


def locate(scope: Scope, locator: Locator) -> Hits:
    """For a label, a column or a heading. The scope itself has the elements of the other kinds."""
    return _FINDERS[locator.kind](scope, locator.target)


def pinned_locators(field: Field) -> tuple[Locator, ...]:
    """The locators that a field's `x-bxc-selector` stands for."""
    selector, attribute = split_pin(field.selector or "")
    if attribute:
        return (Locator("css", selector, f"attr:{attribute.lower()}"),)
    accessors = _PINNED_ACCESSORS.get(field.kind, ("text", "attr:content", "attr:value"))
    if field.kind is Kind.URI and field.meaning.concept in ("image", "avatar"):
        accessors = ("image", "attr:href")
    elif "amount" in accessors and field.meaning.concept == "rating":
        accessors = (*accessors, "attr:aria-label", "attr:title", "stars", "bar:5")
    elif "amount" in accessors and field.meaning.concept in ("price", "former_price"):
        # Where the element holds a struck price too, its text alone does not say which is which.
        accessors = (
            "attr:content",
            "price:struck" if field.meaning.concept == "price" else "former-price",
            *accessors[1:],
        )
    return tuple(Locator("css", selector, accessor) for accessor in accessors)


def _by_label(scope: Scope, label: str) -> Hits:
    return [
        [hit for holder in holders if (hit := labelled(holder, label))]
        for holders in scope.matches(holder_selector(label))
    ]


def _by_column(scope: Scope, header: str) -> Hits:
    hits: Hits = []
    for (grid, cells), members in zip(scope.table_rows, scope.records, strict=True):
        if grid is None:
            hits.append([(cell, None) for cell in members if header.casefold() in headers_of(scope.page, cell)])
            continue
        column = grid.column(header)
        cell = cells[column] if column is not None and column < len(cells) else None
        hits.append([(cell, None)] if cell else [])
    return hits


def _by_heading(scope: Scope, selector: str) -> Hits:
    """For each record, the last match above it that is in no record."""
    headings = {node.mem_id for node in select(scope.page.body, selector) if scope.record_of(node) < 0}
    starts = {members[0].mem_id: index for index, members in enumerate(scope.records)}
    hits: Hits = [[] for _ in scope.records]
    latest: list[Hit] = []
    for node in scope.page.body.traverse() if headings else ():
        if node.mem_id in headings:
            latest = [(node, None)]
        elif node.mem_id in starts:
            hits[starts[node.mem_id]] = latest
    return hits


_FINDERS: dict[str, Callable[[Scope, str], Hits]] = {
    "label": _by_label,
    "column": _by_column,
    "heading": _by_heading,
}
