"""Takes the inputs through the work and out to the writer."""

import argparse
import re
import sys
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace

from pagefacts.cli.inputs import Input, read_inputs
from pagefacts.cli.options import refuse_together
from pagefacts.cli.output import open_writer
from pagefacts.cli.parallel import cores, in_order
from pagefacts.cli.terminal import progress, say
from pagefacts.cli.work import Outcome, PageWork
from pagefacts.errors import PagefactsError

_URLS_AT_ONCE = 4


def run_inputs(args: argparse.Namespace, work: PageWork, paths: Sequence[str] = ()) -> int:
    _check_flags(args)
    inputs, many = read_inputs(args.inputs)
    if not inputs:
        say(f"pagefacts: {', '.join(args.inputs)} lists no pages.")
    has_urls = any(given.is_url for given in inputs)
    concurrency = args.concurrency or (_URLS_AT_ONCE if has_urls or args.endpoint else cores())
    _check_settings(work, fetches=has_urls and not args.endpoint)
    work.prepare(inputs)
    # Results that stream to the terminal are their own progress, and a bar would be drawn over them.
    streams_to_terminal = getattr(args, "explain", False) or (
        sys.stdout.isatty() and args.format not in (None, "table")
    )
    failed = False
    with (
        open_writer(args.format, stream=sys.stdout, many=many, paths=paths) as writer,
        closing(_outcomes(work, inputs, concurrency)) as outcomes,
        progress(len(inputs), "Reading", wanted=(many or has_urls) and not streams_to_terminal) as advance,
    ):
        for given, outcome in zip(inputs, outcomes, strict=True):
            if outcome.considered is not None:
                from pagefacts.cli.explain import print_explanation

                print_explanation(given.shown, outcome.considered)
            # Saved pages that share one --base-url could not otherwise be told apart.
            named = {"file": given.name} if many and args.base_url and not given.is_url else {}
            writer.write(named | outcome.result)
            failed |= "error" in outcome.result
            advance()
    return int(failed)


def _check_flags(args: argparse.Namespace) -> None:
    local_flags = ("--allow-host", "--cache-path", "--llm", "--explain")
    refuse_together(args, "--endpoint", local_flags, "the stack does the work, with its own settings")
    if args.base_url and not re.match(r"(https?://[^/\s]|file:///)", args.base_url, re.IGNORECASE):
        raise PagefactsError("invalid_url", f"--base-url must start with https:// or http://, not {args.base_url!r}.")


def _check_settings(work: PageWork, *, fetches: bool) -> None:
    """A bad setting is said once and before any output, not once for each input."""
    work.engine()
    if fetches:
        from pagefacts.fetch import FetchPolicy

        FetchPolicy.from_environment(work.environ)


def _outcomes(work: PageWork, inputs: Sequence[Input], concurrency: int) -> Generator[Outcome, None, None]:
    examples = work.options.get("examples")
    # Examples are values of the first page, and what a model teaches there need not be paid for on the others.
    if inputs and (work.engine().llm or examples):
        first = work(inputs[0])
        work.finish()
        yield first
        taught = {"examples": None, "plan": first.plan_to_carry} if examples else {}
        work, inputs = replace(work, options={**work.options, **taught}), inputs[1:]
    yield from in_order(work, inputs, concurrency)
