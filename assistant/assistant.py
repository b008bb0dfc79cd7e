"""One person's assistant. It lives in memory and touches no file."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from statistics import fmean
from typing import Any, TypeVar

import numpy as np

from ..common.errors import LeewayError, at, quoted
from ..common.words import listing
from ..datasets.requests import synthetic_requests
from ..models import CAUTIONS, Population, check_model, make_model
from ..models.questions import next_question
from ..policies import LEVELS, Answer, HardLimit, Policy, Preference, Vocabulary
from ..policies.declaration import Declaration
from ..policies.matching import may_break
from ..policies.policy import as_answer
from ..policies.stated import require_exceptions, require_terms
from ..policies.wording import limit_words
from .deciding.answers import Answered, answered, standing
from .deciding.coverage import StandingAnswers
from .deciding.judge import Judge, Verdict
from .decision import Decision, overall
from .explaining.beliefs import Belief, beliefs
from .explaining.profile import Profile, profile_of
from .explaining.reasons import Explainer
from .explaining.verdict_map import VerdictMap, verdict_map
from .recommend import Offer, at_each_level, best_offer

QUESTIONS = 50  # how many a person is asked, unless they stop early
SAMPLE = 200  # made-up requests, on which the share that is settled is counted
SAMPLE_SEED = 2**31  # far from the seeds of the questions
Item = TypeVar("Item")


def _all_of(kind: type[Item], name: str, given: Iterable[Item]) -> tuple[Item, ...]:
    if isinstance(given, Iterable):
        items = tuple(given)
        if all(isinstance(item, kind) for item in items):
            return items
    raise LeewayError(f"{name} is a list of {kind.__name__}, not {quoted(given)}")


class Assistant:
    """Learns from answers, then decides policies. The same answers give the same decisions."""

    def __init__(
        self,
        preferences: Iterable[Preference] = (),
        *,
        limits: Iterable[HardLimit] = (),
        vocabulary: Vocabulary | None = None,
        population: Population | None = None,
        model: Any = "tolerance",
        caution: str = "balanced",
    ) -> None:
        check_model(model)
        if caution not in CAUTIONS:
            raise LeewayError(f"caution is {listing([*CAUTIONS], 'or')}, not {quoted(caution)}")
        self.preferences = _all_of(Preference, "preferences", preferences)
        self.limits = _all_of(HardLimit, "limits", limits)
        self.vocabulary = vocabulary or Vocabulary.built_in()
        self.population, self.model, self.caution = population, model, caution
        if not isinstance(self.vocabulary, Vocabulary):
            raise LeewayError("vocabulary is a Vocabulary; read a file with Vocabulary.load")
        if not isinstance(population, Population | None):
            raise LeewayError("population is a Population; read a file with Population.load")
        if population:
            population.require(self.vocabulary)
        for limit in self.limits:
            with at(f"the hard limit “{limit_words(limit, self.vocabulary)}”"):
                require_terms(limit, self.vocabulary)
        for preference in self.preferences:
            require_exceptions(preference, self.vocabulary)
        self._log: list[Answered] = []
        self._fitted: Explainer | None = None

    def __setattr__(self, name: str, value: object) -> None:
        """Changing a setting drops the fitted model, so that no decision uses the old setting."""
        vars(self).update({"_fitted": None, name: value})

    def __getstate__(self) -> dict[str, object]:
        """A pickle or a copy is fitted afresh from the answers."""
        return vars(self) | {"_fitted": None, "_log": list(self._log)}

    @property
    def answers(self) -> list[tuple[Policy, Answer]]:
        """What the person has answered, oldest first: one entry for each question."""
        fitted = self._fitted
        answers = fitted.judge.answers.all if fitted else standing(self._log)
        return [(one.policy, one.answer) for one in answers]

    def learn(self, policy: Policy, answer: str, group: Iterable[Policy] = ()) -> None:
        """Take an answer for the policy's service, in place of any earlier one to the same terms.

        With a `group` of policies, the answer is for their services. It teaches the model once.
        """
        self.replay([answered(policy, as_answer(answer), group)])

    def replay(self, answers: Iterable[Answered]) -> None:
        """Take answers that already say which services they are for, oldest first."""
        self._log.extend(answers)
        self._fitted = None

    def decide(self, policy: Policy) -> Decision:
        return self.decide_many([policy])[0]

    def decide_many(self, policies: Iterable[Policy]) -> list[Decision]:
        explainer, batch = self._explainer(), list(policies)
        rulings, chances = explainer.judge.rule(batch)
        return [
            Decision(batch[position], ruling, explainer, chances, position)
            for position, ruling in enumerate(rulings)
        ]

    def decide_again(
        self, policies: Sequence[Policy], verdicts: Iterable[Verdict]
    ) -> dict[int, Decision]:
        """The decisions that differ from the policies' earlier verdicts, by their positions."""
        explainer = self._explainer()
        rulings, chances = explainer.judge.rule(policies)
        return {
            position: Decision(policies[position], ruling, explainer, chances, position)
            for position, (ruling, earlier) in enumerate(zip(rulings, verdicts, strict=True))
            if ruling.verdict != earlier
        }

    def verdict_on(self, declaration: Declaration, decisions: Iterable[Decision]) -> Verdict:
        """The worst of a file's decisions.

        A service that collects nothing is accepted, unless a limit rules it out altogether.
        """
        if not declaration.collects_nothing:
            return overall(decision.verdict for decision in decisions)
        mildest = Policy(declaration.service, retention_days=0, third_party=False)
        return "reject" if self.broken_limits(mildest) else "accept"

    def next_question(self, candidates: Iterable[Policy] | None = None) -> Policy:
        """The policy whose answer teaches most, among the candidates or among generated ones."""
        judge = self._explainer().judge
        if candidates is None:
            answers = judge.training_answers
            return next_question(judge.model, answers, self.vocabulary, judge.is_left_to_the_model)
        offered = list(candidates)
        if not offered:
            raise LeewayError("there are no candidates to choose a question from")
        fresh = [policy for policy in offered if not judge.answers.has_answer(policy)] or offered
        allowed = [policy for policy in fresh if not judge.broken_limits(policy)] or fresh
        return allowed[self.rank(allowed)[0]]

    def rank(self, policies: Sequence[Policy], counts: Sequence[int] | None = None) -> list[int]:
        """The policies' positions, from the most useful question to the least.

        `counts` says how many waiting requests each policy stands for.
        """
        if not policies:
            return []
        weights = np.ones(len(policies)) if counts is None else np.array(counts)
        usefulness = self._explainer().judge.model.usefulness(policies, weights)
        return np.argsort(-usefulness.astype("f4"), kind="stable").tolist()

    def recommend(self, policy: Policy) -> Offer:
        """The most detailed, best-paid level at which the person would share for this request."""
        return self.recommend_many([policy])[0]

    def recommend_many(self, policies: Sequence[Policy]) -> list[Offer]:
        # All levels of all policies are decided in one batch, and then dealt back to each policy.
        decisions = iter(self.decide_many(chain.from_iterable(map(at_each_level, policies))))
        return [best_offer(policy, [*islice(decisions, len(LEVELS))]) for policy in policies]

    def profile(self) -> Profile:
        """The person's tolerance for each purpose, data type, retention and recipient."""
        return profile_of(self._explainer().judge)

    def beliefs(self, waiting: Iterable[Policy] = ()) -> list[Belief]:
        """The rules that the answers suggest, with how many waiting policies each settles."""
        explainer = self._explainer()
        return beliefs(explainer.judge, explainer.refusals, list(waiting))

    def verdict_map(self, retention_days: float = 90, third_party: bool = False) -> VerdictMap:
        """The verdicts for every purpose and kind of data, on these terms."""
        return verdict_map(self._explainer().judge, retention_days, third_party)

    def settled_share(self) -> float:
        """How sure it is: the share of varied requests that it would settle without asking."""
        requests = synthetic_requests(SAMPLE, SAMPLE_SEED, self.vocabulary)
        return fmean(decision.verdict != "ask" for decision in self.decide_many(requests))

    def blocking(self, *preferences: Preference) -> list[Answered]:
        """The earlier no and maybe answers that overrule a part of these preferences."""
        if self._fitted:
            answers = self._fitted.judge.answers
        else:  # This needs no model, so none is fitted.
            answers = StandingAnswers(standing(self._log), self.vocabulary)
        found = (one for preference in preferences for one in answers.blocking(preference))
        return list(dict.fromkeys(found))

    def broken_limits(self, policy: Policy) -> list[HardLimit]:
        return self._explainer().judge.broken_limits(policy)

    def limits_at_stake(self, policy: Policy) -> list[HardLimit]:
        """The limits that a policy breaks, or may break with what it hides or leaves vague."""
        return [limit for limit in self.limits if may_break(policy, limit, self.vocabulary)]

    def _explainer(self) -> Explainer:
        explainer = self._fitted
        if explainer is None:
            answers = standing(self._log)
            model = make_model(self.model, self.preferences, self.vocabulary, self.population)
            model.fit([(one.policy, one.answer) for one in answers])
            caution = CAUTIONS[self.caution]
            if self.population is None and not self.vocabulary.is_built_in:
                caution = caution.without_population()
            judge = Judge(self.preferences, self.limits, self.vocabulary, caution, model, answers)
            explainer = self._fitted = Explainer(judge)
        return explainer
