"""The pages of one list, joined into the one result that a walk gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

from pagefacts.errors import PagefactsError
from pagefacts.logins import without_login
from pagefacts.records.result import RecordsResult, Source

_CACHE_OUTCOMES = ("relearned", "miss", "hit", "off")


@dataclass(frozen=True)
class Walked:
    results: Sequence[RecordsResult]
    error: PagefactsError | None = None
    """Why the page after the last of these could not be read."""
    remark: str | None = None

    def to_dict(self, *, selectors: bool = False, provenance: bool = False) -> dict[str, Any]:
        whole = _joined([result.to_dict(selectors=selectors, provenance=provenance) for result in self.results])
        if self.remark:
            whole["issues"].append({"path": "", "message": self.remark})
        if self.error:
            detail = f"{without_login(whole['nextPage'])}: {self.error.detail}"
            whole["error"] = self.error.to_dict() | {"detail": detail}
        return whole


def _joined(pages: Sequence[dict[str, Any]]) -> dict[str, Any]:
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
    if whole["data"]:
        for key in ("confidence", "fillRate"):
            whole[key] = round(sum(page[key] * len(page["data"]) for page in pages) / len(whole["data"]), 4)
        for key in ("missingFields", "llmFields"):
            whole[key] = list(dict.fromkeys(path for page in pages for path in page[key]))
        whole["source"] = min((page["source"] for page in pages), key=get_args(Source).index)
        whole["cache"] = min((page["cache"] for page in pages), key=_CACHE_OUTCOMES.index)
    return whole | {"pages": [page["url"] for page in pages]}


def _shifted(path: str, before: int) -> str:
    index, dot, rest = path.partition(".")
    return f"{int(index) + before}{dot}{rest}" if index.isdecimal() else path
