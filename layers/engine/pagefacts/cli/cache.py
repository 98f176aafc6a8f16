"""`pagefacts cache`: looking at and forgetting learned selectors, in SQLite or DynamoDB."""

import argparse
import sys
from typing import TYPE_CHECKING, Any

from pagefacts.cli import options
from pagefacts.cli.terminal import say, to_json
from pagefacts.errors import PagefactsError

if TYPE_CHECKING:
    from pagefacts.cache.store import Store

_EXAMPLES = """examples:
  pagefacts cache list
  pagefacts cache show shop.example
  pagefacts cache forget https://www.shop.example/lamps
  pagefacts cache list --table pagefacts-PlansTable-1A2B3C"""
_SHORT_HASH = 12


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    description = "The selectors that were learned, one entry for each site and schema."
    parser = commands.add_parser(
        "cache", help="list, show or forget learned selectors", description=description, epilog=_EXAMPLES
    )
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    for name, run, summary in (
        ("list", _list, "one line for each entry"),
        ("show", _show, "a site's entries in full, as JSON"),
        ("forget", _forget, "remove entries, so that the site is learned again"),
    ):
        action = actions.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        action.set_defaults(run=run)
        action.add_argument("site", nargs=None if name == "show" else "?", metavar="SITE", help="a host name or URL")
        action.add_argument("schema_hash", nargs="?", default="", metavar="HASH", help="the start of a schema's hash")
        store = action.add_mutually_exclusive_group()
        options.add_cache_path_option(store)
        store.add_argument("--table", metavar="NAME", help="a stack's DynamoDB table, in place of SQLite")
        if name == "list":
            action.add_argument("--format", choices=("json", "table"), help="default: table on a terminal, else json")
        if name == "forget":
            action.add_argument("--all", action="store_true", help="remove every site's entries")


def _store(args: argparse.Namespace) -> "Store":
    from pagefacts.settings import Settings

    return Settings.from_environment(options.environment_for(args)).open_cache()


def _entries(args: argparse.Namespace) -> list[dict[str, Any]]:
    return [entry for entry in _store(args).entries(args.site) if entry["schema_hash"].startswith(args.schema_hash)]


def _list(args: argparse.Namespace) -> int:
    entries = [{key: value for key, value in entry.items() if key != "plans"} for entry in _entries(args)]
    if args.format == "json" or (args.format is None and not sys.stdout.isatty()):
        print(to_json(entries, indent=True))
        return 0
    from pagefacts.cli.table import print_table

    print_table([_row(entry) for entry in entries], sys.stdout)
    if not entries:
        say("Nothing is cached for that site." if args.site else "The cache is empty.")
    return 0


def _row(entry: dict[str, Any]) -> dict[str, Any]:
    return {
        "site": entry["etld1"],
        "schema": entry["schema_hash"][:_SHORT_HASH],
        "fields": entry.get("problem") or entry["fields"],
        "hits": entry.get("successes"),
        "misses": entry.get("failures"),
        "updated": str(entry.get("updated_at", ""))[:10],
    }


def _show(args: argparse.Namespace) -> int:
    if not (entries := _entries(args)):
        say("pagefacts: The cache has no such entry. `pagefacts cache list` shows what it has.")
        return 1
    print(to_json(entries, indent=True))
    return 0


def _forget(args: argparse.Namespace) -> int:
    if args.all == bool(args.site):
        raise PagefactsError("invalid_request", "Name the site to forget, or give --all, but not both.")
    forgotten = _store(args).forget(args.site or None, args.schema_hash or None)
    say(f"Forgot {forgotten} {'entry' if forgotten == 1 else 'entries'}.")
    return 0
