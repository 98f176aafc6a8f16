"""Closes out the chunks that reach the dead-letter queue."""

from functools import cache
from typing import Any

from pagefacts.batch.closer import Closer

_closer = cache(Closer.from_environment)


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    return _closer().handle(event, context)
