"""Text into a grid of cells, and a column of cells into numbers."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ...common.errors import LeewayError, quoted
from ...common.grid import split_rows
from ...common.numbers import EITHER_WAY, decimal_marks, parse_number
from ...common.words import normalized
from .layout import UnclearError

MAX_LINES = 5_000_000
MAX_LINE = 100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 30_000_000
BATCH = 200_000  # cells
MISSING = {"", "-", "--", "?", "null", "none", "nan", "na", "n/a", "#n/a", "unavailable", "unknown"}
MISSING |= {"n.a.", "no data", "undefined", "–", "—"}
NO_READING = (-9999, -99999)  # what loggers write for a gap
NUMBER = re.compile(r"([-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?)(%|°?[a-zA-Z]{1,6}3?)?", re.ASCII)
ALIGNED_ROW = re.compile(r" *[-\d.:TZ+]+( +[-\d.]+)+ *")
TIDY = str.maketrans("−", "-", " '’")
MARKS = {"point": ".", "comma": ","}


def grid(text: str) -> pd.DataFrame:
    """All cells as text, with each row under its line number. Short rows are filled up."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise LeewayError(f"more than {MAX_LINES:,} lines; split the file")
    lines = re.split(r"\r\n?|\n", text) if "\r" in text else text.split("\n")
    if max(map(len, lines)) > MAX_LINE:
        raise LeewayError(f"a line is longer than {MAX_LINE:,} characters; this is not a table")
    sample = [line for line in lines[:500] if re.search(r"\d", line)]
    if sample and all(map(ALIGNED_ROW.fullmatch, sample)):
        return grid("\n".join(",".join(line.split()) for line in lines))
    usual = (mark for mark in ";\t|" if 2 * sum(mark in line for line in sample) > len(sample))
    separator = next(usual, ",")
    width = 1 + max(line.count(separator) for line in lines)
    if width > MAX_COLUMNS or width * len(lines) > MAX_CELLS:
        raise LeewayError(f"more than {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells; split it")
    del lines
    return _filled_up(text, separator, width)


def _filled_up(text: str, separator: str, width: int) -> pd.DataFrame:
    rows = split_rows(text, separator)
    lines, batches = [], [np.empty(0, object)]
    while True:
        cells: list[str] = []
        for line, row in islice(rows, BATCH // width):
            lines.append(line)
            cells += row[:width]
            cells += [""] * (width - len(row))
        if not cells:
            return pd.DataFrame(np.concatenate(batches).reshape(-1, width), lines, dtype=object)
        codes, distinct = pd.factorize(np.array(cells, object))
        batches.append(distinct[codes])  # equal cells now share one string, which saves memory


def each(cells: pd.Series, parse: Callable[[str], Any], dtype: type | None = None) -> np.ndarray:
    """Parse a column, once for each distinct cell."""
    codes, distinct = pd.factorize(cells.to_numpy())
    return np.array([parse(cell.strip()) for cell in distinct], dtype)[codes]


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def number_in(cell: str) -> re.Match[str] | None:
    """The digits of a number and any unit behind them."""
    return NUMBER.fullmatch(cell) or NUMBER.fullmatch(normalized("NFKC", cell).translate(TIDY))


def is_number(cell: str) -> bool:
    """The date 31.12.2024 and the code 1.8.0 have only digits and points, but are no numbers."""
    match = number_in(cell)
    return match is not None and any(np.isfinite(_number(match[1], mark)) for mark in ".,")


def first_wrong(cells: pd.Series, wrong: np.ndarray) -> str:
    """The line and the text of the first wrong cell, to begin a message."""
    position = int(wrong.argmax())
    return f"line {cells.index[position]}: {quoted(cells.iloc[position].strip())}"


def refuse(cells: pd.Series, wrong: np.ndarray, cause: str) -> None:
    if wrong.any():
        raise LeewayError(f"{first_wrong(cells, wrong)} {cause}")


def numbers(cells: pd.Series, decimal: str = "", usual: str = "") -> np.ndarray:
    """A column of numbers with one decimal mark. NaN stands where a value is missing.

    `decimal` is the mark that the person named, and `usual` the one that other columns show.
    """
    codes, distinct = pd.factorize(cells.to_numpy())
    digits = [match[1] if (match := number_in(cell.strip())) else "" for cell in distinct]
    mark = MARKS.get(decimal) or _decimal_mark(digits, MARKS.get(usual))
    if mark is None:
        unclear = np.array([bool(EITHER_WAY.fullmatch(number)) for number in digits])[codes]
        if unclear.any():
            cause = "could be thousands or decimals; set --decimal to point or comma"
            raise UnclearError(f"{first_wrong(cells, unclear)} {cause}", "decimal")
        mark = max(".,", key="".join(digits).count)
    values = np.array([_number(number, mark) for number in digits], dtype=float)
    missing = np.array([is_missing(cell.strip()) for cell in distinct], dtype=bool)
    wrong = ~(np.abs(values) < 1e20) & ~missing
    refuse(cells, wrong[codes], "is not a number like the others; correct it or leave it empty")
    values[np.isin(values, NO_READING)] = np.nan
    return values[codes]


def _decimal_mark(digits: list[str], usual: str | None) -> str | None:
    """The column's decimal mark, or None if the column leaves it open."""
    proven = decimal_marks(digits)
    written = {mark for mark in ".," if any(mark in number for number in digits)}
    if len(written) == 2 and not any(number.count(",") * number.count(".") for number in digits):
        return None  # 1,234 beside 2.5 may be a thousand, or typed with the other mark
    if proven:
        return proven.pop() if len(proven) == 1 else None
    if usual or not written:
        return usual or "."
    # A meter's 1.284 is a decimal, unless it stands beside 692.
    has_hundreds = any(len(number) == 3 and number.isdigit() for number in digits)
    return None if "," in written or has_hundreds else "."


def _number(digits: str, mark: str) -> float:
    try:
        return parse_number(digits, mark)
    except LeewayError:
        return np.nan
