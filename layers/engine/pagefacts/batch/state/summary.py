"""Counts taken from result lines, and the summary that they add up to."""

import gzip
import heapq
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import groupby, takewhile
from operator import itemgetter
from typing import IO, Any

from pagefacts.batch.formats import Json, encode
from pagefacts.batch.manifests import Entry
from pagefacts.records import site_of
from pagefacts.records.paths import slot_values
from pagefacts.schema import Field, parse_schema, slots_of

NO_SITE = "(no site)"
COUNTS_HELD = 200_000
_SITES_LINE = ' "sites":'

Site = tuple[str, Counter[str]]
"""A site and its counts, whose names are `kind:detail`, such as `error:timeout` or `filled:price`."""


class Counts:
    """Of one chunk."""

    def __init__(self, options: Json) -> None:
        self._options = options
        self._sites: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, result: Json, entry: Entry) -> None:
        self._sites[site_of(entry.url) or NO_SITE].update(_counts_of(result, self._options | entry.request))

    def add_detail(self, result: Json) -> None:
        name = f"detail-error:{result['error']['code']}" if "error" in result else "detail:read"
        self._sites[site_of(result["url"]) or NO_SITE][name] += 1

    def encode(self) -> str:
        return encode(self._sites)

    def total(self, kind: str) -> int:
        return sum(sum(_by_detail(counter, kind).values()) for counter in self._sites.values())


def summary_text(head: Json, tallies: Iterable[bytes]) -> Iterator[str]:
    """The summary, a site at a time. A job may have a million, so they are sorted in runs on disk and merged."""
    overall: Counter[str] = Counter()
    with ExitStack() as stack:
        runs = []
        for run in _runs(tallies):
            for _, counter in run:
                overall.update(
                    {name: n for name, n in counter.items() if name.startswith(("source:", "error:", "detail"))}
                )
            runs.append(_set_aside(run, stack.enter_context(tempfile.TemporaryFile())))
        by_source, by_error = _by_detail(overall, "source"), _by_detail(overall, "error")
        succeeded, failed = sum(by_source.values()), sum(by_error.values())
        totals = {"total": succeeded + failed, "succeeded": succeeded, "failed": failed}
        yield json.dumps(
            head | totals | {"bySource": by_source, "byError": by_error} | _of_details(overall), indent=1
        ).removesuffix("\n}")
        yield f",\n{_SITES_LINE} {{"
        separator = ""
        for site, found in groupby(heapq.merge(*runs, key=itemgetter(0)), itemgetter(0)):
            whole: Counter[str] = Counter()
            for _, counter in found:
                whole.update(counter)
            yield f"{separator}\n  {json.dumps(site)}: {json.dumps(_site_summary(whole))}"
            separator = ","
        yield "\n }\n}\n"


def head_of(lines: Iterable[bytes]) -> Json:
    """A stored summary without its sites, which come last."""
    head = list(takewhile(lambda line: not line.startswith(_SITES_LINE), map(bytes.decode, lines)))
    return dict(json.loads("".join(head).rstrip(",\n") + "}"))


def _runs(tallies: Iterable[bytes]) -> Iterator[list[Site]]:
    sites: defaultdict[str, Counter[str]] = defaultdict(Counter)
    held = 0
    for tally in tallies:
        for site, counter in json.loads(tally).items():
            before = len(sites[site])
            sites[site].update(counter)
            held += len(sites[site]) - before
        if held >= COUNTS_HELD:
            yield sorted(sites.items())
            sites, held = defaultdict(Counter), 0
    yield sorted(sites.items())


def _set_aside(run: list[Site], file: IO[bytes]) -> Iterator[Site]:
    with gzip.open(file, "wt", compresslevel=1) as packed:
        packed.writelines(encode(site) + "\n" for site in run)
    file.seek(0)
    return map(json.loads, gzip.GzipFile(fileobj=file, mode="rb"))


def _counts_of(result: Json, body: Json) -> dict[str, Any]:
    if "error" in result:
        return {f"error:{result['error']['code']}": 1}
    if "data" in result:
        records = result["data"] if isinstance(result["data"], list) else [result["data"]]
        followed = parse_schema(body["follow"]).fields if body.get("follow") and records else ()
        joined = tuple(field for field in followed if field.name in records[0])
        shares = _shares_filled(records, parse_schema(body["schema"]).fields + joined)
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
    errors, filled = _by_detail(counter, "error"), _by_detail(counter, "filled")
    succeeded, failed = sum(_by_detail(counter, "source").values()), sum(errors.values())
    return {
        "total": succeeded + failed,
        "succeeded": succeeded,
        "failed": failed,
        "empty": counter["empty"],
        "byError": errors,
        "fillRate": {path: round(filled[path] / pages, 4) for path, pages in _by_detail(counter, "asked").items()},
    } | _of_details(counter)


def _of_details(counter: Counter[str]) -> Json:
    """The records' own pages, which have no result line to themselves."""
    errors = _by_detail(counter, "detail-error")
    succeeded, failed = counter["detail:read"], sum(errors.values())
    counts = {"total": succeeded + failed, "succeeded": succeeded, "failed": failed, "byError": errors}
    return {"details": counts} if succeeded or failed else {}


def _by_detail(counter: Counter[str], kind: str) -> dict[str, int]:
    prefix = f"{kind}:"
    return {name.removeprefix(prefix): count for name, count in sorted(counter.items()) if name.startswith(prefix)}
