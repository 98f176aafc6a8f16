"""`pagefacts serve`: the API and the playground on this machine."""

import argparse
import errno
import signal
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pagefacts.cli import options
from pagefacts.cli.terminal import say

if TYPE_CHECKING:
    from pagefacts.api.reporting import Exchange

_EXAMPLES = """examples:
  pagefacts serve
  pagefacts serve --port 9000 --allow-host localhost:3000"""


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "serve",
        help="the API and a playground, on this machine",
        description="Runs the API that Lambda runs, and a playground at /, on 127.0.0.1 only.",
        epilog=_EXAMPLES,
    )
    parser.set_defaults(run=_run)
    parser.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 takes any free port")
    options.add_allow_host_option(parser)
    options.add_cache_path_option(parser)
    options.add_llm_option(parser)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"must be a number from 0 to 65535, not {text!r}")
    return int(text)


def _run(args: argparse.Namespace) -> int:
    from pagefacts.api.playground.routes import with_playground
    from pagefacts.api.server import LocalGateway
    from pagefacts.engine import Engine
    from pagefacts.fetch import FetchPolicy, HttpFetcher

    environ = options.environment_for(args)
    engine = Engine.from_environment(environ)
    handler = with_playground(engine, HttpFetcher(FetchPolicy.from_environment(environ)), _report)
    try:
        server = LocalGateway(handler, args.port)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise OSError(f"Port {args.port} {cause}. Choose another with --port.") from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with server, suppress(KeyboardInterrupt):
        say(f"The playground is at {server.url}/ and the API under {server.url}/api/. Ctrl-C stops them.")
        server.serve_forever()
    engine.flush()
    return 0


def _report(exchange: "Exchange") -> None:
    if "/api/" in exchange.route or exchange.route.endswith("/readings"):
        outcome = " ".join(f"{name}={value}" for name, value in exchange.outcome().items())
        say(f"{exchange.route} {exchange.status} {exchange.seconds * 1000:.0f} ms {outcome}")
    if fault := exchange.fault:
        import traceback

        say(f"pagefacts itself failed on request {exchange.correlation_id}:")
        for line in "".join(traceback.format_exception(fault)).splitlines():
            say(line)
