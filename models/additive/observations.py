"""One person's answers, as linear observations of their weights."""

from collections.abc import Sequence

import numpy as np

from ...policies import Answer, Policy, Vocabulary
from ..batch import PolicyBatch
from .features import POSITIVE, TEMPERATURE, Features

MIN_TEMPERATURE = 0.05


def softplus(weight: np.ndarray) -> np.ndarray:
    """log(1 + exp(weight)), without overflow. It is what a kind of data adds to a request."""
    return np.maximum(weight, 0) + np.log1p(np.exp(-np.minimum(abs(weight), 600)))


def inverse_softplus(total: np.ndarray) -> np.ndarray:
    """The cost of several kinds of data, from the sum of their softplus. One costs its weight."""
    return total + np.log(-np.expm1(-total))


def _bounds() -> np.ndarray:
    """The constraints on the weights, as rows whose product with the weights is above 0.

    Each weight in POSITIVE is above 0, and a field that is not stated costs more than nothing.
    """

    def row(*families: str) -> np.ndarray:
        return np.array([name.startswith(families) for name in POSITIVE], float)

    return np.vstack([
        np.eye(len(POSITIVE)),
        row("retention:", "duration:") - row("silent_retention:"),
        row("third_party:") - row("silent_third_party:"),
    ])  # fmt: skip


BOUNDS = _bounds()


class Observations:
    """Rows that are known to be above 0 when multiplied by the weights.

    After the BOUNDS, each answer has a row for whether it is a yes. If it is not, it has another
    for whether it is a no.
    """

    def __init__(self, features: Features, answers: Sequence[tuple[Policy, Answer]]) -> None:
        policies, count = [policy for policy, _ in answers], len(answers)
        services = [policy.service.casefold() for policy in policies]
        described = features.describe(PolicyBatch(policies), services)
        uses_by_request = np.split(described.use_codes, described.use_counts.cumsum())
        situations, uses = [], []
        for request in described.request_codes:
            situations.append(described.situations[described.situation_codes[request]])
            uses += [described.uses[code] for code in uses_by_request[request]]
        sizes = described.use_counts[described.request_codes]
        columns = {name: column for column, name in enumerate(POSITIVE)}

        def cells(rows: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
            """The row and the column of each named feature. A new name gets the next column."""
            found = [columns.setdefault(name, len(columns)) for row in rows for name in row]
            return np.repeat(np.arange(len(rows)), [*map(len, rows)]), np.array(found, int)

        plain = cells([*map(features.of_situation, situations)])
        firm = cells([*map(features.of_firmness, situations)])
        cost, firmness = np.zeros((2, count, len(columns)), "f4")
        cost[plain], firmness[firm] = 1, 1
        cost[:, :TEMPERATURE] = np.hstack([described.amounts, -1.0 * described.silences])
        self._use, self._column = cells([*map(features.of_use, uses)])
        self._answer_of_use = np.repeat(np.arange(count), sizes)

        said = np.array([answer for _, answer in answers], str)
        not_yes = np.flatnonzero(said != "yes")
        self._answer_of_row = np.concatenate([np.arange(count), not_yes])
        is_above_zero = np.concatenate([said != "yes", said[not_yes] == "no"])
        self._signs = np.where(is_above_zero, 1, -1).astype("f4")
        self._fixed = np.vstack([cost, cost[not_yes] + firmness[not_yes]])

        self.names, self.count = list(columns), count
        self.ages = count - 1 - self._answer_of_row  # how many answers came after each row's
        self.silences = described.silences.sum(axis=0) > 0  # whether any answer had each
        # A positive weight is unseen if no answer depends on it. The temperature matters only
        # where a request has several kinds of data.
        met = [*abs(cost[:, :TEMPERATURE]).sum(axis=0), (sizes - 1).sum()]
        self.unseen = [name for name, amount in zip(POSITIVE, met, strict=True) if not amount]

    def linearize(
        self, weights: np.ndarray, deviations: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rows and constants of a linear fit at these weights.

        The cost of several kinds of data is a soft maximum, which is not linear.
        Uncertainty about the weights smooths that cost, just as a higher temperature would.
        """
        answer_of_use, width, bounds = self._answer_of_use, len(weights), len(BOUNDS)
        temperature = max(weights[TEMPERATURE], MIN_TEMPERATURE)
        variance = (deviations[self._column] ** 2).sum() / max(len(answer_of_use), 1)
        smoothed = np.sqrt(temperature**2 + 0.3 * variance)
        scaled_costs = np.bincount(self._use, weights[self._column]) / smoothed
        total = np.bincount(answer_of_use, softplus(scaled_costs))
        slope = np.expm1(-softplus(scaled_costs)) / np.expm1(-total)[answer_of_use]
        rest = inverse_softplus(total) - np.bincount(answer_of_use, slope * scaled_costs)

        data = np.zeros((len(total), width), "f4")
        cells = answer_of_use[self._use] * width + self._column
        np.add.at(data.ravel(), cells, slope[self._use].astype("f4"))
        data[:, TEMPERATURE] = rest * temperature / smoothed
        rows = np.vstack([np.zeros((bounds, width), "f4"), data[self._answer_of_row]])
        rows[:bounds, : len(POSITIVE)] = BOUNDS
        rows[bounds:, : self._fixed.shape[1]] += self._fixed
        rows[bounds:] *= self._signs[:, None]
        constants = rest[self._answer_of_row] * self._signs * (smoothed - temperature**2 / smoothed)
        return rows, np.concatenate([np.zeros(bounds), constants])


NO_ANSWERS = Observations(Features((), Vocabulary({"any": None}, {"any": None})), [])
