"""From the lists that a job has read, to chunks of detail pages and then to chunks that join the two.

Both follow from files that are written once, so whoever works them out again gets the same chunks.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from pagefacts.batch.formats import Json
from pagefacts.batch.manifests import Entry
from pagefacts.batch.state.chunks import Chunk, cut, windows_of
from pagefacts.batch.state.files import Files
from pagefacts.batch.state.held import details_of
from pagefacts.batch.state.jobs import Job, JobStore
from pagefacts.crawling.threads import in_threads
from pagefacts.limits import MAX_MANIFEST_PAGES

LINKS_A_JOIN = 1_000
_JOIN_GROUPS = 16
_FILES_AT_ONCE = 8


@dataclass(frozen=True)
class _Line:
    end: int
    """Its last byte's place in the file, plus one."""
    held: Json | None


@dataclass(frozen=True)
class Details:
    jobs: JobStore
    files: Files
    job: Job
    groups_per_site: int

    def chunks(self) -> Iterator[Chunk]:
        entries = (replace(entry, line=line) for line, entry in enumerate(self._each_once(), 1))
        for window in windows_of(islice(entries, MAX_MANIFEST_PAGES)):
            yield from cut(window, self.job.id, {}, self.groups_per_site, "details")

    def joins(self) -> Iterator[Chunk]:
        """Each names a stretch of a held file, and the chunks that have read its links."""
        read_in = {entry.input: chunk.number for chunk in self.chunks() for entry in chunk.entries}
        for number, stretch in enumerate(self._stretches(read_in), 1):
            yield Chunk(self.job.id, f"join-{number % _JOIN_GROUPS}", (Entry(number, stretch),), "joins")

    def _stretches(self, read_in: dict[str, int]) -> Iterator[Json]:
        for chunk, lines in self._held():
            start, marks = 0, set[str]()
            for line in lines:
                marks.update(entry.input for _, entry in (details_of(line.held) if line.held else ()))
                if len(marks) >= LINKS_A_JOIN or line is lines[-1]:
                    details = sorted({read_in[mark] for mark in marks if mark in read_in})
                    yield {"held": chunk, "start": start, "end": line.end, "details": details}
                    start, marks = line.end, set()

    def _each_once(self) -> Iterator[Entry]:
        seen = set()
        for _, lines in self._held():
            for _, entry in (pair for line in lines if line.held for pair in details_of(line.held)):
                if entry.input not in seen:
                    seen.add(entry.input)
                    yield entry

    def _held(self) -> Iterator[tuple[int, list[_Line]]]:
        return in_threads(self._lines_of, self.jobs.held_chunks(self.job), _FILES_AT_ONCE)

    def _lines_of(self, chunk: int) -> list[_Line]:
        lines, end = [], 0
        for text in self.files.lines(self.files.held(self.job.id, chunk)):
            end += len(text)
            lines.append(_Line(end, json.loads(text).get("held")))
        return lines
