"""Summarization of one home's readings, epoch by epoch."""

from dataclasses import dataclass

import numpy as np

from ...common.errors import LeewayError
from ..levels import clusters
from ..options import choice, number, option
from ..readings import EPOCHS, Floats, Integers, Readings
from .base import Transform, Uniform
from .clustering import automatic_k, below_distinct, level_k, summarize

DEFAULT_LEVEL = 5  # the one that reveals least


def _k(text: str) -> float | str:
    return "auto" if text.lower() == "auto" else number(1, 1e9, whole=True)(text)


def _without_lone_readings(edges: Integers) -> Integers:
    """A reading that is alone in its epoch would pass unchanged, so it joins the epoch before.

    The very first one joins the epoch after it.
    """
    is_lone = np.diff(edges) == 1
    inner = edges[1:-1][~is_lone[1:]]
    return np.concatenate([edges[:1], inner[inner > 1], edges[-1:]]) if len(edges) > 2 else edges


@dataclass(frozen=True)
class Summarize(Transform):
    """Only level 1 lets an epoch through unchanged, unless the epoch is constant."""

    name = "summarize"
    title = "Summarize"

    level: int | None = option(None, number(1, 5, whole=True), "From 1 (raw) to 5 (coarsest).")
    k: int | str | None = option(
        None, _k, "Instead of a level: how many values an epoch keeps, or auto."
    )
    epoch: str = choice("day", "week", help="Daily or monthly readings get a longer epoch.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.level and self.k:
            raise LeewayError("give a level or k, not both")
        if not self.k:
            object.__setattr__(self, "level", self.level or DEFAULT_LEVEL)

    def describe(self, unit: str = "kWh") -> str:
        if self.level == 1:
            return "The readings are shared as they are."
        if self.level == 5:
            kept = "its mean"
        elif self.level:
            size = 96 * EPOCHS[self.epoch]
            kept = f"fewer values ({clusters(self.level, size)} for {size} quarter hours)"
        else:
            kept = "a few values" if self.k == "auto" else f"k = {self.k} values at most"
        return (
            f"Each {self.epoch} is cut down to {kept}, and keeps its total. "
            "Sparser readings are taken by the week, month or year."
        )

    def _change(self, readings: Readings, uniform: Uniform) -> Readings:
        if self.level == 1:
            return readings
        edges = _without_lone_readings(readings.epochs(readings.epoch_for(self.epoch)))
        sizes, rates = np.diff(edges), readings.rates.astype(float)
        for size in np.unique(sizes):
            places = edges[:-1][sizes == size, None] + np.arange(size)
            epochs = rates[places]
            rates[places] = summarize(epochs, self._ks(epochs), weights=readings.durations[places])
        return readings.with_rates(rates)

    def _ks(self, epochs: Floats) -> Integers:
        if self.level:
            return level_k(epochs, self.level)
        return automatic_k(epochs) if self.k == "auto" else below_distinct(epochs, self.k or 1)
