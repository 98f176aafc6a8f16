"""Turns each chunk into a part of its job's results."""

from functools import cache
from typing import Any

from pagefacts.batch.working.worker import Worker

_worker = cache(Worker.from_environment)


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    return _worker().handle(event, context)
