"""CSV and TSV as spreadsheets save them: any common delimiter, with or without a header and a title above it."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from pagefacts.batch.manifests.entry import Entry, bad_entry, unreadable, url_entry
from pagefacts.batch.manifests.text import TOO_LONG, Line

_DELIMITERS = ("\t", ";", ",", "|")
# No line holds this, so a table of one column keeps the commas in its URLs.
_ONE_COLUMN = "\x1f"
_HEAD_LINES = 100
_MAX_CELL_LINES = 200
_URL = re.compile(r"(?:<(?:URL:)?)?https?://\S+", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(r"www\.\S+|[\w-]+(?:\.[\w-]+)+/\S*", re.IGNORECASE)

Row = tuple[int, list[str] | str]
"""The line that a row starts on, and its cells or why it has none."""


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    first_line: int
    """What is above this is a title."""
    names: list[str]
    url_column: int


def table_entries(lines: Iterator[Line]) -> Iterator[Entry]:
    head = list(islice(lines, _HEAD_LINES))
    layout = _layout_of(head)
    body = chain((line for line in head if line[0] >= layout.first_line), lines)
    keys = _keys_of(layout.names)
    for number, cells in _rows(body, layout.delimiter):
        if isinstance(cells, str):
            yield bad_entry(number, cells)
        elif cells != layout.names and not _is_remark(cells):
            yield _entry(number, cells, keys, layout)


def _is_remark(cells: list[str]) -> bool:
    return not any(cells) or (cells[0].startswith("#") and not any(cells[1:]))


def _entry(number: int, cells: list[str], keys: list[str], layout: _Layout) -> Entry:
    if any(cells[len(keys) :]):
        cause = f"The row has {len(cells)} cells where the table has {len(keys)} columns."
        return bad_entry(number, f"{cause} Put quotes around a cell that holds {layout.delimiter!r}.")
    cells += [""] * (len(keys) - len(cells))
    given = {
        key: cell
        for column, (key, name, cell) in enumerate(zip(keys, layout.names, cells, strict=False))
        if column != layout.url_column and (name or cell)
    }
    if not (url := cells[layout.url_column]):
        return bad_entry(number, f"The row has nothing in its URL column, `{keys[layout.url_column]}`.", given or None)
    return url_entry(number, url, given or None)


def _keys_of(names: list[str]) -> list[str]:
    """A column with no name, or with another's, is known by its position."""
    keys: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        key = name or f"column {position}"
        while key in keys:
            key = f"{key} {position}"
        keys[key] = None
    return list(keys)


def _layout_of(head: list[Line]) -> _Layout:
    tables = {
        delimiter: [row for row in _rows(iter(head), delimiter) if isinstance(row[1], list) and any(row[1])]
        for delimiter in (*_DELIMITERS, _ONE_COLUMN)
    }
    found = [layout for delimiter, rows in tables.items() if (layout := _named_url(delimiter, rows))]
    if found:
        # The last of equals wins: only _ONE_COLUMN is right where no delimiter splits the header.
        return max(reversed(found), key=lambda layout: len(layout.names))
    delimiter = max(reversed(tables), key=lambda delimiter: _evidence(tables[delimiter]))
    return _by_content(delimiter, tables[delimiter])


def _named_url(delimiter: str, rows: list[Row]) -> _Layout | None:
    for number, cells in rows:
        names = [cell.casefold() for cell in cells]
        # Beside an address, `url` is a value, such as a link's kind.
        if "url" in names and not any(map(_URL.fullmatch, cells)):
            column = names.index("url")
            # Sorting a file, or joining two, leaves rows above the header.
            entries = (line for line, row in rows if len(row) == len(cells) and _URL.fullmatch(row[column]))
            return _Layout(delimiter, min(number, next(entries, number)), list(cells), column)
    return None


def _evidence(rows: list[Row]) -> tuple[int, int]:
    """The right delimiter leaves a URL alone in a cell in most rows, and gives those rows one width."""
    widths = [len(cells) for _, cells in rows if any(map(_URL.fullmatch, cells))]
    usual = max(widths, key=widths.count, default=0)
    return widths.count(usual), usual


def _by_content(delimiter: str, rows: list[Row]) -> _Layout:
    start = next((index for index, (_, cells) in enumerate(rows) if any(map(_URL.fullmatch, cells))), None)
    if start is None:
        raise unreadable("No column is named `url` or holds http:// or https:// addresses. Add such a column.")
    number, first = rows[start]
    column = next(column for column, cell in enumerate(first) if _URL.fullmatch(cell))
    # An address that lacks its scheme is a line in error, not the header.
    while start and len(above := rows[start - 1][1]) == len(first) and _WITHOUT_SCHEME.fullmatch(above[column]):
        start -= 1
        number = rows[start][0]
    if start and len(rows[start - 1][1]) == len(first):
        number, names = rows[start - 1][0], list(rows[start - 1][1])
    else:
        names = [""] * len(first)
    columns = sorted(
        {column for _, cells in rows[start:] for column, cell in enumerate(cells[: len(names)]) if _URL.fullmatch(cell)}
    )
    if len(columns) > 1:
        listed = ", ".join(f"`{_keys_of(names)[column]:.40}`" for column in columns[:5])
        raise unreadable(f"Several columns hold addresses ({listed}). Name the one to fetch `url`.")
    return _Layout(delimiter, number, names, columns[0])


def _rows(lines: Iterator[Line], delimiter: str) -> Iterator[Row]:
    """A quoted cell may span lines, but a quote that never closes takes only its own line with it."""
    ahead: deque[Line] = deque()

    def continued(first: str) -> Iterator[str]:
        yield first + "\n"
        for index in range(_MAX_CELL_LINES):
            if index == len(ahead):
                ahead.extend(islice(lines, 1))
            if index == len(ahead) or (text := ahead[index][1]) is None:
                return
            yield text + "\n"

    while line := ahead.popleft() if ahead else next(lines, None):
        number, text = line
        if text is None:
            yield number, TOO_LONG
        elif '"' not in text:
            yield number, [cell.strip() for cell in text.split(delimiter)]
        else:
            reader = csv.reader(continued(text), delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells = [cell.strip() for cell in next(reader)]
            except csv.Error:
                yield number, _lone_row(text, delimiter)
                continue
            for _ in range(reader.line_num - 1):
                ahead.popleft()
            yield number, cells


def _lone_row(text: str, delimiter: str) -> list[str] | str:
    """Forgives a space or a word after a closing quote."""
    try:
        cells = next(csv.reader([text + "\n"], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        return f"The row cannot be read: {error}."
    if cells[-1].endswith("\n"):
        return 'A quote opens in this row and never closes. Write a quote inside a cell as "".'
    return [cell.strip() for cell in cells]
