"""Facts without a schema: the page type's own fields, read only from the node that describes the page."""

from collections.abc import Iterator
from dataclasses import dataclass

from pagefacts.facts.built_in import PAGE_TYPES, PageType
from pagefacts.facts.declared import Top, facts_of
from pagefacts.facts.model import Fact, SchemaChoice
from pagefacts.page import Page
from pagefacts.payloads import TYPED_KINDS, payloads_of
from pagefacts.payloads.entities import Entity, about_the_page, accounts_of, entities_of, is_tied_to_page
from pagefacts.payloads.key_index import STEP_CONFIDENCE
from pagefacts.payloads.matching import Match, Matcher
from pagefacts.payloads.variants import with_variant_selected
from pagefacts.schema import Field, parse_schema
from pagefacts.values import Context

LEAST_CONFIDENCE = 0.5
_WRAPPER_DISCOUNT = 0.9
_PREVIEW_DISCOUNT = 0.8


@dataclass(frozen=True, slots=True)
class _Source:
    tops: list[Top]
    discount: float = 1.0
    note: str = ""
    only: tuple[str, ...] = ()
    descends: bool = False


def automatic_facts(page: Page, name: str, confidence: float, context: Context) -> tuple[dict[str, Fact], SchemaChoice]:
    considered: list[str] = list(
        dict.fromkeys(payload.kind for payload in payloads_of(page, *TYPED_KINDS, "open-graph"))
    )
    if confidence < LEAST_CONFIDENCE:
        return {}, SchemaChoice("unknown", confidence, [], [], considered, [], [])
    page_type = PAGE_TYPES[name]
    schema = parse_schema(dict(page_type.shorthand))
    subjects = _subjects(page, page_type)
    facts: dict[str, Fact] = {}
    from_fallback: list[str] = []
    for source in _sources(page, page_type, subjects):
        matcher = Matcher([with_variant_selected(node, page.url) for node, _ in source.tops], context, own_only=True)
        for field in schema.fields:
            if (not source.only or field.name in source.only) and f"{field.name}.0" not in facts:
                matches = {path: m for path, m in _matches(matcher, field, source).items() if path not in facts}
                facts |= facts_of(page, matches, source.tops, source.discount, source.note)
                from_fallback.extend(matches if source.note else ())
    used = {fact.source.partition(":")[0] for fact in facts.values()}
    return facts, SchemaChoice(
        page_type=name,
        confidence=confidence,
        fields=[slot.path for slot in schema.slots],
        subject_types=list(dict.fromkeys(type_name for subject in subjects for type_name in subject.types)),
        payloads_considered=considered,
        payloads_used=[kind for kind in considered if kind in used],
        filled_from_fallback=sorted(from_fallback),
    )


def _subjects(page: Page, page_type: PageType) -> list[Entity]:
    entities = entities_of(page)
    own_pages = about_the_page(page, (e for e in entities if not set(page_type.page_types).isdisjoint(e.types)))
    things = about_the_page(page, (entity for entity in entities if entity.family in page_type.families))
    main_entities = [own_page.node.get("mainEntity") for own_page in own_pages]
    things = [
        thing
        for thing in things
        if any(thing.node is main for main in main_entities)
        # One product or list may be all that a page marks up of its grid, its menu or its "you may also like".
        or is_tied_to_page(
            page, thing, strictly=thing.family in ("product", "list", "media") or bool(page_type.page_types)
        )
    ]
    return own_pages[:1] + (accounts_of(things[0], things) if things else [])


def _sources(page: Page, page_type: PageType, subjects: list[Entity]) -> Iterator[_Source]:
    entities = entities_of(page)
    for kind in TYPED_KINDS:
        if of_kind := [subject for subject in subjects if subject.payload.kind == kind]:
            # A product keeps its price in its variants; what is below any other node is about something else.
            yield _Source(_tops(of_kind), descends=of_kind[0].family == "product")
    if page_type.contact_fields:
        owners = [e for e in entities if e.family == "site" and {"Person", "WebSite"}.isdisjoint(e.types[-1:])]
        if len({owner.name.casefold() for owner in owners} - {""}) <= 1:
            yield _Source(_tops(owners), only=page_type.contact_fields)
    wrappers = about_the_page(page, (entity for entity in entities if entity.family == "page"))
    yield _Source(_tops(wrappers), _WRAPPER_DISCOUNT, " (page wrapper)")
    previews = [(payload.data, payload) for payload in payloads_of(page, "open-graph")]
    yield _Source(previews, _PREVIEW_DISCOUNT, " (social preview)")


def _tops(entities: list[Entity]) -> list[Top]:
    return [(entity.node, entity.payload) for entity in entities]


def _matches(matcher: Matcher, field: Field, source: _Source) -> dict[str, Match]:
    if field.name == "offers" and source.tops and source.tops[0][1].kind == "open-graph":
        # Meta tags are flat: an offer's price stands beside the page's title.
        return {child.path: match for child in field.children if (match := matcher.first(child))}
    # The numbers of one variant are not those of the whole product.
    descends = source.descends and field.name == "offers"
    return {path: m for path, m in matcher.match(field).items() if descends or m.base > STEP_CONFIDENCE["nested"]}
