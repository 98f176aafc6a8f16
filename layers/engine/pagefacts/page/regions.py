"""Telling a page's margins (menus, sidebars, footers, related items) from its content."""

from functools import lru_cache

from pagefacts.values.patterns import lazy

MARGIN_TAGS = frozenset({"nav", "aside", "footer", "dialog"})
MARGIN_ROLES = frozenset({"navigation", "banner", "contentinfo", "complementary", "menu", "menubar", "dialog"})
_MARGIN_NAME = lazy(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|megamenu|submenu|dropdown|sidebar|footer|breadcrumbs?|pagination|pager"
    r"|related|recommended|recommendations?|similar|recently|popular|trending|upsell|minicart|drawer|modal|cookies?"
    r"|facets?|filters?|offcanvas)(?:$|[\s_-])"
)
_CAMEL_HUMP = lazy(r"(?<=[a-z])(?=[A-Z])")
# `has-sidebar` and `with-filters` name a layout that holds the content too.
_LAYOUT_NAME = lazy(r"\S*(?:(?:^|[\s_-])(?:has|with|no|without|is|layout|not)[_-]|[:\[])\S*")


@lru_cache(maxsize=8192)
def names_margin(names: str) -> bool:
    """Whether an element's classes and id say that it is a margin."""
    lowered = names[:300] if names.islower() else _CAMEL_HUMP.sub("-", names[:300]).lower()
    return bool(_MARGIN_NAME.search(lowered) and _MARGIN_NAME.search(_LAYOUT_NAME.sub(" ", lowered)))
