"""Join what a policy's sentences say into policies, each with its quotes.

A sentence that names both data and a purpose gives a policy as it stands. Most policies list their
data in one place and their purposes in another. A purpose without data is then assumed to use all
the data that the text names, except what the text rules out for that purpose.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..details import Details
from ..policy import NO_PURPOSE, Policy
from ..vocabulary import Vocabulary
from .quoting import clearest_first, quote_of
from .statement import Statement

ASSUMED_LINK = (
    "The policy names this data in one place and this use in another, so the link is assumed."
)
ASSUMED_RETENTION = "The policy gives this time in another place, so it is assumed to hold here."
QUOTES_FOR_A_PURPOSE = 3
OPEN_ENDED = re.compile(
    r"(?i)\b(?:[as][so] long as|longer than (?:is )?(?:necessary|needed)|until you|"
    r"(?:period|time|duration) (?:\w+ ){0,3}(?:necessary|needed|required))\b"
)
ALL_DATA = re.compile(r"(?i)\b(?:(?:your|personal|all|the|this) (?:data|information)|keep it)\b")


class _Use(NamedTuple):
    """What the sentences that are joined into one policy have in common."""

    purpose: str
    third_party: bool | None
    retention_days: float | None
    is_assumed: bool


@dataclass
class _Evidence:
    data: set[str] = field(default_factory=set)
    statements: list[Statement] = field(default_factory=list)


def join_statements(text: str, statements: Sequence[Statement]) -> list[Policy]:
    """Unconfirmed policies without a service. Those that one sentence states come first."""
    joiner = _Joiner(text, statements)
    uses = sorted(joiner.uses().items(), key=lambda entry: entry[0].is_assumed)
    return list(dict.fromkeys(joiner.policy(use, evidence) for use, evidence in uses))


def is_about_collecting(statement: Statement) -> bool:
    """Whether it speaks of having data at all, and not of one way to handle it."""
    return not (statement.purposes or statement.third_party) and statement.retention_days is None


class _Joiner:
    def __init__(self, text: str, statements: Sequence[Statement]) -> None:
        self.text = text
        self.vocabulary = Vocabulary.built_in()
        self.denials = [one for one in statements if one.denied]
        self.practices = self._narrowed(
            clearest_first(text, (one for one in statements if not one.denied))
        )
        self.timed = self._timed_statements()
        self.naming: dict[str, Statement] = {}  # the clearest sentence for each type of data
        for statement in self.practices:
            for term in statement.data:
                self.naming.setdefault(term, statement)
        self.never_shared = self._blanket_denial_of_sharing()

    def uses(self) -> dict[_Use, _Evidence]:
        uses: dict[_Use, _Evidence] = defaultdict(_Evidence)
        for statement in self.practices:
            purposes = sorted(statement.purposes) or [NO_PURPOSE] * bool(statement.third_party)
            for purpose in purposes:
                is_assumed = not statement.data and bool(self.naming)
                use = _Use(purpose, statement.third_party, statement.retention_days, is_assumed)
                uses[use].data |= statement.data
                uses[use].statements.append(statement)
        for use, evidence in uses.items():
            if use.is_assumed:
                evidence.data = self.naming.keys() - self._ruled_out(use)
        used = {term for evidence in uses.values() for term in evidence.data}
        for statement in self.practices:  # No data goes unmentioned for want of a purpose.
            if statement.data - used:
                use = _Use(NO_PURPOSE, statement.third_party, statement.retention_days, False)
                uses[use].data |= statement.data - used
                uses[use].statements.append(statement)
        return uses

    def policy(self, use: _Use, evidence: _Evidence) -> Policy:
        quoted = evidence.statements[:QUOTES_FOR_A_PURPOSE]
        for term in sorted(evidence.data):
            if not any(term in statement.data for statement in quoted):
                stating = (one for one in evidence.statements if term in one.data)
                quoted.append(next(stating, self.naming[term]))
        remarks = [ASSUMED_LINK] if use.is_assumed else []
        days, third_party = use.retention_days, use.third_party
        if days is None and (timed := self._longest_retention(use.purpose, evidence.data)):
            days = timed.retention_days
            quoted.append(timed)
            remarks.append(ASSUMED_RETENTION)
        if third_party is None and self.never_shared:
            third_party = False
            quoted.append(self.never_shared)
        details = Details(
            quotes=tuple(quote_of(self.text, statement) for statement in dict.fromkeys(quoted)),
            confidence=round(evidence.statements[0].confidence, 2),
            remarks=tuple(remarks),
            assumed=use.is_assumed,
        )
        return Policy(
            "", use.purpose, evidence.data, days, third_party, unconfirmed=True, details=details
        )

    def _narrowed(self, practices: list[Statement]) -> list[Statement]:
        """Beside "we never collect your precise location", "location" means the rough one."""
        tree = self.vocabulary.data
        denied = {term for one in self.denials if is_about_collecting(one) for term in one.data}
        denied -= {term for one in practices for term in one.data}
        rest = {
            parent: frozenset(tree.children(parent)) - denied
            for parent in map(tree.get, denied)
            if parent
        }
        return [
            replace(one, data=frozenset().union(*(rest.get(term) or {term} for term in one.data)))
            for one in practices
        ]

    def _timed_statements(self) -> list[Statement]:
        """Those whose time may hold for other sentences too.

        A time that names no data is often for something narrow, such as backups. It counts only if
        it speaks of the person's data, and the policy nowhere leaves the time open.
        """
        is_open_ended = OPEN_ENDED.search(self.text) is not None
        return [
            one
            for one in self.practices
            if one.retention_days is not None
            and (one.data or (not is_open_ended and ALL_DATA.search(self.text, one.start, one.end)))
        ]

    def _ruled_out(self, use: _Use) -> Iterator[str]:
        """The data that a denial keeps from a use, as "We never sell your location" does."""
        for denial in self.denials:
            if denial.purposes:
                applies = not denial.purposes.isdisjoint(self.vocabulary.purposes.path(use.purpose))
            else:
                applies = bool(denial.third_party)
            if applies and (use.third_party or not denial.third_party):
                for term in denial.data:
                    yield from self.vocabulary.data.below(term)

    def _blanket_denial_of_sharing(self) -> Statement | None:
        """ "We share your data with no one", if no other sentence admits any sharing."""
        if any(statement.third_party for statement in self.practices):
            return None
        blanket = (one for one in self.denials if not (one.purposes or one.data))
        return next((one for one in blanket if one.third_party), None)

    def _longest_retention(self, purpose: str, data: Set[str]) -> Statement | None:
        """The longest time that may hold for a use, if the text gives one for all of its data."""
        purposes, tree = self.vocabulary.purposes, self.vocabulary.data
        covered: set[str | None] = set()  # None stands for any data.
        candidates = []
        for statement in self.timed:
            if not statement.purposes or not statement.purposes.isdisjoint(purposes.path(purpose)):
                covered |= statement.data or {None}
            is_for_it = any(purposes.overlap(purpose, other) for other in statement.purposes)
            is_about_it = any(tree.overlap(one, other) for one in statement.data for other in data)
            if is_about_it or (not statement.data and (is_for_it or not statement.purposes)):
                candidates.append(statement)
        each_is_timed = bool(data) and all(covered.intersection(tree.path(term)) for term in data)
        if None not in covered and not each_is_timed:
            return None
        return max(candidates, key=lambda statement: statement.retention_days or 0)
