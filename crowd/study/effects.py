"""How much each factor and each condition moves acceptance, with the participant as the unit.

A factor's effect is the average marginal component effect of Hainmueller, Hopkins and Yamamoto
(2014): least squares on indicators of the levels, with standard errors clustered by participant.
Conditions are compared by Welch's t test on one value for each participant.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arms import Arm

MIN_PARTICIPANTS = 5  # With fewer, clustered standard errors say nothing.

Level = tuple[str, str]  # A factor, and one of its levels.


class Difference(NamedTuple):
    """An estimate with its 95% interval, and its two-sided p value against no difference."""

    estimate: float
    low: float
    high: float
    p: float


@dataclass(frozen=True)
class Responses:
    """One arm's first answers. Each array has a row for each participant."""

    arm: Arm
    items: np.ndarray  # The number of each request among the researcher's own.
    values: np.ndarray  # The outcome: 1 for an accept and 0 otherwise, or the point on the scale.


def factors_of(arm: Arm) -> dict[str, list[str]]:
    return arm.own_requests.varied if arm.own_requests else {}


def level_codes(arm: Arm, items: np.ndarray) -> list[tuple[str, list[str], np.ndarray]]:
    """Each factor, the names of its levels, and the number of the level in each request."""
    factors = factors_of(arm)
    if not factors:
        return []
    codes = np.unravel_index(items, [len(names) for names in factors.values()])
    return [(factor, factors[factor], code) for factor, code in zip(factors, codes, strict=True)]


def by_design(arms: Iterable[Arm]) -> list[list[Arm]]:
    """The arms that have factors. Those with the same factors and levels are analysed together."""
    groups: dict[str, list[Arm]] = {}
    for arm in arms:
        if factors := factors_of(arm):
            groups.setdefault(repr(factors), []).append(arm)
    return list(groups.values())


def factor_effects(arms: Sequence[Responses]) -> dict[Level, Difference] | None:
    """Each level against its factor's first, in arms with the same factors.

    None if there are too few answers to tell the levels apart.
    """
    from statsmodels.regression.linear_model import OLS

    arms = [responses for responses in arms if len(responses.values)]
    answers_of_each = [len(row) for responses in arms for row in responses.values]
    if len(answers_of_each) < MIN_PARTICIPANTS:
        return None
    participant = np.repeat(np.arange(len(answers_of_each)), answers_of_each)
    outcome = np.concatenate([responses.values.ravel() for responses in arms]).astype(float)
    levels, table = _design_matrix(arms)
    if len(table) <= table.shape[1] or np.linalg.matrix_rank(table.T @ table) < table.shape[1]:
        return None
    fit = OLS(outcome, table).fit(cov_type="cluster", cov_kwds={"groups": participant}, use_t=True)
    with np.errstate(divide="ignore", invalid="ignore"):  # Everyone may have answered alike.
        figures = np.column_stack([fit.params, fit.conf_int(), np.nan_to_num(fit.pvalues, nan=1)])
    return {level: Difference(*row) for level, row in zip(levels, figures.tolist(), strict=False)}


def group_difference(one: ArrayLike, other: ArrayLike) -> Difference | None:
    """How far one group's mean lies above another's. None if their spread is unknown."""
    from statsmodels.stats.weightstats import CompareMeans

    first, second = np.asarray(one, float), np.asarray(other, float)
    if min(len(first), len(second)) < 2 or not (np.ptp(first) or np.ptp(second)):
        return None
    groups = CompareMeans.from_data(first, second)
    low, high = groups.tconfint_diff(usevar="unequal")
    _, p, _ = groups.ttest_ind(usevar="unequal")
    return Difference(float(first.mean() - second.mean()), float(low), float(high), float(p))


def _design_matrix(arms: Sequence[Responses]) -> tuple[list[Level], np.ndarray]:
    """A dummy variable for each level except a factor's first, then an intercept for each arm."""
    items = np.concatenate([responses.items.ravel() for responses in arms])
    levels, columns = [], []
    for factor, names, code in level_codes(arms[0].arm, items):
        for number, name in enumerate(names[1:], 1):
            levels.append((factor, name))
            columns.append(code == number)
    arm_of = np.repeat(np.arange(len(arms)), [responses.items.size for responses in arms])
    columns += [arm_of == number for number in range(len(arms))]
    return levels, np.column_stack(columns).astype(float)
