"""A page and its changed copies through one cache, each answer beside a fresh one."""

import random
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.cache_changes.changes import CHANGES, NOW, UNKNOWN, Original, Variant, steady
from pagefacts import SelectorCache, extract_with_schema, learning
from pagefacts.learning.task import Learned, Task
from pagefacts.records.paths import slot_values

Rows = list[dict[str, Any]]


def compare(html: str, schema: Any, url: str, seed: int, orders: int, steady_pages: int) -> Counter[tuple[str, str]]:
    """Counts by change and outcome."""
    with patch.object(learning, "learn", wraps=_once_a_page(learning.learn)):
        return _compared(html, schema, url, seed, orders, steady_pages)


def _once_a_page(learn: Callable[[Task], Learned]) -> Callable[[Task], Learned]:
    """Learning is deterministic, and most of the time that this takes."""
    known: dict[bytes, Learned] = {}
    return lambda task: known.get(task.page.source) or known.setdefault(task.page.source, learn(task))


def _compared(html: str, schema: Any, url: str, seed: int, orders: int, steady_pages: int) -> Counter[tuple[str, str]]:
    chance, original, counts = random.Random(seed), Original(html, schema, url), Counter()
    same = [variant for _ in range(steady_pages) if (variant := original.changed(steady, chance))]
    changed = [variant for change in CHANGES if (variant := original.changed(change, chance))]
    mixed = [*same[:3], *changed]
    fresh = {
        variant.html: _rows(original, extract_with_schema(variant.html, schema, url=url, now=NOW)) for variant in mixed
    }
    counts["steady", "wavers"] = int(any(fresh[variant.html] != variant.rows for variant in same[:3]))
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
    right, ours, theirs = (_cells(rows, variant.rows) for rows in (variant.rows, cached, fresh))
    counts: Counter[tuple[str, str]] = Counter({(variant.change, "pages"): 1})
    for place in {*right, *ours, *theirs}:
        wanted, got, unaided = right.get(place), ours.get(place), theirs.get(place)
        counts[variant.change, "values"] += 1
        counts[variant.change, "differ"] += got != unaided
        if wanted is not UNKNOWN:
            counts[variant.change, "worse"] += unaided == wanted != got
            counts[variant.change, "better"] += got == wanted != unaided
    return counts


def _cells(rows: Rows, right: Rows) -> dict[tuple[object, str], Any]:
    """By the right record that each stands for, so that one record too few or too many does not shift the rest."""
    matcher = SequenceMatcher(None, list(map(repr, right)), list(map(repr, rows)), autojunk=False)
    cells = {}
    for _, start, end, first, last in matcher.get_opcodes():
        for place, row in enumerate(rows[first:last], start):
            cells |= {(place if place < end else (end, place), path): value for path, value in row.items()}
    return cells
