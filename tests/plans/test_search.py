import random

import pytest

from pagefacts.page import Page
from pagefacts.plans.locating.css import select
from pagefacts.plans.locating.search import Search

VALUES = ["a", "b", "A", "c", "a b", "b\tc c", "a\vb", " d", "E", ""]
FORMS = [".{}", "span.{}", '[itemprop~="{}"]', '[data-id="{}"]', 'b[data-id~="{}"]', "div > .{}"]


@pytest.mark.parametrize("doctype", ["<!doctype html>", ""], ids=["standards mode", "quirks mode"])
def test_the_index_gives_what_the_selector_does(doctype):
    chance = random.Random(1)
    tags = (
        f'<{chance.choice(["div", "span", "b"])} {chance.choice(["class", "itemprop", "data-id"])}="{value}">'
        for value in chance.choices(VALUES, k=200)
    )
    root = Page(f'{doctype}<body class="b">{"".join(tags)}').body
    search = Search(root)
    for selector in [form.format(word) for word in "abcdeAEz" for form in FORMS] * 4:
        assert [node.mem_id for node in search.all(selector)] == [node.mem_id for node in select(root, selector)]
