"""Runs one job through the real handlers while things go wrong, and checks every line of its results.

python -m benchmarks.batch_chaos [--urls 10000] [--sites 20] [--seed 1] [--follow]

With --follow the manifest names one list, and the URLs are the pages of its records.
"""

import argparse
import json
import logging
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.batch_sites import LINKS_A_LIST, LIST_SCHEMA, SCHEMA, Shops, record_of
from local.aws import MotoServer
from local.function import Sandbox
from local.pump import Pump
from local.resources import create_resources
from local.template import QueueSource, Template
from pagefacts.batch.state.aws import Table
from pagefacts.batch.state.jobs import JobStore

KEY = "chaos/urls.json"
_MOST_PAGES = 1000
_SECONDS_OF_A_JOIN = 0.3
_ERROR_OF = {404: "page_gone", 500: "fetch_failed"}


@dataclass(frozen=True)
class Chaos:
    """Each share is of deliveries, of DynamoDB calls or of pages. The seed fixes the pages and the draws."""

    seed: int = 1
    killed: float = 0.1
    doubled: float = 0.2
    throttled: float = 0.1
    failing: float = 0.05
    failing_statuses: tuple[int, ...] = (404, 500)
    flaky: float = 0.02
    happened: Counter[str] = field(default_factory=Counter)

    def statuses(self, urls: int) -> dict[int, tuple[int, ...]]:
        failing, flaky = round(urls * self.failing), round(urls * self.flaky)
        chosen = random.Random(self.seed).sample(range(1, urls + 1), failing + flaky)
        lasting = {n: (self.failing_statuses[n % len(self.failing_statuses)],) for n in chosen[:failing]}
        return {**lasting, **dict.fromkeys(chosen[failing:], (503, 200))}


class _ThrottlingMoto(MotoServer):
    def __init__(self, chaos: Chaos) -> None:
        super().__init__()
        self._chaos, self._random = chaos, random.Random(chaos.seed)

    def answer(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        service, _, operation = environ.get("HTTP_X_AMZ_TARGET", "").partition(".")
        if not service.startswith("DynamoDB") or self._random.random() >= self._chaos.throttled:
            return super().answer(environ, start_response)
        self._chaos.happened["DynamoDB calls throttled"] += 1
        error: dict[str, Any] = {"__type": "ProvisionedThroughputExceededException", "message": "Slow down."}
        if operation == "TransactWriteItems":
            reasons = [{"Code": "None"}, {"Code": "ThrottlingError"}]
            error |= {"__type": "TransactionCanceledException", "CancellationReasons": reasons}
        start_response("400 Bad Request", [("Content-Type", "application/x-amz-json-1.0")])
        return [json.dumps(error).encode()]


class _ChaosPump(Pump):
    """Kills a worker as it asks for one of its pages, and gives a message to two sandboxes at the same moment."""

    def __init__(self, template: Template, source: QueueSource, chaos: Chaos, shops: Shops, log_path: str) -> None:
        super().__init__(template, source, {}, log_path)
        self._chaos, self._shops, self._log_path = chaos, shops, log_path
        self._deliveries: Counter[str] = Counter()
        self._twins: dict[Sandbox, Sandbox] = {}

    def __exit__(self, *details: object) -> None:
        super().__exit__(*details)
        for twin in self._twins.values():
            twin.kill()

    def invoke(self, sandbox: Sandbox, event: dict[str, Any]) -> Any:
        chunk = json.loads(event["Records"][0]["body"])
        if "entries" not in chunk:
            # The splitter's messages are few, so every one is repeated.
            return self._invoke_twice(sandbox, event)
        self._chaos.happened["chunk deliveries"] += 1
        name = f"{chunk.get('stage', '')}{chunk['chunk']}"
        self._deliveries[name] += 1
        # Each delivery has its own draws, which the order of the threads cannot change.
        draw = random.Random(f"{self._chaos.seed} {name} {self._deliveries[name]}")
        is_doubled, is_killed = draw.random() < self._chaos.doubled, draw.random() < self._chaos.killed
        fatal_url = draw.choice(chunk["entries"])["request"].get("url")
        # A join asks for no page, so it is killed by the clock.
        timer = threading.Timer(draw.uniform(0, _SECONDS_OF_A_JOIN), self._kill, [sandbox])
        if is_killed and fatal_url is None:
            timer.start()
        elif is_killed:
            self._shops.on_request[fatal_url] = lambda: self._kill(sandbox)
        self._chaos.happened["chunk deliveries doubled"] += is_doubled
        try:
            return self._invoke_twice(sandbox, event) if is_doubled else sandbox.invoke(event)
        finally:
            timer.cancel()
            self._shops.on_request.pop(fatal_url, None)

    def _invoke_twice(self, sandbox: Sandbox, event: dict[str, Any]) -> Any:
        twin = self._twins.setdefault(sandbox, Sandbox(sandbox.function, self._log_path))
        with ThreadPoolExecutor(1) as pool:
            pool.submit(twin.invoke, event)
            return sandbox.invoke(event)

    def _kill(self, sandbox: Sandbox) -> None:
        self._chaos.happened["workers killed"] += 1
        sandbox.kill()


def run(urls: int, sites: int, chaos: Chaos, seconds: float, workers: int = 3, follow: bool = False) -> dict[str, Any]:
    """The figures of the run; `problems` is empty if the results are exactly right."""
    with ExitStack() as running:
        shops = running.enter_context(Shops(sites, chaos.statuses(urls), urls))
        aws = running.enter_context(_ThrottlingMoto(chaos))
        # Every moto server in a process shares one account.
        aws.reset()
        template = Template.load(aws.url, parameters={"AllowHosts": ",".join(shops.hosts), "BatchWorkers": workers})
        create_resources(template)
        log_path = str(Path(running.enter_context(tempfile.TemporaryDirectory()), "metrics.log"))
        s3, jobs = aws.client("s3"), JobStore(Table(template.name("JobsTable"), aws.client("dynamodb")))
        manifest: dict[str, Any] = {"schema": SCHEMA, "urls": [shops.url(number) for number in range(1, urls + 1)]}
        if follow:
            starts = [shops.list_url(first) for first in range(1, urls + 1, LINKS_A_LIST * _MOST_PAGES)]
            manifest = {"schema": LIST_SCHEMA, "follow": SCHEMA, "maxPages": _MOST_PAGES, "urls": starts}
        s3.put_object(Bucket=template.name("DropBucket"), Key=KEY, Body=json.dumps(manifest))
        started = time.monotonic()
        for source in template.queue_sources():
            running.enter_context(_ChaosPump(template, source, chaos, shops, log_path))
        while not (job := jobs.progress(KEY)) or job["state"] == "running":
            if time.monotonic() - started > seconds:
                raise TimeoutError(f"The job has not finished after {seconds} s: {job}")
            time.sleep(1 + urls / 2500)
        elapsed = time.monotonic() - started
        lines, summary = _results(s3, template.name("ResultsBucket"))
        return {
            "urls": urls,
            "lines": len(lines),
            "problems": (_problems_of_details if follow else _problems)(urls, shops, lines, summary, job),
            "details": summary.get("details"),
            **{name: summary[name] for name in ("succeeded", "failed", "bySource", "byError")},
            **chaos.happened,
            "page requests": shops.requests.total(),
            "seconds": round(elapsed),
        }


def _results(s3: Any, bucket: str) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    pages = s3.get_paginator("list_objects_v2").paginate(Bucket=bucket)
    keys = [found["Key"] for page in pages for found in page["Contents"]]
    files = {key: s3.get_object(Bucket=bucket, Key=key)["Body"].read() for key in keys}
    [summary] = [json.loads(text) for key, text in files.items() if key.endswith("/summary.json")]
    parts = [text for key, text in files.items() if "/part-" in key]
    return [json.loads(line) for part in parts for line in part.splitlines()], summary


def _problems(
    urls: int, shops: Shops, lines: list[dict[str, Any]], summary: dict[str, Any], job: dict[str, Any]
) -> list[str]:
    seen = Counter(line["line"] for line in lines)
    problems = [f"line {number} came {seen[number]} times" for number in range(1, urls + 1) if seen[number] != 1]
    for line in lines:
        expected = _ERROR_OF.get(shops.statuses.get(line["line"], (200,))[-1]) or record_of(line["line"])
        if (got := line["error"]["code"] if "error" in line else line["data"]) != expected:
            problems.append(f"line {line['line']} is {got}, not {expected}")
    errors = Counter(line["error"]["code"] for line in lines if "error" in line)
    counts = {"state": "complete", "total": urls, "succeeded": len(lines) - errors.total(), "failed": errors.total()}
    sources = Counter(line["source"] for line in lines if "error" not in line)
    by_site = Counter(line["url"].split("/")[2].partition(":")[0] for line in lines)
    told = summary | {"sites": {site: figures["total"] for site, figures in summary["sites"].items()}}
    for name, counted in {**counts, "byError": errors, "bySource": sources, "sites": by_site}.items():
        if told[name] != counted:
            problems.append(f"the summary's {name} is {told[name]}, not {counted}")
    return problems + [f"the job's {name} is {job[name]}" for name in counts if job[name] != counts[name]]


def _problems_of_details(
    urls: int, shops: Shops, lines: list[dict[str, Any]], summary: dict[str, Any], job: dict[str, Any]
) -> list[str]:
    firsts, problems = range(1, urls + 1, LINKS_A_LIST), []
    by_url = {line["url"]: line for line in lines}
    if len(lines) != len(firsts) or by_url.keys() != set(map(shops.list_url, firsts)):
        return [f"{len(lines)} lines for {len(by_url)} list pages, not {len(firsts)}"]
    errors = {number: code for number in shops.statuses if (code := _ERROR_OF.get(shops.statuses[number][-1]))}
    for first in firsts:
        line, numbers = by_url[shops.list_url(first)], shops.listed(first)
        records = [{"url": shops.url(n)} | (dict.fromkeys(SCHEMA) if n in errors else record_of(n)) for n in numbers]
        issues = [(str(place), errors[number]) for place, number in enumerate(numbers) if number in errors]
        if (
            line.get("data") != records
            or [(each["path"], each["code"]) for each in line["issues"] if "code" in each] != issues
        ):
            problems.append(f"the list from {first} is wrong")
    details = {"total": urls, "succeeded": urls - len(errors), "failed": len(errors)}
    if (job["details"], summary["details"]) != (details, details | {"byError": Counter(errors.values())}):
        problems.append(f"the details are counted as {job['details']} and {summary['details']}, not {details}")
    counts = {"state": "complete", "total": len(firsts), "succeeded": len(firsts)}
    return problems + [f"{name} is wrong" for name in counts if not job[name] == summary[name] == counts[name]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--urls", type=int, default=10_000)
    parser.add_argument("--sites", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=1800, help="when to give up")
    parser.add_argument("--follow", action="store_true")
    options = parser.parse_args()
    logging.getLogger("local.pump").setLevel(logging.ERROR)
    report = run(options.urls, options.sites, Chaos(options.seed), options.seconds, follow=options.follow)
    print(json.dumps(report, indent=2))
    sys.exit(bool(report["problems"]))
