"""A page's inline scripts, gathered once for all the readers that look in them."""

from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pagefacts.page import Page


class Script(NamedTuple):
    element: LexborNode
    id: str | None
    text: str


def scripts_with(page: Page, marker: str) -> list[Script]:
    """Those whose text holds the marker."""
    return [script for script in page.derived(_inline_scripts) if marker in script.text]


def scripts_named(page: Page, name: str) -> list[Script]:
    return [script for script in page.derived(_inline_scripts) if script.id == name]


def _inline_scripts(page: Page) -> list[Script]:
    return [Script(element, element.id, text) for element in page.scripts if (text := element.text())]
