"""The jobs table: how far each job has come, and which of its chunks have been counted.

| pk            | sk      | holds                                                  |
| key#<key>     | latest  | the newest job of an input key                         |
| job#<id>      | job     | its state and counters                                 |
| job#<id>      | split   | how many entries the splitter has queued               |
| job#<id>      | <stage> | how many chunks of a later stage it has queued         |
| chunks#<id>   | <chunk> | unfinished starts, and once it is counted, its tally   |
"""

import os
import time
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from pagefacts.batch.formats import Json, checked, timestamp
from pagefacts.batch.state.aws import Change, Key, Table, client
from pagefacts.batch.state.chunks import Chunk, Stage
from pagefacts.batch.state.drops import Drop
from pagefacts.errors import PagefactsError

State = Literal["running", "complete", "failed"]
_COUNTERS = (
    *get_args(Stage),
    *(f"{stage}_done" for stage in get_args(Stage)),
    "sitemaps",
    "held",
    "details_failed",
    "teachers",
)
_JOBS_LOOKED_BACK = 100


@dataclass(frozen=True)
class Job:
    drop: Drop
    results_bucket: str
    started_at: int
    state: State
    lines: int | None
    """The manifest's entries; None until they have been counted."""
    succeeded: int
    failed: int
    finished_at: str | None
    error: Json | None
    counts: Mapping[str, int]
    """Each stage's entries, once they are all queued, and how many are done. A count that has not begun is absent."""
    previous: str | None
    """The key's newest job when this one began."""

    @classmethod
    def from_item(cls, item: Json) -> "Job":
        checked(item, "job record")
        return cls(
            Drop(item["key"], item["version_id"], item["uploaded_at"]),
            item["results_bucket"],
            item["started_at"],
            item["state"],
            item.get("lines"),
            item.get("succeeded", 0),
            item.get("failed", 0),
            item.get("finished_at"),
            item.get("error"),
            {name: item[name] for name in _COUNTERS if name in item},
            item.get("previous"),
        )

    @property
    def id(self) -> str:
        return self.drop.job_id

    @property
    def is_waiting(self) -> bool:
        """For workers, which have not finished what has been queued."""
        return any(self.count(f"{stage}_done") < self.count(stage) for stage in get_args(Stage))

    @property
    def is_teaching(self) -> bool:
        """Whether the other lines are still waiting for those with examples."""
        return self.count("lines_done") < self.count("teachers")

    @property
    def details(self) -> Json | None:
        done, failed = self.count("details_done"), self.count("details_failed")
        counts = {"total": max(self.count("details"), done), "succeeded": done - failed, "failed": failed}
        return counts if self.count("held") else None

    def count(self, name: str) -> int:
        return self.counts.get(name, 0)

    def to_dict(self) -> Json:
        """A line that is a sitemap counts as the pages that it lists."""
        listed, sitemaps = max(self.count("listed"), self.count("listed_done")), self.count("sitemaps")
        return {
            "key": self.drop.key,
            "jobId": self.id,
            "state": self.state,
            "lines": None if self.lines is None else self.lines + listed - sitemaps,
            "linesDone": self.count("lines_done") + self.count("listed_done") - sitemaps,
            "total": self.succeeded + self.failed,
            "succeeded": self.succeeded,
            "failed": self.failed,
            "results": f"s3://{self.results_bucket}/{self.drop.results_prefix}",
            "startedAt": timestamp(self.started_at),
            "finishedAt": self.finished_at,
            "error": self.error,
        } | ({"details": self.details} if self.details else {})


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
            if (before := self._table.get(key)) and before["job_id"] != job.id:
                job = self._set_once(job.id, {"previous": before["job_id"]})
            self._table.update(Change(key, "#job_id = :id, #uploaded_at = :at", only_if=is_newest, values=pointer))
        return job

    def baseline(self, job: Job) -> Job | None:
        """The key's previous complete job. The first answer stands, though another may be completed meanwhile."""
        found, earlier = "", job
        for _ in range(_JOBS_LOOKED_BACK):
            if not (earlier.previous and (before := self.get(earlier.previous))):
                break
            if (earlier := before).state == "complete" and earlier.drop.uploaded_at <= job.drop.uploaded_at:
                found = earlier.id
                break
        change = Change(_job_key(job.id), "#baseline = if_not_exists(#baseline, :id)", values={"id": found})
        baseline = (self._table.update(change) or {})["baseline"]
        return self.get(baseline) if baseline else None

    def set_total(self, job: Job, stage: Stage | Literal["teachers"], entries: int) -> Job:
        return self._set_once(job.id, {stage: entries})

    def queued(self, job: Job, stage: Stage = "lines") -> int:
        item = self._table.get(_queued_key(job, stage))
        return int(item["queued"]) if item else 0

    def set_queued(self, job: Job, queued: int, stage: Stage = "lines") -> None:
        is_further = "attribute_not_exists(pk) OR #queued < :n"
        self._table.update(Change(_queued_key(job, stage), "#queued = :n", only_if=is_further, values={"n": queued}))

    def start_chunk(self, chunk: Chunk) -> int | None:
        """How many starts of it never came to an orderly stop, or None if it has been counted."""
        item = self._table.update(Change(_chunk_key(chunk), add="#starts :n", only_if=_OPEN, values={"n": 1}))
        return int(item["starts"]) - 1 if item else None

    def stop_chunk(self, chunk: Chunk) -> None:
        self._table.update(Change(_chunk_key(chunk), "#starts = :n", only_if=_OPEN, values={"n": 0}))

    def count_chunk(self, chunk: Chunk, tally: str, counts: Mapping[str, int], sitemaps: list[int]) -> None:
        """Adds a chunk to the job's counters, unless it has been added already. `sitemaps` are lines of it."""
        marks = {"tally": zlib.compress(tally.encode()), "held": bool(counts.get("held")), "sitemaps": sitemaps}
        marks = {name: value for name, value in marks.items() if value}
        counts = {f"{chunk.stage}_done": len(chunk.entries), "sitemaps": len(sitemaps), **counts}
        counts = {name: count for name, count in counts.items() if count}
        self._table.update_together(
            Change(_chunk_key(chunk), ", ".join(f"#{name} = :{name}" for name in marks), only_if=_OPEN, values=marks),
            Change(_job_key(chunk.job_id), add=", ".join(f"#{name} :{name}" for name in counts), values=counts),
        )

    def tallies(self, job: Job) -> Iterator[bytes]:
        return (zlib.decompress(bytes(item["tally"])) for item in self._chunks(job) if "tally" in item)

    def held_chunks(self, job: Job) -> list[int]:
        return sorted(int(item["sk"]) for item in self._chunks(job) if item.get("held"))

    def sitemap_lines(self, job: Job) -> set[int]:
        return {int(line) for item in self._chunks(job) for line in item.get("sitemaps", ())}

    def claim_finish(self, job: Job, claimant: str) -> bool:
        """Only one message finishes a job. If its function dies, that message comes again and still holds the claim."""
        is_free = "#state = :running AND (attribute_not_exists(#finisher) OR #finisher = :me)"
        values = {"running": "running", "me": claimant}
        return bool(self._table.update(Change(_job_key(job.id), "#finisher = :me", only_if=is_free, values=values)))

    def finish(self, job: Job, state: State, finished_at: str, error: Json | None) -> None:
        values = {"state": state, "finished_at": finished_at, "error": error}
        self._table.update(Change(_job_key(job.id), ", ".join(f"#{name} = :{name}" for name in values), values=values))

    def _chunks(self, job: Job) -> Iterator[Json]:
        return self._table.items_under(f"chunks#{job.id}")

    def _set_once(self, job_id: str, values: Mapping[str, Any]) -> Job:
        assign = ", ".join(f"#{name} = if_not_exists(#{name}, :{name})" for name in values)
        return Job.from_item(self._table.update(Change(_job_key(job_id), assign, values=values)) or {})


_OPEN = "attribute_not_exists(#tally)"


def _job_key(job_id: str) -> Key:
    return f"job#{job_id}", "job"


def _queued_key(job: Job, stage: Stage) -> Key:
    return f"job#{job.id}", "split" if stage == "lines" else stage


def _chunk_key(chunk: Chunk) -> Key:
    return f"chunks#{chunk.job_id}", chunk.name
