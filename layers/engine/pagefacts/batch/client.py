"""A deployed stack as its user sees it: drop a file, follow the job, read the results."""

import json
import os
import string
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from botocore.exceptions import ClientError

from pagefacts.aws import aws_error_name
from pagefacts.batch.formats import Json, checked
from pagefacts.batch.state.aws import Table, client
from pagefacts.batch.state.drops import SCHEMA_VERSION, SUMMARY_FILE, job_id_of, own_schema_key
from pagefacts.batch.state.jobs import Job, JobStore
from pagefacts.batch.state.parts import files_of, results_of
from pagefacts.errors import PagefactsError

_OUTPUTS = {"DropBucket": "PAGEFACTS_DROP_BUCKET", "JobsTable": "PAGEFACTS_JOBS_TABLE"}


@dataclass(frozen=True)
class BatchClient:
    s3: Any
    drop_bucket: str
    jobs: JobStore

    @classmethod
    def of_stack(cls, stack: str | None, environ: Mapping[str, str] = os.environ) -> "BatchClient":
        """A named stack's outputs, else the environment's names, else the outputs of the stack `pagefacts`."""
        names = {output: environ.get(variable, "") for output, variable in _OUTPUTS.items()}
        if stack or not all(names.values()):
            names = _outputs_of(stack or "pagefacts")
        return cls(client("s3"), names["DropBucket"], JobStore(Table(names["JobsTable"], client("dynamodb"))))

    def submit(self, path: Path, key: str, url: str | None = None, schema: Any = None) -> str:
        """The id that the job will have."""
        # S3 metadata is ASCII.
        metadata = {"url": quote(url, safe=string.punctuation)} if url else {}
        if schema is not None:
            if (beside := own_schema_key(key)) is None:
                raise PagefactsError("invalid_request", "The key is too long for a schema to stand beside it.")
            stored = self.s3.put_object(Bucket=self.drop_bucket, Key=beside, Body=json.dumps(schema, indent=2).encode())
            metadata[SCHEMA_VERSION] = stored.get("VersionId") or "null"
        with path.open("rb") as content:
            answer = self.s3.put_object(Bucket=self.drop_bucket, Key=key, Body=content, Metadata=metadata)
        return job_id_of(key, answer.get("VersionId") or "null")

    def newest_job_id(self, key: str) -> str | None:
        """The bucket is asked first: just after an upload, the table still names the job before it."""
        try:
            return job_id_of(key, self.s3.head_object(Bucket=self.drop_bucket, Key=key).get("VersionId") or "null")
        except ClientError as error:
            if aws_error_name(error) not in ("403", "404"):
                raise
        job = self.jobs.latest(key)
        return job.id if job else None

    def summary(self, job: Job) -> Json:
        return checked(json.loads(self._read(job, job.drop.results_prefix + SUMMARY_FILE)), "summary")

    def results(self, job: Job) -> Iterator[Json]:
        return results_of(self.s3, job)

    def changes(self, job: Job) -> Iterator[Json]:
        return (change for changes in files_of(self.s3, job, "changes-") for change in changes)

    def _read(self, job: Job, key: str) -> bytes:
        return bytes(self.s3.get_object(Bucket=job.results_bucket, Key=key)["Body"].read())


def _outputs_of(stack: str) -> dict[str, str]:
    try:
        [found] = client("cloudformation").describe_stacks(StackName=stack)["Stacks"]
    except ClientError as error:
        if aws_error_name(error) != "ValidationError":
            raise
        found = {}
    outputs = {output["OutputKey"]: output["OutputValue"] for output in found.get("Outputs", ())}
    if not outputs.keys() >= _OUTPUTS.keys():
        raise PagefactsError(
            "invalid_request",
            f"This account and region have no pagefacts stack named {stack}. "
            f"Give --stack, or set {' and '.join(_OUTPUTS.values())}.",
        )
    return outputs
