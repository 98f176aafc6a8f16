"""Closes out the chunks that reach the dead-letter queue, so that every job finishes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord

from pagefacts.batch.deliveries import STRAY, process, receives_of
from pagefacts.batch.formats import Json
from pagefacts.batch.joining import join
from pagefacts.batch.log import log_fault
from pagefacts.batch.state.aws import client
from pagefacts.batch.state.ledger import Ledger
from pagefacts.batch.state.progress import Progress
from pagefacts.deadline import Deadline

_DEAD_CHUNK = {
    "code": "internal_error",
    "detail": "The workers kept failing on this page's chunk; their log says why. Submit the line again.",
}
_JOIN_UNTIL_RECEIVE = 2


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
        """Pages that were saved as done keep their results."""
        files = self.ledger.files
        try:
            chunk = files.chunk_in(record.body)
        except STRAY as error:
            log_fault("stray message dropped", error, message_id=record.message_id)
            return
        if not (job := self.ledger.running_job(chunk)):
            return
        if chunk.stage == "joins":
            # This function has more memory and time than a worker. If that is not enough, the lists go out alone.
            join(self.ledger, job, chunk, None if receives_of(record) <= _JOIN_UNTIL_RECEIVE else _DEAD_CHUNK)
        else:
            progress = Progress(chunk, files)
            progress.abandon(_DEAD_CHUNK)
            self.ledger.commit(job, chunk, files.options(job.id), progress.results)
