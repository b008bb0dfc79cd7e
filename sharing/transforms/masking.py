"""Masking, after Asikis and Pournaras, "Optimization of privacy-utility trade-offs" (2017)."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..options import choice, number, option
from ..readings import HOUR, Floats, Readings
from .base import Transform, Uniform, in_kilowatts, rate_unit


def symmetric_uniform(uniform: Uniform, count: int) -> Floats:
    """Uniform draws that lie strictly between −1 and 1."""
    return 2 * uniform(count) - 1 + 2**-53


def laplace(uniform: Uniform, count: int) -> Floats:
    draws = symmetric_uniform(uniform, count)
    return np.copysign(np.log(1 - np.abs(draws)), draws)


def gaussian(uniform: Uniform, count: int) -> Floats:
    """Box and Muller's method."""
    return np.sqrt(-2 * np.log(1 - uniform(count))) * np.cos(np.pi * uniform(count))


NOISES = {"laplace": laplace, "gaussian": gaussian, "uniform": symmetric_uniform}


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
