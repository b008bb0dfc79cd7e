"""The threshold detectors of Pöhls and others, on evenly spaced values without gaps."""

from collections.abc import Callable

import numpy as np

from ..readings import Flags, Floats


def presence(values: Floats, threshold: float, interval: int) -> Flags:
    """Someone is there throughout each interval in which a reading exceeds the threshold."""
    highest = np.maximum.reduceat(values, np.arange(0, len(values), interval))
    return np.repeat(highest > threshold, interval)[: len(values)]


def switch_ons(values: Floats, low: float, high: float = np.inf) -> Flags:
    """An appliance starts where the load rises by its signature: from `low` to `high`."""
    rises = np.diff(values, prepend=values[0])
    return (rises > 0) & (rises >= low) & (rises <= high)


def peaks(values: Floats, height: float = -np.inf) -> Flags:
    """A peak is above both of its neighbours, and above the height."""
    around = np.pad(values, 1, mode="edge")
    return (values > around[:-2]) & (values > around[2:]) & (values > height)


def calibrated_detectors(raw: Floats, per_day: int, hours: float = 1) -> dict[str, Callable]:
    """The three detectors for one home. Presence is judged by the mean of its first week.

    With no list of the home's appliances, the largest tenth of its steps stand for them.
    """
    known = raw[~np.isnan(raw)]
    usual, interval = known[: 7 * per_day].mean(), max(1, round(per_day * hours / 24))
    large = np.quantile(np.abs(np.diff(known, prepend=known[0])), 0.9)
    return {
        "presence": lambda values: presence(values, usual, interval),
        "appliances": lambda values: switch_ons(values, large),
        "peaks": lambda values: peaks(values, usual),
    }
