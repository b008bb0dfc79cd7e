"""Fixed samples of a person's weights. In each of them a worse policy costs at least as much."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from ...policies import Answer, Policy
from ..batch import PolicyBatch, factorize
from .components import fit_mixture
from .ep import chance_above_zero
from .features import AMOUNTS, POSITIVE, RETENTION, THIRD_PARTY, Description, Features
from .observations import MIN_TEMPERATURE, Observations, inverse_softplus, softplus
from .posterior import SAMPLES, normals
from .prior import DEVIATION, LOADINGS, MEAN, Prior

BLOCK = 256  # policies
# The columns of AMOUNTS that are about the retention, and about third parties.
KEPT = slice(len(RETENTION))
PASSED = slice(len(RETENTION), len(RETENTION) + len(THIRD_PARTY))


class AdditivePosterior:
    """Every array here has a column for each sample."""

    def __init__(
        self, features: Features, population: Prior, answers: Sequence[tuple[Policy, Answer]]
    ) -> None:
        observations = Observations(features, answers)
        parts, self.log_evidence = fit_mixture(population, observations)

        self._features, self._population = features, population
        self._services = features.services | {policy.service.casefold() for policy, _ in answers}
        self._rows = {name: row for row, name in enumerate(observations.names)}
        self._weights = np.empty((len(self._rows), SAMPLES))
        self._traits: list[tuple[Prior, slice, np.ndarray]] = []
        for posterior, columns in parts:
            self._weights[:, columns], traits = posterior.sample(columns)
            prior = posterior.component.prior
            # Neighbouring components with the same prior share one entry.
            if self._traits and self._traits[-1][0] is prior:
                _, earlier, earlier_traits = self._traits.pop()
                columns = slice(earlier.start, columns.stop)
                traits = np.hstack([earlier_traits, traits])
            self._traits.append((prior, columns, traits))

        positive = np.maximum(self._weights[: len(POSITIVE)], 0)
        self._rates = positive[: len(AMOUNTS)]
        self._reliefs = positive[len(AMOUNTS) : -1] * observations.silences[:, None]
        self._temperature = np.maximum(positive[-1], MIN_TEMPERATURE)

    def chances(self, batch: PolicyBatch) -> np.ndarray:
        """A row for each policy, with the chances of yes, maybe and no."""
        sums = [refusals.sum(axis=2) for refusals in self._refusals(batch)]
        doubt, no = np.concatenate(sums, axis=1) / SAMPLES
        return np.array([1 - doubt, doubt - no, no]).T

    def sample_chances(self, batch: PolicyBatch) -> np.ndarray:
        """Each answer's chance in each sample, as answers by policies by samples."""
        doubt, no = np.concatenate(list(self._refusals(batch)), axis=1, dtype="f4")
        return np.array([1 - doubt, doubt - no, no])

    def _refusals(self, batch: PolicyBatch) -> Iterator[np.ndarray]:
        """In each sample, each policy's chance of anything but a yes, and its chance of a no.

        They come a block of policies at a time, which then fits in the processor's cache.
        """
        services = [policy.service for policy in batch.policies]
        known_as = {service: self._known_as(service) for service in set(services)}
        described = self._features.describe(batch, [known_as[service] for service in services])
        by_request = self._request_costs(described)
        for start in range(0, len(services), BLOCK):
            block = slice(start, start + BLOCK)
            costs = by_request.take(described.request_codes[block], axis=1)
            costs += self._amount_costs(described.amounts[block], described.silences[block])
            refusals = chance_above_zero(costs)
            refusals[1] *= refusals[0]
            yield refusals

    def _known_as(self, service: str) -> str:
        """Services of which nothing is known are all alike."""
        service = service.casefold()
        known = service in self._services or f"service:{service}" in self._population.index
        return service if known else ""

    def _request_costs(self, described: Description) -> np.ndarray:
        """Two costs of each request: one decides against a yes, and one for a no over a maybe."""
        features, count = self._features, len(described.situations)
        totals = self._sums([
            *map(features.of_situation, described.situations),
            *map(features.of_firmness, described.situations),
            *map(features.of_use, described.uses),
        ])  # fmt: skip
        situations = totals[: 2 * count].reshape(2, count, SAMPLES)
        situations[1] += situations[0]

        uses = softplus(totals[2 * count :] / self._temperature)
        data = inverse_softplus(_segment_sums(uses, described.use_codes, described.use_counts))
        costs = situations.take(described.situation_codes, axis=1)
        costs += self._temperature * data
        return costs

    def _amount_costs(self, amounts: np.ndarray, silences: np.ndarray) -> np.ndarray:
        costs = amounts @ self._rates
        if silences.any():
            for part, silent, relief in zip((KEPT, PASSED), silences.T, self._reliefs, strict=True):
                # The relief stops at the cost of the mildest value, which is 0.
                costs -= np.minimum(amounts[:, part] @ self._rates[part], silent[:, None] * relief)
        return costs

    def _sums(self, lists: list[list[str]]) -> np.ndarray:
        """The total weight of each list of features."""
        names, codes = factorize(chain.from_iterable(lists))
        weights = self._weights.take([self._rows.get(name, 0) for name in names], axis=0)
        if unseen := [place for place, name in enumerate(names) if name not in self._rows]:
            weights[unseen] = self._unseen_weights([names[place] for place in unseen])
        return _segment_sums(weights, codes, np.array([len(each) for each in lists]))

    def _unseen_weights(self, names: list[str]) -> np.ndarray:
        """The weights of features that no answer had. They depend on the traits alone."""
        weights = normals(names)
        for prior, columns, traits in self._traits:
            rows = prior.rows(names)
            part = weights[:, columns]
            part *= rows[:, DEVIATION, None]
            part += rows[:, MEAN, None] + rows[:, LOADINGS] @ traits
        return weights


def _segment_sums(rows: np.ndarray, codes: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Cut `codes` into segments of these sizes, and add up the rows that each one names."""
    if len(sizes) < BLOCK:
        return np.add.reduceat(rows.take(codes, axis=0), sizes.cumsum() - sizes)
    # For many segments it is several times as fast to add each one's first row, then its second.
    starts, sums = sizes.cumsum() - sizes, np.zeros((len(sizes), SAMPLES))
    longest_first = np.argsort(-sizes, kind="stable")
    starts = starts[longest_first]
    for place in range(sizes.max()):
        count = np.count_nonzero(sizes > place)
        sums[:count] += rows.take(codes[starts[:count] + place], axis=0)
    return sums.take(longest_first.argsort(), axis=0)
