"""Whether a row's time marks the start or the end of its interval."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...readings import DAY, HOUR
from ..channels import Channel
from ..headings import words
from ..layout import Layout, UnclearError
from .consumption import MOST_COMPARED
from .kind import counter_beside

ASSUMED = "assumed, since nothing in the file shows it"


def stamp_of(
    layout: Layout, chosen: Sequence[Channel], channels: Sequence[Channel]
) -> tuple[str, str]:
    """The stamp and the reason for it, where no heading has named it."""
    if layout.kind not in ("amount", "power") or layout.holds:
        return "start", "a value is read at its time"
    found = counter_beside(chosen[0], channels[:MOST_COMPARED])
    parts = chosen[:MOST_COMPARED]
    times = np.unique(np.concatenate([channel.rows.time.to_numpy(float) for channel in parts]))
    if found and found[1] == "end" and _are_daily_dates(times):
        raise UnclearError(
            "a date may name the day of its amount, or the morning after, when the counter was "
            "read; set --stamp to start if it names the day itself, or else to end",
            "stamp",
        )
    if found and found[1]:
        return found[1], "the counter beside the values shows it"
    if len(times) < 2:
        return "start", ASSUMED
    step, first, last = np.median(np.diff(times)), times[0], times[-1]
    if step >= 20 * DAY and (pd.to_datetime(times, unit="s").day != 1).any():
        return _of_bills(layout)
    if step >= DAY:
        return "start", "a date names the day or the month that begins with it"
    if step < 60 or DAY % step or first % step:
        return "start", ASSUMED
    return _from_the_days(first, last, step)


def _are_daily_dates(times: np.ndarray) -> bool:
    """Suppliers also put the count from a day's end on the row of that day, so it shows nothing."""
    return not (times % DAY).any() and bool(np.median(np.diff(times)) == DAY)


def _of_bills(layout: Layout) -> tuple[str, str]:
    if {"read", "reading"} & set(words(layout.text("time"))):
        return "end", "a meter is read at the end of a bill's period"
    raise UnclearError(
        "a date may be the start or the end of the period that it stands for; "
        "set --stamp to start or end",
        "stamp",
    )


def _from_the_days(first: float, last: float, step: float) -> tuple[str, str]:
    """People download whole days: from 00:00 to 23:45 by their starts, 00:15 to 00:00 by ends."""
    if first % DAY == 0:
        return "start", "the first day begins at 00:00"
    if (last + step) % DAY == 0 and first % DAY != step:
        return "start", "the last day stops one step before midnight"
    begins_late, ends_at_midnight = first % DAY == step, last % DAY == 0
    # In UTC, a local day begins at some other full hour. The clocks may also change in between.
    whole_days = last - first > DAY / 2 and (last - first + step + HOUR) % DAY <= 2 * HOUR
    ends_on_the_hour = step < HOUR and first % HOUR == step and last % HOUR == 0
    if (begins_late and ends_at_midnight) or (whole_days and ends_on_the_hour):
        return "end", "the days run from one step after midnight up to midnight"
    if begins_late or (ends_at_midnight and last - first > DAY):
        raise UnclearError(
            "the times may mark the ends of their intervals, so that 00:15 is the first quarter "
            "of an hour of a day; set --stamp to end if they do, or else to start",
            "stamp",
        )
    return "start", ASSUMED
