"""Many homes on one grid of times, so that their readings can be added up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ..common.errors import LeewayError
from ..common.words import listing
from .readings import DAY, Floats, Kind, Readings
from .slots import spread

MAX_CELLS = 250_000_000  # 2 GB
STEPS = [step for step in range(1, DAY + 1) if DAY % step == 0]


@dataclass(frozen=True, eq=False)
class Crowd:
    values: Floats  # homes × days × readings of a day, by the local clock; NaN marks a gap
    first_day: int = 0  # counted from 1970
    unit: str = "kWh"
    kind: Kind = "amount"
    occupancy: Floats | None = None  # shaped like the values: 1 when someone was seen to be home

    @classmethod
    def of(cls, homes: Sequence[Readings], finest: float = 1) -> Self:
        """Lay homes on a grid with their usual step, from `finest` seconds to a day."""
        filled = [home for home in homes if len(home)]
        if not filled:
            raise LeewayError("there are no readings")
        units = {(home.unit or "none", home.kind) for home in filled}
        if len(units) > 1:
            names = listing(sorted(unit for unit, _ in units))
            raise LeewayError(f"the readings have different units ({names}); choose one channel")
        usual = max(finest, np.quantile([home.step for home in filled], 0.5, method="higher"))
        step = min(STEPS, key=lambda step: abs(step - usual))
        first = int(min(home.clock.min() for home in filled) // DAY)
        end = max((home.clock + home.durations).max() for home in filled)
        shape = (len(homes), int(np.ceil(end / DAY)) - first, DAY // step)
        if np.prod(shape, dtype=float) > MAX_CELLS:
            raise LeewayError(
                f"{shape[0]:,} series over {shape[1]:,} days are more than the limit of "
                f"{MAX_CELLS:,} readings and gaps; take fewer series or a shorter time"
            )
        return cls(_lay_out(homes, shape, first), first, filled[0].unit, filled[0].kind)

    def with_occupancy(self, homes: Sequence[Readings]) -> Self:
        """Add what was observed in each home: 0 while it was empty, else 1 or more."""
        if len(homes) != len(self):
            raise LeewayError(f"occupancy is given for {len(homes)} of {len(self)} homes")
        flags = [replace(home, kind="rate") for home in homes]
        return replace(self, occupancy=_lay_out(flags, self.values.shape, self.first_day))

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def size(self) -> int:
        """The number of readings."""
        return sum(int(np.count_nonzero(~np.isnan(home))) for home in self.values)

    @property
    def step(self) -> float:
        return DAY / self.values.shape[2]

    def home(self, index: int) -> Readings:
        start = self.first_day * DAY
        return Readings.regular(self.values[index], self.step, start, self.unit, self.kind)

    def observed(self, index: int) -> Readings | None:
        """A home's occupancy, if it was observed."""
        if self.occupancy is None:
            return None
        return Readings.regular(self.occupancy[index], self.step, self.first_day * DAY, "", "rate")


def _lay_out(homes: Sequence[Readings], shape: tuple[int, ...], first_day: int) -> Floats:
    grid = np.full(shape, np.nan)
    for row, home in zip(grid.reshape(len(homes), -1), homes, strict=True):
        slots, values = spread(home, DAY / shape[2])
        places = slots - first_day * shape[2]
        inside = (places >= 0) & (places < len(row))
        row[places[inside]] = values[inside]
    return grid
