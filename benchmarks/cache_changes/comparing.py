"""A page and its changed copies through one cache, each answer beside a fresh one."""

import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.cache_changes.changes import CHANGES, NOW, UNKNOWN, Original, Variant, steady
from pagefacts import SelectorCache, extract_with_schema, learning
from pagefacts.records.paths import slot_values

Rows = list[dict[str, Any]]


def compare(html: str, schema: Any, url: str, seed: int, orders: int, steady_pages: int) -> Counter[tuple[str, str]]:
    """Counts by change and outcome."""
    chance, original, counts = random.Random(seed), Original(html, schema, url), Counter()
    same = [variant for _ in range(steady_pages) if (variant := original.changed(steady, chance))]
    changed = [variant for change in CHANGES if (variant := original.changed(change, chance))]
    mixed = [*same[:3], *changed]
    fresh = {
        variant.html: _rows(original, extract_with_schema(variant.html, schema, url=url, now=NOW)) for variant in mixed
    }
    for order in range(orders):
        # First as a site changes under a settled cache, then in any order.
        pages = (
            [*mixed[:3], *chance.sample(mixed[3:], len(mixed[3:]))] if order == 0 else chance.sample(mixed, len(mixed))
        )
        for variant, result, _ in _through_a_cache(pages, schema, url):
            counts += _judged(variant, fresh[variant.html], _rows(original, result))
    for _, result, was_learned in list(_through_a_cache(same, schema, url))[1:]:
        counts.update({("steady", "later pages"): 1, ("steady", "hits"): result.cache == "hit"})
        counts["steady", "unlearned"] += not was_learned
    return counts


def _through_a_cache(pages: Sequence[Variant], schema: Any, url: str) -> Iterator[tuple[Variant, Any, bool]]:
    with tempfile.TemporaryDirectory() as folder, closing(SelectorCache(Path(folder, "plans.db"))) as cache:
        for variant in pages:
            with patch.object(learning, "learn", wraps=learning.learn) as learn:
                result = extract_with_schema(variant.html, schema, url=url, now=NOW, cache=cache)
            yield variant, result, learn.called


def _rows(original: Original, result: Any) -> Rows:
    return [slot_values(record, original.schema.fields) for record in result.records]


def _judged(variant: Variant, fresh: Rows, cached: Rows) -> Counter[tuple[str, str]]:
    """A value that is missing, or extra, is wrong too."""
    right, ours, theirs = _cells(variant.rows), _cells(cached), _cells(fresh)
    counts: Counter[tuple[str, str]] = Counter({(variant.change, "pages"): 1})
    for place in {*right, *ours, *theirs}:
        wanted, got, unaided = right.get(place), ours.get(place), theirs.get(place)
        counts[variant.change, "values"] += 1
        counts[variant.change, "differ"] += got != unaided
        if wanted is not UNKNOWN:
            counts[variant.change, "worse"] += unaided == wanted != got
            counts[variant.change, "better"] += got == wanted != unaided
    return counts


def _cells(rows: Rows) -> dict[tuple[int, str], Any]:
    return {(index, path): value for index, row in enumerate(rows) for path, value in row.items()}
