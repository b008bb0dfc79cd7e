"""One home's times: their order through clock changes and duplicates, and their intervals."""

import numpy as np
import pandas as pd

from ....common.errors import LeewayError
from ...readings import DAY, HOUR, Floats
from ..layout import UnclearError

MAX_YEARS = 30


def in_order(rows: pd.DataFrame, zone: str, duplicates: str, adds_up: bool) -> pd.DataFrame:
    """One row for each time. The time is in UTC from here on, wherever the offset is known."""
    if rows.time.iloc[0] > rows.time.iloc[-1]:
        rows = rows.iloc[::-1]
    time, offset = rows.time.to_numpy(), rows.offset.to_numpy(float)
    _check_span(time, rows.index)
    repeated = np.zeros(len(time), bool) if (np.diff(time) > 0).all() else _repeated_hour(rows)
    if zone:
        time = np.where(np.isnan(offset), _to_utc(zone, time, repeated), time - offset)
        rows = rows.assign(time=time, offset=offsets_in(zone, time))
    elif np.isfinite(offset).any():
        offset = rows.offset.ffill().bfill()
        rows = rows.assign(time=time - offset, offset=offset)
    if (np.diff(rows.time) > 0).all():
        return rows

    rows = rows.assign(twice=repeated & rows.offset.isna()).sort_values("time", kind="stable")
    rows = rows[~rows.duplicated(["time", "value", "twice"])]
    rows = rows[rows.value.notna() | ~rows.time.isin(rows.time[rows.value.notna()])]
    clash = rows.duplicated(["time", "twice"], keep="last")
    if clash.any() and not duplicates:
        raise _clash_error(rows, clash)
    by_time = (rows if duplicates == "sum" else rows[~clash]).groupby("time")
    value = (
        by_time.value.sum(min_count=1) if adds_up or duplicates == "sum" else by_time.value.mean()
    )
    return rows.drop_duplicates("time").assign(value=value.to_numpy())


def _clash_error(rows: pd.DataFrame, clash: pd.Series) -> LeewayError:
    """A few clashes are corrections or parts. If most times clash, the rows are several series."""
    first = rows[clash].iloc[0]
    when = pd.Timestamp(int(first.time + np.nan_to_num(first.offset)), unit="s")
    opening = f"{_line(first.name)}there are different values for {when}"
    if rows.time[clash].nunique() > max(1, rows.time.nunique() / 2):
        return UnclearError(
            f"{opening}, as for most other times, so the file holds several series; "
            "set --home to the column that tells them apart, or add such a column",
            "home",
        )
    return UnclearError(
        f"{opening}; set --duplicates to last if the later row corrects the earlier, "
        "or to sum if each is a part",
        "duplicates",
    )


def without_totals(rows: pd.DataFrame) -> pd.DataFrame:
    """One home's rows, without those that sum up a period which finer rows tell as well."""
    if not rows.duration.max() >= 2 * rows.duration[rows.duration > 0].min():
        return rows
    stated = np.flatnonzero((rows.duration > 0) & rows.value.notna())
    starts = (rows.time - rows.offset.fillna(0)).to_numpy(float)
    lengths = rows.duration.to_numpy(float)
    order = stated[np.lexsort((-lengths[stated], starts[stated]))]
    longer, finer = order[:-1], order[1:]
    # Shorter rows may overlap by chance, as two charges do, unless they start together.
    reach = np.where(lengths[longer] >= DAY, lengths[longer], 1)
    is_total = (starts[finer] < starts[longer] + reach) & (2 * lengths[finer] <= lengths[longer])
    # On the nights when clocks change, the written start and end give a false duration.
    at_night = (rows.time % DAY).between(HOUR / 2, 4 * HOUR).to_numpy()
    is_total &= ~at_night[longer] | (lengths[longer] >= DAY) | rows.offset.notna().any()
    return rows.iloc[np.delete(np.arange(len(rows)), longer[is_total])]


def _repeated_hour(rows: pd.DataFrame) -> np.ndarray:
    """The rows that a clock without offsets shows for the second time, in autumn."""
    again = rows.time.duplicated().to_numpy()
    when = pd.to_datetime(rows.time.to_numpy(), unit="s")
    autumn = (when.month.isin([4, 11]) & (when.day <= 7)) | ((when.month == 10) & (when.day >= 25))
    night = again & autumn & (when.day_of_week == 6) & when.hour.isin([1, 2, 3])
    day = rows.time // DAY
    copied = day.isin(day[again & ~night])  # a day that is in the file twice repeats every hour
    differs = ~rows.duplicated(["time", "value"])
    short = rows.time.where(night).groupby(day.to_numpy()).transform("min") + HOUR > rows.time
    return (night & ((~copied & short) | differs)).to_numpy()


def _check_span(times: Floats, lines: pd.Index) -> None:
    first, last = times.min(), times.max()
    if first < -DAY or last > 130 * 365 * DAY or last - first > MAX_YEARS * 366 * DAY:
        line = lines[np.abs(times - np.median(times)).argmax()]
        raise LeewayError(
            f"{_line(line)}the times must lie between 1970 and 2099, "
            f"within {MAX_YEARS} years of each other; correct the date"
        )


def _line(number: object) -> str:
    return f"line {number}: " if number else ""  # XML has no lines


def offsets_in(zone: str, utc: Floats) -> Floats:
    """How far a zone's clock is ahead of UTC at these times."""
    whole = np.floor(utc).astype("M8[s]")
    local = pd.DatetimeIndex(whole, tz="UTC").tz_convert(zone).tz_localize(None)
    return (local.to_numpy() - whole) / np.timedelta64(1, "s")


def _to_utc(zone: str, local: Floats, repeated: np.ndarray) -> Floats:
    """Place clock times in a zone. A time that spring skips is read by the winter clock."""
    before, after = offsets_in(zone, local - DAY), offsets_in(zone, local + DAY)
    early = offsets_in(zone, local - before) == before
    late = offsets_in(zone, local - after) == after
    return local - np.where(late & (repeated | ~early), after, before)


def durations(times: Floats, stated: Floats, at_end: bool) -> Floats:
    """Each reading's duration: as stated, else up to its neighbour, but never across a gap."""
    if at_end:
        return durations(-times[::-1], stated[::-1], False)[::-1]
    room = np.append(np.diff(times).round(5).clip(1e-5), np.nan)
    if len(times) == 1:
        return np.where(stated > 0, stated, np.nan)
    if (known := np.isfinite(room - stated)).any():
        slack = np.median((room - stated)[known])
        if slack in (1, 60, DAY) and slack != np.nanmedian(stated):
            stated = stated + slack  # an end such as 00:59 is meant inclusively
    step = _steps(room)
    inferred = np.where(room <= 1.25 * step, room, step)
    return np.where(stated > 0, np.fmin(stated, room), inferred)


def _steps(room: Floats) -> Floats:
    """A step is in force from where it occurs four times running, until another one is.

    Lost readings make such runs by chance, so a longer step needs a run that chance would not give.
    """
    opens = np.append(True, np.diff(room) != 0)
    run, kind = opens.cumsum(), np.unique(room, return_inverse=True)[1]
    length, share = np.bincount(run)[run], np.bincount(kind, opens)[kind] / len(room)
    short = np.quantile(room[:-1], 0.1 if len(room) > 30 else 0.5, method="lower")
    steady = (length >= 4) & ((room <= short) | (share**length * len(room) < 0.01))
    if not steady.any():
        return np.full(len(room), short)
    return room[steady][np.maximum(steady.cumsum() - 1, 0)]
