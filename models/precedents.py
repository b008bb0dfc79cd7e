"""What a model may not accept on a guess, however sure it is."""

from collections.abc import Iterable, Set

from ..policies import LEVELS, Answer, Policy, Vocabulary

# A wrong accept would cost most here.
SENSITIVE = (
    "health", "genetic_data", "financial", "precise_location", "biometrics", "sensitive",
    "government_id", "password",
)  # fmt: skip


def sensitive_kinds(data: Set[str] | None, vocabulary: Vocabulary) -> list[str]:
    """The kinds of sensitive data that equal one of these terms, or lie above or below one."""
    paths = [vocabulary.data.path(term) for term in data or ()]
    within = {term for path in paths for term in path}
    return [
        kind
        for kind in SENSITIVE
        if kind in within or not set(vocabulary.data.path(kind)).isdisjoint(data or ())
    ]


class Precedents:
    """The kinds of sensitive data, and the finest readings, that a person has said yes to.

    A model accepts no policy that goes beyond them. If a policy does, so does every worse one.
    """

    def __init__(self, answers: Iterable[tuple[Policy, Answer]], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        agreed = [policy for policy, answer in answers if answer == "yes"]
        data = {term for policy in agreed for term in policy.data or ()}
        tree = vocabulary.data
        self._without_precedent = {
            kind: {*tree.path(kind), *tree.below(kind)}
            for kind in SENSITIVE
            if kind in tree and kind not in sensitive_kinds(data, vocabulary)
        }
        self._terms = frozenset[str]().union(*self._without_precedent.values())
        self._readings = {(p.level, p.reward) for p in agreed if vocabulary.has_readings(p)}

    def finest_level(self, reward: float = 0) -> int:
        """The finest level that got a yes for at most this reward, or else one past the last."""
        levels = (level for level, paid in self._readings if paid <= reward)
        return min(levels, default=LEVELS[-1] + 1)

    @property
    def missing_kinds(self) -> list[str]:
        """The kinds of sensitive data that no yes had."""
        return list(self._without_precedent)

    def cover(self, policy: Policy) -> bool:
        """Whether a model may accept the policy."""
        return self._terms.isdisjoint(policy.data or ()) and not self.too_fine(policy)

    def too_fine(self, policy: Policy) -> bool:
        has_readings = self._vocabulary.has_readings(policy)
        return has_readings and policy.level < self.finest_level(policy.reward)

    def new_kinds(self, policy: Policy) -> list[str]:
        """The policy's kinds of sensitive data that no yes had."""
        kinds = self._without_precedent.items()
        return [kind for kind, terms in kinds if not terms.isdisjoint(policy.data or ())]
