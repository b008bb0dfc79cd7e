"""What each column of a table holds, judged by a sample of its cells and by its heading."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd

from ....common.errors import LeewayError
from ....common.grid import MAX_TITLE_ROWS
from ....common.words import slug
from ..cells import each, is_missing, is_number, number_in, refuse
from ..headings import mentions, other_words, says_only, words
from ..times import duration, period, shape, split
from ..units import is_unit
from .finding import Table, is_data

NO_READINGS = "no readings found; Leeway needs a table of times and values"
SPREADSHEET_CLOCK = r"(?:1899-12-3.|1900-01-0.|[\d./]{4,6}(?:1899|1900))[ T](.+)"  # on day zero
MINUTES_BY_SLOTS = {24: 60, 48: 30, 96: 15}
COUNTED_IN = {"s", "ms", "millis", "milliseconds", "elapsed", "stamp"}
OWNERS = ("meter", "home", "account")


@dataclass(frozen=True, eq=False)
class Column:
    """The roles are these.

    Times: date, clock, both, count (a plain number), ordinal (the n-th hour of a day), length.
    Numbers: value, slot (its heading is a time), stray (it has no heading).
    Words: meter, home, account, unit, label (it says what a row holds), text.
    """

    name: str  # the heading, with a number if that is repeated
    heading: str
    role: str
    cells: pd.Series
    varies: bool


def having(columns: Sequence[Column], *roles: str) -> list[Column]:
    return [column for column in columns if column.role in roles]


def describe(table: Table) -> list[Column]:
    """The columns that matter, with all the rows below the header."""
    body, has_header = table.body, any(table.header)
    rows = pd.concat([body.head(30), body.iloc[30 :: 1 + len(body) // 70]]).to_numpy()
    sample = [[cell.strip() for cell in row] for row in rows]
    sample = [row for row in sample if is_data(row) or "both" in map(shape, row[:4])]
    has_date = "date" in map(str.casefold, table.header)
    columns, times_used = [], Counter[str]()
    for position, heading in enumerate(table.header):
        cells = body[position]
        seen = [row[position] for row in sample if not is_missing(row[position])]
        seen = seen or list(islice(filter(number_in, cells.unique()), 20))
        role = _role(heading, seen, has_date)
        if has_header and not heading and role in ("value", ""):
            role = "stray" if position else ""  # a first column without a heading numbers the rows
        elif not has_header and role == "value" and not position:
            role = "count"
        if role == "odd clock":
            role, cells = "clock", pd.Series(each(cells, _as_clock, object), cells.index)
        elif role == "days":
            role, cells = "length", cells.str.strip() + " days"
        heading = heading or f"column {position + 1}"
        times_used[heading] += 1
        name = f"{heading} {times_used[heading]}" if times_used[heading] > 1 else heading
        if role:
            columns.append(Column(name, heading, role, cells, len(set(seen)) > 1))
    return _with_numbered_slots(_with_date(columns))


def rows_with_readings(columns: Sequence[Column], time: Sequence[Column]) -> np.ndarray:
    """Leave out empty rows, titles and totals. A number with a broken time stays, to be refused."""
    values = having(columns, "value", "slot")
    times = [column.cells for column in time or values[:1]]
    keep = np.zeros(len(times[0]), dtype=bool)
    for column in values:
        keep[~keep] = _are_numbers(column.cells[~keep])
    keep[~keep] = each(times[-1][~keep], lambda cell: bool(shape(cell) or number_in(cell)), bool)
    for cells in times:
        worded = keep & ~np.strings.isdigit(cells.to_numpy().astype("U1"))
        keep[worded] = each(cells[worded], _is_no_footer, bool)
    rows = np.flatnonzero(keep)
    if not len(rows):
        raise LeewayError(NO_READINGS)
    for row in rows[:0:-1][:MAX_TITLE_ROWS]:  # below the last time, all is footer
        if any(map(str.isdigit, times[-1].iloc[row])):
            break
        keep[row] = False
    for stray in having(columns, "stray"):
        cause = "stands in a column without a name; put quotes around numbers with a comma"
        refuse(stray.cells[keep], _are_numbers(stray.cells[keep]), cause)
    return keep


def _is_no_footer(cell: str) -> bool:
    return bool(shape(cell)) or not mentions(cell, "footer")


def _are_numbers(cells: pd.Series) -> np.ndarray:
    return each(cells, lambda cell: bool(number_in(cell)), bool)


def _role(heading: str, seen: list[str], has_date: bool) -> str:
    if shape(heading):
        return "slot"
    if not seen:
        return ""
    is_numeric = 2 * sum(map(is_number, seen)) >= len(seen)
    return (
        _odd_time_role(heading, seen, has_date)
        or _owner_role(heading, seen, is_numeric)
        or _time_role(heading, seen, is_numeric)
        or _word_role(heading, seen, is_numeric)
        or "value"
    )


def _odd_time_role(heading: str, seen: list[str], has_date: bool) -> str:
    """Times of day that are written as numbers."""

    def all_match(pattern: str) -> bool:
        return all(re.fullmatch(pattern, cell[:80]) for cell in seen)

    names_periods = any(says_only(heading, word, "end", "time") for word in ("hour", "period"))
    if names_periods and all_match(r"\d\d?|100") and (len(set(seen)) > 1 or len(seen) == 1):
        return "ordinal"
    if all_match(SPREADSHEET_CLOCK):
        return "odd clock"
    if words(heading) == ["time"]:
        is_fraction_of_day = has_date and all_match(r"0([.,]\d+)?")
        if is_fraction_of_day or all_match(r"[01]\d{3}|2[0-3]\d\d|2400"):
            return "odd clock"
    return ""


def _owner_role(heading: str, seen: list[str], is_numeric: bool) -> str:
    if is_numeric and any(re.fullmatch(r"\d*[.,]\d*[1-9]\d*", cell[:80]) for cell in seen):
        return ""  # an id has no decimals
    if other_words(heading, *OWNERS, "number"):
        return ""
    return next((role for role in ("meter", "account", "home") if mentions(heading, role)), "")


def _time_role(heading: str, seen: list[str], is_numeric: bool) -> str:
    shapes = [shape(cell) for cell in seen]
    are_times = 2 * sum(map(bool, shapes)) > len(seen)
    if are_times and (not is_numeric or not heading or mentions(heading, "time", "start", "end")):
        if "both" not in shapes:
            return max(filter(None, shapes), key=shapes.count)
        # A time of day that never changes says no more than the date.
        return "both" if len({split(period(cell)[0])[1] for cell in seen}) > 1 else "date"
    if mentions(heading, "length") and all(duration(cell) > 0 for cell in seen):
        return "length"
    if says_only(heading, "days") and all(cell.isdecimal() and int(cell[:9]) for cell in seen):
        return "days"
    rest = other_words(heading, "time", "end", "utc")
    if is_numeric and words(heading) and COUNTED_IN.issuperset(rest):
        return "count"
    return ""


def _word_role(heading: str, seen: list[str], is_numeric: bool) -> str:
    if not is_numeric and mentions(heading, "place") and not mentions(heading, "label"):
        return "text"
    if (mentions(heading, "unit") and not is_numeric) or all(map(is_unit, seen)):
        return "unit"
    if says_only(heading, "label", "number") or (mentions(heading, "label") and not is_numeric):
        return "label"
    # A few long numbers that keep repeating are accounts, whatever the column is called.
    repeats = len(seen) > 1 and len(set(seen)) <= max(1, len(seen) // 10)
    are_accounts = repeats and all(cell.isdecimal() and len(cell) > 5 for cell in seen)
    return "text" if not is_numeric or mentions(heading, "number") or are_accounts else ""


def _as_clock(cell: str) -> str:
    """A time of day from `0730`, or from a spreadsheet's `0.3125` or `1899-12-30 07:30`."""
    if cell.isdigit():
        return f"{cell[:2]}:{cell[2:] or '00'}"
    if re.fullmatch(r"0[.,]\d+", cell, re.ASCII):
        minutes = round(float(cell.replace(",", ".")) * 1440)
        return f"{minutes // 60}:{minutes % 60:02}"
    return re.sub(SPREADSHEET_CLOCK, r"\1", cell[:80])


def _with_date(columns: list[Column]) -> list[Column]:
    """Add a date that has no column: it is in three, or on a row of its own above each day."""
    if having(columns, "date", "both"):
        return columns
    by_words = {" ".join(words(column.name)): column for column in columns}
    parts = [by_words[name] for name in ("year", "month", "day") if name in by_words]
    if len(parts) == 3:
        cells = parts[0].cells + "-" + parts[1].cells + "-" + parts[2].cells
        if "hour" in by_words and "minute" in by_words:
            parts += [by_words["hour"], by_words["minute"]]
            cells = cells + " " + parts[3].cells + ":" + parts[4].cells.str.zfill(2)
        others = [column for column in columns if column not in parts]
        return [Column("date", "date", "date" if len(parts) == 3 else "both", cells, True), *others]
    for column in having(columns, "clock")[:1]:
        is_date = each(column.cells, lambda cell: shape(cell) == "date", bool)
        if is_date.any():
            dates = column.cells.where(is_date).ffill().fillna("")
            clocks = replace(column, cells=column.cells.mask(is_date, ""))
            others = [clocks if other is column else other for other in columns]
            return [Column("date", "date", "date", dates, True), *others]
    return columns


def _with_numbered_slots(columns: list[Column]) -> list[Column]:
    """Beside a date, the columns `Hour 1` to `Hour 24` are the hours of that day."""
    by_stem: dict[str, dict[Column, int]] = defaultdict(dict)
    for column in having(columns, "value"):
        if match := re.fullmatch(r"(\D*)(\d\d?)\D*", column.name):
            by_stem[slug(match[1])][column] = int(match[2])
    days = [numbered for numbered in by_stem.values() if len(numbered) in MINUTES_BY_SLOTS]
    if len(days) != 1 or not having(columns, "date") or having(columns, "both", "clock", "ordinal"):
        return columns
    numbered, minutes = days[0], MINUTES_BY_SLOTS[len(days[0])]
    if set(np.diff(list(numbered.values()))) != {1} or min(numbered.values()) > 1:
        return columns
    slots = [
        replace(column, role="slot", heading="{}:{:02}".format(*divmod(position * minutes, 60)))
        for position, column in enumerate(numbered)
    ]
    return [column for column in columns if column not in numbered] + slots
