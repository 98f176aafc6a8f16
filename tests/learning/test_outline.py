"""The outline's texts, and its memory."""

import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagefacts import extract_with_schema
from pagefacts.learning.survey.outline import Element, Outline
from pagefacts.learning.survey.places import Place
from pagefacts.page import Page, text_of
from tests.support.generated import seeded

NAMES = ["Arc lamp", "Wool rug", "Oak writing desk", "Tall shelf", "Low stool", "Linen curtain"] * 2
NAMES = [f"{name} {'AB'[n // 6]}" for n, name in enumerate(NAMES)]
CARDS = "".join(f'<li><a href="/p/{n}">{name}</a> <b>${n + 10}.50</b></li>' for n, name in enumerate(NAMES))
PRODUCTS = [{"name": "string", "price": "number"}]


TAGS = ["div", "p", "span", "b", "br", "svg", 'i class="sr-only"', 'div class="sr-only"']
markup = st.recursive(
    st.sampled_from(["lamp", " ", "\u00a0", "\u200b", " a\n b ", "<!-- note -->", "shade " * 90]),
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag.split()[0]}>",
        st.sampled_from(TAGS),
        st.lists(inner, max_size=4),
    ),
)


@seeded(300)
@given(markup)
def test_an_elements_stretch_of_the_page_is_its_text(html):
    outline = Outline(Page(f"<body>{html}"))
    for element in outline.elements:
        if not element.place & Place.SCREEN_READER:
            assert outline.text_of(element, 10**6) == text_of(element.node)


@pytest.mark.parametrize("schema", [PRODUCTS, PRODUCTS[0]], ids=["list", "record"])
def test_learning_leaves_no_elements_for_the_garbage_collector(schema):
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is Element for each in gc.get_objects())
        assert extract_with_schema(f"<h1>Lamps</h1>{CARDS}", schema).fill_rate
        assert sum(type(each) is Element for each in gc.get_objects()) == before
    finally:
        gc.enable()
