import pytest

from pagefacts.page import Page, text_of
from tests.support.values import pinned


def shadow(inner, light=""):
    return f'<x-card><template shadowrootmode="open">{inner}</template>{light}</x-card>'


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (shadow("<style>b{}</style><h2>Mug</h2><template><p>Unused</p></template><p>$18</p>"), "Mug $18"),
        (shadow('<p>$<slot name="n">0</slot></p><h2><slot></slot></h2>', 'Mug<b slot="n">18</b>'), "$18 Mug"),
        (shadow("<slot>Untitled</slot>", " "), "Untitled"),
        (shadow("(<slot></slot>)", shadow("[<slot></slot>]", "a")), "([a])"),
        (shadow(shadow("[<slot></slot>]", "<slot></slot>"), "a"), "[a]"),
        ("<script>'<template shadowrootmode=open>'</script><template><p>Unused</p></template>Seen", "Seen"),
    ],
)
def test_shadow_roots_are_read_as_a_browser_shows_them(markup, expected):
    assert text_of(Page(markup).body) == expected


def protected(address):
    return bytes([0x5A, *(byte ^ 0x5A for byte in address.encode())]).hex()


def test_an_address_that_cloudflare_hid():
    code = protected("ana@shop.example")
    span = f'<span class="__cf_email__" data-cfemail="{code}">[email&#160;protected]</span>'
    assert pinned(f"Write to {span}.", "note") == "Write to ana@shop.example."
    assert (
        pinned(f'<a href="/cdn-cgi/l/email-protection#{code}">Us</a>', "to", "a", format="email") == "ana@shop.example"
    )
    assert pinned('<b data-cfemail="zz">[email protected]</b>', "to", format="email") is None
