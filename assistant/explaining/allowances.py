"""The preferences that a person's yeses suggest, within the rules that explain their noes."""

import math
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from ...models.base import YES
from ...models.precedents import Precedents
from ...policies import LEVELS, Policy, Preference, Vocabulary, satisfies
from ...policies.matching import ceiling, limits_purpose, restates
from ...policies.order import longest
from ..deciding.answers import Answered
from ..deciding.judge import Judge
from .refusals import Refusal, few_slips

LEAST_CHANCE = 0.6  # of a yes, to each of the policies that a preference is tried on
MOST_EXCEPTIONS = 6  # With more, the preference names the data that it allows.


@dataclass(frozen=True)
class Allowance:
    preference: Preference
    supporting: Sequence[Answered]  # the yeses within it
    against: Sequence[Answered]  # the noes and maybes within it


def allowances(judge: Judge, refusals: Sequence[Refusal]) -> list[Allowance]:
    """One for each branch of purposes where that holds, and otherwise for its narrower purposes."""
    finder = _Finder(judge, refusals)
    return [one for top in judge.vocabulary.purposes.children() for one in finder.within(top)]


def harshest_policy(preference: Preference, vocabulary: Vocabulary) -> Policy:
    """The policy that asks for all that a preference allows. Any other within it asks for less."""
    most = ceiling(preference, vocabulary)
    allowed = most.data or frozenset()
    whole = {term for term in allowed if allowed.issuperset(vocabulary.data.below(term))}
    data = broadest(whole, vocabulary)
    return Policy("", preference.purpose, data, most.days, most.third_party, level=most.level)


def broadest(terms: Set[str], vocabulary: Vocabulary) -> set[str]:
    """The terms that lie within none of the others."""
    return {term for term in terms if terms.isdisjoint(vocabulary.data.path(term)[1:])}


class _Finder:
    def __init__(self, judge: Judge, refusals: Sequence[Refusal]) -> None:
        self._judge, self._refusals, self._vocabulary = judge, refusals, judge.vocabulary
        self._yeses = [one.policy for one in judge.answers.all if one.answer == "yes"]
        tree = self._vocabulary.data
        self._branches = [top for top in tree.children() if self._vocabulary.is_clear(top)]
        explored = {tree.path(term)[-1] for policy in self._yeses for term in policy.data or ()}
        self._untried = {top for top in self._branches if top not in explored}

    def within(self, purpose: str) -> Iterator[Allowance]:
        purposes = self._vocabulary.purposes
        yeses = [policy for policy in self._yeses if purposes.covers(purpose, policy.purpose)]
        if not yeses or not self._vocabulary.is_clear(purpose):
            return
        widest, children = self._widest(purpose), purposes.children(purpose)
        asked = {term for policy in yeses for term in purposes.path(policy.purpose)}
        # One rule does for the branch, unless it would hold back a purpose that got a yes.
        alike = all(
            self._widest(child) == replace(widest, purpose=child)
            for child in children
            if widest and child in asked
        )
        if widest and alike:
            allowance = self._tried(self._without_doubtful_data(widest))
            if allowance is None and len(yeses) > 1:
                allowance = self._tried(self._no_more_than(yeses, widest))
            if allowance:
                yield allowance
                return
        for child in children:
            yield from self.within(child)

    def _widest(self, purpose: str) -> Preference | None:
        """All that no refusal or hard limit objects to, as far as the branch's yeses have gone."""
        vocabulary, purposes = self._vocabulary, self._vocabulary.purposes
        branch = purposes.path(purpose)[-1]
        yeses = [policy for policy in self._yeses if purposes.covers(branch, policy.purpose)]
        kept = [policy.retention_days or 0 for policy in yeses]
        third_party = any(policy.third_party for policy in yeses)
        most_days = []
        # A rule outlasts the model's doubts, so a yes for another purpose is no precedent here.
        precedents = Precedents([(policy, "yes") for policy in yeses], vocabulary)
        level = precedents.finest_level()
        excepted = {*self._untried, *precedents.missing_kinds}
        limits = [
            limit
            for limit in self._judge.limits
            if not limit.service and limits_purpose(limit, purpose, vocabulary)
        ]
        for refusal in self._refusals:
            if not refusal.is_for(purpose, vocabulary):
                continue
            if refusal.veto.finer_than:
                level = max(level, refusal.veto.finer_than)
            elif refusal.limit is None:
                return None
            elif refusal.is_about_no_end:
                kept = [days for days in kept if math.isfinite(days)] or [0]
            else:
                limits.append(refusal.limit)
        for limit in limits:
            if limit.data:
                excepted.add(limit.data)
            elif limit.retention_days is not None:
                most_days.append(limit.retention_days)
            elif limit.third_party:
                third_party = False
            else:
                return None
        days = min(most_days, default=max(kept))
        finest = level if level in LEVELS and vocabulary.readings else None
        return self._preference(purpose, excepted, days, third_party, finest)

    def _preference(
        self, purpose: str, excepted: set[str], days: float, third_party: bool, level: int | None
    ) -> Preference | None:
        """It names either the data that it allows or the data that it does not."""
        children = self._vocabulary.data.children
        wholly = (top for top in self._branches if excepted.issuperset(children(top) or [top]))
        excepted = broadest({*excepted, *wholly}, self._vocabulary)
        data = None
        if len(excepted) > MOST_EXCEPTIONS:
            data = {top for top in self._branches if top not in excepted}
            excepted.difference_update(self._branches)
        if data == set():
            return None
        return Preference(purpose, data, days, third_party, None, level, excepted)

    def _without_doubtful_data(self, widest: Preference) -> Preference | None:
        """Leave out each branch of data for which the model does not expect a yes."""
        vocabulary = self._vocabulary
        harshest = harshest_policy(widest, vocabulary)
        allowed = frozenset(harshest.data or ())
        parts = {top: allowed.intersection(vocabulary.data.below(top)) for top in self._branches}
        trials = {top: replace(harshest, data=part) for top, part in parts.items() if part}
        chances = self._judge.model.chances(list(trials.values()))[:, YES]
        likely = {top for top, yes in zip(trials, chances, strict=True) if yes >= LEAST_CHANCE}
        excepted = {*widest.except_data, *(top for top in self._branches if top not in likely)}
        terms = longest(widest.retention_days), widest.third_party, widest.level
        return self._preference(widest.purpose, excepted, *terms)

    def _no_more_than(self, yeses: Sequence[Policy], widest: Preference) -> Preference | None:
        """For a person whom rules describe badly: only the data and terms of these yeses."""
        within = [policy for policy in yeses if satisfies(policy, widest, self._vocabulary)]
        data = {term for policy in within for term in policy.data or ()}
        if not data:
            return None
        return replace(
            widest,
            data=broadest(data, self._vocabulary),
            except_data=frozenset(),
            retention_days=max(policy.retention_days or 0 for policy in within),
            third_party=any(policy.third_party for policy in within),
            level=widest.level if self._vocabulary.levels_count(data) else None,
        )

    def _tried(self, preference: Preference | None) -> Allowance | None:
        """The preference with its evidence, if the answers and the model bear it out."""
        judge, vocabulary = self._judge, self._vocabulary
        if preference is None:
            return None
        if any(restates(preference, stated, vocabulary) for stated in judge.preferences):
            return None
        within = [one for one in judge.answers.all if satisfies(one.policy, preference, vocabulary)]
        supporting = [one for one in within if one.answer == "yes"]
        against = [one for one in within if one.answer != "yes"]
        if not supporting or not few_slips(supporting, against):
            return None

        # It is tried for every purpose within it, on its worst terms, with the data of its yeses.
        harshest = harshest_policy(preference, vocabulary)
        agreed = {term for one in supporting for term in one.policy.data or ()}
        purposes = vocabulary.purposes.below(preference.purpose)
        trials = [replace(harshest, purpose=purpose, data=agreed) for purpose in purposes]
        if judge.model.chances(trials)[:, YES].min() < LEAST_CHANCE:
            return None
        return Allowance(preference, supporting, against)
