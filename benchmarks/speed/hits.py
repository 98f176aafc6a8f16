"""A cache hit as a crawl meets it: on a page that the plan has not seen before, so that every check runs."""

from pathlib import Path
from typing import Any

from pagefacts import SelectorCache, extract_with_schema
from pagefacts.records import RecordsResult

# One to learn from, and two to end the longest probation.
PAGES_TO_SETTLE = 3


class Hit:
    """Call it for one more. `result` is None where the page's plan is not kept."""

    def __init__(self, html: str, schema: Any, url: str, cache_path: Path, repeats: int) -> None:
        self._schema, self._url, self._cache = schema, url, SelectorCache(cache_path)
        self._pages = iter([another_page(html, number) for number in range(PAGES_TO_SETTLE + 1 + repeats)])
        *_, last = [self() for _ in range(PAGES_TO_SETTLE + 1)]
        self.result = last if last.cache == "hit" else None

    def __call__(self) -> RecordsResult:
        return extract_with_schema(next(self._pages), self._schema, url=self._url, cache=self._cache)


def another_page(html: str, number: int) -> str:
    return html + "\n" * number
