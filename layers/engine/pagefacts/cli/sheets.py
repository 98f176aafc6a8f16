"""`--rows` and `--columns`, checked against the schema."""

import argparse
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pagefacts.cli.rows import Sheet
from pagefacts.options import invalid, unknown_keys

if TYPE_CHECKING:
    from pagefacts.records import RecordsRequest
    from pagefacts.schema import Field

_COLUMNS = (
    "url status profile fetchedAt source confidence fillRate missingFields issues cache llmFields taughtFields "
    "nextPage error"
).split()


def add_sheet_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("spreadsheets").add_argument
    add(
        "--rows",
        metavar="PATH",
        default="",
        help="a row for each item of this nested array, beside its parent's fields",
    )
    add("--columns", metavar="KEY,...", default="", help="add these keys of the result, such as fetchedAt,error")


def sheet_for(args: argparse.Namespace, request: "RecordsRequest | None") -> Sheet:
    columns = list(dict.fromkeys(args.columns.replace(",", " ").split()))
    if unknown := [key for key in columns if key not in _COLUMNS]:
        raise unknown_keys(unknown, _COLUMNS, "column")
    if (args.rows or columns) and args.format not in (None, "csv", "table"):
        raise invalid("--rows and --columns need --format csv or table.")
    if request is None:
        return Sheet(rows=args.rows, columns=columns)
    fields, follow = request.schema.fields, request.follow
    added = {".".join(follow.holder): follow.schema.fields} if follow else {}
    arrays = [path for path, field in _fields_in(fields, "", added, None) if field.many]
    if args.rows and args.rows not in arrays:
        raise invalid(
            f"--rows takes an array of the schema, not `{args.rows:.100}`. Its arrays: {', '.join(arrays) or 'none'}."
        )
    paths = [path for path, field in _fields_in(fields, "", added, args.rows) if not _opens(path, field, args.rows)]
    required = (
        {f"{holder}.{path}".lstrip(".") for holder in added for path in follow.schema.required_paths}
        if follow
        else set()
    )
    return Sheet(paths, args.rows, columns, request.schema.required_paths | required)


def _fields_in(
    fields: Sequence["Field"], holder: str, added: dict[str, tuple["Field", ...]], rows: str | None
) -> Iterator[tuple[str, "Field"]]:
    """With the fields that `added` joins to each holder. Where `rows` is None, those inside every array too."""
    for field in (*fields, *added.get(holder, ())):
        yield (path := f"{holder}.{field.name}" if holder else field.name), field
        if rows is None or _opens(path, field, rows):
            yield from _fields_in(field.children, path, added, rows)


def _opens(path: str, field: "Field", rows: str) -> bool:
    """Whether its children are the columns, and not the field itself."""
    return bool(field.children) and (not field.many or f"{rows}.".startswith(f"{path}."))
