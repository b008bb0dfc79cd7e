"""The least that a service would have to give up to be accepted, of what it could give up."""

from collections.abc import Generator, Hashable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ...datasets.needs import Needs, needs_of
from ...models.base import YES
from ...policies import LEVELS, Policy
from ...policies.order import longest
from ..deciding.judge import Judge, Ruling

RETENTIONS = (7, 14, 30, 60, 90, 180, 270, 365, 730, 1095, 1825, 3650)
MAX_DATA = 100  # A longer list of data types gets no counter-offer.


class Terms(NamedTuple):
    """What an offer may change. The purpose stays, since it is what the service is for."""

    data: frozenset[str]
    retention_days: float | None
    third_party: bool | None
    level: int


class Outcome(NamedTuple):
    is_fine: bool
    chance: float  # of a yes; worked out only for a single kind of data that is fine


# A search yields terms to try, is sent how each of them fared, and returns its offer.
Search = Generator[list[Terms], list[Outcome], Terms | None]


def counter_offers(judge: Judge, policies: Sequence[Policy]) -> list[Policy | None]:
    """For each policy, the accepted one that keeps most of its data and then changes least.

    The searches run side by side, so that each round takes one call of the model.
    """
    trials = _Trials(judge)
    searches = {
        place: _search(judge, policy)
        for place, policy in enumerate(policies)
        if policy.data and len(policy.data) <= MAX_DATA
    }
    wanted = {place: next(search) for place, search in searches.items()}
    offers: dict[int, Policy] = {}
    while wanted:
        outcomes = trials.run([(policies[place], terms) for place, terms in wanted.items()])
        for place, outcome in zip(list(wanted), outcomes, strict=True):
            try:
                wanted[place] = searches[place].send(outcome)
            except StopIteration as end:
                del wanted[place]
                if end.value:
                    offers[place] = replace(policies[place], **end.value._asdict())
    # Trials are shared between services, so each offer is decided once more as its own service's.
    rulings, _ = judge.rule(list(offers.values()))
    sound = {place for place, ruling in zip(offers, rulings, strict=True) if _is_fine(ruling)}
    return [offers[place] if place in sound else None for place in range(len(policies))]


def _search(judge: Judge, policy: Policy) -> Search:
    needs = needs_of(policy, judge.vocabulary)
    asked = Terms(
        frozenset(policy.data or ()), policy.retention_days, policy.third_party, policy.level
    )
    retentions = [asked.retention_days, *_shorter_retentions(judge, policy, needs)]
    recipients = [asked.third_party]
    if asked.third_party is not False and not needs.third_parties:
        recipients.append(False)
    levels = LEVELS[asked.level - 1 :] if judge.vocabulary.has_readings(policy) else [asked.level]

    # Data that is not accepted on the mildest terms is accepted on none.
    mildest = Terms(asked.data, retentions[-1], recipients[-1], levels[-1])
    [outcome] = yield [mildest]
    if not outcome.is_fine:
        kinds = sorted(asked.data)
        outcomes = yield [mildest._replace(data=frozenset([kind])) for kind in kinds]
        ranked = sorted(zip(outcomes, kinds, strict=True), reverse=True)
        kept = [kind for outcome, kind in ranked if outcome.is_fine]
        while True:
            if not needs.is_met_by(kept):
                return None
            mildest = mildest._replace(data=frozenset(kept))
            [outcome] = yield [mildest]
            if outcome.is_fine:
                break
            kept.pop()

    def changes(terms: Terms) -> int:
        return sum(new != old for new, old in zip(terms[1:], asked[1:], strict=True))

    options = (Terms(mildest.data, *rest) for rest in product(retentions, recipients, levels))
    for terms in sorted(options, key=changes):
        [outcome] = yield [terms]
        if outcome.is_fine:
            return None if terms == asked else terms
    return None


def _shorter_retentions(judge: Judge, policy: Policy, needs: Needs) -> list[float]:
    """Round ones and those in the person's rules, the longest first."""
    stated = [rule.retention_days for rule in judge.preferences]
    stated += [rule.retention_days for rule in judge.limits]
    known = {longest(days) for days in (*RETENTIONS, *stated)}
    possible = (days for days in known if needs.days <= days < longest(policy.retention_days))
    return sorted(possible, reverse=True)


class _Trials:
    """Decides terms, and remembers the outcome. Services without rules or answers share theirs."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._names_services = any(rule.service for rule in judge.preferences) or any(
            rule.service for rule in judge.limits
        )
        self._outcomes: dict[tuple[Hashable, Terms], Outcome] = {}
        self._settings: dict[int, tuple[Hashable, Policy]] = {}

    def run(self, wanted: Sequence[tuple[Policy, list[Terms]]]) -> list[list[Outcome]]:
        new: dict[tuple[Hashable, Terms], Policy] = {}
        for policy, each in wanted:
            key, base = self._setting(policy)
            for terms in each:
                if (key, terms) not in self._outcomes and (key, terms) not in new:
                    new[key, terms] = replace(base, **terms._asdict())
        rulings, chances = self._judge.rule(list(new.values()))
        fine = [_is_fine(ruling) for ruling in rulings]
        singles = [row for row, (_, terms) in enumerate(new) if fine[row] and len(terms.data) == 1]
        yes = dict(zip(singles, chances.rows(singles)[:, YES].tolist(), strict=True))
        for row, trial in enumerate(new):
            self._outcomes[trial] = Outcome(fine[row], yes.get(row, 0))
        return [
            [self._outcomes[self._setting(policy)[0], terms] for terms in each]
            for policy, each in wanted
        ]

    def _setting(self, policy: Policy) -> tuple[Hashable, Policy]:
        """All but the terms that a verdict depends on, and a policy to put terms into."""
        if id(policy) not in self._settings:
            is_known = self._names_services or self._judge.answers.for_service(policy)
            service = (policy.service, policy.source_id, policy.service_id) if is_known else None
            key = service, policy.purpose, frozenset(policy.context.items()), policy.reward
            self._settings[id(policy)] = key, policy if is_known else policy.anonymous()
        return self._settings[id(policy)]


def _is_fine(ruling: Ruling) -> bool:
    return ruling.verdict == "accept" or ruling.rule == "unconfirmed"
