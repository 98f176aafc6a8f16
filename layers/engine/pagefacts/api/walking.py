"""A request for more than one page, within what one answer allows."""

import threading
from typing import Any

from pagefacts.api.reporting import Exchange
from pagefacts.crawling.crawl import Bounds, Watcher
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError
from pagefacts.limits import LAMBDA_PAYLOAD_BYTES
from pagefacts.records import RecordsRequest, RecordsResult

# Lambda's limit counts the body escaped once more, and the pages under way are still to come.
RESPONSE_BYTES = LAMBDA_PAYLOAD_BYTES * 2 // 3


class _Counter(Watcher):
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._lock = threading.Lock()

    def began(self, first: RecordsResult | None) -> None:
        self._exchange.result = first

    def read(self, outcome: RecordsResult | Exception | None) -> None:
        exchange = self._exchange
        with self._lock:
            match outcome:
                case RecordsResult():
                    exchange.tally.result(outcome)
                case PagefactsError():
                    exchange.tally.error(outcome)
                case Exception():
                    exchange.error = outcome


def walk(engine: Engine, request: RecordsRequest, deadline: Deadline, exchange: Exchange) -> dict[str, Any]:
    return engine.walk(request, Bounds(deadline, response_bytes=RESPONSE_BYTES), _Counter(exchange))
