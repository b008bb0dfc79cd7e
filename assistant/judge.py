"""The five rules that turn a policy into a verdict. The first that applies wins."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from ..models import Caution, Model
from ..policies import (
    Answer,
    HardLimit,
    Policy,
    Preference,
    Vocabulary,
    as_bad_as,
    breaks,
    satisfies,
)

Verdict = Literal["accept", "ask", "reject"]
Rule = Literal["hard_limit", "answer", "preference", "model", "unsure"]
VERDICTS: tuple[Verdict, ...] = ("accept", "ask", "reject")  # from best to worst
STANDS: dict[Answer, Verdict] = {"yes": "accept", "maybe": "ask", "no": "reject"}
MIN_ANSWERS = 10  # before this many, the model decides nothing


@dataclass(frozen=True, eq=False)
class Judge:
    """All that is known of a person at one moment. A new answer makes a new judge."""

    preferences: Sequence[Preference]
    limits: Sequence[HardLimit]
    vocabulary: Vocabulary
    caution: Caution
    model: Model  # fitted to the lessons
    lessons: Sequence[tuple[Policy, Answer]]  # one for each question, oldest first
    answers: Mapping[Policy, Answer]  # one for each policy that a question stood for

    def rule(self, policies: Sequence[Policy]) -> tuple[list[tuple[Verdict, Rule]], np.ndarray]:
        """Each policy's verdict with the rule that gave it, and the model's chances."""
        chances = self.model.chances(policies) if policies else np.empty((0, 3))
        accept, reject = self.caution.verdicts(chances, len(self.lessons))
        return list(map(self._rule, policies, accept.tolist(), reject.tolist())), chances

    def _rule(self, policy: Policy, sure_yes: bool, sure_no: bool) -> tuple[Verdict, Rule]:
        if self.limits and self.broken_limits(policy):
            return "reject", "hard_limit"
        if policy.data in self._answered_data and (answer := self.answers.get(policy)):
            return STANDS[answer], "answer"
        if policy.purpose in self._preferences_for and self.preference_met(policy):
            return "accept", "preference"
        if not (sure_yes or sure_no):
            return "ask", "unsure"
        if len(self.lessons) >= MIN_ANSWERS and not self.vocabulary.unknown(policy):
            if sure_no:
                return "reject", "model"
            if not self.milder_doubt(policy):
                return "accept", "model"
        elif sure_no and self._refused_whatever_the_rest(policy):
            return "reject", "model"
        return "ask", "unsure"

    def broken_limits(self, policy: Policy) -> list[HardLimit]:
        return [limit for limit in self.limits if breaks(policy, limit, self.vocabulary)]

    def preference_met(self, policy: Policy) -> Preference | None:
        """A preference that the policy satisfies, unless they refused or doubt one no worse."""
        for preference, allowed in self._preferences_for.get(policy.purpose, ()):
            if allowed.issuperset(policy.data or ()) and satisfies(
                policy, preference, self.vocabulary
            ):
                refusals = self._refusals.get(policy.purpose, ())
                if policy.level > 1 and not preference.level:  # then coarser is no excuse
                    policy = replace(policy, level=1)
                refused = any(as_bad_as(policy, other, self.vocabulary) for other in refusals)
                return None if refused or self.milder_doubt(policy) else preference
        return None

    def milder_doubt(self, policy: Policy) -> Policy | None:
        """A policy no worse than this one to which the person did not say yes."""
        doubts = self._doubts.get(policy.purpose, ())
        return next((other for other in doubts if self._outdoes(policy, other)), None)

    def _outdoes(self, policy: Policy, other: Policy) -> bool:
        return policy.context == other.context and as_bad_as(policy, other, self.vocabulary)

    def _refused_whatever_the_rest(self, policy: Policy) -> bool:
        """An unknown data type must not lift a policy that its known ones already sink."""
        known = {term for term in policy.data or () if self.vocabulary.is_clear(term)}
        if not known or known == policy.data:
            return False
        [(verdict, _)], _ = self.rule([replace(policy, data=known)])
        return verdict == "reject"

    @cached_property
    def _answered_data(self) -> set[object]:
        """Spares most policies the slower search among the answers."""
        return {policy.data for policy in self.answers}

    @cached_property
    def _preferences_for(self) -> dict[str, list[tuple[Preference, set[str]]]]:
        """Each preference with the data that it covers, which rules out most policies quickly."""
        index, below = defaultdict(list), self.vocabulary.data.below
        for preference in self.preferences:
            allowed = {
                narrow for term in preference.data or self.vocabulary.data for narrow in below(term)
            }
            for purpose in self.vocabulary.purposes.below(preference.purpose):
                index[purpose].append((preference, allowed))
        return index

    @cached_property
    def _refusals(self) -> dict[str, list[Policy]]:
        return self._by_purpose([policy for policy, answer in self.lessons if answer == "no"])

    @cached_property
    def _doubts(self) -> dict[str, list[Policy]]:
        """Noes and maybes, but for those that a later yes to something as bad took back."""
        doubts, later_yeses = [], defaultdict[str, list[Policy]](list)
        for policy, answer in reversed(self.lessons):
            broader = self.vocabulary.purposes.path(policy.purpose)
            if answer == "yes":
                later_yeses[policy.purpose].append(policy)
            elif not any(self._outdoes(yes, policy) for to in broader for yes in later_yeses[to]):
                doubts.append(policy)
        return self._by_purpose(doubts[::-1])

    def _by_purpose(self, policies: Sequence[Policy]) -> dict[str, list[Policy]]:
        """Each policy under every purpose that covers its own."""
        index = defaultdict(list)
        for policy in policies:
            for purpose in self.vocabulary.purposes.path(policy.purpose):
                index[purpose].append(policy)
        return index
