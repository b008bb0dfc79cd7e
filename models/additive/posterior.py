"""What answers say about a person's weights, under one component of the mixture."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from .ep import Sites
from .features import POSITIVE
from .observations import BOUNDS, NO_ANSWERS, Observations
from .prior import DEVIATION, LOADINGS, MEAN, Prior, offsets

SAMPLES = 64


def _antithetic_normals() -> np.ndarray:
    """Antithetic pairs: each sample lies beside its opposite, so a few have the right mean."""
    half = np.random.RandomState(0).standard_normal((4096, SAMPLES // 2))
    half /= np.sqrt((half**2).mean(axis=1, keepdims=True))
    return np.stack([half, -half], axis=2).reshape(-1, SAMPLES)


NORMALS = _antithetic_normals()


def normals(names: Sequence[str]) -> np.ndarray:
    """Standard normal draws that depend on nothing but the names."""
    rows = [zlib.crc32(name.encode(errors="replace")) % len(NORMALS) for name in names]
    return NORMALS.take(rows, axis=0)


class MixtureComponent(NamedTuple):
    prior: Prior
    share: float = 1  # of all people
    memory: float = 1  # the correlation of a person's weights from one answer to the next


class Posterior:
    """A Gaussian approximation. Each call of `refine` is one round of EP."""

    def __init__(
        self,
        component: MixtureComponent,
        observations: Observations,
        places: np.ndarray | None = None,
    ) -> None:
        """`places` saves looking up the prior's row for each feature, if the caller has them."""
        self.component, self.observations = component, observations
        if places is None:
            places = np.array(component.prior.places(observations.names))
        self.prior = component.prior.table.take(places, axis=0).astype("f4")
        self.weights = self.prior[:, MEAN]
        self.sites = Sites(exact=len(BOUNDS), noisy=len(observations.ages))
        ages = np.concatenate([np.zeros(len(BOUNDS)), observations.ages])
        self._recency = (component.memory**ages)[:, None]
        self._correlation = (
            component.memory ** abs(ages[:, None] - ages) if component.memory < 1 else 1
        )

    @classmethod
    def without_answers(cls, prior: Prior) -> Self:
        """The posterior of a person who has given no answers."""
        posterior = cls(MixtureComponent(prior), NO_ANSWERS)
        for turn in range(8):
            posterior.refine(relinearize=turn == 0)
        return posterior

    def refine(self, relinearize: bool = True) -> None:
        if relinearize:
            rows, constants = self.observations.linearize(self.weights, self.prior[:, DEVIATION])
            self.rows = rows
            self.own, self.shared = rows * self.prior[:, DEVIATION], rows @ self.prior[:, LOADINGS]
            self._kernel = (self.own @ self.own.T + self.shared @ self.shared.T) * self._correlation
            self._expected = rows @ self.prior[:, MEAN] + constants
        self.solution = self.sites.update(self._expected, self._kernel)
        moves = self._moves(self.solution.gradient[:, None])
        self.weights = self.prior[:, MEAN] + offsets(self.prior, *moves)[:, 0]

    def sample(self, columns: slice) -> tuple[np.ndarray, np.ndarray]:
        """Samples of the weights and the traits.

        By Matheron's rule, each is a sample of the prior that is moved to fit the observations.
        """
        inverse, gradient, _ = self.solution
        noise = normals(self.observations.names)[:, columns]
        traits = NORMALS[: self.shared.shape[1], columns]
        own, shared = self.own * self._recency, self.shared * self._recency
        site_covariance = np.diag(self.sites.variance)
        if self.component.memory < 1:
            # The part of a person's earlier weights that they have lost since counts as noise.
            site_covariance += (
                self._kernel - own @ own.T - shared @ shared.T + 0.01 * np.eye(len(gradient))
            )
        simulated = own @ noise + shared @ traits
        simulated += np.linalg.cholesky(site_covariance) @ NORMALS[-len(gradient) :, columns]
        noise_moves, trait_moves = self._moves(gradient[:, None] - inverse @ simulated)
        traits = traits + trait_moves
        weights = self.prior[:, MEAN, None] + offsets(self.prior, noise + noise_moves, traits)
        return self._clipped_at_zero(weights, traits)

    def _clipped_at_zero(
        self, weights: np.ndarray, traits: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Raise the positive weights that fell below 0, and let the others make up for it."""
        count = len(POSITIVE)
        own = np.eye(len(weights), count, dtype="f4") * self.prior[:count, DEVIATION]
        shared = self.prior[:count, LOADINGS].T
        seen = (self.own @ own + self.shared @ shared) * self._recency
        own_moves, shared_moves = self._moves(self.solution.inverse @ seen)
        with_traits = shared - shared_moves  # each one's covariance with the positive weights
        with_weights = offsets(self.prior, own - own_moves, with_traits)
        lift = np.linalg.solve(with_weights[:count], np.maximum(-weights[:count], 0))
        return weights + with_weights @ lift, traits + with_traits @ lift

    def _moves(self, gradient: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How far a step along this gradient moves each feature's own noise, and each trait."""
        gradient = (gradient * self._recency).astype("f4")
        return self.own.T @ gradient, self.shared.T @ gradient
