"""The learned detector. It trains on transformed readings, as a determined receiver would."""

import numpy as np
from threadpoolctl import ThreadpoolController

from ..readings import Flags, Floats, Integers

KNOTS = np.array([0, 0.2, 0.4, 0.6, 0.8, 0.92])
RIDGE = 0.01


def clock_features(size: int, per_day: int) -> Floats:
    """The time of day, as a bump for every second hour."""
    hours = np.arange(size)[:, None] % per_day * 24 / per_day
    return np.maximum(0, 1 - np.abs((hours - np.arange(0, 24, 2) + 12) % 24 - 12) / 2)


def load_features(values: Floats, per_day: int) -> Floats:
    """Rolling statistics around each reading, and those of its hour, its 4 hours and its day."""
    around = np.pad(values, 1, mode="edge")
    rise, fall = values - around[:-2], values - around[2:]
    columns = [values, rise, fall, np.minimum(rise, fall)]
    for hours in (0.5, 2):
        reach = max(1, round(per_day * hours / 24))
        window = np.lib.stride_tricks.sliding_window_view(np.pad(values, reach, "edge"), reach + 1)
        for statistic in (window.T.mean(axis=0), window.T.min(axis=0), window.T.max(axis=0)):
            columns += [statistic[:-reach], statistic[reach:]]
        columns.append(np.minimum(columns[-1], columns[-2]))
    for hours in (1, 4, 24):
        width = max(1, round(per_day * hours / 24))
        starts = np.arange(0, len(values), width)
        for combine in (np.add, np.maximum):
            columns.append(np.repeat(combine.reduceat(values, starts), width)[: len(values)])
    return np.array(columns).T


def hinge_features(features: Floats) -> Floats:
    """A linear spline basis on each feature's rank, so that a linear model can draw any curve."""
    ranks = np.empty(features.shape[::-1], np.float32)
    for rank, column in zip(ranks, features.T, strict=True):
        _, which, counts = np.unique(column, return_inverse=True, return_counts=True)
        rank[:] = ((np.cumsum(counts) - counts / 2) / len(column))[which]
    knots = KNOTS.astype(np.float32)[:, None, None]
    return (np.maximum(ranks - knots, 0) / (1 - knots)).reshape(-1, len(features)).T


@ThreadpoolController().wrap(limits=1)  # on such small matrices, BLAS threads only spin
def ridge_predictions(features: Floats, truths: Flags, folds: Integers) -> Flags:
    """Guess each column of truths, each row by a model that has not seen the row's fold.

    It is ridge regression with both classes weighted equally. On hinge features that reads as
    much as a random forest, in milliseconds and with NumPy alone.
    """
    rows = np.column_stack([np.ones(len(features)), features])
    parts = [folds == fold for fold in np.unique(folds)]
    blocks = [rows[part] for part in parts]
    grams = _grams_without_each(blocks)
    guesses = np.empty(truths.shape, bool)
    for column, truth in enumerate(truths.T):
        # Only the rarer class's Gram matrix is computed. The other's is what is left of the whole.
        is_flipped = truth.mean() >= 0.5
        rare = ~truth if is_flipped else truth
        rare_blocks = [block[rare[part]] for block, part in zip(blocks, parts, strict=True)]
        rare_grams = _grams_without_each(rare_blocks)
        for fold, (block, part) in enumerate(zip(blocks, parts, strict=True)):
            of_rare = _mean_gram(rare_grams[fold])
            of_common = _mean_gram(grams[fold] - rare_grams[fold])
            penalized = of_rare + of_common + RIDGE * np.eye(len(of_rare))
            weights = np.linalg.solve(penalized, of_rare[0] - of_common[0])
            guesses[part, column] = block @ (-weights if is_flipped else weights) > 0
    return guesses


def _mean_gram(gram: Floats) -> Floats:
    """The first feature is all ones, so a Gram matrix's first row holds the count and the sums."""
    return gram / max(gram[0, 0], 1)


def _grams_without_each(blocks: list[Floats]) -> list[Floats]:
    """For each fold, the Gram matrix of all the other folds."""
    grams = [block.T @ block for block in blocks]
    total = sum(grams)
    return [total - gram for gram in grams]
