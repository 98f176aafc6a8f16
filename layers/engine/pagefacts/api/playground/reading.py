"""One reading of a page: its records or, without a schema, schemas to start from; and a preview to point into."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pagefacts.api.playground.fields import Leaf, leaves_of
from pagefacts.api.playground.held import Copies, HeldSource, Latest
from pagefacts.api.playground.places import places_of
from pagefacts.api.playground.preview import build_preview
from pagefacts.api.reporting import Exchange
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.facts import read_facts
from pagefacts.options import invalid
from pagefacts.page import Page
from pagefacts.records import RecordsRequest, RecordsResult, site_of
from pagefacts.records.suggesting import SuggestRequest
from pagefacts.schema import parse_schema

_PAGE_KEYS = ("url", "html", "profile")
_EMPTY_SCHEMA = "[]{} \t\r\n"
_REFUSAL = "The example's value"


@dataclass(frozen=True)
class Reading:
    answer: dict[str, Any]
    preview: str


class Reader:
    def __init__(self, engine: Engine) -> None:
        self._engine = replace(engine, trusts_html=False)
        self._pages: Latest[Copies] = Latest()

    def read(self, body: Mapping[str, Any], deadline: Deadline, exchange: Exchange) -> Reading:
        """`schema` is the text as typed, `examples` maps a leaf's path to a value, and `fresh` fetches again."""
        source = {key: body[key] for key in _PAGE_KEYS if body.get(key)}
        address = str(source.get("url"))
        copies = (None if body.get("fresh") else self._pages.get(address)) or {}
        fetcher, renderer = self._engine.fetcher, self._engine.renderer
        engine = replace(
            self._engine,
            fetcher=fetcher and HeldSource(fetcher, "http", copies),
            renderer=renderer and HeldSource(renderer, "render", copies),
        )
        if not isinstance(schema := body.get("schema", ""), str):
            raise invalid("`schema` must be the schema's text.")
        leaves = list(leaves_of(parse_schema(schema).fields)) if schema.strip(_EMPTY_SCHEMA) else []
        if leaves:
            answer, exchange.result = _records(engine, source, body, leaves, deadline)
        else:
            answer = engine.suggest(SuggestRequest.parse(source), deadline).to_dict()
        exchange.url = answer["url"]
        if fetched := copies.get(answer["profile"]):
            self._pages.put(address, copies)
        page = Page(fetched.body, fetched.url, fetched.charset) if fetched else Page(source["html"], answer["url"])
        if not leaves:
            answer["facts"] = read_facts(page, None).to_dict()["facts"]
        fields = {leaf.field.path: leaf.field for leaf in leaves}
        preview, places = build_preview(page, places_of(page, answer["facts"], fields))
        answer |= {"places": places, "fields": [leaf.to_dict() for leaf in leaves], "site": site_of(answer["url"])}
        return Reading(answer, preview)


def _records(
    engine: Engine, source: dict[str, Any], body: Mapping[str, Any], leaves: list[Leaf], deadline: Deadline
) -> tuple[dict[str, Any], RecordsResult]:
    if not isinstance(picked := body.get("examples", {}), dict):
        raise invalid("`examples` must be an object from a field's path to its value.")
    taught = [leaf for leaf in leaves if leaf.field.path in picked]
    # One partial record for each, since two clicks need not be on the same record.
    examples = [leaf.example(picked[leaf.field.path]) for leaf in taught]
    asked = source | {"schema": body["schema"]}
    asked |= {"examples": examples} if examples else {}
    asked |= {"cache": False} if body.get("cache") is False else {}
    result = engine.records(RecordsRequest.parse(asked), deadline)
    refusals = {issue.path: issue.message for issue in result.issues if issue.message.startswith(_REFUSAL)}
    refused = {leaf.field.path: refusals[leaf.slot] for leaf in taught if leaf.slot in refusals}
    is_saved = result.cache != "off" and not result.cache_failed
    answer = {
        "url": result.url,
        "profile": result.profile,
        "facts": result.facts,
        "refused": refused,
        "saved": [leaf.field.path for leaf in taught if is_saved and leaf.field.path not in refused],
        # As text, since a browser would round long integers and reorder keys that are numbers.
        "request": _text(asked | {"schema": json.loads(body["schema"].lstrip("\ufeff"))}),
        "response": _text(result.to_dict()),
        "selectors": _text(result.selectors),
    }
    return answer, result


def _text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)
