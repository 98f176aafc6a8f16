"""How time and memory grow with the input. Each input gets a process of its own, capped at 1 GB."""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from math import isnan, nan
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

from selectolax.lexbor import LexborHTMLParser

from benchmarks.speed import inputs
from benchmarks.speed.report import verdict
from benchmarks.speed.timing import cpu_seconds
from pagefacts import PagefactsError, SelectorCache, extract_with_schema

GROWTH_HEADINGS = (
    "Ten times the",
    "From",
    "Lexbor's parse, ms",
    "Learning, ms",
    "Cache hit, ms",
    "Added memory, MB",
    "Aim",
    "",
)
STALL_HEADINGS = ("Input", "Outcome", "CPU, s", "Peak memory, MB", "Aim", "")

# Two sizes of each, since a check that starts at some size makes a step, which one pair could miss.
_TENFOLD = (
    ("records", inputs.with_records, 200),
    ("records", inputs.with_records, 2_000),
    ("fields", inputs.with_fields, 5),
    ("fields", inputs.with_fields, 20),
    ("kilobytes", inputs.with_kilobytes, 150),
    ("kilobytes", inputs.with_kilobytes, 500),
)
_MOST_GROWTH = 12
_MOST_MEGABYTES = 400
_REFUSAL_SECONDS = 1
_API_SECONDS = 29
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
        floor, *steps = *_in_new_process(partial(_milliseconds, [small, large], repeats)), memory
        is_linear = all(after <= _MOST_GROWTH * before for before, after in steps)
        rows.append(
            [
                name,
                f"{size:,}",
                *(_step(*step) for step in (floor, *steps)),
                f"{_MOST_GROWTH} times",
                verdict(is_linear),
            ]
        )
    return rows


def _step(before: float, after: float) -> str:
    """A page whose plan was not kept has no hit to time, and one that was killed has no figure at all."""
    return "not measured" if isnan(before + after) else f"{before:.1f} to {after:.1f} ({after / before:.1f} times)"


def stall_rows() -> list[list[str]]:
    refusals = [_stall_row(*entry, "over_limit", _REFUSAL_SECONDS) for entry in inputs.OVER_A_LIMIT.items()]
    return refusals + [_stall_row(*entry, "answered", _API_SECONDS) for entry in inputs.UNDER_THE_LIMITS.items()]


def _stall_row(name: str, make: Callable[[], inputs.Input], outcome: str, seconds: float) -> list[str]:
    cost = _cost(make())
    met = cost.outcome == outcome and cost.seconds < seconds and cost.peak_megabytes < _MOST_MEGABYTES
    aim = f"{outcome}, {seconds} s, {_MOST_MEGABYTES} MB"
    return [name, cost.outcome, f"{cost.seconds:.2f}", f"{cost.peak_megabytes:.0f}", aim, verdict(met)]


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
    before, started, outcome = _peak_megabytes(), time.thread_time(), "answered"
    try:
        extract_with_schema(*given, url=_URL)
    except PagefactsError as error:
        outcome = error.code
    return Cost(outcome, time.thread_time() - started, _peak_megabytes() - before, _peak_megabytes())


def _milliseconds(sizes: list[inputs.Input], repeats: int) -> list[list[float]]:
    """Of the parse, learning and a hit, by size. The sizes take turns, so that a busy machine slows them alike."""
    with tempfile.TemporaryDirectory() as scratch:
        learners = [partial(extract_with_schema, *given, url=_URL) for given in sizes]
        hits = [partial(learn, cache=SelectorCache(Path(scratch, str(at)))) for at, learn in enumerate(learners)]
        are_hits = all([hit(), hit()][1].cache == "hit" for hit in hits)
        parses = [partial(LexborHTMLParser, html) for html, _ in sizes]
        return [
            _in_turns(parses, repeats),
            _in_turns(learners, repeats),
            _in_turns(hits, repeats) if are_hits else [nan] * len(sizes),
        ]


def _in_turns(works: Sequence[Callable[[], object]], repeats: int) -> list[float]:
    rounds = [[cpu_seconds(work, 1) for work in works] for _ in range(repeats)]
    return [1000 * median(times) for times in zip(*rounds, strict=True)]


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / inputs.MEGABYTE
