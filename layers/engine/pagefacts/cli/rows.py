"""A result as flat rows, for the formats that have columns."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pagefacts.cli.terminal import say

Result = Mapping[str, Any]
"""A response body of either route, or `{url, error}`."""
Row = dict[str, Any]
Lead = Callable[[Result], Row]
"""Gives the columns that go before a result's own."""


def rows_of(result: Result, lead: Lead | None) -> list[Row]:
    """One row a record, with nested keys dotted; or one row a fact."""
    leading = lead(result) if lead else {}
    return [led(row, leading) for row in _own_rows(result)]


def led(row: Row, leading: Row) -> Row:
    """A field keeps its name, so a leading column of the same name gets an underscore."""
    return {f"_{name}" if name in row else name: value for name, value in leading.items()} | row


def page_column(result: Result) -> Row:
    return {"page": page_of(result)}


def _own_rows(result: Result) -> list[Row]:
    if "data" in result:
        data = result["data"]
        return [dict(_flattened(record)) for record in (data if isinstance(data, list) else [data or {}])]
    return [
        {"path": path, "value": fact["value"], "confidence": fact["confidence"], "source": fact["source"]}
        for path, fact in result.get("facts", {}).items()
    ]


def page_of(result: Result) -> str:
    return str(result.get("file") or result.get("url") or result.get("page", {}).get("url") or "")


def warn_about(result: Result, *, named: bool) -> None:
    for warning in _warnings_of(result):
        say(f"{page_of(result)}: {warning}" if named else warning)


def _warnings_of(result: Result) -> Iterator[str]:
    """What rows alone would hide."""
    if "error" in result:
        yield f"{result['error']['code']}: {result['error']['detail']}"
    if result.get("missingFields"):
        yield f"missing or mostly empty: {', '.join(result['missingFields'])}"
    issues = result.get("issues", ())
    for issue in issues[:5]:
        yield f"{issue['path']}: {issue['message']}" if issue["path"] else issue["message"]
    if len(issues) > 5:
        yield f"and {len(issues) - 5} more issues, which --format json lists"


def _flattened(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
