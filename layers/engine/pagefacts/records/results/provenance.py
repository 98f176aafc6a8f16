"""Where each value of a result came from, traced only when someone asks."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from pagefacts.page import Page, xpath_of
from pagefacts.page.currency import context_for
from pagefacts.plans import Plan, apply
from pagefacts.plans.extraction import Origin
from pagefacts.plans.serialising import locator_to_dict
from pagefacts.records.paths import Record, leaves
from pagefacts.schema import Schema

MODEL_CONFIDENCE = 0.7
"""For a value that a model gave and the page holds, but no locator confirms. An assumption, not a measurement."""


class Trail(NamedTuple):
    """Enough to run the plan again. It keeps the markup, since a parsed tree is many times its size."""

    markup: bytes
    url: str | None
    schema: Schema
    plan: Plan
    now: datetime
    day_first: bool
    month_first: bool
    unlocated: Mapping[str, str]

    def facts(self, records: list[Record]) -> dict[str, dict[str, Any]]:
        page = Page(self.markup, self.url, "utf-8")
        context = context_for(page, self.now, self.day_first, self.month_first)
        traced = apply(self.plan, page, self.schema, context, trace=True)
        facts = {}
        for index, record in enumerate(records):
            origins = traced.origins[index] if index < len(traced.origins) else {}
            for path, value in leaves(record):
                key = f"{index}.{path}" if self.schema.is_list else path
                if key in self.unlocated:
                    facts[key] = _fact(value, MODEL_CONFIDENCE, "llm", "text", "llm", self.unlocated[key])
                elif path in origins:
                    facts[key] = _located(value, origins[path], page)
        return facts


def _located(value: Any, origin: Origin, page: Page) -> dict[str, Any]:
    locator = origin.locator
    if origin.payload:
        source = f"{origin.payload}:path"
        fact = _fact(value, origin.confidence, "structured-data", "dom-json", source, origin.payload_xpath)
    else:
        xpath = xpath_of(page, origin.node) if origin.node else ""
        fact = _fact(value, origin.confidence, "selector", "text", f"dom:{locator.kind}", xpath)
    return fact | {"locator": locator_to_dict(locator)}


def _fact(value: Any, confidence: float, extractor: str, modality: str, source: str, xpath: str) -> dict[str, Any]:
    return {
        "value": value,
        "confidence": round(confidence, 4),
        "extractor": extractor,
        "modality": modality,
        "source": source,
        "source_xpath": xpath,
    }
