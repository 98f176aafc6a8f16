"""Links and image sources."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from urllib.parse import urljoin

from pagefacts.values.patterns import lazy

_SCHEME = lazy(r"([A-Za-z][A-Za-z0-9+.-]*):")
WEB_ADDRESS = lazy(r"(?:https?://[\w-]+|www\.[\w-]+)(?:\.[\w-]+)+(?:[/?][^\s…]*)?")
"""As a page prints one."""
_ORIGIN = lazy(r"https?://[^/?#]+")
_KEPT_SCHEMES = frozenset({"http", "https", "ftp", "ftps", "file", "mailto", "tel", "sms", "magnet", "urn", "webcal"})
_NO_TARGET = frozenset({"#", "#!", "#0", "#/", "#void", "null", "undefined", "none", "false", "true"})
# No srcset, template, CSS or odd host.
_ORDINARY = lazy(r"[^\x00- {\\\[]++")
_ABSOLUTE = lazy(r"https?://[^/?#]")
_PATH = r"[\w~%+,=@-][\w~%+,=@.-]*+(?:/[\w~%+,=@.-]++)*+/?"
_TAIL = r'(?:\?[!"$-~]++)?(?:#[!-~]++)?'
# Addresses that `urljoin` only puts something in front of, by what that is.
_AFTER_SCHEME = lazy(rf"//[\w.-]++/(?:{_PATH})?{_TAIL}", re.ASCII)
_AFTER_FOLDER = lazy(_PATH + _TAIL, re.ASCII)
_DESCRIPTOR = lazy(r"\s\d{1,5}(?:\.\d{1,3})?[wx]\s?(?:,|$)")
_SIZE = r"(\d{1,5}(?:\.\d{1,3})?)"
_CANDIDATE = lazy(rf"([^\s,]\S*+)(?:(?<=,)|\s*+(?:{_SIZE}w\b|{_SIZE}x\b)?[^,]*+)")
_CSS_URL = lazy(r"""(?:^|[:\s,])url\( ?(?:"([^"]{1,2000})"|'([^']{1,2000})'|([^()]{1,2000})\))""")
_TEMPLATE = lazy(r"\{\{|\$\{|\{(?:width|height|size|w)\}")
_LOOKS_LIKE_A_PATH = lazy(r"^\.{0,2}/|^[^ ]+[/?]|\.[A-Za-z][A-Za-z0-9]{1,4}(?:$|[?#])")
_DROPPED_BY_BROWSERS = dict.fromkeys(range(32))
_SOURCE_SETS = ("data-srcset", "data-lazy-srcset", "srcset")
_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-image", "data-url", "src", "poster")
_IMAGE_ENDINGS = (".gif", ".png", ".svg", ".jpg", ".jpeg", ".webp", ".avif")
_NAME_TOKEN = lazy(r"1x1|[a-z]+")
_PLACEHOLDER_WORDS = frozenset(
    """blank spacer transparent loading loader preloader lazy lazyload lazyloading spinner 1x1 dummy noimage nophoto
    noimg lqip""".split()
)
# A shop may well call a product's photo `grey.jpg` or `pixel.png`, but not as a GIF.
_PLACEHOLDER_GIFS = frozenset({"pixel", "px", "clear", "empty", "grey", "gray", "white", "trans", "dot", "space"})
_FILLER_WORDS = _PLACEHOLDER_GIFS | frozenset("ajax image img bg load default icon small large min x product".split())
_STAND_IN_WORDS = _PLACEHOLDER_WORDS | _FILLER_WORDS


def read_url(text: str, base_url: str | None) -> str | None:
    return read_urls([text], base_url)[0]


def read_urls(texts: Sequence[str], base_url: str | None) -> list[str | None]:
    """Absolute URLs. With no base to resolve them against, relative ones are returned as the page has them."""
    base = _Base(base_url or "")
    texts = [f"https://{text}" if text[:4] == "www." and WEB_ADDRESS.fullmatch(text) else text for text in texts]
    urls = [(base.joined(text) or _resolved(text, base_url)) if text else None for text in texts]
    return [None if url is None or is_placeholder_image(url) else url for url in urls]


def largest_source(srcset: str) -> str | None:
    """The widest or densest candidate. A URL may itself hold commas, so this follows HTML's own grammar."""
    best, best_size = None, (-1, 0.0)
    # Sizes mostly ascend, so from the end only one candidate has to be checked. Among equals the first wins.
    for url, width, density in reversed(_CANDIDATE.findall(srcset)):
        size = (1, float(width)) if width else (0, float(density or 1))
        if size >= best_size and not is_placeholder_image(url):
            best, best_size = url.rstrip(","), size
    return best


def image_source(attributes: Mapping[str, str | None]) -> str | None:
    """The real address among an image's attributes, wherever lazy loading has put it."""
    sets = (largest_source(sources) for name in _SOURCE_SETS if (sources := attributes.get(name)))
    return first_real_image(sets) or first_real_image(map(attributes.get, _SOURCES))


def first_real_image(urls: Iterable[str | None]) -> str | None:
    # A brace marks a template, such as `lamp_{width}x.jpg`, that a script was to fill in.
    return next((url for url in urls if url and "{" not in url and not is_placeholder_image(url)), None)


def is_placeholder_image(url: str) -> bool:
    """Whether this is the stand-in that a lazy loader shows before the real picture."""
    if url.startswith(("data:", "about:", "blob:")):
        return True
    name = url.partition("?")[0].rpartition("/")[2].lower()
    if not name.endswith(_IMAGE_ENDINGS):
        return False
    stem, _, ending = name.rpartition(".")
    if "placeholder" in stem or stem.startswith(("no-image", "no_image", "no-photo", "no_photo")):
        return True
    if len(stem) >= 40 or not _STAND_IN_WORDS.issuperset(tokens := _NAME_TOKEN.findall(stem)):
        return False
    return not _PLACEHOLDER_WORDS.isdisjoint(tokens) or (ending == "gif" and not _PLACEHOLDER_GIFS.isdisjoint(tokens))


class _Base:
    """Joins the usual addresses at a tenth of `urljoin`'s cost."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._origin = found[0] if (found := _ORIGIN.match(url)) else ""

    def joined(self, text: str) -> str | None:
        if "/." in text or not _ORDINARY.fullmatch(text):
            return None
        if _ABSOLUTE.match(text):
            return str(text)
        if not self._origin:
            return None
        if text[0] == "/" and text[1:2] != "/":
            return self._origin + text
        if not self._folder or "url(" in text:
            return None
        if _AFTER_SCHEME.fullmatch(text):
            return f"{self._origin.partition(':')[0]}:{text}"
        return self._folder + text if _AFTER_FOLDER.fullmatch(text) and text.lower() not in _NO_TARGET else None

    @cached_property
    def _folder(self) -> str:
        return (_resolved("_", self._url) or "").removesuffix("_")


def _resolved(text: str, base_url: str | None) -> str | None:
    if "url(" in text and (found := _CSS_URL.search(text)):
        text = (found[1] or found[2] or found[3]).strip()
    elif _DESCRIPTOR.search(text):
        text = largest_source(text) or ""
    text = text.translate(_DROPPED_BY_BROWSERS).lstrip()
    if not text or text.lower() in _NO_TARGET or _TEMPLATE.search(text):
        return None
    scheme = _SCHEME.match(text)
    if scheme and scheme[1].lower() not in _KEPT_SCHEMES:
        return None
    if not scheme and " " in text and not _LOOKS_LIKE_A_PATH.search(text):
        return None
    path, mark, query = text.replace(" ", "%20").partition("?")
    target = path.replace("\\", "/") + mark + query
    try:
        url = urljoin(base_url or ("https:" if target.startswith("//") else ""), target)
    except ValueError:
        return None
    if scheme:
        url = scheme[1].lower() + url[len(scheme[1]) :] if url.lower().startswith(scheme[0].lower()) else url
    if target in ("//", "http://", "https://") or (url.startswith(("http:", "https:")) and not _ORIGIN.match(url)):
        return None
    return url
