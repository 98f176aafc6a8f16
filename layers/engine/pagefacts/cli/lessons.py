"""`pagefacts lessons`: what examples taught, in SQLite, in a stack's table or behind its API."""

import argparse
import json
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from pagefacts.cli import options
from pagefacts.cli.terminal import counted, printable, say, to_json
from pagefacts.errors import PagefactsError

if TYPE_CHECKING:
    from pagefacts.cache.store import Store

Document = dict[str, Any]

_EXAMPLES = """examples:
  pagefacts lessons list
  pagefacts lessons forget shop.example price
  pagefacts lessons export lessons/
  pagefacts lessons import lessons/ --table pagefacts-PlansTable-1A2B3C
  pagefacts lessons check lessons/"""
_LISTED = ("id", "field", "example", "url")
_SECONDS_A_PAGE = 60


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    description = "What examples taught, kept for each site and field."
    summary = "list, forget, export, import or check what examples taught"
    parser = commands.add_parser("lessons", help=summary, description=description, epilog=_EXAMPLES)
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, run: Callable[[argparse.Namespace], int], summary: str) -> argparse.ArgumentParser:
        added: argparse.ArgumentParser = actions.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        added.set_defaults(run=run)
        place = added.add_mutually_exclusive_group()
        options.add_cache_path_option(place)
        place.add_argument("--table", metavar="NAME", help="a stack's DynamoDB table, in place of SQLite")
        place.add_argument("--endpoint", metavar="URL", help="a stack's API, in place of SQLite")
        return added

    listing = action("list", _list, "one line for each lesson")
    listing.add_argument("site", nargs="?", metavar="SITE", help="a host name or URL")
    listing.add_argument("--format", choices=("json", "table"), help="default: table on a terminal, else json")
    forget = action("forget", _forget, "remove lessons, so that their fields are found unaided again")
    forget.add_argument("site", nargs="?", metavar="SITE", help="a host name or URL")
    forget.add_argument("field", nargs="?", metavar="FIELD|ID", help="only this field's lessons, or this lesson")
    forget.add_argument("--all", action="store_true", help="remove every site's lessons")
    export = action("export", _export, "write one JSON file for each site")
    export.add_argument("folder", type=Path, metavar="DIR")
    export.add_argument("site", nargs="?", metavar="SITE", help="only this site")
    action("import", _import, "add the lessons of exported files").add_argument("folder", type=Path, metavar="DIR")
    check = action("check", _check, "fetch each lesson's page, and fail if one no longer gives values")
    check.add_argument("site", nargs="?", metavar="SITE|DIR", help="only this site, or exported files")
    options.add_allow_host_option(check)
    options.add_header_for_option(check)


class _Stack:
    """The stores' methods, over a stack's routes."""

    def __init__(self, url: str) -> None:
        from pagefacts.cli.endpoint import Endpoint

        self._endpoint = Endpoint(url)

    def taught_sites(self) -> list[str]:
        return list(self._endpoint.get("/api/lessons", "sites")["sites"])

    def lessons(self, site: str) -> Document:
        return self._endpoint.get(f"/api/lessons?site={quote(site, safe='')}", "lessons")

    def import_lessons(self, document: Document) -> int:
        return int(self._endpoint.post("/api/lessons", document, "imported")["imported"])

    def forget_lessons(self, site: str, field: str | None = None) -> int:
        return int(self._endpoint.post("/api/lessons/forget", {"site": site, "field": field}, "forgotten")["forgotten"])


def _store(args: argparse.Namespace) -> "Store | _Stack":
    from pagefacts.settings import Settings

    if args.endpoint:
        return _Stack(args.endpoint)
    return Settings.from_environment(options.environment_for(args)).open_cache()


def _stored(args: argparse.Namespace) -> list[Document]:
    store = _store(args)
    return [store.lessons(site) for site in ([args.site] if args.site else store.taught_sites())]


def _exported(folder: Path) -> Iterator[Document]:
    from pagefacts.records.lessons.documents import read_document

    if not (files := [folder] if folder.is_file() else sorted(folder.glob("*.json"))):
        raise PagefactsError("invalid_request", f"{folder} is no folder of .json files from `lessons export`.")
    for file in files:
        try:
            read_document(document := json.loads(file.read_bytes()))
        except (ValueError, RecursionError) as error:
            raise PagefactsError("invalid_request", f"{file} is not valid JSON: {error}") from None
        except PagefactsError as error:
            raise PagefactsError("invalid_request", f"{file}: {error}") from None
        yield document


def _list(args: argparse.Namespace) -> int:
    rows = [
        {"site": document["site"]} | {key: lesson[key] for key in _LISTED}
        for document in _stored(args)
        for lesson in document["lessons"]
    ]
    if args.format == "json" or (args.format is None and not sys.stdout.isatty()):
        print(to_json(rows, indent=True))
        return 0
    from pagefacts.cli.table import print_table

    print_table(rows, sys.stdout)
    if not rows:
        say("There are no lessons. `pagefacts extract --example` teaches one.")
    return 0


def _forget(args: argparse.Namespace) -> int:
    if args.all == bool(args.site):
        raise PagefactsError("invalid_request", "Name the site to forget, or give --all, but not both.")
    store = _store(args)
    sites = [args.site] if args.site else store.taught_sites()
    count = sum(store.forget_lessons(site, args.field) for site in sites)
    say(f"Forgot {counted(count, 'lesson')}." + ("" if count else " `pagefacts lessons list` shows those there are."))
    return 0


def _export(args: argparse.Namespace) -> int:
    if args.folder.is_file():
        raise PagefactsError("invalid_request", f"{args.folder} is a file. Name a folder, for a file a site.")
    documents, known = _stored(args), _store(args).taught_sites()
    args.folder.mkdir(parents=True, exist_ok=True)
    for document in documents:
        file = args.folder / (re.sub(r"[^\w.-]", "_", document["site"]) + ".json")
        # A site whose lessons were all forgotten must not keep them in an earlier export.
        if document["lessons"] or (file.exists() and document["site"] in known):
            file.write_bytes(f"{to_json(document, indent=True)}\n".encode())
    say(f"Exported {counted(sum(len(document['lessons']) for document in documents), 'lesson')} to {args.folder}.")
    return 0


def _import(args: argparse.Namespace) -> int:
    # Every file is read first, so that a bad one leaves the store as it was.
    documents, store = list(_exported(args.folder)), _store(args)
    say(f"Imported {counted(sum(map(store.import_lessons, documents)), 'lesson')}.")
    return 0


def _check(args: argparse.Namespace) -> int:
    from pagefacts.fetch.site_headers import SiteHeaders
    from pagefacts.records.lessons.checking import gives_values, trials_of
    from pagefacts.records.lessons.documents import read_document

    is_exported = bool(args.site) and ("://" not in args.site and (Path(args.site).exists() or "/" in args.site))
    documents = list(_exported(Path(args.site))) if is_exported else _stored(args)
    lessons = [lesson for document in documents for lesson in read_document(document)[1]]
    # A typo, or a CI job's empty cache, must not pass for lessons that work.
    if not lessons and not is_exported:
        named = f"{args.site} is no folder, and no site with lessons" if args.site else "No lessons are stored here"
        raise PagefactsError("invalid_request", f"{named}. To check exported lessons, name their folder.")
    headers = SiteHeaders.share({}, options.headers_by_site(args), ())
    extract, verdicts = _extractor(args), []
    for body, tried in trials_of(lessons):
        try:
            data, fault = extract(body | {"headers": headers.for_url(body["url"])}), "it gives no value"
        except PagefactsError as error:
            data, fault = None, error.detail
        for lesson in tried:
            verdicts.append(works := gives_values(lesson, data))
            line = f"{lesson.id} {lesson.field} {lesson.url}"
            print(printable(f"ok {line}" if works else f"FAILED {line}: {fault}"))
    say(f"Checked {counted(len(verdicts), 'lesson')}: {verdicts.count(False)} failed.")
    return int(not all(verdicts))


def _extractor(args: argparse.Namespace) -> Callable[[Document], Any]:
    if args.endpoint:
        from pagefacts.cli.endpoint import Endpoint

        endpoint = Endpoint(args.endpoint)
        return lambda body: endpoint.post("/api/records", body)["data"]
    from pagefacts.deadline import Deadline
    from pagefacts.engine import Engine
    from pagefacts.records import RecordsRequest

    engine = Engine.from_environment(options.environment_for(args) | {"PAGEFACTS_LLM": ""})
    return lambda body: engine.records(RecordsRequest.parse(body), Deadline.after(_SECONDS_A_PAGE)).data
