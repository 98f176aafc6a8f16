"""The last few pages and previews, so that teaching works on the very page that is shown."""

import threading
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from pagefacts.deadline import Deadline
from pagefacts.ports import Fetched, Jar, PageSource, Profile

T = TypeVar("T")

_KEPT = 8


class Latest(Generic[T]):
    def __init__(self) -> None:
        self._items: dict[Hashable, T] = {}
        self._lock = threading.Lock()

    def put(self, key: Hashable, item: T) -> None:
        with self._lock:
            self._items.pop(key, None)
            self._items[key] = item
            if len(self._items) > _KEPT:
                del self._items[next(iter(self._items))]

    def get(self, key: Hashable) -> T | None:
        return self._items.get(key)


Copies = dict[Profile, Fetched]
"""One address's page, as each profile last gave it."""


@dataclass(frozen=True)
class HeldSource:
    """Asks its source only for a page of which it has no copy."""

    source: PageSource
    profile: Profile
    copies: Copies

    def get(
        self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None, clicks: int = 0
    ) -> Fetched:
        if self.profile not in self.copies:
            self.copies[self.profile] = self.source.get(url, headers=headers, deadline=deadline)
        return self.copies[self.profile]
