"""The parts of a policy that stand in the way of an accept."""

from collections.abc import Sequence
from typing import NamedTuple

from ...policies import HardLimit, Policy, Vocabulary, breaks

MOST_DATA = 3  # If more types than this would have to go, no single one is the obstacle.


class Obstacles(NamedTuple):
    purpose: bool = False
    data: frozenset[str] = frozenset()
    retention: bool = False
    third_party: bool = False
    level: bool = False


def forbidden_parts(
    policy: Policy, limits: Sequence[HardLimit], vocabulary: Vocabulary
) -> Obstacles:
    """The parts that the broken hard limits name."""
    broken = [limit for limit in limits if breaks(policy, limit, vocabulary)]
    exposing = [vocabulary.exposing(limit.data) for limit in broken if limit.data]
    return Obstacles(
        purpose=any(limit.purpose for limit in broken),
        data=frozenset().union(*exposing).intersection(policy.data or ()),
        retention=any(limit.retention_days is not None for limit in broken),
        third_party=any(limit.third_party for limit in broken),
    )


def parts_to_change(policy: Policy, offer: Policy) -> Obstacles:
    """The parts in which a policy differs from its counter-offer."""
    dropped = frozenset(policy.data or ()).difference(offer.data or ())
    return Obstacles(
        data=dropped if len(dropped) <= MOST_DATA else frozenset(),
        retention=offer.retention_days != policy.retention_days,
        third_party=offer.third_party != policy.third_party,
        level=offer.level != policy.level,
    )
