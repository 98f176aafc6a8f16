"""How results become final. Every step can be repeated, by anyone, without changing anything."""

import json
import math
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from botocore.exceptions import ClientError

from pagefacts.batch.formats import Json, encode, stamped, timestamp
from pagefacts.batch.log import logger
from pagefacts.batch.manifests import Entry
from pagefacts.batch.options import diff_keys
from pagefacts.batch.state.aws import Table, client
from pagefacts.batch.state.chunks import Chunk
from pagefacts.batch.state.drops import SUMMARY_FILE, Drop
from pagefacts.batch.state.files import Files, Where
from pagefacts.batch.state.jobs import Job, JobStore
from pagefacts.batch.state.summary import Counts, head_of, summary_text

_IN_EVENT = ("version", "key", "jobId", "state", "total", "succeeded", "failed", "error", "details", "changes")
_LONGEST_DELAY_SECONDS = 900


def has_later_stages(job: Job, options: Json) -> bool:
    return job.drop.is_sitemap or bool(job.count("sitemaps") or job.count("held")) or diff_keys(options) is not None


@dataclass(frozen=True)
class Ledger:
    table: Table
    files: Files
    events: Any
    sqs: Any
    drop_queue: str

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "Ledger":
        buckets = (environ[f"PAGEFACTS_{name}_BUCKET"] for name in ("DROP", "WORK", "RESULTS"))
        table = Table(environ["PAGEFACTS_JOBS_TABLE"], client("dynamodb"))
        return cls(
            table, Files(client("s3"), *buckets), client("events"), client("sqs"), environ["PAGEFACTS_DROP_QUEUE"]
        )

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
        files, entries = self.files, {entry.line: entry for entry in chunk.entries}
        in_order = map(files.whole_result, sorted(results, key=lambda result: (result["line"], result["pageNumber"])))
        if chunk.stage == "details":
            counts, _ = self._settle(files.details(job.id, chunk.number), in_order, options, Counts.add_detail)
            self._count(chunk, counts, details_failed=counts.total("detail-error"))
            return

        def add(counts: Counts, result: Json) -> None:
            """A page that is held is counted when it is joined."""
            if "held" not in result:
                counts.add(result, entries[result["line"]])

        is_held = any((options | entry.request).get("follow") is not None for entry in chunk.entries)
        where = files.held(job.id, chunk.number) if is_held else files.result(job.drop, f"part-{chunk.number:07}.jsonl")
        counts, lines = self._settle(where, in_order, options, add)
        # Only a sitemap has no result line.
        self._count(chunk, counts, sitemaps=sorted(entries.keys() - lines), held=int(is_held))

    def commit_join(
        self, job: Job, chunk: Chunk, options: Json, name: str, results: Iterable[Json], entries: Mapping[int, Entry]
    ) -> None:
        def add(counts: Counts, result: Json) -> None:
            if result["line"] in entries and "error" not in result:
                counts.add(result, entries[result["line"]])

        self._count(chunk, self._settle(self.files.result(job.drop, name), results, options, add)[0])

    def finish_if_done(self, chunk: Chunk) -> None:
        """The last chunk of a stage ends the job or, where more is to be worked out, hands it to the splitter."""
        job = self.jobs.get(chunk.job_id)
        if job and job.count("lines_done") == job.count("teachers") > 0:
            self.resume(job)
        if not job or job.is_waiting or chunk.stage not in job.counts:
            return
        if has_later_stages(job, self.files.options(job.id)):
            self.resume(job)
        else:
            self.finish(job, f"chunk {chunk.number}")

    def resume(self, job: Job, seconds: float = 0) -> None:
        delay = min(math.ceil(max(seconds, 0)), _LONGEST_DELAY_SECONDS)
        self.sqs.send_message(QueueUrl=self.drop_queue, MessageBody=job.drop.to_message(), DelaySeconds=delay)

    def fail(self, job: Job, error: Json) -> None:
        self.finish(job, "splitter", {"state": "failed", "error": error})

    def _settle(
        self, where: Where, results: Iterable[Json], options: Json, add: Callable[[Counts, Json], None]
    ) -> tuple[Counts, set[int]]:
        """The first file to be written stands, and it is that one which is counted. Gives its lines' numbers too."""

        def counted(results: Iterable[Json]) -> Iterator[Json]:
            for result in results:
                add(counts, result)
                lines.add(result["line"])
                yield result

        counts, lines = Counts(options), set[int]()
        if not self.files.put_once(where, (encode(result) + "\n" for result in counted(results))):
            counts, lines = Counts(options), set()
            deque(counted(map(json.loads, self.files.lines(where))), 0)
        return counts, lines

    def _count(self, chunk: Chunk, counts: Counts, sitemaps: list[int] | None = None, **others: int) -> None:
        pages = {"succeeded": counts.total("source"), "failed": counts.total("error")}
        self.jobs.count_chunk(chunk, counts.encode(), pages | others, sitemaps or [])
        self.finish_if_done(chunk)

    def finish(self, job: Job, claimant: str, outcome: Json | None = None) -> None:
        """`outcome` adds to the summary of a complete job, or replaces keys of it."""
        if not self.jobs.claim_finish(job, claimant):
            return
        draft = {
            "key": job.drop.key,
            "jobId": job.id,
            "state": "complete",
            "error": None,
            "startedAt": timestamp(job.started_at),
            "finishedAt": timestamp(time.time()),
            "lines": job.to_dict()["lines"],
            "schema": self.files.options(job.id).get("schema"),
            "warnings": self.files.warnings(job.id),
        }
        where = self.files.result(job.drop, SUMMARY_FILE)
        self.files.put_once(where, summary_text(stamped(draft | (outcome or {})), self.jobs.tallies(job)))
        summary = head_of(self.files.lines(where))
        # Announced before it is recorded: a crash in between repeats the event, where the other order would lose it.
        self._announce(job, summary)
        self.jobs.finish(job, summary["state"], summary["finishedAt"], summary["error"])
        logger().info("job finished", extra={name: summary[name] for name in ("state", "succeeded", "failed")})

    def _announce(self, job: Job, summary: Json) -> None:
        where = {"bucket": job.results_bucket, "summaryKey": job.drop.results_prefix + SUMMARY_FILE}
        detail = encode({name: summary[name] for name in _IN_EVENT if name in summary} | where)
        answer = self.events.put_events(
            Entries=[{"Source": "pagefacts", "DetailType": "Job Finished", "Detail": detail}]
        )
        if answer.get("FailedEntryCount"):
            [refused] = answer["Entries"]
            raise ClientError(
                {"Error": {"Code": refused["ErrorCode"], "Message": refused["ErrorMessage"]}}, "PutEvents"
            )
