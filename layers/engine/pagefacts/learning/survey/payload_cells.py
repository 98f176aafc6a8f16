"""The values in a page's structured data, each under the path that a plan would keep."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pagefacts.learning.survey.cells import Cell, Fits, Wants
from pagefacts.learning.survey.outline import Element
from pagefacts.learning.survey.pictures import stated_area
from pagefacts.learning.survey.text_cells import PREVIEW, fits_of
from pagefacts.learning.survey.totals import Totals
from pagefacts.page import Page
from pagefacts.payloads import HYDRATION_KINDS, Node, PayloadKind, payloads_of
from pagefacts.payloads.entities import accounts_of, entities_of, subjects_of
from pagefacts.payloads.walk import items_of
from pagefacts.plans.accessors.parts import JOINED
from pagefacts.plans.locating.payload_paths import path_to, relative_path, stable_key
from pagefacts.plans.sources import texts_in
from pagefacts.semantics import words

SOURCES = ("subject", "second-subject", "page", "site", "entity", "meta", "named-state", "state", "item")

_OWN_VALUE_KEYS = frozenset({"name", "value", "@value", "@id", "text", "url", "contentUrl", "src", "amount", "label"})
_NAME_KEYS = ("name", "title", "headline", "productName", "displayName", "jobTitle")
_SEPARATOR = re.compile(r" [-–—|·»] ")
_ADDRESS = re.compile(r"(?:https?:)?/\S*")
# A pattern that opens with plain letters is found many times faster.
_CODES_IN_SCRIPT = [
    re.compile(rb"""(%b(?<!\w%b)%b)["']?\s?[:=]\s?["']([\w./-]{3,40})["']""" % (start, start, rest))
    for start, rest in ((b"sku", b""), (b"product", b"(?:Id|_id)"))
]
_SIDES = ("width", "height")
_DEEPEST = 5
_MOST_LEAVES = 250
_MOST_ITEMS = 60
_MOST_ENTITIES = 8
_MOST_OBJECTS = 20_000
_MOST_STATES = 3

Leaves = dict[str, list[Cell]]
"""By path."""


def page_leaves(page: Page, totals: Totals, wants: Wants) -> Leaves:
    """From the entities and the state that may be about the page, and from its meta tags."""
    found: Leaves = {}
    root = totals.outline.root
    for kind, anchor, node, source in (*_entities(page), *_states(page, totals)):
        for path, cells in item_leaves(node, root, wants, source, anchor.rpartition(".")[2]).items():
            found.setdefault(path_to(kind, anchor) + path, cells)
    for payload in payloads_of(page, "open-graph"):
        # A tag is there under its own name and under a short one.
        longest = {payload.elements_by_key[key].mem_id: key for key in sorted(payload.data, key=len)}
        for key in longest.values():
            values = items_of(payload.data[key])
            sides = [payload.data.get(f"{key.removesuffix(':secure_url')}:{side}") for side in _SIDES]
            found[path_to("open-graph", "", [key])] = _sized(_cells(values, (key,), root, wants, "meta", ""), sides)
    return found


def script_cells(page: Page, totals: Totals, wants: Wants) -> list[Cell]:
    """Codes that inline scripts set."""
    patterns = _CODES_IN_SCRIPT if "code" in wants.shapes else []
    codes = {key: code for pattern in patterns for key, code in pattern.findall(page.source)}
    return [
        Cell(totals.outline.root, "script-key", Fits.TEXT, code.decode(), 0, 0, f"script-key:{key}", key=key)
        for key, code in ((key.decode(), code) for key, code in codes.items())
    ]


def item_leaves(item: Node, root: Element, wants: Wants, source: str = "item", kind: str = "") -> Leaves:
    found: Leaves = {}
    level: list[tuple[tuple[str, ...], list[Node]]] = [((), [item])]
    seen = {id(item)}
    for keys, nodes in level:
        members: dict[str, list[Any]] = {}
        for node in nodes:
            for key, value in node.items():
                if key not in ("@type", "@context") and len(key) < 100:
                    members.setdefault(key, []).extend(items_of(value)[:_MOST_ITEMS])
        for key, values in members.items():
            if len(found) > _MOST_LEAVES:
                return found
            objects = [value for value in values if type(value) is dict and id(value) not in seen][:_MOST_ITEMS]
            seen.update(map(id, objects))
            if objects and len(keys) < _DEEPEST:
                level.append(((*keys, key), objects))
            sides = map(members.get, _SIDES)
            if cells := _sized(_cells(values, (*keys, key), root, wants, source, kind), sides):
                found.setdefault(relative_path((*keys, key)), cells)
    return found


def _sized(cells: Iterable[Cell], sides: Iterable[Any]) -> list[Cell]:
    """`sides` are what stands beside the value as a width and a height."""
    return [
        replace(cell, area=stated_area(cell.text, *(next(iter(items_of(side)), None) for side in sides)))
        if cell.fits == Fits.URI
        else cell
        for cell in cells
    ]


def _cells(
    values: list[Any], keys: tuple[str, ...], root: Element, wants: Wants, source: str, kind: str
) -> Iterator[Cell]:
    named = len(keys) - (2 if len(keys) > 1 and keys[-1] in _OWN_VALUE_KEYS else 1)
    label, above = " ".join(keys[named:]).replace(" @value", ""), " ".join([kind, *keys[:named]])
    scalars = [value for value in values if isinstance(value, str | int | float) and value != ""]

    def cell(form: str, fits: int, text: str, part: str = "", count: int = len(scalars)) -> Cell:
        # No stretch of the page's text is its own, so `stop` alone tells its length.
        return Cell(root, form, fits, text[:PREVIEW], -len(text), 0, "text", part, label, above, count, source)

    if not scalars:
        if "address" in wants.shapes and values and len(parts := texts_in(values[0])) > 1 and _is_address(values[0]):
            yield cell("joined", Fits.TEXT, ", ".join(parts), JOINED, 1)
        return
    first = scalars[0]
    text = str(first).lower() if isinstance(first, bool) else str(first)
    if isinstance(first, bool):
        fits = Fits.BOOLEAN
    elif _ADDRESS.fullmatch(text):
        fits = Fits.BOOLEAN | Fits.STOCK | Fits.TEXT if "schema.org" in text else Fits.URI
    else:
        fits = fits_of(text, wants) | (Fits.DATE if text.isdigit() and len(text) > 9 else 0)
    if fits & wants.fits:
        yield cell("payload", fits, text)
    if fits & Fits.TEXT and isinstance(first, str) and len(text) < 4 * PREVIEW:
        if len(scalars) > 1:
            yield cell("joined", Fits.TEXT, ", ".join(map(str, scalars)), JOINED)
        elif wants.fits & Fits.MANY and "," in text:
            yield cell("split", Fits.TEXT | Fits.MANY, text, "split:,", text.count(",") + 1)
        if source != "item" and (mark := _SEPARATOR.search(text)) and len(text) < PREVIEW:
            yield cell("piece", Fits.TEXT, text[: mark.start()], f"before:{mark[0]}")


def _is_address(node: Node) -> bool:
    return any("street" in key.lower() or "locality" in key.lower() for key in node)


def _entities(page: Page) -> Iterator[tuple[PayloadKind, str, Node, str]]:
    subjects, entities = subjects_of(page), entities_of(page)
    accounts = accounts_of(subjects[0], subjects) if subjects else []
    others = [each for each in entities if each.family in ("page", "site", "part") and each not in subjects]
    for entity in (*subjects[:_MOST_ENTITIES], *others[: 2 * _MOST_ENTITIES]):
        if entity.types[0].isalnum() and entity.types[0] not in ("BreadcrumbList", "ListItem", "SiteNavigationElement"):
            source = "entity" if entity.family == "part" else entity.family
            source = "subject" if entity in accounts else "second-subject" if entity in subjects else source
            yield entity.payload.kind, entity.types[0], entity.node, source


def _states(page: Page, totals: Totals) -> Iterator[tuple[PayloadKind, str, Node, str]]:
    """The objects that bear the page's name or, on a page with no headline, the fullest that are in no list."""
    headline = totals.outline.text_of(totals.headline) if totals.headline.index else ""
    titles = {words(title) for title in (headline, _SEPARATOR.split(totals.title)[0]) if title}
    ranked = []
    for payload in payloads_of(page, *HYDRATION_KINDS):
        for path, node, is_alone in _objects_in(payload.data):
            names = [name for key in _NAME_KEYS if key in node for name in texts_in(node[key])[:1]]
            is_named = any(words(name) in titles for name in names)
            if is_named or (is_alone and not (names and headline)):
                scalars = sum(not isinstance(value, dict | list) for value in node.values())
                if is_named or scalars > (1 if names else 3):
                    ranked.append((is_named, bool(names), scalars, payload.kind, path, node))
    for is_named, _, _, kind, path, node in sorted(ranked, key=lambda entry: entry[:3], reverse=True)[:_MOST_STATES]:
        yield kind, ".".join(map(stable_key, path)), node, "named-state" if is_named else "state"


def _objects_in(data: Any) -> Iterator[tuple[tuple[str, ...], Node, bool]]:
    """Every object, nearest first, with its keys and whether it is in no list."""
    found: list[tuple[tuple[str, ...], Node, bool]] = [((), top, True) for top in items_of(data) if type(top) is dict]
    seen = {id(node) for _, node, _ in found}
    for path, node, is_alone in found:
        yield path, node, is_alone
        for key, value in node.items() if len(found) < _MOST_OBJECTS and len(path) < 16 else ():
            if type(value) is dict or type(value) is list:
                children = [child for child in items_of(value, seen) if type(child) is dict and id(child) not in seen]
                seen.update(map(id, children))
                found += [
                    ((*path, key), child, is_alone and (len(children) == 1 or key == "children")) for child in children
                ]
