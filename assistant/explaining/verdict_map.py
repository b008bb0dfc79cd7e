"""Today's verdicts for every purpose and kind of data, on one set of terms."""

from collections import Counter
from dataclasses import dataclass

from ...policies import LEVELS, Policy, Tree, Vocabulary
from ..deciding.judge import Judge, Verdict

# These bound the work for a large vocabulary. The built-in one fits whole.
MAX_BRANCHES, MAX_LEAVES = 20, 12


@dataclass(frozen=True)
class VerdictMap:
    """A cell counts the verdicts for each narrowest purpose and kind of data in two branches."""

    purposes: list[str]
    data: list[str]
    cells: dict[tuple[str, str], Counter[Verdict]]


def verdict_map(judge: Judge, retention_days: float, third_party: bool) -> VerdictMap:
    """Each policy is from an unknown service, and takes the coarsest readings."""
    vocabulary = judge.vocabulary
    purposes, data = _leaves(vocabulary.purposes, vocabulary), _leaves(vocabulary.data, vocabulary)
    places = [(row, column) for row in purposes for column in data]
    policies = {
        (row, column): [
            Policy("A new service", purpose, {kind}, retention_days, third_party, level=LEVELS[-1])
            for purpose in purposes[row]
            for kind in data[column]
        ]
        for row, column in places
    }
    rulings, _ = judge.rule([policy for cell in policies.values() for policy in cell])
    verdicts = (ruling.verdict for ruling in rulings)
    cells = {place: Counter(next(verdicts) for _ in cell) for place, cell in policies.items()}
    return VerdictMap(list(purposes), list(data), cells)


def _leaves(tree: Tree, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """The narrowest terms in each branch."""
    tops = [top for top in tree.children() if vocabulary.is_clear(top)][:MAX_BRANCHES]
    return {
        top: [term for term in tree.below(top) if len(tree.below(term)) == 1][:MAX_LEAVES]
        for top in tops
    }
