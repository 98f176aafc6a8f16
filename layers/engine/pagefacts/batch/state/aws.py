"""The AWS clients that jobs use, and a table that speaks plain Python values."""

import random
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import boto3
from boto3.dynamodb.types import TypeDeserializer, TypeSerializer
from botocore.config import Config
from botocore.exceptions import ClientError

from pagefacts.aws import aws_error_name
from pagefacts.batch.formats import VERSION, Json

KEEP_SECONDS = 90 * 24 * 3600
_TRANSACTION_ATTEMPTS = 8

Key = tuple[str, str]


def client(service: str, attempts: int = 8) -> Any:
    retries = {"mode": "standard", "total_max_attempts": attempts}
    config = Config(retries=retries, connect_timeout=3, read_timeout=20, max_pool_connections=32)
    return boto3.client(service, config=config)


@dataclass(frozen=True)
class Change:
    """An update of one item. Attribute names are written `#name`, and each `:name` is in `values`."""

    key: Key
    assign: str = ""
    add: str = ""
    only_if: str = ""
    values: Mapping[str, Any] | None = None


class Table:
    def __init__(self, name: str, dynamodb: Any) -> None:
        self._name = name
        self._dynamodb = dynamodb

    def get(self, key: Key) -> Json | None:
        item = self._dynamodb.get_item(TableName=self._name, Key=_key(key), ConsistentRead=True).get("Item")
        return _plain(item) if item else None

    def items_under(self, partition: str) -> Iterator[Json]:
        pages = self._dynamodb.get_paginator("query").paginate(
            TableName=self._name,
            KeyConditionExpression="pk = :pk",
            ExpressionAttributeValues={":pk": {"S": partition}},
            ConsistentRead=True,
        )
        return (_plain(item) for page in pages for item in page["Items"])

    def update(self, change: Change) -> Json | None:
        """The item as it now is, or None if the condition did not hold."""
        try:
            return _plain(self._dynamodb.update_item(**self._request(change), ReturnValues="ALL_NEW")["Attributes"])
        except ClientError as error:
            if aws_error_name(error) != "ConditionalCheckFailedException":
                raise
            return None

    def update_together(self, *changes: Change) -> None:
        """All of the changes or, if a condition does not hold, none."""
        items = [{"Update": self._request(change)} for change in changes]
        for attempt in range(1, _TRANSACTION_ATTEMPTS + 1):
            try:
                self._dynamodb.transact_write_items(TransactItems=items)
                return
            except ClientError as error:
                reasons = {reason.get("Code") for reason in error.response.get("CancellationReasons", ())}
                if "ConditionalCheckFailed" in reasons:
                    return
                # botocore does not retry a transaction that was cancelled by a conflict or by throttling.
                if aws_error_name(error) != "TransactionCanceledException" or attempt == _TRANSACTION_ATTEMPTS:
                    raise
            time.sleep(random.uniform(0, 0.025 * 2**attempt))

    def _request(self, change: Change) -> Json:
        """Every write also stamps the item with its format and its expiry."""
        assignments = ", ".join(filter(None, [change.assign, "#version = :version, #expires_at = :expires_at"]))
        expression = f"SET {assignments} ADD {change.add}" if change.add else f"SET {assignments}"
        values = {**(change.values or {}), "version": VERSION, "expires_at": int(time.time()) + KEEP_SECONDS}
        serialize = TypeSerializer().serialize
        return {
            "TableName": self._name,
            "Key": _key(change.key),
            "UpdateExpression": expression,
            "ExpressionAttributeNames": {
                name: name[1:] for name in re.findall(r"#\w+", f"{expression} {change.only_if}")
            },
            "ExpressionAttributeValues": {f":{name}": serialize(value) for name, value in values.items()},
            **({"ConditionExpression": change.only_if} if change.only_if else {}),
        }


def _key(key: Key) -> Json:
    return {"pk": {"S": key[0]}, "sk": {"S": key[1]}}


def _plain(item: Json) -> Json:
    values = {name: TypeDeserializer().deserialize(value) for name, value in item.items()}
    return {name: int(value) if isinstance(value, Decimal) else value for name, value in values.items()}
