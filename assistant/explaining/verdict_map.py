"""Today's verdicts for every purpose and kind of data, on one set of terms."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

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
    policies = _policies(judge.vocabulary, retention_days, third_party)
    rulings, _ = judge.rule([policy for cell in policies.values() for policy in cell])
    verdicts = (ruling.verdict for ruling in rulings)
    cells = {place: Counter(next(verdicts) for _ in cell) for place, cell in policies.items()}
    purposes = dict.fromkeys(purpose for purpose, _ in cells)
    return VerdictMap(list(purposes), list(dict.fromkeys(kind for _, kind in cells)), cells)


@lru_cache(maxsize=2)
def _policies(
    vocabulary: Vocabulary, days: float, third_party: bool
) -> dict[tuple[str, str], list[Policy]]:
    """The made-up policies in each cell."""
    rows, columns = _leaves(vocabulary.purposes, vocabulary), _leaves(vocabulary.data, vocabulary)
    return {
        (row, column): [
            Policy("A new service", purpose, {kind}, days, third_party, level=LEVELS[-1])
            for purpose, kind in product(rows[row], columns[column])
        ]
        for row, column in product(rows, columns)
    }


def _leaves(tree: Tree, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """The narrowest terms in each branch."""
    tops = [top for top in tree.children() if vocabulary.is_clear(top)][:MAX_BRANCHES]
    return {
        top: [term for term in tree.below(top) if len(tree.below(term)) == 1][:MAX_LEAVES]
        for top in tops
    }
