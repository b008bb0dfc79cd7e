"""Text into a grid of cells, and a column of cells into numbers."""

import io
import re
from collections.abc import Callable
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from ...common.errors import LeewayError, quoted

MAX_LINES = 5_000_000
MAX_LINE = 100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 30_000_000
MISSING = {"", "-", "--", "?", "null", "none", "nan", "na", "n/a", "#n/a", "unavailable", "unknown"}
NO_READING = (-9999, -99999)  # what loggers write for a gap
NUMBER = re.compile(r"([-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?)(%|°?[a-zA-Z]{1,6}3?)?", re.ASCII)
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,]\d{3})+")
TIDY = str.maketrans("−", "-", " '’")


def grid(text: str) -> pd.DataFrame:
    """All cells as text, with each row under its line number. Short rows are filled up."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise LeewayError(f"more than {MAX_LINES:,} lines; split the file")
    lines = re.split(r"\r\n?|\n", text) if "\r" in text else text.split("\n")
    if max(map(len, lines)) > MAX_LINE:
        raise LeewayError(f"a line is longer than {MAX_LINE:,} characters; this is not a table")
    sample = [line for line in lines[:500] if re.search(r"\d", line)]
    usual = (mark for mark in ";\t|" if 2 * sum(mark in line for line in sample) > len(sample))
    if sample and all(re.fullmatch(r" *[-\d.:TZ+]+( +[-\d.]+)+ *", line) for line in sample):
        return grid("\n".join(",".join(line.split()) for line in lines))
    separator = next(usual, ",")
    width = 1 + max(line.count(separator) for line in lines)
    if width > MAX_COLUMNS or width * len(lines) > MAX_CELLS:
        raise LeewayError(f"more than {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells; split it")
    del lines
    try:
        cells = pd.read_csv(
            io.BytesIO(f"{separator * width}\n{text}".encode()),  # line 0 sets the width
            sep=separator,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise LeewayError("not a table: a quotation mark is never closed") from error
    return cells.iloc[1:, :width]


def each(cells: pd.Series, parse: Callable[[str], Any], dtype: type | None = None) -> np.ndarray:
    """Parse a column, once for each distinct cell."""
    codes, distinct = pd.factorize(cells.to_numpy())
    return np.array([parse(cell.strip()) for cell in distinct], dtype)[codes]


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def number_in(cell: str) -> re.Match[str] | None:
    """The digits of a number and any unit behind them."""
    return NUMBER.fullmatch(cell) or NUMBER.fullmatch(normalize("NFKC", cell).translate(TIDY))


def refuse(cells: pd.Series, wrong: np.ndarray, cause: str) -> None:
    """Name the first wrong cell, if there is one."""
    if wrong.any():
        at = int(wrong.argmax())
        raise LeewayError(f"line {cells.index[at]}: {quoted(cells.iloc[at].strip())} {cause}")


def numbers(cells: pd.Series, decimal: str = "") -> np.ndarray:
    """A column of numbers with one decimal mark. NaN stands where a value is missing."""
    codes, distinct = pd.factorize(cells.to_numpy())
    digits = [match[1] if (match := number_in(cell.strip())) else "" for cell in distinct]
    mark = {"point": ".", "comma": ","}.get(decimal) or _decimal_mark(digits)
    if mark is None:
        unclear = np.array([bool(THOUSANDS.fullmatch(number)) for number in digits])[codes]
        refuse(cells, unclear, "could be thousands or decimals; set --decimal to point or comma")
    values = np.array([_number(number, mark or ".") for number in digits], dtype=float)
    missing = np.array([is_missing(cell.strip()) for cell in distinct], dtype=bool)
    wrong = ~(np.abs(values) < 1e20) & ~missing
    refuse(cells, wrong[codes], "is not a number like the others; correct it or leave it empty")
    values[np.isin(values, NO_READING)] = np.nan
    return values[codes]


def _decimal_mark(digits: list[str]) -> str | None:
    """The column's decimal mark, or None if a mark could also set off thousands."""
    marked = [number for number in digits if "," in number or "." in number]
    for number in marked:
        if len(marks := re.findall("[.,]", number)) > 1:
            return marks[-1] if marks[-1] != marks[0] else ".,".replace(marks[0], "")
    commas = sum("," in number for number in marked)
    if 0 < commas < len(marked):
        return None
    if not all(map(THOUSANDS.fullmatch, marked)):
        return "," if commas else "."
    hundreds = any(len(number) == 3 and number.isdigit() for number in digits)
    return None if commas or (marked and hundreds) else "."  # 1.284 beside 692 may be thousands


def _number(digits: str, mark: str) -> float:
    whole, _, fraction = digits.partition(mark)
    if THOUSANDS.fullmatch(whole):
        whole = re.sub("[.,]", "", whole)
    try:
        return float(f"{whole}.{fraction}" if fraction else whole)
    except ValueError:
        return np.nan
