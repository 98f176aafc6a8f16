"""`pagefacts extract`: typed records from pages."""

import argparse
from typing import Any

from pagefacts.cli import options
from pagefacts.cli.flags import add_flags, given_options
from pagefacts.cli.inputs import read_json
from pagefacts.cli.sheets import add_sheet_options, sheet_for
from pagefacts.cli.suggest import first_suggested
from pagefacts.errors import PagefactsError
from pagefacts.options import Options

_EXAMPLES = """examples:
  A list from a URL, and its next four pages:
    pagefacts extract --schema '[{"title": "string", "price": "number"}]' \\
      --max-pages 5 https://shop.example/lamps
  The same, with two fields from each lamp's own page:
    pagefacts extract --schema '[{"title": "string", "url": "uri"}]' --max-pages 5 \\
      --follow '{"sku": "string", "description": "text"}' https://shop.example/lamps
  The product pages of a sitemap:
    pagefacts extract --schema product.json --match '/products/*' https://shop.example/sitemap.xml
  Every URL in a file, as a spreadsheet:
    pagefacts extract --schema product.json urls.txt --format csv > products.csv
  A saved page, with one value pointed out:
    pagefacts extract --schema lamps.json page.html --example '{"title": "Arc lamp"}'"""


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "extract",
        help="typed records from pages",
        usage="%(prog)s [--schema JSON|FILE] [options] URL|FILE|- ...",
        description="Typed records from pages. Data goes to stdout, and everything else to stderr.",
        epilog=_EXAMPLES,
    )
    parser.set_defaults(run=_run)
    parser.add_argument(
        "--schema", metavar="JSON|FILE", help="shorthand or JSON Schema (default: the first that `suggest` gives)"
    )
    options.add_input_options(parser)

    groups = add_flags(parser, Options)
    options.add_header_for_option(groups["fetching"])
    options.add_cache_path_option(groups["learning"])
    options.add_llm_option(groups["learning"])
    add = groups["looking inside"].add_argument
    add("--explain", action="store_true", help="learn afresh, and show what else was weighed and why it lost")
    add_sheet_options(parser)


def _run(args: argparse.Namespace) -> int:
    from pagefacts.cli.running import inputs_of, run_inputs
    from pagefacts.cli.work import RecordsWork
    from pagefacts.records import RecordsRequest

    options.refuse_together(args, "--plan", ("--example", "--explain"), "a plan runs as it is, and learns nothing")
    if args.selectors or args.provenance:
        if args.format in ("csv", "table"):
            raise PagefactsError("invalid_request", "--selectors and --provenance need --format json or jsonl.")
        args.format = args.format or "json"
    body, inputs = given_options(args, Options), None
    if args.schema is not None:
        body["schema"] = read_json(args.schema, "--schema")
    elif args.plan or args.example:
        raise PagefactsError("invalid_request", "--plan and --example name fields, so they need --schema.")
    else:
        body["schema"] = first_suggested(args, inputs := inputs_of(args))
    if args.explain:
        body["cache"] = False
    # A mistake in the options is said once, before any page is read.
    request = RecordsRequest.parse(body | {"html": ""})
    work = RecordsWork(
        body,
        options.environment_for(args),
        args.endpoint,
        args.base_url,
        args.explain,
        named_headers=options.headers_by_site(args),
        finds_pages=not request.is_one_page,
    )
    sheet = sheet_for(args, request)
    return run_inputs(args, work, inputs or inputs_of(args), sheet)
