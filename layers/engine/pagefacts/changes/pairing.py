"""Which old record goes with which new one, where several have one key."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from pagefacts.changes.runs import Record
from pagefacts.records.paths import is_empty


def paired(rows: list[tuple[str, int, int, str]]) -> Iterator[tuple[Record | None, Record | None, int]]:
    """Of the records with one key, those that are the same in both runs drop out, and the rest pair in order."""
    if len(rows) == 2 and rows[0][1] != rows[1][1] and rows[0][3] == rows[1][3]:
        return
    sides: tuple[list[tuple[int, Record, str]], ...] = [], []
    for _, is_new, place, text in rows:
        record = Record(*json.loads(text))
        sides[is_new].append((place, record, json.dumps([record.values, bool(record.failure)], sort_keys=True)))
    common = Counter(each[2] for each in sides[0]) & Counter(each[2] for each in sides[1])
    old, new = (list(_without(side, common.copy())) for side in sides)
    # Records with no key have nothing to pair them by.
    pairs = zip_longest(old, new) if not is_empty(record.key) else [*zip_longest(old, ()), *zip_longest((), new)]
    for before, after in pairs:
        yield before and before[1], after and after[1], (after or before)[0]


def _without(side: list[tuple[int, Record, str]], common: Counter[str]) -> Iterator[Any]:
    for each in side:
        common[each[2]] -= 1
        if common[each[2]] < 0:
            yield each
