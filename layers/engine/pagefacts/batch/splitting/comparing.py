"""A job's `changes-*.jsonl`: its results against those of its key's previous complete job."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, islice

from pagefacts.batch.formats import Json, encode, stamped
from pagefacts.batch.state.drops import SUMMARY_FILE
from pagefacts.batch.state.jobs import Job
from pagefacts.batch.state.ledger import Ledger
from pagefacts.batch.state.parts import results_of
from pagefacts.changes import changes_between, counted
from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError

CHANGES_A_FILE = 10_000
_SHARE_FOR_READING = 0.7
TOO_LARGE = "The jobs are too large to compare here. Save their results, and use `pagefacts diff`."


def compare(ledger: Ledger, job: Job, keys: list[str], deadline: Deadline) -> Json | None:
    """The counts, or None for a key's first job. Raises what keeps the two from being compared."""
    files = ledger.files
    if (earlier := ledger.jobs.baseline(job)) is None:
        return None
    if earlier.results_bucket != files.results_bucket or not files.exists(files.result(earlier.drop, SUMMARY_FILE)):
        raise PagefactsError("page_gone", f"The results of the previous job, {earlier.id}, are gone.")
    reading = deadline.within(deadline.remaining * _SHARE_FOR_READING)

    def results(of: Job) -> Iterator[Json]:
        for result in results_of(files.s3, of):
            if reading.passed:
                raise PagefactsError("timeout", TOO_LARGE)
            yield result

    counts: Counter[str] = Counter()
    changes = counted(changes_between(results(earlier), results(job), keys), counts)
    # The first file is written even if it is empty, which says that nothing changed.
    for number in count(1):
        if not (first := list(islice(changes, 1))) and number > 1:
            break
        lines = (encode(stamped(change)) + "\n" for change in chain(first, islice(changes, CHANGES_A_FILE - 1)))
        if not files.put_once(files.result(job.drop, f"changes-{number:04}.jsonl"), lines):
            # Another delivery wrote the same lines. They still count.
            for _ in lines:
                pass
    return {"against": earlier.id, **counts}
