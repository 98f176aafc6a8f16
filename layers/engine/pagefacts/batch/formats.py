"""What all that a job stores or sends has in common: JSON, and a version."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from pagefacts.errors import PagefactsError

VERSION = 1
PROGRESS_VERSION = 2
"""A chunk's progress may name results that are stored apart, and hold a walk's cookies."""
CHUNK_VERSION = 2
"""Of a chunk whose pages a sitemap or a list named. The manifest's own stay in version 1."""

Json = dict[str, Any]


def stamped(document: Mapping[str, Any], version: int = VERSION) -> Json:
    return {"version": version, **document}


def checked(document: Json, what: str, newest: int = VERSION) -> Json:
    if (version := document.get("version")) not in range(1, newest + 1):
        raise PagefactsError(
            "invalid_request", f"This {what} is in format {version}, and this pagefacts reads {newest}. Upgrade it."
        )
    return document


def encode(document: Any) -> str:
    """ASCII, because SQS refuses some characters and some readers of JSONL break lines at others."""
    return json.dumps(document, separators=(",", ":"))


def timestamp(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"
