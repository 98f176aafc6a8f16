"""A job's result lines, read back from its parts in the manifest's order."""

import heapq
import json
import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

from pagefacts.batch.formats import Json, checked
from pagefacts.batch.state.jobs import Job

_PARTS_AT_ONCE = 16


def results_of(s3: Any, job: Job) -> Iterator[Json]:
    """A part is named for its first line, so only parts that overlap are held."""
    held: list[tuple[tuple[int, int], Json]] = []
    for results in filter(None, files_of(s3, job, "part-")):
        while held and held[0][0] < _place_of(results[0]):
            yield heapq.heappop(held)[1]
        for result in results:
            heapq.heappush(held, (_place_of(result), result))
    while held:
        yield heapq.heappop(held)[1]


def files_of(s3: Any, job: Job, start: str) -> Iterator[list[Json]]:
    """The lines of each of the job's files whose name has this start, by the numbers in their names."""

    def read(key: str) -> bytes:
        return bytes(s3.get_object(Bucket=job.results_bucket, Key=key)["Body"].read())

    prefix = job.drop.results_prefix + start
    pages = s3.get_paginator("list_objects_v2").paginate(Bucket=job.results_bucket, Prefix=prefix)
    keys = [found["Key"] for page in pages for found in page.get("Contents", ())]
    keys.sort(key=lambda key: [int(number) for number in re.findall(r"\d+", key.removeprefix(prefix))])
    with ThreadPoolExecutor(_PARTS_AT_ONCE) as pool:
        # The next files are on their way while the caller works on this one.
        coming = (pool.submit(read, key) for key in keys)
        ahead = deque(islice(coming, _PARTS_AT_ONCE))
        while ahead:
            content = ahead.popleft().result()
            ahead.extend(islice(coming, 1))
            yield [checked(json.loads(line), "result line") for line in content.splitlines()]


def _place_of(result: Json) -> tuple[int, int]:
    return result["line"], result["pageNumber"]
