"""Keeps a result within what a model can read, by leaving out whole records from the end."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pagefacts.records.walking.walked import items_at, only

Response = dict[str, Any]


def as_text(response: Response) -> str:
    text = json.dumps(response, ensure_ascii=False, separators=(",", ":"))
    # A lone surrogate has no UTF-8 form, and its backslash form is also its JSON escape.
    return text.encode("utf-8", "backslashreplace").decode()


def cut_to(most_characters: int, response: Response) -> Response:
    """The largest collections are cut first. Each keeps its first item, and no item is split."""
    if len(as_text(response)) > most_characters:
        for path in _collections(response):
            # Cutting a few tags would save less than saying so takes.
            response = min(response, _cut(response, path, most_characters), key=lambda each: len(as_text(each)))
    return response


def _collections(response: Response) -> list[str]:
    if "data" not in response:
        return ["suggestions" if "suggestions" in response else "facts"]
    return sorted(_arrays(response["data"], "data"), key=lambda path: -len(repr(items_at(response, path))))


def _arrays(value: Any, path: str) -> Iterator[str]:
    if isinstance(value, list):
        yield path
    elif isinstance(value, dict):
        # A dotted path cannot name a field that has a dot of its own.
        for name in (name for name in value if "." not in name):
            yield from _arrays(value[name], f"{path}.{name}")


def _cut(response: Response, path: str, most_characters: int) -> Response:
    total, earlier = len(items_at(response, path)), response.get("truncated", [])
    if total < 2 or len(as_text(response)) <= most_characters:
        return response

    def first(count: int, among: Response) -> Response:
        note = {"path": path, "kept": count, "total": total, "message": _notice(response, path, count, total)}
        return {"truncated": []} | _first(among, path, count) | {"truncated": [*earlier, note]}

    fitting, too_many, longer = 1, total, response
    while too_many - fitting > 1:
        count = (fitting + too_many) // 2
        if len(as_text(candidate := first(count, longer))) <= most_characters:
            fitting = count
        else:
            too_many, longer = count, candidate
    return first(fitting, longer)


def _first(response: Response, path: str, count: int) -> Response:
    if path == "facts":
        return response | {path: dict(islice(response[path].items(), count))}
    if path == "suggestions":
        return response | {path: response[path][:count]}
    return only(response, path.partition(".")[2], range(count))


def _notice(response: Response, path: str, kept: int, total: int) -> str:
    notice = f"The result was too long, so `{path}` is cut to the first {kept} of its {total} items."
    if response.get("nextPage"):
        notice += " `nextPage` starts after those that are left out."
    return f"{notice} Ask for fewer fields, or have the server started with a higher --max-chars."
