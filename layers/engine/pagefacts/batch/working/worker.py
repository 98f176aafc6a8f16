"""Takes a chunk from the work queue, and either finishes it or leaves it ready for the next delivery."""

import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord

from pagefacts.api.metrics import Tally
from pagefacts.batch.deliveries import NotYet, process, receives_of
from pagefacts.batch.formats import Json
from pagefacts.batch.joining import join
from pagefacts.batch.manifests import is_saved_page
from pagefacts.batch.state.aws import client
from pagefacts.batch.state.chunks import Chunk
from pagefacts.batch.state.jobs import Job
from pagefacts.batch.state.ledger import Ledger
from pagefacts.batch.state.progress import Progress
from pagefacts.batch.working.attempts import Attempts
from pagefacts.batch.working.manners import Manners
from pagefacts.batch.working.pages import OneAtATime, SavedPage
from pagefacts.batch.working.room import Room
from pagefacts.batch.working.runner import Runner
from pagefacts.batch.working.turns import HostTurns, LearningTurns
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.fetch import FetchPolicy, HttpFetcher

# SQS counts every receive, waits too. Renewing here leaves the rest of the queue's allowance for real failures.
RENEW_AT_RECEIVE = 5
_DEATHS_BEFORE_CARE = 2
# A shared group holds other sites' chunks, which a long wait must not keep back.
_LONGEST_HOLD_SECONDS = 60
# SQS deletes a message after fourteen days without telling anyone, and its job would never finish.
_GIVE_UP_DAYS = 7
_TOO_OLD = {
    "code": "timeout",
    "detail": f"The job had run for {_GIVE_UP_DAYS} days before this page's turn came. Submit the line again.",
}


@dataclass(frozen=True)
class Worker:
    ledger: Ledger
    engine: Engine
    fetcher: HttpFetcher
    sqs: Any
    work_queue: str
    fetches_at_once: int

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "Worker":
        ledger, engine = Ledger.from_environment(environ), Engine.from_environment(environ, hold_counts=True)
        # A retry inside the fetcher would know nothing of the other workers' pauses and turns.
        fetcher = HttpFetcher(FetchPolicy.from_environment(environ), attempts=1)
        renderer = OneAtATime(engine.renderer) if engine.renderer else None
        return cls(
            ledger,
            replace(engine, fetcher=fetcher, renderer=renderer, learning_turn=LearningTurns(ledger.table)),
            fetcher,
            client("sqs"),
            environ["PAGEFACTS_WORK_QUEUE"],
            int(environ["PAGEFACTS_FETCHES_PER_WORKER"]),
        )

    def handle(self, event: Json, context: Any) -> Json:
        return process(event, context, self.sqs, self._handle_message)

    def _handle_message(self, record: SQSRecord, deadline: Deadline) -> None:
        jobs, files = self.ledger.jobs, self.ledger.files
        chunk = files.chunk_in(record.body)
        if not (job := self.ledger.running_job(chunk)):
            return
        if (deaths := jobs.start_chunk(chunk)) is None:
            # It has been counted, but its worker may have died before writing the summary.
            self.ledger.finish_if_done(chunk)
            return
        if chunk.stage == "joins":
            join(self.ledger, job, chunk)
            return
        options, progress = files.options(job.id), Progress(chunk, files)
        progress.careful |= deaths >= _DEATHS_BEFORE_CARE
        must_renew = receives_of(record) >= RENEW_AT_RECEIVE
        if time.time() - job.started_at > _GIVE_UP_DAYS * 24 * 3600:
            progress.abandon(_TOO_OLD)
        try:
            # Finding the guilty pages costs receives, so each step of it earns the chunk a new message.
            is_skipped = progress.blame_suspect() and must_renew
            has_worked = is_skipped or self._run(job, chunk, options, progress, deadline)
            if not progress.walks:
                self.ledger.commit(job, chunk, options, progress.results)
                return
        except Exception:
            progress.suspect = None
            self._set_aside(chunk, progress)
            raise
        self._set_aside(chunk, progress)
        self._come_back(record, chunk, progress, to_the_back=must_renew or has_worked)

    def _run(self, job: Job, chunk: Chunk, options: Json, progress: Progress, deadline: Deadline) -> bool:
        files, metrics = self.ledger.files, Tally("batch")
        saved_page = partial(SavedPage.read, files, job.drop) if is_saved_page(job.drop.key) else None
        manners = Manners(HostTurns(self.ledger.table), self.fetcher.crawl_delay)
        attempts = Attempts(self.engine, manners, Room(), options, saved_page, chunk.stage)
        runner = Runner(progress, attempts, metrics)
        try:
            runner.run(self.fetches_at_once, deadline)
        finally:
            self.engine.flush()
            metrics.flush()
        return runner.has_worked

    def _set_aside(self, chunk: Chunk, progress: Progress) -> None:
        progress.save()
        self.ledger.jobs.stop_chunk(chunk)

    def _come_back(self, record: SQSRecord, chunk: Chunk, progress: Progress, *, to_the_back: bool) -> None:
        """A FIFO message cannot be delayed: it can hold its group for a while, or be sent anew to its back."""
        if not to_the_back:
            wait = min(walk.not_before for walk in progress.walks.values()) - time.time()
            raise NotYet(min(max(wait, 1), _LONGEST_HOLD_SECONDS))
        self.sqs.send_message(
            QueueUrl=self.work_queue,
            MessageBody=record.body,
            MessageGroupId=chunk.group,
            # New for each message, so that SQS does not drop it as a repeat, and the same for a repeated delivery.
            MessageDeduplicationId=f"after-{record.message_id}",
        )
