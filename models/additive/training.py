"""Finds the prior under which many people's answers are most likely."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from .ep import Sites, one_thread
from .features import POSITIVE
from .observations import NO_ANSWERS, Observations
from .posterior import MixtureComponent, Posterior
from .prior import DEVIATION, MEAN, WEAK, Prior, family

TRAITS = 8
STEPS, BATCH, RATE = 120, 16, 0.1
LOADING, STRETCH = 0.2, 0.5  # how far loadings and log deviations are expected to move
CONFORMITY = 0.3  # how much people differ in following the others
WITNESSES = 2  # a feature that fewer people met gets no row, so no row is one person's
# How far a mean is expected to move, where that is not its weak deviation.
REACH = {"base": 2, "firm": 2, "purpose": 1, "service": 1, "context": 1, "data": 1}


@one_thread
def train(everyone: Sequence[Observations]) -> Prior:
    """Stochastic gradient ascent on the log evidence, starting from the weak prior."""
    rng, size = np.random.RandomState(0), min(BATCH, len(everyone))
    parameters, sites = _Parameters(everyone, rng), dict[Observations, Sites]()
    passes = [rng.permutation(len(everyone)) for _ in range(STEPS * size // len(everyone) + 1)]
    for step, batch in enumerate(np.concatenate(passes)[: STEPS * size].reshape(STEPS, size)):
        prior = parameters.prior()
        nobody, total = Posterior.without_answers(prior), np.zeros_like(prior.table)
        # The bounds alone are no evidence, so their slope is taken off each person's.
        for person, times in [(NO_ANSWERS, -size), *((everyone[turn], 1) for turn in batch)]:
            posterior, rounds = (
                Posterior(MixtureComponent(prior), person),
                1 if person in sites else 3,
            )
            posterior.sites = sites.setdefault(person, posterior.sites)
            for turn in range(rounds):
                posterior.sites.adopt(nobody.sites)
                posterior.refine(relinearize=turn == 0)  # one fitted to the answers would flatter
            np.add.at(total, prior.places(person.names), times * _gradient(posterior))
        parameters.climb(total * len(everyone) / size, RATE * min(1, 2 * (1 - step / STEPS)))
    return parameters.widened()


class _Parameters:
    """How far the prior lies from the weak one. It has a row for each family, then each feature."""

    def __init__(self, everyone: Sequence[Observations], rng: np.random.RandomState) -> None:
        met = Counter(name for person in everyone for name in person.names)
        met.subtract(name for person in everyone for name in person.unseen)
        self.names = names = [*WEAK, *sorted(name for name in met if met[name] >= WITNESSES)]
        self.witnesses = np.array([met[name] for name in names])
        self.families = np.array([list(WEAK).index(family(name)) for name in names])
        self.weak = np.array(list(WEAK.values()), float)[self.families]
        self.named = np.arange(len(names)) >= len(WEAK)
        self.met = self.named | np.isin(names, [family(n) for n in met if n not in POSITIVE])
        self.reach = np.array([REACH.get(family(n), max(0.3, WEAK[family(n)][1])) for n in names])
        self.conforms = ~np.isin(names, [*POSITIVE, "base:", "firm:"])
        self.shift, self.stretch = (
            _Adam(np.zeros(len(names)), 1),
            _Adam(np.zeros(len(WEAK)), STRETCH),
        )
        self.loadings = _Adam(
            rng.normal(0, 0.03, (len(names), TRAITS)) * self.named[:, None], LOADING
        )

    def table(self) -> np.ndarray:
        """The last trait is how closely a person follows what the others agree on."""
        shift = self.reach * self.shift.values
        return np.column_stack([
            self.weak[:, MEAN] + shift,
            self.weak[:, DEVIATION] * np.exp(self.stretch.values[self.families]),
            self.reach[:, None] * self.loadings.values,
            CONFORMITY * self.conforms * shift,
        ])  # fmt: skip

    def prior(self) -> Prior:
        return Prior(dict(zip(self.names, self.table(), strict=True)))

    def climb(self, slopes: np.ndarray, rate: float) -> None:
        """`slopes` has one for each cell of the table."""
        reach = self.reach * self.named
        stretches = slopes[:, DEVIATION] * self.table()[:, DEVIATION] * self.met
        self.shift.climb(slopes[:, MEAN] * reach, rate)
        self.stretch.climb(np.bincount(self.families, stretches), 0.7 * rate)
        self.loadings.climb(slopes[:, 2:-1] * reach[:, None], 0.5 * rate)

    def widened(self) -> Prior:
        """Add the doubt about each mean: the fewer people met a feature, the more."""
        doubt = self.reach / np.sqrt(1 + 0.3 * self.witnesses)
        moved = np.bincount(self.families, (self.reach * self.shift.values) ** 2)
        expected = 3 * self.weak[~self.named, DEVIATION] ** 2
        doubt[~self.named] = np.sqrt((moved + expected) / (np.bincount(self.families) + 2))
        table = self.table()
        table[:, DEVIATION] = np.hypot(table[:, DEVIATION], doubt * self.met)
        return Prior(dict(zip(self.names, table.round(3) + 0.0, strict=True)))


def _gradient(posterior: Posterior) -> np.ndarray:
    """The slope of the log evidence in each cell of the prior."""
    inverse, gradient, _ = posterior.solution
    rows = posterior.rows
    surprise = (np.outer(gradient, gradient) - inverse).astype("f4") @ rows
    deviation = (surprise * posterior.own).sum(axis=0)
    return np.column_stack([gradient.astype("f4") @ rows, deviation, surprise.T @ posterior.shared])


class _Adam:
    """Moves values uphill in place, against a Gaussian prior of the given width around 0."""

    def __init__(self, values: np.ndarray, width: float) -> None:
        self.values, self.width = values, width
        self.steps, self.mean, self.square = 0, np.zeros_like(values), np.zeros_like(values)

    def climb(self, gradient: np.ndarray, rate: float) -> None:
        gradient = gradient - self.values / self.width**2
        self.steps += 1
        self.mean += (gradient - self.mean) * 0.2 / (1 - 0.8**self.steps)
        self.square += (gradient**2 - self.square) * 0.02 / (1 - 0.98**self.steps)
        self.values += rate * self.mean / (np.sqrt(self.square) + 1e-8)
