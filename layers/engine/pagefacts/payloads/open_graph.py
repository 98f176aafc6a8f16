"""Open Graph, Twitter and plain meta tags, as one flat node."""

import re
from functools import lru_cache
from operator import itemgetter

from selectolax.lexbor import LexborNode

from pagefacts.page import Page
from pagefacts.payloads.model import Node, Payload

# Where two tags share a short key, such as `title`, the earlier namespace has it. The empty one is a plain tag.
_NAMESPACES = ("og", "article", "product", "book", "profile", "music", "video", "twitter", "", "dc", "dcterms")
_RANKS = {namespace: rank for rank, namespace in enumerate(_NAMESPACES)}
_FOR_BROWSERS = re.compile(
    r"viewport|robots|googlebot|bingbot|generator|referrer|charset|format-detection|theme-color|color-scheme|rating"
    r"|msapplication|apple-|mobile|handheld|next-|csrf|csp-|fb:|.{0,40}(?:verif|validate|token|nonce)"
)
_SEPARATORS = re.compile(r"[:.]")


def read_open_graph(page: Page) -> list[Payload]:
    """Each tag is kept under its own name (`product:price:amount`) and a short one (`price_amount`)."""
    contents: dict[str, dict[str, None]] = {}
    elements: dict[str, LexborNode] = {}
    for meta in page.tree.css("meta[content]"):
        attributes = meta.attributes
        name = (attributes.get("property") or attributes.get("name") or "").strip().lower()
        content = (attributes["content"] or "").strip()
        if name and content and not _is_for_browsers(name) and not _belongs_to_rdfa(name, meta):
            contents.setdefault(name, {})[content] = None
            elements.setdefault(name, meta)
    if not contents:
        return []
    node: Node = {}
    by_key = {}
    for _, short, name in sorted(map(_shortened, contents), key=itemgetter(0)):
        values = list(contents[name])
        is_profile_link = short == "author" and values[0].startswith("http")
        for key in (name,) if is_profile_link else (short, name):
            if key not in node:
                node[key] = values if len(values) > 1 else values[0]
                by_key[key] = elements[name]
    return [Payload("open-graph", node, next(iter(elements.values())), by_key)]


@lru_cache(maxsize=1024)
def _is_for_browsers(name: str) -> bool:
    return bool(_FOR_BROWSERS.match(name))


@lru_cache(maxsize=1024)
def _shortened(name: str) -> tuple[int, str, str]:
    namespace, *rest = _SEPARATORS.split(name)
    if rest and namespace in _RANKS:
        return _RANKS[namespace], "_".join(rest), name
    return _RANKS[""], name, name


def _belongs_to_rdfa(name: str, meta: LexborNode) -> bool:
    """`<meta property="name">` in the body describes the item around it, not the page."""
    is_bare = ":" not in name or name.startswith("schema:")
    return is_bare and "property" in meta.attrs and meta.parent is not None and meta.parent.tag != "head"
