"""Writes an object once, in memory that does not grow with its length."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError

from pagefacts.aws import aws_error_name

# S3 wants at least 5 MiB in each part but the last.
PART_BYTES = 8 * 1024 * 1024


def put_once(s3: Any, bucket: str, key: str, pieces: Iterable[str]) -> bool:
    """False if the object was there already, which is then left as it is."""
    where = {"Bucket": bucket, "Key": key}
    media_type = "application/x-ndjson" if key.endswith(".jsonl") else "application/json"
    parts = _parts(pieces)
    first = next(parts, b"")
    try:
        if len(first) < PART_BYTES:
            s3.put_object(**where, Body=first, ContentType=media_type, IfNoneMatch="*")
        else:
            upload = s3.create_multipart_upload(**where, ContentType=media_type, ChecksumAlgorithm="CRC32")
            where["UploadId"] = upload["UploadId"]
            _upload(s3, where, chain([first], parts))
    except ClientError as error:
        if aws_error_name(error) != "PreconditionFailed":
            raise
        return False
    return True


def _upload(s3: Any, upload: dict[str, str], parts: Iterator[bytes]) -> None:
    try:
        sent = []
        for number, part in enumerate(parts, 1):
            answer = s3.upload_part(**upload, PartNumber=number, Body=part, ChecksumAlgorithm="CRC32")
            sent.append(
                {"PartNumber": number} | {key: answer[key] for key in ("ETag", "ChecksumCRC32") if key in answer}
            )
        s3.complete_multipart_upload(**upload, MultipartUpload={"Parts": sent}, IfNoneMatch="*")
    except Exception:
        # Should this fail too, the bucket's lifecycle rule removes the parts.
        with suppress(BotoCoreError, ClientError):
            s3.abort_multipart_upload(**upload)
        raise


def _parts(pieces: Iterable[str]) -> Iterator[bytes]:
    part = bytearray()
    for piece in pieces:
        part += piece.encode()
        if len(part) >= PART_BYTES:
            yield bytes(part)
            part.clear()
    if part:
        yield bytes(part)
