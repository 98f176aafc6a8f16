"""How results become final. Every step can be repeated, by anyone, without changing anything."""

import json
import os
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from botocore.exceptions import ClientError

from pagefacts.batch.formats import Json, encode, stamped, timestamp
from pagefacts.batch.log import logger
from pagefacts.batch.state.aws import Table, client
from pagefacts.batch.state.chunks import Chunk
from pagefacts.batch.state.drops import SUMMARY_FILE, Drop
from pagefacts.batch.state.files import Files
from pagefacts.batch.state.jobs import Job, JobStore
from pagefacts.batch.state.summary import Counts, head_of, summary_text

_IN_EVENT = ("version", "key", "jobId", "state", "total", "succeeded", "failed", "error")


@dataclass(frozen=True)
class Ledger:
    table: Table
    files: Files
    events: Any

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "Ledger":
        buckets = (environ[f"PAGEFACTS_{name}_BUCKET"] for name in ("DROP", "WORK", "RESULTS"))
        table = Table(environ["PAGEFACTS_JOBS_TABLE"], client("dynamodb"))
        return cls(table, Files(client("s3"), *buckets), client("events"))

    @property
    def jobs(self) -> JobStore:
        return JobStore(self.table)

    def open(self, drop: Drop) -> Job:
        drop = self.files.pinned(drop)
        logger().set_correlation_id(drop.job_id)
        return self.jobs.open(drop, self.files.results_bucket)

    def running_job(self, chunk: Chunk) -> Job | None:
        logger().set_correlation_id(chunk.job_id)
        job = self.jobs.get(chunk.job_id)
        return job if job and job.state == "running" else None

    def commit(self, job: Job, chunk: Chunk, options: Json, results: list[Json]) -> None:
        """The first part to be written stands, and it is that part which is counted."""
        name, counts = f"part-{chunk.number:07}.jsonl", Counts(chunk, options)

        def lines() -> Iterator[str]:
            for held in sorted(results, key=lambda result: (result["line"], result["pageNumber"])):
                counts.add(result := self.files.whole_result(held))
                yield encode(result) + "\n"

        if not self.files.publish(job.drop, name, lines()):
            counts = Counts(chunk, options)
            for line in self.files.published(job.drop, name):
                counts.add(json.loads(line))
        self.jobs.count_chunk(
            job,
            chunk.number,
            counts.encode(),
            lines=len(chunk.entries),
            succeeded=counts.total("source"),
            failed=counts.total("error"),
        )
        self.finish_if_done(chunk)

    def finish_if_done(self, chunk: Chunk) -> None:
        job = self.jobs.get(chunk.job_id)
        if job and job.lines_done == job.lines:
            self._finish(job, f"chunk {chunk.number}", None)

    def fail(self, job: Job, error: Json) -> None:
        self._finish(job, "splitter", error)

    def _finish(self, job: Job, claimant: str, error: Json | None) -> None:
        if not self.jobs.claim_finish(job, claimant):
            return
        draft = {
            "key": job.drop.key,
            "jobId": job.id,
            "state": "failed" if error else "complete",
            "error": error,
            "startedAt": timestamp(job.started_at),
            "finishedAt": timestamp(time.time()),
            "lines": job.lines,
            "schema": self.files.options(job.id).get("schema"),
            "warnings": self.files.warnings(job.id),
        }
        self.files.publish(job.drop, SUMMARY_FILE, summary_text(stamped(draft), self.jobs.tallies(job)))
        summary = head_of(self.files.published(job.drop, SUMMARY_FILE))
        # Announced before it is recorded: a crash in between repeats the event, where the other order would lose it.
        self._announce(job, summary)
        self.jobs.finish(job, summary["state"], summary["finishedAt"], summary["error"])
        logger().info("job finished", extra={name: summary[name] for name in ("state", "succeeded", "failed")})

    def _announce(self, job: Job, summary: Json) -> None:
        where = {"bucket": job.results_bucket, "summaryKey": job.drop.results_prefix + SUMMARY_FILE}
        detail = encode({name: summary[name] for name in _IN_EVENT} | where)
        answer = self.events.put_events(
            Entries=[{"Source": "pagefacts", "DetailType": "Job Finished", "Detail": detail}]
        )
        if answer.get("FailedEntryCount"):
            [refused] = answer["Entries"]
            raise ClientError(
                {"Error": {"Code": refused["ErrorCode"], "Message": refused["ErrorMessage"]}}, "PutEvents"
            )
