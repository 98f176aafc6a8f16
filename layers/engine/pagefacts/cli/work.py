"""What `extract` and `facts` do with one input. The work is plain data, so another process can be handed it."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from pagefacts.cli.inputs import Input
from pagefacts.cli.terminal import say
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError
from pagefacts.learning.task import Considered
from pagefacts.logins import without_logins
from pagefacts.plans import Plan
from pagefacts.records import RecordsRequest
from pagefacts.records.paging import plan_to_carry
from pagefacts.schema import parse_schema
from pagefacts.settings import SECONDS_PER_PAGE

if TYPE_CHECKING:
    from pagefacts.cli.endpoint import RemoteEngine
    from pagefacts.fetch.site_headers import SiteHeaders


@dataclass(frozen=True)
class Outcome:
    result: dict[str, Any]
    considered: tuple[Considered, ...] | None = None
    plan_to_carry: Plan | None = None
    """What examples taught, where no cache will hand it to the next input."""


@dataclass
class PageWork:
    options: Mapping[str, Any]
    """The route's request body, without the page."""
    environ: Mapping[str, str] = field(repr=False)
    endpoint: str | None
    base_url: str | None

    def __post_init__(self) -> None:
        self._lock = threading.Lock()
        self._engine: Engine | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def engine(self) -> Engine:
        with self._lock:
            self._engine = self._engine or (self._remote_engine() or Engine.from_environment(self.environ))
            return self._engine

    def __call__(self, given: Input) -> Outcome:
        try:
            if given.problem:
                raise given.problem
            return self._read(given)
        except PagefactsError as error:
            return Outcome({"url": given.shown, "error": error.to_dict()})
        except Exception as error:
            # One page that trips pagefacts up must not cost the results of the others.
            detail = f"pagefacts itself failed on this page: {type(error).__name__}: {without_logins(str(error))}"
            return Outcome({"url": given.shown, "error": {"code": "internal_error", "detail": detail}})

    def prepare(self, inputs: Sequence[Input]) -> None:
        """Called once, with every input, before the first is read."""

    def finish(self) -> None:
        if self._engine:
            self._engine.flush()

    def _read(self, given: Input) -> Outcome:
        raise NotImplementedError

    def _remote_engine(self) -> "RemoteEngine | None":
        if not self.endpoint:
            return None
        from pagefacts.cli.endpoint import Endpoint, RemoteEngine

        return RemoteEngine(endpoint=Endpoint(self.endpoint), options=self.options)


@dataclass
class RecordsWork(PageWork):
    max_pages: int = 1
    explain: bool = False
    named_headers: Sequence[tuple[str, Mapping[str, str]]] = field(default=(), repr=False)
    headers: "SiteHeaders | None" = None

    def prepare(self, inputs: Sequence[Input]) -> None:
        if not ((headers := self.options.get("headers", {})) or self.named_headers):
            return
        from pagefacts.fetch.site_headers import SiteHeaders

        self.headers = SiteHeaders.share(headers, self.named_headers, map(self._url_of, inputs))
        if self.headers.warning:
            say(f"pagefacts: {self.headers.warning} Use --header-for to give other sites theirs.")

    def _url_of(self, given: Input) -> str | None:
        return given.name if given.is_url else self.base_url

    def _read(self, given: Input) -> Outcome:
        request = self._request_for(given)
        walked = self.engine().walk(request, self.max_pages, seconds_per_page=SECONDS_PER_PAGE)
        first = walked.results[0]
        is_walk = self.max_pages > 1 and request.schema.is_list
        result = (walked if is_walk else first).to_dict(selectors=request.selectors, provenance=request.provenance)
        result["url"] = result["url"] or given.file_url
        if is_walk:
            result["pages"][0] = result["url"]
        return Outcome(result, first.considered if self.explain else None, plan_to_carry(request, first))

    def _request_for(self, given: Input) -> RecordsRequest:
        url = self._url_of(given)
        body = {**self.options, "url": url, "headers": self.headers and self.headers.for_url(url)}
        if given.is_url:
            if self.base_url and self.endpoint:
                raise PagefactsError("invalid_request", "A stack resolves links against the URL: leave out --base-url.")
            return replace(RecordsRequest.parse(body), base_url=self.base_url)
        # Against the file's own URL, `/p/1` would become a path on this machine.
        return RecordsRequest.parse(body | {"html": given.read()})


@dataclass
class FactsWork(PageWork):
    def _read(self, given: Input) -> Outcome:
        from pagefacts.facts import FactsRequest
        from pagefacts.library import extract_facts

        schema, render, rtl = (self.options[name] for name in ("schema", "render", "rtl"))
        if not given.is_url:
            result = extract_facts(given.read(), schema, url=self.base_url, rtl=rtl).to_dict()
            result["page"]["url"] = self.base_url or given.file_url
            return Outcome(result)
        if endpoint := getattr(self.engine(), "endpoint", None):
            return Outcome(endpoint.post("/api/extract", {**self.options, "url": given.name}))
        request = FactsRequest(given.name, None if schema is None else parse_schema(schema), render, rtl)
        return Outcome(self.engine().facts(request, Deadline.after(SECONDS_PER_PAGE)).to_dict())
