"""Hard matching: policies against preferences, hard limits and one another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .policy import Policy
from .preference import HardLimit, Preference
from .vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Excess:
    """The parts of a policy that go beyond a preference."""

    service: bool
    purpose: bool
    data: frozenset[str]
    retention: bool
    third_party: bool
    level: bool

    @property
    def size(self) -> int:
        flags = self.service + self.purpose + self.retention + self.third_party + self.level
        return flags + len(self.data)


def longest(days: float | None) -> float:
    """A retention that is not stated may be for ever."""
    return math.inf if days is None else days


def passed_on(policy: Policy) -> bool:
    """Recipients that are not stated may be anyone."""
    return policy.third_party is not False


def excess(policy: Policy, preference: Preference, vocabulary: Vocabulary) -> Excess:
    allowed = preference.data
    finest = preference.level or (math.inf if vocabulary.has_readings(policy) else 1)
    return Excess(
        service=(preference.service or policy.service).casefold() != policy.service.casefold(),
        purpose=not vocabulary.purposes.covers(preference.purpose, policy.purpose),
        data=frozenset(t for t in policy.data or () if allowed.isdisjoint(vocabulary.data.path(t))),
        retention=longest(policy.retention_days) > longest(preference.retention_days),
        third_party=passed_on(policy) and not preference.third_party,
        level=policy.level < finest and vocabulary.levels_count(policy.data),
    )


def satisfies(policy: Policy, preference: Preference, vocabulary: Vocabulary) -> bool:
    return (
        longest(policy.retention_days) <= longest(preference.retention_days)  # the quick way out
        and not vocabulary.unknown(policy)
        and not excess(policy, preference, vocabulary).size
    )


def nearest(
    policy: Policy, preferences: Sequence[Preference], vocabulary: Vocabulary
) -> Preference | None:
    """The preference that the policy exceeds least, taking one for its purpose first."""

    def distance(preference: Preference) -> tuple[bool, int]:
        beyond = excess(policy, preference, vocabulary)
        return beyond.purpose, beyond.size

    return min(preferences, key=distance, default=None)


def restates(new: Preference, old: Preference, vocabulary: Vocabulary) -> bool:
    """Whether two preferences are for one purpose and service, and for some of the same data."""
    same_service = (new.service or "").casefold() == (old.service or "").casefold()
    shared = any(vocabulary.data.overlap(one, other) for one in new.data for other in old.data)
    return new.purpose == old.purpose and same_service and shared


def breaks(policy: Policy, limit: HardLimit, vocabulary: Vocabulary) -> bool:
    """Whether the policy, read at its worst, does what the limit forbids.

    A broad term may hold the forbidden one, and readings count for what they reveal. Unknown
    terms break no limit: such a policy goes to the person.
    """
    return (
        (limit.data is None or not vocabulary.exposing(limit.data).isdisjoint(policy.data or ()))
        and (limit.purpose is None or vocabulary.purposes.overlap(limit.purpose, policy.purpose))
        and (limit.retention_days is None or longest(policy.retention_days) > limit.retention_days)
        and (not limit.third_party or passed_on(policy))
    )


def forbidden(limits: Sequence[HardLimit], vocabulary: Vocabulary) -> set[str]:
    """The terms that a hard limit rules out whatever else a policy says."""
    mildest = Policy(retention_days=0, third_party=False)
    alone = {term: replace(mildest, purpose=term) for term in vocabulary.purposes}
    alone |= {term: replace(mildest, data={term}) for term in vocabulary.data}
    return {t for t, policy in alone.items() if any(breaks(policy, h, vocabulary) for h in limits)}


def as_bad_as(policy: Policy, other: Policy, vocabulary: Vocabulary) -> bool:
    """Whether `policy` asks for all that `other` does, or more, whoever the service is."""
    data = policy.data or frozenset()
    return (
        vocabulary.purposes.covers(policy.purpose, other.purpose)
        and longest(policy.retention_days) >= longest(other.retention_days)
        and passed_on(policy) >= passed_on(other)
        and policy.reward <= other.reward
        and (policy.level <= other.level or not vocabulary.levels_count(other.data))
        and (other.data is not None or policy.data is None)
        and all(not data.isdisjoint(vocabulary.data.path(term)) for term in other.data or ())
    )
