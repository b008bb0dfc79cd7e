"""Running counters, such as a meter's dial: what was used between their readings."""

import numpy as np

from ...readings import DAY, Floats

RESET = 0.9  # a fall to below this share starts the count again; a smaller one is a glitch
DIALS = np.sort(np.r_[10.0 ** np.arange(3, 21), 2**16, 2**24, 2**32])  # where counts roll over


def between_counts(times: Floats, counts: Floats, step: float, holds: bool) -> tuple[Floats, ...]:
    """The start, duration and rise from each count to the next."""
    times, counts = times[np.isfinite(counts)], counts[np.isfinite(counts)]
    trusted = _without_glitches(counts)
    times = times[trusted]
    used = _rises(times, unrolled(times, counts[trusted])).round(9)
    starts, lengths = times[:-1], np.diff(times)
    if not (step > 0 and holds):
        return starts, lengths, used
    # No row means no change, so a rise comes just before its row. A day of silence is a gap.
    quiet = np.where(lengths > 1.5 * step, lengths - step, 0)
    idle = (quiet > 0) & (quiet <= DAY)
    return (
        np.append(starts + quiet, starts[idle]),
        np.append(lengths - quiet, quiet[idle]),
        np.append(used, np.zeros(idle.sum())),
    )


def _without_glitches(counts: Floats) -> np.ndarray:
    """Which counts to trust: not those that dip or spike, after which the count goes on."""
    run = np.append(0, np.diff(counts) != 0).cumsum()
    distinct = counts[np.append(True, np.diff(counts) != 0)]
    before, value, after = distinct[:-2], distinct[1:-1], distinct[2:]
    glitch = np.zeros(len(distinct), dtype=bool)
    glitch[1:-1] = (before <= after) & ((value < before) | (value > after))
    return ~glitch[run]


def unrolled(times: Floats, counts: Floats) -> Floats:
    """The counts of a dial with more digits: 99998, 3 become 99998, 100003."""
    rises, room = np.diff(counts), np.maximum(np.diff(times), 1)
    dial = DIALS[DIALS[:-1].searchsorted(counts[:-1], side="right")]
    fastest = (rises / room).max(initial=0)
    falls = counts[1:] < RESET * counts[:-1]
    rolls = falls & (dial + rises <= np.clip(2 * fastest * room, dial / 1000, dial / 10))
    if 2 * rolls.sum() < falls.sum():
        return counts  # it starts again at any count, and came near a round one by chance
    return counts + np.append(0, np.cumsum(dial * rolls))[: len(counts)]


def _rises(times: Floats, counts: Floats) -> Floats:
    """What was used from each count to the next. NaN where the meter was replaced."""
    reset = counts[1:] < RESET * counts[:-1]
    stretches = np.split(counts, 1 + np.flatnonzero(reset))
    used = np.diff(np.concatenate([np.maximum.accumulate(stretch) for stretch in stretches]))
    rises = used.clip(0)
    if np.count_nonzero(rises) > 10 and 2 * rises.max() > rises.sum():
        rates = rises / np.diff(times)
        if rates[leap := rises.argmax()] > 100 * np.delete(rates, leap).max():
            used[leap] = np.nan  # to the higher count of another meter
    from_zero = counts[1:] <= np.nanmax(used, initial=0)
    return np.where(reset, np.where(from_zero, counts[1:], np.nan), used)
