"""Where a job's objects are: its input, its working state and its results."""

import json
from dataclasses import dataclass, replace
from typing import Any

from botocore.exceptions import ClientError

from pagefacts.aws import aws_error_name
from pagefacts.batch.formats import Json, checked, encode, stamped
from pagefacts.batch.state.chunks import Chunk
from pagefacts.batch.state.drops import Drop
from pagefacts.errors import PagefactsError

# Ten messages must fit the 1 MiB of one SendMessageBatch.
_LARGEST_MESSAGE = 100_000
_MISSING = ("NoSuchKey", "NoSuchVersion", "404")


@dataclass(frozen=True)
class Files:
    s3: Any
    drop_bucket: str
    work_bucket: str
    results_bucket: str

    def dropped(self, drop: Drop) -> Json:
        """S3's answer for the very version that started the job, with its `Body` unread."""
        if not (answer := self._get(self.drop_bucket, drop.key, VersionId=drop.version_id)):
            raise PagefactsError("invalid_request", "This version of the file has been deleted. Upload it again.")
        return answer

    def current(self, key: str) -> Json | None:
        return self._get(self.drop_bucket, key)

    def pinned(self, drop: Drop) -> Drop:
        """The drop with a version: its own, else the current one."""
        if drop.version_id:
            return drop
        if current := self.current(drop.key):
            current["Body"].close()
        return replace(drop, version_id=(current or {}).get("VersionId") or "null")

    def keep_options(self, job_id: str, options: Json) -> None:
        self._put_once(self.work_bucket, f"{job_id}/options.json", encode(stamped({"options": options})))

    def options(self, job_id: str) -> Json:
        """Empty for a job that failed before it had any."""
        document = self._work(f"{job_id}/options.json", "job's options file")
        return dict(document["options"]) if document else {}

    def message_for(self, chunk: Chunk) -> str:
        """The chunk itself or, if it is too large for the queue, where it has been stored."""
        if len(message := encode(chunk.to_dict())) <= _LARGEST_MESSAGE:
            return message
        key = f"{chunk.job_id}/chunk-{chunk.number}.json"
        self.s3.put_object(Bucket=self.work_bucket, Key=key, Body=message.encode())
        return encode(stamped({"job": chunk.job_id, "chunk": chunk.number, "stored": key}))

    def chunk_in(self, message: str) -> Chunk:
        document = checked(json.loads(message), "chunk message")
        if "stored" in document:
            document = json.load(self.s3.get_object(Bucket=self.work_bucket, Key=document["stored"])["Body"])
        return Chunk.from_dict(document)

    def keep_progress(self, chunk: Chunk, progress: Json) -> None:
        self.s3.put_object(Bucket=self.work_bucket, Key=_progress_key(chunk), Body=encode(stamped(progress)).encode())

    def progress(self, chunk: Chunk) -> Json | None:
        return self._work(_progress_key(chunk), "chunk's progress file")

    def publish(self, drop: Drop, name: str, text: str) -> str:
        """Writes a result file unless it is there already, and returns what it holds either way."""
        key = drop.results_prefix + name
        if self._put_once(self.results_bucket, key, text):
            return text
        return str(self.s3.get_object(Bucket=self.results_bucket, Key=key)["Body"].read().decode())

    def _work(self, key: str, what: str) -> Json | None:
        answer = self._get(self.work_bucket, key)
        return checked(json.load(answer["Body"]), what) if answer else None

    def _get(self, bucket: str, key: str, **version: str) -> Json | None:
        try:
            return dict(self.s3.get_object(Bucket=bucket, Key=key, **version))
        except ClientError as error:
            if aws_error_name(error) not in _MISSING:
                raise
            return None

    def _put_once(self, bucket: str, key: str, text: str) -> bool:
        media_type = "application/x-ndjson" if key.endswith(".jsonl") else "application/json"
        try:
            self.s3.put_object(Bucket=bucket, Key=key, Body=text.encode(), ContentType=media_type, IfNoneMatch="*")
        except ClientError as error:
            if aws_error_name(error) != "PreconditionFailed":
                raise
            return False
        return True


def _progress_key(chunk: Chunk) -> str:
    return f"{chunk.job_id}/progress-{chunk.number}.json"
