"""The soft-matching paper's four distances between a preference and a policy, each 0 to 1."""

import math
from collections.abc import Set

from ..policies import Policy, Preference, Tree, Vocabulary
from ..policies.order import passed_on


def purpose_distance(preferred: str, asked: str, purposes: Tree) -> float:
    """0 within the preferred purpose, else 1 − Wu-Palmer similarity under a root of depth 0."""
    if purposes.covers(preferred, asked):
        return 0.0
    one, other = purposes.path(preferred), purposes.path(asked)
    return 1 - 2 * len(set(one).intersection(other)) / (len(one) + len(other))


def data_distance(preferred: Set[str], asked: Set[str] | None) -> float:
    """1 − Jaccard similarity."""
    return 1 - len(preferred & asked) / len(preferred | asked) if asked else 1.0


def retention_distance(preferred: float | None, asked: float | None) -> float:
    if preferred == asked:
        return 0.0
    if preferred is None or asked is None or math.inf in (preferred, asked):
        return 1.0
    return abs(preferred - asked) / max(preferred, asked)


def distances(preference: Preference, policy: Policy, vocabulary: Vocabulary) -> list[float]:
    """Purpose, data, retention and recipient."""
    named = preference.data or frozenset(policy.data or ()) - preference.except_data
    return [
        purpose_distance(preference.purpose, policy.purpose, vocabulary.purposes),
        data_distance(named, policy.data),
        retention_distance(preference.retention_days, policy.retention_days),
        float(preference.third_party ^ passed_on(policy)),
    ]
