"""A table as lines of text, in which each cell carries the name of its column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .document import Line

MAX_COLUMNS = 50  # that one cell may span
MAX_HEADER_WORDS = 25
MAX_NAME = 200  # characters of a column's name, which every row repeats
MAX_REPEATED = 1000  # characters of a cell that is repeated in the rows that it spans


@dataclass(slots=True)
class Cell:
    lines: list[Line]
    is_header: bool = False
    rows: int = 1
    columns: int = 1

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def table_lines(rows: Sequence[Sequence[Cell]]) -> Iterator[Line]:
    names: dict[int, str] = {}
    is_first = True
    for row in _placed(rows):
        if len(row) == 1 and (is_first or 0 in row):  # a title, or a note across the table
            [cell] = row.values()
            yield from cell.lines
        elif row:
            if len(rows) > 1 and _is_header(list(row.values()), is_first):
                names = _column_names(row)
            else:
                yield _row_line(row, names)
            is_first = False


def _placed(rows: Sequence[Sequence[Cell]]) -> Iterator[dict[int, Cell]]:
    """Each row's filled cells by column, with the cells that reach down from rows above."""
    above: dict[int, tuple[Cell, int]] = {}  # each such cell, and the last row that it reaches
    for number, cells in enumerate(rows):
        above = {column: span for column, span in above.items() if span[1] >= number}
        placed = {column: cell for column, (cell, _) in above.items()}
        column = 0
        for cell in cells:
            while column in placed:
                column += placed[column].columns
            placed[column] = cell
            if cell.rows > 1 and column < MAX_COLUMNS:
                repeated = cell.lines if len(cell.text) <= MAX_REPEATED else []
                above[column] = Cell(repeated, columns=cell.columns), number + cell.rows - 1
        yield {column: placed[column] for column in sorted(placed) if placed[column].lines}


def _is_header(cells: list[Cell], is_first: bool) -> bool:
    """Many tables do not mark their header, so a first row of short phrases counts as one."""
    if any(len(cell.text) > MAX_NAME for cell in cells):
        return False
    if all(cell.is_header for cell in cells):
        return is_first or not any(cell.text.endswith(".") for cell in cells)
    if not is_first or cells[0].is_header:
        return False
    if not any(line.has_plain_words for cell in cells for line in cell.lines):
        return True
    return not any(
        cell.text.endswith(".") or len(cell.text.split()) > MAX_HEADER_WORDS for cell in cells
    )


def _column_names(header: dict[int, Cell]) -> dict[int, str]:
    return {
        column: re.sub(r"[:|]", "", cell.text).strip()
        for first, cell in header.items()
        for column in range(first, first + cell.columns)
    }


def _row_line(row: dict[int, Cell], names: dict[int, str]) -> Line:
    joined = Line("row")
    for column, cell in row.items():
        if joined.text:
            joined.add(" | ")
        # A page that is made for phones repeats the name in each cell by itself.
        if column in names and not cell.text.startswith(names[column]):
            joined.add(f"{names[column]}: ")
        for number, line in enumerate(cell.lines):
            if number:
                joined.add(" " if joined.text.endswith(tuple(".,;:!?")) else "; ")
            joined.extend(line)
    return joined
