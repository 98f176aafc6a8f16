"""Closes out what reaches a dead-letter queue, so that every job finishes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord

from pagefacts.batch.deliveries import process
from pagefacts.batch.formats import Json
from pagefacts.batch.log import log_fault
from pagefacts.batch.state.aws import client
from pagefacts.batch.state.chunks import Chunk
from pagefacts.batch.state.drops import Drop, drops_in
from pagefacts.batch.state.ledger import Ledger
from pagefacts.batch.state.progress import Progress
from pagefacts.deadline import Deadline

_DEAD_CHUNK = {
    "code": "internal_error",
    "detail": "The workers kept failing on this page's chunk; their log says why. Submit the line again.",
}
_DEAD_DROP = {
    "code": "internal_error",
    "detail": "The splitter kept failing on this file; its log says why. Upload the file again, or in smaller pieces.",
}


@dataclass(frozen=True)
class Closer:
    ledger: Ledger
    sqs: Any

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "Closer":
        return cls(Ledger.from_environment(environ), client("sqs"))

    def handle(self, event: Json, context: Any) -> Json:
        return process(event, context, self.sqs, self._handle_message)

    def _handle_message(self, record: SQSRecord, _deadline: Deadline) -> None:
        files = self.ledger.files
        is_chunk = record.event_source_arn.endswith(".fifo")
        try:
            chunks = [files.chunk_in(record.body)] if is_chunk else []
            drops = [] if is_chunk else drops_in(record.body, files.drop_bucket)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            log_fault("stray message dropped", error, message_id=record.message_id)
            return
        for chunk in chunks:
            self._close_chunk(chunk)
        for drop in drops:
            self._close_drop(drop)

    def _close_chunk(self, chunk: Chunk) -> None:
        """Pages that were saved as done keep their results."""
        if job := self.ledger.running_job(chunk):
            progress = Progress(chunk, self.ledger.files.progress(chunk))
            progress.abandon(_DEAD_CHUNK)
            self.ledger.commit(job, chunk, self.ledger.files.options(job.id), progress.results)

    def _close_drop(self, drop: Drop) -> None:
        job = self.ledger.open(drop)
        if self.ledger.jobs.lines_queued(job) != job.lines:
            self.ledger.fail(job, _DEAD_DROP)
