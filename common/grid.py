"""From a file to rows of cells. Every table is read through here, be it CSV or a spreadsheet."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import chain, islice

from .errors import LeewayError, quoted
from .files import decode
from .spreadsheets import is_workbook, read_sheets
from .words import listing

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 50


def text_of(content: bytes, holds_table: Callable[[str], object] | None = None) -> str:
    """A file's text. For a workbook, this is one sheet as CSV, with a line for each row.

    `holds_table` is given each sheet's text and says whether it is the wanted one. By default,
    the wanted sheet is the one with more than one row and more than one column.
    """
    if not is_workbook(content):
        return decode(content)
    sheets = read_sheets(content)
    is_wanted = holds_table or _has_rows_and_columns
    wanted = [name for name, text in sheets.items() if is_wanted(text)]
    if len(wanted) > 1:
        names = listing([quoted(name) for name in wanted[:5]])
        raise LeewayError(f"the sheets {names} each hold a table; save the one to read on its own")
    return sheets[wanted[0]] if wanted else next(iter(sheets.values()), "")


def split_rows(text: str, separator: str, skip: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Each row after the first `skip` lines, with the line on which it starts."""
    lines = islice(io.StringIO(text, newline=""), skip, None)
    # An empty line is added. If it does not come back as a row, an open quote has swallowed it.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=separator, skipinitialspace=True)
    line = next_line = skip + 1
    try:
        row = next(reader)
        next_line = skip + reader.line_num + 1
        for next_row in reader:
            yield line, row
            line, row = next_line, next_row
            next_line = skip + reader.line_num + 1
    except csv.Error as error:
        # With these settings, the only error is a cell that is too long.
        raise LeewayError(
            f"line {next_line}: a cell has more than {csv.field_size_limit():,} characters; "
            "look for a quotation mark that is never closed"
        ) from error
    if row:
        raise LeewayError(f"line {line}: a quotation mark is never closed")


def _has_rows_and_columns(text: str) -> bool:
    wide_rows = (row for _, row in split_rows(text, ",") if sum(map(bool, row)) > 1)
    return len(list(islice(wide_rows, 2))) == 2
