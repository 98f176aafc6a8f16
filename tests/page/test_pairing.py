import random

import pytest

from pagefacts.errors import PagefactsError
from pagefacts.page import nesting, tags
from pagefacts.page.open_elements import OpenElements
from pagefacts.page.pairing import stays_within
from tests.support.jumbles import jumbles

NAMES = "div span p li ul a b i table tr td form select option h2 svg g math foreignobject input br template".split()


def tags_of(markup):
    return [tag for batch in tags.batches_of(markup.encode()) for tag in zip(*batch, strict=True)]


def mostly_paired(chance, levels=4):
    name = chance.choice(NAMES)
    inside = "".join(mostly_paired(chance, levels - 1) for _ in range(chance.randint(0, 2) if levels else 0))
    forms = [f"<{name} id={chance.randrange(9)}>{inside}</{name}>", f"<{name}>{inside}", f"<{name}/>", f"</{name}>"]
    return chance.choices(forms, [20, 1, 1, 1])[0]


def modelled_depth(found):
    elements, deepest = OpenElements(), 0
    for name, attributes in found:
        if name.startswith(b"/"):
            elements.close(name[1:])
        else:
            elements.open(name, attributes)
        deepest = max(deepest, elements.depth)
    return deepest


def test_pairing_never_clears_what_the_model_finds_deeper():
    chance, cleared = random.Random(1), 0
    for _ in range(1_000):
        found = tags_of(mostly_paired(chance) * 20)
        cleared += stays_within(iter(found), 30, 10**6)
        assert not stays_within(iter(found), modelled_depth(found) - 1, 10**6) or not modelled_depth(found)
    assert cleared > 300


@pytest.mark.parametrize(
    "markup",
    [
        '<div><p>a <b>b</b><br><img src="a>b"></p></div>',
        '<a><svg><title>Lamp</title><g><path d="M0 0"/></g></svg></a>',
        "<div><script>'<div>'</script><!-- <div> --></span></div>",
    ],
)
def test_ordinary_markup_needs_no_model(markup):
    assert stays_within(iter(tags_of(markup * 500)), 30, 1_000)


def test_formatting_that_blocks_may_cut_short_is_left_to_the_model():
    opened = "".join(f"<b id={n}>" for n in range(50))
    assert not stays_within(iter(tags_of(f"<p>{opened}{'<div>a</div>' * 100}{'</b>' * 50}</p>")), 1_000, 4_000)


def test_where_a_batch_ends_changes_nothing(monkeypatch):
    pieces = ["<p>", "</p>", '<a b="', '">', "<!--", "-->", "<style>", "</style>", "<", "a", ">"]
    pages = jumbles(pieces, 500, 20)
    whole = list(map(tags_of, pages))
    monkeypatch.setattr(tags, "_SMALLEST_BATCH", 2)
    assert list(map(tags_of, pages)) == whole


def test_stray_end_tags_do_not_hide_the_depth_of_a_long_sparse_page():
    with pytest.raises(PagefactsError, match="5,000 deep"):
        nesting.check_nesting(b"<div>A line of ordinary text, long enough to be plain.</span>" * 8_000)
