"""Writers for `--format`. What a page said stays text, in a terminal and in a spreadsheet."""

import argparse
import csv
import json
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO, Any, Protocol

from pagefacts.cli.rows import Lead, Result, Row, Sheet, page_column
from pagefacts.cli.terminal import CONTROLS, to_json
from pagefacts.cli.warnings import report_failures, warn_about


class Writer(Protocol):
    def write(self, result: Result) -> None: ...

    def close(self) -> None: ...


def add_format_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--format", choices=("json", "jsonl", "csv", "table"), help="default: table on a terminal, json in a pipe"
    )


@contextmanager
def open_writer(
    name: str | None, *, stream: IO[str], many: bool, sheet: Sheet | None = None, lead: Lead = page_column
) -> Iterator[Writer]:
    """With `many`, JSON is an array and rows start with `lead`'s columns."""
    sheet = sheet or Sheet()
    name = name or ("table" if stream.isatty() else "csv" if sheet.rows or sheet.columns else "json")
    writer: Writer
    if name == "table":
        from pagefacts.cli.table import TableWriter

        writer = TableWriter(stream, sheet, lead if many else None)
    elif name == "csv":
        writer = _CsvWriter(stream, sheet, lead if many else None)
    else:
        writer = _JsonArrayWriter(stream) if name == "json" and many else _JsonWriter(stream, name == "json")
    with closing(writer):
        yield writer


class _JsonWriter:
    def __init__(self, stream: IO[str], indent: bool) -> None:
        self._stream, self._indent = stream, indent

    def write(self, result: Result) -> None:
        print(to_json(result, indent=self._indent), file=self._stream, flush=True)
        report_failures(result)

    def close(self) -> None:
        pass


class _JsonArrayWriter:
    """Writes as results come, and ends the array even after Ctrl-C, so that what was read is kept."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._opened = False

    def write(self, result: Result) -> None:
        self._stream.write((",\n" if self._opened else "[\n") + to_json(result, indent=self._stream.isatty()))
        self._opened = True
        report_failures(result)

    def close(self) -> None:
        print("\n]" if self._opened else "[]", file=self._stream, flush=True)


class _CsvWriter:
    def __init__(self, stream: IO[str], sheet: Sheet, lead: Lead | None) -> None:
        self._stream, self._sheet, self._lead = stream, sheet, lead
        # Quoted text stays in one cell even where a spreadsheet also splits on semicolons.
        self._csv = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        self._columns = dict.fromkeys(sheet.header(lead))
        # Unknown columns are only settled by the last row, so the rows wait on disk.
        self._held = None if self._columns else tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115
        self._write_header()

    def write(self, result: Result) -> None:
        for row in self._sheet.rows_of(result, self._lead):
            if self._held is None:
                self._write_row(row)
            else:
                self._columns |= dict.fromkeys(row)
                print(json.dumps(row), file=self._held)
        self._stream.flush()
        warn_about(result, self._sheet.required, named=self._lead is not None)

    def close(self) -> None:
        if self._held is None:
            return
        with self._held as held:
            held.seek(0)
            self._write_header()
            for line in held:
                self._write_row(json.loads(line))

    def _write_header(self) -> None:
        if self._columns:
            self._csv.writerow(map(_cell, self._columns))

    def _write_row(self, row: Row) -> None:
        self._csv.writerow(_cell(row.get(name)) for name in self._columns)


def _cell(value: Any) -> Any:
    if isinstance(value, bool | list | dict):
        return to_json(value)
    if not isinstance(value, str):
        return value
    text = CONTROLS.sub("\ufffd", value)
    starts_formula = unicodedata.normalize("NFKC", text.lstrip()[:1]) in ("=", "+", "-", "@")
    return "'" + text if starts_formula else text
