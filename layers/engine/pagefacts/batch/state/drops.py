"""One upload to the drop bucket, and the messages that announce it."""

import hashlib
import json
from dataclasses import asdict, dataclass
from urllib.parse import unquote_plus

from pagefacts.batch.formats import checked, encode, stamped
from pagefacts.batch.manifests.extensions import SITEMAPS, known_extension

SCHEMA_FILE = "schema.json"
SUMMARY_FILE = "summary.json"
SCHEMA_VERSION = "schema-version"
"""The metadata in which an upload names the very version of its own schema that it was submitted with."""
_S3_KEY_BYTES = 1024
# What S3's 1,024 bytes leave for the input key beside the job id and a file name.
_LONGEST_KEY_BYTES = 980


@dataclass(frozen=True)
class Drop:
    key: str
    version_id: str
    """Empty where the event names none, as one written by hand may not."""
    uploaded_at: str
    """S3's event time, which orders the uploads of one key."""

    @property
    def job_id(self) -> str:
        return job_id_of(self.key, self.version_id)

    @property
    def results_prefix(self) -> str:
        return f"{self.key.encode()[:_LONGEST_KEY_BYTES].decode(errors='ignore')}/{self.job_id}/"

    @property
    def is_sitemap(self) -> bool:
        return known_extension(self.key) in SITEMAPS

    def to_message(self) -> str:
        """Asks the splitter to take the job further."""
        return encode(stamped({"resume": asdict(self)}))


def job_id_of(key: str, version_id: str) -> str:
    """The same for every event about one upload, and different for the next upload even of the same bytes."""
    return hashlib.sha256(f"{key}\n{version_id}".encode()).hexdigest()[:20]


def own_schema_key(key: str) -> str | None:
    """Where the schema of this input alone is, if S3 has room for that name."""
    beside = f"{key}.{SCHEMA_FILE}"
    return beside if len(beside.encode(errors="replace")) <= _S3_KEY_BYTES else None


def starts_job(key: str) -> bool:
    """Neither a schema nor the empty object that a console makes for a folder does."""
    name = key.rpartition("/")[2]
    owner = name.removesuffix(f".{SCHEMA_FILE}")
    return name not in (SCHEMA_FILE, "") and not (owner != name and known_extension(owner))


def drops_in(message: str, bucket: str) -> list[Drop]:
    """From an S3 event or the splitter's own continuation. S3's test event and other buckets' events hold none."""
    document = json.loads(message)
    if "resume" in document:
        return [Drop(**checked(document, "splitter message")["resume"])]
    drops = [
        Drop(unquote_plus(s3["object"]["key"]), s3["object"].get("versionId") or "", record["eventTime"])
        for record in document.get("Records", ())
        if record["eventName"].startswith("ObjectCreated") and (s3 := record["s3"])["bucket"]["name"] == bucket
    ]
    return [drop for drop in drops if starts_job(drop.key)]
