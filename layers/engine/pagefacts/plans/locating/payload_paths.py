"""Paths into structured data that hold for every page of a template: `<payload>:<anchor>:<keys>`.

    jsonld:Product:offers.price               the Product that the page is about
    microdata:Product[]:                      every Product
    next:props.pageProps.product:price        the first object at the anchor's keys
    flight::products                          no anchor: the keys start at the top, and all that they reach is gathered
    opengraph::price_amount

Arrays are passed through, unless a key is an index. `products*` is any key that `stable_key` shortens to that.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple
from urllib.parse import unquote

from pagefacts.page import Page
from pagefacts.payloads import TYPED_KINDS, Payload, PayloadKind, payloads_of
from pagefacts.payloads.entities import about_the_page, accounts_of, entities_of
from pagefacts.payloads.members import member_of
from pagefacts.payloads.plain_text import plain_text
from pagefacts.payloads.variants import VARIANT_KEYS, selected_among
from pagefacts.payloads.walk import items_of
from pagefacts.values.patterns import lazy

_PREFIXES: Mapping[PayloadKind, str] = {
    "json-ld": "jsonld",
    "microdata": "microdata",
    "rdfa": "rdfa",
    "next-data": "next",
    "rsc-flight": "flight",
    "nuxt": "nuxt",
    "initial-state": "state",
    "open-graph": "opengraph",
}
_KINDS = {prefix: kind for kind, prefix in _PREFIXES.items()}
EVERY = "[]"
_RESERVED = lazy(r"[%.:*]")
# Ids, slugs and query arguments in a key change from page to page: `Product:17`, `search({"q":"lamp"})`, `/p/lamp`.
_VOLATILE_KEY = lazy(r"([$A-Za-z_]*+)(?:[:(/{.]|[\w-]*?\d{3}|(?<=^)\d|(?:[-_ ][^\W_]++){2}|[\w-]*?\d[a-zA-Z]++\d)")
_ADDRESS = lazy(r"https?://|/")


class Resolved(NamedTuple):
    value: Any
    payload: str
    find_xpath: Callable[[], str]
    """Only tracing needs it."""


def path_to(kind: PayloadKind, anchor: str, keys: Iterable[str] = ()) -> str:
    """`anchor` is a type's name, the result of `relative_path`, or empty."""
    keys = map(_escaped, keys) if kind == "open-graph" else map(stable_key, keys)
    return f"{_PREFIXES[kind]}:{anchor}:{'.'.join(keys)}"


def relative_path(keys: Iterable[str]) -> str:
    return ".".join(map(stable_key, keys))


def stable_key(key: str) -> str:
    if key.isalpha():
        return key
    volatile = _VOLATILE_KEY.match(key[:80])
    if not volatile:
        return _escaped(key)
    return f"{volatile[1]}*" if key[volatile.end(1)] in ":(" else "*"


def is_payload_path(path: str) -> bool:
    return path.count(":") >= 2 and path.partition(":")[0] in _KINDS


def resolve(page: Page, path: str, selected: bool = False) -> Resolved | None:
    """With `selected`, a product's variants give way to the one that the page's address selects."""
    if not is_payload_path(path):
        return None
    prefix, anchor, keys = path.split(":", 2)
    kind = _KINDS[prefix]
    starts = _starts(page, kind, anchor)
    found: list[tuple[Any, Payload]] = []
    for start, payload in starts:
        if (value := follow(start, keys, page.url if selected else None)) is not None:
            found.append((value, payload))
            if anchor and not anchor.endswith(EVERY):
                break
    if not found:
        return None
    value, payload = found[0]
    if len(found) > 1 or anchor.endswith(EVERY):
        value = _distinct(items_of([value for value, _ in found]))
    return Resolved(value, kind, partial(payload.xpath, page, unquote(keys)))


def follow(item: Any, relative: str, url: str | None = None) -> Any:
    """What the keys lead to: None, a value, or a list where they pass through an array. Strings are plain text."""
    values, is_list = [item], False
    for step in _steps(relative):
        if step.isdecimal() and len(step) < 10 and len(values) == 1 and isinstance(values[0], list):
            values = values[0][int(step) : int(step) + 1]
            continue
        if len(values) != 1 or type(values[0]) is not dict:
            is_list = is_list or any(type(value) is list for value in values)
            values = _distinct(items_of(values))
        values = [member for value in values for member in _members(value, step)]
        if url and step in VARIANT_KEYS:
            values = [selected_among(value, url) for value in values]
    if is_list or len(values) != 1 or isinstance(values[0], list):
        return [_plain(value) for value in _distinct(items_of(values))] or None
    return _plain(values[0])


def _starts(page: Page, kind: PayloadKind, anchor: str) -> list[tuple[Any, Payload]]:
    if anchor and kind in TYPED_KINDS:
        entities = [entity for entity in entities_of(page, kind) if anchor.removesuffix(EVERY) in entity.types]
        if len(entities) > 1 and not anchor.endswith(EVERY):
            ranked = about_the_page(page, entities)
            entities = accounts_of(ranked[0], ranked) if ranked else []
        return [(entity.node, entity.payload) for entity in entities]
    payloads = payloads_of(page, kind)
    if not anchor:
        return [(payload.data, payload) for payload in payloads]
    anchored = ((node, payload) for payload in payloads for node in items_of(follow(payload.data, anchor)))
    return next(([start] for start in anchored if isinstance(start[0], dict)), [])


def _members(value: Any, step: str) -> list[Any]:
    if isinstance(value, dict):
        if step[-1:] == "*":
            return [member for key, member in value.items() if member is not None and stable_key(key) == step]
        member = member_of(value, unquote(step) if "%" in step else step)
        return [] if member is None else [member]
    # One page of a site has `"image": {"url": ...}` where the next has `"image": "..."`.
    if isinstance(value, str) and step in ("name", "text", "url") and (step == "url") == bool(_ADDRESS.match(value)):
        return [value]
    return []


def _distinct(values: list[Any]) -> list[Any]:
    """Without the objects that are shared and so met twice. Equal scalars all stay."""
    return list({id(value) if type(value) is dict else -place: value for place, value in enumerate(values)}.values())


def _plain(value: Any) -> Any:
    return (plain_text(value) or None) if isinstance(value, str) else value


def _escaped(key: str) -> str:
    return _RESERVED.sub(lambda mark: f"%{ord(mark[0]):02X}", key)


@lru_cache(maxsize=4096)
def _steps(relative: str) -> tuple[str, ...]:
    return tuple(relative.split(".")) if relative else ()
