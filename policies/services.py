"""Which policies belong to one service, and how its policies changed between two readings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from ..common.words import tidy
from .matching import as_bad_as
from .policy import ANSWERS, Answer, Policy
from .vocabulary import Vocabulary

Kind = Literal["new", "worse", "better", "dropped"]  # "better": no worse in any part


class Change(NamedTuple):
    kind: Kind
    policy: Policy  # the new one, or the one that was dropped
    before: Policy | None = None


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


def inherits(change: Change, answers: Mapping[Policy, Answer], words: Vocabulary) -> Policy | None:
    """Which of a service's answered policies passes its answer on to a changed one.

    A no does; a maybe or a yes only if the policy is no worse. Of several the most careful wins.
    """
    new = change.policy
    if change.before is None:
        return None
    donors = [
        old
        for old, answer in answers.items()
        if old.purpose == new.purpose
        and (
            no_worse(new, old, words)
            or (answer == "no" and (old == change.before or as_bad_as(new, old, words)))
        )
    ]
    return max(donors, key=lambda old: ANSWERS.index(answers[old]), default=None)


def heirs(old: Policy, answer: Answer, later: Iterable[Policy], words: Vocabulary) -> list[Policy]:
    """The later versions that a new answer reaches. A yes does not reach those that are worse."""
    return [new for new in later if answer != "yes" or no_worse(new, old, words)]


def is_version(new: Policy, old: Policy, answer: Answer) -> bool:
    """One id under two names may be a renamed service or another one, so a yes needs both."""
    same_name = new.service.casefold() == old.service.casefold()
    same_id = (new.source_id, new.purpose) == (old.source_id, old.purpose)
    return same_id and (same_name or (bool(old.source_id) and answer != "yes"))


def no_worse(new: Policy, old: Policy, words: Vocabulary) -> bool:
    return (
        as_bad_as(old, new, words)
        and new.level >= old.level
        and new.context == old.context
        and (new.retention_days is not None or old.retention_days is None)
        and (new.third_party is not None or old.third_party is None)
    )
