"""Which policies belong to one service, and how they changed between two versions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..common.errors import LeewayError, quoted
from ..common.words import folded
from .order import no_worse
from .policy import Policy
from .vocabulary import Vocabulary

Kind = Literal["new", "worse", "better", "dropped"]  # "better": no worse in any part


class Change(NamedTuple):
    kind: Kind
    policy: Policy  # the new one, or the one that was dropped
    before: Policy | None = None


def by_service(policies: Iterable[Policy]) -> dict[str, list[Policy]]:
    services = defaultdict(list)
    for policy in policies:
        services[policy.service_key].append(policy)
    return dict(services)


def compare(old: Sequence[Policy], new: Sequence[Policy], vocabulary: Vocabulary) -> list[Change]:
    """What differs between two versions of a source. A service that is new to it has no changes."""
    earlier, later = by_service(old), by_service(new)
    changes: list[Change] = []
    for service, policies in earlier.items():
        if policies != later.get(service):
            before, after = _by_purpose(policies), _by_purpose(later.get(service, ()))
            for purpose in before | after:
                changes += _changes(before[purpose], after[purpose], vocabulary)
    return changes


def _by_purpose(policies: Iterable[Policy]) -> defaultdict[str, list[Policy]]:
    purposes = defaultdict(list)
    for policy in dict.fromkeys(policies):
        purposes[policy.purpose].append(policy)
    return purposes


def _changes(old: list[Policy], new: list[Policy], vocabulary: Vocabulary) -> Iterator[Change]:
    """The changes to one service's policies for one purpose."""
    had, has = set(map(Policy.as_declared, old)), set(map(Policy.as_declared, new))
    gone = [policy for policy in old if policy.as_declared() not in has]
    added = [policy for policy in new if policy.as_declared() not in had]
    worst = _worst(old, vocabulary) if added else []
    gone_by_data = defaultdict(list)
    for policy in reversed(gone):
        gone_by_data[policy.data].append(policy)
    replaced = set()
    for policy in added:
        if not old:
            yield Change("new", policy)
            continue
        # An earlier policy for the same data is the likeliest to be the one that was changed.
        same_data = gone_by_data[policy.data]
        likeliest = same_data.pop() if same_data else (gone or old)[0]
        covering = (one for one in (likeliest, *worst) if no_worse(policy, one, vocabulary))
        before = next(covering, None)
        yield Change("better" if before else "worse", policy, before or likeliest)
        replaced.add(likeliest)
    yield from (Change("dropped", policy) for policy in gone if policy not in replaced)


def _worst(policies: Sequence[Policy], vocabulary: Vocabulary) -> list[Policy]:
    """Those that no other covers. Whatever is no worse than any is no worse than one of these."""
    worst: list[Policy] = []
    for policy in policies:
        if not any(no_worse(policy, other, vocabulary) for other in worst):
            worst = [other for other in worst if not no_worse(other, policy, vocabulary)]
            worst.append(policy)
    return worst


def services_called(name: str, policies: Sequence[Policy]) -> set[str]:
    """The keys of the services with this id or name or, failing that, with it in their name."""
    wanted = folded(name)
    services = {policy.service_key: policy for policy in policies}
    exact, partial = set(), set()
    for key, policy in services.items():
        if wanted in (folded(key), folded(policy.service), folded(policy.source_id or "")):
            exact.add(key)
        elif wanted in folded(policy.service):
            partial.add(key)
    if not (exact or partial):
        raise LeewayError(f"no service in these files is called {quoted(name)}")
    return exact or partial
