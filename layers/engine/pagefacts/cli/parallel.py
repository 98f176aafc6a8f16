"""Many inputs over several processes, to use every core, with the results in input order."""

import os
import queue
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from pagefacts.crawling.threads import AHEAD_PER_THREAD, in_threads

Item = TypeVar("Item", contravariant=True)
Done = TypeVar("Done", covariant=True)

_ITEMS_WORTH_A_PROCESS = 16
"""Starting a process costs about as much as reading this many pages."""


class Work(Protocol[Item, Done]):
    """Picklable, safe between threads, and it returns its failures instead of raising them."""

    def __call__(self, item: Item, /) -> Done: ...

    def finish(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Work[Item, Done], items: Sequence[Item], concurrency: int) -> Iterator[tuple[Item, Done]]:
    threads = min(concurrency, len(items))
    if (processes := min(cores(), threads, len(items) // _ITEMS_WORTH_A_PROCESS)) <= 1:
        yield from in_threads(work, items, threads)
        return
    ahead = threads * AHEAD_PER_THREAD
    with _workers(work, threads, processes) as (tasks, results, crew):
        for task in enumerate(items[:ahead]):
            tasks.put(task)
        early: dict[int, Done] = {}
        for index in range(len(items)):
            while index not in early:
                early.update([_next_result(results, crew)])
            if index + ahead < len(items):
                tasks.put((index + ahead, items[index + ahead]))
            yield items[index], early.pop(index)
        for _ in range(threads):
            tasks.put(None)
        for worker in crew:
            worker.join()


def _next_result(results: Any, crew: Sequence[Any]) -> Any:
    while True:
        try:
            return results.get(timeout=0.2)
        except queue.Empty:
            if not all(worker.is_alive() for worker in crew):
                raise ChildProcessError("A worker died, perhaps out of memory. Try a lower --concurrency.") from None


@contextmanager
def _workers(work: Work[Item, Done], threads: int, processes: int) -> Iterator[tuple[Any, Any, Sequence[Any]]]:
    import multiprocessing

    # A forked child would share its parent's connections and SQLite locks.
    context = multiprocessing.get_context("spawn")
    tasks, results = context.Queue(), context.Queue()
    tasks.cancel_join_thread()
    shares = [len(range(index, threads, processes)) for index in range(processes)]
    crew = [context.Process(target=_run_process, args=(work, share, tasks, results), daemon=True) for share in shares]
    # The children inherit this, so that Ctrl-C is the parent's alone to handle.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for process in crew:
            process.start()
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield tasks, results, crew
    finally:
        for process in crew:
            process.terminate()


def _run_process(work: Work[Item, Done], threads: int, tasks: Any, results: Any) -> None:
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    _run_threads(work, threads, tasks, results)


def _run_threads(work: Work[Item, Done], threads: int, tasks: Any, results: Any) -> None:
    def take_tasks() -> None:
        for index, item in iter(tasks.get, None):
            results.put((index, work(item)))

    pool = [threading.Thread(target=take_tasks, daemon=True) for _ in range(threads)]
    for thread in pool:
        thread.start()
    for thread in pool:
        thread.join()
    work.finish()
