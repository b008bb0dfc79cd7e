"""From a channel as it is written to the readings of each home."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...common.errors import LeewayError, quoted
from ...common.words import count
from ..readings import DAY, HOUR, Floats, Readings
from . import events
from .channels import Channel
from .clocks import durations, in_order, offsets_in
from .counters import between_counts, is_counter
from .hints import Hints
from .times import step_of
from .units import Unit, unit_in, words

MAX_HOMES = 20_000
COUNTER_WORDS = {"counter", "index", "cumulative", "register", "meter", "zählerstand", "total"}
RATE_WORDS = {"level", "battery", "temperature", "temp", "humidity", "light"}


def read_homes(channel: Channel, hints: Hints, notes: list[str]) -> dict[str, Readings]:
    """The readings of each home that has any. What had to be assumed is added to `notes`."""
    hints = hints.over(channel.assumed)
    unit = (unit_in(hints.unit) or Unit(hints.unit[:20], 1, "rate")) if hints.unit else channel.unit
    by_home = channel.rows().groupby("home", sort=False)
    if by_home.ngroups > MAX_HOMES:
        raise LeewayError(f"more than {MAX_HOMES:,} homes; split the file")
    stated = [(home, rows) for home, rows in by_home if rows.value.notna().any()]
    if not stated:
        raise LeewayError(f"{quoted(channel.name)} holds no readings")
    longest = max((rows for _, rows in stated), key=len).sort_values("time", kind="stable")
    kind = _kind(channel, unit, hints.kind, longest)
    if kind == "counter":
        notes.append("The values are a running counter, so its rises are taken.")
    if not unit.name:
        notes.append("The file names no unit, so the values stay in its own. --unit names one.")
    if not hints.timezone and (longest.offset == 0).all():
        notes.append("The times are in UTC, and so are the days. --timezone gives local days.")
    homes, size = {}, 0
    for home, rows in stated:
        rows = in_order(rows, hints.timezone, hints.duplicates, kind in ("amount", "power"))
        if rows.value.count() == 1 and longest.time.nunique() > 1 and not hints.step:
            rows = rows.fillna({"duration": np.diff(np.unique(longest.time)).min()})
        if readings := _readings(rows, kind, channel.holds, hints, notes):
            homes[home] = replace(readings, values=readings.values * unit.factor, unit=unit.name)
        if (size := size + len(readings)) > events.MAX_READINGS:
            raise LeewayError(events.TOO_MANY)
    if not homes:
        raise LeewayError("a counter needs at least two readings")
    return homes


def _kind(channel: Channel, unit: Unit, kind: str, rows: pd.DataFrame) -> str:
    """amount, counter, rate or power."""
    named = set(words(channel.name))
    if unit.kind == "power":
        if kind in ("amount", "counter"):
            raise LeewayError(f"power is a rate; if --kind is {kind}, set --unit, such as kWh")
        return "power"
    if not (kind or unit.name) and named & {"power", "demand"}:
        raise LeewayError("the file does not say whether its power is in W or kW; set --unit")
    if not kind and (unit.kind == "rate" or (not unit.name and named & RATE_WORDS)):
        return "rate"
    likely = channel.holds or bool(named & COUNTER_WORDS)
    if not kind and is_counter(rows.time.to_numpy(float), rows.value.to_numpy(float), likely):
        kind = "counter"
    if kind == "counter" and not unit.name:
        raise LeewayError("the file does not say what its counter counts; set --unit, such as kWh")
    return kind or ("rate" if channel.holds and not unit.name else "amount")


def _readings(
    rows: pd.DataFrame, kind: str, holds: bool, hints: Hints, notes: list[str]
) -> Readings:
    """One home's rows, which are in order, as intervals with an amount or a rate."""
    starts, lengths, values, step = _intervals(rows, kind, holds, hints)
    readings = Readings(starts, lengths, values, kind="rate" if kind == "rate" else "amount")
    if kind == "power":
        readings = readings.with_rates(readings.values)
    if not (readings := readings[np.isfinite(readings.values)]):
        return readings

    offsets = rows.offset.to_numpy(float)
    sampled = step > 0 and kind == "power" and rows.duration.isna().all()  # a gap is an outage
    may_idle = kind in ("amount", "power") and not holds and not sampled
    idle = may_idle and events.idle_between(readings, step > 0)
    if hints.gaps:
        idle = hints.gaps == "zero" and readings.kind == "amount"
    elif idle and not step > 0:  # on even steps, a meter that loses most readings looks the same
        raise LeewayError(
            "most times have no row; set --gaps to zero if nothing was used then, "
            "or to keep if those readings were lost"
        )
    elif idle:
        notes.append("The file has rows only for times of use, so the times between count as zero.")
    if step > 0:
        notes.append(f"Uneven times are put on steps of {count(step / 60, 'minute')} (--step).")
    if step > 0 or idle:
        offset = np.nan_to_num(offsets[0])
        readings = events.on_steps(readings, step if step > 0 else readings.step, offset, idle)

    if hints.timezone:
        return replace(readings, offsets=offsets_in(hints.timezone, readings.starts))
    if np.isnan(offsets).any():
        return readings
    row = np.maximum(np.searchsorted(rows.time, readings.starts, side="right") - 1, 0)
    return replace(readings, offsets=offsets[row])


def _intervals(
    rows: pd.DataFrame, kind: str, holds: bool, hints: Hints
) -> tuple[Floats, Floats, Floats, float]:
    """The starts, durations and values. Then the step to put them on if they are events, or NaN."""
    times, values, stated = (rows[name].to_numpy(float) for name in ("time", "value", "duration"))
    given, at_end, step = step_of(hints.step), hints.stamp == "end", np.nan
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

    times, values, stated = (it[np.isfinite(values)] for it in (times, values, stated))
    lengths = durations(times, stated, at_end)
    if not endless and events.are_sessions(times, lengths):
        step = given if given > 0 else events.step_for(times, HOUR)
    elif given > 0:
        lengths = durations(times, np.full_like(times, given), at_end)
    if np.isnan(lengths).any():
        raise LeewayError("one reading does not tell how long it lasted; set --step")
    return times - lengths * at_end, lengths, values, step
