"""The real address of a picture, wherever lazy loading has put it."""

from selectolax.lexbor import LexborNode

from pagefacts.values.patterns import lazy
from pagefacts.values.urls import first_real_image, image_source

_BACKGROUNDS = ("data-bg", "data-background", "data-background-image", "data-bg-src", "data-src")
_CSS_URL = lazy(r"url\(\s*['\"]?([^'\"()]{1,2000})")


def image_of(node: LexborNode) -> str | None:
    if node.tag in ("img", "source", "video", "amp-img"):
        return _own_source(node) or _stand_in(node)
    if node.tag in ("meta", "link"):
        return node.attrs.get("content") or node.attrs.get("href")
    if background := background_of(node.attributes):
        return background
    return next(filter(None, map(image_of, node.css("img"))), None)


def background_of(attributes: dict[str, str | None]) -> str | None:
    style = _CSS_URL.search(attributes.get("style") or "")
    return first_real_image([*map(attributes.get, _BACKGROUNDS), style and style[1].strip()])


def _own_source(node: LexborNode) -> str | None:
    return image_source(node.attributes)


def _stand_in(image: LexborNode) -> str | None:
    """A `<source>` of the same picture, or the copy in the `<noscript>` beside it."""
    parent = image.parent
    if parent is None:
        return None
    if parent.tag == "picture":
        return next(filter(None, (_own_source(source) for source in parent.iter() if source.tag == "source")), None)
    after = image.next
    if after is not None and after.is_empty_text_node:
        after = after.next
    copy = after.css_first("img") if after is not None and after.tag == "noscript" else None
    return _own_source(copy) if copy else None
