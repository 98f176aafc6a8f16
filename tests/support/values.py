"""Reads one value for a field that is described in a word or two."""

from datetime import UTC, datetime

from pagefacts import extract_with_schema
from pagefacts.page import Page
from pagefacts.page.currency import context_for
from pagefacts.plans import FieldPlan, Locator, Plan, apply
from pagefacts.schema import parse_schema
from pagefacts.values import Context, read_column

NOW = datetime(2026, 9, 17, 12, 0, tzinfo=UTC)
BASE_URL = "https://shop.example/lamps/index.html?page=2"


def read_all(raws, name, kind, **context):
    field = parse_schema({name: kind}).fields[0]
    return read_column(raws, field, Context(**{"now": NOW, "base_url": BASE_URL} | context))


def read(raw, name, kind, **context):
    return read_all([raw], name, kind, **context)[0]


def pinned(markup, name, selector="#box", url=BASE_URL, **keywords):
    """The value of one field that is pinned to an element around this markup."""
    schema = {"type": "object", "properties": {name: {"x-bxc-selector": selector, **keywords}}}
    return extract_with_schema(f"<div id=box>{markup}</div>", schema, url=url).record[name]


def planned(markup, name, kind, *locator):
    """The value of one field under a plan with this one locator."""
    page = Page(markup, BASE_URL)
    plan = Plan(fields={name: FieldPlan((Locator(*locator),))})
    return apply(plan, page, parse_schema({name: kind}), context_for(page, NOW)).records[0][name]
