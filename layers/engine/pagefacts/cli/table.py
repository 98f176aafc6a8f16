"""Results as a table that fits the terminal."""

from collections.abc import Sequence
from typing import IO, Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pagefacts.cli.rows import Lead, Result, Row, Sheet
from pagefacts.cli.terminal import counted, printable, say, to_json
from pagefacts.cli.warnings import report_failures, warn_about
from pagefacts.saved_results import page_of

_GAP = 3
_NARROWEST_CUT = 12
_UNBOUNDED = 100_000


class TableWriter:
    """Holds its results to the end, since the last row may widen a column."""

    def __init__(self, stream: IO[str], sheet: Sheet, lead: Lead | None) -> None:
        self._stream, self._sheet, self._lead = stream, sheet, lead
        self._many = lead is not None
        self._results: list[Result] = []

    def write(self, result: Result) -> None:
        self._results.append(result)

    def close(self) -> None:
        if any("suggestions" in result for result in self._results):
            for result in self._results:
                self._print_suggestions(result)
            return
        rows = [row for result in self._results for row in self._sheet.rows_of(result, self._lead)]
        if not self._many and len(rows) == 1 and isinstance(self._results[0].get("data"), dict):
            print_cards(rows, self._stream)
        else:
            print_table(rows, self._stream)
        if self._many:
            failed = sum("error" in result for result in self._results)
            say(f"{counted(len(rows), 'row')} from {counted(len(self._results), 'input')}, {failed} failed")
        elif self._results and (summary := _summary(self._results[0], len(rows))):
            say(summary)
        for result in self._results:
            warn_about(result, self._sheet.required, named=self._many)

    def _print_suggestions(self, result: Result) -> None:
        """Each schema whole and on a line of its own, to be copied."""
        report_failures(result, named=self._many)
        if result.get("suggestions") == []:
            say(f"{page_of(result)}: no list, table or record was found")
        for suggestion in result.get("suggestions", ()):
            is_list, page = isinstance(suggestion["schema"], list), f"{printable(page_of(result))}: " * self._many
            print(f"{page}{counted(suggestion['count'], 'record') if is_list else 'The page'}", file=self._stream)
            print(f"--schema '{to_json(suggestion['schema'])}'\n", file=self._stream)
            (print_table if is_list else print_cards)(suggestion["sample"], self._stream)
            print(file=self._stream)


def print_table(rows: Sequence[Row], stream: IO[str]) -> None:
    if not rows:
        return
    console = _console(stream)
    names = list(dict.fromkeys(name for row in rows for name in row))
    columns = [[printable(name), *(_shown(row.get(name)) for row in rows)] for name in names]
    wanted = [max(map(cell_len, column)) for column in columns]
    widest = _widest_that_fits(wanted, console.width - _GAP * (len(names) - 1))
    if widest < min(_NARROWEST_CUT, max(wanted)):
        print_cards(rows, stream)
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, column, width in zip(names, columns, wanted, strict=True):
        numeric = all(type(row.get(name)) in (int, float, type(None)) for row in rows)
        table.add_column(
            Text(column[0]), width=min(width, widest), no_wrap=True, justify="right" if numeric else "left"
        )
    for cells in zip(*(column[1:] for column in columns), strict=True):
        table.add_row(*(Text(_cut(cell, widest)) for cell in cells))
    console.print(table)


def print_cards(rows: Sequence[Row], stream: IO[str]) -> None:
    """A field a line, uncut: for one record, or more columns than fit."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", overflow="fold")
    table.add_column(overflow="fold")
    for index, row in enumerate(rows):
        if index:
            table.add_row()
        for name, value in row.items():
            table.add_row(Text(printable(name)), Text(_shown(value)))
    _console(stream).print(table)


def _console(stream: IO[str]) -> Console:
    return Console(file=stream, width=None if stream.isatty() else _UNBOUNDED)


def _widest_that_fits(wanted: Sequence[int], room: int) -> int:
    """Narrow columns keep their width, and the wide ones share what is left."""
    for index, width in enumerate(sorted(wanted)):
        if width > (share := room // (len(wanted) - index)):
            return share
        room -= width
    return max(wanted)


def _cut(text: str, width: int) -> str:
    """URLs differ at their ends, so they lose their start. The table cuts other text itself."""
    is_url = text.startswith(("http://", "https://", "file://"))
    return "…" + text[1 - width :] if is_url and len(text) > width else text


def _shown(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        return ", ".join(map(_shown, value))
    return printable(value if isinstance(value, str) else to_json(value))


def _summary(result: Result, rows: int) -> str:
    if "data" in result:
        pages = f" from {counted(len(result['pages']), 'page')}" if "pages" in result else ""
        more = f", next page {result['nextPage']}" if result["nextPage"] else ""
        how = f"source {result['source']}, confidence {result['confidence']:.2f}, cache {result['cache']}"
        return f"{counted(rows, 'record')}{pages}: {how}{more}"
    if choice := result.get("schema_choice"):
        return f"{counted(rows, 'fact')}: page type {choice['page_type']}, confidence {choice['confidence']:.2f}"
    return counted(rows, "fact") if "facts" in result else ""
