"""The order of work for facts: from a page, or from a URL with one try at a browser if it is a shell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pagefacts.deadline import NEVER, Deadline
from pagefacts.errors import PagefactsError
from pagefacts.facts.declared import declared_facts
from pagefacts.facts.model import Fact, FactsResult
from pagefacts.facts.request import NEEDS_PROPERTIES
from pagefacts.facts.summary import requires_render, summary_of
from pagefacts.page import Page
from pagefacts.page.currency import context_for
from pagefacts.page.readable import readable_of
from pagefacts.ports import Fetched, PageSource, TextBox
from pagefacts.schema import Schema

# Kept back from a browser that was not asked for, so that the shell's own facts can still be given in time.
_SECONDS_TO_ANSWER = 2.0


def read_facts(page: Page, schema: Schema | None, *, rtl: bool = False, boxes: Sequence[TextBox] = ()) -> FactsResult:
    choice = None
    if schema is None:
        from pagefacts.facts.automatic import automatic_facts
        from pagefacts.facts.router import route

        facts, choice = automatic_facts(page, *route(page), context_for(page))
    elif schema.is_list:
        raise PagefactsError("invalid_schema", NEEDS_PROPERTIES)
    else:
        facts = declared_facts(page, schema, context_for(page))
    return FactsResult(summary_of(page, boxes, rtl), _sorted(facts), choice)


def facts_from_url(
    url: str,
    schema: Schema | None,
    *,
    fetcher: PageSource,
    renderer: PageSource | None = None,
    render: bool = False,
    rtl: bool = False,
    deadline: Deadline = NEVER,
) -> FactsResult:
    source = renderer if render else fetcher
    if source is None:
        raise PagefactsError("render_failed", "No browser is available here. Set `render` to false, or install one.")
    fetched = source.get(url, headers={}, deadline=deadline)
    page = _page_of(fetched)
    if render or renderer is None or not requires_render(page):
        return read_facts(page, schema, rtl=rtl, boxes=fetched.boxes)
    try:
        drawn = renderer.get(url, headers={}, deadline=Deadline(deadline.ends_at - _SECONDS_TO_ANSWER))
        drawn_page = _page_of(drawn)
    except PagefactsError:
        return read_facts(page, schema, rtl=rtl)
    if not readable_of(drawn_page).blocks:
        return read_facts(page, schema, rtl=rtl)
    result = read_facts(drawn_page, schema, rtl=rtl, boxes=drawn.boxes)
    # An application may remove its payload once it has started.
    from_shell = declared_facts(page, schema, context_for(page)) if schema else {}
    answered = {path.partition(".")[0] for path in result.facts}
    facts = {path: fact for path, fact in from_shell.items() if path.partition(".")[0] not in answered} | dict(
        result.facts
    )
    return FactsResult(replace(result.page, requires_render=True), _sorted(facts), result.schema_choice)


def _sorted(facts: Mapping[str, Fact]) -> dict[str, Fact]:
    """By path, with `items.2` before `items.10`."""
    paths = sorted(facts, key=lambda path: [step.zfill(12) if step.isdigit() else step for step in path.split(".")])
    return {path: facts[path] for path in paths}


def _page_of(fetched: Fetched) -> Page:
    return Page(fetched.body, fetched.url, fetched.charset)
