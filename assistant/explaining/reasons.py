"""Why a policy got its verdict, in plain words."""

from collections import Counter
from collections.abc import Iterator, Set
from functools import cache, cached_property
from math import inf

from ...common.words import count, listing
from ...policies import Policy, no_worse
from ...policies.wording import (
    LEVEL_WORDS,
    data_words,
    duration,
    limit_words,
    preference_words,
    recipient_words,
    retention_words,
)
from ..deciding.answers import Answered
from ..deciding.judge import MIN_ANSWERS, Judge, Ruling
from .profile import RETENTIONS, Profile, profile_of

Concern = tuple[float, str]  # how far a part lowers the chance of yes from the mildest of its kind
NEVER = ", to which you have not yet said yes"
NAMED = 2  # data types in one reason
MOST_CONCERNS = 3
SLIGHT = 0.25  # a concern that weighs less than this share of the heaviest goes unsaid


class Explainer:
    """The model says which parts weigh most; the person's own answers are the evidence."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self._words = judge.vocabulary
        self._accepted = [policy for policy, answer in judge.training_answers if answer == "yes"]
        # Thousands of policies share a few hundred parts.
        self._purpose, self._data = cache(self._weigh_purpose), cache(self._weigh_data)
        self._retention = cache(self._weigh_retention)

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.judge)

    def reasons(self, policy: Policy, ruling: Ruling) -> list[str]:
        judge = self.judge
        if ruling.rule == "hard_limit":
            limits = [limit_words(limit, self._words) for limit in judge.broken_limits(policy)]
            return [f"breaks your hard limit: {limit}" for limit in limits]
        if ruling.rule == "unconfirmed":
            return ["nothing that I found goes against your rules"]
        if ruling.answer:
            return [self._cite(ruling.answer, policy)]
        if ruling.preference:
            words = preference_words(ruling.preference, self._words)
            return [f"stays within your preference: {words}"]
        if ruling.verdict == "accept":
            return [self._likeness(policy)]
        if ruling.verdict == "reject":
            return self.concerns(policy) or ["is like requests that you have refused"]
        if unknown := list(self._unknown(policy)):
            return unknown
        if (missing := MIN_ANSWERS - len(judge.answers.all)) > 0:
            return [f"Leeway needs {count(missing, 'more answer')} before it decides for you"]
        return ["your answers so far do not settle it", *self.concerns(policy)]

    def concerns(self, policy: Policy) -> list[str]:
        """The parts of a policy that count most against it."""
        profile, data, passed = self.profile, policy.data or frozenset(), policy.third_party
        weighed = [
            self._purpose(policy.purpose),
            self._data(data),
            self._retention(policy.retention_days, data if len(data) <= NAMED else None),
            (profile.third_party[False] - profile.third_party[passed], recipient_words(passed)),
        ]
        if profile.levels and self._words.has_readings(policy):
            cost = profile.levels[5] - profile.levels[policy.level]
            weighed.append((cost, f"wants {LEVEL_WORDS[policy.level]}"))
        weighed.sort(reverse=True)
        return [text for cost, text in weighed[:MOST_CONCERNS] if cost > SLIGHT * weighed[0][0]]

    def _cite(self, answered: Answered, policy: Policy) -> str:
        """How a policy stands to the answer that decided it."""
        earlier, answer = answered.policy, answered.answer
        is_own = answered in self.judge.answers.for_service(policy)
        if is_own and earlier.anonymous() == policy.anonymous():
            return f"you answered {answer} to this policy"
        if no_worse(policy, earlier, self._words) and (is_own or answer == "yes"):
            relation = "asks no more than"
        else:
            relation = "asks at least as much as" if policy.data else "may ask as much as"
        data, purpose = data_words(earlier.data, self._words), self._words.label(earlier.purpose)
        terms = f"{data} for {purpose}, kept {retention_words(earlier.retention_days)}"
        return f"{relation} a request to which you said {answer}: {terms}"

    def _weigh_purpose(self, purpose: str) -> Concern:
        chances = self.profile.purposes
        text = f"is for {self._words.label(purpose)}{'' if self._accepted_for[purpose] else NEVER}"
        return max(chances.values()) - chances.get(purpose, 1), text

    def _weigh_data(self, data: Set[str]) -> Concern:
        chances = self.profile.data
        worst = sorted(data, key=lambda term: (chances.get(term, 1), term))[:NAMED]
        many = f"{len(data)} data types, such as " if len(data) > NAMED else ""
        text = f"asks for {many}{data_words(set(worst), self._words)}"
        never = NEVER if self._accepted_data.isdisjoint(worst) else ""
        return max(chances.values()) - min(
            (chances.get(t, 1) for t in worst), default=1
        ), text + never

    def _weigh_retention(self, days: float | None, data: Set[str] | None) -> Concern:
        chances, longest = self.profile.retention, self._longest_accepted
        step = days if days is None else next(step for step in RETENTIONS if step >= days)
        what = data_words(data, self._words) if data else "your data"
        text = f"keeps {what} {retention_words(days)}"
        if (
            longest is not None
            and longest < (days or 0)
            and duration(longest) != duration(days or 0)
        ):
            text += f"; you have accepted up to about {duration(longest)}"
        return chances[0] - chances[step], text

    def _likeness(self, policy: Policy) -> str:
        if number := self._accepted_for[policy.purpose]:
            label = self._words.label(policy.purpose)
            return f"fits your answers: you said yes to {count(number, 'request')} for {label}"
        return f"fits your answers, judging by the {len(self._accepted)} to which you said yes"

    def _unknown(self, policy: Policy) -> Iterator[str]:
        words = self._words
        if policy.purpose not in words.purposes or policy.purpose in words.vague:
            yield f"has a purpose that Leeway cannot judge: {words.label(policy.purpose)}"
        if policy.data is None:
            yield "does not say which data it wants"
        elif strange := sorted(t for t in policy.data if t not in words.data or t in words.vague):
            yield f"asks for data that Leeway cannot judge: {listing([*map(words.label, strange)])}"

    @cached_property
    def _accepted_for(self) -> Counter[str]:
        paths = (self._words.purposes.path(policy.purpose) for policy in self._accepted)
        return Counter(purpose for path in paths for purpose in path)

    @cached_property
    def _accepted_data(self) -> set[str]:
        terms = {term for policy in self._accepted for term in policy.data or ()}
        return {narrow for term in terms for narrow in self._words.data.below(term)}

    @cached_property
    def _longest_accepted(self) -> float | None:
        stated = [p.retention_days for p in self._accepted if p.retention_days is not None]
        return None if max(stated, default=inf) == inf else max(stated)
