"""When each row of a table was read, from whichever columns say so."""

import numpy as np
import pandas as pd

from ...common.errors import LeewayError, quoted
from ..readings import DAY, Floats
from .cells import each, numbers, refuse
from .header import EDITED, Column, having
from .hints import Hints
from .times import clock, moments, period, shape, split, step_of
from .units import words

SPREADSHEET_1970 = 25569  # spreadsheets count days from 1900


def time_columns(columns: list[Column]) -> tuple[list[Column], list[Column]]:
    """The columns that make up a row's time, and those that make up its end."""
    found = having(columns, "both", "date", "clock")
    found = [column for column in found if not EDITED & set(words(column.name))] or found
    if any(
        it.varies and (it.role == "both" or not it.is_end) for it in having(found, "both", "date")
    ):
        found = [it for it in found if it.varies or it.role == "clock"]  # not the export's period
    dated = having(found, "both", "date") or having(columns, "count")[:1]
    found = dated + having(found, "clock")
    starts = [column for column in found if not column.is_end]
    ends = [column for column in found if column.is_end]
    if having(ends, "clock", "both") and not having(starts, "clock", "both"):
        return _one_time(starts + ends), []
    return _one_time(starts or ends), _one_time(ends if starts else [])


def _one_time(columns: list[Column]) -> list[Column]:
    parts = having(columns, "date", "count")[:1] + having(columns, "clock")[:1]
    return having(columns, "both")[:1] or parts


def stamps(columns: list[Column], homes: np.ndarray, hints: Hints) -> pd.DataFrame:
    """The columns home, time, offset and duration of a channel's rows."""
    start, end = time_columns(columns)
    rows = pd.DataFrame({"home": homes, "offset": np.nan}, index=columns[0].cells.index)
    if not start or start[0].role == "count":
        return rows.assign(**_counted(start, rows, hints), duration=np.nan)
    if start[0].role == "clock":
        raise LeewayError(f"the column {quoted(start[0].name)} has times of day, but no dates")
    first, last = _joined(start), _joined(end) if end else None
    if period(first.iloc[0])[1]:
        first, last = (pd.Series(part, first.index, object) for part in each(first, period).T)
    cells = [first]
    if last is not None and shape(last.iloc[0]) != "clock":
        cells.append(last.where(each(last, bool), first))
    # Read together, the ends can tell whether the starts have the day or the month first.
    times, offsets = (it.reshape(len(cells), -1) for it in moments(pd.concat(cells), hints.dates))
    rows = rows.assign(time=times[0], offset=offsets[0], duration=np.nan)
    if start[1:]:
        refuse(first, ~each(start[1].cells, bool), "has no time of day; add one or delete the row")
        rows["time"] += DAY * _closes_day(rows)
    if cells[1:]:
        rows["duration"] = np.diff(times - np.nan_to_num(offsets), axis=0)[0]
    elif last is not None:
        rows["duration"] = (each(last, clock)[:, 0] - rows.time) % DAY
    return rows


def _closes_day(rows: pd.DataFrame) -> pd.Series:
    """A 0:00 that follows the evening of its own date, and not its morning, means 24:00."""
    times = rows.groupby("home").time
    on = 1 if times.diff().median() > 0 else -1  # the way in which time runs through the file
    after_evening = times.diff(on).between(1 - DAY, -DAY / 2) & (rows.time % DAY == 0)
    return after_evening & ~(times.diff(-on) >= -DAY)


def _joined(columns: list[Column]) -> pd.Series:
    """A date and a time of day as one cell. The date may be written on a day's first row only."""
    if len(columns) == 1:
        return columns[0].cells
    dates, clocks = (column.cells for column in columns)
    days = pd.Series(each(dates, lambda cell: split(cell)[0] or None, object), dates.index, object)
    return days.ffill().fillna("") + " " + clocks


def _counted(start: list[Column], rows: pd.DataFrame, hints: Hints) -> dict[str, Floats | float]:
    """Times that are plain numbers. Those without a date begin on the first day of 1970."""
    if start:
        cells, named = start[0].cells, set(words(start[0].name))
        counts = numbers(cells, hints.decimal or "comma" * ("," in cells.iloc[-1]) or "point")
        refuse(cells, np.isnan(counts), "is not a time")
        usual = np.median(counts)
        of_day = each(start[1].cells, clock)[:, 0] if start[1:] else 0
        if usual > 3e8:  # Unix time, in seconds or in thousandths of them, and so on
            return {"time": counts / 1000.0 ** (np.log10(usual / 5e6) // 3), "offset": 0}
        if "day" in named and usual < 30_000:
            return {"time": counts * DAY + of_day}
        if named & {"seconds", "s", "ms"}:
            return {"time": counts / (1000 if "ms" in named else 1)}
        if counts.min() > 30_000 and counts.max() < 70_000 and not hints.step:
            return {"time": np.round((counts - SPREADSHEET_1970) * DAY) + of_day}
    if not hints.step:
        raise LeewayError("no column of dates and times; if rows follow evenly, set --step")
    return {"time": rows.groupby("home").cumcount().to_numpy() * step_of(hints.step)}
