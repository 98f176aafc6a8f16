"""A table's cells by column, through `colspan` and `rowspan`."""

from collections.abc import Iterator, Sequence
from itertools import islice

from selectolax.lexbor import LexborNode

from pagefacts.page import Page, collapse, text_of
from pagefacts.values.patterns import lazy

MAX_COLUMNS = 64
_ROW_GROUPS = ("thead", "tbody", "tfoot")
_SORTED = lazy(r" ?[▲▼△▽▴▾↑↓⇅↕]")


class Grid:
    """Rows are laid out on demand unless the table has a `rowspan`, which makes each depend on those above."""

    def __init__(self, table: LexborNode) -> None:
        self._cells: dict[int, Sequence[LexborNode | None]] = {}
        self._columns: dict[str, int | None] = {}
        self._spans = table.css_first("[colspan], [rowspan]") is not None
        groups = [group for group in table.iter() if group.tag in _ROW_GROUPS]
        if self._spans and table.css_first("[rowspan]") is not None:
            for group in groups:
                self._cells.update(_laid_out([row for row in group.iter() if row.tag == "tr"]))
        self.headers: dict[int, str] = {}
        self.header_rows: dict[int, str] = {}
        """Each one's text, by its node."""
        self._groups = groups
        self._find_headers(list(islice(self.rows(), 9)))

    def rows(self) -> Iterator[LexborNode]:
        return (row for group in self._groups for row in group.iter() if row.tag == "tr")

    def cells(self, row: LexborNode) -> Sequence[LexborNode | None]:
        """A row's cells by column."""
        key = row.mem_id
        if key not in self._cells:
            self._cells.update(_laid_out([row]) if self._spans else {key: _own_cells(row)})
        return self._cells[key]

    def column(self, target: str) -> int | None:
        """The column with this header; `#2` is the third column of a table that has none."""
        if target not in self._columns:
            by_header = (column for column, header in self.headers.items() if header.casefold() == target.casefold())
            by_place = int(target[1:]) if target[:1] == "#" and target[1:].isdecimal() and len(target) < 5 else None
            self._columns[target] = next(by_header, by_place)
        return self._columns[target]

    def _find_headers(self, rows: list[LexborNode]) -> None:
        for number, row in enumerate(rows[:5]):
            cells = _own_cells(row)
            if len(cells) < 2 and not self.headers:
                continue
            if len(cells) < 2 or not _is_header(row, cells, [] if self.headers else rows[number + 1 : number + 4]):
                return
            self.header_rows[row.mem_id] = _gist(row)
            for column, cell in enumerate(self.cells(row)):
                text = cell and (text_of(cell) or collapse(cell.text()))
                if text and text != self.headers.get(column):
                    self.headers[column] = f"{self.headers.get(column, '')} {text}".strip()


def row_of(record: LexborNode) -> LexborNode | None:
    if record.tag == "tbody":
        return next((child for child in record.iter() if child.tag == "tr"), None)
    return record if record.tag == "tr" else None


def grid_of(page: Page, row: LexborNode) -> Grid:
    table = row.parent or row
    if table.tag in _ROW_GROUPS:
        table = table.parent or table
    grids = page.derived(_known_grids)
    if table.mem_id not in grids:
        grids[table.mem_id] = Grid(table)
    return grids[table.mem_id]


def without_header_rows(page: Page, nodes: list[LexborNode]) -> list[LexborNode]:
    """A long table may repeat its header further down."""
    one_per_group = {(node.parent or node).mem_id: node for node in nodes if node.tag == "tr"}
    headers = {header for row in one_per_group.values() for header in grid_of(page, row).header_rows.values()}
    return [node for node in nodes if node.tag != "tr" or _gist(node) not in headers] if headers else nodes


def place_of(page: Page, cell: LexborNode) -> tuple[Grid, int] | None:
    """A cell's table and its column there."""
    row = cell.parent
    if row is None or row.tag != "tr":
        return None
    grid = grid_of(page, row)
    return next(((grid, at) for at, other in enumerate(grid.cells(row)) if other and other.mem_id == cell.mem_id), None)


def headers_of(page: Page, cell: LexborNode) -> tuple[str, ...]:
    """What heads a cell's column and what starts its row, in lower case."""
    if (place := place_of(page, cell)) is None:
        return ()
    grid, column = place
    first = grid.cells(cell.parent or cell)[0]
    return grid.headers.get(column, "").casefold(), text_of(first).casefold() if first and column else ""


def cells_below(page: Page, top: LexborNode) -> tuple[LexborNode, ...]:
    """A cell and the rest of its column, for a table that has one record in each."""
    if (place := place_of(page, top)) is None:
        return (top,)
    grid, column = place
    rows = [grid.cells(row) for row in grid.rows()]
    # A cell that spans several columns is a subheading, and belongs to none of their records.
    own = [cell for cells in rows for cell in cells[column : column + 1] if cell and "colspan" not in cell.attrs]
    return (top, *(cell for cell in own if cell.mem_id != top.mem_id))


def _gist(row: LexborNode) -> str:
    """A header's repeat may be in other case, or lack the arrow of the sorted column."""
    return _SORTED.sub("", row.text(strip=True)).casefold()


def _known_grids(_page: Page) -> dict[int, Grid]:
    return {}


def _own_cells(row: LexborNode) -> list[LexborNode]:
    return [cell for cell in row.iter() if cell.tag in ("td", "th")][:MAX_COLUMNS]


def _laid_out(rows: list[LexborNode]) -> Iterator[tuple[int, list[LexborNode | None]]]:
    hanging: dict[int, tuple[LexborNode, int]] = {}
    for number, row in enumerate(rows):
        cells = {column: cell for column, (cell, last_row) in hanging.items() if last_row >= number}
        column = 0
        for cell in _own_cells(row):
            while column in cells:
                column += 1
            attributes = cell.attributes
            height = _span(attributes.get("rowspan"), len(rows))
            for covered in range(column, min(MAX_COLUMNS, column + _span(attributes.get("colspan"), 1))):
                cells[covered] = cell
                if height > 1:
                    hanging[covered] = (cell, number + height - 1)
        yield row.mem_id, [cells.get(column) for column in range(max(cells, default=-1) + 1)]


def _span(text: str | None, zero_means: int) -> int:
    digits = (text or "").strip()
    return (int(digits) or zero_means) if digits.isdecimal() and len(digits) < 10 else 1


def _is_header(row: LexborNode, cells: list[LexborNode], below: list[LexborNode]) -> bool:
    if (row.parent is not None and row.parent.tag == "thead") or all(cell.tag == "th" for cell in cells):
        return True
    if below and all(_is_bold(cell) for cell in cells) and not all(map(_is_bold, _own_cells(below[0]))):
        return True
    # Old markup makes its header of plain cells: short words without a figure, above rows that have figures.
    texts = [text_of(cell) for cell in cells]
    wordy = sum(map(bool, texts)) > 1 and all(len(text) < 40 and not _has_digit(text) for text in texts)
    return wordy and bool(below) and all(_has_digit(other.text()) for other in below)


def _is_bold(cell: LexborNode) -> bool:
    bold = cell.css_first("b, strong")
    return cell.text(strip=True) == (bold.text(strip=True) if bold else "")


def _has_digit(text: str) -> bool:
    return any(digit in text for digit in "0123456789")
