"""A payload's string as plain text: sites put markup and entities, often escaped twice, into their JSON."""

import html
import re

from pagefacts.errors import PagefactsError
from pagefacts.page import Page, collapse
from pagefacts.page.markup import rich_text_of
from pagefacts.payloads.model import Shown
from pagefacts.values import Measured, Rich
from pagefacts.values.patterns import lazy

# The semicolon is required, or the `&copy=1` of a URL would become a symbol.
_ENTITY = lazy(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
_MARKUP = lazy(r"</[a-z][a-z0-9]{0,9}>|<(?:br|hr|p|li)\s?/?>|<(?:img|a|p|span|div) [a-z-]{2,20}=", re.IGNORECASE)
_UNPRINTABLE = lazy("[\x00-\x08\x0e-\x1b\ud800-\udfff]")


def plain_text(text: str) -> str:
    if isinstance(text, Shown | Measured | Rich):
        return text
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", text)
    if "&" in text:
        text = decode_entities(decode_entities(text))
    if "<" in text and _MARKUP.search(text):
        try:
            return rich_text_of([Page(text).body])
        except PagefactsError:
            return ""
    return collapse(text)


def decode_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
