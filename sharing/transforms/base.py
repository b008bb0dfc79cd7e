"""What every transform is: a frozen setting that changes one home's readings."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from ...common.errors import LeewayError
from ..options import Options
from ..readings import Floats, Readings

Uniform = Callable[[int], Floats]  # Given a count, it returns that many draws from [0, 1).


def secure_uniform(count: int) -> Floats:
    """Draws from the operating system's cryptographic generator, which takes no seed."""
    return (np.frombuffer(os.urandom(8 * count), np.uint64) >> np.uint64(11)) / 2**53


@dataclass(frozen=True)
class Transform(Options):
    """Subclasses declare their options, and write `describe` and `_change`."""

    name: ClassVar[str]
    title: ClassVar[str]
    noisy: ClassVar[bool] = False  # adds noise, which a second release must not draw afresh

    def apply(self, readings: Readings) -> Readings:
        """Change the readings. What is random comes from the system's secure generator.

        Noise is drawn afresh at each call, so send readings away through `Releases`.
        """
        return self._change(readings, secure_uniform) if len(readings) else readings

    def simulate(self, readings: Readings, seed: int | list[int]) -> Readings:
        """The same change, from a seed. It can be predicted, so never share its result."""
        uniform = np.random.default_rng(seed).random
        return self._change(readings, uniform) if len(readings) else readings

    def describe(self, unit: str = "kWh") -> str:
        """What the receiver gets, in one sentence."""
        raise NotImplementedError

    def _change(self, readings: Readings, uniform: Uniform) -> Readings:
        raise NotImplementedError

    @property
    def random(self) -> bool:
        """Whether two runs can differ."""
        return self.noisy

    def settled(self, unit: str) -> Self:
        """This setting, with the defaults that depend on the readings' unit filled in."""
        return self

    def __str__(self) -> str:
        """The setting as `parse` reads it: `mask noise=laplace scale=0.5`."""
        words = [self.name]
        for name, value in vars(self).items():
            if value is not None:
                words.append(f"{name}={str(value).removesuffix('.0')}")
        return " ".join(words)


def in_kilowatts(default: float, unit: str, name: str) -> float:
    """A default that suits a home's electricity, and would be arbitrary for anything else."""
    if unit != "kWh":
        raise LeewayError(f"{name}: there is a default for kWh only; set one for these readings")
    return default


def rate_unit(unit: str) -> str:
    """How a scale or a bound is measured, ready to follow a number."""
    if unit == "kWh":
        return " kW"
    return f" {unit} an hour" if unit in ("m³", "m3") else ""
