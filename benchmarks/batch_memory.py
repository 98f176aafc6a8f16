"""The splitter's peak memory and CPU time for manifests of growing length, each in a fresh process.

python -m benchmarks.batch_memory [--lines 100000 1000000] [--formats txt csv jsonl json]

The manifest, the table and the buckets are in moto, in the parent process. The chunks are counted and thrown away,
since moto takes quadratic time to fill a FIFO queue.
"""

import argparse
import json
import multiprocessing
import os
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from local.aws import MotoServer, account_environment
from local.function import LambdaContext
from local.pump import sqs_event
from local.resources import create_resources
from local.template import Template
from pagefacts.batch.splitting.splitter import Splitter
from pagefacts.batch.state.drops import Drop


class _CountingQueue:
    def __init__(self) -> None:
        self.entries = 0

    def send_message_batch(self, **call: Any) -> dict[str, Any]:
        self.entries += sum(len(json.loads(message["MessageBody"])["entries"]) for message in call["Entries"])
        return {}


def _manifest(extension: str, lines: int) -> str:
    urls = (f"https://www.shop{number % 200}.example/products/lamp-{number}" for number in range(lines))
    match extension:
        case "csv":
            return "sku,url\n" + "".join(f"L-{number},{url}\n" for number, url in enumerate(urls))
        case "jsonl":
            return "".join(json.dumps({"url": url}) + "\n" for url in urls)
        case "json":
            return json.dumps({"urls": list(urls)})
    return "\n".join(urls)


def _split(environment: dict[str, str], event: dict[str, Any]) -> tuple[int, float, float]:
    os.environ.update(environment)
    queue, started = _CountingQueue(), time.process_time()
    context = LambdaContext("splitter", "", 1024, time.monotonic() + 3600)
    replace(Splitter.from_environment(), sqs=queue).handle(event, context)
    # Not getrusage, whose peak a process inherits from its parent.
    peak_kib = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return queue.entries, int(peak_kib) / 1024, time.process_time() - started


def measure(extensions: list[str], lengths: list[int]) -> Iterator[str]:
    with MotoServer() as aws:
        template = Template.load(aws.url)
        create_resources(template)
        environment = template.environment("BatchSplitFunction") | account_environment(aws.url)
        for extension in extensions:
            for lines in lengths:
                key, body = f"{lines}.{extension}", _manifest(extension, lines)
                stored = aws.client("s3").put_object(Bucket=template.name("DropBucket"), Key=key, Body=body)
                message = Drop(key, stored["VersionId"], "").to_message()
                received = {"MessageId": key, "ReceiptHandle": "", "MD5OfBody": "", "Body": message}
                event = sqs_event([received], template.arn("DropQueue"))
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    queued, peak, seconds = pool.apply(_split, (environment, event))
                if queued != lines:
                    raise AssertionError(f"{queued} of the {lines} lines of {key} were queued.")
                yield f".{extension:6}{lines:>10,} lines {peak:6.0f} MiB {seconds:6.1f} s of CPU"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--formats", nargs="+", default=["txt", "csv", "jsonl", "json"])
    options = parser.parse_args()
    for row in measure(options.formats, options.lines):
        print(row, flush=True)
