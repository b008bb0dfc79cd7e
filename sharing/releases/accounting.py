"""The ε that a person's releases have spent, by sequential composition."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby

import numpy as np

from ..readings import DAY, Floats, Readings
from ..slots import JITTER
from ..transforms import Private
from .store import Draw, span


def epsilon_spent(
    draws: Sequence[Draw], first: float, last: float
) -> tuple[float | None, float | None]:
    """The most ε spent on any 24 hours, and on any one reading, from `first` to `last`.

    Releases add up, across meters too. The homes of one release are different people.
    """
    private = [(draw, draw.setting) for draw in draws if isinstance(draw.setting, Private)]
    if not private:
        return None, None
    times = np.unique(np.concatenate([draw.noisy.starts for draw, _ in private]))
    times = np.append(first, times[(times > first) & (times < last)])
    spent = np.zeros((2, len(times)))
    for _, group in groupby(private, key=lambda pair: pair[0].number):
        homes = [(draw.noisy, setting) for draw, setting in group]
        begin, end = span([home for home, _ in homes])
        near = slice(*times.searchsorted([begin - DAY, end]))
        spent[:, near] += reduce(np.maximum, (_costs(*pair, times[near]) for pair in homes))
    per_day, per_reading = spent.max(axis=1)
    return float(f"{per_day:.9g}"), float(f"{per_reading:.9g}")


def _costs(noisy: Readings, setting: Private, times: Floats) -> Floats:
    """The ε spent on the 24 hours from each time on, and on the reading at that time."""
    total = np.append(0, np.cumsum(setting.costs(noisy.durations)))
    ends = np.maximum.accumulate(noisy.starts + noisy.durations)
    ended_before = ends.searchsorted(times + JITTER)
    # The first row counts the readings begun within a day of each time, the second those by then.
    begun = noisy.starts.searchsorted([times + DAY - JITTER, times + JITTER])
    return total[begun] - total[ended_before]
