"""One person's answers, as linear observations of their weights."""

from collections.abc import Sequence

import numpy as np

from ...policies import Answer, Policy, Vocabulary
from ..batch import PolicyBatch
from .features import POSITIVE, TEMPERATURE, Features

MIN_TEMPERATURE = 0.05


def softplus(weight: np.ndarray) -> np.ndarray:
    """What a kind of data adds to a request: always something, and its weight if that is high."""
    return np.maximum(weight, 0) + np.log1p(np.exp(-np.minimum(abs(weight), 600)))


def inverse_softplus(total: np.ndarray) -> np.ndarray:
    """The cost of several kinds of data, from the sum of their softplus. One costs its weight."""
    return total + np.log(-np.expm1(-total))


def _bounds() -> np.ndarray:
    """Rows that are above 0: each positive weight, and what is left after a silence's relief."""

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
        seen = features.describe(PolicyBatch(policies), services)
        situations = [seen.situations[code] for code in seen.situation_codes[seen.request_codes]]
        uses_by_request = np.split(seen.use_codes, seen.use_counts.cumsum())
        uses = [seen.uses[use] for code in seen.request_codes for use in uses_by_request[code]]
        sizes = seen.use_counts[seen.request_codes]
        columns = {name: column for column, name in enumerate(POSITIVE)}

        def cells(rows: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
            found = [columns.setdefault(name, len(columns)) for row in rows for name in row]
            return np.repeat(np.arange(len(rows)), [*map(len, rows)]), np.array(found, int)

        plain = cells([*map(features.of_situation, situations)])
        firm = cells([*map(features.of_firmness, situations)])
        cost, firmness = np.zeros((2, count, len(columns)), "f4")
        cost[plain], firmness[firm] = 1, 1
        cost[:, :TEMPERATURE] = np.hstack([seen.amounts, -1.0 * seen.silences])
        self._use, self._column = cells([*map(features.of_use, uses)])
        self._owner = np.repeat(np.arange(count), sizes)  # the answer that each use is from

        said = np.array([answer for _, answer in answers], str)
        doubted = np.flatnonzero(said != "yes")
        self._answer = np.concatenate([np.arange(count), doubted])  # that each row is from
        self._signs = np.where(np.r_[said != "yes", said[doubted] == "no"], 1, -1).astype("f4")
        self._fixed = np.vstack([cost, cost[doubted] + firmness[doubted]])

        self.names, self.count, self.ages = list(columns), count, count - 1 - self._answer
        self.silences = seen.silences.sum(axis=0) > 0  # whether each has been answered about
        met = [*abs(cost[:, :TEMPERATURE]).sum(axis=0), (sizes - 1).sum()]
        self.unseen = [name for name, amount in zip(POSITIVE, met, strict=True) if not amount]

    def linearize(
        self, weights: np.ndarray, deviations: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rows and constants of a linear fit at these weights.

        The cost of several kinds of data is a soft maximum, which is not linear.
        Doubt about the weights smooths that cost, just as a higher temperature would.
        """
        owner, width, bounds = self._owner, len(weights), len(BOUNDS)
        temperature = max(weights[TEMPERATURE], MIN_TEMPERATURE)
        doubt = (deviations[self._column] ** 2).sum() / max(len(owner), 1)
        rounded = np.sqrt(temperature**2 + 0.3 * doubt)
        each = np.bincount(self._use, weights[self._column]) / rounded
        total = np.bincount(owner, softplus(each))
        slope = np.expm1(-softplus(each)) / np.expm1(-total)[owner]
        rest = inverse_softplus(total) - np.bincount(owner, slope * each)

        data = np.zeros((len(total), width), "f4")
        cells = owner[self._use] * width + self._column
        np.add.at(data.ravel(), cells, slope[self._use].astype("f4"))
        data[:, TEMPERATURE] = rest * temperature / rounded
        rows = np.vstack([np.zeros((bounds, width), "f4"), data[self._answer]])
        rows[:bounds, : len(POSITIVE)] = BOUNDS
        rows[bounds:, : self._fixed.shape[1]] += self._fixed
        rows[bounds:] *= self._signs[:, None]
        constants = rest[self._answer] * self._signs * (rounded - temperature**2 / rounded)
        return rows, np.concatenate([np.zeros(bounds), constants])


NO_ANSWERS = Observations(Features((), Vocabulary({"any": None}, {"any": None})), [])
