"""When each row of a table was read: which columns say so, and the times that they give."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....common.errors import LeewayError, quoted
from ...readings import DAY, HOUR, Floats
from ..cells import each, numbers, refuse
from ..headings import mentions, words
from ..layout import Layout, UnclearError
from ..times import clock, moments, period, shape, split, step_of
from .columns import Column, having

SPREADSHEET_1970 = 25569  # spreadsheets count days from 1900
UNSPACED_PERIOD = re.compile(r"( \d\d?:\d\d)[-–](\d\d?:\d\d) *$")
OF_DAY = ("clock", "ordinal")


def time_columns(columns: Sequence[Column]) -> tuple[list[Column], list[Column]]:
    """The columns that make up a row's time, and those that make up its end."""
    found = having(columns, "both", "date", "clock")
    found = [column for column in found if not mentions(column.name, "edited")] or found
    dated = having(found, "both", "date")
    if any(one.varies and (one.role == "both" or not names_end(one)) for one in dated):
        dated = [column for column in dated if column.varies]  # not the period of the export
    found = (dated or having(columns, "count")[:1]) + having(found, "clock")
    if having(found, "date", "count") and not having(found, "both", "clock"):
        found += having(columns, "ordinal")[:1]
    starts = [column for column in found if not names_end(column)]
    ends = [column for column in found if names_end(column)]
    if having(ends, "both", *OF_DAY) and not having(starts, "both", *OF_DAY):
        return _one_time(starts + ends), []
    return _one_time(starts or ends), _one_time(ends if starts else [])


def names_end(column: Column) -> bool:
    return mentions(column.name, "end") and not mentions(column.name, "start")


def stated_stamp(time: Sequence[Column], end: Sequence[Column]) -> tuple[str, str] | None:
    """Which end of its interval a row's time marks, if its columns say so, and the reason."""
    if not time:
        return "start", "the rows follow one another"
    last = time[-1]
    if end or period(last.cells.iloc[0])[1] or _are_unspaced_periods(last.cells):
        return "start", "each row has a start and an end"
    if names_end(last):
        return "end", "from the heading"
    if mentions(last.name, "start") and (last.role != "date" or len(time) == 1):
        return "start", "from the heading"
    if last.role == "ordinal" and _ordinals(last).min() == 1 and _ordinals(last).max() >= 23:
        return "end", "the intervals of a day are numbered from 1"
    if last.role == "clock":
        seconds = {clock(cell.strip())[0] for cell in last.cells.unique() if cell.strip()}
        if DAY in seconds and 0 not in seconds:
            return "end", "the days run up to 24:00"
    return None


def written_times(time: Sequence[Column], end: Sequence[Column]) -> list[pd.Series]:
    """Each row's time as one cell, and its end if it has one. The end may lack the date."""
    first = _joined(time)
    if _are_unspaced_periods(first):
        first = first.str.replace(UNSPACED_PERIOD, r"\1 - \2", regex=True)
    if period(first.iloc[0])[1]:
        return [pd.Series(part, first.index, object) for part in each(first, period).T]
    return [first, _joined(end)] if end else [first]


def stamps(
    time: Sequence[Column], end: Sequence[Column], homes: pd.Series, layout: Layout
) -> pd.DataFrame:
    """The columns home, time, offset and duration of a table's rows."""
    rows = pd.DataFrame({"home": homes, "offset": np.nan, "duration": np.nan})
    if not time or time[0].role == "count":
        rows = rows.assign(**_counted(time, rows, layout))
    elif time[0].role in OF_DAY:
        raise LeewayError(f"the column {quoted(time[0].name)} has times of day, but no dates")
    else:
        rows = _dated(time, end, rows, layout.dates)
    for column in having(time[1:], "ordinal"):
        rows["time"] += _seconds_of_day(column, rows.time)
    return rows


def check_is_day_of_use(date: Column, others: Sequence[Column], order: str) -> None:
    """A meter is read and billed after the use, so a column of earlier dates may be the one."""
    if _names_day_of_use(date) or names_end(date):
        return
    for other in having(others, "date"):
        if other.name != date.name and other.varies and _is_before(other, date, order):
            either = f"{quoted(date.name)} or {quoted(other.name)}"
            message = f"the readings could be dated by {either}; set --time"
            raise UnclearError(message, "time", [date.name, other.name])


def _is_before(one: Column, other: Column, order: str) -> bool:
    try:
        return bool((moments(one.cells, order)[0] < moments(other.cells, order)[0]).all())
    except LeewayError:
        return False  # a column with gaps does not date the readings


def _names_day_of_use(column: Column) -> bool:
    return mentions(column.name, "use", "start")


def _are_unspaced_periods(cells: pd.Series) -> bool:
    """In `31/1/2024 00:00-01:00` the end looks like an offset from UTC, but a zone has only two."""
    if not UNSPACED_PERIOD.search(cells.iloc[0]):
        return False
    return cells.str.strip().str[-5:].nunique() > 2


def _one_time(columns: Sequence[Column]) -> list[Column]:
    dates = having(columns, "date", "count")
    dates = [column for column in dates if _names_day_of_use(column)] or dates
    parts = dates[:1] + having(columns, *OF_DAY)[:1]
    return having(columns, "both")[:1] or parts


def _dated(
    time: Sequence[Column], end: Sequence[Column], rows: pd.DataFrame, order: str
) -> pd.DataFrame:
    first, *rest = written_times(time, end)
    times, offsets = moments(first, order)
    is_utc = mentions(time[-1].name, "utc") and np.isnan(offsets).all()
    rows = rows.assign(time=times, offset=0.0 if is_utc else offsets)
    if having(time[1:], "clock"):
        refuse(first, ~each(time[1].cells, bool), "has no time of day; add one or delete the row")
        rows["time"] += DAY * _closes_day(rows)
    for last in rest:
        if shape(last.iloc[0]) == "clock":
            rows["duration"] = (each(last, clock)[:, 0] - rows.time) % DAY
        else:
            ends, end_offsets = moments(last.where(each(last, bool), first), order)
            rows["duration"] = ends - times - np.nan_to_num(end_offsets - offsets)
    return rows


def _closes_day(rows: pd.DataFrame) -> pd.Series:
    """A 0:00 that follows the evening of its own date, and not its morning, means 24:00."""
    times = rows.groupby("home").time
    forward = 1 if times.diff().median() > 0 else -1  # how time runs through the file
    after_evening = times.diff(forward).between(1 - DAY, -DAY / 2) & (rows.time % DAY == 0)
    return after_evening & ~(times.diff(-forward) >= -DAY)


def _joined(columns: Sequence[Column]) -> pd.Series:
    """A date and a time of day as one cell. The date may be written on a day's first row only."""
    if len(columns) == 1:
        return columns[0].cells
    dates, of_day = columns[0].cells, columns[1]
    days = pd.Series(each(dates, lambda cell: split(cell)[0] or None, object), dates.index, object)
    days = days.ffill().fillna("")
    return days if of_day.role == "ordinal" else days + " " + of_day.cells


def _ordinals(column: Column) -> Floats:
    ordinals = numbers(column.cells, "point")
    refuse(column.cells, np.isnan(ordinals), "has no time of day; add one or delete the row")
    return ordinals


def _seconds_of_day(column: Column, midnights: pd.Series) -> Floats:
    """The clock time of a day's n-th interval. Days of 23 and 25 hours skip or repeat an hour."""
    ordinals = _ordinals(column)
    per_hour = 1 if mentions(column.name, "hour") else max(1, round(ordinals.max() / 24))
    hours = pd.Series(ordinals / per_hour, midnights.index)
    by_day = hours.groupby(midnights.to_numpy())
    length, size = by_day.transform("max"), by_day.transform("nunique")
    when = pd.to_datetime(midnights.to_numpy(), unit="s")
    is_spring_sunday = (when.month == 3) & (when.day_of_week == 6)
    is_short = is_spring_sunday & (length == 23) & (size == 23 * per_hour)
    shift = is_short.astype(int) - (length == 25).astype(int)
    return ((hours + shift * (hours > 2)) * HOUR).to_numpy()


def _counted(
    time: Sequence[Column], rows: pd.DataFrame, layout: Layout
) -> dict[str, Floats | float]:
    """Times that are plain numbers. Those without a date begin on the first day of 1970."""
    if time:
        cells, named = time[0].cells, set(words(time[0].name))
        counts = numbers(cells, layout.decimal or ("comma" if "," in cells.iloc[-1] else "point"))
        refuse(cells, np.isnan(counts), "is not a time")
        usual = np.median(counts)
        of_day = each(time[1].cells, clock)[:, 0] if having(time, "clock") else 0
        if usual > 3e8:  # Unix time, in seconds or in thousandths of them, and so on
            return {"time": counts / 1000.0 ** (np.log10(usual / 5e6) // 3), "offset": 0}
        if "day" in named and usual < 30_000:
            return {"time": counts * DAY + of_day}
        if named & {"seconds", "s", "ms"}:
            return {"time": counts / (1000 if "ms" in named else 1)}
        if counts.min() > 30_000 and counts.max() < 70_000 and not layout.step:
            return {"time": np.round((counts - SPREADSHEET_1970) * DAY) + of_day}
    if not layout.step:
        message = "no column of dates and times; if rows follow evenly, set --step"
        raise UnclearError(message, "step")
    return {"time": rows.groupby("home").cumcount().to_numpy() * step_of(layout.step)}
