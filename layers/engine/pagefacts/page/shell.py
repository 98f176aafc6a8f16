"""Whether a page's content is still to be written by its scripts."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from pagefacts.page.document import Page
from pagefacts.page.text import SILENT_TAGS, text_of
from pagefacts.values.patterns import lazy

_RUNNING_SCRIPT = 'script:not([type]), script[type=""], script[type*=javascript i], script[type=module i]'
_APP_ROOT = (
    "#root, #app, #__next, #__nuxt, #___gatsby, #svelte, #q-app, #react-root, #app-root, app-root, "
    "[ng-app], [ng-view], [ui-view], [data-reactroot]"
)
_CONTAINER = "div[id], div[class], section, main, ul, ol, tbody, table"
_LIST_NAME = lazy(r"(?<![a-z])(?:results|products|items|list(?:ings?)?|grid|catalog(?:ue)?|jobs|posts|feed|hits)$")
_PLACEHOLDER = "[class*=skeleton i], [class*=shimmer i], [aria-busy=true]"
_UNFILLED_TEMPLATE = lazy(r"\{\{ ?[\w$][^{}]{0,80}\}\}")
_WAITING = lazy(r"\b(?:loading|chargement|wird geladen|cargando|carregando|caricamento|laden)\b", re.IGNORECASE)
_FURNITURE_TAGS = frozenset({"nav", "header", "footer", "aside", "select", "dialog"})
_FURNITURE_ROLES = frozenset({"navigation", "banner", "contentinfo", "dialog"})

# Characters of text outside the page's furniture.
_BLANK = 25
_SHELL = 200
_THIN = 1_000
_PLENTY = 3_000


def is_shell(page: Page) -> bool:
    """Scripts, a place for them to write in, and next to no text besides menus."""
    length = page.derived(_content_length)
    if length >= _SHELL or not _runs_scripts(page):
        return False
    return length < _BLANK or _has_empty_app_root(page) or _awaits_content(page)


def looks_client_rendered(page: Page) -> bool:
    """Weaker than `is_shell`: reason enough for a browser only when required fields were not found."""
    length = page.derived(_content_length)
    if length >= _PLENTY or not _runs_scripts(page):
        return False
    if length < _THIN:
        return length < _SHELL or _has_empty_app_root(page) or _awaits_content(page)
    return _has_empty_app_root(page) or _has_unfilled_list(page.content_region)


def _runs_scripts(page: Page) -> bool:
    return page.root.css_first(_RUNNING_SCRIPT) is not None


def _content_length(page: Page) -> int:
    """Counted only as far as `_PLENTY`, so that a full page costs little."""
    length = 0
    pending = [page.body.first_child]
    while pending and length < _PLENTY:
        if (node := pending.pop()) is None:
            continue
        pending.append(node.next)
        if node.is_text_node:
            length += len((node.text_content or "").strip())
        elif node.tag == "noscript":
            # A short one asks for JavaScript; a long one is the page itself, written out for crawlers.
            length += fallback if (fallback := len(text_of(node))) > _THIN else 0
        elif node.is_element_node and not _is_furniture(node):
            pending.append(node.first_child)
    return length


def _is_furniture(node: LexborNode) -> bool:
    return node.tag in SILENT_TAGS or node.tag in _FURNITURE_TAGS or node.attrs.get("role") in _FURNITURE_ROLES


def _has_empty_app_root(page: Page) -> bool:
    root = page.body.css_first(_APP_ROOT)
    return root is not None and len(text_of(root)) < _BLANK


def _awaits_content(page: Page) -> bool:
    region = page.content_region
    if _WAITING.search(text_of(region)) or _has_unfilled_list(region) or region.css_first(_PLACEHOLDER):
        return True
    return any(node.id and _is_empty(node) for node in region.css(_CONTAINER))


def _has_unfilled_list(region: LexborNode) -> bool:
    if len(region.css(_PLACEHOLDER)) >= 3 or len(_UNFILLED_TEMPLATE.findall(text_of(region))) >= 2:
        return True
    return any(_is_empty(node) and _is_named_as_list(node) for node in region.css(_CONTAINER))


def _is_empty(node: LexborNode) -> bool:
    """Or holds only a word that asks for patience."""
    children = list(islice(node.iter(), 2))
    if len(children) > 1 or (children and next(children[0].iter(), None)):
        return False
    text = node.text().strip()
    return not (text or children) or (len(text) < 2 * _BLANK and bool(_WAITING.search(text)))


def _is_named_as_list(node: LexborNode) -> bool:
    names = f"{node.id or ''} {node.attrs.get('class') or ''}".lower().split()
    return node.tag == "tbody" or any(map(_LIST_NAME.search, names))
