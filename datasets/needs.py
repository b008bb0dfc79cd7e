"""What a service cannot give up, going by what such services do."""

from collections.abc import Collection
from typing import NamedTuple

from ..common.caching import cached_while_alive
from ..policies import Policy, Vocabulary
from .scenarios import written_scenarios

# Data goes to another company by the very meaning of these purposes.
SHARED_PURPOSES = ("data_sale", "cross_app_tracking", "third_party_ads")
VENDOR_PREFIX = "tcf:"  # A vendor is itself a third party to the sites that the person visits.
LEAST_SHARE = 1 / 3  # A service can do without some of its kinds of data, but not nearly all.


class Needs(NamedTuple):
    third_parties: bool
    days: float  # the shortest retention that serves the purpose
    kinds: float  # the fewest kinds of data
    any_of: frozenset[str]  # The purpose takes one of these. If empty, any data will do.

    def is_met_by(self, data: Collection[str]) -> bool:
        return len(data) >= self.kinds and not (self.any_of and self.any_of.isdisjoint(data))


def needs_of(policy: Policy, vocabulary: Vocabulary) -> Needs:
    days, fitting = _by_purpose(vocabulary).get(policy.purpose, (0, frozenset()))
    is_vendor = (policy.service_id or "").startswith(VENDOR_PREFIX)
    return Needs(
        third_parties=is_vendor or policy.purpose in SHARED_PURPOSES,
        days=days,
        kinds=max(LEAST_SHARE * len(policy.data or ()), 1),
        any_of=fitting.intersection(policy.data or ()),
    )


@cached_while_alive
def _by_purpose(vocabulary: Vocabulary) -> dict[str, tuple[float, frozenset[str]]]:
    """The shortest usual retention for each purpose, and the terms that overlap its usual data."""
    found: dict[str, tuple[float, frozenset[str]]] = {}
    tree = vocabulary.data
    for scenario in written_scenarios(vocabulary):
        terms = frozenset(
            t for term in scenario.data for t in (*tree.path(term), *tree.below(term))
        )
        shortest = min(scenario.days[0], 30)  # Whatever is usual, a month can be asked of anyone.
        for purpose in scenario.purposes:
            days, fitting = found.get(purpose, (shortest, terms))
            found[purpose] = min(days, shortest), fitting | terms
    return found
