"""Rows that are events. Their times alone would show activity, so they are put on even steps."""

from dataclasses import replace

import numpy as np

from ...readings import DAY, HOUR, Floats, Readings
from ...slots import spread
from ..layout import UnclearError

MAX_ADDED = 2_000_000  # readings that even steps may add to those that a file has
TOO_MANY = f"this step would add more than {MAX_ADDED:,} readings; set a longer --step"
STEPS = np.array([1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, HOUR])


def are_uneven(times: Floats, amounts: bool = False) -> bool:
    """Whether the times of rows without an end follow no beat."""
    room = np.diff(times).round(3)
    if len(room) < 2 or np.mean(room[1:] == room[:-1]) > 0.6 or np.median(room) <= 0.5:
        return False
    if np.median(room) >= DAY / 4:  # daily or monthly readings keep to their hour
        return len(np.unique(np.round(times / HOUR) % 24)) > min(4, len(times) / 2 + 0.5)
    # On round minutes they are even readings with gaps, unless many samples say otherwise.
    return bool((room % 300).any()) or (len(room) >= 10 and not amounts)


def are_sessions(starts: Floats, lengths: Floats) -> bool:
    """Whether rows with an end begin and end when they please, as a car's charges do."""
    room, lengths = np.diff(starts).round(3), lengths.round(3)
    if len(starts) < 10 and len(set(lengths)) == 1 and not (starts % 300).any():
        return False  # too few to tell from even readings with gaps
    if len(room) and len(set(lengths)) == 1 and lengths[0] and not (room % lengths[0]).any():
        return False  # even readings, however many are missing
    on_beat = (room == lengths[:-1]) | (np.diff(room, append=np.nan) == 0)
    even = np.count_nonzero(on_beat & (np.diff(lengths) == 0))
    return bool(np.median(lengths) < 0.9 * DAY and 2 * even < max(len(room), 1))


def step_for(times: Floats, longest: float = DAY) -> float:
    """A round step near the time from one event to the next."""
    room = np.diff(times) if len(times) > 1 else [HOUR]
    if np.median(room) >= DAY / 4:
        return longest
    return float(STEPS[np.abs(np.log(STEPS / np.quantile(room, 0.9))).argmin()])


def round_step(seconds: float) -> float:
    """The shortest round step that is at least this long, up to a day."""
    return float(next((step for step in STEPS if step >= seconds), DAY))


def idle_between(readings: Readings, events: bool) -> bool:
    """Whether there are rows only while something is used, so that a gap is a time of no use."""
    ends = readings.starts + readings.durations
    resumes = readings.starts[1:][readings.starts[1:] > ends[:-1] + 1] % DAY
    days = len(np.unique(readings.days))
    if events:
        return len(resumes) >= min(len(readings) // 2, max(3, days / 2))
    mostly_gaps = readings.durations.sum() < days * DAY / 2
    return mostly_gaps and len(set(resumes)) > 4 and readings.step >= 60


def on_steps(events: Readings, step: float, offset: float, idle: bool) -> Readings:
    """Steps of the local clock. With `idle` they fill whole days, and are zero between events."""
    local = replace(events, starts=events.starts + offset)
    first = local.starts.min() // DAY * DAY
    end = np.ceil((local.starts + local.durations).max() / DAY) * DAY
    if (end - first if idle else events.durations.sum()) / step > len(events) + MAX_ADDED:
        raise UnclearError(TOO_MANY, "step")
    slots, values = spread(local, step)
    if idle:
        used, slots = slots, np.arange(first // step, np.ceil(end / step), dtype=np.int64)
        values = np.bincount(used - slots[0], values, len(slots)).astype(float)
    durations = np.full(len(slots), float(step))
    return replace(events, starts=slots * durations - offset, durations=durations, values=values)
