"""What answers say about a policy: those given for its service, and the noes and maybes of all."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...policies import Answer, Policy, Preference, Vocabulary
from ...policies.matching import ceiling
from ...policies.order import Demand, demand, no_worse, offers_no_more
from .answers import Answered, Reach

MAX_REMEMBERED = 256  # pairs of a service's answers and a purpose


class Coverage(NamedTuple):
    """What the answers for a policy's own service say about it."""

    decides: Answered | None = None  # the latest yes or no that covers it
    stops_accept: Answered | None = None  # a no or a maybe that came after any such yes
    stops_reject: Answered | None = None  # a maybe to something at least as bad


NOT_COVERED = Coverage()


class _Relevant(NamedTuple):
    """An answer, as it bears on the policies of one purpose."""

    answered: Answered
    counts_as: Answer  # a later maybe can turn a no into a maybe
    demand: Demand
    covers_purpose: bool  # False: it is for a narrower purpose, which this one includes


class StandingAnswers:
    """The answers that count, oldest first, indexed for deciding."""

    def __init__(self, answers: Sequence[Answered], vocabulary: Vocabulary) -> None:
        self.all, self._vocabulary = answers, vocabulary
        self._reach = Reach(answers)
        self._demands = [demand(one.policy, vocabulary) for one in answers]
        self._relevant: dict[tuple[tuple[int, ...], str], list[_Relevant]] = {}
        self._objections: dict[str, list[int]] = {}
        self._not_taken_back = self._find_not_taken_back()

    def for_service(self, policy: Policy) -> list[Answered]:
        return [self.all[position] for position in self._reach.positions(policy)]

    def has_answer(self, policy: Policy) -> bool:
        """Whether the person answered these very terms for this service."""
        return any(one.policy.has_terms_of(policy) for one in self.for_service(policy))

    def coverage(self, policy: Policy) -> Coverage:
        positions = self._reach.positions(policy)
        if not positions:
            return NOT_COVERED
        asked = demand(policy, self._vocabulary)
        stops_accept = stops_reject = None
        for one, counts_as, limit, covers_purpose in self._newest_first(positions, policy.purpose):
            if counts_as == "yes":
                if limit.at_least(asked) and no_worse(policy, one.policy, self._vocabulary):
                    return Coverage(one, stops_accept, stops_reject)
                continue
            if counts_as == "no" and covers_purpose and _refuses(one.policy, limit, policy, asked):
                return Coverage(one)
            if stops_accept is None and asked.may_be_at_least(limit):
                stops_accept = one
            is_first_maybe = counts_as == "maybe" and stops_reject is None
            if is_first_maybe and no_worse(policy, one.policy, self._vocabulary):
                stops_reject = one
        return Coverage(None, stops_accept, stops_reject)

    def objection(self, purpose: str, asked: Demand) -> Answered | None:
        """The latest no or maybe, for any service, to something that asked for no more."""
        for position in self._objections_to(purpose):
            if asked.may_be_at_least(self._demands[position]):
                return self.all[position]
        return None

    def blocking(self, preference: Preference) -> list[Answered]:
        """The noes and maybes that keep a preference from accepting something within it."""
        most = ceiling(preference, self._vocabulary)
        found = []
        for position in self._objections_to(preference.purpose):
            refused = self._demands[position]
            if refused.data is None and preference.allows_any_data:
                refused = refused._replace(data=most.data)
            if most.at_least(refused):
                found.append(self.all[position])
        return found

    def _newest_first(self, positions: tuple[int, ...], purpose: str) -> list[_Relevant]:
        """A service's answers that bear on a purpose."""
        known = self._relevant.get((positions, purpose))
        if known is not None:
            return known
        purposes, relevant = self._vocabulary.purposes, []
        later_maybes: list[tuple[Policy, Demand]] = []
        for position in reversed(positions):
            one, asked = self.all[position], self._demands[position]
            if purposes.covers(one.policy.purpose, purpose):
                counts_as = one.answer
                if counts_as == "maybe":
                    later_maybes.append((one.policy, asked))
                elif counts_as == "no" and any(
                    _refuses(one.policy, asked, *maybe) for maybe in later_maybes
                ):
                    counts_as = "maybe"
                relevant.append(_Relevant(one, counts_as, asked, True))
            elif one.answer != "yes" and purposes.covers(purpose, one.policy.purpose):
                relevant.append(_Relevant(one, one.answer, asked, False))
        if len(self._relevant) < MAX_REMEMBERED:
            self._relevant[positions, purpose] = relevant
        return relevant

    def _objections_to(self, purpose: str) -> list[int]:
        """The positions of the noes and maybes for overlapping purposes, newest first."""
        found = self._objections.get(purpose)
        if found is None:
            overlap = self._vocabulary.purposes.overlap
            found = [
                position
                for position in self._not_taken_back
                if overlap(purpose, self.all[position].policy.purpose)
            ]
            self._objections[purpose] = found
        return found

    def _find_not_taken_back(self) -> list[int]:
        """A yes takes back an earlier no or maybe to terms that it covers.

        That lifts the objection only for other services. For its own, `coverage` still finds it.
        """
        later_yeses: dict[str, list[Policy]] = defaultdict(list)
        kept = []
        for position in reversed(range(len(self.all))):
            policy = self.all[position].policy
            if self.all[position].answer == "yes":
                later_yeses[policy.purpose].append(policy)
                continue
            purposes = self._vocabulary.purposes.path(policy.purpose)
            yeses = (yes for purpose in purposes for yes in later_yeses[purpose])
            if not any(no_worse(policy, yes, self._vocabulary) for yes in yeses):
                kept.append(position)
        return kept


def _refuses(refused: Policy, limit: Demand, policy: Policy, asked: Demand) -> bool:
    """Whether a no to `refused` covers `policy`. A higher reward or another context is new."""
    return asked.at_least(limit) and offers_no_more(policy, refused)
