"""Masking, after Asikis and Pournaras, "Optimization of privacy-utility trade-offs" (2017)."""

import math
from dataclasses import dataclass, replace
from typing import Self

from ..options import choice, number, option
from ..readings import HOUR, Readings
from .base import Transform, in_kilowatts, rate_unit
from .randomness import NOISES, Uniform


@dataclass(frozen=True)
class Mask(Transform):
    """Add noise centred on zero. Values may turn negative: clamping them would inflate totals."""

    name = "mask"
    title = "Mask with noise"
    noisy = True

    noise: str = choice(*NOISES, help="The shape of the noise.")
    scale: float | None = option(
        None,
        number(1e-9, 1e9),
        "The size of the noise: in kW for energy (default 1), else in the readings' unit, "
        "per hour for amounts such as gas.",
    )

    def settled(self, unit: str) -> Self:
        return self if self.scale else replace(self, scale=in_kilowatts(1, unit, "scale"))

    def describe(self, unit: str = "kWh") -> str:
        shape = self.noise if self.noise == "uniform" else self.noise.title()
        scale = f"{self.settled(unit).scale:g}{rate_unit(unit)}"
        return f"Each reading carries {shape} noise of scale {scale}, with no formal guarantee."

    def _change(self, readings: Readings, uniform: Uniform) -> Readings:
        scale = self.settled(readings.unit).scale or 0
        noise = readings.with_rates(scale * NOISES[self.noise](uniform, len(readings))).values
        hours = readings.durations.min() / HOUR if readings.kind == "amount" else 1
        # Keep four digits below the noise's scale: the last bits of a sum can betray its terms.
        digits = 4 - math.floor(math.log10(scale * hours))
        return readings.with_values((readings.values + noise).round(digits) + 0.0)
