"""Why a policy got its verdict, in plain words.

Each reason names a rule or an earlier answer, and fits after "it". The model only chooses which
true things to say: every count and every request in a reason comes from the stored answers.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ...common.words import count, listing
from ...policies import ANSWERS, Answer, Policy, Preference
from ...policies.matching import is_for, nearest, satisfies
from ...policies.order import Demand, demand, no_worse
from ...policies.policy import NO_PURPOSE
from ...policies.wording import limit_words, preference_words
from ..deciding.answers import Answered
from ..deciding.judge import MIN_ANSWERS, Judge, Ruling
from .phrases import objection_words, request_words
from .refusals import Refusal, refusals

MOST_REFUSALS = 2  # in the reasons for one policy
UNSETTLED = "is not settled by your answers so far"


class Explainer:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self._vocabulary = judge.vocabulary
        self._refusals_for: dict[tuple[str, Answer], list[Refusal]] = {}
        self._requests: dict[Answered, str] = {}

    @cached_property
    def refusals(self) -> list[Refusal]:
        return refusals(self.judge)

    def reasons(self, policy: Policy, ruling: Ruling) -> list[str]:
        judge, vocabulary = self.judge, self._vocabulary
        if ruling.rule == "hard_limit":
            limits = [limit_words(limit, vocabulary) for limit in judge.broken_limits(policy)]
            return [f"breaks your hard limit: {limit}" for limit in limits]
        if ruling.rule == "unconfirmed":
            return ["nothing that I found goes against your rules"]
        if ruling.answer:
            return [self._compared(policy, ruling.answer)]
        if ruling.preference:
            words = preference_words(ruling.preference, vocabulary)
            return [f"stays within your preference: {words}"]
        if ruling.verdict == "accept":
            return self._nearest(policy, "yes") or ["fits what other people say yes to"]
        if ruling.verdict == "reject":
            found = self._objections(policy, "no") or self._nearest(policy, "no")
            return found or ["is like what other people refuse"]
        return self._why_open(policy)

    def _why_open(self, policy: Policy) -> list[str]:
        judge = self.judge
        if unknown := list(self._unknown(policy)):
            return unknown
        if objection := judge.objection(policy):
            return [self._compared(policy, objection)]
        if (missing := MIN_ANSWERS - len(judge.answers.all)) > 0:
            return [f"Leeway needs {count(missing, 'more answer')} before it decides for you"]
        found = self._objections(policy, "no") or self._objections(policy, "maybe")
        found += self._without_precedent(policy)
        if found:
            return found
        branch = self._vocabulary.purposes.path(policy.purpose)[-1]
        if any(self._by_purpose.get((branch, said)) for said in ANSWERS):
            near = (self._nearest(policy, said, same_branch=True) for said in ANSWERS)
            return [UNSETTLED, *(reason for reasons in near for reason in reasons)]
        if exceeded := self._exceeded_preference(policy):
            return [f"goes beyond your preference: {preference_words(exceeded, self._vocabulary)}"]
        return [f"is for {self._vocabulary.label(branch)}, which you have not been asked about"]

    def _exceeded_preference(self, policy: Policy) -> Preference | None:
        """The nearest preference for the policy's service and purpose, if it asks for more."""
        vocabulary = self._vocabulary
        own = [one for one in self.judge.preferences_for(policy.purpose) if is_for(one, policy)]
        if any(satisfies(policy, one, vocabulary) for one in own):
            return None
        return nearest(policy, own, vocabulary)

    def _objections(self, policy: Policy, answer: Answer) -> list[str]:
        """The believed rules that apply, and the latest answer behind the first of them."""
        key, vocabulary = (policy.purpose, answer), self._vocabulary
        if key not in self._refusals_for:
            alike = (one for one in self.refusals if one.answer == answer)
            self._refusals_for[key] = [one for one in alike if one.is_for(key[0], vocabulary)]
        fitting = (one for one in self._refusals_for[key] if one.applies(policy, vocabulary))
        applying = list(islice(fitting, MOST_REFUSALS))
        found = [
            f"{objection_words(one, policy, self._vocabulary)}; you said {answer} to "
            f"{len(one.supporting)} of {count(one.total, 'such request')}"
            for one in applying
        ]
        if applying:
            found.append(self._cite("has that in common with", applying[0].supporting[-1]))
        return found

    def _without_precedent(self, policy: Policy) -> Iterator[str]:
        precedents = self.judge.precedents
        if kinds := precedents.new_kinds(policy):
            labels = listing([self._vocabulary.label(kind) for kind in kinds])
            yield f"takes in your {labels}, to which you have not yet said yes"
        if precedents.too_fine(policy):
            none = "none so detailed"
            if precedents.finest_level(math.inf) <= policy.level:
                none += " for so little pay"
            yield f"wants readings at level {policy.level}; you have said yes to {none}"

    def _nearest(self, policy: Policy, answer: Answer, same_branch: bool = False) -> list[str]:
        """Cites the request with this answer whose purpose is nearest, then whose terms are."""
        purposes = [*self._vocabulary.purposes.path(policy.purpose), *([] if same_branch else [""])]
        asked = demand(policy, self._vocabulary)
        for purpose in purposes:
            if candidates := self._by_purpose.get((purpose, answer)):
                closest, _ = max(candidates, key=lambda pair: _likeness(asked, pair[1], answer))
                return [self._compared(policy, closest)]
        return []

    def _compared(self, policy: Policy, answered: Answered) -> str:
        """How a policy stands to an earlier request."""
        earlier, vocabulary = answered.policy, self._vocabulary
        if earlier.has_terms_of(policy) and answered in self.judge.answers.for_service(policy):
            return f"you answered {answered.answer} to this policy"
        asked, before = demand(policy, vocabulary), demand(earlier, vocabulary)
        if not vocabulary.purposes.overlap(policy.purpose, earlier.purpose):
            return self._cite(self._resemblance(policy, earlier, asked, before), answered)
        if answered.answer != "yes" and asked.may_be_at_least(before):
            is_silent = None in (policy.data, policy.retention_days, policy.third_party)
            return self._cite(
                "may ask as much as" if is_silent else "asks at least as much as", answered
            )
        if before.at_least(asked) and no_worse(policy, earlier, vocabulary):
            return self._cite("asks no more than", answered)
        return self._cite(self._resemblance(policy, earlier, asked, before), answered)

    def _resemblance(self, policy: Policy, earlier: Policy, asked: Demand, before: Demand) -> str:
        path = self._vocabulary.purposes.path
        same_branch = path(policy.purpose)[-1] == path(earlier.purpose)[-1]
        if asked.data and before.data and not asked.data.isdisjoint(before.data):
            return "is like" if same_branch else "asks for some of the same data as"
        return "has a purpose like that of" if same_branch else "comes nearest to"

    def _cite(self, relation: str, answered: Answered) -> str:
        if answered not in self._requests:
            self._requests[answered] = request_words(answered.policy, self._vocabulary)
        return (
            f"{relation} a request to which you said {answered.answer}: {self._requests[answered]}"
        )

    def _unknown(self, policy: Policy) -> Iterator[str]:
        vocabulary = self._vocabulary
        if policy.purpose == NO_PURPOSE:
            yield "does not say what it wants the data for"
        elif policy.purpose not in vocabulary.purposes or policy.purpose in vocabulary.vague:
            yield f"has a purpose that Leeway cannot judge: {vocabulary.label(policy.purpose)}"
        if policy.data is None:
            yield "does not say which data it wants"
        elif strange := sorted(term for term in policy.data if not vocabulary.is_clear(term)):
            labels = listing([vocabulary.label(term) for term in strange])
            yield f"asks for data that Leeway cannot judge: {labels}"

    @cached_property
    def _by_purpose(self) -> dict[tuple[str, Answer], list[tuple[Answered, Demand]]]:
        """The answers under each purpose that covers theirs, and under "", newest first."""
        index = defaultdict(list)
        for one in reversed(self.judge.answers.all):
            asked = demand(one.policy, self._vocabulary)
            for purpose in (*self._vocabulary.purposes.path(one.policy.purpose), ""):
                index[purpose, one.answer].append((one, asked))
        return dict(index)


def _likeness(asked: Demand, earlier: Demand, answer: Answer) -> float:
    """How nearly a yes covers these terms, or these terms reach a no or a maybe. At most 3."""
    more, less = (earlier, asked) if answer == "yes" else (asked, earlier)
    shared = len(more.data & less.data) / len(less.data) if more.data and less.data else 0
    return shared + (more.days >= less.days) + (more.third_party >= less.third_party)
