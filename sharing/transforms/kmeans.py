"""Exact k-means in one dimension, compiled by numba.

Sorted values fall into runs. Charging a price for each run turns "the best k runs" into one
shortest path, found in O(n log n); a few passes find the price at which that path has k runs
(Aggarwal, Schieber and Tokuyama, 1994). Neither time nor memory grows with k.
"""

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

from ..readings import Floats, Integers

compiled = njit(cache=True, nogil=True, error_model="numpy")
inner = register_jitable(error_model="numpy", forceinline=True)  # compiled into its caller
ONE = np.uint64(1)  # unsigned positions spare numba its test for negative indices
VALUE, WEIGHT, SCALED, MASS, SUM, COST = range(6)  # the columns of the working table


@compiled
def summarize_rows(
    rows: Floats, order: Integers, weights: Floats, ks: Integers, out: Floats
) -> None:
    """Write each reading's centroid to `out`. `order` sorts each row; `weights` may be empty."""
    size = rows.shape[1]
    table = np.empty((size + 1, 6))
    links = np.empty((size + 2, 3), np.uint64)
    cuts = np.empty((3, size + 1), np.int64)
    group = np.empty(size, np.int64)
    for row in range(len(rows)):
        n = present = 0
        for place in order[row]:
            value = rows[row, place]
            if np.isnan(value):
                out[row, place] = value
                continue
            if n == 0 or value != table[n - 1, VALUE]:
                table[n, VALUE], table[n, WEIGHT] = value, 0.0
                n += 1
            table[n - 1, WEIGHT] += weights[row, place] if len(weights) else 1.0
            group[present] = n - 1
            present += 1
        if ks[row] < n:
            best = _best_cuts(table, n, ks[row], links, cuts)
            for run in range(ks[row]):
                centroid = _mean(table, VALUE, best[run], best[run + 1])
                for i in range(best[run], best[run + 1]):
                    table[i, VALUE] = centroid
        for i in range(present):
            out[row, order[row, i]] = table[group[i], VALUE]


@inner
def _best_cuts(table: Floats, n: int, k: int, links: NDArray, cuts: Integers) -> Integers:
    """The k + 1 edges of the runs with the least squared error, for k < n."""
    fewer, more, found = cuts[0], cuts[1], cuts[2]
    fewer[0], fewer[1] = 0, n
    if k == 1:
        return fewer
    _accumulate(table, n)
    for i in range(n + 1):
        more[i] = i
    low, high, low_error, high_error = 1, n, _error(table, fewer, 1), 0.0
    price, guessing = low_error / k**3.3 * (1 - k / n), True  # errors fall roughly as 1 / k²
    while True:
        runs = _cheapest_cuts(table, n, price, links, found)
        if runs == k:
            return found
        if low < runs < k:
            low, low_error, fewer, found = runs, _error(table, found, runs), found, fewer
        elif k < runs < high:
            high, high_error, more, found = runs, _error(table, found, runs), found, more
        elif guessing:
            guessing = False
        else:
            return _splice(fewer, low, more, k)
        guessing = guessing and (low == 1 or high == n)
        price = price * (runs / k) ** 3 if guessing else (low_error - high_error) / (high - low)


@inner
def _accumulate(table: Floats, n: int) -> None:
    """Running sums, taken outwards from the middle value so that a spike cannot swamp them."""
    middle = n // 2
    centre, spread = table[middle, VALUE], table[n - 1, VALUE] - table[0, VALUE]
    table[middle, MASS] = table[middle, SUM] = table[0, COST] = 0.0
    for i in range(n):
        table[i, SCALED] = (table[i, VALUE] - centre) / spread
    for i in range(middle, n):
        table[i + 1, MASS] = table[i, MASS] + table[i, WEIGHT]
        table[i + 1, SUM] = table[i, SUM] + table[i, WEIGHT] * table[i, SCALED]
    for i in range(middle - 1, -1, -1):
        table[i, MASS] = table[i + 1, MASS] - table[i, WEIGHT]
        table[i, SUM] = table[i + 1, SUM] - table[i, WEIGHT] * table[i, SCALED]
        table[0, COST] += table[i, WEIGHT] * table[i, SCALED] ** 2


@inner
def _cost(table: Floats, start: np.uint64, end: np.uint64) -> float:
    """The cost of a path whose last run is start..end, less a term that depends on `end` alone."""
    total = table[end, SUM] - table[start, SUM]
    return table[start, COST] - total * total / (table[end, MASS] - table[start, MASS])


@inner
def _cheapest_cuts(table: Floats, size: int, price: float, links: NDArray, cuts: Integers) -> int:
    """Minimise squared error + price × runs. Fills `cuts` and returns the number of runs.

    A later start that beats an earlier one does so from then on. So a queue holds the starts
    still worth having, each with the first end at which it is the best.
    """
    queue, since, previous = links[:, 0], links[:, 1], links[:, 2]
    n, head, tail = np.uint64(size), ONE, ONE
    queue[head], since[head] = 0, 1
    for position in range(1, size + 1):
        end = np.uint64(position)
        head += np.uint64((head < tail) & (since[head + ONE] <= end))
        previous[end] = queue[head]
        table[end, COST] = _cost(table, queue[head], end) + price
        if end == n:
            break
        loses = max(since[tail], end + ONE)
        while tail >= head and _cost(table, end, loses) <= _cost(table, queue[tail], loses):
            tail -= ONE
            loses = max(since[tail], end + ONE) if tail >= head else end
        wins, stride, rival = loses + ONE, ONE, queue[tail]
        if tail >= head:
            while wins <= n and _cost(table, end, wins) > _cost(table, rival, wins):
                loses, wins, stride = wins, min(wins + stride, n + ONE), stride + stride
            while wins - loses > ONE:
                middle = (loses + wins) >> ONE
                better = _cost(table, end, middle) <= _cost(table, rival, middle)
                loses, wins = (loses, middle) if better else (middle, wins)
        if wins <= n:
            tail += ONE
            queue[tail], since[tail] = end, wins
    runs, end = 0, n
    while end:
        runs, end = runs + 1, previous[end]
    end = n
    for run in range(runs, -1, -1):
        cuts[run], end = end, previous[end]
    return runs


@inner
def _splice(fewer: Integers, low: int, more: Integers, k: int) -> Integers:
    """Two paths tie at one price: cross from one to the other, for k runs at the same cost."""
    shift, i = k - low, 0
    while more[i + shift + 1] > fewer[i + 1]:
        i += 1
    for later in range(i + 1, low + 1):
        more[later + shift] = fewer[later]
    return more


@inner
def _mean(table: Floats, column: int, start: int, end: int) -> float:
    first, total, mass = table[start, column], 0.0, 0.0
    for i in range(start, end):
        total += table[i, WEIGHT] * (table[i, column] - first)
        mass += table[i, WEIGHT]
    return first + total / mass


@inner
def _error(table: Floats, cuts: Integers, runs: int) -> float:
    error = 0.0
    for run in range(runs):
        centroid = _mean(table, SCALED, cuts[run], cuts[run + 1])
        for i in range(cuts[run], cuts[run + 1]):
            error += table[i, WEIGHT] * (table[i, SCALED] - centroid) ** 2
    return error
