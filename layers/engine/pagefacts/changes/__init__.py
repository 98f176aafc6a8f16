"""What changed between two runs of a job. What could not be read is never taken for what is gone."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from pagefacts.changes.comparing import Comparison
from pagefacts.changes.runs import Json, load
from pagefacts.options import invalid
from pagefacts.records.paths import is_empty
from pagefacts.saved_results import flattened

KINDS = ("added", "removed", "changed", "failed", "recovered", "lost")


def changes_between(old: Iterable[Json], new: Iterable[Json], keys: Sequence[str]) -> Iterator[Json]:
    """`old` and `new` are result lines, in their order. Both are read to their end before the first change."""
    with closing(sqlite3.connect("")) as store:
        store.execute("CREATE TABLE records (identity TEXT, is_new INTEGER, is_page INTEGER, record TEXT)")
        store.execute("CREATE TABLE inputs (is_new INTEGER, url TEXT, PRIMARY KEY (is_new, url)) WITHOUT ROWID")
        runs = load(store, old, keys, False), load(store, new, keys, True)
        for run in runs:
            # Where an array is empty, it may be its items that would have had the key.
            is_excused = any(other.has_keyed for other in runs) and any(map(is_empty, (run.unkeyed or {}).values()))
            if run.unkeyed and not (run.has_keyed or is_excused):
                raise _no_such_key(keys, run.unkeyed)
        if any(run.has_items for run in runs):
            store.execute("DELETE FROM records WHERE is_page")
        yield from Comparison(store, keys, *runs).changes()


def _no_such_key(keys: Sequence[str], record: Json) -> Exception:
    fields = ", ".join(name for name, _ in flattened(record))
    if not keys:
        return invalid(f"A list needs a key: the field that tells its records apart. They have {fields:.500}.")
    return invalid(f"The key `{', '.join(keys):.200}` is not a field of the records. They have {fields:.500}.")


def counted(changes: Iterable[Json], counts: Counter[str]) -> Iterator[Json]:
    counts.update(dict.fromkeys(KINDS, 0))
    for change in changes:
        counts[change["change"]] += 1
        yield change
