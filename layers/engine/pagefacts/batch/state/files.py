"""Where a job's objects are: its input, its working state and its results."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from botocore.exceptions import ClientError

from pagefacts.aws import aws_error_name
from pagefacts.batch.formats import CHUNK_VERSION, PROGRESS_VERSION, VERSION, Json, checked, encode, stamped
from pagefacts.batch.state.chunks import Chunk
from pagefacts.batch.state.drops import Drop
from pagefacts.batch.state.uploads import put_once
from pagefacts.errors import PagefactsError

# Ten messages must fit the 1 MiB of one SendMessageBatch.
_LARGEST_MESSAGE = 100_000
_MISSING = ("NoSuchKey", "NoSuchVersion", "404")

Where = tuple[str, str]
"""A bucket and a key."""


@dataclass(frozen=True)
class Files:
    s3: Any
    drop_bucket: str
    work_bucket: str
    results_bucket: str

    def dropped(self, drop: Drop) -> Json:
        """S3's answer for the very version that started the job, with its `Body` unread."""
        if not (answer := self.version(drop.key, drop.version_id)):
            raise PagefactsError("invalid_request", "This version of the file has been deleted. Upload it again.")
        return answer

    def metadata(self, drop: Drop) -> dict[str, str]:
        answer = self.dropped(drop)
        answer["Body"].close()
        return dict(answer["Metadata"])

    def version(self, key: str, version_id: str) -> Json | None:
        return self._get(self.drop_bucket, key, VersionId=version_id)

    def current(self, key: str) -> Json | None:
        return self._get(self.drop_bucket, key)

    def pinned(self, drop: Drop) -> Drop:
        """The drop with a version: its own, else the current one."""
        if drop.version_id:
            return drop
        if current := self.current(drop.key):
            current["Body"].close()
        return replace(drop, version_id=(current or {}).get("VersionId") or "null")

    def keep_options(self, job_id: str, options: Json, warnings: list[str]) -> None:
        document = stamped({"options": options, "warnings": warnings})
        put_once(self.s3, self.work_bucket, f"{job_id}/options.json", [encode(document)])

    def options(self, job_id: str) -> Json:
        """Empty for a job that failed before it had any."""
        return dict(self._options_file(job_id).get("options", {}))

    def warnings(self, job_id: str) -> list[str]:
        return list(self._options_file(job_id).get("warnings", []))

    def message_for(self, chunk: Chunk) -> str:
        """The chunk itself or, if it is too large for the queue, where it has been stored."""
        if len(message := encode(chunk.to_dict())) <= _LARGEST_MESSAGE:
            return message
        key = f"{chunk.job_id}/chunk-{chunk.name}.json"
        self.s3.put_object(Bucket=self.work_bucket, Key=key, Body=message.encode())
        return encode(stamped({"job": chunk.job_id, "chunk": chunk.number, "stored": key}))

    def chunk_in(self, message: str) -> Chunk:
        document = checked(json.loads(message), "chunk message", CHUNK_VERSION)
        if "stored" in document:
            document = json.load(self.s3.get_object(Bucket=self.work_bucket, Key=document["stored"])["Body"])
        return Chunk.from_dict(document)

    def keep_progress(self, chunk: Chunk, progress: Json) -> None:
        document = encode(stamped(progress, PROGRESS_VERSION))
        self.s3.put_object(Bucket=self.work_bucket, Key=_progress_key(chunk), Body=document.encode())

    def progress(self, chunk: Chunk) -> Json | None:
        return self._work(_progress_key(chunk), "chunk's progress file", PROGRESS_VERSION)

    def keep_result(self, chunk: Chunk, result: Json) -> Json:
        """Stores a result line that is too large to hold, and returns what stands for it."""
        place = {name: result[name] for name in ("line", "pageNumber")}
        key = f"{chunk.job_id}/result-{chunk.scoped(place['line'])}-{place['pageNumber']}.json"
        self.s3.put_object(Bucket=self.work_bucket, Key=key, Body=encode(result).encode())
        return place | {"stored": key, "issues": []}

    def whole_result(self, held: Json) -> Json:
        if "stored" not in held:
            return held
        result: Json = json.load(self.s3.get_object(Bucket=self.work_bucket, Key=held["stored"])["Body"])
        return result | {"issues": result["issues"] + held["issues"]} if held["issues"] else result

    def result(self, drop: Drop, name: str) -> Where:
        return self.results_bucket, drop.results_prefix + name

    def held(self, job_id: str, chunk: int) -> Where:
        return self.work_bucket, f"{job_id}/held-{chunk}.jsonl"

    def details(self, job_id: str, chunk: int) -> Where:
        return self.work_bucket, f"{job_id}/details-{chunk}.jsonl"

    def put_once(self, where: Where, pieces: Iterable[str]) -> bool:
        """Writes a file unless it is there already, and says whether it did."""
        return put_once(self.s3, *where, pieces)

    def lines(self, where: Where, start: int = 0, end: int | None = None) -> Iterator[bytes]:
        stretch = {"Range": f"bytes={start}-{end - 1}"} if end else {}
        with closing(self.s3.get_object(Bucket=where[0], Key=where[1], **stretch)["Body"]) as body:
            yield from io.BufferedReader(body, 64 * 1024)

    def exists(self, where: Where) -> bool:
        if answer := self._get(*where):
            answer["Body"].close()
        return answer is not None

    def sitemap(self, job_id: str, name: str, fetch: Callable[[], Json]) -> Json:
        """What a sitemap listed when it was first fetched for this job."""
        key = f"{job_id}/sitemap-{name}.json"
        while (listed := self._work(key, "sitemap's list", VERSION)) is None:
            put_once(self.s3, self.work_bucket, key, [encode(stamped(fetch()))])
        return listed

    def _options_file(self, job_id: str) -> Json:
        return self._work(f"{job_id}/options.json", "job's options file", VERSION) or {}

    def _work(self, key: str, what: str, newest: int) -> Json | None:
        answer = self._get(self.work_bucket, key)
        return checked(json.load(answer["Body"]), what, newest) if answer else None

    def _get(self, bucket: str, key: str, **version: str) -> Json | None:
        try:
            return dict(self.s3.get_object(Bucket=bucket, Key=key, **version))
        except ClientError as error:
            if aws_error_name(error) not in _MISSING:
                raise
            return None


def _progress_key(chunk: Chunk) -> str:
    return f"{chunk.job_id}/progress-{chunk.name}.json"
