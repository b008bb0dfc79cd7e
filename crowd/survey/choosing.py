"""Whom to ask: those who cut the expected error most for their cost in money and privacy.

This is the selection of Kandappu, Sivaraman, Friedman and Boreli's Loki.
"""

import math
from dataclasses import dataclass

import numpy as np

PRIOR_REPORTS = 10  # After this many reports, a person's record counts as much as their group's.
USUAL_SPREAD = 0.1  # The prior variance of true answers, on a scale of 0 to 1.
TINY = 1e-9


@dataclass(frozen=True)
class History:
    """How far each person's next report is expected to fall from everyone's mean."""

    bias: np.ndarray
    variance: np.ndarray

    def rmse(self, group: np.ndarray) -> float:
        """The expected error of this group's mean. Opposite biases cancel."""
        return math.sqrt(self.bias[group].sum() ** 2 + self.variance[group].sum()) / len(group)


@dataclass(frozen=True)
class Costs:
    """What asking each person takes."""

    pay: np.ndarray
    depletion: np.ndarray  # the share of their remaining privacy budget; above 1 overdraws it

    def overall(self, money: float, alpha: float) -> np.ndarray:
        """Loki's cost F. It counts money alone at α = 0, and privacy alone at α = 1."""
        return (1 - alpha) * self.pay / max(money, TINY) + alpha * self.depletion


def learn_history(
    people: np.ndarray, errors: np.ndarray, noises: np.ndarray, groups: np.ndarray
) -> History:
    """Estimate each person's bias and variance from their past reports.

    The first three arrays give each report's sender, its error and its mechanism's variance.
    `groups` gives each person's privacy level. Short records are shrunk towards their group's,
    since a few noised reports that happened to fall near the mean prove nothing.
    """

    # The variance of true answers is what is left of the squared errors once the noise is taken
    # off. Reports with little noise count most, and the prior counts as one more report.
    weights = 1 / (noises + USUAL_SPREAD)
    spread = (weights @ (errors**2 - noises) + 1) / (weights.sum() + 1 / USUAL_SPREAD)
    spread = max(spread, 0.01)
    reliability = spread / (spread + noises)

    def shrunk_mean(
        values: np.ndarray, by: np.ndarray, size: int, prior: np.ndarray | float
    ) -> np.ndarray:
        """The weighted mean of each person or group, shrunk towards its prior."""
        total = np.bincount(by, reliability * values, size) + PRIOR_REPORTS * prior
        return total / (np.bincount(by, reliability, size) + PRIOR_REPORTS)

    size, levels = len(groups), groups.max() + 1
    group_bias = shrunk_mean(errors, groups[people], levels, 0)
    bias = shrunk_mean(errors, people, size, group_bias[groups])
    excess = (errors - bias[people]) ** 2 - noises  # the squared error that noise does not explain
    group_variance = shrunk_mean(excess, groups[people], levels, spread)
    variance = shrunk_mean(excess, people, size, group_variance[groups])
    return History(bias, variance.clip(spread / 10))


def choose(
    history: History, costs: Costs, money: float, alpha: float, most: int | None = None
) -> np.ndarray:
    """People in the order chosen, each with the highest gain per cost β when their turn came.

    Nobody's privacy budget is overdrawn. It stops at `most` people, or when the money is spent.
    """
    eligible = np.flatnonzero(costs.depletion <= 1)
    bias, pay = history.bias[eligible].astype("f4"), costs.pay[eligible]
    squares = (bias**2 + history.variance[eligible]).astype("f4")
    per_cost = 1 / costs.overall(money, alpha)[eligible].clip(TINY).astype("f4")
    chosen: list[int] = []
    total_bias = total_variance = 0.0
    rmse = 2 * math.sqrt(squares.max(initial=0))  # An empty group is worse than anyone alone.
    gain, highest_pay = np.empty_like(bias), pay.max(initial=0)
    for size in range(1, min(len(eligible), most or len(eligible)) + 1):
        if money < highest_pay:
            squares[pay > money + TINY] = math.inf
        # This is each candidate's drop in RMSE, times the size. It is worked out in place,
        # because nearly all the time goes here.
        np.multiply(bias, 2 * total_bias, out=gain)
        gain += squares
        gain += total_bias**2 + total_variance
        np.subtract(rmse * size, np.sqrt(gain, out=gain), out=gain)
        gain *= per_cost
        best = gain.argmax()
        if gain[best] == -math.inf:
            break
        if gain[best] < 0:  # Everyone adds error, and a high cost must not make that look small.
            best = (gain / per_cost**2).argmax()
        chosen.append(int(best))
        squares[best] = math.inf
        money -= pay[best]
        total_bias += float(bias[best])
        total_variance += float(history.variance[eligible[best]])
        rmse = math.sqrt(total_bias**2 + total_variance) / size
    return eligible[chosen]
