"""Which policies belong to one service, and how its policies changed between two readings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from ..common.words import tidy
from .order import as_bad_as
from .policy import ANSWERS, Answer, Policy
from .vocabulary import Vocabulary

Kind = Literal["new", "worse", "better", "dropped"]  # "better": no worse in any part


class Change(NamedTuple):
    kind: Kind
    policy: Policy  # the new one, or the one that was dropped
    before: Policy | None = None


class Succession(NamedTuple):
    """A changed policy, and those for the same purpose that it took the place of."""

    policy: Policy
    earlier: Sequence[Policy]  # the nearest first


def service_key(name: str, source_id: str | None = None) -> str:
    return f"{source_id or ''}/{tidy(name).casefold()}"


def by_service(policies: Iterable[Policy]) -> dict[str, list[Policy]]:
    services = defaultdict(list)
    for policy in policies:
        services[service_key(policy.service, policy.source_id)].append(policy)
    return dict(services)


def compare(old: Sequence[Policy], new: Sequence[Policy], words: Vocabulary) -> Iterator[Change]:
    """What differs between two readings of one service. Dropping a stated limit is worse."""
    known, purposes = set(old), {policy.purpose for policy in new}
    earlier = defaultdict(list)
    for policy in old:
        earlier[policy.purpose].append(policy)
        if policy.purpose not in purposes:
            yield Change("dropped", policy)
    for policy in new:
        if policy not in known:
            before = earlier[policy.purpose]
            covering = next((one for one in before if no_worse(policy, one, words)), None)
            if covering:
                yield Change("better", policy, covering)
            else:
                yield Change("worse", policy, before[0]) if before else Change("new", policy)


def successions(changes: Iterable[Change], earlier: Sequence[Policy]) -> Iterator[Succession]:
    for _, policy, before in changes:
        if before:
            others = (old for old in earlier if old.purpose == policy.purpose and old != before)
            yield Succession(policy, [before, *others])


def carried_over(
    steps: Iterable[Succession], answers: Mapping[Policy, Answer], words: Vocabulary
) -> dict[Policy, Policy]:
    """For changed policies without an answer of their own, the policy whose answer they take.

    A no carries over; a maybe or a yes only to what is no worse. Of several the most careful wins.
    """
    donors = {policy: policy for policy in answers}
    for new, earlier in steps:
        offered = [
            donors[old]
            for old in filter(donors.__contains__, earlier)
            if no_worse(new, old, words)
            or (answers[donors[old]] == "no" and (old == earlier[0] or as_bad_as(new, old, words)))
        ]
        if offered and new not in answers:
            donors[new] = max(offered, key=lambda donor: ANSWERS.index(answers[donor]))
    return {policy: donor for policy, donor in donors.items() if policy not in answers}


def no_worse(new: Policy, old: Policy, words: Vocabulary) -> bool:
    return (
        as_bad_as(old, new, words)
        and new.level >= old.level
        and new.context == old.context
        and (new.retention_days is not None or old.retention_days is None)
        and (new.third_party is not None or old.third_party is None)
    )
