"""One series of one home or device: what every reader returns and every transform takes."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Kind = Literal["amount", "rate"]

HOUR = 3600
DAY = 24 * HOUR
# In days, shortest first. A month and a year are those of the calendar.
EPOCHS = {"day": 1, "week": 7, "month": 30, "year": 365}
MIN_READINGS = 12  # with fewer in an epoch, the five levels would not differ


@dataclass(frozen=True)
class Origin:
    """Where readings came from, as far as their file says. None of it is ever shared."""

    file: str = ""  # a digest of the file's content
    meter_ids: tuple[str, ...] = ()  # several, if it has several numbers or was replaced
    id_kind: str = ""  # what the file calls those, such as "mpan"
    home: str = ""  # its name in a file of several homes
    channel: str = ""  # empty for the one that Leeway takes as the consumption
    commodity: str = ""  # "gas" or "water", if the file says so
    timing: str = "start"  # the stamp and the time zone by which the times were read


@dataclass(frozen=True, eq=False)
class Readings:
    """Readings in order of time. A gap has no entry, so every value is a finite number.

    An amount (kWh, m³) belongs to its whole interval, and amounts add up. A rate (a temperature,
    a battery's charge) holds during its interval. Readers turn power and counters into amounts.
    """

    starts: Floats  # seconds since 1970: in UTC if there are offsets, else by the local clock
    durations: Floats  # seconds
    values: Floats
    unit: str = "kWh"  # empty when it is not known
    kind: Kind = "amount"
    offsets: Floats | None = None  # seconds that the local clock is ahead of UTC, if known
    origin: Origin = Origin()

    @classmethod
    def regular(
        cls, values: Floats, step: float, start: float = 0, unit: str = "kWh", kind: Kind = "amount"
    ) -> Self:
        """Readings `step` seconds apart, from values of any shape in which NaN marks a gap."""
        flat = np.asarray(values, dtype=float).ravel()
        starts = start + np.arange(flat.size) * float(step)
        return cls(starts, np.full(flat.size, float(step)), flat, unit, kind)[np.isfinite(flat)]

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, chosen: slice | NDArray) -> Self:
        """The readings that a slice, a mask or an array of positions picks."""
        return replace(
            self,
            starts=self.starts[chosen],
            durations=self.durations[chosen],
            values=self.values[chosen],
            offsets=None if self.offsets is None else self.offsets[chosen],
        )

    @property
    def step(self) -> float:
        """The usual duration, in seconds."""
        return float(np.quantile(self.durations, 0.5, method="lower"))

    @property
    def clock(self) -> Floats:
        """The starts by the local clock, which repeats an hour in autumn."""
        return self.starts if self.offsets is None else self.starts + self.offsets

    @property
    def days(self) -> Integers:
        """The local day of each reading, counted from 1970."""
        return np.maximum.accumulate(self.clock // DAY).astype(np.int64)

    @property
    def rates(self) -> Floats:
        """Values that compare across durations: amounts per hour (kW for kWh), or the rates."""
        return self.values * (HOUR / self.durations) if self.kind == "amount" else self.values

    def with_values(self, values: Floats) -> Self:
        return replace(self, values=values)

    def with_rates(self, rates: Floats) -> Self:
        amounts = self.kind == "amount"
        return self.with_values(rates * (self.durations / HOUR) if amounts else rates)

    def epoch_for(self, wanted: str = "day") -> str:
        """The wanted epoch, or the next longer one that holds enough readings to summarize."""
        apart = max(self.step, np.median(np.diff(self.starts)) if len(self) > 1 else 0)
        shortest = max(EPOCHS[wanted], MIN_READINGS * min(apart / DAY, EPOCHS["month"]))
        return next(name for name, days in EPOCHS.items() if days >= shortest)

    def epochs(self, epoch: str = "day") -> Integers:
        """Where the local epochs begin and end: epoch i is `readings[edges[i] : edges[i + 1]]`.

        Epochs differ in size, through gaps and clock changes. Weeks begin on Monday.
        """
        if epoch in ("month", "year"):
            labels = self.days.astype("M8[D]").astype(f"M8[{epoch[0].upper()}]").astype(np.int64)
        else:
            labels = (self.days + 3) // EPOCHS[epoch]  # 1970 began on a Thursday
        return np.append(np.unique(labels, return_index=True)[1], len(self))
