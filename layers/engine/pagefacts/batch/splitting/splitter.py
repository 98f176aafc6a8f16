"""Turns a dropped object into chunks on the work queue, and then what each stage has found into the next one's."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import filterfalse, islice
from typing import Any

from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord
from botocore.exceptions import ClientError

from pagefacts.api.metrics import Tally
from pagefacts.batch.deliveries import STRAY, process, receives_of
from pagefacts.batch.formats import Json
from pagefacts.batch.log import log_fault
from pagefacts.batch.manifests import Entry
from pagefacts.batch.options import diff_keys
from pagefacts.batch.splitting.details import Details
from pagefacts.batch.splitting.survey import entries_in, is_teacher, survey, with_examples
from pagefacts.batch.state.aws import client
from pagefacts.batch.state.chunks import Chunk, Stage, cut, windows_of
from pagefacts.batch.state.drops import Drop, drops_in
from pagefacts.batch.state.jobs import Job
from pagefacts.batch.state.ledger import Ledger, has_later_stages
from pagefacts.batch.working.manners import Manners, NotItsTurn
from pagefacts.batch.working.turns import HostTurns
from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch import FetchPolicy, HttpFetcher

GIVE_UP_AT_RECEIVE = 6
_KEPT_FAILING = {
    "code": "internal_error",
    "detail": "The splitter kept failing on this file; its log says why. Upload the file again, or in smaller pieces.",
}
_SECONDS_FOR_A_WINDOW = 60
_MESSAGES_A_CALL = 10
_CHUNKS_A_MARK = 200
_COMPARE_UNTIL_RECEIVE = 3


@dataclass(frozen=True)
class Splitter:
    ledger: Ledger
    sqs: Any
    fetcher: HttpFetcher
    work_queue: str
    groups_per_site: int

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "Splitter":
        return cls(
            Ledger.from_environment(environ),
            client("sqs"),
            HttpFetcher(FetchPolicy.from_environment(environ)),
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
                self._advance(job, deadline, may_compare=receives_of(record) <= _COMPARE_UNTIL_RECEIVE)
            elif not self._is_with_the_workers(job):
                self._give_up(job)

    def _is_with_the_workers(self, job: Job) -> bool:
        is_theirs = job.is_waiting or not has_later_stages(job, self.ledger.files.options(job.id))
        return is_theirs and self.ledger.jobs.queued(job) == (job.count("teachers") if job.is_teaching else job.lines)

    def _give_up(self, job: Job) -> None:
        """A consumer of the dead-letter queue could do this, but would take two of the account's executions."""
        self.ledger.fail(job, _KEPT_FAILING)
        metrics = Tally("split")
        metrics.fault()
        metrics.flush()

    def _advance(self, job: Job, deadline: Deadline, *, may_compare: bool) -> None:
        """Takes the job from wherever it stands to where it waits for workers, or to its end."""
        jobs, files = self.ledger.jobs, self.ledger.files
        if job.lines is None:
            try:
                found = survey(files, job.drop)
            except PagefactsError as error:
                self.ledger.fail(job, error.to_dict())
                return
            files.keep_options(job.id, found.options, found.warnings)
            if 0 < found.teachers < found.lines:
                jobs.set_total(job, "teachers", found.teachers)
            job = jobs.set_total(job, "lines", found.lines)
        # Read back, so that a schema.json that has changed since the job began changes nothing.
        options = files.options(job.id)
        try:
            self._queue_lines(job, options, deadline)
            job = jobs.get(job.id) or job
            for stage in ("listed", "details", "joins"):
                if job.is_waiting or not has_later_stages(job, options):
                    return
                if stage not in job.counts:
                    job = self._queue(job, stage, self._chunks_of(job, stage, options, deadline), deadline)
        except NotItsTurn as wait:
            self.ledger.resume(job, wait.until - time.time())
            return
        if not job.is_waiting:
            self.ledger.finish(job, "splitter", self._changes(job, options, deadline, may_compare))

    def _queue_lines(self, job: Job, options: Json, deadline: Deadline) -> None:
        """The lines with examples go first. The last of them to be done hands the job back for the others."""
        entries, teachers = self._entries(job.drop, options), job.count("teachers")
        if teachers:
            self._queue_run(
                job, options, filter(is_teacher, self._entries(job.drop, options)), range(teachers), deadline
            )
            if (self.ledger.jobs.get(job.id) or job).is_teaching:
                return
            entries = filterfalse(is_teacher, entries)
        self._queue_run(job, options, entries, range(teachers, job.lines or 0), deadline)

    def _queue_run(self, job: Job, options: Json, entries: Iterator[Entry], places: range, deadline: Deadline) -> None:
        if (queued := self.ledger.jobs.queued(job)) >= places.stop:
            return
        # gzip and quoted cells cannot be entered midway, so a continuation reads from the start and skips.
        for window in windows_of(islice(entries, queued - places.start, None)):
            self._send(cut(window, job.id, options, self.groups_per_site))
            queued += len(window)
            self.ledger.jobs.set_queued(job, queued)
            if queued != places.stop and deadline.remaining < _SECONDS_FOR_A_WINDOW:
                raise NotItsTurn(time.time())

    def _queue(self, job: Job, stage: Stage, chunks: Iterable[Chunk], deadline: Deadline) -> Job:
        """The total comes last, so that no worker takes a stage for done while more of it is on its way."""
        jobs, waiting = self.ledger.jobs, iter(chunks)
        queued = jobs.queued(job, stage)
        entries = sum(len(chunk.entries) for chunk in islice(waiting, queued))
        while some := list(islice(waiting, _CHUNKS_A_MARK)):
            self._send(some)
            queued, entries = queued + len(some), entries + sum(len(chunk.entries) for chunk in some)
            jobs.set_queued(job, queued, stage)
            if deadline.remaining < _SECONDS_FOR_A_WINDOW:
                raise NotItsTurn(time.time())
        return jobs.set_total(job, stage, entries)

    def _chunks_of(self, job: Job, stage: Stage, options: Json, deadline: Deadline) -> Iterator[Chunk]:
        jobs, files = self.ledger.jobs, self.ledger.files
        if stage != "listed" and job.count("held"):
            details = Details(jobs, files, job, self.groups_per_site)
            yield from details.chunks() if stage == "details" else details.joins()
        elif stage == "listed" and (job.drop.is_sitemap or job.count("sitemaps")):
            from pagefacts.batch.splitting.sitemaps import Listing

            manners = Manners(HostTurns(self.ledger.table), self.fetcher.crawl_delay)
            listing = Listing(files, job, options, self.fetcher, manners, deadline)
            manifest, lines = self._entries(job.drop, options), jobs.sitemap_lines(job)
            for window in windows_of(listing.of_drop() if job.drop.is_sitemap else listing.of_lines(manifest, lines)):
                yield from cut(window, job.id, options, self.groups_per_site, stage)

    def _changes(self, job: Job, options: Json, deadline: Deadline, may_compare: bool) -> Json:
        """The job's results stand whether or not they can be compared."""
        if (keys := diff_keys(options)) is None:
            return {}
        from pagefacts.batch.splitting.comparing import TOO_LARGE, compare

        try:
            if may_compare:
                return {"changes": compare(self.ledger, job, keys, deadline)}
            reason = TOO_LARGE
        except PagefactsError as error:
            reason = error.detail
        return {
            "changes": None,
            "warnings": [*self.ledger.files.warnings(job.id), f"No changes were written. {reason}"],
        }

    def _entries(self, drop: Drop, options: Json) -> Iterator[Entry]:
        return with_examples(entries_in(self.ledger.files, drop), options)

    def _send(self, chunks: list[Chunk]) -> None:
        for start in range(0, len(chunks), _MESSAGES_A_CALL):
            messages = [
                {
                    "Id": str(chunk.number),
                    "MessageBody": self.ledger.files.message_for(chunk),
                    "MessageGroupId": chunk.group,
                    "MessageDeduplicationId": f"{chunk.job_id}-{chunk.name}",
                }
                for chunk in chunks[start : start + _MESSAGES_A_CALL]
            ]
            if refused := self.sqs.send_message_batch(QueueUrl=self.work_queue, Entries=messages).get("Failed"):
                raise ClientError({"Error": refused[0]}, "SendMessageBatch")
