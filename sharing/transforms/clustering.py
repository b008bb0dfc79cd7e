"""Summarization: each reading becomes the centroid of its cluster within its epoch.

After Pournaras and others, "Self-regulatory information sharing in participatory social
sensing" (2016). Arrays are epochs × readings, and NaN marks a gap.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...common.errors import LeewayError
from ...common.progress import Progress, quietly
from ..levels import clusters
from ..readings import Floats, Integers

CORES = os.cpu_count()
BATCH = 50_000  # readings that a thread takes at a time
LARGEST = 1e150  # The square of a larger reading could overflow.
ROUNDING = 1e-6  # Values that differ by a smaller share than this count as one value.


def summarize(
    epochs: ArrayLike,
    k: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    out: Floats | None = None,
    progress: Progress = quietly,
) -> Floats:
    """Cut each epoch down to k values with the least squared error. Its total is kept.

    The last axis is the epoch. `k` is one number, or one for each epoch. `weights` are the
    readings' durations, where those differ. `out` may be `epochs` itself, to save memory.
    """
    from .kmeans import summarize_rows

    values = _numbers(epochs)
    result = np.empty(values.shape) if out is None else out
    if result.shape != values.shape or result.dtype != float or not result.flags.c_contiguous:
        raise LeewayError("out must be a contiguous array of float64, shaped like the epochs")
    ks = _counts(k, values.shape[:-1]).ravel()
    rows, results = _rows(values), _rows(result)
    masses = _rows(np.empty(0) if weights is None else _weights(weights, values.shape))

    def work(part: slice) -> None:
        batch = _checked(rows[part])
        order = np.argsort(np.fmin(batch, np.inf))  # NaN would switch off NumPy's fast sort
        summarize_rows(batch, order, masses[part], ks[part], results[part])

    _in_batches(work, rows, progress)
    return result


def load_compiled_code() -> None:
    """Load numba and the compiled k-means, which would make the first summary take a second."""
    summarize([[0.0, 1.0]], k=1)


def level_k(epochs: ArrayLike, level: int) -> Integers:
    """Each epoch's k at a level. From level 2 on, only a constant epoch stays as it was."""
    sizes = np.count_nonzero(~np.isnan(_numbers(epochs)), axis=-1)
    known, which = np.unique(sizes, return_inverse=True)
    k = np.array([clusters(level, max(1, size)) for size in known.tolist()], np.int64)[which]
    return k if level == 1 else below_distinct(epochs, k)


def automatic_k(epochs: ArrayLike) -> Integers:
    """Each epoch's k by expectation maximisation: the Gaussian mixture with the best BIC."""
    from .mixture import count_components

    values = _numbers(epochs)
    rows = _rows(values)
    ks = np.ones(len(rows), np.int64)

    def work(part: slice) -> None:
        ks[part] = count_components(np.sort(_checked(rows[part])))

    _in_batches(work, rows)
    return below_distinct(values, ks.reshape(values.shape[:-1]))


def below_distinct(epochs: ArrayLike, k: ArrayLike) -> Integers:
    """Cap k below each epoch's number of distinct values, so that the epoch really changes."""
    ordered = np.sort(_numbers(epochs))
    steps = np.count_nonzero(np.diff(ordered) > ROUNDING * np.abs(ordered[..., 1:]), axis=-1)
    return np.minimum(k, np.maximum(steps, 1))


def _in_batches(work: Callable[[slice], None], rows: NDArray, progress: Progress = quietly) -> None:
    """Plain threads, since numba's own pool aborts when two server threads enter it at once."""
    height = max(1, BATCH // max(1, rows.shape[1]))
    parts = [slice(start, start + height) for start in range(0, len(rows), height)]
    with ThreadPoolExecutor(CORES) as pool:
        done = pool.map(work, parts) if len(parts) > 1 else map(work, parts)
        for _ in progress(done, len(parts), "Summarizing"):
            pass


def _numbers(epochs: ArrayLike) -> NDArray:
    try:
        values = np.asarray(epochs)
        values = values if values.dtype.kind == "f" else values.astype(float)
    except (TypeError, ValueError) as error:
        raise LeewayError("epochs must be rows of numbers, equally long; NaN is a gap") from error
    if values.ndim == 0:
        raise LeewayError("epochs must be rows of numbers, not one number")
    return values


def _rows(values: NDArray) -> NDArray:
    return values.reshape(-1, values.shape[-1]) if values.size else np.empty((0, 1))


def _checked(rows: NDArray) -> Floats:
    batch = np.require(rows, float, ["C", "W"])  # Numba compiles once for each layout.
    if (np.abs(batch) > LARGEST).any():
        raise LeewayError(f"a reading is infinite or beyond {LARGEST:g}; mark a gap with NaN")
    return batch


def _counts(k: ArrayLike, shape: tuple[int, ...]) -> Integers:
    counts = np.asarray(k)
    if counts.dtype.kind not in "iuf" or not np.all((counts >= 1) & (counts == np.floor(counts))):
        raise LeewayError("k must be a whole number of at least 1")
    if counts.shape not in ((), shape):
        raise LeewayError("give one k, or one for each epoch")
    return np.full(shape, np.minimum(counts, 1e18), np.int64)


def _weights(weights: ArrayLike, shape: tuple[int, ...]) -> Floats:
    masses = np.array(weights, float, order="C")
    if masses.shape != shape or not np.all((masses > 0) & (masses < LARGEST)):
        raise LeewayError("give one weight above zero for each reading")
    return masses / masses.max(initial=0)
