"""Facts for a caller's schema: every payload is read, and the most confident fact for a path wins."""

from collections.abc import Mapping, Sequence

from pagefacts.facts.model import Fact
from pagefacts.page import Page
from pagefacts.payloads import TYPED_KINDS, WEIGHTS, Node, Payload, PayloadKind, payloads_of
from pagefacts.payloads.entities import entities_of, subjects_of
from pagefacts.payloads.key_index import STEP_CONFIDENCE
from pagefacts.payloads.matching import Match, Matcher
from pagefacts.payloads.variants import with_variant_selected
from pagefacts.payloads.walk import nodes_of
from pagefacts.schema import Field, Kind, Schema
from pagefacts.values import Context

Top = tuple[Node, Payload]


def declared_facts(page: Page, schema: Schema, context: Context) -> dict[str, Fact]:
    by_field: dict[str, dict[str, Fact]] = {field.name: {} for field in schema.fields}
    for kind, weight in WEIGHTS.items():
        if not payloads_of(page, kind):
            continue
        ceiling = STEP_CONFIDENCE["exact"] * weight
        unsettled = [field for field in schema.fields if _may_improve(field, by_field[field.name], ceiling)]
        if unsettled and (tops := _tops_of(page, kind)):
            matcher = Matcher([node for node, _ in tops], context)
            selected = [with_variant_selected(node, page.url) for node, _ in tops]
            is_narrower = any(ours is not theirs for ours, (theirs, _) in zip(selected, tops, strict=True))
            of_variant = Matcher(selected, context) if is_narrower else matcher
            for field in unsettled:
                found = facts_of(page, (matcher if _has_array(field) else of_variant).match(field), tops)
                by_field[field.name] = _more_confident(field, by_field[field.name], found)
    return {path: fact for facts in by_field.values() for path, fact in facts.items()}


def facts_of(
    page: Page, matches: Mapping[str, Match], tops: Sequence[Top], discount: float = 1.0, note: str = ""
) -> dict[str, Fact]:
    facts = {}
    for path, match in matches.items():
        payload = tops[match.top][1]
        facts[path] = Fact(
            value=match.value,
            confidence=round(match.confidence * payload.weight * discount, 4),
            source=f"{payload.kind}:{match.step}{note}",
            source_xpath=payload.xpath(page, match.path[0]),
        )
    return facts


def _has_array(field: Field) -> bool:
    return field.many or any(map(_has_array, field.children))


def _may_improve(field: Field, facts: Mapping[str, Fact], ceiling: float) -> bool:
    if field.kind is not Kind.OBJECT or field.many:
        return _confidence_of(facts) < ceiling
    return any(_may_improve(child, _under(child, facts), ceiling) for child in field.children)


def _under(field: Field, facts: Mapping[str, Fact]) -> dict[str, Fact]:
    return {path: fact for path, fact in facts.items() if f"{path}.".startswith(f"{field.path}.")}


def _confidence_of(facts: Mapping[str, Fact]) -> float:
    return max((fact.confidence for fact in facts.values()), default=0.0)


def _more_confident(field: Field, held: dict[str, Fact], found: dict[str, Fact]) -> dict[str, Fact]:
    """An array is taken whole from one payload: item 2 of one is not item 2 of another."""
    if not held or not found:
        return held or found
    if field.kind is not Kind.OBJECT or field.many:
        return found if _confidence_of(found) > _confidence_of(held) else held
    merged: dict[str, Fact] = {}
    for child in field.children:
        merged |= _more_confident(child, _under(child, held), _under(child, found))
    return merged


def _tops_of(page: Page, kind: PayloadKind) -> list[Top]:
    """A kind's top nodes. What the page is about comes first, and so wins a tie with the site's own `name`."""
    tops = [(node, payload) for payload in payloads_of(page, kind) for node in _top_nodes(payload)]
    if kind in TYPED_KINDS and len(entities := entities_of(page, kind)) > 1:
        ranked = subjects_of(page, kind) + [entity for entity in entities if entity.family == "page"]
        tops = [(entity.node, entity.payload) for entity in ranked] + tops
    return list({id(node): (node, payload) for node, payload in tops}.values())


def _top_nodes(payload: Payload) -> list[Node]:
    """Next.js and Nuxt wrap a page's own data in an envelope, whose levels should not count against it."""
    nodes = nodes_of(payload.data)
    if payload.kind == "next-data":
        return [
            inner
            for node in nodes
            for props in nodes_of(node.get("props"))
            for inner in nodes_of(props.get("pageProps"))
        ] + nodes
    if payload.kind == "nuxt":
        return [inner for node in nodes for inner in nodes_of(node.get("data"))] + nodes
    return nodes
