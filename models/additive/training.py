"""Empirical Bayes: finds the prior under which many people's answers are most likely."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from .ep import Sites, one_thread
from .features import POSITIVE
from .observations import NO_ANSWERS, Observations
from .posterior import MixtureComponent, Posterior
from .prior import DEVIATION, MEAN, WEAK, Prior, family

TRAITS = 8
STEPS, BATCH_SIZE, LEARNING_RATE = 120, 16, 0.1
# The widths of the Gaussian hyperpriors on the loadings, and on the logs of the deviations.
LOADING_WIDTH, LOG_DEVIATION_WIDTH = 0.2, 0.5
# The same for the means of these families. For any other, it is the family's weak deviation.
MEAN_WIDTHS = {"base": 2, "firm": 2, "purpose": 1, "service": 1, "context": 1, "data": 1}
CONFORMITY = 0.3  # how much people differ in following the others
MIN_PEOPLE = 2  # A feature that fewer people met gets no row, so no row describes one person.


@one_thread
def train(everyone: Sequence[Observations]) -> Prior:
    """Stochastic gradient ascent on the log evidence, starting from the weak prior."""
    rng, size = np.random.RandomState(0), min(BATCH_SIZE, len(everyone))
    parameters = _Parameters(everyone, rng)
    epochs = [rng.permutation(len(everyone)) for _ in range(STEPS * size // len(everyone) + 1)]
    batches = np.concatenate(epochs)[: STEPS * size].reshape(STEPS, size)

    first_prior = parameters.prior()
    no_one = _Person(NO_ANSWERS, first_prior)
    people = [_Person(observations, first_prior) for observations in everyone]
    for step, batch in enumerate(batches):
        prior = parameters.prior()
        bound_sites = Posterior.without_answers(prior).sites
        total = np.zeros_like(prior.table)
        # The bounds on the weights are no evidence, so their gradient is taken off each person's.
        _add_rows(total, no_one.places, -size * no_one.gradient(prior, bound_sites))
        for number in batch:
            person = people[number]
            _add_rows(total, person.places, person.gradient(prior, bound_sites))
        rate = LEARNING_RATE * min(1, 2 * (1 - step / STEPS))
        parameters.step(total * len(everyone) / size, rate)
    return parameters.final_prior()


class _Person:
    """One person's answers, and their EP sites, which carry over from one step to the next."""

    def __init__(self, observations: Observations, prior: Prior) -> None:
        self.observations = observations
        self.places = np.array(prior.places(observations.names))  # the same in every step's prior
        self._sites: Sites | None = None

    def gradient(self, prior: Prior, bound_sites: Sites) -> np.ndarray:
        """The gradient of their log evidence, with a row of the prior for each of `places`."""
        posterior = Posterior(MixtureComponent(prior), self.observations, self.places)
        rounds = 1 if self._sites else 3
        self._sites = posterior.sites = self._sites or posterior.sites
        for turn in range(rounds):
            posterior.sites.adopt(bound_sites)
            # Linearizing again, at weights that are fitted to the answers, would overstate the fit.
            posterior.refine(relinearize=turn == 0)

        inverse, slopes, _ = posterior.solution
        residual = (np.outer(slopes, slopes) - inverse).astype("f4") @ posterior.rows
        of_means = slopes.astype("f4") @ posterior.rows
        of_deviations = (residual * posterior.own).sum(axis=0)
        of_loadings = residual.T @ posterior.shared
        return np.column_stack([of_means, of_deviations, of_loadings])


def _add_rows(table: np.ndarray, places: np.ndarray, rows: np.ndarray) -> None:
    """Add each row to the table at its place. `np.add.at` is far faster on flat arrays."""
    width = table.shape[1]
    cells = places[:, None] * width + np.arange(width)
    np.add.at(table.ravel(), cells.ravel(), rows.astype(table.dtype).ravel())


class _Parameters:
    """How far the prior lies from the weak one. It has a row for each family, then each feature."""

    def __init__(self, everyone: Sequence[Observations], rng: np.random.RandomState) -> None:
        met_by = Counter(name for person in everyone for name in person.names)
        met_by.subtract(name for person in everyone for name in person.unseen)
        names = [*WEAK, *sorted(name for name in met_by if met_by[name] >= MIN_PEOPLE)]
        families_met = [family(name) for name in met_by if name not in POSITIVE]

        self.names = names
        self.people = np.array([met_by[name] for name in names])
        self.families = np.array([list(WEAK).index(family(name)) for name in names])
        self.weak = np.array(list(WEAK.values()), float)[self.families]
        self.is_feature = np.arange(len(names)) >= len(WEAK)
        self.has_data = self.is_feature | np.isin(names, families_met)
        self.widths = np.array([_mean_width(family(name)) for name in names])
        self.conforms = ~np.isin(names, [*POSITIVE, "base:", "firm:"])

        # The shifts of the means and the loadings are measured in each row's width.
        self.shifts = _Adam(np.zeros(len(names)), 1)
        self.log_scales = _Adam(np.zeros(len(WEAK)), LOG_DEVIATION_WIDTH)
        first_loadings = rng.normal(0, 0.03, (len(names), TRAITS)) * self.is_feature[:, None]
        self.loadings = _Adam(first_loadings, LOADING_WIDTH)

    def table(self) -> np.ndarray:
        """The last trait is how closely a person follows what the others agree on."""
        shifts = self.widths * self.shifts.values
        return np.column_stack([
            self.weak[:, MEAN] + shifts,
            self.weak[:, DEVIATION] * np.exp(self.log_scales.values[self.families]),
            self.widths[:, None] * self.loadings.values,
            CONFORMITY * self.conforms * shifts,
        ])  # fmt: skip

    def prior(self) -> Prior:
        return Prior(dict(zip(self.names, self.table(), strict=True)))

    def step(self, gradient: np.ndarray, rate: float) -> None:
        """`gradient` has the shape of the table."""
        widths = self.widths * self.is_feature
        of_log_scales = gradient[:, DEVIATION] * self.table()[:, DEVIATION] * self.has_data
        self.shifts.step(gradient[:, MEAN] * widths, rate)
        self.log_scales.step(np.bincount(self.families, of_log_scales), 0.7 * rate)
        self.loadings.step(gradient[:, 2:-1] * widths[:, None], 0.5 * rate)

    def final_prior(self) -> Prior:
        """The prior, widened by the uncertainty of each mean, which is high if few people met it.

        A family's row stands for features that no one met. It is widened by how far the means of
        the family's other features moved.
        """
        is_family = ~self.is_feature
        uncertainty = self.widths / np.sqrt(1 + 0.3 * self.people)
        moved = np.bincount(self.families, (self.widths * self.shifts.values) ** 2)
        expected = 3 * self.weak[is_family, DEVIATION] ** 2
        uncertainty[is_family] = np.sqrt((moved + expected) / (np.bincount(self.families) + 2))
        table = self.table()
        table[:, DEVIATION] = np.hypot(table[:, DEVIATION], uncertainty * self.has_data)
        rounded = table.round(3) + 0.0  # Adding 0.0 turns -0.0 into 0.0.
        return Prior(dict(zip(self.names, rounded, strict=True)))


def _mean_width(name_of_family: str) -> float:
    return MEAN_WIDTHS.get(name_of_family, max(0.3, WEAK[name_of_family][DEVIATION]))


class _Adam:
    """The Adam optimizer, going uphill. The values have a Gaussian prior of this width around 0."""

    def __init__(self, values: np.ndarray, width: float) -> None:
        self.values, self.width = values, width
        self.steps, self.mean, self.square = 0, np.zeros_like(values), np.zeros_like(values)

    def step(self, gradient: np.ndarray, rate: float) -> None:
        gradient = gradient - self.values / self.width**2
        self.steps += 1
        self.mean += (gradient - self.mean) * 0.2 / (1 - 0.8**self.steps)
        self.square += (gradient**2 - self.square) * 0.02 / (1 - 0.98**self.steps)
        self.values += rate * self.mean / (np.sqrt(self.square) + 1e-8)
