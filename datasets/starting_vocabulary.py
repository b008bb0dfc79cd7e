"""A vocabulary for a researcher's own requests, when they give none."""

from collections.abc import Iterable

from ..policies import Policy, Vocabulary
from ..policies.policy import NO_PURPOSE


def starting_vocabulary(policies: Iterable[Policy]) -> Vocabulary:
    """The built-in one if it has at least half of their terms, and else a flat list of those."""
    purposes: set[str] = set()
    data: set[str] = set()
    for policy in policies:
        purposes.add(policy.purpose)
        data.update(policy.data or ())
    purposes.discard(NO_PURPOSE)
    built_in = Vocabulary.built_in()
    known = len(purposes.intersection(built_in.purposes)) + len(data.intersection(built_in.data))
    if 2 * known >= len(purposes) + len(data) or not (purposes and data):
        return built_in
    return Vocabulary(dict.fromkeys(sorted(purposes)), dict.fromkeys(sorted(data)))
