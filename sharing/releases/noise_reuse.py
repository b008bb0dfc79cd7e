"""Which readings have a stored value, and which would get noise for a second time."""

from collections.abc import Sequence

import numpy as np

from ..readings import DAY, Floats, Readings
from ..slots import JITTER
from ..transforms import Transform
from .store import Draw


def stored_values(home: Readings, setting: Transform, draws: Sequence[Draw]) -> Floats:
    """For each reading, the value that this meter's channel released for its time, or else NaN."""
    values = np.full(len(home), np.nan)
    for draw in reversed(draws):  # The oldest draw is written last, so it wins.
        if draw.setting != setting or not _is_same_quantity(home, draw.noisy):
            continue
        own_times, stored_times = _on_one_clock(home, draw)
        _, own, stored = np.intersect1d(own_times, stored_times, return_indices=True)
        # The length of a file's last reading is an estimate, so lengths need not be equal.
        is_as_long = np.isclose(home.durations[own], draw.noisy.durations[stored], rtol=0.25)
        values[own[is_as_long]] = draw.noisy.values[stored[is_as_long]]
    return values


def overlaps(home: Readings, draw: Draw, margin: float = 0) -> bool:
    """Whether any reading shares a moment with one that was drawn, or comes within the margin."""
    own_times, stored_times = _on_one_clock(home, draw)
    if not len(home) or own_times.min() >= (stored_times + draw.noisy.durations).max() + margin:
        return False  # the usual case: a file that has grown
    order = np.argsort(stored_times)
    starts = stored_times[order] - margin
    reach = np.maximum.accumulate((stored_times + draw.noisy.durations)[order]) + margin
    latest = starts.searchsorted(own_times + home.durations - JITTER) - 1
    return bool(((latest >= 0) & (reach[latest] > own_times + JITTER)).any())


def may_repeat(home: Readings, new: Readings, draw: Draw) -> bool:
    """Whether the `new` part of a home may hold a reading that this draw has released."""
    return overlaps(new, draw) or is_moved(home, new, draw)


def is_moved(home: Readings, new: Readings, draw: Draw) -> bool:
    """Another stamp or time zone moves released readings to times just outside the draw."""
    if home.origin.timing == draw.noisy.origin.timing:
        return False
    return overlaps(home, draw) and overlaps(new, draw, DAY)


def _is_same_quantity(home: Readings, noisy: Readings) -> bool:
    """Whether their units and commodities agree. One that is not stated agrees with any."""
    pairs = (home.unit, noisy.unit), (home.origin.commodity, noisy.origin.commodity)
    return all(own == stored or not own or not stored for own, stored in pairs)


def _on_one_clock(home: Readings, draw: Draw) -> tuple[Floats, Floats]:
    """The starts of both in UTC, or by the local clock if only one of them knows its offsets."""
    noisy = draw.noisy
    if draw.knows_clock and (home.offsets is None or noisy.offsets is None):
        return home.clock, noisy.clock
    return home.starts, noisy.starts
