"""Expectation propagation (EP; Minka 2001) for probit observations that values lie above 0."""

import math
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

# The standard normal distribution function, as a table with 128 steps to the unit.
GRID = np.linspace(-8, 8, 2049)
CDF = np.array([math.erfc(-z / math.sqrt(2)) / 2 for z in GRID])
DAMPING = 0.75
CARELESS = 0.01  # the share of answers that are a coin toss
_NOISY_CDF = CARELESS / 2 + (1 - CARELESS) * CDF

# On matrices so small, more threads only wait for each other.
one_thread = threadpool_limits.wrap(1)


class Solution(NamedTuple):
    inverse: np.ndarray  # of the covariance of the sites
    gradient: np.ndarray  # the slope of the log evidence in each value's prior mean
    log_evidence: float


def chance_above_zero(values: np.ndarray) -> np.ndarray:
    """The chance that a noisy observation of each value is above 0.

    It is looked up in a table, so tiny rounding errors in a value do not change it.
    """
    return _NOISY_CDF.take((values * 128 + 1024.5).astype(np.intp), mode="clip")


class Sites:
    """The EP sites: a Gaussian factor in place of each observation "this value is above 0".

    The exact observations come first. A noisy one is of the value plus standard normal noise, and
    now and then a coin toss.
    """

    def __init__(self, exact: int, noisy: int) -> None:
        self.noise = np.repeat([1e-4, 1], [exact, noisy])
        self.careless = np.repeat([1e-6, CARELESS], [exact, noisy])
        # The natural parameters of each site: 1 / variance, and mean / variance.
        self.precision, self.shift = np.full(exact + noisy, 0.2), np.full(exact + noisy, 0.3)

    def adopt(self, other: "Sites") -> None:
        """Take over the sites of the first observations, which are the same."""
        count = len(other.noise)
        self.precision[:count], self.shift[:count] = other.precision, other.shift

    def update(self, mean: np.ndarray, kernel: np.ndarray) -> Solution:
        """Solve with the sites as they are, then match each to its observation afresh."""
        self.variance, site_mean = 1 / self.precision, self.shift / self.precision
        covariance = kernel + np.diag(self.variance)
        inverse = np.linalg.inv(covariance)
        gradient, diagonal = inverse @ (site_mean - mean), inverse.diagonal()

        # The cavity distribution is what all the other observations say of each value.
        cavity_mean = site_mean - gradient / diagonal
        cavity_variance = np.maximum(1 / diagonal - self.variance, 1e-9)

        # Each observation's chance under its cavity, and the derivatives of the log of that.
        spread = np.sqrt(cavity_variance + self.noise)
        z = np.maximum(cavity_mean / spread, -5)
        chance = self.careless / 2 + (1 - self.careless) * np.interp(z, GRID, CDF)
        ratio = (1 - self.careless) * np.exp(-z * z / 2) / math.sqrt(2 * math.pi) / chance
        slope, curvature = ratio / spread, ratio * (ratio + z) / spread**2

        # Moment matching gives the new sites. Damping keeps them from oscillating.
        precision = np.maximum(curvature / np.maximum(1 - cavity_variance * curvature, 0.02), 1e-3)
        shift = precision * cavity_mean + slope * (1 + cavity_variance * precision)
        self.precision += DAMPING * (precision - self.precision)
        self.shift += DAMPING * (shift - self.shift)

        # EP's approximation of the log evidence has a term for each site.
        squares = gradient**2 / diagonal - gradient * (site_mean - mean)
        site_terms = np.log(chance) + (squares - np.log(diagonal)) / 2
        half_log_determinant = np.log(np.linalg.cholesky(covariance).diagonal())
        return Solution(inverse, gradient, float((site_terms - half_log_determinant).sum()))
