"""The tolerance model: each policy has a hidden cost, and a person says yes while it is low."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import attrgetter

import numpy as np

from ..policies import Answer, Policy, Preference, Vocabulary, as_bad_as
from .base import Model
from .draws import Draws
from .evidence import NOBODY, Evidence
from .features import Features
from .population import MAX_ANSWERS, Population
from .posterior import DRAWS
from .probit import chance_above_zero, one_thread

CHUNK = 2048  # policies at a time, which bounds the memory


class Tolerance(Model):
    """Averages over draws from the posterior, so a worse policy never has a better chance."""

    def __init__(
        self, preferences: Sequence[Preference], vocabulary: Vocabulary, population: Population
    ) -> None:
        self._features, self._usual = Features(preferences, vocabulary), population.prior
        self._draws: Draws | None = None
        self._services: set[str] = set()

    @one_thread
    def fit(self, answers: Sequence[tuple[Policy, Answer]]) -> None:
        lessons = not_taken_back(answers[-MAX_ANSWERS:], self._features.vocabulary)
        self._draws = Draws(self._features, self._usual, Evidence(self._features, lessons))
        self._services = {policy.service.casefold() for policy, _ in lessons}

    @one_thread
    def chances(self, policies: Sequence[Policy]) -> np.ndarray:
        chances = np.empty((len(policies), 3))
        for start in range(0, len(policies), CHUNK):
            refusals = self._refusals(policies[start : start + CHUNK])
            doubt, no = (each.sum(axis=1) / DRAWS for each in refusals)
            chances[start : start + CHUNK].T[:] = 1 - doubt, doubt - no, no
        return chances

    @one_thread
    def usefulness(self, policies: Sequence[Policy], counts: np.ndarray) -> np.ndarray:
        """How much of the uncertainty about all the policies each one's answer would remove."""
        chunks = (policies[start : start + CHUNK] for start in range(0, len(policies), CHUNK))
        doubt, no = np.hstack([*map(self._refusals, chunks)])
        each = np.array([1 - doubt, doubt - no, no])
        mean = each.mean(axis=2, keepdims=True)
        swings = each - mean
        # An answer moves another policy's chances by their covariance over the draws. The squares
        # of those moves, summed over all policies, need only this matrix of draws by draws.
        stakes = (swings[::2] * np.sqrt(counts)[:, None]).reshape(-1, DRAWS)
        return ((swings @ (stakes.T @ stakes)) * swings / mean).sum(axis=(0, 2))

    def _refusals(self, policies: Sequence[Policy]) -> tuple[np.ndarray, np.ndarray]:
        """In each draw, each policy's chance of anything but a yes, and its chance of a no."""
        self._draws = self._draws or Draws(self._features, self._usual, NOBODY)
        services = map(cache(self._known_as), map(attrgetter("service"), policies))
        cost, firmness = self._draws.costs(self._features.describe(policies, services))
        doubt = chance_above_zero(cost)
        return doubt, doubt * chance_above_zero(cost + firmness)

    def _known_as(self, service: str) -> str:
        """Services of which nothing is known are all alike."""
        service = service.casefold()
        known = service in self._services or service in self._features.services
        return service if known or f"service:{service}" in self._usual.index else ""


def not_taken_back(
    answers: Sequence[tuple[Policy, Answer]], vocabulary: Vocabulary
) -> list[tuple[Policy, Answer]]:
    """Leave out a yes that a later no to something milder contradicts, and the reverse."""
    later: dict[object, list[tuple[Policy, Answer]]] = defaultdict(list)
    kept = []
    for policy, answer in reversed(answers):
        alike = later[policy.purpose, policy.service.casefold(), frozenset(policy.context.items())]
        contradicted = any(
            as_bad_as(policy, other, vocabulary)
            if answer == "yes"
            else as_bad_as(other, policy, vocabulary)
            for other, said in alike
            if {answer, said} == {"yes", "no"}
        )
        if not contradicted:
            alike.append((policy, answer))
            kept.append((policy, answer))
    return kept[::-1]
