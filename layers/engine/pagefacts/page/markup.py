"""An element's content as plain, shallow HTML, without the menus, adverts and share buttons among it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from selectolax.lexbor import LexborNode

from pagefacts.page.notes import is_note
from pagefacts.page.regions import MARGIN_ROLES, names_margin
from pagefacts.page.text import BLOCK_TAGS, HEADING_TAGS, collapse, is_silent, text_of
from pagefacts.values import Rich
from pagefacts.values.patterns import lazy
from pagefacts.values.urls import image_source

_KEPT = frozenset(
    {*HEADING_TAGS, *"p ul ol li blockquote a strong em del code caption table thead tbody tr td th".split()}
)
_RENAMED = {
    "b": "strong",
    "i": "em",
    "s": "del",
    "strike": "del",
    "kbd": "code",
    "samp": "code",
    "tt": "code",
    "menu": "ul",
}
_TABLE_PARTS = frozenset({"table", "caption", "thead", "tbody", "tr", "td", "th"})
_NEVER_NESTED = frozenset({"strong", "em", "del", "code", "a"})
_CONTROLS = frozenset({"button", "select", "input", "textarea", "dialog", "video", "audio"})
_MARGINS = frozenset({"nav", "aside", "footer", "form"})
_CLUTTER_NAME = lazy(
    r"(?:^|[\s_-])(?:share|sharing|sharedaddy|social|ads?|advert\w*|adsbygoogle|sponsored|promo|newsletter|subscribe"
    r"|headerlink|editsection|toolbar)(?:$|[\s_-])",
    re.IGNORECASE,
)
_CALLOUT_NAME = lazy(r"note|admonition|callout|warning|tip|caution", re.IGNORECASE)
_SHARE_LINK = lazy(r"/(?:sharer?|intent/(?:tweet|post)|shareArticle|share-offsite|pin/create)\b[^?]*\?|^whatsapp:")
_CODE_LANGUAGE = lazy(r"(?:^|\s)(?:language|lang|highlight(?:-source)?)-([\w+#]{1,20})")
_SPACES = lazy(r"\s+")
# Converters recurse, and Markdown this deep is no longer read.
_MOST_LEVELS = 32


def rich_text_of(nodes: Sequence[LexborNode]) -> Rich:
    """The text of these nodes, which can also give its markup."""
    texts = (text_of(node) if node.is_element_node else node.text_content or "" for node in nodes)
    return Rich(collapse(" ".join(texts)), partial(_markup_of, nodes))


def _markup_of(nodes: Sequence[LexborNode]) -> str:
    most = sum(len(node.text(strip=True)) for node in nodes) / 2
    pieces: list[str] = []
    # A node to write with the tags that are open around it, or a closing tag.
    pending: list[tuple[LexborNode, tuple[str, ...]] | str] = [(node, ()) for node in reversed(nodes)]
    whole = nodes[0].mem_id if len(nodes) == 1 else None
    while pending:
        if isinstance(step := pending.pop(), str):
            pieces.append(step)
            continue
        node, around = step
        if node.is_text_node:
            text = _SPACES.sub(" ", node.text_content or "")
            # Spaces that open a line would indent it, and four make it code.
            if text := text.lstrip() if not pieces or pieces[-1].endswith((" ", "<wbr>", "<br>")) else text:
                pieces.append(_escaped(text))
        elif node.is_element_node and (node.mem_id == whole or not _is_clutter(node, most, pieces)):
            if (leaf := _leaf(node)) is not None:
                pieces.append(leaf)
                continue
            tag = _tag_for(node, around, node.mem_id == whole)
            if tag and tag != "div":
                pieces.append(f"<{tag}{''.join(_attributes(node))}>")
                pending.append(f"</{tag}>")
                around = (*around, tag)
            elif tag:
                # An empty block parts what is before it from what follows, and adds no level.
                pieces.append(gap := " " if _NEVER_NESTED.intersection(around) else "<wbr>")
                pending.append(gap)
            pending += [(child, around) for child in reversed(list(node.iter(include_text=True)))]
    return "".join(pieces)


def _escaped(text: str) -> str:
    """As `html.escape`, whose module costs a cold start its table of entities."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def _leaf(node: LexborNode) -> str | None:
    if node.tag in ("br", "hr"):
        return f"<{node.tag}>"
    if node.tag == "img":
        source = image_source(node.attributes) if node.attrs.get("width") not in ("0", "1") else None
        return (
            f'<img src="{_escaped(source)}" alt="{_escaped(collapse(node.attrs.get("alt") or ""))}">' if source else ""
        )
    if node.tag == "pre":
        holders = (node.css_first("code"), node, node.parent, node.parent and node.parent.parent)
        language = _CODE_LANGUAGE.search(
            " ".join(each.attrs.get("class") or "" for each in holders if each and each.is_element_node)
        )
        return f'<pre lang="{language[1] if language else ""}">{_escaped("".join(_code_in(node)))}</pre>'
    return None


def _code_in(block: LexborNode) -> Iterator[str]:
    for node in block.traverse(include_text=True):
        if node.is_text_node and node.parent is not None and node.parent.tag not in ("button", "script", "style"):
            yield node.text_content or ""
        elif node.tag == "br":
            yield "\n"


def _tag_for(node: LexborNode, around: tuple[str, ...], is_whole: bool) -> str:
    """A tag to keep, `div` for any other block, or nothing."""
    own = node.tag or ""
    tag = _RENAMED.get(own, own)
    if tag in _TABLE_PARTS:
        is_kept = _holds_data(node) if tag == "table" else "table" in around
    else:
        is_kept = tag in _KEPT and not (tag in _NEVER_NESTED and tag in around) and not (is_whole and tag == "li")
    if is_kept and tag in _NEVER_NESTED and node.css_first("p, div, li, h1, h2, h3, h4"):
        is_kept = tag == "a"
    return tag if is_kept and len(around) < _MOST_LEVELS else "div" if own in BLOCK_TAGS else ""


def _holds_data(table: LexborNode) -> bool:
    """A table that lays a page out has other tables or whole blocks in its cells."""
    return bool(table.css_first(":is(td, th) + :is(td, th)")) and not table.css_first(
        ":is(td, th) :is(table, pre, h1, h2)"
    )


def _attributes(node: LexborNode) -> Iterator[str]:
    for name in ("href", "start", "colspan", "rowspan"):
        if value := node.attrs.get(name):
            yield f' {name}="{_escaped(value)}"'


def _is_clutter(node: LexborNode, most: float, before: list[str]) -> bool:
    attributes = node.attributes
    if is_silent(node) or node.tag in _CONTROLS or "hidden" in attributes:
        return True
    if node.tag == "a":
        address = attributes.get("href") or ""
        if _SHARE_LINK.search(address) or (address[:1] == "#" and node.text(strip=True) in ("", "#", "¶", "§", "🔗")):
            return True
    if node.tag in ("sup", "a") and is_note(node, before[-1] if before else ""):
        return True
    # A heading's id is made of its own words, and says nothing of its job.
    names = attributes.get("class") or ""
    is_margin = node.tag in _MARGINS and not (node.tag == "aside" and _CALLOUT_NAME.search(names))
    is_named = attributes.get("role") in MARGIN_ROLES or (
        names and (names_margin(names) or _CLUTTER_NAME.search(names[:300]))
    )
    # What holds most of the text is a wrapper, whatever it is called.
    return bool(is_margin or is_named) and len(node.text(strip=True)) <= most
