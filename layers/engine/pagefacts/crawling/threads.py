"""Work on many items at once, with the results in the items' order."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Done = TypeVar("Done")

AHEAD_PER_THREAD = 32
"""How far the others may run past a slow item. Their results wait in memory."""
_SECONDS_A_WAIT = 0.25


def in_threads(
    work: Callable[[Item], Done], items: Iterable[Item], threads: int
) -> Generator[tuple[Item, Done], None, None]:
    """Takes items only as it needs them. Unlike an executor's, its threads do not hold up Ctrl-C."""
    if threads <= 1:
        yield from ((item, work(item)) for item in items)
        return
    from concurrent.futures import Future, wait

    tasks: queue.SimpleQueue[tuple[Item, Future[Done]] | None] = queue.SimpleQueue()
    pending: deque[tuple[Item, Future[Done]]] = deque()

    def take_tasks() -> None:
        while task := tasks.get():
            item, future = task
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work(item))
                except BaseException as error:
                    future.set_exception(error)

    def first() -> tuple[Item, Done]:
        item, future = pending.popleft()
        # A signal that comes just before a wait begins is only seen when that wait ends.
        while not future.done():
            wait([future], _SECONDS_A_WAIT)
        return item, future.result()

    try:
        for number, item in enumerate(items):
            pending.append((item, Future()))
            tasks.put(pending[-1])
            if number < threads:
                threading.Thread(target=take_tasks, daemon=True).start()
            while pending and (pending[0][1].done() or len(pending) >= threads * AHEAD_PER_THREAD):
                yield first()
        while pending:
            yield first()
    finally:
        for _, future in pending:
            future.cancel()
        for _ in range(threads):
            tasks.put(None)
