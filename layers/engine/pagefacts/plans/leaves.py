"""What each leaf of a plan is read from."""

from collections.abc import Iterator

from pagefacts.page import Page
from pagefacts.plans.extraction import Extraction
from pagefacts.plans.locating import pinned_locators
from pagefacts.plans.model import Plan
from pagefacts.plans.reading import Cells, read_field
from pagefacts.plans.scope import Scope
from pagefacts.plans.sources import ElementSource, Source
from pagefacts.schema import Field, Kind, slots_of
from pagefacts.values import Context


def source_of(plan: Plan, extraction: Extraction, page: Page) -> Source:
    if plan.records.kind == "payload":
        return ElementSource(Scope.of_page(page)).inner(plan.records)[0]
    return ElementSource(Scope(page, [scope for scope in extraction.scopes if scope]))


def leaves_of(plan: Plan, source: Source, slots: tuple[Field, ...], context: Context) -> Iterator[tuple[str, Cells]]:
    for slot in slots if len(source) else ():
        planned = plan.fields.get(slot.path)
        if slot.kind is Kind.OBJECT:
            if planned and (items := planned.items):
                yield from leaves_of(items, source.inner(items.records)[0], slots_of(slot.children), context)
        elif locators := pinned_locators(slot) if slot.selector else planned.locators if planned else ():
            yield slot.path, read_field(source, locators, slot, context)
