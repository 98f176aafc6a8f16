"""Chunks: the entries that one message carries, and the FIFO group that bounds the load on their site."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from pagefacts.batch.formats import CHUNK_VERSION, Json, checked, encode, stamped
from pagefacts.batch.manifests import Entry
from pagefacts.batch.options import pages_asked
from pagefacts.records import site_of

# A window that is queued twice must be cut the same way twice, so these are constants and not settings.
WINDOW_ENTRIES = 10_000
_WINDOW_BYTES = 16 * 1024 * 1024
CHUNK_PAGES = 50
_CHUNK_BYTES = 60 * 1024

# A list of many sites with a page or two each would otherwise make a message and a part of every line.
_STRAY_ENTRIES = 2
_MANY_STRAYS = 100
_SHARED_GROUPS = 64

Sized = tuple[Entry, int]
Stage = Literal["lines", "listed", "details", "joins"]
"""In their order: the manifest's lines, the pages of its sitemaps, the records' own pages, and joining those in."""


@dataclass(frozen=True)
class Chunk:
    job_id: str
    group: str
    entries: tuple[Entry, ...]
    stage: Stage = "lines"

    @property
    def number(self) -> int:
        """Its first line, which no other chunk of the job's stage has."""
        return self.entries[0].line

    @property
    def name(self) -> str:
        """What no other chunk of the job has. The lines of sitemaps' pages go on from the manifest's."""
        return self.scoped(self.number)

    def scoped(self, line: int) -> str:
        return str(line) if self.stage in ("lines", "listed") else f"{self.stage}-{line}"

    def to_dict(self) -> Json:
        entries = [entry.to_dict() for entry in self.entries]
        document = {"job": self.job_id, "chunk": self.number, "group": self.group, "entries": entries}
        return stamped(document) if self.stage == "lines" else stamped(document | {"stage": self.stage}, CHUNK_VERSION)

    @classmethod
    def from_dict(cls, document: Json) -> "Chunk":
        entries = tuple(Entry(**entry) for entry in checked(document, "chunk message", CHUNK_VERSION)["entries"])
        return cls(document["job"], document["group"], entries, document.get("stage", "lines"))


def windows_of(entries: Iterable[Entry]) -> Iterator[list[Sized]]:
    """All that the splitter holds at a time."""
    window: list[Sized] = []
    held = 0
    for entry in entries:
        size = len(encode(entry.to_dict()))
        window.append((entry, size))
        held += size
        if len(window) == WINDOW_ENTRIES or held >= _WINDOW_BYTES:
            yield window
            window, held = [], 0
    if window:
        yield window


def cut(window: list[Sized], job_id: str, options: Json, groups_per_site: int, stage: Stage = "lines") -> list[Chunk]:
    """A site's groups are named after the site alone, so the bound on its load holds across jobs."""
    by_site: defaultdict[str, list[Sized]] = defaultdict(list)
    for sized in window:
        by_site[site_of(sized[0].url) or ""].append(sized)
    strays = [site for site, entries in by_site.items() if len(entries) <= _STRAY_ENTRIES]
    shared: defaultdict[int, list[Sized]] = defaultdict(list)
    if len(strays) > _MANY_STRAYS:
        for site in strays:
            shared[_hash(site) % _SHARED_GROUPS] += by_site.pop(site)
    # Were every window to begin with a site's first group, a site with one chunk a window would use no other.
    turn = _hash(f"{job_id} {window[0][0].line}")
    chunks = [
        Chunk(job_id, f"{_hash(site):016x}-{index % groups_per_site}", entries, stage)
        for site, sized_entries in by_site.items()
        for index, entries in enumerate(_runs(sized_entries, options), turn)
    ]
    chunks += [
        Chunk(job_id, f"shared-{group}", entries, stage)
        for group, sized_entries in shared.items()
        for entries in _runs(sized_entries, options)
    ]
    return sorted(chunks, key=lambda chunk: chunk.number)


def _runs(entries: list[Sized], options: Json) -> Iterator[tuple[Entry, ...]]:
    run: list[Entry] = []
    pages = held = 0
    for entry, size in entries:
        asked = pages_asked(options | entry.request)
        if run and (pages + asked > CHUNK_PAGES or held + size > _CHUNK_BYTES):
            yield tuple(run)
            run, pages, held = [], 0, 0
        run.append(entry)
        pages, held = pages + asked, held + size
    yield tuple(run)


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest())
