"""A mixture of priors for a person's weights, each weighted by how well it explains the answers."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...common.caching import cached_while_alive
from .ep import Sites
from .observations import Observations
from .posterior import SAMPLES, MixtureComponent, Posterior
from .prior import WEAK, Prior

UNLIKE_OTHERS = Prior(WEAK)
# Large weights on a few features, so that one thing can outweigh all the others.
STRONG_VIEWS = Prior(dict.fromkeys(WEAK, (0.0, 0.1)) | {
    "base": (-3, 5), "firm": (0, 6), "piling": (0.05, 0.05), "data": (0, 3.5), "purpose": (0, 2.5),
    "purpose_data": (0, 1), "fact": (-3, 2), "reading": (-3, 2), "third_party": (-5, 6),
    "duration": (-6, 7), "reward": (-4, 3), "count": (-2, 1.5), "level": (-5, 4),
    "silent_retention": (0, 3), "silent_third_party": (0, 3),
})  # fmt: skip

# Firm answers that depend on who asks for what, and say little about other pairs.
CASE_BY_CASE = Prior(WEAK | {
    "base": (-3.7, 3), "firm": (0, 3), "purpose": (0, 1), "data": (0, 1.5), "service": (0, 1.5),
    "purpose_data": (0, 0.7), "service_data": (0, 2.5), "firm_service": (0, 1.5),
})  # fmt: skip

# For each round of EP: whether to linearize afresh, and a margin in log odds. A component that
# lies further than the margin behind the best one is dropped.
ROUNDS = [(True, 24), (False, 14), (True, 7), (False, 5), (False, 5)]


class _BoundsOnly(NamedTuple):
    """What EP finds before any answer, when only the bounds on the weights are observed."""

    sites: Sites
    log_evidence: float


@cached_while_alive
def _bounds_only(prior: Prior) -> _BoundsOnly:
    posterior = Posterior.without_answers(prior)
    return _BoundsOnly(posterior.sites, posterior.solution.log_evidence)


def components(population: Prior) -> list[MixtureComponent]:
    return [
        MixtureComponent(population, 0.83),
        MixtureComponent(population, 0.06, memory=0.97),  # They are changing their mind.
        MixtureComponent(UNLIKE_OTHERS, 0.01, memory=0.92),  # They have changed it altogether.
        MixtureComponent(STRONG_VIEWS, 0.05),
        MixtureComponent(CASE_BY_CASE, 0.05),
    ]


def fit_mixture(
    population: Prior, observations: Observations
) -> tuple[list[tuple[Posterior, slice]], float]:
    """The likely posteriors, each with its part of the samples, and the log evidence."""
    posteriors = [Posterior(component, observations) for component in components(population)]
    for posterior in posteriors:
        posterior.sites.adopt(_bounds_only(posterior.component.prior).sites)
    for relinearize, margin in ROUNDS:
        for posterior in posteriors:
            posterior.refine(relinearize)
        best = max(map(_log_joint, posteriors))
        posteriors = [one for one in posteriors if _log_joint(one) > best - margin]

    odds = np.exp([_log_joint(posterior) - best for posterior in posteriors])
    # Samples come in antithetic pairs, which stay together.
    ends = [0, *(2 * round(SAMPLES / 2 * share) for share in odds.cumsum() / odds.sum())]
    parts = [
        (posterior, slice(start, end))
        for posterior, (start, end) in zip(posteriors, pairwise(ends), strict=True)
        if end > start
    ]
    return parts, best + float(np.log(odds.sum()))


def _log_joint(posterior: Posterior) -> float:
    """The log chance of the component and the answers, given the bounds on the weights."""
    component = posterior.component
    bounds_alone = _bounds_only(component.prior).log_evidence
    return float(np.log(component.share)) + posterior.solution.log_evidence - bounds_alone
