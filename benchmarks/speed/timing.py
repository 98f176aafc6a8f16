"""The CPU time of a call, with that of the process in which a large page is tried."""

import gc
import os
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

from pagefacts.page import trial

Work = Callable[[], Any]


def cpu_seconds(work: Work, clock: Callable[[], float] = time.thread_time) -> float:
    """By the thread's clock unless told, since NumPy's threads spin on after the learner has finished."""
    gc.collect(1)
    trials, started = _of_trials(), clock()
    work()
    return clock() - started + max(0.0, _of_trials() - trials)


def in_turns(works: Sequence[Work], repeats: int) -> list[float]:
    """The median of each. They take turns, so that a busy machine slows them alike."""
    rounds = [[cpu_seconds(work) for work in works] for _ in range(repeats)]
    return [median(times) for times in zip(*rounds, strict=True)]


def _of_trials() -> float:
    """Only Linux has a clock for another process, and it is numbered so."""
    processes = trial._idle[os.getpid()] if sys.platform == "linux" else []
    return sum(time.clock_gettime(~process.pid << 3 | 2) for process in processes)
