"""How time and memory grow with the input. Each input gets a process of its own, capped at 1 GB."""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from math import isnan, nan
from pathlib import Path
from typing import NamedTuple, TypeVar

from selectolax.lexbor import LexborHTMLParser

from benchmarks.speed import inputs
from benchmarks.speed.hits import Hit
from benchmarks.speed.timing import in_turns
from pagefacts import PagefactsError, extract_with_schema

GROWTH_HEADINGS = ("Ten times the", "From", "Lexbor's parse, ms", "Learning, ms", "Cache hit, ms", "Added memory, MB")
STALL_HEADINGS = ("Input", "Outcome", "CPU, s", "Peak memory, MB")

# Two sizes of each, since a check that starts at some size makes a step, which one pair could miss.
_TENFOLD = (
    ("records", inputs.with_records, 200),
    ("records", inputs.with_records, 2_000),
    ("fields", inputs.with_fields, 5),
    ("fields", inputs.with_fields, 20),
    ("kilobytes", inputs.with_kilobytes, 150),
    ("kilobytes", inputs.with_kilobytes, 500),
)
_URL = "https://shop.example/"


T = TypeVar("T")


class Cost(NamedTuple):
    outcome: str
    seconds: float = nan
    added_megabytes: float = nan
    peak_megabytes: float = nan


def tenfold_rows(repeats: int) -> list[list[str]]:
    rows = []
    for name, make, size in _TENFOLD:
        small, large = make(size), make(10 * size)
        # Below a megabyte, a process's memory shows only the allocator's rounding.
        memory = [max(_cost(given).added_megabytes, 1) for given in (small, large)]
        steps = [*_in_new_process(partial(_milliseconds, [small, large], repeats)), memory]
        rows.append([name, f"{size:,}", *(_step(*step) for step in steps)])
    return rows


def hit_seconds(sizes: list[inputs.Input], repeats: int) -> list[float] | None:
    """Apart from moto and the peers, whose objects each garbage collection of a large hit would go over too."""
    return _in_new_process(partial(_hit_seconds, sizes, repeats))


def _hit_seconds(sizes: list[inputs.Input], repeats: int) -> list[float] | None:
    with tempfile.TemporaryDirectory() as scratch:
        hits = [Hit(*given, _URL, Path(scratch, str(at)), repeats) for at, given in enumerate(sizes)]
        return in_turns(hits, repeats) if all(hit.result for hit in hits) else None


def _step(before: float, after: float) -> str:
    """A page whose plan was not kept has no hit to time, and one that was killed has no figure at all."""
    return "not measured" if isnan(before + after) else f"{before:.1f} to {after:.1f} ({after / before:.1f} times)"


def stall_rows() -> list[list[str]]:
    costs = {name: _cost(make()) for name, make in (inputs.OVER_A_LIMIT | inputs.UNDER_THE_LIMITS).items()}
    return [[name, cost.outcome, f"{cost.seconds:.2f}", f"{cost.peak_megabytes:.0f}"] for name, cost in costs.items()]


def _cost(given: inputs.Input) -> Cost:
    try:
        return _in_new_process(partial(_learn_once, given))
    except BrokenProcessPool:
        return Cost("killed")
    except Exception as error:
        return Cost(f"raised {type(error).__name__}")


def _in_new_process(work: Callable[[], T]) -> T:
    # A process inherits its parent's peak memory, so each is forked from a server that has loaded next to nothing.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([])
    with ProcessPoolExecutor(1, context, _set_up) as pool:
        return pool.submit(work).result()


def _set_up() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    extract_with_schema(*inputs.with_records(5), url=_URL)


def _learn_once(given: inputs.Input) -> Cost:
    before, started, outcome = _peak_megabytes(), _cpu_seconds(), "answered"
    try:
        extract_with_schema(*given, url=_URL)
    except PagefactsError as error:
        outcome = error.code
    return Cost(outcome, _cpu_seconds() - started, _peak_megabytes() - before, _peak_megabytes())


def _milliseconds(sizes: list[inputs.Input], repeats: int) -> list[list[float]]:
    """Of the parse, learning and a hit, by size."""
    parses = [partial(LexborHTMLParser, html) for html, _ in sizes]
    learners = [partial(extract_with_schema, *given, url=_URL) for given in sizes]
    rows = [in_turns(parses, repeats), in_turns(learners, repeats), _hit_seconds(sizes, repeats) or [nan] * len(sizes)]
    return [[1000 * seconds for seconds in row] for row in rows]


def _cpu_seconds() -> float:
    """With that of a trial which was stopped."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.thread_time() + children.ru_utime + children.ru_stime


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / inputs.MEGABYTE
