"""What both stores share: reading an entry, and listing and forgetting entries."""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from pagefacts.cache.lessons import LessonStore, etld1_of, refusing
from pagefacts.cache.rows import entry_of
from pagefacts.plans import plan_to_dict
from pagefacts.records.stored.entry import CacheError, Entry, Key, PlanStore


class Store(LessonStore, PlanStore, ABC):
    def read(self, key: Key) -> Entry | None:
        row = self._row(key)
        return None if row is None else entry_of(row)

    def entries(self, site: str | None = None) -> list[dict[str, Any]]:
        """Every entry as plain JSON, or those of one site, given as a host name or a URL."""
        with refusing():
            self.flush()
            rows = self._rows(None if site is None else etld1_of(site))
        return sorted(map(_summary, rows), key=lambda summary: (summary["etld1"], summary["schema_hash"]))

    def forget(self, site: str | None = None, schema_hash: str | None = None) -> int:
        """Delete every entry, or a site's, or those whose hash starts with `schema_hash`. Returns how many."""
        with refusing():
            keys = [
                Key(row["etld1"], row["schema_hash"]) for row in self._rows(None if site is None else etld1_of(site))
            ]
            keys = [key for key in keys if key.schema_hash.startswith(schema_hash or "")]
            for key in keys:
                self._delete(key)
        return len(keys)

    @abstractmethod
    def _row(self, key: Key) -> Mapping[str, Any] | None: ...

    @abstractmethod
    def _rows(self, etld1: str | None) -> list[Mapping[str, Any]]: ...

    @abstractmethod
    def _delete(self, key: Key) -> None: ...


def _summary(row: Mapping[str, Any]) -> dict[str, Any]:
    key = {name: row[name] for name in Key._fields}
    try:
        entry = entry_of(row)
        updated_at = datetime.fromtimestamp(entry.updated_at, UTC)
    except (CacheError, ValueError, OverflowError, OSError) as error:
        return key | {"problem": str(error)}
    current = entry.plans[0] if entry.plans else None
    return key | {
        "record_selector": current.plan.records.target if current else "",
        "fields": list(current.plan.fields) if current else [],
        "successes": current.successes if current else 0,
        "failures": entry.failures,
        "updated_at": f"{updated_at:%Y-%m-%dT%H:%M:%SZ}",
        "needs_render": entry.notes.render_until > time.time(),
        "plans": [plan_to_dict(stored.plan) for stored in entry.plans],
    }
