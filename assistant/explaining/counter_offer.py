"""The smallest change that would get a policy accepted."""

from collections.abc import Set
from dataclasses import replace
from itertools import groupby, product

from ...models.base import YES
from ...policies import LEVELS, Policy, excess
from ...policies.order import longest
from ..deciding.judge import Judge, Ruling

RETENTIONS = (0, 1, 7, 14, 30, 60, 90, 180, 270, 365, 730, 1095, 1825, 3650)
MAX_DATA = 100  # a longer list of data types gets no counter-offer


def counter_offer(judge: Judge, policy: Policy) -> Policy | None:
    """The accepted policy with the fewest changes, and among those the one that gives up least.

    A change is one data type dropped, a shorter retention, no third parties or a coarser level.
    The purpose stays, since it is what the service is for.
    """
    if not policy.data or len(policy.data) > MAX_DATA:
        return None
    stated = [p.retention_days for p in judge.preferences] + [
        h.retention_days for h in judge.limits
    ]
    shorter = {
        days for days in (*RETENTIONS, *stated) if longest(days) < longest(policy.retention_days)
    }
    has_levels = judge.vocabulary.has_readings(policy)
    options = product(
        [policy.data, *_hopeful(judge, policy, _smaller_data(judge, policy, policy.data))],
        [policy.retention_days, *sorted(shorter, key=longest, reverse=True)],
        dict.fromkeys([policy.third_party, False]),
        LEVELS[policy.level - 1 :] if has_levels else [policy.level],
    )
    count, kept = len(policy.data), (policy.retention_days, policy.third_party, policy.level)

    def changes(option: tuple[Set[str], float | None, bool | None, int]) -> int:
        return count - len(option[0]) + sum(a != b for a, b in zip(option[1:], kept, strict=True))

    for _, tier in groupby(sorted(options, key=changes), changes):
        offers = [
            replace(policy, data=data, retention_days=days, third_party=passed, level=level)
            for data, days, passed, level in tier
        ]
        for offer, ruling in zip(offers, judge.rule(offers)[0], strict=True):
            if _is_fine(ruling):
                return offer
    return None


def _hopeful(judge: Judge, policy: Policy, sets: list[Set[str]]) -> list[Set[str]]:
    """Data that is not accepted on the mildest terms is on none, unless by the person's answer."""
    mildest = replace(policy, retention_days=0, third_party=False, level=LEVELS[-1])
    rulings, _ = judge.rule([replace(mildest, data=data) for data in sets])
    answered = {one.policy.data for one in judge.answers.for_service(policy)}
    return [
        data
        for data, ruling in zip(sets, rulings, strict=True)
        if _is_fine(ruling) or data in answered
    ]


def _is_fine(ruling: Ruling) -> bool:
    return ruling.verdict == "accept" or ruling.rule == "unconfirmed"


def _smaller_data(judge: Judge, policy: Policy, data: Set[str]) -> list[Set[str]]:
    """The data less one type, less its worst types, and cut down to each preference."""
    singles = [replace(policy, data={term}) for term in sorted(data)]
    chances = judge.model.chances(singles)[:, YES]
    ranked = sorted(
        (not judge.broken_limits(single), not judge.vocabulary.unknown(single), chance, term)
        for single, chance, term in zip(singles, chances, sorted(data), strict=True)
    )
    worst_first = [term for *_, term in ranked]
    sets = [frozenset(worst_first[dropped:]) for dropped in range(1, len(data))]
    sets += [frozenset(data - {term}) for term in worst_first]
    sets += [frozenset(data - excess(policy, p, judge.vocabulary).data) for p in judge.preferences]
    return [smaller for smaller in dict.fromkeys(sets) if smaller and smaller != data]
