"""Today's verdicts for every purpose and kind of data, on one set of terms."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

from ...common.caching import cached_while_alive
from ...policies import LEVELS, Policy, Tree, Vocabulary
from ..deciding.judge import Judge, Verdict

# These bound the work for a large vocabulary. The built-in one fits whole.
MAX_BRANCHES, MAX_LEAVES = 20, 12

PoliciesByCell = dict[tuple[str, str], list[Policy]]


@dataclass(frozen=True)
class VerdictMap:
    """A cell counts the verdicts for each narrowest purpose and kind of data in two branches."""

    purposes: list[str]
    data: list[str]
    cells: dict[tuple[str, str], Counter[Verdict]]


def verdict_map(judge: Judge, retention_days: float, third_party: bool) -> VerdictMap:
    """Each policy is from an unknown service, and takes the coarsest readings."""
    terms, kept = (retention_days, third_party), _last_policies(judge.vocabulary)
    policies = kept.get(terms)
    if policies is None:
        policies = _policies(judge.vocabulary, *terms)
        kept.clear()
        kept[terms] = policies
    rulings, _ = judge.rule([policy for cell in policies.values() for policy in cell])
    verdicts = (ruling.verdict for ruling in rulings)
    cells = {place: Counter(next(verdicts) for _ in cell) for place, cell in policies.items()}
    purposes = dict.fromkeys(purpose for purpose, _ in cells)
    return VerdictMap(list(purposes), list(dict.fromkeys(kind for _, kind in cells)), cells)


@cached_while_alive
def _last_policies(vocabulary: Vocabulary) -> dict[tuple[float, bool], PoliciesByCell]:
    """Making the policies takes as long as deciding them, so the last ones are kept."""
    return {}


def _policies(vocabulary: Vocabulary, days: float, third_party: bool) -> PoliciesByCell:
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
