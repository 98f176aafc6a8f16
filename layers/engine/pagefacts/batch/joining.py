"""Joins a stretch of a list's held pages with their records' own, and publishes it."""

import json
from collections.abc import Iterator

from pagefacts.batch.formats import Json
from pagefacts.batch.manifests import Entry
from pagefacts.batch.options import body_for, follow_of
from pagefacts.batch.state.chunks import Chunk
from pagefacts.batch.state.held import details_of
from pagefacts.batch.state.jobs import Job
from pagefacts.batch.state.ledger import Ledger
from pagefacts.crawling.threads import in_threads
from pagefacts.limits import MAX_MANIFEST_PAGES
from pagefacts.records.walking.following import with_details

_FILES_AT_ONCE = 8
_TOO_MANY = {"code": "over_limit", "detail": f"The job's lists link to over {MAX_MANIFEST_PAGES:,} pages. Split it."}


def join(ledger: Ledger, job: Job, chunk: Chunk, giving_up: Json | None = None) -> None:
    """With `giving_up`, no detail is read, and that is the error of each."""
    files, stretch, options = ledger.files, chunk.entries[0].request, ledger.files.options(job.id)
    held = files.lines(files.held(job.id, stretch["held"]), stretch["start"], stretch["end"])
    pages = [json.loads(line) for line in held]
    marks = [
        {link: entry.input for link, entry in details_of(page["held"])} if "held" in page else {} for page in pages
    ]
    wanted = {mark for each in marks for mark in each.values()}

    def read(number: int) -> list[Json]:
        results = map(json.loads, files.lines(files.details(job.id, number)))
        return [result for result in results if result["input"] in wanted]

    parts = in_threads(read, () if giving_up else stretch["details"], _FILES_AT_ONCE)
    details = {result["input"]: result for _, results in parts for result in results}
    entries = {page["line"]: Entry(**page["held"]["entry"]) for page in pages if "held" in page}

    def joined() -> Iterator[Json]:
        for page, links in zip(pages, marks, strict=True):
            if page.pop("held", None):
                own = {link: details[mark] for link, mark in links.items() if mark in details}
                follow = follow_of(body_for(options, entries[page["line"]]))
                page = with_details(follow, page, own, giving_up or _TOO_MANY)
            yield page

    name = f"part-{pages[0]['line']:07}-{pages[0]['pageNumber']:04}.jsonl"
    ledger.commit_join(job, chunk, options, name, joined(), entries)
