"""`pagefacts extract`: typed records from pages."""

import argparse
from typing import Any

from pagefacts.cli import options
from pagefacts.cli.inputs import read_json
from pagefacts.errors import PagefactsError

_EXAMPLES = """examples:
  A list from a URL, and its next four pages:
    pagefacts extract --schema '[{"title": "string", "price": "number"}]' \\
      --max-pages 5 https://shop.example/lamps
  Every URL in a file, as a spreadsheet:
    pagefacts extract --schema product.json urls.txt --format csv > products.csv
  A saved page, with one value pointed out:
    pagefacts extract --schema lamps.json page.html --example '{"title": "Arc lamp"}'"""


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "extract",
        help="typed records from pages",
        usage="%(prog)s --schema JSON|FILE [options] URL|FILE|- ...",
        description="Typed records from pages. Data goes to stdout, and everything else to stderr.",
        epilog=_EXAMPLES,
    )
    parser.set_defaults(run=_run)
    parser.add_argument("--schema", required=True, metavar="JSON|FILE", help="shorthand or JSON Schema")
    options.add_input_options(parser)

    add = parser.add_argument_group("fetching").add_argument
    add("--profile", choices=("http", "render"), help="render always uses a browser (default: http)")
    add("--no-escalate", action="store_true", help="never fall back to a browser")
    add("--header", action="append", metavar="'NAME: VALUE'", help="send this to the first input's site (repeatable)")
    add("--header-for", action="append", nargs=2, metavar=("SITE", "'NAME: VALUE'"), help="send this to that site")
    add("--max-pages", type=options.positive, default=1, metavar="N", help="follow a list over N pages at most")

    group = parser.add_argument_group("learning")
    add = group.add_argument
    add("--example", action="append", metavar="JSON|FILE", help="part of a record on the first page (repeatable)")
    add("--plan", metavar="JSON|FILE", help="run what --selectors gave, with no learning and no cache")
    add("--no-cache", action="store_true", help="neither read nor write the selector cache")
    options.add_cache_path_option(group)
    options.add_llm_option(group)
    add("--min-confidence", type=float, metavar="0..1", help="leave a field null when less sure than this")
    add("--relearn-threshold", type=float, metavar="0..1", help="learn again when a cached plan fills less")

    add = parser.add_argument_group("dates").add_argument
    add("--now", metavar="TIME", help="the ISO 8601 time that `3 hours ago` counts from")
    add("--day-first", action="store_true", help="read 03/04/2026 as 3 April when the page leaves it open")
    add("--month-first", action="store_true", help="read 03/04/2026 as 4 March when the page leaves it open")

    add = parser.add_argument_group("looking inside").add_argument
    add("--selectors", action="store_true", help="add the plan to the JSON")
    add("--provenance", action="store_true", help="add where each value came from to the JSON")
    add("--explain", action="store_true", help="learn afresh, and show what else was weighed and why it lost")


def _run(args: argparse.Namespace) -> int:
    from pagefacts.cli.running import run_inputs
    from pagefacts.cli.work import RecordsWork
    from pagefacts.records import RecordsRequest

    options.refuse_together(args, "--plan", ("--example", "--explain"), "a plan runs as it is, and learns nothing")
    if args.selectors or args.provenance:
        if args.format in ("csv", "table"):
            raise PagefactsError("invalid_request", "--selectors and --provenance need --format json or jsonl.")
        args.format = args.format or "json"
    body = _request_body(args)
    # A mistake in the options is said once, before any page is read.
    schema = RecordsRequest.parse(body | {"html": ""}).schema
    named = [(site, dict([_header(given)])) for site, given in args.header_for or ()]
    environ = options.environment_for(args)
    work = RecordsWork(body, environ, args.endpoint, args.base_url, args.max_pages, args.explain, named)
    return run_inputs(args, work, [slot.path for slot in schema.slots])


def _request_body(args: argparse.Namespace) -> dict[str, Any]:
    return {
        "schema": read_json(args.schema, "--schema"),
        "profile": args.profile,
        "escalate": not args.no_escalate,
        "cache": not (args.no_cache or args.explain),
        "minConfidence": args.min_confidence,
        "relearnThreshold": args.relearn_threshold,
        "now": args.now,
        "dayFirst": args.day_first,
        "monthFirst": args.month_first,
        "headers": dict(map(_header, args.header or ())),
        "examples": [record for given in args.example or () for record in _examples(given)] or None,
        "plan": _plan(args.plan) if args.plan else None,
        "selectors": args.selectors,
        "provenance": args.provenance,
    }


def _header(given: str) -> tuple[str, str]:
    name, colon, value = given.partition(":")
    if not (colon and name.strip()):
        raise PagefactsError("invalid_request", "A header is written 'Name: value', such as 'Accept-Language: fr'.")
    return name.strip(), value.strip()


def _examples(given: str) -> list[Any]:
    records = read_json(given, "--example")
    return records if isinstance(records, list) else [records]


def _plan(given: str) -> Any:
    """A plan, or a whole result that was saved with --selectors."""
    plan = read_json(given, "--plan")
    return plan.get("selectors", plan) if isinstance(plan, dict) else plan
