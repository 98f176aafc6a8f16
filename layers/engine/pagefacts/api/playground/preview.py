"""An inert copy of a page, with the elements that gave values marked.

The browser's sandbox and content policy are what stop scripts and requests. The rewriting here sends styles, images
and fonts through the server's guarded fetcher, and removes the few things that no policy covers.
"""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote, urljoin

from selectolax.lexbor import LexborNode

from pagefacts.page import Page
from pagefacts.values import is_placeholder_image, largest_source

_REMOVED = "script, template, iframe, frame, object, embed, base, meta, link, source, track, animate, set"
_DROPPED_ATTRIBUTES = frozenset("srcset srcdoc ping target action formaction autofocus poster inert disabled".split())
_FOCUSABLE = frozenset("a area button input select textarea summary audio video".split())
# A browser may parse the output into other elements than were checked, and these open connections under any policy.
_CONNECTING_TAG = re.compile(r"<(?=link|meta|base|i?frame)", re.IGNORECASE)
_CSS_REFERENCE = re.compile(
    r"""(?:url\(\s{0,9}|(?P<import>@import\s{0,9}(?=["'])))"""
    r"""(?:"(?P<double>[^"\n]{1,2000})"|'(?P<single>[^'\n]{1,2000})'|(?P<bare>[^\s"'()]{1,2000}))""",
    re.IGNORECASE,
)
# A page that locks itself under a banner has no script here to unlock it, and a link may stretch over its whole card.
_MARKS = """<style>
html, body { position: static !important; overflow: auto !important; pointer-events: auto !important; }
* { cursor: crosshair !important; user-select: text !important; }
::before, ::after { pointer-events: none !important; }
[data-pagefacts-value] { box-shadow: inset 0 0 0 9999px #12b08e14 !important; }
[data-pagefacts-hover] { outline: 2px solid #4f7df0 !important; outline-offset: 1px; }
[data-pagefacts-shown] { outline: 3px solid #f59e0b !important; outline-offset: 2px; }
</style>"""


def build_preview(page: Page, places: Mapping[str, Sequence[LexborNode]]) -> tuple[str, dict[str, list[int]]]:
    """Changes `page`. Also gives each key's places, as the numbers in their `data-pagefacts-place`."""
    base = page.base_url or ""
    elements = [node for node in page.root.traverse() if node.is_element_node]
    numbers = _mark(elements, places)
    sheets = "".join(
        f'<style>@import "{_proxied(link.attrs.get("href") or "", base)}";</style>'
        for link in page.root.css("link[rel~=stylesheet][href]:not([media=print]):not([rel~=alternate])")
    )
    for element in elements:
        _disarm(element, base)
    # Innermost first, since removing an element frees what it holds.
    for element in reversed(page.root.css(_REMOVED)):
        element.decompose()
    return f"<!doctype html>{sheets}{_CONNECTING_TAG.sub('&lt;', page.root.html or '')}{_MARKS}", numbers


def rewrite_css(css: str, base: str) -> str:
    def through_the_server(found: re.Match[str]) -> str:
        target = found["double"] or found["single"] or found["bare"]
        if target.startswith(("data:", "#")):
            return found[0]
        return f'{"@import " if found["import"] else "url("}"{_proxied(target, base)}"'

    return _CSS_REFERENCE.sub(through_the_server, css)


def _mark(elements: Sequence[LexborNode], places: Mapping[str, Sequence[LexborNode]]) -> dict[str, list[int]]:
    for element in elements:
        for name in [name for name in element.attributes if name.startswith("data-pagefacts")]:
            del element.attrs[name]
    numbers: dict[int, int] = {}
    for candidates in places.values():
        candidates[0].attrs["data-pagefacts-value"] = ""
        for element in candidates:
            element.attrs["data-pagefacts-place"] = str(numbers.setdefault(element.mem_id, len(numbers)))
    return {key: [numbers[element.mem_id] for element in candidates] for key, candidates in places.items()}


def _disarm(element: LexborNode, base: str) -> None:
    for name, value in element.attributes.items():
        if name.startswith("on") or name in _DROPPED_ATTRIBUTES:
            if name == "srcset" and (source := largest_source(value or "")):
                element.attrs["data-pagefacts-image"] = _absolute(source, base)
            del element.attrs[name]
        elif name in ("href", "xlink:href") and not (value or "").startswith("#"):
            element.attrs["data-pagefacts-link"] = _absolute(value or "", base)
            element.attrs[name] = "#"
        elif name == "style" and value:
            element.attrs[name] = rewrite_css(value, base)
    # The whole preview is one stop for Tab, and the arrow keys move within it.
    if element.tag in _FOCUSABLE or "tabindex" in element.attributes:
        element.attrs["tabindex"] = "-1"
    if element.tag == "img":
        _show_image(element, base)
    elif element.tag == "style" and (text := element.first_child) is not None and text.is_text_node:
        text.replace_with(rewrite_css(text.text_content or "", base))


def _show_image(image: LexborNode, base: str) -> None:
    """Shows what the page's lazy-loading script would have shown."""
    sources = [source for name in ("data-pagefacts-image", "data-src", "src") if (source := image.attrs.get(name))]
    if source := min(sources, key=is_placeholder_image, default=None):
        image.attrs["data-pagefacts-image"] = _absolute(source, base)
        image.attrs["src"] = source if source.startswith("data:") else _proxied(source, base)


def _absolute(reference: str, base: str) -> str:
    try:
        return urljoin(base, reference.strip())
    except ValueError:
        return ""


def _proxied(reference: str, base: str) -> str:
    """Relative, so that it is right from the preview and from a stylesheet that came the same way."""
    return "asset?url=" + quote(_absolute(reference, base), safe="", errors="replace")
