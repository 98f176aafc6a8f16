"""Whichever pages came before, a cached answer is right wherever a fresh one is."""

from collections import Counter

import pytest

from benchmarks.cache_changes.comparing import compare
from tests.support.shop import SCHEMA, URL, card, document, page, redesigned

PRODUCT = document(
    '<div class="product"><h1>Arc floor lamp in brass</h1><div class="buy"><span class="price">$89.00</span></div>'
    '<p class="sku">SKU: AL-204</p><p class="stock">In stock</p></div>'
)
TOWNS = ("Leeds", "York", "Bath", "Hull", "Derby", "Ely")
FIRMS = ("Oak", "Elm", "Ash", "Yew", "Fir", "Box")
JOBS = document(
    "<h1>Vacancies</h1><ul>"
    + "".join(
        f'<li class="job"><h2>Fitter for the {firm} works</h2><div class="meta"><span>{firm} Ltd</span>'
        f"<span>{town}, UK</span></div></li>"
        for firm, town in zip(FIRMS, TOWNS, strict=True)
    )
    + "</ul>"
)
PAGES = {
    "grid": (page(1, card, 9), SCHEMA),
    "tiles": (page(1, redesigned("oak"), 8), SCHEMA),
    "product": (PRODUCT, {"name": "string", "price": "number", "sku": "string?"}),
    "jobs": (JOBS, [{"title": "string", "company": "string", "location": "string"}]),
}


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("name", PAGES)
def test_no_change_makes_a_cached_value_wrong_and_a_steady_template_hits(name, seed):
    counts = compare(*PAGES[name], URL, seed, orders=3, steady_pages=11)
    totals = Counter()
    for (_, outcome), count in counts.items():
        totals[outcome] += count
    assert len({change for change, _ in counts}) > 3
    assert {change: count for (change, outcome), count in counts.items() if outcome == "worse" and count} == {}
    assert totals["hits"] >= 9
    assert totals["unlearned"] >= 7
