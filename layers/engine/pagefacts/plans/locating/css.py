"""Running selectors that a caller may have written, and writing page text into selectors safely."""

import re
import string
from functools import lru_cache

from selectolax.lexbor import LexborNode, SelectolaxError

from pagefacts.errors import PagefactsError
from pagefacts.values.patterns import lazy

_PLAIN_IDENTIFIER = lazy(r"[A-Za-z_][A-Za-z0-9_-]*")
_BRACKETED = lazy(r"""\\[0-9a-fA-F]{1,6} ?|\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\[[^\[\]"']*\]|\([^()"']*\)""")


def select(root: LexborNode, selector: str) -> list[LexborNode]:
    """The matches under `root`, itself included, once each and in document order."""
    try:
        found = root.css(selector)
    except (SelectolaxError, ValueError):
        raise PagefactsError("invalid_request", f"{selector!r} is not a valid CSS selector.") from None
    return list({node.mem_id: node for node in found}.values()) if "," in selector else found


@lru_cache(maxsize=4096)
def unanchored(selector: str) -> tuple[str, int | None]:
    """Drops a leading `>` or `:scope`, which Lexbor lacks, and gives the depth below the record that it asks for."""
    rest = selector.strip().removeprefix(":scope").strip()
    if not rest:
        return "*", 0
    if not rest.startswith(">"):
        return rest, None
    bare = rest
    while (shorter := _BRACKETED.sub("_", bare)) != bare:
        bare = shorter
    only_children = not re.search(r"[^\s>+~]\s+[^\s>+~]|,", bare)
    return rest[1:].strip(), bare.count(">") if only_children else None


def identifier(text: str) -> str:
    """A class, id or tag name, escaped."""
    if _PLAIN_IDENTIFIER.fullmatch(text):
        return text
    return "".join(_escaped(letter, leading=not text[:at].strip("-")) for at, letter in enumerate(text))


def quoted(text: str) -> str:
    """An attribute's value, escaped and in quotes."""
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda found: f"\\{ord(found[0]):06x} ", text) + '"'


def _escaped(letter: str, leading: bool) -> str:
    if letter.isalpha() and (letter.isascii() or letter >= "À"):
        return letter
    if letter == "_" or (not leading and letter in "-0123456789"):
        return letter
    # The space ends the code; without it, a descendant combinator that follows would be taken for that.
    return f"\\{letter}" if letter in string.punctuation else f"\\{ord(letter):x} "
