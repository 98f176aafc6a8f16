"""An element's text as a reader sees it."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from pagefacts.page.notes import is_note, is_numerator, names_small_print
from pagefacts.values.patterns import lazy

SILENT_TAGS = frozenset(
    "script style noscript template svg head iframe object canvas -comment datalist rt rp rtc".split()
)
HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCK_TAGS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre section select
    summary table tbody td textarea tfoot th thead tr ul""".split()
)
_SCREEN_READER_CLASS = lazy(
    r"sr-?(?:only|text)|visually-?_?hidden|screen-?_?reader|offscreen$|ada-hidden|a11y-(?:hidden|text|only)|assistive|show-for-sr"
    r"|hidden-?visually|element-invisible|accessibly-hidden|material-(?:icons|symbols)",
    re.IGNORECASE,
)
_CENTS_CLASS = lazy(r"cents|fraction|decimal|(?<![a-z])(?:dec|frac|cent)(?![a-z])", re.IGNORECASE)
_WHOLE_AMOUNT = lazy(r"[$€£]\s*\d+(?:,\d{3})*$")
_BREAK = "\n"
_INVISIBLE = lazy("[\u200b\u200e\u200f\u2060\ufeff\u00ad\ue000-\uf8ff]")


def collapse(text: str) -> str:
    text = text.strip()
    # Neither an invisible character nor any white space but the space itself is printable.
    if "  " not in text and text.isprintable():
        return text
    text = " ".join(text.split())
    return text if text.isascii() or text.isprintable() else " ".join(_INVISIBLE.sub("", text).split())


def text_of(node: LexborNode, *, amounts: bool = False) -> str:
    """Collapsed text. With `amounts`, raised cents (`24<sup>95</sup>`) get their decimal point back."""
    child = node.first_child
    if child is None:
        return ""
    if child.is_text_node and child.next is None:
        return collapse(child.text_content or "")
    return collapse("".join(_pieces(node, amounts)))


def lines_of(node: LexborNode) -> list[str]:
    """The text, cut wherever a block starts or ends."""
    joined = "".join(piece if piece is _BREAK else piece.replace("\n", " ") for piece in _pieces(node, False, True))
    return [line for raw in joined.split("\n") if (line := collapse(raw))]


def own_text_of(node: LexborNode) -> str:
    return collapse(node.text(deep=False, separator=" "))


def is_silent(node: LexborNode) -> bool:
    """Whether the element's text is left out of its ancestors' text."""
    tag, attributes = node.tag, node.attributes
    if tag in SILENT_TAGS or names_screen_reader(attributes.get("class")):
        return True
    return _may_be_note(tag, attributes) and is_note(node, (node.prev.text_content or ")") if node.prev else "")


def _may_be_note(tag: str | None, attributes: dict[str, str | None]) -> bool:
    if tag == "span":
        return "style" in attributes or "hidden" in attributes or names_small_print(attributes.get("class"))
    return tag == "sup" or "#" in (attributes.get("href") or "")


@lru_cache(maxsize=4096)
def names_screen_reader(classes: str | None) -> bool:
    if not classes:
        return False
    # `md:sr-only` and `not-sr-only` leave the text on view.
    return any(_SCREEN_READER_CLASS.search(name) and not re.search(r":|not-", name) for name in classes.split())


def _pieces(root: LexborNode, amounts: bool, exact_breaks: bool = False) -> list[str]:
    pieces: list[str] = []
    resume: list[tuple[LexborNode | None, bool]] = []
    node = root.first_child
    while True:
        while node is None:
            if not resume:
                return pieces
            node, was_block = resume.pop()
            if was_block:
                pieces.append(_BREAK)
        if (text := node.text_content) is not None:
            pieces.append(" " if exact_breaks and text == _BREAK else text)
            node = node.next
            continue
        tag, child = node.tag, node.first_child
        is_block = tag in BLOCK_TAGS
        if (
            (child is None and not is_block)
            or tag in SILENT_TAGS
            or names_screen_reader((attributes := node.attributes).get("class"))
            or (_may_be_note(tag, attributes) and is_note(node, pieces[-1] if pieces else ""))
        ):
            node = node.next
            continue
        if amounts and holds_cents(node, pieces):
            add_decimal_point(pieces)
        elif is_block or (tag == "sup" and pieces and pieces[-1][-1:].isdigit() and _stands_apart(node)):
            pieces.append(_BREAK)
        resume.append((node.next, is_block))
        node = child


def _stands_apart(raised: LexborNode) -> bool:
    """A power or a numerator after a number is none of its digits."""
    return (figure := raised.text(strip=True)).isdigit() and (len(figure) == 1 or is_numerator(raised))


def holds_cents(node: LexborNode, before: list[str]) -> bool:
    """Whether the element is two figures that are raised, named as cents, or set apart right after an amount."""
    digits = node.text(strip=True) if before else ""
    if len(digits) != 2 or not digits.isdigit():
        return False
    named = (node.tag == "sup" and not is_numerator(node)) or _CENTS_CLASS.search(node.attrs.get("class") or "")
    return bool(named or (node.tag not in BLOCK_TAGS and _WHOLE_AMOUNT.search("".join(before[-4:])[-20:])))


def add_decimal_point(pieces: list[str]) -> None:
    while pieces and not pieces[-1].strip():
        pieces.pop()
    if pieces:
        before = pieces[-1] = pieces[-1].rstrip()
        if before[-1].isdigit():
            # A comma, where the dots before it already group thousands.
            pieces.append("," if re.search(r"\d\.\d{3}$", before) else ".")
