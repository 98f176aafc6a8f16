"""The tools: what each takes, and its answer. Each is its route, so it reads no file and keeps the address guard."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pagefacts.api.openapi import openapi_document
from pagefacts.crawling.crawl import Bounds
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.facts import FactsRequest
from pagefacts.mcp.cutting import Response, cut_to
from pagefacts.options import unknown_keys
from pagefacts.records import RecordsRequest
from pagefacts.records.suggesting import SuggestRequest

_SECONDS = 55
"""Clients commonly give up on a call after a minute."""


@dataclass(frozen=True)
class Tool:
    shape: str
    """The name of its request in openapi.json."""
    run: Callable[[Engine, Mapping[str, Any], Bounds], Response]
    description: str

    @property
    def input_schema(self) -> dict[str, Any]:
        shape: dict[str, Any] = openapi_document()["components"]["schemas"][self.shape]
        # Model providers refuse a tool whose schema has alternatives at the top.
        return {keyword: value for keyword, value in shape.items() if keyword != "anyOf"}


def _records(engine: Engine, arguments: Mapping[str, Any], bounds: Bounds) -> Response:
    request = RecordsRequest.parse(arguments)
    if request.is_one_page:
        return engine.records(request, bounds.deadline).response_to(request)
    # A record's own page counts for far more than it adds, so a bound on size would leave shown records without it.
    return engine.walk(request, replace(bounds, response_bytes=math.inf) if request.follow else bounds)


def _facts(engine: Engine, arguments: Mapping[str, Any], bounds: Bounds) -> Response:
    return engine.facts(FactsRequest.parse(arguments), bounds.deadline).to_dict()


def _suggestions(engine: Engine, arguments: Mapping[str, Any], bounds: Bounds) -> Response:
    return engine.suggest(SuggestRequest.parse(arguments), bounds.deadline).to_dict()


TOOLS = {
    "extract_records": Tool(
        "RecordsRequest",
        _records,
        "Read typed JSON from a web page. Give `url` or `html`, and a `schema` whose field names say what you want: "
        '{"title": "string", "price": "number?"} for one record, or that inside [ ] for a list. Types: string, '
        "number, integer, boolean, uri, date, date-time, email, markdown; add [] for an array and ? if optional. "
        "JSON Schema works too. The records are in `data`, with null for what was not found. If a field is null or "
        "wrong, call again with `examples`, which teach it for the site.",
    ),
    "extract_facts": Tool(
        "FactsRequest",
        _facts,
        "Report what the page at `url` declares in structured data (JSON-LD, microdata, Open Graph, a framework's "
        "state), each fact with its source and confidence. It needs no schema, and never reads the visible text.",
    ),
    "suggest_schemas": Tool(
        "SuggestRequest",
        _suggestions,
        "Find the lists, tables and main record of a web page, likeliest first. Give `url` or `html`. Each suggestion "
        "has a `count`, a `sample`, and a `schema` to pass to extract_records.",
    ),
}


def call(engine: Engine, name: str, arguments: Mapping[str, Any], most_characters: int) -> Response:
    if name not in TOOLS:
        raise unknown_keys([name], list(TOOLS), "tool")
    bounds = Bounds(Deadline.after(_SECONDS), response_bytes=most_characters)
    # As over HTTP, HTML that an agent supplies must not change what the site's own pages give.
    return cut_to(most_characters, TOOLS[name].run(replace(engine, trusts_html=False), arguments, bounds))
