"""The order of work for a page that comes without a schema."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pagefacts.deadline import NEVER, Deadline
from pagefacts.errors import PagefactsError
from pagefacts.facts.router import route
from pagefacts.learning.suggesting import Suggestion, suggestions
from pagefacts.options import SUGGESTING, Options, declared, invalid, unknown_keys
from pagefacts.page.shell import is_shell, looks_client_rendered
from pagefacts.ports import Fetched
from pagefacts.records.escalation import render
from pagefacts.records.job import Job
from pagefacts.records.pipeline import Services, fetch
from pagefacts.records.requests.request import RecordsRequest

KEYS = ("url", "html", *(declared(Options)[name].key for name in SUGGESTING))
_UNREAD_SCHEMA = {"title": "string"}
_FEW_VALUES = 3


@dataclass(frozen=True)
class SuggestRequest:
    page: RecordsRequest
    """Says where the page is and how to read its dates. Its schema is never looked at."""

    @classmethod
    def parse(cls, body: Any) -> "SuggestRequest":
        """From the route's JSON body. A null counts as an absent key."""
        if not isinstance(body, Mapping):
            raise invalid("The request must be a JSON object with `url` or `html`.")
        if unknown := [str(key) for key in body if key not in KEYS]:
            raise unknown_keys(unknown, list(KEYS))
        return cls(RecordsRequest.parse({**body, "schema": _UNREAD_SCHEMA}))


@dataclass(frozen=True)
class SuggestResult:
    url: str | None
    profile: str | None
    suggestions: list[Suggestion]

    def to_dict(self) -> dict[str, Any]:
        return {"url": self.url, "profile": self.profile, "suggestions": [each.to_dict() for each in self.suggestions]}


def suggest(request: SuggestRequest, services: Services, deadline: Deadline = NEVER) -> SuggestResult:
    page = request.page

    def read(fetched: Fetched | None) -> tuple[Job, SuggestResult]:
        job = Job(page, deadline, fetched)
        found = suggestions(job.page, job.context, route(job.page), deadline)
        return job, SuggestResult(job.url, fetched.profile if fetched else None, found)

    if page.html is not None or page.url is None:
        return read(None)[1]
    if page.profile == "render":
        return read(render(page, page.url, services.renderer, deadline))[1]
    job, static = read(fetch(page, page.url, services, deadline))
    is_empty = is_shell(job.page)
    if not page.escalate or _values_in(static) > _FEW_VALUES or not (is_empty or looks_client_rendered(job.page)):
        return static
    try:
        return max(static, read(render(page, page.url, services.renderer, deadline))[1], key=_values_in)
    except PagefactsError:
        # What a shell has, its title, is no answer.
        if is_empty:
            raise
        return static


def _values_in(result: SuggestResult) -> int:
    return max((each.count * len(each.sample[0]) for each in result.suggestions), default=0)
