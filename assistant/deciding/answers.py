"""A person's answers, and the services that each one reaches."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...policies import Answer, Policy
from ...policies.policy import EVERY_SERVICE, service_key


class Service(NamedTuple):
    """Who asks, in the three fields by which a policy says so."""

    name: str
    source_id: str | None = None
    id: str | None = None

    @classmethod
    def of(cls, policy: Policy) -> "Service":
        return cls(policy.service, policy.source_id, policy.service_id)

    @property
    def key(self) -> str:
        return service_key(*self)


@dataclass(frozen=True, eq=False)
class Answered:
    """One answer, given for a policy's terms and a set of services."""

    policy: Policy  # as the question showed it; without a service, if it showed a group
    answer: Answer
    services: tuple[Service, ...]
    id: int = 0  # this field and the next two are set once the answer is stored
    at: str = ""
    origin: str = ""  # the page on which it was given, so that Undo stays on that page

    def policies(self) -> list[Policy]:
        """Its terms, as each of its services would ask for them."""
        return [
            replace(self.policy, service=name, source_id=source_id, service_id=service_id)
            for name, source_id, service_id in self.services
        ]

    @property
    def is_for_every_service(self) -> bool:
        return any(service.id == EVERY_SERVICE for service in self.services)


def answered(policy: Policy, answer: Answer, group: Iterable[Policy] = ()) -> Answered:
    """An answer for the policy's own service or, given a group, for the group's services."""
    services = dict.fromkeys(map(Service.of, group)) or [Service.of(policy)]
    return Answered(policy, answer, tuple(services))


def standing(answers: Sequence[Answered]) -> list[Answered]:
    """Each answer with those of its services that got no later answer to the same terms."""
    answered_later: dict[Policy, set[str]] = defaultdict(set)
    kept = []
    for one in reversed(answers):
        taken = answered_later[one.policy.anonymous()]
        left = tuple(service for service in one.services if service.key not in taken)
        if left:
            kept.append(one if left == one.services else replace(one, services=left))
        taken.update(service.key for service in left)
    return kept[::-1]


class Reach:
    """Finds the answers that were given for a policy's service.

    Two services are the same if both have an id and it is the same. If either has none, their
    names and their publisher's ids must be the same. Having neither is no likeness.
    """

    def __init__(self, answers: Sequence[Answered]) -> None:
        self._positions: dict[Hashable, list[int]] = defaultdict(list)
        for position, one in enumerate(answers):
            for service in one.services:
                name = _name(*service)
                self._positions[service.id or (name, "no id")].append(position)
                self._positions[name].append(position)

    def positions(self, policy: Policy) -> tuple[int, ...]:
        """Where those answers stand among all of them, oldest first."""
        find = self._positions.get
        name = _name(policy.service, policy.source_id, policy.service_id)
        if policy.service_id:
            found = [*find(policy.service_id, ()), *find((name, "no id"), ())]
        else:
            found = [*find(name, ())]
        found += find(EVERY_SERVICE, ())
        return tuple(sorted(set(found))) if found else ()


def _name(name: str, source_id: str | None, service_id: str | None) -> Hashable:
    """A service that is known only by its id must not pass for any other nameless one."""
    if service_id and not (name or source_id):
        return "only", "the id", service_id
    return name.casefold(), source_id
