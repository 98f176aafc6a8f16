"""The parser of the whole command, and how each way of failing ends."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from pagefacts.cli.terminal import say
from pagefacts.errors import PagefactsError

_FAILED, _MISUSED, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141
_EXAMPLES = """examples:
  pagefacts extract --schema '[{"title": "string", "price": "number"}]' https://shop.example/lamps
  pagefacts suggest https://shop.example/lamps
  pagefacts facts https://shop.example/lamps/arc
  pagefacts serve

`pagefacts COMMAND --help` has more."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # A script that shortened a flag would break when a similar one is added.
        settings.setdefault("formatter_class", partial(argparse.RawDescriptionHelpFormatter, max_help_position=30))
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        say(f"{self.prog}: {message} (see `{self.prog} --help`)")
        self.exit(_MISUSED)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"pagefacts {version('pagefacts')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    from pagefacts.cli import batch, cache, diff, extract, facts, lessons, mcp, serve, suggest

    parser = _Parser(prog="pagefacts", description="A web page and a schema in, typed JSON out.", epilog=_EXAMPLES)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (extract, suggest, facts, diff, serve, mcp, cache, lessons, batch):
        module.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        _write_utf8()
        status = _run(argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        # The browser got the same Ctrl-C, and its half-done work would be logged on the way out.
        logging.disable()
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except Exception as error:
        if not (isinstance(error, PagefactsError | OSError) or _is_from_aws(error)):
            raise
        say(f"pagefacts: {error}")
        return _MISUSED if isinstance(error, PagefactsError) and error.code.startswith("invalid_") else _FAILED
    return status


def _run(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    args, extra = parser.parse_known_args(argv)
    # argparse takes one run of positionals, and people put more after a flag.
    if hasattr(args, "inputs") and not any(word.startswith("-") and word != "-" for word in extra):
        args.inputs += extra
    elif extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if not hasattr(args, "run"):
        parser.print_help(sys.stderr)
        return _MISUSED
    return int(args.run(args))


def _write_utf8() -> None:
    """Data is UTF-8 whatever the locale. A terminal keeps its own encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=sys.stdout.encoding if sys.stdout.isatty() else "utf-8", errors="replace")


def _is_from_aws(error: Exception) -> bool:
    return any(kind.__module__ in ("botocore.exceptions", "boto3.exceptions") for kind in type(error).__mro__)
