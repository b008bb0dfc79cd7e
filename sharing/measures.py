"""What a transform costs and how much it changes. NaN marks a gap, or a figure without meaning.

None of these says what can still be read from the readings: see `detectors` for that.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .readings import Floats


def entropy(epochs: Floats) -> Floats:
    """Shannon's entropy of each epoch's values, in bits. The last axis is the epoch."""
    ordered = np.sort(epochs).reshape(-1, epochs.shape[-1])
    # In a sorted epoch, each distinct value is one run. A gap is given a share of 1, or 0 bits.
    starts_run = np.diff(ordered, prepend=np.nan) != 0
    row, place = np.nonzero(starts_run)
    lengths = np.diff(np.flatnonzero(starts_run), append=starts_run.size)
    sizes = np.count_nonzero(~np.isnan(ordered), axis=1)
    shares = np.where(np.isnan(ordered[row, place]), 1, ratio(lengths, sizes[row]))
    bits = np.bincount(row, -shares * np.log2(shares), len(ordered))
    return np.where(sizes > 0, bits, np.nan).reshape(epochs.shape[:-1])


def diversity(epochs: Floats) -> Floats:
    """The share of each epoch's steps at which the value changes."""
    changes = np.abs(np.diff(epochs))
    return ratio(np.sum(changes > 0, axis=-1), np.sum(changes >= 0, axis=-1))


def local_error(raw: Floats, shared: Floats) -> Floats:
    """|shared − raw| / |raw| for each reading. Readings of zero are left out, as NaN."""
    return np.abs(ratio(shared - raw, raw))


def global_error(raw: Floats, shared: Floats) -> Floats:
    """The relative error of the crowd's sum at each time. The first axis is the homes.

    It is also the error of the crowd's average, since the number of homes cancels.
    """
    return local_error(np.nansum(raw, axis=0), np.nansum(shared, axis=0))


def energy_accuracy(raw_totals: Floats, shared_totals: Floats) -> float:
    """1 − the error of each home's total, as a share of the original totals."""
    return float(1 - ratio(np.abs(shared_totals - raw_totals).sum(), np.abs(raw_totals).sum()))


def compression(rows_before: int, rows_after: int) -> float:
    """The share of rows that a transform saves."""
    return 1 - rows_after / rows_before


def average(figures: NDArray) -> float:
    """The mean of the figures that are not NaN."""
    return float(ratio(np.nansum(figures), np.count_nonzero(~np.isnan(figures))))


def ratio(above: ArrayLike, below: ArrayLike) -> Floats:
    """above / below, and NaN where below is zero."""
    return np.asarray(above) / np.where(np.equal(below, 0), np.nan, below)


class ErrorDistribution:
    """The mean, standard deviation and entropy of many errors, and of any multiple of them.

    Errors are counted by the leading bits of their floating-point form, which makes bins 0.4%
    wide on a log scale. One pass over the errors then serves every multiple.
    """

    SHIFT = 15
    BOUNDS = (np.arange(255 << 8, dtype=np.uint32) << SHIFT).view(np.float32).astype(float)
    # The entropy is that of errors to the nearest 0.1%. Wider bins count as evenly filled.
    STEPS = np.unique(np.geomspace(1, 1e12, 120).round()) - 0.5

    def __init__(self) -> None:
        self._counts = np.zeros(len(self.BOUNDS), np.int64)
        self._sums = np.zeros(3)

    def add(self, errors: Floats) -> None:
        known = np.minimum(errors[~np.isnan(errors)], 1e30)
        self._sums += known.size, known.sum(), np.square(known).sum()
        bins = known.astype(np.float32).view(np.uint32) >> self.SHIFT
        self._counts += np.bincount(bins, minlength=len(self.BOUNDS))

    def at(self, scales: Floats) -> tuple[Floats, Floats, Floats]:
        _, mean, square = ratio(self._sums, self._sums[0])
        below = ratio(np.cumsum(self._counts) - self._counts, self._sums[0])
        edges = np.interp(self.STEPS[:, None] / 1000 / scales, self.BOUNDS, below)
        shares = np.diff(edges, axis=0, prepend=0, append=1)
        widths = np.diff(self.STEPS, prepend=-0.5, append=1e13)[:, None]
        bits = np.sum(shares * np.log2(widths / np.maximum(shares, 1e-30)), axis=0)
        return scales * mean, scales * np.sqrt(np.maximum(square - mean**2, 0)), bits
