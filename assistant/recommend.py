"""How coarsely to share readings, and for which reward."""

from dataclasses import dataclass, replace

from ..policies import LEVELS, Policy, Vocabulary
from ..sharing.levels import summarization
from ..sharing.rewards import reward_tiers
from .decision import Decision

TIERS = reward_tiers()


@dataclass(frozen=True)
class Offer:
    level: int | None  # None: do not share
    summarization: float | None  # the share of a day's 96 values that the level merges away
    reward: float  # money per day
    estimated: bool  # the service named no reward for this level, so this one is not promised
    decisions: tuple[Decision, ...]  # one for each level

    def reward_at(self, level: int) -> float:
        return _reward(self.decisions[level - 1].policy)

    @property
    def basis(self) -> Decision:
        """The decision at the recommended level or, without one, at the coarsest."""
        return self.decisions[(self.level or LEVELS[-1]) - 1]


def usual_request(vocabulary: Vocabulary) -> Policy | None:
    """The request that a recommendation is for when none is given, if the vocabulary has it."""
    request = Policy("An energy supplier", "energy_saving", {"electricity_usage"}, 90, False)
    return None if vocabulary.unknown(request) else request


def at_each_level(policy: Policy) -> list[Policy]:
    """The policy at levels 1 to 5. A reward that it names is scaled along the usual tiers.

    If it names none, it is judged without one: an estimate must not change a verdict.
    """
    scale = policy.reward / TIERS[policy.level]
    return [
        policy
        if level == policy.level
        else replace(policy, level=level, reward=round(scale * TIERS[level], 4))
        for level in LEVELS
    ]


def best_offer(policy: Policy, decisions: list[Decision]) -> Offer:
    """The most detailed level that is accepted, but none finer than was asked for."""
    for decision in decisions[policy.level - 1 :]:
        if decision.verdict == "accept":
            level, reward = decision.policy.level, _reward(decision.policy)
            estimated = not policy.reward or level != policy.level
            return Offer(level, summarization(level), reward, estimated, tuple(decisions))
    return Offer(None, None, 0.0, not policy.reward, tuple(decisions))


def _reward(policy: Policy) -> float:
    """The policy's own reward, or else what is typical for its level."""
    return policy.reward or round(TIERS[policy.level], 4)
