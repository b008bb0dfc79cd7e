"""The five rules that turn a policy into a verdict. The first that applies wins."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from ...models import Caution, Model
from ...models.precedents import Precedents
from ...policies import Answer, HardLimit, Policy, Preference, Vocabulary, breaks, satisfies
from ...policies.order import demand
from .answers import Answered
from .coverage import NOT_COVERED, Coverage, StandingAnswers
from .limits import LimitIndex

Verdict = Literal["accept", "ask", "reject"]
RuleName = Literal["hard_limit", "answer", "preference", "model", "unsure", "unconfirmed"]
VERDICTS: tuple[Verdict, ...] = ("accept", "ask", "reject")  # from best to worst
MIN_ANSWERS = 10  # before this many, the model decides nothing


class Ruling(NamedTuple):
    verdict: Verdict
    rule: RuleName
    answer: Answered | None = None  # that decided, or that stopped an accept or a reject
    preference: Preference | None = None  # that decided


BY_LIMIT = Ruling("reject", "hard_limit")
MODEL_ACCEPTS, MODEL_REJECTS = Ruling("accept", "model"), Ruling("reject", "model")
UNSURE = Ruling("ask", "unsure")
UNCONFIRMED = Ruling("ask", "unconfirmed")  # it would be accepted, if the person confirmed it


class Chances:
    """The model's chances for a batch of policies. A row is worked out when it is first needed."""

    def __init__(self, model: Model, policies: Sequence[Policy]) -> None:
        self._model, self._policies = model, policies
        self._table = np.empty((len(policies), 3))
        self._known = np.zeros(len(policies), bool)

    def rows(self, positions: Sequence[int] | np.ndarray) -> np.ndarray:
        wanted = np.asarray(positions, int)
        missing = wanted[~self._known[wanted]]
        if len(missing):
            self._table[missing] = self._model.chances([self._policies[n] for n in missing])
            self._known[missing] = True
        return self._table[wanted]

    def row(self, position: int) -> np.ndarray:
        """Whoever reads one row tends to read them all, and one batch is much faster."""
        if not self._known[position]:
            self.rows(np.arange(len(self._policies)))
        return self._table[position]


class Judge:
    """All that is known of a person at one moment. A new answer makes a new judge."""

    def __init__(
        self,
        preferences: Sequence[Preference],
        limits: Sequence[HardLimit],
        vocabulary: Vocabulary,
        caution: Caution,
        model: Model,
        answers: Sequence[Answered],
    ) -> None:
        """`answers` are the standing ones, oldest first, and `model` is fitted to them."""
        self.preferences, self.limits, self.vocabulary = preferences, limits, vocabulary
        self.caution, self.model = caution, model
        self.answers = StandingAnswers(answers, vocabulary)
        self.precedents = Precedents(self.training_answers, vocabulary)
        self._limits = LimitIndex(limits, vocabulary)
        self._preferences: dict[str, list[Preference]] = {}  # by purpose

    @property
    def training_answers(self) -> list[tuple[Policy, Answer]]:
        """One for each question, however many services it stood for."""
        return [(one.policy, one.answer) for one in self.answers.all]

    def rule(self, policies: Sequence[Policy]) -> tuple[list[Ruling], Chances]:
        """Each policy's verdict with the rule that gave it, and the model's chances."""
        chances = Chances(self.model, policies)
        rulings = [UNSURE] * len(policies)
        left: dict[int, Coverage] = {}  # to the model
        for position, policy in enumerate(policies):
            found = self._by_the_person(policy)
            if isinstance(found, Ruling):
                rulings[position] = found
            else:
                left[position] = found
        sure_yeses, sure_noes = self._sure(chances, list(left))
        for position, sure_yes, sure_no in zip(left, sure_yeses, sure_noes, strict=True):
            rulings[position] = self._by_the_model(
                policies[position], left[position], sure_yes, sure_no
            )
        for position, policy in enumerate(policies):
            if policy.unconfirmed and rulings[position].verdict == "accept":
                rulings[position] = UNCONFIRMED
        return rulings, chances

    def broken_limits(self, policy: Policy) -> list[HardLimit]:
        limits = self._limits.for_policy(policy)
        return [limit for limit in limits if breaks(policy, limit, self.vocabulary)]

    def preferences_for(self, purpose: str) -> list[Preference]:
        if purpose not in self._preferences:
            broader = self.vocabulary.purposes.path(purpose)
            self._preferences[purpose] = [one for one in self.preferences if one.purpose in broader]
        return self._preferences[purpose]

    def is_left_to_the_model(self, policy: Policy) -> bool:
        """Whether none of the person's rules and answers decides the policy."""
        return not isinstance(self._by_the_person(policy), Ruling)

    def lets_a_preference_accept(self, policy: Policy) -> bool:
        """Whether an open policy would be accepted if it satisfied a preference."""
        coverage = self.answers.coverage(policy)
        return not (
            policy.unconfirmed
            or coverage.stops_accept
            or self._may_hide_limited_data(policy)
            or self.objection(policy)
        )

    def objection(self, policy: Policy) -> Answered | None:
        """A standing no or maybe that keeps a preference or the model from accepting a policy."""
        return self.answers.objection(policy.purpose, demand(policy, self.vocabulary))

    def _by_the_person(self, policy: Policy) -> Ruling | Coverage:
        """Rules 1 to 3. If none applies, what the service's answers leave the model free to do."""
        if self.limits and self.broken_limits(policy):
            return BY_LIMIT
        coverage, preferences = self.answers.coverage(policy), self.preferences_for(policy.purpose)
        if coverage is NOT_COVERED and not preferences:  # as for most policies of a vendor list
            return coverage
        if coverage.decides and coverage.decides.answer == "no":
            return Ruling("reject", "answer", coverage.decides)
        if coverage.stops_accept and (coverage.decides or coverage.stops_reject):
            return Ruling("ask", "answer", coverage.stops_accept)
        if coverage.decides:
            return Ruling("accept", "answer", coverage.decides)
        if coverage.stops_accept or self._may_hide_limited_data(policy):
            return coverage
        for preference in preferences:
            if satisfies(policy, preference, self.vocabulary):
                if objection := self.objection(policy):
                    return coverage._replace(stops_accept=objection)
                return Ruling("accept", "preference", preference=preference)
        return coverage

    def _by_the_model(
        self, policy: Policy, coverage: Coverage, sure_yes: bool, sure_no: bool
    ) -> Ruling:
        """Rules 4 and 5."""
        stopped_by = coverage.stops_accept
        if sure_no and coverage.stops_reject:
            stopped_by = coverage.stops_reject
        elif sure_no and (
            not self.vocabulary.unknown(policy) or self._known_part_is_rejected(policy)
        ):
            return MODEL_REJECTS
        elif sure_yes and not stopped_by and not self.vocabulary.unknown(policy):
            stopped_by = self.objection(policy)
            if stopped_by is None and self.precedents.cover(policy):
                return MODEL_ACCEPTS
        return Ruling("ask", "unsure", stopped_by) if stopped_by else UNSURE

    def _sure(self, chances: Chances, positions: list[int]) -> tuple[list[bool], list[bool]]:
        """Whether the model is sure of a yes, and whether of a no, for each of these policies."""
        answers = len(self.answers.all)
        if answers < MIN_ANSWERS or not positions:
            return [False] * len(positions), [False] * len(positions)
        accept, reject = self.caution.verdicts(chances.rows(positions), answers)
        return accept.tolist(), reject.tolist()

    def _known_part_is_rejected(self, policy: Policy) -> bool:
        """Adding an unknown data type to a rejected policy must not turn it into a question."""
        known = {term for term in policy.data or () if self.vocabulary.is_clear(term)}
        if not known or known == policy.data:
            return False
        [ruling], _ = self.rule([replace(policy, data=known)])
        return ruling.verdict == "reject"

    def _may_hide_limited_data(self, policy: Policy) -> bool:
        return policy.data is None and any(one.data for one in self._limits.for_policy(policy))
