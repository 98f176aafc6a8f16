"""The selector cache in DynamoDB, where every write is conditional."""

import os
import threading
import time
from collections import Counter
from collections.abc import Mapping
from typing import Any

from pagefacts.aws import aws_client, aws_error_name
from pagefacts.cache.rows import counter_name, notes_json, row_of, timestamps
from pagefacts.cache.store import Store
from pagefacts.cache.tally import Tally
from pagefacts.errors import PagefactsError
from pagefacts.records.stored.entry import CacheError, Entry, Key, Notes

_IS_ABSENT = "attribute_not_exists(etld1)"
_IS_UNCHANGED = "revision = :revision"
_HAS_NO_REVISION = "attribute_exists(etld1) AND (revision = :revision OR NOT attribute_type(revision, :text))"

# No schema's hash and no site starts with a `#`. These items have no `expires_at`, so they never expire.
_LESSONS = "#lessons"
_TAUGHT_SITES = Key("#sites", _LESSONS)

_SLOW_FAILURE_SECONDS = 0.5
_REST_SECONDS = 10.0


class DynamoSelectorCache(Store):
    """On a table keyed by `etld1` and `schema_hash`, with `expires_at` as its TTL."""

    def __init__(self, table_name: str, client: Any = None) -> None:
        if not (isinstance(table_name, str) and table_name):
            raise PagefactsError("invalid_request", f"`table_name` must be a table's name, not {table_name!r:.60}.")
        if type(client).__module__.startswith("boto3.resources"):
            raise PagefactsError(
                "invalid_request", '`client` must be None or a boto3.client("dynamodb"), not a resource.'
            )
        self.table_name = table_name
        self._callers_client = client
        self._own_clients: dict[int, Any] = {}
        self._client_lock = threading.Lock()
        self._tally = Tally(0)
        self._outage = (0.0, "")

    def __reduce__(self) -> tuple[type["DynamoSelectorCache"], tuple[str, Any]]:
        return DynamoSelectorCache, (self.table_name, self._callers_client)

    def replace(self, key: Key, entry: Entry, over: str | None) -> bool:
        return self._put(row_of(key, entry), over)

    def annotate(self, key: Key, revision: str, notes: Notes) -> None:
        self._update(key, revision, {"notes_json": notes_json(notes)}, Counter())

    def count(self, key: Key, revision: str, position: int | None) -> None:
        if due := self._tally.add(key, revision, counter_name(position)):
            self._update(due[0], due[1], {}, due[2])

    def flush(self) -> None:
        for key, revision, counts in self._tally.drain():
            self._update(key, revision, {}, counts)

    def _row(self, key: Key) -> Mapping[str, Any] | None:
        if (row := self._get(key)) is None:
            return None
        held = self._tally.held(key, row.get("revision", ""))
        return row | {name: row[name] + count for name, count in held.items() if isinstance(row.get(name), int)}

    def _rows(self, etld1: str | None) -> list[Mapping[str, Any]]:
        arguments: dict[str, Any] = {"ConsistentRead": True}
        if etld1:
            arguments |= {
                "KeyConditionExpression": "etld1 = :site",
                "ExpressionAttributeValues": _item({":site": etld1}),
            }
        rows: list[Mapping[str, Any]] = []
        while True:
            page = self._call("query" if etld1 else "scan", **arguments) or {}
            rows += (row for row in map(_plain, page["Items"]) if row["schema_hash"] != _LESSONS)
            if "LastEvaluatedKey" not in page:
                return rows
            arguments["ExclusiveStartKey"] = page["LastEvaluatedKey"]

    def _delete(self, key: Key) -> None:
        self._call("delete_item", Key=_item(key._asdict()))

    def _taught_sites(self) -> list[str]:
        return list((self._get(_TAUGHT_SITES) or {}).get("sites", ()))

    def _lessons_row(self, site: str) -> Mapping[str, Any] | None:
        return self._get(Key(site, _LESSONS))

    def _put_lessons(self, site: str, document: bytes, revision: str, over: str | None) -> bool:
        if over is None:
            # An index, so that listing lessons needs no scan of every plan, nor the right to make one.
            added = {"UpdateExpression": "ADD sites :site", "ExpressionAttributeValues": {":site": {"SS": [site]}}}
            self._call("update_item", Key=_item(_TAUGHT_SITES._asdict()), **added)
        return self._put({**Key(site, _LESSONS)._asdict(), "revision": revision, "document": document}, over)

    def _get(self, key: Key) -> dict[str, Any] | None:
        # A stale read would learn, and perhaps pay a model for, a template that another function has just stored.
        item = (self._call("get_item", Key=_item(key._asdict()), ConsistentRead=True) or {}).get("Item")
        return None if item is None else _plain(item)

    def _put(self, row: Mapping[str, Any], over: str | None) -> bool:
        if over is None:
            condition: dict[str, Any] = {"ConditionExpression": _IS_ABSENT}
        else:
            values = {":revision": over} if over else {":revision": "", ":text": "S"}
            expression = _IS_UNCHANGED if over else _HAS_NO_REVISION
            condition = {"ConditionExpression": expression, "ExpressionAttributeValues": _item(values)}
        return self._call("put_item", Item=_item(row), **condition) is not None

    def _update(self, key: Key, revision: str, changes: Mapping[str, str], counts: Counter[str]) -> None:
        assigned = {**changes, **timestamps(time.time())}
        expression = "SET " + ", ".join(f"{name} = :{name}" for name in assigned)
        if counts:
            expression += " ADD " + ", ".join(f"{name} :{name}" for name in counts)
        values = {**assigned, **counts, "revision": revision}
        self._call(
            "update_item",
            Key=_item(key._asdict()),
            UpdateExpression=expression,
            ConditionExpression=_IS_UNCHANGED,
            ExpressionAttributeValues=_item({f":{name}": value for name, value in values.items()}),
        )

    def _call(self, operation: str, **arguments: Any) -> dict[str, Any] | None:
        """The reply, or None where the write's condition failed."""
        from botocore.exceptions import BotoCoreError

        started = time.monotonic()
        rests_until, reason = self._outage
        if started < rests_until:
            raise CacheError(reason)
        try:
            return dict(getattr(self._connected(), operation)(TableName=self.table_name, **arguments))
        except Exception as error:  # botocore lets others through too, such as a ValueError for a bad endpoint.
            if (name := aws_error_name(error)) == "ConditionalCheckFailedException":
                return None
            reason = f"DynamoDB table {self.table_name}: {name}."
            # Waiting out a dead connection on every request would cost more than learning every page.
            if isinstance(error, BotoCoreError) and time.monotonic() - started > _SLOW_FAILURE_SECONDS:
                self._outage = (time.monotonic() + _REST_SECONDS, reason)
            raise CacheError(reason) from error

    def _connected(self) -> Any:
        if self._callers_client is not None:
            return self._callers_client
        with self._client_lock:
            # A forked child must not share its parent's connections.
            if (process := os.getpid()) not in self._own_clients:
                self._own_clients[process] = aws_client("dynamodb", connect_seconds=1, read_seconds=2)
            return self._own_clients[process]


class HoldingDynamoCache(DynamoSelectorCache):
    """Adds a busy site's counts up for `hold_seconds` between writes; `flush` writes the rest."""

    def __init__(self, table_name: str, client: Any = None, *, hold_seconds: float) -> None:
        super().__init__(table_name, client)
        self._tally = Tally(hold_seconds)


def _item(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: {"N": str(value)} if isinstance(value, int) else {"B" if isinstance(value, bytes) else "S": value}
        for name, value in values.items()
    }


def _plain(item: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    return {
        name: int(value) if kind == "N" and value.isdigit() else value
        for name, typed in item.items()
        for kind, value in typed.items()
    }
