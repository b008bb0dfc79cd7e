"""Policies against a person's rules: their preferences and hard limits."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..common.words import folded, tidy
from .order import Demand, demand
from .policy import LEVELS, Policy
from .preference import HardLimit, Preference
from .vocabulary import Vocabulary

Spelling = tuple[Literal["name", "site"], str]  # of a service
AROUND_HOST = re.compile(r"^\w+://|(:\d+)?([/?#].*)?$")  # the rest of a web address


def ceiling(preference: Preference, vocabulary: Vocabulary) -> Demand:
    """The most that a preference allows."""
    days = math.inf if preference.retention_days is None else preference.retention_days
    data = allowed_data(preference, vocabulary)
    if preference.level is None:  # then it says nothing of sensor readings
        data -= vocabulary.readings
    return Demand(data, days, preference.third_party, preference.level or LEVELS[0])


def floor(limit: HardLimit) -> Demand:
    """The least that a hard limit forbids, whichever data it is about."""
    days = 0 if limit.retention_days is None else math.nextafter(limit.retention_days, math.inf)
    return Demand(frozenset(), days, limit.third_party, LEVELS[-1])


def is_for(preference: Preference, policy: Policy) -> bool:
    """Whether a preference holds for the policy's service."""
    if preference.service is None:
        return True
    return preference.service.casefold() in (policy.service.casefold(), policy.service_key)


def satisfies(policy: Policy, preference: Preference, vocabulary: Vocabulary) -> bool:
    """Whether a policy stays within a preference. Nothing unknown or vague does."""
    if not (is_for(preference, policy) and vocabulary.is_clear(policy.purpose)):
        return False
    if not vocabulary.purposes.covers(preference.purpose, policy.purpose):
        return False
    most = ceiling(preference, vocabulary)
    if policy.data is None and preference.allows_any_data:
        most = most._replace(data=None)
    return most.at_least(demand(policy, vocabulary))


def limits_purpose(limit: HardLimit, purpose: str, vocabulary: Vocabulary) -> bool:
    """Whether a limit applies to a purpose. A broad purpose may hold the forbidden one."""
    purposes = vocabulary.purposes
    if not limit.except_purposes.isdisjoint(purposes.path(purpose)):
        return False
    return limit.purpose is None or purposes.overlap(limit.purpose, purpose)


def limits_service(limit: HardLimit, policy: Policy) -> bool:
    """Whether a limit names the policy's service, by its name, its id or a page of its site."""
    return limit.service is None or not spellings_of(limit).isdisjoint(service_spellings(policy))


def service_spellings(policy: Policy) -> set[Spelling]:
    """Every way in which a limit may name the policy's service."""
    visible = "".join(filter(str.isprintable, policy.service))  # without, say, a zero-width space
    names = [policy.service, tidy(visible), policy.service_key]
    if policy.source_id and not policy.service_id:  # perhaps a vendor, from a table of results
        names.append(f"tcf:{policy.source_id}")
    spellings: set[Spelling] = {("name", folded(name)) for name in names}
    return spellings | {("site", folded(policy.service_id or ""))}


def spellings_of(limit: HardLimit) -> set[Spelling]:
    """`https://www.acme.com/privacy` also stands for the sites `www.acme.com` and `acme.com`."""
    name = folded(limit.service or "")
    labels = AROUND_HOST.sub("", name).split(".")
    sites = [".".join(labels[start:]) for start in range(len(labels) - 1)]
    return {("name", name), *(("site", site) for site in sites)}


def breaks(policy: Policy, limit: HardLimit, vocabulary: Vocabulary) -> bool:
    """Whether the policy, read at its worst, does what the limit forbids.

    A broad term may hold the forbidden one, and readings count for what they reveal. Data that is
    unknown or not stated breaks no limit on data: such a policy goes to the person.
    """
    if limit.data and vocabulary.exposing(limit.data).isdisjoint(policy.data or ()):
        return False
    if not (limits_purpose(limit, policy.purpose, vocabulary) and limits_service(limit, policy)):
        return False
    if limit.retention_days is None and not limit.third_party:
        return True  # even the mildest terms break it
    return demand(policy, vocabulary).may_be_at_least(floor(limit))


def may_break(policy: Policy, limit: HardLimit, vocabulary: Vocabulary) -> bool:
    """Whether the policy breaks the limit, if what it hides or leaves vague is the worst."""
    if limit.data and not (policy.data and all(map(vocabulary.is_clear, policy.data))):
        policy = replace(policy, data={limit.data})
    if limit.purpose and not vocabulary.is_clear(policy.purpose):
        policy = replace(policy, purpose=limit.purpose)
    return breaks(policy, limit, vocabulary)


def restates(new: Preference, old: Preference, vocabulary: Vocabulary) -> bool:
    """Whether two preferences are for one purpose and service, and for some of the same data."""
    if new.purpose != old.purpose or folded(new.service or "") != folded(old.service or ""):
        return False
    return not allowed_data(new, vocabulary).isdisjoint(allowed_data(old, vocabulary))


def forbidden(limits: Sequence[HardLimit], vocabulary: Vocabulary) -> set[str]:
    """The terms that a hard limit rules out whatever else a policy says."""
    mildest = Policy(retention_days=0, third_party=False)
    alone = {term: replace(mildest, purpose=term) for term in vocabulary.purposes}
    alone |= {term: replace(mildest, data={term}) for term in vocabulary.data}
    outright = [limit for limit in limits if not (limit.data and limit.except_purposes)]
    return {
        term
        for term, policy in alone.items()
        if any(breaks(policy, limit, vocabulary) for limit in outright)
    }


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


def excess(policy: Policy, preference: Preference, vocabulary: Vocabulary) -> Excess:
    most, asked = ceiling(preference, vocabulary), demand(policy, vocabulary)
    allowed = allowed_data(preference, vocabulary)
    unnamed_level = preference.level is None and vocabulary.has_readings(policy)
    return Excess(
        service=not is_for(preference, policy),
        purpose=not vocabulary.purposes.covers(preference.purpose, policy.purpose),
        data=frozenset(policy.data or ()) - allowed,
        retention=not most.at_least(most._replace(days=asked.days)),
        third_party=not most.at_least(most._replace(third_party=asked.third_party)),
        level=unnamed_level or not most.at_least(most._replace(level=asked.level)),
    )


def nearest(
    policy: Policy, preferences: Sequence[Preference], vocabulary: Vocabulary
) -> Preference | None:
    """The preference that the policy exceeds least, taking one for its purpose first."""

    def distance(preference: Preference) -> tuple[bool, int]:
        beyond = excess(policy, preference, vocabulary)
        return beyond.purpose, beyond.size

    return min(preferences, key=distance, default=None)


def allowed_data(preference: Preference, vocabulary: Vocabulary) -> frozenset[str]:
    """Every term that a preference covers."""
    return vocabulary.data_within(preference.data, preference.except_data)
