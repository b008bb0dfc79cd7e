"""How many clusters an epoch has, by expectation maximisation of Gaussian mixtures."""

import numpy as np

from ..readings import Floats, Integers
from .kmeans import compiled, inner

MAX_ITERATIONS = 500  # as in the paper
MAX_COMPONENTS = 20
TOLERANCE = 1e-3  # in log likelihood per reading
# The least width of a component, as a share of the epoch's standard deviation. Without it, every
# repeated value would get a component of its own.
NARROWEST = 0.01


@compiled
def count_components(rows: Floats) -> Integers:
    """For each sorted row, add components until the Bayesian information criterion worsens."""
    counts = np.ones(len(rows), np.int64)
    for row in range(len(rows)):
        values = rows[row][~np.isnan(rows[row])]
        n = len(values)
        if n < 2 or values[0] == values[-1]:
            continue
        values = (values - values[0]) / (values[-1] - values[0])
        best = np.inf
        for k in range(1, min(n, MAX_COMPONENTS) + 1):
            criterion = (3 * k - 1) * np.log(n) - 2 * _log_likelihood(values, k)
            if not criterion < best:
                break
            best, counts[row] = criterion, k
    return counts


@inner
def _log_likelihood(values: Floats, k: int) -> float:
    """Fit k Gaussians, starting from k equally large runs of the sorted values."""
    n, floor = len(values), NARROWEST**2 * values.var()
    shares = np.zeros((k, n))
    for i in range(n):
        shares[i * k // n, i] = 1.0
    likelihood = -np.inf
    for _ in range(MAX_ITERATIONS):
        for share in shares:
            mass, total, squares = 1e-12, 0.0, 0.0
            for i in range(n):
                mass += share[i]
                total += share[i] * values[i]
                squares += share[i] * values[i] ** 2
            mean = total / mass
            variance = max(squares / mass - mean**2, floor)
            height = mass / n / np.sqrt(2 * np.pi * variance)
            for i in range(n):
                share[i] = height * np.exp(max(-((values[i] - mean) ** 2) / (2 * variance), -300))
        before, likelihood = likelihood, 0.0
        for i in range(n):
            density = 0.0
            for j in range(k):
                density += shares[j, i]
            for j in range(k):
                shares[j, i] /= density
            likelihood += np.log(density)
        if likelihood - before < TOLERANCE * n:
            break
    return likelihood
