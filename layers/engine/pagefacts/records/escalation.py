"""When a page is worth a browser, and whether the browser did better."""

import time
from dataclasses import replace

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.ports import Fetched, PageSource
from pagefacts.records.caching.memory import Memory
from pagefacts.records.drafting import draft_for
from pagefacts.records.job import Draft, Job
from pagefacts.records.requests.request import RecordsRequest
from pagefacts.records.validation import Issue

_RENDER_NOTE_SECONDS = 7 * 24 * 3600
_STATIC_NOTE_SECONDS = 3600
_SECONDS_TO_EXTRACT = 1.5
_NO_BROWSER = "No browser is set up here. Send the rendered page as `html`."


def render(request: RecordsRequest, url: str, renderer: PageSource | None, deadline: Deadline) -> Fetched:
    if renderer is None:
        raise PagefactsError("render_failed", _NO_BROWSER)
    return renderer.get(url, headers=request.headers, deadline=Deadline(deadline.ends_at - _SECONDS_TO_EXTRACT))


def is_known_to_need_render(memory: Memory) -> bool:
    return memory.notes.render_until > time.time()


def wants_render(static: Draft, memory: Memory) -> bool:
    is_trusted = static.made_by == "cache" or static.extraction.from_payloads or len(static.extraction.records) > 1
    if is_trusted and not static.open_paths:
        return False

    from pagefacts.page.shell import is_shell, looks_client_rendered

    if is_shell(static.job.page):
        return True
    was_no_help = memory.notes.static_until > time.time() and static.extraction.fill_rate > 0
    return bool(static.open_paths) and not was_no_help and looks_client_rendered(static.job.page)


def escalate(static: Draft, renderer: PageSource | None, memory: Memory) -> Draft:
    """The better of the plain page's answer and the rendered page's."""
    if renderer is None:
        return _warned(static, _NO_BROWSER)
    request, deadline = static.job.request, static.job.deadline
    memory.end_turn()
    try:
        # From the URL that was asked for, since the caller's headers belong to its origin.
        job = Job(request, deadline, render(request, request.url or "", renderer, deadline))
    except PagefactsError as error:
        return without_render(static, error)
    rendered = draft_for(job, memory)
    now = int(time.time())
    if _worth(rendered) > _worth(static):
        if rendered.extraction.fill_rate >= request.relearn_threshold:
            memory.notes = replace(memory.notes, render_until=now + _RENDER_NOTE_SECONDS, static_until=0)
        return rendered
    if static.extraction.fill_rate and memory.notes.static_until <= now:
        memory.notes = replace(memory.notes, static_until=now + _STATIC_NOTE_SECONDS)
    return replace(static, lost_render=True)


def without_render(static: Draft, error: PagefactsError) -> Draft:
    """The plain page's answer with a warning, unless it is a shell that gave nothing."""
    from pagefacts.page.shell import is_shell

    if not any(static.extraction.fills.values()) and is_shell(static.job.page):
        raise error
    return _warned(static, error.detail)


def _warned(static: Draft, reason: str) -> Draft:
    warning = Issue("", f"The page seems to need a browser, but this is what its plain HTML gave: {reason}")
    return replace(static, issues=(*static.issues, warning))


def _worth(draft: Draft) -> tuple[float, int]:
    """The share of required values, in tenths so that one gap cannot outweigh a longer list, then all values."""
    extraction = draft.extraction
    return round(extraction.fill_rate, 1), round(sum(extraction.fills.values()) * len(extraction.records))
