"""Turns a dropped object into chunks on the work queue."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord
from botocore.exceptions import ClientError

from pagefacts.api.metrics import Tally
from pagefacts.batch.deliveries import STRAY, process, receives_of
from pagefacts.batch.formats import Json
from pagefacts.batch.log import log_fault
from pagefacts.batch.manifests import Entry
from pagefacts.batch.splitting.survey import entries_in, survey
from pagefacts.batch.state.aws import client
from pagefacts.batch.state.chunks import Chunk, cut, windows_of
from pagefacts.batch.state.drops import Drop, drops_in
from pagefacts.batch.state.jobs import Job
from pagefacts.batch.state.ledger import Ledger
from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError

GIVE_UP_AT_RECEIVE = 6
_KEPT_FAILING = {
    "code": "internal_error",
    "detail": "The splitter kept failing on this file; its log says why. Upload the file again, or in smaller pieces.",
}
_SECONDS_FOR_A_WINDOW = 60
_MESSAGES_A_CALL = 10


@dataclass(frozen=True)
class Splitter:
    ledger: Ledger
    sqs: Any
    drop_queue: str
    work_queue: str
    groups_per_site: int

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "Splitter":
        return cls(
            Ledger.from_environment(environ),
            client("sqs"),
            environ["PAGEFACTS_DROP_QUEUE"],
            environ["PAGEFACTS_WORK_QUEUE"],
            int(environ["PAGEFACTS_GROUPS_PER_SITE"]),
        )

    def handle(self, event: Json, context: Any) -> Json:
        return process(event, context, self.sqs, self._handle_message)

    def _handle_message(self, record: SQSRecord, deadline: Deadline) -> None:
        try:
            drops = drops_in(record.body, self.ledger.files.drop_bucket)
        except STRAY as error:
            log_fault("stray message dropped", error, message_id=record.message_id)
            return
        for drop in drops:
            job = self.ledger.open(drop)
            if job.state != "running":
                continue
            if receives_of(record) < GIVE_UP_AT_RECEIVE:
                self._split(job, deadline)
            elif self.ledger.jobs.lines_queued(job) != job.lines:
                self._give_up(job)

    def _give_up(self, job: Job) -> None:
        """A consumer of the dead-letter queue could do this, but would take two of the account's executions."""
        self.ledger.fail(job, _KEPT_FAILING)
        metrics = Tally("split")
        metrics.fault()
        metrics.flush()

    def _split(self, job: Job, deadline: Deadline) -> None:
        jobs, files = self.ledger.jobs, self.ledger.files
        if job.lines is None:
            try:
                found = survey(files, job.drop)
            except PagefactsError as error:
                self.ledger.fail(job, error.to_dict())
                return
            files.keep_options(job.id, found.options, found.warnings)
            job = jobs.set_lines(job, found.lines)
        if (queued := jobs.lines_queued(job)) == job.lines:
            return
        # Read back, so that a schema.json that has changed since the job began changes nothing.
        options = files.options(job.id)
        # gzip and quoted cells cannot be entered midway, so a continuation reads from the start and skips.
        for window in windows_of(islice(self._entries(job.drop, options), queued, None)):
            self._send(cut(window, job.id, options, self.groups_per_site))
            queued += len(window)
            jobs.set_lines_queued(job, queued)
            if queued != job.lines and deadline.remaining < _SECONDS_FOR_A_WINDOW:
                self.sqs.send_message(QueueUrl=self.drop_queue, MessageBody=job.drop.to_message())
                return

    def _entries(self, drop: Drop, options: Json) -> Iterator[Entry]:
        """Examples are values on one page, so a manifest's go with its first entry."""
        entries = entries_in(self.ledger.files, drop)
        if options.get("examples"):
            for first in islice(entries, 1):
                yield replace(first, request={"examples": options["examples"]} | first.request)
        yield from entries

    def _send(self, chunks: list[Chunk]) -> None:
        for start in range(0, len(chunks), _MESSAGES_A_CALL):
            messages = [
                {
                    "Id": str(chunk.number),
                    "MessageBody": self.ledger.files.message_for(chunk),
                    "MessageGroupId": chunk.group,
                    "MessageDeduplicationId": f"{chunk.job_id}-{chunk.number}",
                }
                for chunk in chunks[start : start + _MESSAGES_A_CALL]
            ]
            if refused := self.sqs.send_message_batch(QueueUrl=self.work_queue, Entries=messages).get("Failed"):
                raise ClientError({"Error": refused[0]}, "SendMessageBatch")
