"""The order of work for one request."""

from dataclasses import dataclass, replace

from pagefacts.deadline import NEVER, Deadline
from pagefacts.errors import PagefactsError
from pagefacts.ports import Fetched, LlmFallback, PageSource
from pagefacts.records.caching.memory import LearningTurn, Memory
from pagefacts.records.drafting import draft_for
from pagefacts.records.escalation import escalate, is_known_to_need_render, render, wants_render, without_render
from pagefacts.records.job import Draft, Job
from pagefacts.records.requests.request import RecordsRequest
from pagefacts.records.results.result import RecordsResult, result_of
from pagefacts.records.site import site_of
from pagefacts.records.stored.entry import PlanStore
from pagefacts.records.validation import Issue


@dataclass(frozen=True)
class Services:
    fetcher: PageSource | None = None
    renderer: PageSource | None = None
    cache: PlanStore | None = None
    llm: LlmFallback | None = None
    learning_turn: LearningTurn | None = None
    """Threads take turns without it; give it where several processes work on one site."""
    trusts_html: bool = True
    """Whether supplied markup may teach the plans that fetched pages use, even without examples."""


def extract_records(request: RecordsRequest, services: Services, deadline: Deadline = NEVER) -> RecordsResult:
    memory = _memory_of(request.url, request, services)
    job, render_error = _load(request, services, memory, deadline)
    if job.url != request.url:
        memory = _memory_of(job.url, request, services, memory)
    try:
        draft = draft_for(job, memory)
        if request.escalate and job.fetched and job.fetched.profile == "http" and wants_render(draft, memory):
            draft = without_render(draft, render_error) if render_error else escalate(draft, services.renderer, memory)
        if request.llm is not False and not request.plan and draft.open_paths:
            draft = _consult(draft, services.llm, memory)
        outcome = memory.settle(draft)
    finally:
        memory.end_turn()
    return result_of(draft, outcome, memory)


def _memory_of(url: str | None, request: RecordsRequest, services: Services, held: Memory | None = None) -> Memory:
    site = site_of(url) if services.cache and request.cache and not request.plan else None
    if held and held.site == site:
        return held
    is_supplied = request.html is not None and not (services.trusts_html or request.examples)
    return Memory(services.cache, site, request.schema.hash, services.learning_turn, is_supplied=is_supplied)


def _load(
    request: RecordsRequest, services: Services, memory: Memory, deadline: Deadline
) -> tuple[Job, PagefactsError | None]:
    """The page, and the error of a render that was tried first because the site is known to need one."""
    if request.html is not None or request.url is None:
        return Job(request, deadline), None
    render_error = None
    if request.profile == "render" or (request.escalate and is_known_to_need_render(memory)):
        try:
            return Job(request, deadline, render(request, request.url, services.renderer, deadline)), None
        except PagefactsError as error:
            if request.profile == "render" or error.code not in ("render_failed", "timeout"):
                raise
            render_error = error
    return Job(request, deadline, fetch(request, request.url, services, deadline)), render_error


def fetch(request: RecordsRequest, url: str, services: Services, deadline: Deadline) -> Fetched:
    if services.fetcher is None:
        raise PagefactsError("fetch_failed", "Nothing is set up to fetch pages here. Send the page as `html`.")
    return services.fetcher.get(url, headers=request.headers, deadline=deadline)


def _consult(draft: Draft, llm: LlmFallback | None, memory: Memory) -> Draft:
    if llm is not None:
        from pagefacts.records.fallback import consult

        return consult(draft, llm, memory)
    if draft.job.request.llm:
        return replace(draft, issues=(*draft.issues, Issue("", "`llm` is true, but no model is set up here.")))
    return draft
