"""One epoch of readings as the paths of an inline SVG, which takes the page's colours."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

import numpy as np

from ..common.words import figure
from ..sharing.readings import DAY, Floats, Readings

WIDTH, HEIGHT = 1440, 400


@dataclass(frozen=True)
class DayChart:
    raw: str
    seen: str
    scale: str  # the values at the lower and upper edge
    labels: list[str]  # evenly spaced along the time axis


def day_chart(raw: Readings, seen: Readings) -> DayChart:
    start, end = raw.starts[0], raw.starts[-1] + raw.durations[-1]
    whole_day = raw.step >= 1 and raw.epoch_for() == "day"
    if whole_day:
        start -= raw.clock[0] % DAY
        end = max(end, start + DAY)
    times = start + (np.arange(WIDTH) + 0.5) * (end - start) / WIDTH
    row = np.maximum(raw.starts.searchsorted(times, side="right") - 1, 0)
    covered = (times >= raw.starts[row]) & (times < raw.starts[row] + raw.durations[row])
    both = np.array([raw.rates, seen.rates])
    low, high = min(0, both.min()), max(0, both.max())
    heights = np.where(
        covered, (HEIGHT - 8) * (high - both[:, row]) / (high - low or 1) + 4, np.nan
    )

    unit = raw.unit
    if raw.kind == "amount":
        unit = "kW" if unit == "kWh" else f"{unit} an hour"
    if whole_day:
        labels = ["0:00", "6:00", "12:00", "18:00", "24:00"]
    elif end - start < DAY:
        labels = ["0 s", f"{end - start:,.0f} s"]
    else:
        labels = [f"{day_of(day):%d %b %Y}" for day in raw.days[[0, -1]]]
    scale = f"{figure(float(low))} to {figure(float(high))} {unit}"
    return DayChart(_path(heights[0]), _path(heights[1]), scale, labels)


def day_of(days_since_1970: int) -> date:
    return date(1970, 1, 1) + timedelta(int(days_since_1970))


def _path(heights: Floats) -> str:
    """Steps, with the pen lifted over gaps."""
    levels = np.nan_to_num(heights.round(), nan=-1).astype(int)
    edges = [0, *(1 + np.flatnonzero(np.diff(levels))).tolist(), WIDTH]
    commands = []
    for left, right in pairwise(edges):
        if levels[left] < 0:
            continue
        continues_line = left > 0 and levels[left - 1] >= 0
        commands.append(f"V{levels[left]}" if continues_line else f"M{left} {levels[left]}")
        commands.append(f"H{right}")
    return "".join(commands)
