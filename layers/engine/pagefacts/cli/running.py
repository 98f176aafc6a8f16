"""Takes the inputs through the work and out to the writer."""

import argparse
import re
import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple

from pagefacts.cli import parallel
from pagefacts.cli.flags import given_options
from pagefacts.cli.inputs import Input, read_inputs
from pagefacts.cli.options import refuse_together
from pagefacts.cli.output import Writer, open_writer
from pagefacts.cli.rows import Sheet
from pagefacts.cli.terminal import progress, say
from pagefacts.cli.work import Outcome, PageWork
from pagefacts.crawling.crawl import INTERRUPTED
from pagefacts.crawling.pace import PAGES_AT_ONCE
from pagefacts.crawling.sitemaps import Sitemaps
from pagefacts.crawling.threads import in_threads
from pagefacts.errors import PagefactsError
from pagefacts.options import Narrowing


class Inputs(NamedTuple):
    given: list[Input]
    many: bool
    narrowing: Narrowing

    @property
    def are_fetched(self) -> bool:
        return any(given.is_url or given.feed for given in self.given)


def inputs_of(args: argparse.Namespace) -> Inputs:
    _check_flags(args)
    narrowing = Narrowing.among(given_options(args, Narrowing))
    inputs, many = read_inputs(args.inputs)
    if not inputs:
        say(f"pagefacts: {', '.join(args.inputs)} lists no pages.")
    return Inputs(inputs, many, narrowing)


def run_inputs(args: argparse.Namespace, work: PageWork, named: Inputs, sheet: Sheet) -> int:
    inputs, many, narrowing = named
    fetches = work.finds_pages or named.are_fetched
    work.at_once = args.concurrency or (PAGES_AT_ONCE if fetches or args.endpoint else parallel.cores())
    check_settings(work, named)
    work.prepare(inputs)
    # Results that stream to the terminal are their own progress, and a bar would be drawn over them.
    streams_to_terminal = sys.stdout.isatty() and args.format not in (None, "table") and not work.finds_pages
    has_bar = (many or fetches) and not (streams_to_terminal or getattr(args, "explain", False))
    with closing(_Output(args, sheet, many)) as output:
        try:
            with (
                progress(len(inputs), "Reading", wanted=has_bar) as work.advance,
                closing(_outcomes(work, inputs, narrowing, output)) as outcomes,
            ):
                for given, outcome in outcomes:
                    work.forget(given)
                    output.write(given, outcome)
                    work.advance()
        except KeyboardInterrupt:
            for given, outcome in work.interrupt():
                output.write(given, outcome)
            output.name_unread(inputs)
            raise
    work.finish()
    return int(output.has_failures)


class _Output:
    """One URL gives one result, unless it turns out to be a sitemap. So the writer opens when that is known."""

    def __init__(self, args: argparse.Namespace, sheet: Sheet, many: bool) -> None:
        self._open = partial(open_writer, args.format, stream=sys.stdout, sheet=sheet)
        self._names_files = many and bool(args.base_url)
        self._stack = ExitStack()
        self._writer: Writer | None = None
        self._written: set[int] = set()
        self.has_failures = False
        if many:
            self.expect_many()

    def expect_many(self) -> None:
        self._writer = self._writer or self._stack.enter_context(self._open(many=True))

    def write(self, given: Input, outcome: Outcome) -> None:
        if outcome.considered is not None:
            from pagefacts.cli.explain import print_explanation

            print_explanation(given.shown, outcome.considered)
        self._writer = self._writer or self._stack.enter_context(self._open(many=False))
        # Saved pages that share one --base-url could not otherwise be told apart.
        named = {"file": given.name} if self._names_files and not given.is_url else {}
        self._writer.write(named | outcome.result)
        self.tick_off(given)
        self.has_failures |= "error" in outcome.result or any(
            "code" in each for each in outcome.result.get("issues", ())
        )

    def tick_off(self, given: Input) -> None:
        if not given.listed_by:
            self._written.add(id(given))

    def name_unread(self, inputs: Sequence[Input]) -> None:
        """Or the output would pass for a whole run's, and `diff` would call their records removed."""
        for given in inputs if self._writer else ():
            if id(given) not in self._written:
                self.write(given, Outcome({"url": given.shown, "error": INTERRUPTED}))

    def close(self) -> None:
        self._stack.close()


def _check_flags(args: argparse.Namespace) -> None:
    local_flags = ("--allow-host", "--cache-path", "--llm", "--explain")
    refuse_together(args, "--endpoint", local_flags, "the stack does the work, with its own settings")
    if args.base_url and not re.match(r"(https?://[^/\s]|file:///)", args.base_url, re.IGNORECASE):
        raise PagefactsError("invalid_url", f"--base-url must start with https:// or http://, not {args.base_url!r}.")


def check_settings(work: PageWork, inputs: Inputs) -> None:
    """A bad setting is said once and before any output, not once for each input."""
    work.engine()
    if (work.finds_pages or inputs.are_fetched) and not work.endpoint:
        from pagefacts.fetch import FetchPolicy

        FetchPolicy.from_environment(work.environ)


def _outcomes(
    work: PageWork, inputs: Sequence[Input], narrowing: Narrowing, output: _Output
) -> Generator[tuple[Input, Outcome], None, None]:
    sitemaps, is_narrowing_idle = Sitemaps(narrowing), narrowing != Narrowing()
    for given, outcome in _each(work, inputs):
        if not outcome.feed:
            if is_narrowing_idle and "error" not in outcome.result:
                say(f"pagefacts: --match, --since and --limit narrow sitemaps and feeds, and {given.shown} is neither.")
                is_narrowing_idle = False
            yield given, outcome
            continue
        output.expect_many()
        work.forget(given)
        work.advance(0, more=-1)
        is_narrowing_idle, is_empty = False, True
        for page, page_outcome in _each(work, work.pages_listed_by(given, outcome.feed, sitemaps)):
            is_empty = False
            yield page, page_outcome
        output.tick_off(given)
        if is_empty and not sitemaps.is_full:
            say(f"pagefacts: {given.shown} lists no pages{'' if narrowing == Narrowing() else ' that were asked for'}.")


def _each(work: PageWork, inputs: Iterable[Input]) -> Iterator[tuple[Input, Outcome]]:
    waiting = iter(inputs)
    while work.goes_alone and (given := next(waiting, None)):
        yield given, work.alone(given)
    # Pages that are found take turns at their hosts, which only the threads of one process can agree on.
    if isinstance(inputs, Sequence) and not work.finds_pages and not any(given.feed for given in inputs):
        yield from parallel.in_order(work, list(waiting), work.at_once)
    else:
        yield from in_threads(work, waiting, work.at_once)
