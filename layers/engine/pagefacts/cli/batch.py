"""`pagefacts batch`: submit a job to a deployed stack, follow it, and read its results."""

import argparse
import sys
from functools import partial
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any

from pagefacts.cli.diff import write_changes
from pagefacts.cli.inputs import read_json
from pagefacts.cli.output import add_format_option, open_writer
from pagefacts.cli.rows import Result
from pagefacts.cli.sheets import add_sheet_options, sheet_for
from pagefacts.cli.terminal import counted, progress, say, to_json
from pagefacts.errors import PagefactsError
from pagefacts.logins import without_login
from pagefacts.saved_results import page_of

if TYPE_CHECKING:
    from pagefacts.batch.client import BatchClient
    from pagefacts.batch.state.jobs import Job

_POLL_SECONDS = 1.0
_SECONDS_TO_START = 600


def add_commands(subparsers: Any) -> None:
    batch = subparsers.add_parser("batch", help="run many pages as a job on a deployed stack")
    commands = batch.add_subparsers(required=True, metavar="COMMAND")

    submit = commands.add_parser("submit", help="upload a manifest or a saved page, which starts a job")
    submit.add_argument(
        "file", type=Path, metavar="FILE", help=".txt, .csv, .tsv, .jsonl, .json, .xml, .html or .mhtml, or .gz of one"
    )
    submit.add_argument("--schema", metavar="JSON|FILE", help="this job's schema, stored as KEY.schema.json")
    submit.add_argument("--key", help="where it goes in the drop bucket (default: shops/shops.csv for shops.csv)")
    submit.add_argument("--base-url", type=without_login, metavar="URL", help="the address that a saved page came from")
    submit.set_defaults(run=_submit)

    status = commands.add_parser("status", help="print a job's progress, or its summary once it has finished")
    status.set_defaults(run=_status)

    results = commands.add_parser("results", help="print a job's result lines, in the manifest's order")
    results.add_argument("--format", choices=("jsonl", "csv"), help="default: jsonl")
    add_sheet_options(results)
    results.set_defaults(run=_results)

    changes = commands.add_parser("changes", help="print what changed since the previous job, given a diffKey")
    add_format_option(changes)
    changes.set_defaults(run=_changes)

    for command in (status, results, changes):
        command.add_argument("key", metavar="KEY", help="the input's key in the drop bucket")
        command.add_argument("--job", metavar="ID", help="an earlier job of that key (default: the newest)")
    for command in (submit, status, results, changes):
        command.add_argument("--wait", action="store_true", help="show a progress bar until the job has finished")
        command.add_argument("--stack", metavar="NAME", help="the CloudFormation stack (default: pagefacts)")


def _submit(args: argparse.Namespace) -> int:
    from pagefacts.batch.manifests import check_kind, is_saved_page, options_of
    from pagefacts.batch.state.drops import starts_job
    from pagefacts.schema import parse_schema

    key = args.key or f"{args.file.name.partition('.')[0]}/"
    key += args.file.name if key.endswith("/") else ""
    if not args.file.is_file():
        raise PagefactsError("invalid_request", f"There is no file {args.file}.")
    check_kind(key, partial(args.file.open, "rb"))
    if not starts_job(key):
        raise PagefactsError("invalid_request", "A schema.json starts no job. Submit a manifest, with --schema.")
    if args.base_url and not is_saved_page(key):
        raise PagefactsError("invalid_request", "--base-url is for a saved page; a manifest names its own URLs.")
    schema = read_json(args.schema, "--schema") if args.schema else None
    if args.schema:
        parse_schema(schema)
        if options_of(key, partial(args.file.open, "rb")).get("schema") not in (None, schema):
            say(f"{args.file} has its own `schema`, which is used in place of --schema.")
    stack = _connect(args)
    job_id = stack.submit(args.file, key, args.base_url, schema)
    say(f"Submitted s3://{stack.drop_bucket}/{key}.")
    if args.wait:
        return _report(stack, _finished(stack, _started(stack, job_id)))
    print(to_json({"key": key, "jobId": job_id}))
    return 0


def _status(args: argparse.Namespace) -> int:
    stack = _connect(args)
    return _report(stack, _chosen_job(stack, args))


def _results(args: argparse.Namespace) -> int:
    sheet, stack = sheet_for(args, None), _connect(args)
    job = _chosen_job(stack, args)
    name = args.format or ("csv" if sheet.rows or sheet.columns else "jsonl")
    has_rows = not sheet.rows
    with open_writer(name, stream=sys.stdout, many=True, sheet=sheet, lead=_leading_columns) as writer:
        for result in stack.results(job):
            writer.write(_with_a_row(result) if name == "csv" else result)
            has_rows = has_rows or sheet.spreads(result)
    if not has_rows:
        say(f"No record has an array `{sheet.rows}`, so --rows did nothing.")
    if job.state == "running":
        say("The job is still running, so these are not all of its results. Add --wait.")
    elif job.error:
        say(f"The job failed: {job.error['detail']}")
    return int(job.state != "complete" or job.failed > 0 or job.count("details_failed") > 0)


def _changes(args: argparse.Namespace) -> int:
    stack = _connect(args)
    job = _chosen_job(stack, args)
    if job.state != "complete":
        say(f"The job failed: {job.error['detail']}" if job.error else "The job is still running. Add --wait.")
        return 1
    if not (summary := stack.summary(job)).get("changes"):
        cause = "It is the key's first complete job." if "changes" in summary else "Its manifest has no `diffKey`."
        say(f"The job was compared with no other. {' '.join(summary['warnings']) or cause}")
        return 1
    write_changes(stack.changes(job), args.format)
    return 0


def _connect(args: argparse.Namespace) -> "BatchClient":
    from pagefacts.batch.client import BatchClient

    return BatchClient.of_stack(args.stack)


def _chosen_job(stack: "BatchClient", args: argparse.Namespace) -> "Job":
    key = args.key.removeprefix(f"s3://{stack.drop_bucket}/")
    job_id = args.job or stack.newest_job_id(key)
    if job_id is None:
        raise PagefactsError("invalid_request", f"{key} has no job, and is not in s3://{stack.drop_bucket}.")
    job = _started(stack, job_id) if args.wait and not args.job else stack.jobs.get(job_id)
    if job is None and not args.job:
        raise PagefactsError("invalid_request", f"The job of {key} has not started yet. Add --wait.")
    if job is None or job.drop.key != key:
        raise PagefactsError("invalid_request", f"{key} has no job {job_id}.")
    return _finished(stack, job) if args.wait else job


def _started(stack: "BatchClient", job_id: str) -> "Job":
    """Once the manifest has been read, and its length is known."""
    give_up_at = monotonic() + _SECONDS_TO_START
    with progress(None, "Reading the manifest"):
        while not (job := stack.jobs.get(job_id)) or (job.lines is None and job.state == "running"):
            if job is None and monotonic() > give_up_at:
                raise PagefactsError("timeout", f"Job {job_id} has not started. Look at the splitter's log.")
            sleep(_POLL_SECONDS)
    return job


def _finished(stack: "BatchClient", job: "Job") -> "Job":
    done, total = _extent(job)
    with progress(total, job.drop.key) as advance:
        advance(done)
        while job.state == "running":
            sleep(_POLL_SECONDS)
            job = stack.jobs.get(job.id) or job
            before, (done, total) = (done, total), _extent(job)
            advance(done - before[0], more=total - before[1])
    return job


def _extent(job: "Job") -> tuple[int, int]:
    """Sitemaps and lists add pages as the job runs."""
    told = job.to_dict()
    return told["linesDone"] + job.count("details_done"), (told["lines"] or 0) + (job.details or {}).get("total", 0)


def _report(stack: "BatchClient", job: "Job") -> int:
    document = job.to_dict() if job.state == "running" else job.to_dict() | stack.summary(job)
    print(to_json(document, indent=sys.stdout.isatty()))
    for warning in document.get("warnings", ()):
        say(warning)
    if job.error:
        say(f"The job failed: {job.error['detail']}")
    else:
        say(f"The job is {job.state}: {counted(job.succeeded, 'page')} read, {job.failed:,} failed.")
    if details := job.details:
        say(f"Of the records' own pages, {details['succeeded']:,} were read and {details['failed']:,} failed.")
    return int(job.state == "failed")


def _leading_columns(result: Result) -> dict[str, Any]:
    given = result.get("input", {})
    inputs = {f"input.{name}": cell for name, cell in given.items()} if isinstance(given, dict) else {"input": given}
    place = {"line": result["line"], "pageNumber": result["pageNumber"], "page": page_of(result)}
    return place | {"error": result.get("error", {}).get("code")} | inputs


def _with_a_row(result: Result) -> Result:
    """A page that failed or held nothing still has its row, so that no input line is missing from the table."""
    return result if result.get("data") or result.get("facts") else {**result, "data": {}}
