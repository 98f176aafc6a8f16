"""A page, parsed once, with everything else computed on first use."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast
from urllib.parse import urljoin

from selectolax.lexbor import LexborNode

from pagefacts.page.as_shown import fill_slots, is_shadow_root, reveal_addresses, with_shadow_roots_open
from pagefacts.page.bounds import count_tags, parse
from pagefacts.page.intake import admit

T = TypeVar("T")

_DECLARES_LANGUAGE = 'meta[http-equiv="content-language" i], meta[property="og:locale"]'
_CONTENT_REGIONS = ("main", "[role=main]", "#main", "#content")


class Page:
    def __init__(self, html: str | bytes, url: str | None = None, charset: str | None = None) -> None:
        self.url = url
        self.source = admit(html, charset)
        """The markup as UTF-8."""
        self.tag_count = count_tags(self.source)
        self.tree = parse(self.source, self.tag_count)
        # Sought together, since a pass over a large tree costs much the same whatever it looks for.
        self._directives = self.tree.css("base, template")
        if any(map(is_shadow_root, self._directives)):
            self.tree = parse(with_shadow_roots_open(self.source), self.tag_count)
            fill_slots(self.tree)
            self._directives = self.tree.css("base")
        reveal_addresses(self.tree, self.source)
        self._derived: dict[Callable[[Page], Any], Any] = {}

    @cached_property
    def root(self) -> LexborNode:
        return cast(LexborNode, self.tree.root)

    @cached_property
    def body(self) -> LexborNode:
        return self.tree.body or self.root

    @cached_property
    def scripts(self) -> list[LexborNode]:
        return self.tree.tags("script")

    @cached_property
    def language(self) -> str:
        tag = self.root.attrs.get("lang") or self.root.attrs.get("xml:lang")
        if not tag and self.tree.head and (meta := self.tree.head.css_first(_DECLARES_LANGUAGE)):
            tag = meta.attrs.get("content")
        return (tag or "").partition(",")[0].strip().lower().replace("_", "-")

    @cached_property
    def base_url(self) -> str | None:
        # Not only in the head: one stray tag there pushes the rest into the body, where browsers still honour it.
        href = next(filter(None, (each.attrs.get("href") for each in self._directives if each.tag == "base")), "")
        try:
            return urljoin(self.url or "", href.strip()) or None
        except ValueError:
            return self.url

    @cached_property
    def content_region(self) -> LexborNode:
        for selector in _CONTENT_REGIONS:
            if region := self.body.css_first(selector):
                return region
        articles = self.body.css("article")
        return articles[0] if len(articles) == 1 else self.body

    def derived(self, compute: Callable[["Page"], T]) -> T:
        """`compute(page)`, worked out once for this page."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        return cast(T, self._derived[compute])
