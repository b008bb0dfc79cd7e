"""Means and shares from noised reports, with 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from .mechanisms import Mechanism

Z = NormalDist().inv_cdf(0.975)
# The share of one rare error by which an interval is widened. In simulations, this keeps
# coverage near 95% from 10 people up.
RARE_ERROR_SHARE = 0.7


@dataclass(frozen=True)
class Group:
    """The reports of the people who chose one level."""

    mechanism: Mechanism
    reports: np.ndarray

    @property
    def scores(self) -> np.ndarray:
        return self.mechanism.scores[self.reports]

    @property
    def noise(self) -> np.ndarray:
        """The variance of one score, for answers like those behind these reports."""
        possible = self.mechanism.variances
        seen = self.mechanism.variance_scores[self.reports].mean(0)
        return seen.clip(possible.min(0), possible.max(0))


@dataclass(frozen=True)
class Estimate:
    """One value for each figure. It is never clipped to the scale, which would bias it."""

    value: np.ndarray
    margin: np.ndarray


def unbiased(groups: Sequence[Group]) -> Estimate:
    """The respondents' own mean. Each counts once, whatever level they chose."""
    sizes = _sizes(groups)
    return _weighted(groups, sizes / sizes.sum())


def as_sample(groups: Sequence[Group]) -> Estimate:
    """The same value, with the interval for a population that they were drawn from at random."""
    own, scores = unbiased(groups), np.vstack([group.scores for group in groups])
    margin = Z * scores.std(0, ddof=1) / np.sqrt(len(scores))
    return Estimate(own.value, np.maximum(margin, own.margin))


def precision_weighted(groups: Sequence[Group]) -> Estimate:
    """Clearer reports count more. Value and interval hold only if all levels think alike."""
    sizes, values = _sizes(groups), groups[0].mechanism.values
    noises = np.array([group.mechanism.variances.mean() for group in groups])
    precisions = sizes / (noises + values.var(0).mean())
    weights = precisions / precisions.sum()
    estimate = _weighted(groups, weights)
    # The levels' true means differ by chance too, in step with the spread of true answers.
    spreads = [((group.scores - estimate.value) ** 2).mean(0) - group.noise for group in groups]
    spread = (weights @ np.array(spreads)).clip(0)
    chance = spread * ((weights - sizes / sizes.sum()) ** 2 / sizes).sum()
    return Estimate(estimate.value, np.hypot(estimate.margin, Z * np.sqrt(chance)))


def _weighted(groups: Sequence[Group], weights: np.ndarray) -> Estimate:
    means = np.array([group.scores.mean(0) for group in groups])
    noises = np.array([group.noise for group in groups])
    per_report = weights / _sizes(groups)
    # With little noise and few people, a normal interval is too short to hold even one error.
    rare_errors = np.array([group.mechanism.rare_error_size for group in groups])
    one_error = (per_report[:, None] * rare_errors).max(0)
    normal_margin = Z * np.sqrt((per_report * weights) @ noises)
    return Estimate(weights @ means, np.hypot(normal_margin, RARE_ERROR_SHARE * one_error))


def _sizes(groups: Sequence[Group]) -> np.ndarray:
    return np.array([len(group.reports) for group in groups])
