"""What a collector gets for a budget: privacy, accuracy and cost, by level and by crowd size."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...common.errors import LeewayError
from ...common.progress import Progress, quietly
from ..crowd import Crowd
from ..levels import LEVELS
from ..measures import average, diversity, entropy, global_error, local_error
from ..readings import Floats, Integers
from ..transforms.clustering import level_k, summarize
from .curves import RAW_PREMIUM, fair_weight

MAX_READINGS = 20_000_000  # Each is held in memory at all five levels.
MAX_PREMIUM = 20
ROUNDS = 40  # The curve is adjusted at least this many times.
AIM = 0.9  # The search aims at this share of the wanted error, since epochs differ.


@dataclass(frozen=True)
class Round:
    """One epoch of adjusting the curve."""

    premium: float  # what raw readings pay against level 5
    people: Counter[int]  # at each level
    error: float  # of the crowd's sum in this epoch
    overall_error: float  # that these levels would give over all epochs


@dataclass(frozen=True)
class Adjustment:
    """The search for a curve that keeps the error of the crowd's sum within `wanted`."""

    wanted: float
    response: float
    rounds: list[Round]

    @property
    def flattest(self) -> Round | None:
        """The round with the smallest premium that meets the accuracy over all epochs."""
        good = [one for one in self.rounds if one.overall_error <= self.wanted]
        return min(good, key=lambda one: one.premium, default=None)

    @property
    def verdict(self) -> str:
        keeps = f"keeps the sum's mean error within {self.wanted:.2%}"
        if best := self.flattest:
            curve = f"paying {best.premium:.2f} times as much for level 1 as for level 5"
            return f"In the simulation, {curve} {keeps}: it is {best.overall_error:.2%}."
        least = min(one.overall_error for one in self.rounds)
        return f"In the simulation, no curve {keeps}; the best gives {least:.2%}. Find more people."


class Collection:
    """A crowd's readings at every level, day by day, and the level that each person chose."""

    def __init__(self, crowd: Crowd, levels: Sequence[int], progress: Progress = quietly) -> None:
        if crowd.values.size > MAX_READINGS:
            raise LeewayError(f"a report takes up to {MAX_READINGS:,} readings; take fewer days")
        if crowd.values.shape[2] < 2:
            raise LeewayError("a report needs several readings a day")
        self.crowd, self.raw, self.levels = crowd, crowd.values, np.array(levels)
        self.at_level = np.empty((len(LEVELS), *self.raw.shape))
        for level in progress(LEVELS, len(LEVELS), "Summarizing"):
            summarize(self.raw, level_k(self.raw, level), out=self.at_level[level - 1])

    def shared(self, levels: Integers) -> Floats:
        return self.at_level[levels - 1, np.arange(len(levels))]

    def by_level(self) -> dict[int, dict[str, float]]:
        """The measures if everyone chose one level."""
        return {level: _measures(self.raw, self.at_level[level - 1]) for level in LEVELS}

    def by_size(self) -> dict[int, dict[str, float]]:
        """The measures for groups of growing size, with each person at their own level.

        Each is the mean over up to 20 separate groups of that size.
        """
        shared, everyone = self.shared(self.levels), len(self.levels)
        order = np.random.default_rng(0).permutation(everyone)
        found = {}
        for size in np.unique(np.geomspace(1, everyone, 7).round().astype(int)).tolist():
            groups = order[: everyone // size * size].reshape(-1, size)[:20]
            each = [_measures(self.raw[group], shared[group]) for group in groups]
            found[size] = {name: average(np.array([one[name] for one in each])) for name in each[0]}
        return found

    def adjust(self, wanted_error: float, response: float) -> Adjustment:
        """Steepen the fair curve after an epoch that was too inaccurate, and flatten it otherwise.

        How people react is simulated: see `respond`. The epochs repeat if they are few.
        """
        days, premium, rounds = self.raw.shape[1], RAW_PREMIUM, []
        raw_sums = np.nansum(self.raw, axis=0, keepdims=True)
        errors: dict[bytes, Floats] = {}
        for number in range(max(days, ROUNDS)):
            levels = respond(self.levels, premium, response)
            key = levels.tobytes()
            if key not in errors:
                errors[key] = global_error(raw_sums, self.shared(levels))
            error, people = average(errors[key][number % days]), Counter(levels.tolist())
            rounds.append(Round(premium, people, error, average(errors[key])))
            if not np.isnan(error):
                change = np.clip(error / (AIM * wanted_error), 0.5, 2) ** 0.5
                premium = float(np.clip(premium * change, 1, MAX_PREMIUM))
        return Adjustment(wanted_error, response, rounds)


def respond(levels: Integers, premium: float, response: float) -> Integers:
    """The levels that simulated people would choose under a steeper or flatter fair curve.

    A level's popularity grows with its reward to the power `response`. People keep their order
    from the most open to the most reserved.
    """
    gain = np.array([fair_weight(level, premium) / fair_weight(level) for level in LEVELS])
    popularity = np.bincount(levels, minlength=6)[1:] * gain**response
    ranks = levels.argsort(kind="stable").argsort()
    quantiles = (ranks + 0.5) / len(levels)
    return 1 + np.searchsorted(popularity.cumsum() / popularity.sum(), quantiles)


def _measures(raw: Floats, shared: Floats) -> dict[str, float]:
    return {
        "entropy": average(entropy(shared)),
        "diversity": average(diversity(shared)),
        "local_error": average(local_error(raw, shared)),
        "global_error": average(global_error(raw, shared)),
    }
