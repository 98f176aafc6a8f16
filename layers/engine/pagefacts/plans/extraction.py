"""What applying a plan gives."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from selectolax.lexbor import LexborNode

from pagefacts.plans.model import Locator, Plan
from pagefacts.plans.reading import Cells
from pagefacts.plans.sources import Source


class Origin(NamedTuple):
    """Where one value came from: an element, or a payload's name and the XPath of its element."""

    locator: Locator
    confidence: float
    node: LexborNode | None = None
    payload: str = ""
    payload_xpath: str = ""


@dataclass(frozen=True, slots=True)
class Extraction:
    """Nested records with every field present. A one-record schema always has exactly one."""

    records: list[dict[str, Any]] = field(default_factory=list)
    fills: Mapping[str, float] = field(default_factory=dict)
    """For each slot path, the share of records that have a value."""
    fill_rate: float = 0.0
    confidence: float = 0.0
    """The estimated share of the values that are right."""
    dropped: int = 0
    from_payloads: bool = False
    """Whether structured data gave every value."""
    origins: list[dict[str, Origin]] = field(default_factory=list)
    """One mapping a record, keyed `price`, `tags.0` or `variants.1.sku`. Filled only when tracing."""
    scopes: list[tuple[LexborNode, ...]] = field(default_factory=list)
    """Each record's own elements; none for the item of a payload."""
    columns: Mapping[str, Cells] = field(default_factory=dict, compare=False, repr=False)
    """What each leaf that has a locator was read from, dropped records included."""
    source: Source | None = field(default=None, compare=False, repr=False)


def with_fills(plan: Plan, extraction: Extraction, paths: Collection[str]) -> Plan:
    """The plan, with this page's rates recorded for `paths`."""
    fields = {
        path: replace(field, fill=extraction.fills.get(path, 0.0)) if path in paths else field
        for path, field in plan.fields.items()
    }
    return replace(plan, fields=fields)
