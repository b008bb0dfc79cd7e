"""The vetoes that a person might hold, and how common each is taken to be."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...common.caching import cached_while_alive
from ...datasets.attitudes import usual_worries
from ...datasets.scenarios import scenarios
from ...policies import LEVELS, Tree, Vocabulary

CENTURY = 36500  # Only "for ever" is longer, or a retention that is not stated.

# The limits on retention that a person might have, in days. Round ones are more common.
RETENTIONS = {
    0: 0.3, 7: 0.7, 14: 0.3, 30: 3, 60: 0.7, 90: 3, 120: 0.3, 180: 2.5, 270: 0.3, 365: 4,
    400: 0.5, 540: 0.3, 730: 2, 1095: 0.6, 1825: 0.6, 3650: 0.3, CENTURY: 0.7,
}  # fmt: skip
ROUND_RETENTIONS = (30, 90, 180, 365, 730)

# These bound the number of candidates in a large vocabulary. The broadest terms are kept.
MAX_TERMS = 200
MAX_PAIRED_PURPOSES = 20
MAX_EXCEPTIONS = 6  # the purposes from which a set of exceptions is made


class Veto(NamedTuple):
    """Applies to a policy that meets all of its parts. The defaults match every policy."""

    purpose: str | None = None
    except_purposes: tuple[str, ...] = ()
    data: str | None = None
    longer_than: float | None = None  # days
    third_party: bool = False
    finer_than: int | None = None  # a level
    stated_only: bool = False  # A retention or recipient that is not stated does not count.


Family = Mapping[Veto, float]  # The weights are relative to the others in the family.


def broadest_terms(tree: Tree) -> list[str]:
    """The terms that a veto may name, parents first."""
    return sorted(sorted(tree), key=lambda term: len(tree.path(term)))[:MAX_TERMS]


@cached_while_alive
def candidate_vetoes(vocabulary: Vocabulary) -> tuple[list[Veto], np.ndarray]:
    """Every candidate, and the prior chance that a person's next veto is that one."""
    chances: dict[Veto, float] = defaultdict(float)
    for share, family in _families(vocabulary):
        total = sum(family.values())
        for veto, weight in family.items():
            chances[veto] += share * weight / total
    prior = np.array(list(chances.values()))
    return list(chances), prior / prior.sum()


def _families(vocabulary: Vocabulary) -> list[tuple[float, Family]]:
    """Each form of rule with its share of all vetoes. The shares are assumptions."""
    purposes = broadest_terms(vocabulary.purposes)
    parent = vocabulary.purposes
    worry = usual_worries(vocabulary.purposes, "purposes")
    tops = [term for term in purposes if not parent[term]]
    below = [term for term in purposes if parent[term]]

    everywhere = {Veto(): 1.0}
    branches = {Veto(term): worry[term] for term in tops}
    narrow = {Veto(term): worry[term] for term in below}
    branches_but_one = {Veto(parent[term], (term,)): worry[parent[term] or term] for term in below}
    all_but_one = {Veto(None, (term,)): 1 / worry[term] for term in tops}

    data = _data_vetoes(vocabulary)
    main_branches = {veto: branches[veto] for veto in list(branches)[:MAX_PAIRED_PURPOSES]}
    one_exception, several_exceptions = _data_with_exceptions(data, vocabulary)
    passed = {Veto(third_party=True): 1.0, Veto(third_party=True, stated_only=True): 0.15}
    kept = {Veto(longer_than=days): weight for days, weight in RETENTIONS.items()}
    kept_round = {Veto(longer_than=days): RETENTIONS[days] for days in ROUND_RETENTIONS}
    kept_stated = {veto._replace(stated_only=True): weight for veto, weight in kept.items()}
    fine = {Veto(finer_than=level): 1.0 for level in LEVELS[1:]}

    return [
        (0.002, everywhere),
        (0.16, branches),
        (0.13, narrow),
        (0.04, branches_but_one),
        (0.004, all_but_one),
        (0.03, passed),
        (0.05, _both(_flattened(branches), passed)),
        (0.015, _both(narrow, passed)),
        (0.015, _both(all_but_one, passed)),
        (0.06, kept),
        (0.008, kept_stated),
        (0.1, _both(_flattened(branches), kept)),
        (0.01, _both(_flattened(branches), kept_stated)),
        (0.02, _both(narrow, kept_round)),
        (0.015, _both(all_but_one, kept)),
        (0.005, _both(passed, kept_round)),
        (0.12, data),
        (0.06, one_exception),
        (0.04, several_exceptions),
        (0.03, _both(main_branches, data)),
        (0.015, _both(data, passed)),
        (0.005, _both(data, kept_round)),
        (0.06, fine),
        (0.006, _both(main_branches, fine)),
    ]


def _data_vetoes(vocabulary: Vocabulary) -> Family:
    """People more often think of a whole branch, or of a kind that most people mind."""
    tree = vocabulary.data
    worry = usual_worries(tree, "data")
    weights = {}
    for term in broadest_terms(tree):
        parent = tree[term]
        if parent is None:
            prominence = 5.0
        elif worry[term] >= worry[parent] and len(tree.below(parent)) <= 3:
            prominence = 6.0  # such as the precise location, within location
        else:
            prominence = 1.0
        weights[Veto(data=term)] = prominence * worry[term]
    return weights


def _data_with_exceptions(data: Family, vocabulary: Vocabulary) -> tuple[Family, Family]:
    """Vetoes of data that exempt one purpose which needs it, and those that exempt two or three."""
    one_exception, several_exceptions = {}, {}
    needs = _purposes_that_need(vocabulary)
    for veto, weight in data.items():
        needing = needs.get(veto.data or "", {})
        for purpose, need in needing.items():
            share = need / sum(needing.values())
            one_exception[veto._replace(except_purposes=(purpose,))] = weight * share

        likeliest = sorted(needing, key=needing.__getitem__, reverse=True)[:MAX_EXCEPTIONS]
        sets = {
            tuple(sorted(purposes)): math.prod(needing[one] for one in purposes) ** (1 / size)
            for size in (2, 3)
            for purposes in combinations(likeliest, size)
            if not any(vocabulary.purposes.overlap(*pair) for pair in combinations(purposes, 2))
        }
        for exceptions, need in sets.items():
            share = need / sum(sets.values())
            several_exceptions[veto._replace(except_purposes=exceptions)] = weight * share
    return one_exception, several_exceptions


def _purposes_that_need(vocabulary: Vocabulary) -> dict[str, dict[str, float]]:
    """For each kind of data, how good a claim each purpose has to it, going by the scenarios."""
    needs: dict[str, dict[str, float]] = defaultdict(dict)
    nameable = set(broadest_terms(vocabulary.purposes))
    worry = usual_worries(vocabulary.purposes, "purposes")
    for scenario in scenarios(vocabulary):
        terms = Counter(above for term in scenario.data for above in vocabulary.data.path(term))
        for purpose in scenario.purposes:
            path = vocabulary.purposes.path(purpose)
            for term, count in terms.items():
                claim = count / len(scenario.data) / worry[purpose] / len(scenario.purposes)
                for exception in path:
                    if exception in nameable:
                        needs[term][exception] = needs[term].get(exception, 0) + claim
    return needs


def _flattened(family: Family) -> Family:
    """People set conditions on harmless purposes too, so the weights differ less."""
    return {veto: weight**0.3 for veto, weight in family.items()}


def _both(first: Family, second: Family) -> Family:
    """Every veto of the first family, combined with every veto of the second.

    The two families must set different parts of a veto.
    """
    unset = Veto()
    combined = {}
    for other, other_weight in second.items():
        place = [n for n, part in enumerate(other) if part != unset[n]]
        for one, weight in first.items():
            parts = list(one)
            for n in place:
                parts[n] = other[n]
            combined[Veto._make(parts)] = weight * other_weight
    return combined
