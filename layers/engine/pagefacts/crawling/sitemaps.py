"""The pages that a sitemap, an index of sitemaps or a feed stands for."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from hashlib import blake2b
from typing import Protocol

from pagefacts.crawling.pace import Pace
from pagefacts.deadline import NEVER, Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch.feeds import FeedFound, Item, items_in
from pagefacts.logins import without_login
from pagefacts.options import Narrowing
from pagefacts.records.walking.paging import headers_on_link

MOST_SITEMAPS = 3_000
_DEEPEST_INDEX = 5


class FeedSource(Protocol):
    def feed(self, url: str, *, headers: Mapping[str, str], deadline: Deadline) -> tuple[str, bytes]:
        """The final URL, and the document."""


@dataclass(frozen=True, slots=True)
class Listed:
    url: str
    problem: PagefactsError | None = None
    """Set for a sitemap that could not be read, and for what is no page's address."""


class Sitemaps:
    """For one job, over which `limit` counts. A sitemap of an index is read only when its pages are needed."""

    def __init__(self, narrowing: Narrowing) -> None:
        self._narrowing = narrowing
        self._pages = 0

    def wanted(self, item: Item) -> bool:
        """What has no date may have changed."""
        since, globs = self._narrowing.since, self._narrowing.match
        if since and item.changed and item.changed < since:
            return False
        path = "/" + item.url.partition("://")[2].partition("/")[2]
        return (
            item.is_sitemap or not globs or any(fnmatchcase(each, glob) for glob in globs for each in (item.url, path))
        )

    def pages(self, root: str, read: Callable[[str], Iterable[Item]]) -> Iterator[Listed]:
        """Each page once. `read` gives the items of `root`, and of the sitemaps that it leads to."""
        return self._pages_in(root, read, {root}, set(), 1)

    def fetched(
        self, root: str, found: FeedFound, source: FeedSource, pace: Pace, headers: Mapping[str, str], home: str = ""
    ) -> Iterator[Listed]:
        """`headers` are for the origin of `root` or, if that is a file, of `home`."""

        def read(url: str) -> Iterable[Item]:
            def fetch() -> tuple[str | None, bytes]:
                return source.feed(url, headers=headers_on_link(headers, home or root, url), deadline=NEVER)

            base, body = (url == root and found.document) or pace.read(url, fetch, NEVER, is_found=True)
            return items_in(io.BytesIO(body), base or home)

        return self.pages(root, read)

    def _pages_in(
        self, url: str, read: Callable[[str], Iterable[Item]], sitemaps: set[str], seen: set[bytes], depth: int
    ) -> Iterator[Listed]:
        try:
            for item in filter(self.wanted, () if self.is_full else read(url)):
                if not item.url.lower().startswith(("http://", "https://")):
                    detail = f"{without_login(url)} lists this, which is no http or https address."
                    yield Listed(item.url, PagefactsError("invalid_url", detail))
                elif item.is_sitemap and item.url not in sitemaps:
                    if len(sitemaps) > MOST_SITEMAPS or depth >= _DEEPEST_INDEX:
                        raise _too_many()
                    sitemaps.add(item.url)
                    yield from self._pages_in(item.url, read, sitemaps, seen, depth + 1)
                elif not item.is_sitemap and (mark := _mark_of(item.url)) not in seen:
                    seen.add(mark)
                    self._pages += 1
                    yield Listed(item.url)
                if self.is_full:
                    return
        except PagefactsError as error:
            yield Listed(url, error)

    @property
    def is_full(self) -> bool:
        return self._narrowing.limit is not None and self._pages >= self._narrowing.limit


def _mark_of(url: str) -> bytes:
    return blake2b(url.encode(errors="replace"), digest_size=12).digest()


def _too_many() -> PagefactsError:
    detail = (
        f"The index leads to over {MOST_SITEMAPS:,} sitemaps, or over {_DEEPEST_INDEX} levels of them, and the rest "
        "are not read. Give `since`, or name the sitemaps that you want."
    )
    return PagefactsError("over_limit", detail)
