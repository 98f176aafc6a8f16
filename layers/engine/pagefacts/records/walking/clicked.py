"""The records that each click on a list's button added."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pagefacts.ports import Fetched
from pagefacts.records.paths import leaves
from pagefacts.records.requests.request import RecordsRequest
from pagefacts.records.results.result import RecordsResult
from pagefacts.records.walking.walked import Response, count_items, items_at, only

_SAME_VALUES = 0.8


def clicked_pages(
    request: RecordsRequest, first: RecordsResult, fetched: Fetched, read: Callable[[RecordsRequest], RecordsResult]
) -> Iterator[Response]:
    """A response for each state of the page that has records which the one before it had not."""
    before, *later = fetched.clicked.states if fetched.clicked else (b"",)
    if not later:
        return
    paths, now = request.list_paths, request.now or fetched.fetched_at
    asked = replace(request, url=fetched.url, charset="utf-8", examples=(), plan=first.plan, now=now)
    previous = read(replace(asked, html=before))
    # A payload holds the first records alone, whatever is clicked, so the states come without any.
    if count_items(previous.data, paths) < count_items(first.data, paths) and not request.plan:
        asked = replace(asked, plan=read(replace(asked, html=next(filter(None, later)), plan=None, cache=False)).plan)
        previous = read(replace(asked, html=before))
    origin = {"source": first.source, "cache": first.cache}
    for markup in filter(None, later):
        result = read(replace(asked, html=markup))
        page = result.response_to(request) | origin
        for path in paths:
            page = only(page, path, _new(items_at(previous.data, path), items_at(result.data, path)))
        if count_items(page["data"], paths):
            yield page
        if count_items(result.data, paths):
            previous = result


def _new(before: list[Any], after: list[Any]) -> list[int]:
    """The places in `after` of what was added: at the end, anywhere, or in place of all that was there."""
    held = set(leaves(before))
    # By place first, since a longer list may settle how an earlier value is read.
    if len(after) > len(before) and len(held.intersection(leaves(after))) >= _SAME_VALUES * len(held):
        return list(range(len(before), len(after)))
    earlier, added = Counter(map(json.dumps, before)), []
    for index, item in enumerate(map(json.dumps, after)):
        earlier[item] -= 1
        if earlier[item] < 0:
            added.append(index)
    # What two pages of a pager have in common is a real duplicate.
    return added if len(after) - len(added) >= len(before) / 2 else list(range(len(after)))
