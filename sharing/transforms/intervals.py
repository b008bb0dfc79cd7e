"""Aggregation and reduction of time resolution.

After Pöhls and others, "Aggregation and perturbation in practice" (2014).
"""

from dataclasses import dataclass, replace

import numpy as np

from ...common.errors import LeewayError
from ...common.words import count
from ..options import choice, number, option
from ..readings import HOUR, Floats, Integers, Readings
from ..slots import Pieces, cut
from .base import Transform, Uniform


def _minutes(text: str) -> float:
    minutes = number(1, 1440, whole=True)(text)
    if 1440 % minutes:
        raise LeewayError(f"{minutes} does not divide a day; try 10, 60, 240 or 1440")
    return minutes


@dataclass(frozen=True)
class ByInterval(Transform):
    minutes: int = option(240, _minutes, "The interval, from 1 to 1440 (a day).")

    @property
    def _interval(self) -> str:
        hours, rest = divmod(self.minutes, 60)
        return count(self.minutes, "minute") if rest else count(hours, "hour")

    def _cut(self, readings: Readings) -> Pieces:
        if self.minutes * 60 <= readings.step:
            raise LeewayError(
                f"minutes: the readings are already {count(readings.step / 60, 'minute')} apart, "
                f"so {self.minutes} would hide nothing; choose a longer interval, or a level"
            )
        return cut(readings, self.minutes * 60)

    def _group(
        self, readings: Readings, slot: Integers, reading: Integers
    ) -> tuple[Integers, Readings]:
        """Each piece's interval, and a reading stamped with the start of each interval."""
        offsets = (readings.clock - readings.starts)[reading].round()
        starts_interval = np.diff(slot, prepend=slot[0] - 1) != 0
        if self.minutes * 60 <= HOUR:  # autumn's repeated hour is a second interval
            starts_interval[1:] |= np.diff(offsets) != 0
        stamps = readings[reading[starts_interval]]
        starts = slot[starts_interval] * self.minutes * 60.0 - offsets[starts_interval]
        # An interval that would start in the hour that spring skips starts when that hour ends.
        jump = np.diff(offsets, prepend=offsets[0])[starts_interval]
        skipped = (jump > 0) & (stamps.starts - starts == jump)
        return np.cumsum(starts_interval) - 1, replace(stamps, starts=starts + skipped * jump)


@dataclass(frozen=True)
class Aggregate(ByInterval):
    """One value for each interval. It covers the time that has readings: gaps are not filled."""

    name = "aggregate"
    title = "Aggregate over time"

    mean: str = choice(
        "weighted", "harmonic", help="The time-weighted mean keeps totals; the harmonic does not."
    )

    def describe(self, unit: str = "kWh") -> str:
        how = "Totals are kept" if self.mean == "weighted" else "Harmonic means understate totals"
        return f"One value stands for each interval of {self._interval}. {how}."

    def _change(self, readings: Readings, uniform: Uniform) -> Readings:
        pieces = self._cut(readings)
        group, stamps = self._group(readings, pieces.slot, pieces.reading)
        rates = readings.rates[pieces.reading]
        stamps = replace(stamps, durations=np.bincount(group, pieces.seconds).astype(float))

        def mean(values: Floats) -> Floats:
            return np.bincount(group, values * pieces.seconds) / stamps.durations

        if self.mean == "weighted":
            return stamps.with_rates(mean(rates))
        if rates.min() < 0:
            raise LeewayError("mean: negative readings have no harmonic mean; choose weighted")
        with np.errstate(divide="ignore"):  # one reading of zero makes the mean zero
            return stamps.with_rates(1 / mean(1 / np.abs(rates)))


@dataclass(frozen=True)
class Coarsen(ByInterval):
    """Keep every value, but stamp it with the start of its interval."""

    name = "coarsen"
    title = "Coarsen the times"

    order: str = choice(
        "shuffled", "kept", help="The order within an interval. Kept, it gives the times away."
    )

    @property
    def random(self) -> bool:
        return self.order == "shuffled"

    def describe(self, unit: str = "kWh") -> str:
        how = "in random order" if self.random else "in their order, which gives the times away"
        return f"The exact values are shared, with times cut to {self._interval}, {how}."

    def _change(self, readings: Readings, uniform: Uniform) -> Readings:
        pieces = self._cut(readings)
        first = np.diff(pieces.reading, prepend=-1) > 0
        group, stamps = self._group(readings, pieces.slot[first], pieces.reading[first])
        order = np.argsort(group + uniform(len(group)) / 2) if self.random else slice(None)
        values, durations = readings.values[order], readings.durations[order]
        return replace(stamps[group], values=values, durations=durations)
