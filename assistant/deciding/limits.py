"""A person's hard limits, arranged so that a policy is held only against those that can apply."""

from collections import defaultdict
from collections.abc import Sequence

from ...policies import HardLimit, Policy, Vocabulary
from ...policies.matching import Spelling, limits_purpose, service_spellings, spellings_of


class LimitIndex:
    def __init__(self, limits: Sequence[HardLimit], vocabulary: Vocabulary) -> None:
        self._limits, self._vocabulary = limits, vocabulary
        self._general = [position for position, limit in enumerate(limits) if not limit.service]
        self._by_spelling: dict[Spelling, list[int]] = defaultdict(list)
        for position, limit in enumerate(limits):
            if limit.service:
                for spelling in spellings_of(limit):
                    self._by_spelling[spelling].append(position)
        self._found: dict[tuple[str, tuple[int, ...]], list[HardLimit]] = {}

    def for_policy(self, policy: Policy) -> list[HardLimit]:
        """The limits that hold for the policy's service and purpose, in the person's order."""
        naming = self._naming(policy) if self._by_spelling else ()
        key = policy.purpose, naming
        if key not in self._found:
            limits = (self._limits[position] for position in sorted([*self._general, *naming]))
            self._found[key] = [
                limit for limit in limits if limits_purpose(limit, policy.purpose, self._vocabulary)
            ]
        return self._found[key]

    def _naming(self, policy: Policy) -> tuple[int, ...]:
        """The positions of the limits that name the policy's service."""
        positions: set[int] = set()
        for spelling in service_spellings(policy):
            positions.update(self._by_spelling.get(spelling, ()))
        return tuple(sorted(positions))
