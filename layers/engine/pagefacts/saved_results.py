"""Results as they are once written: the route's JSON, from the command line or a job."""

from collections.abc import Iterator, Mapping
from typing import Any


def page_of(result: Mapping[str, Any]) -> str:
    return str(result.get("file") or result.get("url") or result.get("page", {}).get("url") or "")


def flattened(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested keys are dotted, and arrays stay whole."""
    for name, value in record.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
