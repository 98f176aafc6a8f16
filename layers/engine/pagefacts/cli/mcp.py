"""`pagefacts mcp`: the routes as tools for an agent."""

import argparse
import signal
from typing import Any

from pagefacts.cli import options
from pagefacts.errors import PagefactsError

_NEEDS_EXTRA = 'The MCP server needs the extra pagefacts[mcp]. In a clone of pagefacts: pip install ".[mcp]".'


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "mcp",
        help="tools for an agent, over stdio",
        description="Serves extract_records, extract_facts and suggest_schemas to the MCP client that starts it.",
        epilog="examples:\n  pagefacts mcp\n  pagefacts mcp --allow-host localhost:3000 --max-chars 100000",
    )
    parser.set_defaults(run=_run)
    parser.add_argument(
        "--max-chars",
        type=options.positive,
        default=40_000,
        metavar="N",
        help="cut a longer result at a record's end (default: %(default)s)",
    )
    options.add_allow_host_option(parser)
    options.add_cache_path_option(parser)
    options.add_llm_option(parser)


def _run(args: argparse.Namespace) -> int:
    import asyncio

    from pagefacts.engine import Engine

    try:
        from pagefacts.mcp.server import serve
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != "mcp":
            raise
        raise PagefactsError("invalid_request", _NEEDS_EXTRA) from None
    engine = Engine.from_environment(options.environment_for(args))
    # The SDK reads stdin on a thread that an orderly end would wait for.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    asyncio.run(serve(engine, args.max_chars))
    engine.flush()
    return 0
