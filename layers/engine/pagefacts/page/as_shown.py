"""What a browser does to a page before anyone reads it: it attaches shadow roots, and shows hidden addresses."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pagefacts.limits import MAX_PAGE_BYTES
from pagefacts.values.patterns import lazy

_ROOT = "pagefacts-shadow-root"
_TEMPLATE_TAG = lazy(rb"<(/?)template(?=[\s>])([^<>]*+)>|<(script|style)\b[^<>]*+>|<!--", re.IGNORECASE)
_DECLARES_ROOT = lazy(rb"\sshadowroot(?:mode)?\s*=", re.IGNORECASE)
_PROTECTED_LINK = "/cdn-cgi/l/email-protection#"


def is_shadow_root(node: LexborNode) -> bool:
    return node.tag == "template" and ("shadowrootmode" in node.attrs or "shadowroot" in node.attrs)


def with_shadow_roots_open(source: bytes) -> bytes:
    """A parser keeps a template's content out of the tree, so each `<template shadowrootmode>` gets another name."""
    pieces, is_root = [], []
    lowered, copied, position = source.lower(), 0, 0
    while tag := _TEMPLATE_TAG.search(source, position):
        position = tag.end()
        if tag[1] is None:
            position = lowered.find(b"</" + tag[3].lower() if tag[3] else b"-->", position)
            if position < 0:
                break
            continue
        if not tag[1]:
            is_root.append(bool(_DECLARES_ROOT.search(tag[2])))
        if is_root and (is_root.pop() if tag[1] else is_root[-1]):
            pieces += [source[copied : tag.start()], b"<%b%b>" % (tag[1], _ROOT.encode())]
            copied = position
    return b"".join([*pieces, source[copied:]])


def fill_slots(tree: LexborHTMLParser) -> None:
    """Puts each host's own children where its shadow root shows them."""
    # Moving a node copies it, so hosts within hosts are copied once for each level.
    budget = MAX_PAGE_BYTES
    for root in reversed(tree.tags(_ROOT)):
        slots = root.css("slot")
        if slots and root.parent is not None and budget > 0:
            budget -= len(root.parent.html or "")
            _fill(slots, [child for child in root.parent.iter(include_text=True) if child.mem_id != root.mem_id])
        root.unwrap(delete_empty=True)


def _fill(slots: list[LexborNode], children: list[LexborNode]) -> None:
    by_slot: dict[str, list[LexborNode]] = {}
    for child in children:
        by_slot.setdefault((child.attrs.get("slot") or "") if child.is_element_node else "", []).append(child)
    for slot in reversed(slots):
        assigned = by_slot.pop(slot.attrs.get("name") or "", [])
        if all(child.is_empty_text_node for child in assigned):
            slot.unwrap(delete_empty=True)
            continue
        for child in assigned:
            slot.insert_before(child)
            child.decompose()
        slot.decompose()


def reveal_addresses(tree: LexborHTMLParser, source: bytes) -> None:
    """Cloudflare replaces each email address by a code, which its script turns back."""
    if b"/cdn-cgi/l/email-protection" not in source and b"__cf_email__" not in source:
        return
    for link in tree.css(f'a[href*="{_PROTECTED_LINK}"]'):
        if address := _decoded((link.attrs.get("href") or "").rpartition("#")[2]):
            link.attrs["href"] = f"mailto:{address}"
    for hidden in reversed(tree.css("[data-cfemail]")):
        if address := _decoded(hidden.attrs.get("data-cfemail") or ""):
            hidden.replace_with(address)


def _decoded(code: str) -> str:
    """The first byte is the key to the others."""
    try:
        key, *rest = bytes.fromhex(code)
        return bytes(byte ^ key for byte in rest).decode()
    except ValueError:
        return ""
