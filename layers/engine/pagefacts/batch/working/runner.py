"""Runs a chunk's pages, several at once, until they are all done or it is better to stop."""

import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from pagefacts.api.metrics import Tally
from pagefacts.batch.state.progress import Progress, Walk
from pagefacts.batch.working.attempts import PAGE_SECONDS, Attempts, Later, Outcome
from pagefacts.batch.working.pages import Answer
from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.records.walking.walked import pages_of

# A longer wait is cheaper on the queue than in a running function, and frees the worker for other sites.
_LONGEST_SLEEP_SECONDS = 3.0
_SECONDS_TO_WRAP_UP = 30
_FAULT = {"code": "internal_error", "detail": "This page met a bug in pagefacts. The worker's log has the traceback."}


class Runner:
    """Threads only make attempts; the progress is changed, and saved, by the thread that calls `run`."""

    def __init__(self, progress: Progress, attempts: Attempts, metrics: Tally) -> None:
        self._progress = progress
        self._attempts = attempts
        self._metrics = metrics
        self._running: dict[Future[Outcome], Walk] = {}
        self._trouble: BaseException | None = None
        self.has_worked = False

    def run(self, at_once: int, deadline: Deadline) -> None:
        with ThreadPoolExecutor(at_once) as pool:
            while True:
                can_start = not self._trouble and deadline.remaining > PAGE_SECONDS + _SECONDS_TO_WRAP_UP
                has_room = len(self._running) < (1 if self._goes_singly() else at_once)
                walk = self._soonest() if can_start and has_room else None
                pause = walk.not_before - time.time() if walk else None
                if walk and pause is not None and pause <= 0:
                    self._start(pool, walk)
                elif self._running:
                    self._collect_done(pause)
                elif pause is not None and pause <= _LONGEST_SLEEP_SECONDS:
                    time.sleep(pause)
                else:
                    break
        if self._trouble:
            raise self._trouble

    def _goes_singly(self) -> bool:
        """A page with examples goes first and alone, so that those after it find what it taught."""
        entries, under_way = self._progress.entries, self._running.values()
        return self._progress.careful or any(
            entries[walk.line].request.get("examples") for walk in under_way if walk.page_number == 1
        )

    def _soonest(self) -> Walk | None:
        busy = {walk.line for walk in self._running.values()}
        idle = (walk for walk in self._progress.walks.values() if walk.line not in busy)
        return min(idle, key=lambda walk: walk.not_before, default=None)

    def _start(self, pool: ThreadPoolExecutor, walk: Walk) -> None:
        if self._progress.careful:
            self._progress.suspect = walk.line
            self._progress.save()
        self._running[pool.submit(self._attempts.make, self._progress.entries[walk.line], walk)] = walk

    def _collect_done(self, pause: float | None) -> None:
        """Apart from `run`, where a finished page's records would stay in memory during the next wait."""
        for future in wait(self._running, pause, FIRST_COMPLETED).done:
            self._collect(future)

    def _collect(self, future: Future[Outcome]) -> None:
        walk = self._running.pop(future)
        self._progress.suspect = None
        if trouble := future.exception():
            # Raised once the pages under way have been collected, so that they are not fetched again.
            self._trouble = trouble
            return
        match outcome := future.result():
            case Later(not_before, failed):
                walk.not_before, walk.failures = not_before, walk.failures + failed
            case Answer(result, response, following, remark, error):
                if result:
                    self._metrics.result(result)
                if error and response:
                    following = Walk(walk.line, walk.page_number + len(pages_of(response)), {"url": response["url"]})
                self._progress.record(walk, response, following)
                if remark:
                    self._progress.remark(walk, remark)
                if error and following:
                    self._metrics.error(error)
                    self._progress.record(following, {"error": error.to_dict()})
            case PagefactsError():
                self._metrics.error(outcome)
                self._progress.record(walk, {"error": outcome.to_dict()})
            case _:
                self._metrics.fault()
                self._progress.record(walk, {"error": _FAULT})
        self.has_worked |= not isinstance(outcome, Later) or outcome.failed
