"""The one order of policies. Limits, preferences, answers and change notices all use it."""

import math
from typing import NamedTuple

from .policy import LEVELS, Policy
from .vocabulary import Vocabulary


class Demand(NamedTuple):
    """How much a policy asks for, whoever asks and for whatever purpose."""

    data: frozenset[str] | None  # with every term below the named ones; None: not stated
    days: float
    third_party: bool
    level: int

    def at_least(self, other: "Demand") -> bool:
        """Whether this wants all of the other's data, for as long, as finely and as widely.

        Data that is not stated can be compared only with data that is not stated.
        """
        if self.days < other.days or self.third_party < other.third_party:
            return False
        if self.level > other.level:
            return False
        if self.data is None or other.data is None:
            return self.data is other.data
        return self.data >= other.data

    def may_be_at_least(self, other: "Demand") -> bool:
        """Like `at_least`, but data that is not stated may be the other's data."""
        if self.data is None:
            return self._replace(data=other.data).at_least(other)
        return self.at_least(other)


def longest(days: float | None) -> float:
    """A retention that is not stated may be for ever."""
    return math.inf if days is None else days


def passed_on(policy: Policy) -> bool:
    """Recipients that are not stated may be anyone."""
    return policy.third_party is not False


def demand(policy: Policy, vocabulary: Vocabulary) -> Demand:
    """The most that a policy may mean: a silent retention or recipient counts at its worst."""
    data = None if policy.data is None else vocabulary.with_terms_below(policy.data)
    level = policy.level if vocabulary.levels_count(policy.data) else LEVELS[-1]
    return Demand(data, longest(policy.retention_days), passed_on(policy), level)


def as_bad_as(policy: Policy, other: Policy, vocabulary: Vocabulary) -> bool:
    """Whether `policy` is at least as bad as `other`, for the same purpose or a broader one."""
    if not vocabulary.purposes.covers(policy.purpose, other.purpose):
        return False
    return demand(policy, vocabulary).at_least(demand(other, vocabulary))


def no_worse(policy: Policy, other: Policy, vocabulary: Vocabulary) -> bool:
    """Whether someone who agreed to `other` has thereby agreed to `policy`.

    It must ask for no more, pay no less and have the same context. Where `other` is silent,
    `policy` must be silent too, or have the mildest value.
    """
    if other.retention_days is None and policy.retention_days:
        return False
    if other.third_party is None and policy.third_party:
        return False
    return offers_no_more(other, policy) and as_bad_as(other, policy, vocabulary)


def offers_no_more(policy: Policy, other: Policy) -> bool:
    """Whether `policy` pays no more than `other`, in the same context."""
    return policy.reward <= other.reward and policy.context == other.context
