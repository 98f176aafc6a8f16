"""The responses for the pages of one list, joined into the one that a walk gives."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from itertools import pairwise
from typing import Any, get_args

from pagefacts.records.results.result import Source

Response = dict[str, Any]
"""The route's body. Responses are what is joined, since pages also come back from a stack and from a job's files."""

_CACHE_OUTCOMES = ("relearned", "miss", "hit", "off")


def items_at(data: Any, path: str) -> list[Any]:
    """The array at one of a request's `list_paths`."""
    for name in filter(None, path.split(".")):
        data = data and data.get(name)
    return data or []


def count_items(data: Any, list_paths: Sequence[str]) -> int:
    return sum(len(items_at(data, path)) for path in list_paths)


def pages_of(response: Response) -> list[str | None]:
    return list(response.get("pages") or [response["url"]])


def joined(pages: Sequence[Response], list_paths: Sequence[str]) -> Response:
    """The first page's response with every page's items, the last one's `nextPage`, and their URLs in `pages`."""
    whole: Response = pages[0] | {"data": deepcopy(pages[0]["data"]), "issues": list(pages[0]["issues"])}
    if "facts" in whole:
        whole["facts"] = with_url(whole["facts"], whole["url"])
    for before, page in pairwise(pages):
        starts = {}
        for path in list_paths:
            # An array that every page repeats, such as its breadcrumbs, is not what is being paged.
            if (items := items_at(page["data"], path)) and not (path and items == items_at(before["data"], path)):
                starts[path] = len(items_at(whole["data"], path))
                _extend(whole["data"], path, items)
        _add_notes(whole, page, starts)
    weights = [count_items(page["data"], list_paths) for page in pages]
    if total := sum(weights):
        for key in ("confidence", "fillRate"):
            whole[key] = round(sum(page[key] * weight for page, weight in zip(pages, weights, strict=True)) / total, 4)
        merge_origins(whole, pages)
        if isinstance(whole["data"], list):
            whole["missingFields"] = _union(page["missingFields"] for page in pages)
    return whole | {"nextPage": pages[-1]["nextPage"], "pages": [url for page in pages for url in pages_of(page)]}


def only(page: Response, path: str, kept: Sequence[int]) -> Response:
    """The response with just these items of its array at `path`."""
    data, items = deepcopy(page["data"]), items_at(page["data"], path)
    items_at(data, path)[:] = [items[index] for index in kept]
    places = {index: place for place, index in enumerate(kept)}

    def moved(key: str) -> str | None:
        return _renumbered(key, path, places.get)

    issues = [issue | {"path": key} for issue in page["issues"] if (key := moved(issue["path"])) is not None]
    facts = {key: fact for old, fact in page.get("facts", {}).items() if (key := moved(old))}
    return page | {"data": data, "issues": issues} | ({"facts": facts} if "facts" in page else {})


def merge_origins(whole: Response, parts: Sequence[Response], prefix: str = "") -> None:
    """Where the values came from. `prefix` is the path at which the fields of `parts` stand in `whole`."""
    whole["source"] = min((part["source"] for part in (whole, *parts)), key=get_args(Source).index)
    whole["cache"] = min((part["cache"] for part in (whole, *parts)), key=_CACHE_OUTCOMES.index)
    for key in [key for key in whole if key.endswith("Fields") and key != "missingFields"]:
        whole[key] = _union([whole[key], *([prefix + path for path in part.get(key, ())] for part in parts)])


def with_url(facts: dict[str, Any], url: str | None) -> dict[str, Any]:
    return {key: {**fact, "url": fact.get("url", url)} for key, fact in facts.items()}


def _extend(data: Any, path: str, items: list[Any]) -> None:
    if not path:
        data += items
        return
    *groups, name = path.split(".")
    for group in groups:
        data[group] = data[group] or {}
        data = data[group]
    data[name] = data.get(name) or []
    data[name] += items


def _add_notes(whole: Response, page: Response, starts: dict[str, int]) -> None:
    """A later page's issues and facts, but for those of values that only the first page gives."""

    def moved(key: str) -> str | None:
        path = next((path for path in starts if not path or f"{key}.".startswith(f"{path}.")), None)
        return None if path is None else _renumbered(key, path, starts[path].__add__)

    for issue in page["issues"]:
        if (key := issue["path"] and moved(issue["path"])) is not None:
            whole["issues"].append(issue | {"path": key})
    for old, fact in with_url(page.get("facts", {}), page["url"]).items():
        if key := moved(old):
            whole["facts"][key] = fact


def _renumbered(key: str, path: str, place_of: Callable[[int], int | None]) -> str | None:
    prefix = path and f"{path}."
    index, dot, rest = key.removeprefix(prefix).partition(".")
    if not (key.startswith(prefix) and index.isdecimal()):
        return key
    return None if (place := place_of(int(index))) is None else f"{prefix}{place}{dot}{rest}"


def _union(lists: Iterable[list[str]]) -> list[str]:
    return list(dict.fromkeys(path for paths in lists for path in paths))
