"""What a request for records gives back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal
from urllib.parse import unquote, urlsplit

from pagefacts.errors import PagefactsError
from pagefacts.learning.task import Considered
from pagefacts.page.pager import next_page_url
from pagefacts.plans import Plan, plan_to_dict
from pagefacts.ports import Profile
from pagefacts.records.caching.memory import CacheOutcome, Memory
from pagefacts.records.job import Draft, Usage
from pagefacts.records.paths import Record
from pagefacts.records.requests.request import RecordsRequest
from pagefacts.records.results.provenance import Trail
from pagefacts.records.validation import Issue, missing_fields, violations

Source = Literal["llm", "plan", "cache", "structured-data", "learned"]


@dataclass(frozen=True)
class RecordsResult:
    data: Any
    """The record, or the list of them."""
    url: str | None
    status: int | None
    profile: Profile | None
    fetched_at: datetime | None
    source: Source
    confidence: float
    missing_fields: list[str]
    fill_rate: float
    issues: list[Issue]
    cache: CacheOutcome
    llm_fields: list[str]
    taught_fields: list[str]
    next_page: str | None
    fills: Mapping[str, float] = field(repr=False)
    """For each field, the share of records that have a value."""
    usage: Usage = field(repr=False)
    rendered: bool = field(repr=False)
    """Whether a browser ran, even if the plain page's answer won."""
    cache_failed: bool = field(repr=False)
    plan_stored: bool = field(repr=False)
    """Whether this call put its plan in the cache."""
    considered: tuple[Considered, ...] = field(repr=False)
    _trail: Trail = field(repr=False, compare=False)
    has_button: bool = field(default=False, repr=False, kw_only=True)
    """Whether a walk could go on from here only by a click."""
    error: PagefactsError | None = field(default=None, kw_only=True)
    """Why a walk ended before its list did."""
    _models: list[Any] | None = field(default=None, repr=False, kw_only=True)

    @property
    def pages(self) -> list[str | None]:
        return [self.url]

    @property
    def models(self) -> list[Any]:
        """The records that are valid instances of the schema's Pydantic model. `issues` names the others."""
        if self._models is None:
            raise PagefactsError("invalid_request", "`models` needs a Pydantic model, or `list[Model]`, as the schema.")
        return self._models

    @property
    def records(self) -> list[Record]:
        return self.data if isinstance(self.data, list) else [self.data]

    @property
    def record(self) -> Record | None:
        """The one record, or a list's first."""
        return next(iter(self.records), None)

    @property
    def plan(self) -> Plan:
        return self._trail.plan

    @property
    def selectors(self) -> dict[str, Any]:
        """The plan as JSON, which runs as it is when it is given back as `plan`."""
        return plan_to_dict(self.plan)

    @property
    def facts(self) -> dict[str, dict[str, Any]]:
        """Where each value came from. Worked out on each use, so that other callers pay nothing for it."""
        return self._trail.facts(self.records)

    def to_dict(self, *, selectors: bool = False, provenance: bool = False) -> dict[str, Any]:
        body = {
            "url": self.url,
            "status": self.status,
            "profile": self.profile,
            "fetchedAt": self.fetched_at and f"{self.fetched_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "data": self.data,
            "source": self.source,
            "confidence": self.confidence,
            "missingFields": self.missing_fields,
            "fillRate": self.fill_rate,
            "issues": [issue.to_dict() for issue in self.issues],
            "cache": self.cache,
            "llmFields": self.llm_fields,
            "taughtFields": self.taught_fields,
            "nextPage": self.next_page,
        }
        if selectors:
            body["selectors"] = self.selectors
        if provenance:
            body["facts"] = self.facts
        return body

    def response_to(self, request: RecordsRequest) -> dict[str, Any]:
        return self.to_dict(selectors=request.selectors, provenance=request.provenance)


def result_of(draft: Draft, cache: CacheOutcome, memory: Memory) -> RecordsResult:
    job, extraction = draft.job, draft.extraction
    schema, fetched, records = job.schema, job.fetched, extraction.records
    fills = {slot.path: extraction.fills.get(slot.path, 0.0) for slot in schema.slots}
    next_page = next_page_url(job.page) if job.request.list_paths else None
    return RecordsResult(
        data=records if schema.is_list else records[0],
        url=job.url,
        status=fetched.status if fetched else None,
        profile=fetched.profile if fetched else None,
        fetched_at=fetched.fetched_at if fetched else None,
        source=_source(draft),
        confidence=round(extraction.confidence, 4),
        missing_fields=missing_fields(schema, fills),
        fill_rate=round(extraction.fill_rate, 4),
        issues=[
            *_redirects(job.request.url, job.url),
            *memory.issues,
            *draft.issues,
            *violations(schema, records, fills),
        ],
        cache=cache,
        llm_fields=list(draft.llm_fields),
        taught_fields=draft.taught_fields,
        next_page=next_page,
        has_button=job.request.walks and not next_page and _has_button(draft),
        fills=fills,
        usage=draft.usage,
        rendered=draft.lost_render or (fetched is not None and fetched.profile == "render"),
        cache_failed=memory.has_failed,
        plan_stored=memory.has_stored,
        considered=draft.considered,
        _trail=Trail(
            job.page.source,
            job.page.url,
            schema,
            draft.plan,
            job.now,
            job.request.day_first,
            job.request.month_first,
            draft.unlocated,
        ),
    )


def _has_button(draft: Draft) -> bool:
    from pagefacts.page.pager_buttons import next_control

    return any(draft.extraction.fills.values()) and next_control(draft.job.page) is not None


def _source(draft: Draft) -> Source:
    if draft.llm_fields:
        return "llm"
    if draft.made_by == "learned" and draft.extraction.from_payloads:
        return "structured-data"
    return draft.made_by


def _redirects(asked: str | None, final: str | None) -> Iterator[Issue]:
    if asked and final and asked != final and _path(asked) != _path(final):
        yield Issue("", f"The site redirected to another path, so this may not be the page asked for: {final}")


def _path(url: str) -> str:
    return unquote(urlsplit(url).path).rstrip("/")
