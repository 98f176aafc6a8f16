"""Counts taken from result lines, and the summary that they add up to."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from pagefacts.batch.formats import Json, encode
from pagefacts.batch.state.chunks import Chunk
from pagefacts.records import site_of
from pagefacts.records.paths import slot_values
from pagefacts.schema import Field, parse_schema, slots_of

NO_SITE = "(no site)"


class Counts:
    """By site, a counter whose names are `kind:detail`, such as `error:timeout` or `filled:price`."""

    def __init__(self) -> None:
        self._sites: defaultdict[str, Counter[str]] = defaultdict(Counter)

    @classmethod
    def of_part(cls, part: str, chunk: Chunk, options: Json) -> "Counts":
        """From the stored text, so that they agree with it whichever delivery wrote it."""
        counts, entries = cls(), {entry.line: entry for entry in chunk.entries}
        for result in map(json.loads, part.splitlines()):
            entry = entries[result["line"]]
            schema = (options | entry.request).get("schema")
            counts._sites[site_of(entry.url) or NO_SITE].update(_counts_of(result, schema))
        return counts

    @classmethod
    def sum_of(cls, encoded: Iterable[bytes]) -> "Counts":
        counts = cls()
        for sites in map(json.loads, encoded):
            for site, counter in sites.items():
                counts._sites[site].update(counter)
        return counts

    def encode(self) -> str:
        return encode(self._sites)

    def total(self, kind: str) -> int:
        return sum(self._overall(kind).values())

    def to_dict(self) -> Json:
        succeeded, failed = self.total("source"), self.total("error")
        return {
            "total": succeeded + failed,
            "succeeded": succeeded,
            "failed": failed,
            "bySource": self._overall("source"),
            "byError": self._overall("error"),
            "sites": {site: _site_summary(counter) for site, counter in sorted(self._sites.items())},
        }

    def _overall(self, kind: str) -> dict[str, int]:
        overall: Counter[str] = Counter()
        for counter in self._sites.values():
            overall.update(_details(counter, kind))
        return dict(sorted(overall.items()))


def _counts_of(result: Json, schema: Any) -> dict[str, Any]:
    if "error" in result:
        return {f"error:{result['error']['code']}": 1}
    if "data" in result:
        records = result["data"] if isinstance(result["data"], list) else [result["data"]]
        shares = _shares_filled(records, parse_schema(schema).fields)
    else:
        paths = [f"{path}." for path in result["facts"]]
        fields = (result["schema_choice"] or {}).get("fields", ())
        shares = {field: any(path.startswith(f"{field}.") for path in paths) for field in fields}
    return {
        f"source:{result.get('source', 'structured-data')}": 1,
        "empty": int(not any(shares.values())),
        **{f"asked:{path}": 1 for path in shares},
        **{f"filled:{path}": float(share) for path, share in shares.items()},
    }


def _shares_filled(records: list[Json], fields: tuple[Field, ...]) -> dict[str, Any]:
    """A page with no records fills nothing, which is how a list that broke shows."""
    shares = dict.fromkeys((slot.path for slot in slots_of(fields)), 0.0)
    for record in records:
        for path in slot_values(record, fields):
            shares[path] += 1 / len(records)
    return shares


def _site_summary(counter: Counter[str]) -> Json:
    errors, filled = _details(counter, "error"), _details(counter, "filled")
    succeeded, failed = sum(_details(counter, "source").values()), sum(errors.values())
    return {
        "total": succeeded + failed,
        "succeeded": succeeded,
        "failed": failed,
        "empty": counter["empty"],
        "byError": errors,
        "fillRate": {path: round(filled[path] / pages, 4) for path, pages in _details(counter, "asked").items()},
    }


def _details(counter: Counter[str], kind: str) -> dict[str, int]:
    prefix = f"{kind}:"
    return {name.removeprefix(prefix): count for name, count in sorted(counter.items()) if name.startswith(prefix)}
