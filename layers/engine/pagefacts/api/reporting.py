"""One log line and one metrics line for each request.

Paths, queries, headers, page text and error messages can all hold secrets, so none of them is logged.
"""

import traceback
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from aws_lambda_powertools import Logger

from pagefacts.api.metrics import Tally
from pagefacts.errors import PagefactsError
from pagefacts.logins import without_login
from pagefacts.records import RecordsResult

if TYPE_CHECKING:
    from pagefacts.facts import FactsResult


@dataclass
class Exchange:
    """What is known about one request, filled in as it is answered."""

    correlation_id: str
    route: str
    url: str | None = None
    result: "RecordsResult | FactsResult | None" = None
    error: Exception | None = None
    status: int = 0
    seconds: float = 0.0
    tally: Tally = field(default_factory=lambda: Tally("api"))
    """Of the pages after the first."""

    @property
    def fault(self) -> Exception | None:
        return None if isinstance(self.error, PagefactsError) else self.error

    def outcome(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"site": urlsplit(without_login(self.url)).hostname if self.url else None}
        if self.error:
            fields["code"] = self.error.code if isinstance(self.error, PagefactsError) else "internal_error"
        elif isinstance(result := self.result, RecordsResult):
            fields |= {"source": result.source, "cache": result.cache, "records": len(result.records)}
        return {name: value for name, value in fields.items() if value is not None}


def report_to_cloudwatch(exchange: Exchange) -> None:
    fields = exchange.outcome() | {
        "correlation_id": exchange.correlation_id,
        "route": exchange.route,
        "http_status": exchange.status,
        "duration_ms": round(exchange.seconds * 1000),
    }
    tally = exchange.tally
    if exchange.result is not None:
        tally.result(exchange.result)
    if isinstance(exchange.error, PagefactsError):
        tally.error(exchange.error)
    if fault := exchange.fault:
        tally.fault()
        frames = [
            f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(fault.__traceback__)
        ]
        _logger().error("request failed", extra=fields | {"fault": type(fault).__name__, "frames": frames})
    else:
        _logger().info("request", extra=fields)
    tally.flush()


@cache
def _logger() -> Logger:
    return Logger(service="api")
