"""From the lines that turned out to be sitemaps or feeds, and from a dropped one, to entries for their pages.

What each sitemap listed is written once, so whoever works the entries out again gets the same ones.
"""

import io
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from itertools import count, islice

from pagefacts.batch.formats import Json, encode
from pagefacts.batch.manifests import Entry
from pagefacts.batch.manifests.entry import found_entry
from pagefacts.batch.options import body_for
from pagefacts.batch.state.files import Files
from pagefacts.batch.state.jobs import Job
from pagefacts.batch.working.manners import Manners, NotItsTurn
from pagefacts.crawling.sitemaps import Listed, Sitemaps
from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch import HttpFetcher, PassingError
from pagefacts.fetch.feeds import Item, items_in
from pagefacts.limits import MAX_MANIFEST_PAGES
from pagefacts.options import Narrowing

_SECONDS_FOR_A_SITEMAP = 90


@dataclass(frozen=True)
class Listing:
    files: Files
    job: Job
    options: Json
    fetcher: HttpFetcher
    manners: Manners
    deadline: Deadline

    def of_drop(self) -> Iterator[Entry]:
        def read(url: str) -> Iterator[Item]:
            if url:
                yield from self._items(sitemaps, Entry(0), url)
                return
            with closing(self.files.dropped(self.job.drop)["Body"]) as body:
                yield from items_in(body)

        sitemaps = Sitemaps(Narrowing())
        return _numbered((_entry(page, Entry(0)) for page in sitemaps.pages("", read)), 1)

    def of_lines(self, manifest: Iterable[Entry], lines: set[int]) -> Iterator[Entry]:
        """Their numbers go on from the manifest's last."""
        parents, last = [], 0
        for entry in manifest:
            last = entry.line
            if last in lines:
                parents.append(entry)
        return _numbered(self._listed_by(parents), last + 1)

    def _listed_by(self, parents: list[Entry]) -> Iterator[Entry]:
        sitemaps = Sitemaps(Narrowing.among(self.options))
        for parent in parents:
            for page in sitemaps.pages(parent.url or "", partial(self._items, sitemaps, parent)):
                yield _entry(page, parent)
                if "examples" in parent.request and not page.problem:
                    parent = replace(parent, request={k: v for k, v in parent.request.items() if k != "examples"})

    def _items(self, sitemaps: Sitemaps, parent: Entry, url: str) -> Iterator[Item]:
        name = blake2b(encode([parent.line, url]).encode(), digest_size=12).hexdigest()
        listed = self.files.sitemap(self.job.id, name, partial(self._fetch, sitemaps, parent, url))
        yield from (Item(url, is_sitemap=is_sitemap) for url, is_sitemap in listed["items"])
        if listed["error"]:
            raise PagefactsError(**listed["error"])

    def _fetch(self, sitemaps: Sitemaps, parent: Entry, url: str) -> Json:
        if self.deadline.remaining < _SECONDS_FOR_A_SITEMAP:
            raise NotItsTurn(time.time())
        items, headers = [], body_for(self.options, found_entry(0, url, parent)).get("headers") or {}
        try:
            self.manners.wait_for_turn(url, self.deadline)
            final, body = self.fetcher.feed(url, headers=headers, deadline=self.deadline)
            for item in filter(sitemaps.wanted, items_in(io.BytesIO(body), final)):
                items.append((item.url, item.is_sitemap))
        except PagefactsError as error:
            if isinstance(error, PassingError) and error.retry_after:
                self.manners.leave_alone(url, error.retry_after)
            return {"items": items, "error": error.to_dict()}
        return {"items": items, "error": None}


def _entry(page: Listed, parent: Entry) -> Entry:
    entry = found_entry(0, page.url, parent)
    return replace(entry, error=page.problem.to_dict()) if page.problem else entry


def _numbered(entries: Iterator[Entry], first: int) -> Iterator[Entry]:
    lines = count(first)
    yield from (replace(entry, line=next(lines)) for entry in islice(entries, MAX_MANIFEST_PAGES))
    if left_out := next(entries, None):
        detail = (
            f"The sitemaps list over {MAX_MANIFEST_PAGES:,} pages. This one and the rest are not read: give `match`."
        )
        yield replace(left_out, line=next(lines), error=PagefactsError("over_limit", detail).to_dict())
