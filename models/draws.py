"""Fixed draws of a person's weights. In each of them a worse policy costs more."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain, count
from threading import RLock
from typing import Any

import numpy as np

from .evidence import LEAST_PILING, Evidence, burden, piled
from .features import (
    AMOUNTS,
    POSITIVE,
    RETENTION,
    THIRD_PARTY,
    Description,
    Features,
    Request,
    Situation,
    Use,
)
from .outlooks import weigh
from .posterior import DRAWS, normals
from .prior import Prior, offsets

MAX_REMEMBERED = 50_000  # rows in one Memo, at most 50 MB
KEPT, PASSED = slice(len(RETENTION)), slice(len(RETENTION), len(RETENTION + THIRD_PARTY))
REST = slice(PASSED.stop, None)
_LOCK = RLock()  # threads may share an assistant


class Draws:
    """Every array here has a column for each draw."""

    def __init__(self, features: Features, usual: Prior, evidence: Evidence) -> None:
        self._features = features
        self._parts: list[tuple[Prior, slice, np.ndarray]] = []
        weights = np.empty((len(evidence.names), DRAWS))
        for posterior, columns in weigh(usual, evidence):
            weights[:, columns], traits = posterior.draw(columns)
            self._parts.append((posterior.outlook.prior, columns, traits))
        self._weights = Memo(self._unmet, evidence.names, weights)
        self._situations = Memo(self._of_situations, [], np.empty((0, 2, DRAWS)))
        self._requests = Memo(self._of_requests, [], np.empty((0, 2, DRAWS)))
        self._burdens = Memo(self._of_uses, [], np.empty((0, DRAWS)))
        positive = np.maximum(weights[: len(POSITIVE)], 0)
        self._rates = positive[: len(AMOUNTS)]
        self._reliefs = positive[len(AMOUNTS) : -1] * evidence.silences[:, None]
        self._piling = np.maximum(positive[-1], LEAST_PILING)

    def costs(self, seen: Description) -> tuple[np.ndarray, np.ndarray]:
        """Each policy's cost, and what is added to it when the choice is maybe or no."""
        requests, amounts = self._requests(seen.requests), seen.amounts
        cost = requests[:, 0] + amounts[:, REST] @ self._rates[REST]
        for part, silent, relief in zip(
            (KEPT, PASSED), seen.silences.T, self._reliefs, strict=True
        ):
            worst = amounts[:, part] @ self._rates[part]
            cost += np.maximum(worst - silent[:, None] * relief, 0) if silent.any() else worst
        return cost, requests[:, 1]

    def _of_requests(self, requests: list[Request]) -> np.ndarray:
        rows = self._situations([situation for situation, _ in requests])
        rows[:, 0] += self._piling * piled(self._burdens.sums(*self._features.uses(requests)))
        return rows

    def _of_situations(self, situations: list[Situation]) -> np.ndarray:
        both = (self._features.of_situation, self._features.of_firmness)
        return self._totals([of(one) for one in situations for of in both]).reshape(-1, 2, DRAWS)

    def _of_uses(self, uses: list[Use]) -> np.ndarray:
        return burden(self._totals([*map(self._features.of_use, uses)]) / self._piling)

    def _totals(self, lists: list[list[str]]) -> np.ndarray:
        return self._weights.sums([*chain.from_iterable(lists)], np.array([*map(len, lists)]))

    def _unmet(self, names: list[str]) -> np.ndarray:
        """The weights of features that no answer had. They depend on the traits alone."""
        draws = normals(names)
        for prior, columns, traits in self._parts:
            rows = prior.rows(names)
            draws[:, columns] = rows[:, :1] + offsets(rows, draws[:, columns], traits)
        return draws


class Memo:
    """Looks up a row for each key, and works out all the missing ones in one call."""

    def __init__(
        self, compute: Callable[[list[Any]], np.ndarray], keys: Sequence[Hashable], rows: np.ndarray
    ) -> None:
        self._compute, self._given = compute, keys
        self._places, self._rows = dict(zip(keys, count())), rows

    def __call__(self, keys: Sequence[Hashable]) -> np.ndarray:
        with _LOCK:
            places = self._find(keys)
            return self._rows[places]

    def sums(self, keys: Sequence[Hashable], sizes: np.ndarray) -> np.ndarray:
        """The sum of the rows of each run of keys."""
        return np.add.reduceat(self(keys), sizes.cumsum() - sizes)

    def _find(self, keys: Sequence[Hashable]) -> np.ndarray:
        try:
            return np.fromiter(map(self._places.__getitem__, keys), int, len(keys))
        except KeyError:
            self._add(keys)
            return self._find(keys)

    def _add(self, keys: Sequence[Hashable]) -> None:
        if len(self._places) > len(self._given) + MAX_REMEMBERED:
            self._places = dict(zip(self._given, count()))
        new = [key for key in dict.fromkeys(keys) if key not in self._places]
        start, end = len(self._places), len(self._places) + len(new)
        if end > len(self._rows):
            self._rows = np.vstack([self._rows[:start], np.empty((end, *self._rows.shape[1:]))])
        self._rows[start:end] = self._compute(new)
        self._places.update(zip(new, count(start)))
