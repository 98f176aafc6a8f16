"""The library's results for more than one page, and for an input that failed."""

from dataclasses import dataclass, field
from typing import Any

from pagefacts.errors import PagefactsError
from pagefacts.records.paths import Record
from pagefacts.records.results.result import RecordsResult
from pagefacts.records.validation import Issue
from pagefacts.records.walking.walked import Response, pages_of


@dataclass(frozen=True)
class WholeResult(RecordsResult):
    """Its values were traced as they were read, since keeping every page's markup would take far more."""

    _response: Response = field(repr=False, compare=False)

    @classmethod
    def of(cls, first: RecordsResult, response: Response) -> "WholeResult":
        said = {name: response[key] for name in vars(first) if (key := _in_camel_case(name)) in response}
        said |= {"fetched_at": first.fetched_at, "issues": [Issue(**issue) for issue in response["issues"]]}
        said["error"] = PagefactsError(**response["error"]) if "error" in response else None
        return cls(**vars(first) | said, _response=response)

    @property
    def pages(self) -> list[str | None]:
        return pages_of(self._response)

    @property
    def facts(self) -> dict[str, dict[str, Any]]:
        return dict(self._response["facts"])

    def to_dict(self, *, selectors: bool = False, provenance: bool = False) -> dict[str, Any]:
        walked = {key: self._response[key] for key in ("pages", "error") if key in self._response}
        return super().to_dict(selectors=selectors, provenance=provenance) | walked


@dataclass(frozen=True)
class Failure:
    """Stands for one input of many. It has no records, so a loop over each result's needs no special case."""

    url: str
    error: PagefactsError
    data: None = field(default=None, repr=False)
    record: None = field(default=None, repr=False)
    records: list[Record] = field(default_factory=list, repr=False)
    models: list[Any] = field(default_factory=list, repr=False)
    issues: list[Issue] = field(default_factory=list, repr=False)

    def to_dict(self, *, selectors: bool = False, provenance: bool = False) -> dict[str, Any]:
        return {"url": self.url, "error": self.error.to_dict()}


def _in_camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))
