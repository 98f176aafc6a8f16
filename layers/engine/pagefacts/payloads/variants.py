"""The variant of a product that a page's own address selects: `?variant=7103`, `#blue`, or a path of its own."""

from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

from pagefacts.payloads.model import Node
from pagefacts.payloads.walk import nodes_of

VARIANT_KEYS = frozenset({"offers", "hasVariant", "variants", "variations", "skus", "model"})
_CODE_KEYS = ("sku", "id", "productID", "variantId", "variation_id", "mpn", "gtin13", "gtin")
_SHORTEST_CODE = 3
_MOST_VARIANTS = 1000


class _Address(NamedTuple):
    path: str
    choices: frozenset[tuple[str, str]]


def selected_among(variants: Any, url: str | None) -> Any:
    """A list of the one variant that the address selects, or all of them if it selects none or several."""
    nodes = nodes_of(variants) if isinstance(variants, list) and 1 < len(variants) <= _MOST_VARIANTS else []
    if not url or len(nodes) < 2 or (page := _address(url, url)) is None:
        return variants
    codes = {value for _, value in page.choices if len(value) >= _SHORTEST_CODE}
    by_address = [(_closeness(node, page, url), node) for node in nodes]
    best = max(closeness for closeness, _ in by_address)
    for chosen in (
        [node for closeness, node in by_address if closeness == best > 0],
        [node for node in nodes if not codes.isdisjoint(_codes_of(node))],
    ):
        if len(chosen) == 1:
            return chosen
    return variants


def with_variant_selected(node: Node, url: str | None, levels: int = 2) -> Node:
    """The node itself where the address selects nothing."""
    changed = {}
    for key in VARIANT_KEYS.intersection(node):
        held = node[key]
        inner = (
            with_variant_selected(held, url, levels - 1)
            if isinstance(held, dict) and levels
            else selected_among(held, url)
        )
        if inner is not held:
            changed[key] = inner
    return node | changed if changed else node


def _closeness(variant: Node, page: _Address, url: str) -> int:
    """How much of the page's address the variant's own has, or 0 if it has anything else."""
    links = (each.get("url") for each in (variant, *nodes_of(variant.get("offers"))[:1]))
    link = next((link for link in links if isinstance(link, str) and link), None)
    address = _address(link, url) if link else None
    return 1 + len(address.choices) if address and address.path == page.path and address.choices <= page.choices else 0


def _codes_of(variant: Node) -> set[str]:
    codes = (variant.get(key) for key in _CODE_KEYS)
    return {str(code).rpartition("/")[2] for code in codes if isinstance(code, str | int)}


def _address(link: str, base: str) -> _Address | None:
    try:
        parts = urlsplit(urljoin(base, link[:2000].replace("&amp;", "&")))
    except ValueError:
        return None
    choices = [*parse_qsl(parts.query), *([("#", parts.fragment)] if parts.fragment else [])]
    # A shop serves one product under several collections.
    return _Address(parts.path.rstrip("/").rpartition("/")[2], frozenset(choices))
