"""Gaussian beliefs about a person's weights, before any of their answers."""

from collections.abc import Mapping, Sequence

import numpy as np

MEAN, DEVIATION, LOADINGS = 0, 1, slice(2, None)  # the columns of a prior

# The mean and the standard deviation of each family's weights, when nothing else is known.
WEAK = {
    "base": (-3.7, 2.0), "stated": (0, 0.7), "purpose": (0, 0.7),
    "service": (0, 0.35), "purpose_service": (0, 0.2),
    "context": (0, 0.5), "purpose_context": (0, 0.2),
    "firm": (-0.5, 1.5), "firm_purpose": (0, 0.25), "firm_service": (0, 0.2),
    "firm_context": (0, 0.2),
    "fact": (0.2, 0.3), "reading": (0.2, 0.6), "data": (0, 0.7), "listed": (-0.5, 0.5),
    "purpose_data": (0, 0.35), "service_data": (0, 0.2),
    "piling": (0.5, 0.2), "count": (0, 0.1), "unlisted": (0, 0.3),
    "retention": (0, 0.25), "duration": (0, 1.2), "overdue": (0, 0.8), "silent_retention": (0, 1.5),
    "third_party": (0.5, 1.2), "uninvited": (0, 0.7), "silent_third_party": (0, 0.7),
    "level": (0, 0.5), "too_fine": (0, 0.5), "reward": (0, 0.3),
}  # fmt: skip


def family(name: str) -> str:
    return name.partition(":")[0]


class Prior:
    """A factor model of people's weights. The traits are its latent factors.

    weight = mean + deviation × the feature's own noise + loadings · the person's traits

    A row holds the mean, the deviation and the loadings. A feature with no row takes its family's.
    """

    def __init__(self, rows: Mapping[str, Sequence[float]]) -> None:
        self.index = {name: number for number, name in enumerate(rows)}
        self.table = np.array(list(rows.values()), float)

    def places(self, names: Sequence[str]) -> list[int]:
        """The number of each feature's row."""
        index = self.index
        return [index[name] if name in index else index[family(name)] for name in names]

    def rows(self, names: Sequence[str]) -> np.ndarray:
        return self.table.take(self.places(names), axis=0)


def offsets(rows: np.ndarray, noise: np.ndarray, traits: np.ndarray) -> np.ndarray:
    """How far the weights lie from their means, for each column of noise and traits."""
    return rows[:, DEVIATION, None] * noise + rows[:, LOADINGS] @ traits
