"""The CPU time of a call: the median of some runs."""

import gc
import time
from collections.abc import Callable
from statistics import median
from typing import Any


def cpu_seconds(work: Callable[[], Any], repeats: int) -> float:
    """By the thread's clock: under a CPU limit, the process's moves in steps of milliseconds."""
    times = []
    for _ in range(repeats):
        gc.collect(1)
        started = time.thread_time()
        work()
        times.append(time.thread_time() - started)
    return median(times)
