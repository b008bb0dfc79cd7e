"""One home's rows as intervals, each with an amount or a rate."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ....common.words import count
from ...readings import DAY, HOUR, Floats, Readings
from ..layout import Layout, UnclearError
from ..times import step_of
from . import events
from .clocks import durations, offsets_in
from .counters import between_counts


def as_readings(rows: pd.DataFrame, layout: Layout, notes: list[str]) -> Readings:
    """The rows must be in order. What had to be assumed is added to `notes`."""
    kind, holds = layout.kind, layout.holds
    starts, lengths, values, step = _intervals(rows, layout)
    readings = Readings(starts, lengths, values, kind="rate" if kind == "rate" else "amount")
    if kind == "power":
        readings = readings.with_rates(readings.values)
    if not (readings := readings[np.isfinite(readings.values)]):
        return readings

    offsets = rows.offset.to_numpy(float)
    sampled = step > 0 and kind == "power" and rows.duration.isna().all()  # a gap is an outage
    may_idle = kind in ("amount", "power") and not holds and not sampled
    idle = may_idle and events.idle_between(readings, step > 0)
    if layout.gaps:
        idle = layout.gaps == "zero" and readings.kind == "amount"
    elif idle and not step > 0:  # on even steps, a meter that loses most readings looks the same
        raise UnclearError(
            "most times have no row; set --gaps to zero if nothing was used then, "
            "or to keep if those readings were lost",
            "gaps",
        )
    elif idle:
        notes.append("The file has rows only for times of use, so the times between count as zero.")
    if step > 0:
        notes.append(f"Uneven times are put on steps of {count(step / 60, 'minute')} (--step).")
    if step > 0 or idle:
        offset = np.nan_to_num(offsets[0])
        readings = events.on_steps(readings, step if step > 0 else readings.step, offset, idle)

    if layout.timezone:
        return replace(readings, offsets=offsets_in(layout.timezone, readings.starts))
    if np.isnan(offsets).any():
        return readings
    row = np.maximum(np.searchsorted(rows.time, readings.starts, side="right") - 1, 0)
    return replace(readings, offsets=offsets[row])


def _intervals(rows: pd.DataFrame, layout: Layout) -> tuple[Floats, Floats, Floats, float]:
    """The starts, durations and values. Then the step to put them on if they are events, or NaN."""
    times, values, stated = (rows[name].to_numpy(float) for name in ("time", "value", "duration"))
    kind, holds = layout.kind, layout.holds
    given, at_end, step = step_of(layout.step), layout.stamp == "end", np.nan
    endless = kind == "counter" or np.isnan(stated).all()
    if (endless and events.are_uneven(times, kind == "amount")) or (holds and given > 0):
        step = given if given > 0 else events.step_for(times)
    if kind == "counter":
        starts, lengths, values = between_counts(times, values, step, holds)
        return starts, lengths, values, step

    if step > 0 or holds:  # each lasts until the next, unless that is long in coming
        room = np.append(np.diff(times), np.inf)
        usual = np.fmax(step, np.median(room[:-1]) if len(room) > 1 else HOUR)
        longest = DAY if holds else max(3 * usual, HOUR if kind == "amount" else 0)
        lengths = np.where(room <= longest, room, usual)
        if at_end and kind == "amount":
            return times - np.roll(lengths, 1), np.roll(lengths, 1), values, step
        return times, lengths, values, step

    columns = times, values, stated, rows.offset.to_numpy(float)
    times, values, stated, offsets = (column[np.isfinite(values)] for column in columns)
    if endless:
        stated = _month_lengths(times + np.nan_to_num(offsets), at_end)
    lengths = durations(times, stated, at_end)
    if not endless and events.are_sessions(times, lengths):
        step = given if given > 0 else events.step_for(times, HOUR)
    elif given > 0:
        lengths = durations(times, np.full_like(times, given), at_end)
    if np.isnan(lengths).any():
        raise UnclearError("one reading does not tell how long it lasted; set --step", "step")
    return times - lengths * at_end, lengths, values, step


def _month_lengths(clock: Floats, at_end: bool) -> Floats:
    """The length of each row's month if the rows are calendar months, or else NaN."""
    if len(clock) > 1 and not (clock % DAY).any():
        days = (clock // DAY).astype(int).astype("M8[D]")
        months = days.astype("M8[M]")
        if (months == days).all() and np.diff(months).min() == np.timedelta64(1, "M"):
            other_ends = (months + (-1 if at_end else 1)).astype("M8[D]")
            return np.abs(other_ends - days).astype(float) * DAY
    return np.full(len(clock), np.nan)
