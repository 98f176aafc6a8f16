"""What both stores share of keeping lessons: one document a site, changed only over the revision that was read."""

import json
import time
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from os import urandom
from typing import Any

from pagefacts.cache.rows import DAMAGE
from pagefacts.errors import PagefactsError
from pagefacts.records.lessons.documents import document_of, read_document
from pagefacts.records.site import site_of
from pagefacts.records.stored.entry import CacheError, UnreadableLessonsError
from pagefacts.records.stored.kinds import Kinship, kinship
from pagefacts.records.stored.lesson import Lesson

Change = Callable[[tuple[Lesson, ...]], tuple[Lesson, ...]]

_ATTEMPTS = 30
_LONGEST_PAUSE_SECONDS = 0.2
_MOST_BYTES = 350_000
"""Under DynamoDB's limit for an item."""


class LessonStore(ABC):
    def taught_sites(self) -> list[str]:
        """The sites that have had lessons."""
        with refusing():
            return sorted(self._taught_sites())

    def lessons(self, site: str) -> dict[str, Any]:
        """A site's lessons as plain JSON, which `import_lessons` reads. The site is a host name or a URL."""
        with refusing():
            return document_of(etld1 := etld1_of(site), self.read_lessons(etld1))

    def import_lessons(self, document: Any) -> int:
        """Each replaces those for its field on its kind of page, and the rest stay. Returns how many were given."""
        site, given = read_document(document)
        with refusing():
            self.change_lessons(site, lambda known: (*(old for old in known if not _is_replaced(old, given)), *given))
        return len(given)

    def forget_lessons(self, site: str, field: str | None = None) -> int:
        """Delete a site's lessons, or those of one field, or the one with that id. Returns how many."""
        etld1, forgotten = etld1_of(site), 0

        def change(known: tuple[Lesson, ...]) -> tuple[Lesson, ...]:
            nonlocal forgotten
            kept = tuple(lesson for lesson in known if field not in (None, lesson.field, lesson.id))
            forgotten = len(known) - len(kept)
            return kept

        with refusing():
            try:
                self.change_lessons(etld1, change)
            except UnreadableLessonsError:
                if field is not None or not (row := self._lessons_row(etld1)):
                    raise
                self._put_lessons(etld1, _packed(etld1, ()), urandom(6).hex(), str(row.get("revision", "")))
        return forgotten

    def read_lessons(self, site: str) -> tuple[Lesson, ...]:
        return _lessons_of(site, self._lessons_row(site))

    def change_lessons(self, site: str, change: Change) -> None:
        for attempt in range(_ATTEMPTS):
            row = self._lessons_row(site)
            known = _lessons_of(site, row)
            if (packed := _packed(site, change(known))) == _packed(site, known):
                return
            if len(packed) > _MOST_BYTES:
                raise CacheError(f"{site} has as many lessons as can be stored. Forget some.")
            if self._put_lessons(site, packed, urandom(6).hex(), None if row is None else row["revision"]):
                return
            time.sleep(urandom(1)[0] / 255 * min(_LONGEST_PAUSE_SECONDS, 0.01 * 2**attempt))
        raise CacheError(f"too many others are changing the lessons of {site}.")

    @abstractmethod
    def _taught_sites(self) -> list[str]: ...

    @abstractmethod
    def _lessons_row(self, site: str) -> Mapping[str, Any] | None: ...

    @abstractmethod
    def _put_lessons(self, site: str, document: bytes, revision: str, over: str | None) -> bool: ...


def etld1_of(site: str) -> str:
    host = f"[{site}]" if site.count(":") > 1 and not site.startswith("[") else site
    if etld1 := site_of(site if "://" in site else f"http://{host}"):
        return etld1
    raise PagefactsError("invalid_request", f"{site!r:.100} is not a site. Give a host name or an http(s) URL.")


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except CacheError as error:
        raise PagefactsError("invalid_request", f"The cache could not be used: {error}") from error


def _is_replaced(old: Lesson, given: tuple[Lesson, ...]) -> bool:
    return any(
        (old.field, old.is_of_list) == (new.field, new.is_of_list)
        and kinship(old.sketch, old.url, new.sketch, new.url) is Kinship.SAME
        for new in given
    )


def _packed(site: str, lessons: tuple[Lesson, ...]) -> bytes:
    return zlib.compress(json.dumps(document_of(site, lessons), separators=(",", ":")).encode())


def _lessons_of(site: str, row: Mapping[str, Any] | None) -> tuple[Lesson, ...]:
    try:
        return () if row is None else _unpacked(row["document"], row["revision"])
    except DAMAGE as error:
        way_out = f"Unless a newer pagefacts wrote them, clear them with `pagefacts lessons forget {site}`."
        raise UnreadableLessonsError(f"the lessons of {site} are unreadable ({error!s:.200}). {way_out}") from error


@lru_cache(maxsize=256)
def _unpacked(document: bytes, _revision: str) -> tuple[Lesson, ...]:
    return read_document(json.loads(zlib.decompress(document)))[1]
