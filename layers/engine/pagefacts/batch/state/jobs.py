"""The jobs table: how far each job has come, and which of its chunks have been counted.

| pk            | sk      | holds                                                  |
| key#<key>     | latest  | the newest job of an input key                         |
| job#<id>      | job     | its state and counters                                 |
| job#<id>      | split   | how many entries the splitter has queued               |
| chunks#<id>   | <chunk> | unfinished starts, and once it is counted, its tally   |
"""

import os
import time
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pagefacts.batch.formats import Json, checked, timestamp
from pagefacts.batch.state.aws import Change, Key, Table, client
from pagefacts.batch.state.drops import Drop
from pagefacts.errors import PagefactsError

State = Literal["running", "complete", "failed"]


@dataclass(frozen=True)
class Job:
    drop: Drop
    results_bucket: str
    started_at: int
    state: State
    lines: int | None
    """The manifest's entries; None until they have been counted."""
    lines_done: int
    succeeded: int
    failed: int
    finished_at: str | None
    error: Json | None

    @classmethod
    def from_item(cls, item: Json) -> "Job":
        checked(item, "job record")
        return cls(
            Drop(item["key"], item["version_id"], item["uploaded_at"]),
            item["results_bucket"],
            item["started_at"],
            item["state"],
            item.get("lines"),
            item.get("lines_done", 0),
            item.get("succeeded", 0),
            item.get("failed", 0),
            item.get("finished_at"),
            item.get("error"),
        )

    @property
    def id(self) -> str:
        return self.drop.job_id

    def to_dict(self) -> Json:
        return {
            "key": self.drop.key,
            "jobId": self.id,
            "state": self.state,
            "lines": self.lines,
            "linesDone": self.lines_done,
            "total": self.succeeded + self.failed,
            "succeeded": self.succeeded,
            "failed": self.failed,
            "results": f"s3://{self.results_bucket}/{self.drop.results_prefix}",
            "startedAt": timestamp(self.started_at),
            "finishedAt": self.finished_at,
            "error": self.error,
        }


class JobStore:
    def __init__(self, table: Table) -> None:
        self._table = table

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "JobStore":
        if not (name := environ.get("PAGEFACTS_JOBS_TABLE")):
            raise PagefactsError("invalid_request", "There are no jobs here: PAGEFACTS_JOBS_TABLE is not set.")
        return cls(Table(name, client("dynamodb", attempts=3)))

    def progress(self, key: str) -> Json | None:
        """The newest job of an input key, as `GET /api/jobs` reports it."""
        job = self.latest(key)
        return job.to_dict() if job else None

    def latest(self, key: str) -> Job | None:
        is_s3_key = 0 < len(key.encode(errors="replace")) <= 1024
        pointer = self._table.get((f"key#{key}", "latest")) if is_s3_key else None
        return self.get(pointer["job_id"]) if pointer else None

    def get(self, job_id: str) -> Job | None:
        item = self._table.get(_job_key(job_id))
        return Job.from_item(item) if item else None

    def open(self, drop: Drop, results_bucket: str) -> Job:
        """The job of an upload, which the first call makes."""
        values = vars(drop) | {"results_bucket": results_bucket, "started_at": int(time.time()), "state": "running"}
        job = self.get(drop.job_id) or self._set_once(drop.job_id, values)
        if job.lines is None and job.state == "running":
            # Events come in any order, so an older upload must not displace a newer one.
            is_newest = "attribute_not_exists(pk) OR #uploaded_at <= :at"
            pointer = {"id": job.id, "at": job.drop.uploaded_at}
            key = f"key#{drop.key}", "latest"
            self._table.update(Change(key, "#job_id = :id, #uploaded_at = :at", only_if=is_newest, values=pointer))
        return job

    def set_lines(self, job: Job, lines: int) -> Job:
        return self._set_once(job.id, {"lines": lines})

    def lines_queued(self, job: Job) -> int:
        item = self._table.get((f"job#{job.id}", "split"))
        return int(item["queued"]) if item else 0

    def set_lines_queued(self, job: Job, queued: int) -> None:
        is_further = "attribute_not_exists(pk) OR #queued < :n"
        self._table.update(Change((f"job#{job.id}", "split"), "#queued = :n", only_if=is_further, values={"n": queued}))

    def start_chunk(self, job: Job, chunk: int) -> int | None:
        """How many starts of it never came to an orderly stop, or None if it has been counted."""
        item = self._table.update(Change(_chunk_key(job, chunk), add="#starts :n", only_if=_OPEN, values={"n": 1}))
        return int(item["starts"]) - 1 if item else None

    def stop_chunk(self, job: Job, chunk: int) -> None:
        self._table.update(Change(_chunk_key(job, chunk), "#starts = :n", only_if=_OPEN, values={"n": 0}))

    def count_chunk(self, job: Job, chunk: int, tally: str, *, lines: int, succeeded: int, failed: int) -> None:
        """Adds a chunk to the job's counters, unless it has been added already."""
        packed = {"tally": zlib.compress(tally.encode())}
        counts = {"lines": lines, "succeeded": succeeded, "failed": failed}
        self._table.update_together(
            Change(_chunk_key(job, chunk), "#tally = :tally", only_if=_OPEN, values=packed),
            Change(_job_key(job.id), add="#lines_done :lines, #succeeded :succeeded, #failed :failed", values=counts),
        )

    def tallies(self, job: Job) -> Iterator[bytes]:
        items = self._table.items_under(f"chunks#{job.id}")
        return (zlib.decompress(bytes(item["tally"])) for item in items if "tally" in item)

    def claim_finish(self, job: Job, claimant: str) -> bool:
        """Only one message finishes a job. If its function dies, that message comes again and still holds the claim."""
        is_free = "#state = :running AND (attribute_not_exists(#finisher) OR #finisher = :me)"
        values = {"running": "running", "me": claimant}
        return bool(self._table.update(Change(_job_key(job.id), "#finisher = :me", only_if=is_free, values=values)))

    def finish(self, job: Job, state: State, finished_at: str, error: Json | None) -> None:
        values = {"state": state, "finished_at": finished_at, "error": error}
        self._table.update(Change(_job_key(job.id), ", ".join(f"#{name} = :{name}" for name in values), values=values))

    def _set_once(self, job_id: str, values: Mapping[str, Any]) -> Job:
        assign = ", ".join(f"#{name} = if_not_exists(#{name}, :{name})" for name in values)
        return Job.from_item(self._table.update(Change(_job_key(job_id), assign, values=values)) or {})


_OPEN = "attribute_not_exists(#tally)"


def _job_key(job_id: str) -> Key:
    return f"job#{job_id}", "job"


def _chunk_key(job: Job, chunk: int) -> Key:
    return f"chunks#{job.id}", str(chunk)
