"""Peak memory and CPU time of the splitter, the summary, the diff and the worker on large inputs, each alone.

python -m benchmarks.batch_memory [--lines 100000 1000000] [--formats txt csv jsonl json] [--pages 4]

The manifest, the table and the buckets are in moto, in the parent process. The chunks are counted and thrown away,
since moto takes quadratic time to fill a FIFO queue.
"""

import argparse
import json
import multiprocessing
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.speed.inputs import with_records
from local.aws import MotoServer, account_environment
from local.function import LambdaContext
from local.pump import sqs_event
from local.resources import create_resources
from local.template import Template
from pagefacts import extract_with_schema
from pagefacts.batch.splitting.splitter import Splitter
from pagefacts.batch.state.drops import Drop
from pagefacts.batch.state.summary import summary_text
from pagefacts.batch.working.worker import Worker
from pagefacts.changes import changes_between
from tests.support.batch import CHUNKS, Stack
from tests.support.servers import Site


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
    return queue.entries, _peak_mib(), time.process_time() - started


def _peak_mib() -> float:
    """Not getrusage, whose peak a process inherits from its parent."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def _apart(work: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def _summarise(sites: int) -> str:
    counts = {"source:cache": 1, "empty": 0, "asked:name": 1, "filled:name": 1.0, "asked:price": 1, "filled:price": 1.0}
    starts, started = range(0, sites, 50), time.process_time()
    tallies = (json.dumps({f"shop{n}.example": counts for n in range(start, start + 50)}).encode() for start in starts)
    for _ in summary_text({"version": 1}, tallies):
        pass
    seconds = time.process_time() - started
    return f"summary{sites:>10,} sites {_peak_mib():6.0f} MiB {seconds:6.1f} s of CPU"


def _compare(pages: int) -> str:
    def results(dearer: int) -> Iterator[dict[str, Any]]:
        for number in range(pages):
            data = {"name": f"Lamp {number}", "price": number + dearer * (number % 100 == 0)}
            yield {"url": f"https://www.shop{number % 200}.example/products/lamp-{number}", "data": data}

    started = time.process_time()
    if (changed := sum(1 for _ in changes_between(results(0), results(1), []))) != pages // 100:
        raise AssertionError(f"{changed} of the {pages} pages changed.")
    return f"diff   {pages:>10,} pages {_peak_mib():6.0f} MiB {time.process_time() - started:6.1f} s of CPU"


def _work(event: dict[str, Any]) -> tuple[float, float]:
    Worker.from_environment().handle(event, LambdaContext("worker", "", 1024, time.monotonic() + 3600))
    return _peak_mib(), time.process_time()


def measure_worker(pages: int, *, with_plan: bool) -> str:
    """One chunk of 19 MB lists."""
    html, schema = with_records(144_000)
    plan = {"plan": extract_with_schema(*with_records(30), url="https://shop.example/").selectors} if with_plan else {}
    with MotoServer() as aws, Site({"/": html}) as site:
        aws.reset()
        os.environ.update(account_environment(aws.url))
        stack = Stack(aws)
        stack.split("job.json", {"schema": schema, **plan, "urls": [site.url(f"/?{n}") for n in range(pages)]})
        event = sqs_event([stack.receive(CHUNKS)], stack.template.arn(CHUNKS))
        # Before the process starts, since the allocator reads its setting only then.
        os.environ.update(stack.template.environment("BatchWorkFunction") | account_environment(aws.url))
        peak, seconds = _apart(_work, event)
        if (read := stack.jobs.progress("job.json")["succeeded"]) != pages:
            raise AssertionError(f"{read} of the {pages} pages were read.")
    how = "with a plan" if with_plan else "learned"
    return f"worker {pages:>10,} pages {peak:6.0f} MiB {seconds:6.1f} s of CPU, {how}"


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
                received["Attributes"] = {"ApproximateReceiveCount": "1"}
                event = sqs_event([received], template.arn("DropQueue"))
                queued, peak, seconds = _apart(_split, environment, event)
                if queued != lines:
                    raise AssertionError(f"{queued} of the {lines} lines of {key} were queued.")
                yield f".{extension:6}{lines:>10,} lines {peak:6.0f} MiB {seconds:6.1f} s of CPU"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--formats", nargs="+", default=["txt", "csv", "jsonl", "json"])
    parser.add_argument("--pages", type=int, default=4)
    options = parser.parse_args()
    for row in measure(options.formats, options.lines):
        print(row, flush=True)
    for sites in options.lines:
        print(_apart(_summarise, sites), flush=True)
        print(_apart(_compare, sites), flush=True)
    for with_plan in (True, False):
        print(measure_worker(options.pages, with_plan=with_plan), flush=True)
