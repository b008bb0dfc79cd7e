"""Gibbs sampling of the vetoes that explain a person's answers.

Each chain has a fixed number of slots, and a slot is empty or holds one veto. A step redraws one
slot in every chain, given the others, so one kind of move adds, removes and swaps vetoes. Vetoes
that apply to the same answers cannot be told apart, so the chains move between groups of them.
"""

import math
from typing import NamedTuple

import numpy as np

from ..base import MAYBE, NO, YES

CHAINS, SLOTS = 64, 14
# Only this many groups of each kind are sampled. The others fit the answers too badly.
HARD_GROUPS, SOFT_GROUPS = 260, 90
EMPTY = 0  # the group in an empty slot
SOFT_SHARE = 0.15  # the prior share of vetoes that lead to a maybe, not a no
FILLED = (5, 6)  # a beta prior on the share of a person's slots that hold a veto

# The weight of the likelihood in each sweep. Starting low lets the chains find different modes.
ANNEALING = (0.55, 0.8, 1, 1, 1, 1)
KEPT_SWEEPS = 2
STUCK = 7  # A chain that is this many nats behind the best restarts from another.


def _confusion(slips: float, hesitation: float) -> np.ndarray:
    """The chance of each answer (columns) when the vetoes say yes, maybe or no (rows)."""
    chances = (1 - slips - hesitation) * np.eye(3) + slips / 3
    chances[:, MAYBE] += hesitation
    return chances


# How closely people keep to their rules: exactly, with slips, or with unexplained maybes.
CONFUSIONS = np.array([_confusion(0.02, 0), _confusion(0.1, 0), _confusion(0.03, 0.12)])
CONFUSION_PRIOR = np.array([0.7, 0.2, 0.1])


def _log_prior_by_size() -> np.ndarray:
    """The beta-binomial log chance that one given set of slots is filled, for each size of set."""

    def log_beta(a: float, b: float) -> float:
        return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)

    a, b = FILLED
    return np.array([log_beta(a + n, b + SLOTS - n) - log_beta(a, b) for n in range(SLOTS + 1)])


LOG_PRIOR_BY_SIZE = _log_prior_by_size()
LOG_ODDS_EMPTY = -np.diff(LOG_PRIOR_BY_SIZE)  # of a slot, given how many others are filled
LOG_ARRANGEMENTS = np.log([float(math.perm(SLOTS, n)) for n in range(SLOTS + 1)])

# The Gumbel-max trick: add this noise to log chances, and the largest is a draw from them.
GUMBEL = np.random.RandomState(0).gumbel(size=8 * CHAINS * HARD_GROUPS).astype("f4")


class VetoSamples(NamedTuple):
    vetoes: np.ndarray  # slots by samples: a candidate's position, where `held` is set
    held: np.ndarray
    hard: np.ndarray  # whether the veto leads to a no, not a maybe
    confusion: np.ndarray  # the posterior mean
    log_evidence: float


def sample_vetoes(
    applies: np.ndarray, said: np.ndarray, prior: np.ndarray, count: int
) -> VetoSamples:
    """Draw `count` sets of vetoes.

    `applies` is answers by candidates, and `said` holds YES, MAYBE or NO for each answer.
    """
    rng = np.random.RandomState(0)
    groups = _Groups(applies, said, prior)
    chains = _Chains(groups, said, rng)
    kept, estimates = [], []
    for sweep, weight in enumerate(ANNEALING):
        left = len(ANNEALING) - sweep
        if left > KEPT_SWEEPS + 1:
            chains.sweep(weight, measure=False)
        elif left == KEPT_SWEEPS + 1:
            chains.restart_stuck(chains.sweep(weight, measure=True))
        else:
            estimates.append(chains.sweep(weight, measure=left == 1))
            kept.append(chains.slots.copy())
    slots = np.tile(np.hstack(kept), count // (KEPT_SWEEPS * CHAINS))
    return VetoSamples(
        vetoes=groups.draw_members(slots, rng),
        held=slots != EMPTY,
        hard=groups.hard[slots],
        confusion=CONFUSIONS[chains.confusion].mean(axis=0),
        log_evidence=float(estimates[-1].mean()),
    )


class _Groups:
    """Candidates that apply to the same answers, once as hard vetoes and once as soft ones."""

    def __init__(self, applies: np.ndarray, said: np.ndarray, prior: np.ndarray) -> None:
        # Equal columns get equal keys, and different ones almost surely do not.
        keys = np.random.RandomState(1).random(len(said)) @ applies
        self._members = keys.round(9).argsort(kind="stable")
        starts = np.flatnonzero(np.diff(keys.round(9)[self._members], prepend=-1))
        self._cumulative = np.concatenate([[0], prior[self._members].cumsum()])
        mass = np.add.reduceat(prior[self._members], starts)
        patterns = applies.take(self._members[starts], axis=1).astype("f4")

        yeses, maybes, noes = (said == np.array([[YES], [MAYBE], [NO]])) @ patterns
        hard = _most_promising(HARD_GROUPS, mass, explained=noes, contradicted=yeses + 0.7 * maybes)
        soft = _most_promising(SOFT_GROUPS, mass, explained=maybes, contradicted=yeses)
        group = np.concatenate([[0], hard, soft])  # The first row stands for an empty slot.

        self.hard = np.arange(len(group)) <= len(hard)
        shares = np.where(self.hard, 1 - SOFT_SHARE, SOFT_SHARE)
        self.log_prior = np.log(mass[group] * shares).astype("f4")
        self._start, self._mass = self._cumulative[starts[group]], mass[group]
        # A column for each answer that the group turns from yes, then one for each it makes a no.
        doubts = patterns.T[group]
        self.covers = np.hstack([doubts, doubts * self.hard[:, None]])
        self.covers[EMPTY], self.log_prior[EMPTY] = 0, 0

    def draw_members(self, groups: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
        """One candidate from each group, in proportion to its prior chance."""
        within_group = rng.uniform(1e-6, 1 - 1e-6, groups.shape)
        points = self._start[groups] + self._mass[groups] * within_group
        return self._members[self._cumulative.searchsorted(points) - 1]


def _most_promising(
    count: int, mass: np.ndarray, explained: np.ndarray, contradicted: np.ndarray
) -> np.ndarray:
    """The groups with the highest rough guess at their log posterior odds."""
    promise = np.log(mass) + 2 * np.log1p(explained) - 3 * contradicted
    return np.argsort(-promise, kind="stable")[:count]


class _Chains:
    """The state of all Markov chains, which move in step so that NumPy can work on them at once."""

    def __init__(self, groups: _Groups, said: np.ndarray, rng: np.random.RandomState) -> None:
        self._groups, self._rng = groups, rng
        self._covers_by_column = np.ascontiguousarray(groups.covers.T)
        # The log likelihood is that of no vetoes, plus a gain for each column that is covered.
        yes, maybe, no = (np.log(CONFUSIONS[:, meant, said]) for meant in (YES, MAYBE, NO))
        self._base = yes.sum(axis=1) + np.log(CONFUSION_PRIOR)
        self._gains = np.hstack([maybe - yes, no - maybe]).astype("f4")

        self.slots = np.full((SLOTS, CHAINS), EMPTY)
        self.confusion = np.zeros(CHAINS, np.intp)
        self._cover_counts = np.zeros((CHAINS, 2 * len(said)), "f4")

    def sweep(self, weight: float, measure: bool) -> np.ndarray:
        """Redraw every slot, then how closely the person keeps to their rules.

        With `measure`, each chain estimates the log evidence as Chib (1995) does: the log joint
        chance of its state, less the log chance of drawing that state. The vetoes that a chain
        needs could stand in any of the slots, so the estimate counts all those arrangements.
        """
        groups, counts, chains = self._groups, self._cover_counts, np.arange(CHAINS)
        gains = weight * self._gains[self.confusion]
        size = (self.slots != EMPTY).sum(axis=0)
        log_drawn, needed = np.zeros(CHAINS), np.zeros(CHAINS, np.intp)
        for slot in self.slots:
            counts -= groups.covers[slot]
            size -= slot != EMPTY
            logits = (gains * (counts == 0)) @ self._covers_by_column
            logits += groups.log_prior
            logits[:, EMPTY] = LOG_ODDS_EMPTY[size]
            slot[:] = self._draw(logits)
            counts += groups.covers[slot]
            size += slot != EMPTY
            if measure:
                log_total = _log_sum_exp(logits)
                log_drawn += logits[chains, slot] - log_total
                needed += logits[:, EMPTY] - log_total < -1.5

        by_confusion = self._base + (counts > 0) @ self._gains.T
        if weight == 1:
            self.confusion = self._draw(by_confusion)
        log_prior = LOG_PRIOR_BY_SIZE[size] + groups.log_prior[self.slots].sum(axis=0)
        return _log_sum_exp(by_confusion) + log_prior - log_drawn + LOG_ARRANGEMENTS[needed]

    def restart_stuck(self, log_evidence: np.ndarray) -> None:
        """Replace the chains in poor modes with copies of the others."""
        sound = np.flatnonzero(log_evidence > np.quantile(log_evidence, 0.9) - STUCK)
        source = np.resize(sound, CHAINS)
        self.slots = self.slots[:, source]
        self.confusion = self.confusion[source]
        self._cover_counts = self._cover_counts[source]

    def _draw(self, logits: np.ndarray) -> np.ndarray:
        start = self._rng.randint(len(GUMBEL) - logits.size)
        return (logits + GUMBEL[start : start + logits.size].reshape(logits.shape)).argmax(axis=1)


def _log_sum_exp(logits: np.ndarray) -> np.ndarray:
    top = logits.max(axis=1)
    return top + np.log(np.exp(np.maximum(logits - top[:, None], -40)).sum(axis=1))
