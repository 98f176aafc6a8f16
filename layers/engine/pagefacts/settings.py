"""The environment's settings, and the adapters that they name. Each adapter is imported on first use."""

import math
import os
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.ports import Fetched, Jar, LlmFallback, ModelError, PageSource

if TYPE_CHECKING:
    from pagefacts.cache.store import Store
    from pagefacts.fetch import FetchPolicy

SECONDS_PER_PAGE = 90
"""For the library and the command line, where no gateway sets a limit."""
_BUSY_HOLD_SECONDS = 10.0


@dataclass(frozen=True)
class Settings:
    environ: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] | None = None) -> "Settings":
        return cls(dict(os.environ if environ is None else environ))

    def open_cache(self, *, hold_counts: bool = False) -> "Store":
        """DynamoDB where a table is named, else SQLite. With `hold_counts`, DynamoDB's counters wait for `flush`."""
        if table := self._get("PLANS_TABLE"):
            from pagefacts.cache.dynamo import HoldingDynamoCache

            return HoldingDynamoCache(table, hold_seconds=math.inf if hold_counts else _BUSY_HOLD_SECONDS)

        from pagefacts.cache.sqlite import SelectorCache

        return SelectorCache(self._get("CACHE_PATH") or None)

    def open_fetcher(self, policy: "FetchPolicy | None" = None) -> PageSource:
        def fetcher() -> PageSource:
            from pagefacts.fetch import HttpFetcher

            return HttpFetcher(policy or self._policy())

        return _OnFirstUse(fetcher)

    def open_renderer(self, policy: "FetchPolicy | None" = None) -> PageSource:
        def renderer() -> PageSource:
            from pagefacts import render

            if function := self._get("RENDER_FUNCTION"):
                return render.LambdaRenderer(function, policy or self._policy())
            return render.LocalRenderer(policy or self._policy())

        return _OnFirstUse(renderer)

    @property
    def can_render(self) -> bool:
        """A Lambda function has no browser of its own."""
        return bool(self._get("RENDER_FUNCTION")) or not self._is_lambda

    def open_llm(self) -> LlmFallback | None:
        if not (provider := self._get("LLM")):
            return None

        from pagefacts.llm import llm_from

        try:
            return llm_from(provider, self.environ)
        except PagefactsError as error:
            if not self._is_lambda:
                raise
            return _UnusableModel(error.detail)

    @property
    def _is_lambda(self) -> bool:
        return "AWS_LAMBDA_FUNCTION_NAME" in self.environ

    def _policy(self) -> "FetchPolicy":
        from pagefacts.fetch import FetchPolicy

        return FetchPolicy.from_environment(self.environ)

    def _get(self, name: str) -> str:
        return self.environ.get(f"PAGEFACTS_{name}", "").strip()


@dataclass(frozen=True)
class _UnusableModel:
    """A function that refused to start over its model's settings would also fail every request that needs none."""

    reason: str

    def complete(self, prompt: str, json_schema: dict[str, Any]) -> Any:
        raise ModelError(self.reason)


class _OnFirstUse:
    """Stands for a fetcher or a renderer, which a request that brings its own HTML never has to load."""

    def __init__(self, make: Callable[[], PageSource]) -> None:
        self._make = make
        self._made: PageSource | None = None
        self._lock = threading.Lock()

    def get(
        self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None, clicks: int = 0
    ) -> Fetched:
        return self._source().get(url, headers=headers, deadline=deadline, cookies=cookies, clicks=clicks)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._source(), name)

    def _source(self) -> PageSource:
        with self._lock:
            if self._made is None:
                self._made = self._make()
            return self._made
