"""An SQS event as deliveries, each of which is either done with or handed back for a chosen time."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aws_lambda_powertools.utilities.batch import (
    BatchProcessor,
    EventType,
    SqsFifoPartialProcessor,
    process_partial_response,
)
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord
from botocore.exceptions import BotoCoreError, ClientError

from pagefacts.batch.formats import Json
from pagefacts.batch.log import log_fault, logger
from pagefacts.deadline import Deadline

_LONGEST_BACKOFF_SECONDS = 900
STRAY = (ValueError, LookupError, TypeError, AttributeError)
"""What reading a message raises when it is none of ours."""


class NotYet(Exception):
    """Hands a message back, and with it holds its FIFO group, for `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def receives_of(record: SQSRecord) -> int:
    return int(record.attributes.approximate_receive_count)


def process(event: Json, context: Any, sqs: Any, handle: Callable[[SQSRecord, Deadline], None]) -> Json:
    """The partial batch response. A FIFO batch stops at its first failure, and hands back the rest."""
    deadline = Deadline.after(context.get_remaining_time_in_millis() / 1000)

    def handle_one(record: SQSRecord) -> None:
        logger().set_correlation_id(None)
        fields = {"message_id": record.message_id, "receives": receives_of(record)}
        try:
            handle(record, deadline)
            logger().info("message done", extra=fields)
        except NotYet as wait:
            logger().info("message waits", extra=fields | {"seconds": round(wait.seconds)})
            _hide(sqs, record, wait.seconds)
            raise
        except Exception as error:
            log_fault("message failed", error, **fields)
            _hide(sqs, record, min(5 * 4 ** (receives_of(record) - 1), _LONGEST_BACKOFF_SECONDS))
            raise

    is_fifo = any(record["eventSourceARN"].endswith(".fifo") for record in event["Records"])
    processor = SqsFifoPartialProcessor() if is_fifo else BatchProcessor(EventType.SQS)
    # With one message a batch, any wait would otherwise count as a crash of the function.
    processor.raise_on_entire_batch_failure = False
    return dict(process_partial_response(event, handle_one, processor, context))


def _hide(sqs: Any, record: SQSRecord, seconds: float) -> None:
    *_, account, name = record.event_source_arn.split(":")
    # Should this fail, the message still returns, after the queue's own visibility timeout.
    with suppress(BotoCoreError, ClientError):
        sqs.change_message_visibility(
            QueueUrl=f"{sqs.meta.endpoint_url}/{account}/{name}",
            ReceiptHandle=record.receipt_handle,
            VisibilityTimeout=math.ceil(seconds),
        )
