"""Options that several commands share."""

import argparse
import os

from pagefacts.cli.flags import add_flags, header_of
from pagefacts.cli.output import add_format_option
from pagefacts.errors import PagefactsError
from pagefacts.logins import without_login
from pagefacts.options import Narrowing


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="URL|FILE|-", help="a URL, a saved page, a list, a sitemap or a feed; - is stdin"
    )
    add_format_option(parser)
    parser.add_argument(
        "--base-url",
        type=without_login,
        metavar="URL",
        help="where a saved page came from, for its links and the cache",
    )
    parser.add_argument(
        "--concurrency", type=positive, metavar="N", help="pages at once (default: 4 URLs, or a file for each core)"
    )
    parser.add_argument("--endpoint", metavar="URL", help="call a stack, with PAGEFACTS_API_KEY or AWS credentials")
    add_allow_host_option(parser)
    add_flags(parser, Narrowing)


def add_allow_host_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-host", action="append", metavar="HOST[:PORT]", help="fetch from this private host too (repeatable)"
    )


def add_header_for_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--header-for", action="append", nargs=2, metavar=("SITE", "'NAME: VALUE'"), help="send this to that site"
    )


def headers_by_site(args: argparse.Namespace) -> list[tuple[str, dict[str, str]]]:
    return [(site, dict([header_of(given)])) for site, given in args.header_for or ()]


def add_cache_path_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--cache-path", metavar="FILE", help="the SQLite cache (default: in your cache folder)")


def add_llm_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--llm", metavar="PROVIDER", help="ask a model about fields left open: bedrock:MODEL, gemini or openai:MODEL"
    )


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)


def environment_for(args: argparse.Namespace) -> dict[str, str]:
    """The environment with the flags laid over it, so that settings are read in one place."""
    environ = dict(os.environ)
    if hosts := getattr(args, "allow_host", None):
        environ["PAGEFACTS_ALLOW_HOSTS"] = ",".join([*hosts, environ.get("PAGEFACTS_ALLOW_HOSTS", "")])
    if path := getattr(args, "cache_path", None):
        environ |= {"PAGEFACTS_CACHE_PATH": path, "PAGEFACTS_PLANS_TABLE": ""}
    if table := getattr(args, "table", None):
        environ["PAGEFACTS_PLANS_TABLE"] = table
    if (provider := getattr(args, "llm", None)) is not None:
        environ["PAGEFACTS_LLM"] = provider
    return environ


def refuse_together(args: argparse.Namespace, flag: str, others: tuple[str, ...], reason: str) -> None:
    def given(name: str) -> bool:
        return bool(getattr(args, name.removeprefix("--").replace("-", "_"), None))

    if given(flag) and (other := next(filter(given, others), None)):
        raise PagefactsError("invalid_request", f"{other} does not go with {flag}: {reason}.")
