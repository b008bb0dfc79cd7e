"""Tables with named columns as people save them, and CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO

from .errors import LeewayError, quoted
from .grid import MAX_TITLE_ROWS, SEPARATORS, split_rows
from .words import listing, slug

ASIDE = re.compile(  # a rule, a total or a footer
    r"[-=:]{3,}|```\w*|(grand )?totals?:? ?\d*|source:.*"
    r"|(exported|generated|downloaded|printed|last updated)\b\D*\d.*",
    re.IGNORECASE,
)
# What stands in a row of units: a dash for no unit, or one such as `days`, `(yes/no)` or `€/day`.
UNIT = re.compile(
    r"[(\[]?([-–—]|(in )?days|y(es)?/no?|1 ?(-|–|to) ?5|([€$£]|eur|usd|gbp)(/day| per day)?)[)\]]?",
    re.IGNORECASE,
)
MAX_COLUMNS = 20_000  # Excel has 16,384.
YES = ("yes", "y", "true", "t", "1", "1.0", "wahr", "vrai", "verdadero", "vero", "waar")
NO = ("no", "n", "false", "f", "0", "0.0", "falsch", "faux", "falso", "onwaar")
# A spreadsheet that expects semicolons or tabs starts a cell after each, whatever the quotes say.
CELL_START = r"(^|[;\t\r\n])"
FORMULA_AHEAD = r"""(?=(?:['"]|[^\S\t\r\n])*+[=+\-@])"""
FORMULA = re.compile(CELL_START + FORMULA_AHEAD)
GUARDED_FORMULA = re.compile(CELL_START + "'" + FORMULA_AHEAD)
CONTROL_CHARACTERS = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)"
)


@dataclass(frozen=True)
class Header:
    separator: str
    line: int  # where the header stands, counted from 1
    columns: list[str]  # as slugs


def find_header(text: str, is_header: Callable[[list[str]], bool]) -> Header | None:
    """The first row, below any titles, whose cells (as slugs) `is_header` recognises."""
    for number, line in enumerate(islice(io.StringIO(text, newline=""), MAX_TITLE_ROWS), 1):
        if max(map(line.count, SEPARATORS)) >= MAX_COLUMNS:
            continue
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                columns = [*map(_heading, cells)]
                if is_header(columns):
                    return Header(separator, number, columns)
    return None


def read_table(text: str, required: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its line number, keyed by the slugs of the header."""
    header = find_header(text, set(required).issubset)
    if header is None:
        raise LeewayError(f"no header row with the columns {listing(list(required))}")
    return read_rows(text, header)


def read_rows(text: str, header: Header) -> Iterator[tuple[int, dict[str, str]]]:
    """As `read_table`, for a header that is already found."""
    columns = header.columns
    repeated = [name for name, times in Counter(columns).items() if name and times > 1]
    if repeated:
        raise LeewayError(f"line {header.line}: the column {quoted(min(repeated))} appears twice")
    named = [name for name in columns if name]
    for line, row in split_rows(text, header.separator, skip=header.line):
        cells = [_text(cell) for cell in row]
        if _is_filler(cells, columns):
            continue
        if any(cells[len(columns) :]):
            raise LeewayError(f"line {line}: more cells than columns; put quotes around text")
        if not columns[0] and cells[0].isdecimal():
            cells[0] = ""  # the row's number
        values = dict.fromkeys(named, "")
        for name, cell in zip(columns, cells, strict=False):
            if name:
                values[name] = cell
            elif cell:
                raise LeewayError(f"line {line}: {quoted(cell)} has no heading; add one")
        yield line, values


def _heading(cell: str) -> str:
    """A column's slug, without the question mark or star that a form's export puts on it."""
    return slug(cell.strip(" ?*") or cell)


def _is_filler(cells: list[str], columns: list[str]) -> bool:
    """Whether a row is empty, units, a comment, a total or footer, or the header again."""
    if all(map(UNIT.fullmatch, filter(None, cells))):
        return True
    first, *others = filter(None, cells)
    if first.startswith("#") and not others:
        return len(columns) > 1  # In a single column, `#12` is an id.
    if ASIDE.fullmatch(first):
        return not any(map(str.isalpha, "".join(others)))
    return _heading(cells[0]) == columns[0] and [*map(_heading, cells)] == columns


def _text(cell: str) -> str:
    """A cell without its padding, or the apostrophes that keep it from being a formula."""
    cell = cell.strip()
    return GUARDED_FORMULA.sub(r"\1", cell) if "'" in cell else cell


def parse_flag(text: str) -> bool:
    """Yes or no, as people and spreadsheets in the larger European languages spell it."""
    word = text.strip().casefold()
    if word not in YES + NO:
        raise LeewayError(f"{quoted(text)} is not yes or no")
    return word in YES


def write_table(
    stream: IO[str], rows: Iterable[Mapping[str, object]], columns: Sequence[str]
) -> None:
    """Write CSV in which no text starts a spreadsheet formula or steers a terminal."""
    writer = csv.writer(stream)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def table_text(rows: Sequence[Mapping[str, object]], columns: Sequence[str] = ()) -> str:
    """The CSV of `write_table`. The columns default to the first row's keys."""
    text = io.StringIO()
    write_table(text, rows, columns or list(rows[0] if rows else ()))
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _as_text(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _cell("|".join(map(str, value))) if isinstance(value, (list, tuple)) else value


def _as_text(text: str) -> str:
    if text[:1].isalnum() and text.isprintable() and ";" not in text:  # nearly all text
        return text
    return FORMULA.sub(r"\1'", CONTROL_CHARACTERS.sub(" ", text))
