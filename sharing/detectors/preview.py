"""What a transform would do to a person's own readings, before anything is shared.

Any noise here is simulated, so it costs no ε and is only for the person's own eyes.
"""

from datetime import date

import numpy as np

from ..readings import Integers, Readings
from ..slots import as_seen
from ..transforms import Transform
from .findings import Finding, reveals, sample_start

MAX_READINGS = 50_000  # The detectors see only about this many, so that a page need not wait.


def findings(home: Readings, transform: Transform) -> list[Finding]:
    """What still shows in the latest weeks. The detectors know consumption, not other sensors."""
    if home.kind != "amount":
        return []
    edges = _edges(home, transform)
    older = max(len(home) - MAX_READINGS, sample_start(home))
    recent = home[edges[edges <= older][-1] :]
    return reveals(recent, transform.simulate(recent, 0))


def received(home: Readings, transform: Transform, part: slice) -> Readings:
    """What a receiver would take a part of the readings to be."""
    edges = _edges(home, transform)
    first, last = edges[edges <= part.start][-1], edges[edges >= part.stop][0]
    around = home[first:last]
    return as_seen(around, transform.simulate(around, 0))[part.start - first : part.stop - first]


def _edges(home: Readings, transform: Transform) -> Integers:
    """Where readings can be cut without changing what the transform makes of them."""
    return home.epochs(home.epoch_for(getattr(transform, "epoch", "day")))


def epoch_of(home: Readings, day: date | None) -> slice:
    """The epoch that holds a day or is next after it. By default, the latest that is whole."""
    edges = home.epochs(home.epoch_for())
    if day is None:
        sizes, firsts = np.diff(edges), edges[:-1]
        varies = np.maximum.reduceat(home.values, firsts) > np.minimum.reduceat(home.values, firsts)
        is_whole = sizes >= np.median(sizes)
        merit = 2 * varies + is_whole  # A flat epoch would show nothing, so varying counts most.
        number = np.flatnonzero(merit == merit.max())[-1]
    else:
        last_days = home.days[edges[1:] - 1]
        number = min(last_days.searchsorted((day - date(1970, 1, 1)).days), len(last_days) - 1)
    return slice(edges[number], edges[number + 1])
