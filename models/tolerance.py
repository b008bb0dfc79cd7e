"""The tolerance model: the additive model and the rule model, weighed by their evidence."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..policies import Answer, Policy, Preference, Vocabulary, as_bad_as
from .additive.ep import one_thread
from .additive.features import Features
from .additive.samples import AdditivePosterior
from .base import NO, YES, Model
from .batch import PolicyBatch, batches
from .population import MAX_ANSWERS, Population
from .rules.posterior import BelievedVeto, RulePosterior

RULES_LOG_ODDS = -1.5  # the prior log odds that a person goes by rules
# People repeat themselves when the same terms come up again, whether or not they go by rules. The
# sharper rule model gains about this much log evidence from each repeat, and it is taken off again.
REPEAT_CREDIT = 0.4
NEGLIGIBLE = 0.02  # With less weight than this, the rule model is left out, which saves its time.

# Answers that fit a few rules say little of a rule that no veto expresses. So the additive model,
# in which anything may matter, keeps at least this weight divided by the number of answers.
RESERVE = 7
CLEAR_LOG_ODDS = 10  # Beyond this evidence for rules the reserve shrinks, down to half.

ACCEPT_STAKE = 4  # how much more the doubt about a likely yes counts in choosing a question

Component = tuple[float, AdditivePosterior | RulePosterior]


class Tolerance(Model):
    """Averages over fixed posterior samples, so a worse policy never has a better chance."""

    def __init__(
        self, preferences: Sequence[Preference], vocabulary: Vocabulary, population: Population
    ) -> None:
        self._features, self._prior = Features(preferences, vocabulary), population.prior
        self._vocabulary = vocabulary
        self._components: list[Component] = []

    @one_thread
    def fit(self, answers: Sequence[tuple[Policy, Answer]]) -> None:
        training_answers = not_taken_back(answers[-MAX_ANSWERS:], self._vocabulary)
        additive = AdditivePosterior(self._features, self._prior, training_answers)
        self._rules = RulePosterior(training_answers, self._vocabulary)
        log_odds = RULES_LOG_ODDS + self._rules.log_evidence - additive.log_evidence
        log_odds -= REPEAT_CREDIT * _repeats(training_answers)
        self._rule_chance = (1 + math.tanh(log_odds / 2)) / 2  # the logistic function
        weight = min(self._rule_chance, 1 - _reserve(len(training_answers), log_odds))
        if weight < NEGLIGIBLE:
            self._components = [(1, additive)]
        else:
            self._components = [(1 - weight, additive), (weight, self._rules)]

    def chances(self, policies: Sequence[Policy]) -> np.ndarray:
        # A single policy needs neither batches nor a limit on threads, and both would slow it.
        if len(policies) == 1:
            return self._chances(PolicyBatch(policies))
        return self._chances_in_batches(policies)

    @one_thread
    def _chances_in_batches(self, policies: Sequence[Policy]) -> np.ndarray:
        return np.concatenate([np.empty((0, 3)), *map(self._chances, batches(policies))])

    def _chances(self, batch: PolicyBatch) -> np.ndarray:
        (weight, posterior), *others = self._fitted()
        chances = weight * posterior.chances(batch)
        for weight, posterior in others:
            chances += weight * posterior.chances(batch)
        return chances

    @one_thread
    def usefulness(self, policies: Sequence[Policy], counts: np.ndarray) -> np.ndarray:
        """How much of the uncertainty about all the policies each one's answer would remove."""
        usefulness = np.zeros(len(policies))
        # The models are scored apart. Otherwise the best question would always be one on which
        # they differ, although the reserve keeps its answer from settling that.
        for weight, posterior in self._fitted():
            chances = np.hstack([posterior.sample_chances(batch) for batch in batches(policies)])
            usefulness += weight**2 * expected_variance_reduction(chances, counts)
        return usefulness

    def rule_chance(self) -> float:
        """The chance that the person goes by rules, rather than by adding up costs."""
        self._fitted()
        return self._rule_chance

    def believed_vetoes(self) -> list[BelievedVeto]:
        """The vetoes that best explain the answers, the likeliest first."""
        self._fitted()
        return self._rules.believed_vetoes()

    def _fitted(self) -> list[Component]:
        if not self._components:
            self.fit([])
        return self._components


def expected_variance_reduction(chances: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """`chances` is answers by policies by samples; `counts` says how much each policy matters.

    An answer moves another policy's chances by their covariance over the samples. The squares of
    those moves, summed over all policies, need only one matrix of samples by samples.
    """
    samples = chances.shape[2]
    mean = chances.mean(axis=2)
    deviations = chances - mean[..., None]
    # Doubt about a policy that would be accepted matters most, since a wrong accept costs most.
    importance = counts * (1 + ACCEPT_STAKE * mean[YES] ** 4)
    stakes = deviations[[YES, NO]] * np.sqrt(importance, dtype="f4")[:, None]
    stakes = stakes.reshape(-1, samples)
    moves = np.einsum("aps,aps->ap", deviations @ (stakes.T @ stakes), deviations)
    return (moves / mean).sum(axis=0) / samples**2


def _reserve(answers: int, log_odds: float) -> float:
    """The least weight that the additive model keeps. It is never more than a half."""
    reserve = RESERVE / max(answers, 2 * RESERVE)
    if log_odds > CLEAR_LOG_ODDS:
        reserve *= max(CLEAR_LOG_ODDS / log_odds, 0.5)
    return reserve


def _repeats(answers: Sequence[tuple[Policy, Answer]]) -> int:
    """How many answers repeat an earlier one, given to terms that no veto can tell apart."""
    distinct = {
        (policy.purpose, policy.data, policy.retention_days, policy.third_party, policy.level, said)
        for policy, said in answers
    }
    return len(answers) - len(distinct)


def not_taken_back(
    answers: Sequence[tuple[Policy, Answer]], vocabulary: Vocabulary
) -> list[tuple[Policy, Answer]]:
    """The answers, without those that a later one for the same service and purpose contradicts."""
    later: dict[object, list[tuple[Policy, Answer]]] = defaultdict(list)
    kept = []
    for policy, answer in reversed(answers):
        alike = later[policy.purpose, policy.service.casefold(), frozenset(policy.context.items())]
        if not any(_contradicts(other, (policy, answer), vocabulary) for other in alike):
            alike.append((policy, answer))
            kept.append((policy, answer))
    return kept[::-1]


def _contradicts(
    one: tuple[Policy, Answer], other: tuple[Policy, Answer], vocabulary: Vocabulary
) -> bool:
    """Whether one is a no, and the other is a yes to a policy that is at least as bad."""
    (first, first_answer), (second, second_answer) = one, other
    if (first_answer, second_answer) == ("yes", "no"):
        return as_bad_as(first, second, vocabulary)
    if (first_answer, second_answer) == ("no", "yes"):
        return as_bad_as(second, first, vocabulary)
    return False
