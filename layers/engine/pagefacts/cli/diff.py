"""`pagefacts diff`: what changed between two saved results."""

import argparse
import io
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from pagefacts.cli.output import add_format_option, open_writer
from pagefacts.cli.rows import Sheet
from pagefacts.cli.terminal import say, to_json
from pagefacts.errors import PagefactsError
from pagefacts.options import invalid

Json = dict[str, Any]

_EXAMPLES = """examples:
  pagefacts diff monday.json tuesday.json --key url
  pagefacts diff monday.jsonl tuesday.jsonl --key sku --format csv > changes.csv"""
_COLUMNS = ("change", "key", "field", "old", "new")


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "diff",
        help="what changed between two saved results",
        description="The records that were added, removed or changed. A page that failed is never a removal.",
        epilog=_EXAMPLES,
    )
    parser.set_defaults(run=_run)
    for name in ("old", "new"):
        parser.add_argument(name, metavar=name.upper(), help="results as JSON or JSONL, gzipped or not; - is stdin")
    parser.add_argument(
        "--key", action="append", metavar="FIELD", help="what tells records apart (repeatable; default: the page's URL)"
    )
    add_format_option(parser)


def _run(args: argparse.Namespace) -> int:
    from pagefacts.changes import changes_between

    if args.old == args.new == "-":
        raise invalid("`-` is given twice, and stdin can be read only once.")
    write_changes(changes_between(_results_in(args.old), _results_in(args.new), args.key or ()), args.format)
    return 0


def write_changes(changes: Iterable[Json], name: str | None) -> None:
    from pagefacts.changes import counted

    counts: Counter[str] = Counter()
    lines: Iterator[Json] = map(_reported, counted(changes, counts))
    # A mistake in the files or the key comes out here, before any output.
    lines = chain([first] if (first := next(lines, None)) else [], lines)
    name = name or ("table" if sys.stdout.isatty() else "json")
    if name == "table":
        from pagefacts.cli.table import print_table

        print_table([row for line in lines for row in _rows_of(line)], sys.stdout)
    elif name == "jsonl":
        sys.stdout.writelines(f"{to_json(line)}\n" for line in lines)
    elif name == "json":
        print("[" + ",".join(f"\n{to_json(line)}" for line in lines) + "\n]")
    else:
        with open_writer(name, stream=sys.stdout, many=False, sheet=Sheet(_COLUMNS)) as writer:
            for line in lines:
                writer.write({"data": list(_rows_of(line))})
    say(", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count) or "Nothing changed.")


def _reported(change: Json) -> Json:
    if change["change"] == "failed":
        say(f"{change['key']} failed: {change['error']['code']}: {change['error']['detail']}")
    elif change["change"] == "lost":
        say(f"{change['key'] or 'The site'} no longer gives: {', '.join(change['lost'])}")
    return change


def _rows_of(change: Json) -> Iterator[Json]:
    """One for each field that changed. A record that came or went stands whole in `new` or `old`."""
    match change["change"]:
        case "changed":
            cells = [(name, *values) for name, values in change["fields"].items()]
        case "removed":
            cells = [(None, to_json(change["record"]), None)]
        case "failed":
            cells = [("error", None, f"{change['error']['code']}: {change['error']['detail']}")]
        case "lost":
            cells = [(name, None, None) for name in change["lost"]]
        case _:
            cells = [(None, None, to_json(change["record"]))]
    return (dict(zip(_COLUMNS, (change["change"], change["key"], *row), strict=True)) for row in cells)


def _results_in(name: str) -> Iterator[Json]:
    """What `extract`, `facts`, the API or a job wrote, or bare records."""
    from pagefacts.batch.manifests.text import open_text

    path = Path(name)
    if name != "-" and (not path.exists() or path.is_dir()):
        raise invalid(f"There is no file {name}.")
    is_stream = name == "-" or not path.is_file()
    content = (sys.stdin.buffer.read() if name == "-" else path.read_bytes()) if is_stream else None
    try:
        with open_text(partial(path.open, "rb") if content is None else partial(io.BytesIO, content)) as text:
            is_empty = True
            for value in _values_in(text):
                is_empty = False
                for each in value if isinstance(value, list) else [value]:
                    yield _as_result(each)
    except (ValueError, RecursionError, PagefactsError) as error:
        raise invalid(f"{name} is not a result in JSON or JSONL ({error}). Save one with --format jsonl.") from None
    if is_empty:
        raise invalid(f"{name} is empty, so its run may have failed. A run that found nothing writes [].")


def _values_in(text: IO[str]) -> Iterator[Any]:
    """JSONL is read a line at a time. JSON that spans lines is read whole."""
    lines = (line for line in text if line.strip())
    for line in lines:
        try:
            yield json.loads(line)
        except json.JSONDecodeError:
            rest, decoder = (line + "".join(lines)).lstrip(), json.JSONDecoder()
            while rest:
                value, end = decoder.raw_decode(rest)
                rest = rest[end:].lstrip()
                yield value


def _as_result(value: Any) -> Json:
    if not isinstance(value, dict):
        raise ValueError(f"it holds {to_json(value):.40} in place of a record")
    if value.keys() >= {"code", "detail"} and value.keys() <= {"code", "detail", "status"}:
        return {"error": value}
    has_failed = isinstance(error := value.get("error"), dict) and error.keys() >= {"code", "detail"}
    has_data = "url" in value and isinstance(value.get("data"), dict | list)
    return value if has_failed or has_data or value.keys() >= {"page", "facts"} else {"data": [value]}
