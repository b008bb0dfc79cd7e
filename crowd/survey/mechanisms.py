"""Noise as a table of probabilities, from each true answer to each report.

The browser draws from a row. The privacy loss and the estimator are computed from the same
whole numbers, so neither can drift from what is really drawn.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

TOTAL = 2**32  # Each row adds up to this, because the browser draws 32 random bits.
TRIED_SETS = 500  # Subset selection is balanced over this many random sets of options.
GRID = 121  # The search for a rating's table tries this many scores.


@dataclass(frozen=True, eq=False)
class Mechanism:
    """A locally private mechanism, with its unbiased estimator.

    `table` has a row of whole numbers for each answer, and a column for each report. `values` says
    what each answer adds to each figure that is estimated: the rating itself for a mean, or a 1
    for the share of its option.
    """

    table: np.ndarray
    values: np.ndarray
    delta: float = 0.0

    @cached_property
    def chances(self) -> np.ndarray:
        return self.table / TOTAL

    @cached_property
    def epsilon(self) -> float:
        """The least ε with P(S | a) ≤ exp(ε) P(S | b) + δ for all answers and sets of reports."""
        a, b = np.broadcast_arrays(self.chances[:, None], self.chances[None, :])
        with np.errstate(divide="ignore", invalid="ignore"):
            # The worst set of reports holds those with the highest likelihood ratio a / b.
            by_ratio = np.argsort(b / a)
            set_given_a = np.take_along_axis(a, by_ratio, -1).cumsum(-1)
            set_given_b = np.take_along_axis(b, by_ratio, -1).cumsum(-1)
            return math.log(np.nanmax((set_given_a - self.delta) / set_given_b, initial=1))

    @cached_property
    def scores(self) -> np.ndarray:
        """What each report adds to each figure. An answer's expected score is its value."""
        return self._invert(self.values)

    @cached_property
    def variances(self) -> np.ndarray:
        """The variance of the score, with a row for each answer and a column for each figure."""
        errors = self.scores[None] - self.values[:, None]
        return np.einsum("ar,arf->af", self.chances, errors**2)

    @cached_property
    def rare_error_size(self) -> np.ndarray:
        """How large an error is, where errors are rare but large. Otherwise it is 0.

        It is the square root of the fourth cumulant over the second.
        """
        errors = self.scores[None] - self.values[:, None]
        fourth = np.einsum("ar,arf->af", self.chances, errors**4) - 3 * self.variances**2
        return np.sqrt(fourth.sum(0).clip(0) / self.variances.sum(0).clip(1e-12))

    @cached_property
    def variance_scores(self) -> np.ndarray:
        """Each report's estimate of the variance. If none is unbiased, it errs on the high side."""
        scores = self._invert(self.variances)
        return scores + (self.variances - self.chances @ scores).max(0)

    def favoured(self, report: int) -> list[int]:
        """The answers that make this report likelier than the other answers do."""
        column = self.table[:, report]
        return np.flatnonzero(column > (column.min() + column.max()) / 2).tolist()

    def draw(self, answers: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """A report for each answer, drawn as the browser draws it."""
        tickets = answers * TOTAL + rng.integers(TOTAL, size=answers.shape)
        return np.searchsorted(self.table.cumsum(), tickets, "right") % self.table.shape[1]

    def _invert(self, targets: np.ndarray) -> np.ndarray:
        """Of the scores whose expectation is the target, those that vary least."""
        root, centre = np.sqrt(self.chances.mean(0)), targets.mean(0)
        scaled = np.linalg.lstsq(self.chances / root, targets - centre, rcond=1e-7)[0]
        return scaled / root[:, None] + centre


def no_noise(values: np.ndarray) -> Mechanism:
    return Mechanism(TOTAL * np.eye(len(values), dtype=np.int64), values)


def best_for_mean(values: np.ndarray, epsilon: float) -> Mechanism:
    """The unbiased mechanism of least variance, averaged over the answers, with δ = 0.

    In a best table each report is exp(ε) times likelier for some answers than for the rest. A
    linear program finds how often to use each run of neighbouring answers, and with which score.
    """
    from scipy.optimize import linprog

    size = len(values)
    starts, stops = np.transpose(list(combinations(range(size + 1), 2)))
    places = np.arange(size)[:, None]
    columns = _staircase((starts <= places) & (places < stops), epsilon)
    answers = np.linspace(-1, 1, size)
    scores = np.linspace(-1.5, 1.5, GRID) / math.tanh(epsilon / 2)
    usage = linprog(
        np.kron(columns.mean(0), scores**2),
        A_eq=np.vstack([np.kron(columns, np.ones(GRID)), np.kron(columns, scores)]),
        b_eq=np.concatenate([np.ones(size), answers]),
        options={"presolve": False},
    ).x.reshape(-1, GRID)
    return _rounded(columns * usage.sum(1), values, epsilon)


def best_for_shares(values: np.ndarray, epsilon: float) -> Mechanism:
    """Subset selection: report a set of options, exp(ε) times likelier if it holds the answer.

    Sets of one are randomized response. The size of least variance is next to k / (exp(ε) + 1).
    """
    size = len(values)
    ideal = size / (math.exp(epsilon) + 1)
    sizes = sorted({max(1, math.floor(ideal)), math.ceil(ideal)})
    mechanisms = (_rounded(_subset_table(size, n, epsilon), values, epsilon) for n in sizes)
    return min(mechanisms, key=lambda mechanism: mechanism.variances.mean())


def gaussian(values: np.ndarray, epsilon: float, delta: float) -> Mechanism:
    """Gaussian noise on a rating, rounded to a tenth of its standard deviation."""
    from scipy.special import ndtr

    sigma = np.ptp(values) * gaussian_sigma(epsilon, delta)
    reach = np.ptp(values) / 2 / sigma + 5
    edges = values.mean() + sigma * np.linspace(-reach, reach, round(20 * reach))
    table = np.diff(ndtr((edges - values) / sigma), prepend=0, append=1)
    return _rounded(table, values, epsilon, delta)


def gaussian_sigma(epsilon: float, delta: float) -> float:
    """The least σ that gives (ε, δ) at a sensitivity of 1: the analytic Gaussian mechanism."""
    from scipy.optimize import brentq
    from scipy.special import ndtr

    def excess(sigma: float) -> float:
        half, shift = 0.5 / sigma, epsilon * sigma
        return ndtr(half - shift) - math.exp(epsilon) * ndtr(-half - shift) - delta

    return brentq(excess, 1e-3, 1e4)


def _staircase(inside: np.ndarray, epsilon: float) -> np.ndarray:
    """Weights that are exp(ε) times as large inside a set of answers as outside it."""
    return np.where(inside, 1, math.exp(-epsilon))


def _subset_table(size: int, members: int, epsilon: float) -> np.ndarray:
    """A few sets and their rotations, weighted so that each pair of options is equally common.

    That is as accurate as using all sets, of which there can be millions.
    """
    from scipy.optimize import nnls

    first = np.tile(np.arange(size) < members, (TRIED_SETS, 1))
    sets = np.random.default_rng(0).permuted(first, axis=1).T
    pairs = np.array([(sets & np.roll(sets, gap, 0)).sum(0) for gap in range(size // 2 + 1)])
    balanced = [members] + [members * (members - 1) / (size - 1)] * (size // 2)
    weights = nnls(pairs, balanced)[0]
    columns = (_staircase(sets, epsilon) * weights)[:, weights > 0]
    return np.hstack([np.roll(columns, turn, 0) for turn in range(size)])


def _rounded(table: np.ndarray, values: np.ndarray, epsilon: float, delta: float = 0) -> Mechanism:
    """The table in whole numbers.

    Rounding can push the loss above ε, so the rows are blended with their mean until it does not.
    """
    table = table / table.sum(1, keepdims=True)
    table = table[:, table.max(0) > 1e-9]
    for blend in np.logspace(-9, 0, 19):
        bounds = ((1 - blend) * table + blend * table.mean(0)).cumsum(1)
        whole = np.diff(np.rint(bounds / bounds[:, -1:] * TOTAL), prepend=0).astype(np.int64)
        mechanism = Mechanism(whole, values, delta)
        if mechanism.epsilon <= epsilon:
            break
    return mechanism
