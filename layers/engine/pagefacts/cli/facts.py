"""`pagefacts facts`: what pages declare in structured data."""

import argparse
from typing import Any

from pagefacts.cli import options
from pagefacts.cli.inputs import read_json
from pagefacts.cli.rows import Sheet
from pagefacts.errors import PagefactsError

_EXAMPLES = """examples:
  pagefacts facts https://shop.example/lamps/arc
  pagefacts facts --schema '{"name": "string", "offers": {"price": "number"}}' page.html"""


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "facts",
        help="what pages declare in structured data",
        usage="%(prog)s [--schema JSON|FILE] [options] URL|FILE|- ...",
        description="What pages declare in JSON-LD, microdata, Open Graph and the like, with each value's source.",
        epilog=_EXAMPLES,
    )
    parser.set_defaults(run=_run)
    parser.add_argument("--schema", metavar="JSON|FILE", help="the fields to look for (default: by the page's type)")
    options.add_input_options(parser)
    parser.add_argument("--render", action="store_true", help="load URLs in a browser")
    parser.add_argument("--rtl", action="store_true", help="read columns from right to left")


def _run(args: argparse.Namespace) -> int:
    from pagefacts.cli.running import inputs_of, run_inputs
    from pagefacts.cli.work import FactsWork
    from pagefacts.schema import parse_schema

    schema = None if args.schema is None else read_json(args.schema, "--schema")
    if args.schema is not None and parse_schema(schema).is_list:
        raise PagefactsError("invalid_schema", "Facts are about one thing. For a list, use `pagefacts extract`.")
    body = {"schema": schema, "render": args.render, "rtl": args.rtl}
    # Facts never come from a model, so a model's settings must not get in their way.
    environ = options.environment_for(args) | {"PAGEFACTS_LLM": ""}
    return run_inputs(args, FactsWork(body, environ, args.endpoint, args.base_url), inputs_of(args), Sheet())
