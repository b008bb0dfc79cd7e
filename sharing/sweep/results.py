"""Each setting's figures, with the privacy q and the utility u of Asikis and Pournaras."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..measures import ratio
from ..readings import Floats, Integers
from ..transforms import Transform

LOCAL = ("local_error", "local_sd", "local_bits")
GLOBAL = ("sum_error", "sum_sd", "sum_bits")


@dataclass(frozen=True, eq=False)
class Results:
    settings: Sequence[Transform]
    figures: Mapping[str, Floats]  # for each setting, the median over the repeats; NaN if unknown
    clock: Mapping[str, float]  # what the detectors find from the time of day alone

    def row(self, place: int) -> dict[str, Any]:
        figures = {name: float(values[place]) for name, values in self.figures.items()}
        known = {name: None if np.isnan(value) else value for name, value in figures.items()}
        return {"setting": str(self.settings[place]), **known}

    def rows(self) -> list[dict[str, Any]]:
        return [self.row(place) for place in range(len(self.settings))]

    def frontier(self) -> Integers:
        """The settings that no other beats in both privacy and utility, most useful first."""
        order = np.lexsort([-self.figures["privacy"], -self.figures["utility"]])
        best_so_far = np.maximum.accumulate(self.figures["privacy"][order])
        return order[np.diff(best_so_far, prepend=-1) > 0]


def combine(
    settings: Sequence[Transform],
    runs: Mapping[str, Floats],
    privacy_weights: Sequence[float],
    utility_weights: Sequence[float],
    clock: Mapping[str, float],
) -> Results:
    """From figures of repeats × settings, to their medians."""
    scores = {
        "privacy": _weighted([runs[name] for name in LOCAL], privacy_weights),
        "utility": 1 - _weighted([runs[name] for name in GLOBAL], utility_weights),
    }
    figures = {}
    for name, values in scores.items():
        lower, figures[name], upper = np.quantile(values, [0.25, 0.5, 0.75], axis=0)
        figures[f"{name}_iqr"] = upper - lower
    figures |= {name: np.median(values, axis=0) for name, values in runs.items()}
    rounded = {name: values.round(12) for name, values in figures.items()}  # 1e-16 means none
    return Results(settings, rounded, clock)


def _weighted(statistics: Sequence[Floats], weights: Sequence[float]) -> Floats:
    """Each statistic counts as a share of its largest value in the sweep."""
    known = np.nan_to_num(statistics).round(12)
    shares = np.nan_to_num(ratio(known, known.max(axis=(1, 2), keepdims=True)))
    return np.average(shares, axis=0, weights=weights)
