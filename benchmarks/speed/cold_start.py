"""A new process that loads the API's handler and gives one answer, beside one that only loads its tools."""

import json
import os
import subprocess
import sys

from benchmarks.speed.cases import Case
from benchmarks.speed.hits import PAGES_TO_SETTLE, another_page
from benchmarks.speed.pairs import Pair
from local.aws import MotoServer, account_environment
from local.resources import create_resources
from local.template import ROOT, Template

_BARE_HANDLER = """
import boto3
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
APIGatewayHttpResolver()
boto3.client("dynamodb")
"""
_API_HANDLER = """
import json, sys, types
from handler import handler
context = types.SimpleNamespace(
    function_name="api", invoked_function_arn="", memory_limit_in_mb=1769, aws_request_id="1",
    get_remaining_time_in_millis=lambda: 29_000,
)
print(json.loads(handler(json.load(sys.stdin), context)["body"]).get("cache"))
"""
_MOST_PAGES = 7


def measure(cases: list[Case], _repeats: int) -> list[Pair]:
    cached = Pair("Cold start to a cached answer", "A bare handler")
    learned = Pair("Cold start to a learned answer", "A cached one", "difference")
    with MotoServer() as aws:
        template = Template.load(aws.url)
        create_resources(template)
        environment = {**os.environ, **template.environment("ApiFunction"), **account_environment(aws.url)}
        # The first runs leave bytecode behind, as the layer's build does.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        _run(_BARE_HANDLER, "", environment)
        _answer(cases[0], 0, environment, cache=False)
        for case in cases[:: -(-len(cases) // _MOST_PAGES)]:
            answers = [_answer(case, number, environment) for number in range(PAGES_TO_SETTLE + 1)]
            first, last = answers[0], answers[-1]
            if (first[1], last[1]) in (("miss", "hit"), ("relearned", "hit")):
                cached.samples.append((case.name, last[0], _run(_BARE_HANDLER, "", environment)[0]))
                learned.samples.append((case.name, first[0], last[0]))
            else:
                cached.left_out["no plan was cached, or another page's answered"] += 1
    return [cached, learned]


def _answer(case: Case, number: int, environment: dict[str, str], cache: bool = True) -> tuple[float, str]:
    event = json.loads((ROOT / "events/api-records.json").read_bytes())
    body = {"html": another_page(case.html, number), "url": case.url, "schema": case.schema, "cache": cache}
    return _run(_API_HANDLER, json.dumps(event | {"body": json.dumps(body)}), environment)


def _run(code: str, stdin: str, environment: dict[str, str]) -> tuple[float, str]:
    """The process's CPU time up to its answer, and the last line of that answer. moto's time is not counted."""
    command = [sys.executable, "-c", code + "import time; print(time.process_time())"]
    output = subprocess.check_output(command, input=stdin, text=True, env=environment, cwd=ROOT / "functions/api")
    *_, answer, seconds = ["", *output.splitlines()]
    return float(seconds), answer
