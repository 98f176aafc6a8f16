"""The typed nodes of a page, and the choice of the one that the page is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from pagefacts.page import Page, text_of
from pagefacts.payloads import TYPED_KINDS, Node, Payload, PayloadKind, payloads_of
from pagefacts.payloads.families import family_of
from pagefacts.payloads.plain_text import plain_text
from pagefacts.payloads.walk import items_of, nodes_of

_LEADS_TO_SUBJECT = ("mainEntity", "about", "itemReviewed", "blogPost", "hasPart", "mainContentOfPage", "itemOffered")
# A recipe is a better account of its page than the article that wraps it.
_PRIORS = {"guide": 1.6, "product": 1.3, "forum": 1.2, "thing": 1.1, "article": 1.0, "service": 1.0, "media": 0.2}
_SAME_NAME = 0.6
_PARTLY_SAME_NAME = 0.45
_WORD = re.compile(r"[^\W_]+")
_LONGEST_NAME = 400


@dataclass(frozen=True, slots=True, eq=False)
class Entity:
    types: tuple[str, ...]
    family: str
    node: Node = field(repr=False)
    payload: Payload

    @property
    def name(self) -> str:
        names = (name for key in ("headline", "name", "title") for name in items_of(self.node.get(key))[:1])
        return next((plain_text(name[:_LONGEST_NAME]) for name in names if isinstance(name, str) and name), "")


def entities_of(page: Page, *kinds: PayloadKind) -> list[Entity]:
    """The typed top nodes of JSON-LD, microdata and RDFa, and the nodes that they name as their subject."""
    return [entity for kind in kinds or TYPED_KINDS for entity in page.derived(_ENTITY_READERS[kind])]


def subjects_of(page: Page, *kinds: PayloadKind) -> list[Entity]:
    """The entities that may be what the page is about, best first. Pages, lists and parts never are.

    The site's organisation, or a person, is one only where the page's heading names it and nothing else qualifies.
    """
    entities = entities_of(page, *kinds)
    things = about_the_page(page, [entity for entity in entities if entity.family in _PRIORS])
    things = [entity for entity in things if entity.family != "media" or is_named_by_page(page, entity)]
    if things:
        return things
    headings = page.derived(_identity_of).headings
    parties = (entity for entity in entities if entity.family == "site" and "WebSite" not in entity.types)
    return [party for party in parties if any(_overlap(_words(party.name), words) >= 0.8 for words in headings)]


def about_the_page(page: Page, entities: Iterable[Entity]) -> list[Entity]:
    """Best first, without those that belong to another page or are just one of several of their type."""
    identity = page.derived(_identity_of)
    by_type: dict[tuple[str, str], list[tuple[Entity, float, int]]] = defaultdict(list)
    for entity in entities:
        by_type[entity.payload.kind, entity.types[0]].append(
            (entity, identity.naming(entity), identity.linking(entity))
        )
    scored = []
    for rivals in by_type.values():
        names = {entity.name.casefold() for entity, _, _ in rivals} - {""}
        for entity, naming, linking in rivals:
            if naming >= _SAME_NAME or linking > 0 or (len(names) <= 1 and linking == 0):
                detail = 0.02 * min(len(entity.node), 20)
                prior = _PRIORS.get(entity.family, 1.0) + entity.payload.weight
                scored.append((2 * prior + naming + 0.3 * linking + detail, entity))
    return [entity for _, entity in sorted(scored, key=lambda pair: -pair[0])]


def is_named_by_page(page: Page, entity: Entity) -> bool:
    return page.derived(_identity_of).naming(entity) >= _SAME_NAME


def is_tied_to_page(page: Page, entity: Entity, *, strictly: bool) -> bool:
    """Strictly, the page must name the entity or be its address. A page with no title or heading cannot say no."""
    identity = page.derived(_identity_of)
    if not strictly or not any(identity.headings + identity.titles):
        return True
    return identity.linking(entity) > 0 or identity.naming(entity) >= _PARTLY_SAME_NAME


def accounts_of(subject: Entity, entities: Iterable[Entity]) -> list[Entity]:
    """The subject, then the other nodes that describe the same thing: a review widget's copy, or a microdata twin."""
    name = _words(subject.name)
    twins = (entity for entity in entities if entity is not subject and entity.family == subject.family)
    return [subject, *(twin for twin in twins if name and _words(twin.name) == name and _agree(subject, twin))]


def types_of(node: Node) -> tuple[str, ...]:
    declared = (name for name in items_of(node.get("@type") or node.get("type"))[:8] if isinstance(name, str))
    names = (name.strip().rstrip("/").replace("#", ":").replace("/", ":").rpartition(":")[2] for name in declared)
    return tuple(name[0].upper() + name[1:] for name in names if name)


def _agree(ours: Entity, theirs: Entity) -> bool:
    skus = [entity.node.get("sku") for entity in (ours, theirs)]
    return not all(isinstance(sku, str | int) and sku for sku in skus) or str(skus[0]) == str(skus[1])


def _read_entities(kind: PayloadKind, page: Page) -> list[Entity]:
    found = [(node, payload) for payload in payloads_of(page, kind) for node in payload.data]
    seen: set[int] = set()
    entities = []
    for node, payload in found:
        if id(node) not in seen and (types := types_of(node)):
            seen.add(id(node))
            family = max(map(family_of, types), key=lambda name: _PRIORS.get(name, 0.5 if name == "page" else 0.0))
            entities.append(Entity(types, family, node, payload))
            found.extend((child, payload) for child in _subjects_named_by(entities[-1]))
    return entities


def _subjects_named_by(entity: Entity) -> Iterator[Node]:
    if entity.family not in _PRIORS or entity.family == "media":
        for key in _LEADS_TO_SUBJECT:
            if key in entity.node and "FAQPage" not in entity.types:
                yield from (node for node in nodes_of(entity.node[key]) if key != "about" or len(node) > 4)


_ENTITY_READERS = {kind: partial(_read_entities, kind) for kind in TYPED_KINDS}


class _Identity(NamedTuple):
    """What a page calls itself, and where it lives."""

    headings: list[frozenset[str]]
    titles: list[frozenset[str]]
    base_url: str
    paths: frozenset[str]

    def naming(self, entity: Entity) -> float:
        name = _words(entity.name)
        # A title also holds the site's name, so it is enough that it has most of the entity's words.
        in_titles = (0.9 * len(name & title) / len(name) for title in self.titles if name)
        return max((*(_overlap(name, heading) for heading in self.headings), *in_titles), default=0.0)

    def linking(self, entity: Entity) -> int:
        """1 if the entity gives this page as its own, -1 if it gives another, 0 if nothing can be told."""
        links = [link for key in ("url", "mainEntityOfPage") for link in items_of(entity.node.get(key))[:1]]
        addresses = [link.get("@id") if isinstance(link, dict) else link for link in links]
        paths = {_path_of(self.base_url, address) for address in addresses if isinstance(address, str)} - {""}
        return 0 if not paths or not self.paths else 1 if paths & self.paths else -1


def _identity_of(page: Page) -> _Identity:
    head = page.tree.head or page.root
    titles = [title.text() for title in head.css("title")[:1]]
    titles += [meta.attrs.get("content") or "" for meta in head.css('meta[property="og:title"]')[:1]]
    links = [page.url, *(link.attrs.get("href") for link in head.css("link[rel=canonical]")[:1])]
    return _Identity(
        [_words(text_of(heading)) for heading in page.body.css("h1")[:3]],
        [_words(title) for title in titles],
        page.url or "",
        frozenset(_path_of(page.url or "", link) for link in links if link) - {""},
    )


def _path_of(base_url: str, link: str) -> str:
    try:
        return unquote(urlsplit(urljoin(base_url, link[:2000])).path).strip("/").lower()
    except ValueError:
        return ""


def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text[:_LONGEST_NAME].casefold()))


def _overlap(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours else 0.0
