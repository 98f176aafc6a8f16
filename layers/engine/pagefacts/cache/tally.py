"""Counts that wait to be written, so that a busy site costs few writes."""

import math
import threading
import time
from collections import Counter
from dataclasses import dataclass, field

from pagefacts.records.stored.entry import Key

_WRITES_BEFORE_BUSY = 5
_MAX_SITES = 1024


@dataclass
class _Window:
    opened_at: float
    writes: int = 0
    counts: Counter[str] = field(default_factory=Counter)


class Tally:
    """Within each `hold_seconds` a key's first few counts are due at once, and the rest are added up."""

    def __init__(self, hold_seconds: float) -> None:
        self._hold_seconds = hold_seconds
        self._allowance = 0 if hold_seconds == math.inf else _WRITES_BEFORE_BUSY
        self._windows: dict[tuple[Key, str], _Window] = {}
        self._lock = threading.Lock()

    def add(self, key: Key, revision: str, counter: str) -> tuple[Key, str, Counter[str]] | None:
        """Note one count. Returns the one write that is now due, if any, which may be another key's."""
        now = time.monotonic()
        with self._lock:
            window = self._windows.setdefault((key, revision), _Window(now))
            window.counts[counter] += 1
            if now - window.opened_at >= self._hold_seconds:
                window.opened_at, window.writes = now, 0
            if window.writes < self._allowance:
                window.writes += 1
                counts, window.counts = window.counts, Counter()
                self._drop_idle()
                return key, revision, counts
            return self._oldest() if len(self._windows) > _MAX_SITES else None

    def held(self, key: Key, revision: str) -> Counter[str]:
        with self._lock:
            window = self._windows.get((key, revision))
            return Counter(window.counts if window else ())

    def drain(self) -> list[tuple[Key, str, Counter[str]]]:
        with self._lock:
            windows, self._windows = self._windows, {}
        return [(*place, window.counts) for place, window in windows.items() if window.counts]

    def _drop_idle(self) -> None:
        if len(self._windows) > _MAX_SITES:
            self._windows = {place: window for place, window in self._windows.items() if window.counts}

    def _oldest(self) -> tuple[Key, str, Counter[str]] | None:
        place = next(iter(self._windows))
        window = self._windows.pop(place)
        return (*place, window.counts) if window.counts else None
