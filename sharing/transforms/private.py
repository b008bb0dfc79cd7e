"""Differential privacy: the Laplace mechanism on clipped readings, with noise from OpenDP."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ...common.errors import LeewayError
from ..options import choice, number, option
from ..readings import DAY, Floats, Readings
from .base import Transform, Uniform, in_kilowatts, rate_unit
from .masking import laplace

# Readings are rounded to a grid with at least this many steps between the bounds, since OpenDP
# adds noise to whole numbers exactly, and faster than to floats.
STEPS = 2**20
_FEATURE_LOCK = threading.Lock()


@dataclass(frozen=True)
class Private(Transform):
    name = "private"
    title = "Differential privacy"
    noisy = True

    epsilon: float = option(1.0, number(1e-3, 1e4), "The privacy loss ε. Less is more private.")
    protect: str = choice("day", "reading", help="What ε holds for.")
    lower: float = option(0.0, number(-1e9, 1e9), "Readings are clipped to this, in kW for energy.")
    upper: float | None = option(
        None,
        number(-1e9, 1e9),
        "Readings are clipped to this: in kW for energy (default 10). Take it from public "
        "knowledge, such as the size of the fuse, and never from the readings.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.upper is not None and self.upper <= self.lower:
            raise LeewayError(f"upper ({self.upper:g}) must be above lower ({self.lower:g})")

    def settled(self, unit: str) -> Self:
        if self.upper is not None:
            return self
        return replace(self, upper=in_kilowatts(10, unit, "upper"))

    def describe(self, unit: str = "kWh") -> str:
        what = "any one day (24 hours)" if self.protect == "day" else "any one reading"
        odds = f"{np.exp(self.epsilon):.3g}" if self.epsilon < 6.9 else f"e^{self.epsilon:g}"
        return (
            f"Readings are clipped to between {self.lower:g} and {self.settled(unit).upper:g}"
            f"{rate_unit(unit)} and carry noise for ε = {self.epsilon:g}: whatever the values of "
            f"{what} were, the odds of this output change by a factor of {odds} at most. Longer "
            "habits are protected less, and the times of the readings not at all."
        )

    def costs(self, durations: Floats) -> Floats:
        """The ε that each reading spends. A day's ε is shared out by duration."""
        shares = np.minimum(durations / DAY, 1) if self.protect == "day" else 1
        return np.full(len(durations), self.epsilon) * shares

    def apply(self, readings: Readings) -> Readings:
        return self._with_noise(readings, _add_noise) if len(readings) else readings

    def _change(self, readings: Readings, uniform: Uniform) -> Readings:
        """Only for `simulate`, since OpenDP takes no seed."""
        return self._with_noise(
            readings, lambda places, costs: places + laplace(uniform, len(places)) / costs
        )

    def _with_noise(self, readings: Readings, add: Callable[[Floats, Floats], Floats]) -> Readings:
        """`add` gets each reading's place between the bounds, from 0 to 1, and its ε."""
        width = (self.settled(readings.unit).upper or 0) - self.lower
        places = np.clip((readings.rates - self.lower) / width, 0, 1)
        return readings.with_rates(self.lower + add(places, self.costs(readings.durations)) * width)


def _add_noise(places: Floats, costs: Floats) -> Floats:
    try:
        from opendp import domains, measurements, metrics, mod  # its prelude loads scikit-learn
    except ImportError as error:
        raise LeewayError(
            "differential privacy needs OpenDP; in Leeway's folder, run: pip install '.[noise]'"
        ) from error
    scale = min(STEPS / costs.min(), 2**52 / max(costs.max(), 1))
    steps = np.maximum(np.floor(costs * scale), 1)  # a reading's sensitivity: ε = steps / scale
    counts = np.rint(places * steps).astype(np.int64)
    with _contrib_enabled(mod):
        space = domains.vector_domain(domains.atom_domain(T="i64")), metrics.l1_distance(T="i64")
        mechanism = measurements.make_laplace(*space, scale=float(scale))
    return np.array(mechanism(counts), float) / steps


@contextmanager
def _contrib_enabled(opendp_mod: Any) -> Iterator[None]:
    """OpenDP builds its Laplace mechanism only under a process-wide flag, which is put back."""
    with _FEATURE_LOCK:
        was_enabled = "contrib" in opendp_mod.GLOBAL_FEATURES
        opendp_mod.enable_features("contrib")
        try:
            yield
        finally:
            if not was_enabled:
                opendp_mod.disable_features("contrib")
