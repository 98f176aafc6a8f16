"""A parse on trial, in a process of its own, since nothing can stop the parser in this one.

This file is also that process's program, so it imports nothing of pagefacts. The process is kept for the next
page, and ends with its parent.
"""

import atexit
import logging
import os
import subprocess
import sys
import threading
import time
import tracemalloc
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from selectolax.lexbor import LexborHTMLParser

_READY = b"ready\n"
_WATCH_SECONDS = 0.002
# After such a page the process holds memory that its parent is about to need.
_LARGE_BYTES = 8 * 1024 * 1024
# Otherwise glibc gives memory back after each page, and getting it again takes longer than the parse.
_KEEP_MEMORY = dict.fromkeys(("MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"), str(32 * 1024 * 1024))

# By process id, so that a forked child starts its own.
_idle: defaultdict[int, list[subprocess.Popen[bytes]]] = defaultdict(list)


def overrun_of(source: bytes, options: int, seconds: float, memory: int) -> str | None:
    """`time` or `memory`, if parsing takes more CPU seconds or bytes than given."""
    try:
        process = _take_idle() or _start()
    except OSError as error:
        logging.getLogger("pagefacts").warning("A page is parsed with no bound on its cost: %s", error)
        return None
    requests, verdicts = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    verdict = ""
    try:
        with suppress(OSError):
            requests.writelines([f"{len(source)} {options:d} {seconds} {memory}\n".encode(), source])
            requests.flush()
            verdict = verdicts.readline().decode().strip()
    finally:
        if verdict == "fits" and len(source) < _LARGE_BYTES:
            _idle[os.getpid()].append(process)
        else:
            _stop(process)
    # With no verdict, the system has killed it.
    return None if verdict == "fits" else verdict or "memory"


def _take_idle() -> subprocess.Popen[bytes] | None:
    with suppress(IndexError):
        while (process := _idle[os.getpid()].pop()).poll() is not None:
            _stop(process)
        return process
    return None


def _start() -> subprocess.Popen[bytes]:
    libraries = Path(sys.modules["selectolax"].__file__ or "").parents[1]
    process = subprocess.Popen(
        [sys.executable, "-S", "-P", __file__],
        env=os.environ | _KEEP_MEMORY | {"PYTHONPATH": str(libraries)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    if cast(IO[bytes], process.stdout).readline() != _READY:
        _stop(process)
        raise OSError(f"{sys.executable} could not start a process to try it in.")
    return process


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


@atexit.register
def _stop_idle() -> None:
    for process in _idle.pop(os.getpid(), []):
        _stop(process)


def _serve() -> None:
    os.write(sys.stdout.fileno(), _READY)
    while request := sys.stdin.buffer.readline():
        length, options, seconds, memory = request.split()
        verdict = _verdict_on(sys.stdin.buffer.read(int(length)), int(options), float(seconds), int(memory))
        os.write(sys.stdout.fileno(), f"{verdict}\n".encode())
        if verdict != "fits":
            os._exit(1)


def _verdict_on(source: bytes, options: int, seconds: float, memory: int) -> str:
    """Lexbor allocates through Python, so tracemalloc sees all of it."""
    tracemalloc.start()
    tracemalloc.reset_peak()
    give_up_at = time.process_time() + seconds
    parsing = threading.Thread(target=LexborHTMLParser, args=[source], kwargs={"options": options})
    parsing.start()
    while True:
        parsing.join(_WATCH_SECONDS)
        has_ended = not parsing.is_alive()
        if tracemalloc.get_traced_memory()[1] > memory:
            return "memory"
        if has_ended or time.process_time() > give_up_at:
            return "fits" if has_ended else "time"


if __name__ == "__main__":
    _serve()
