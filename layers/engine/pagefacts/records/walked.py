"""The pages of one list, joined into the one result that an input gives."""

from collections.abc import Sequence
from typing import Any, get_args

from pagefacts.records.result import Source

_CACHE_OUTCOMES = ("relearned", "miss", "hit", "off")


def joined(pages: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The first page's response with every page's records, the last one's `nextPage`, and their URLs in `pages`."""
    whole: dict[str, Any] = pages[0] | {"data": [], "issues": [], "nextPage": pages[-1]["nextPage"]}
    if "facts" in whole:
        whole["facts"] = {}
    for page in pages:
        before = len(whole["data"])
        whole["data"] += page["data"]
        whole["issues"] += [issue | {"path": _shifted(issue["path"], before)} for issue in page["issues"]]
        for path, fact in page.get("facts", {}).items():
            whole["facts"][_shifted(path, before)] = fact | {"url": page["url"]}
    # A last page with no records lacks every field, and says nothing about the others.
    filled = [page for page in pages if page["data"]]
    if filled:
        for key in ("confidence", "fillRate"):
            whole[key] = round(sum(page[key] * len(page["data"]) for page in filled) / len(whole["data"]), 4)
        for key in ("missingFields", "llmFields"):
            whole[key] = list(dict.fromkeys(path for page in filled for path in page[key]))
        whole["source"] = min((page["source"] for page in filled), key=get_args(Source).index)
        whole["cache"] = min((page["cache"] for page in filled), key=_CACHE_OUTCOMES.index)
    return whole | {"pages": [page["url"] for page in pages]}


def _shifted(path: str, before: int) -> str:
    index, dot, rest = path.partition(".")
    return f"{int(index) + before}{dot}{rest}" if index.isdecimal() else path
