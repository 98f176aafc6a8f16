"""Splits each object dropped in the drop bucket into chunks."""

from functools import cache
from typing import Any

from pagefacts.batch.splitting.splitter import Splitter

_splitter = cache(Splitter.from_environment)


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    return _splitter().handle(event, context)
