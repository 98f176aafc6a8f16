"""Past some thousands of records, matches are found record by record and few are kept. No answer may differ."""

import pytest

from pagefacts import SelectorCache, extract_with_schema
from tests.support.shop import page

FLAT = "".join(
    f'<div class="r" title="t{n}"><p><b>deep {n}</b></p>{f"<b>own {n}</b>" * (n % 2)}<i>Size: {n}</i></div><b>no</b>'
    for n in range(8)
)
NESTED = '<div class="r"><b>first</b></div>' * 5 + '<div class="r"><p><span class="r"><b>reply</b></span></p></div>'
LOCATORS = {
    "any": {"kind": "css", "target": "b"},
    "child": {"kind": "css", "target": "> b"},
    "itself": {"kind": "css", "target": ":scope", "accessor": "attr:title"},
    "size": {"kind": "label", "target": "size"},
}
PLAN = {
    "version": 2,
    "records": {"kind": "css", "target": ".r"},
    "fields": {name: {"locators": [locator]} for name, locator in LOCATORS.items()},
}


def make_every_list_long(monkeypatch):
    monkeypatch.setattr("pagefacts.plans.locating.scope.LONG_LIST", 3)
    monkeypatch.setattr("pagefacts.plans.locating.scope.HUGE_PAGE", 0)
    monkeypatch.setattr("pagefacts.plans.applying.LONG_LIST", 3)
    monkeypatch.setattr("pagefacts.plans.reading._SAMPLE", 2)


@pytest.mark.parametrize(("html", "count"), [(FLAT, 8), (NESTED, 6)], ids=["flat", "nested"])
def test_values_and_their_origins_are_the_same(monkeypatch, html, count):
    def read():
        return extract_with_schema(html, [dict.fromkeys(LOCATORS, "string")], plan=PLAN).to_dict(provenance=True)

    short = read()
    make_every_list_long(monkeypatch)
    assert read() == short
    assert len(short["data"]) == count


def test_a_long_list_is_cached(monkeypatch, tmp_path):
    make_every_list_long(monkeypatch)
    options = {"url": "https://shop.example/", "cache": SelectorCache(tmp_path / "plans")}
    first, second = (extract_with_schema(page(count=12), [{"title": "string"}], **options) for _ in range(2))
    assert (second.cache, second.data, len(second.data)) == ("hit", first.data, 12)
