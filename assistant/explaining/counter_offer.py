"""The least that a service would have to give up to be accepted, of what it could give up."""

from collections.abc import Generator, Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from ...datasets.needs import Needs, needs_of
from ...models.base import YES
from ...policies import LEVELS, Policy, Vocabulary
from ...policies.order import longest
from ...policies.preference import Rule
from ..deciding.answers import Service
from ..deciding.judge import Judge, Ruling

RETENTIONS = (7, 14, 30, 60, 90, 180, 270, 365, 730, 1095, 1825, 3650)
MAX_DATA = 100  # A longer list of data types gets no counter-offer.
SIDE_BY_SIDE = 1000  # searches at a time, which bounds the memory that they take


class Terms(NamedTuple):
    """What an offer may change. The purpose stays, since it is what the service is for."""

    data: frozenset[str]
    retention_days: float | None
    third_party: bool | None
    level: int


class Outcome(NamedTuple):
    is_fine: bool
    chance: float  # of a yes; worked out only for a single kind of data that is fine


@dataclass(eq=False)
class _Template:
    """A policy to put terms into, and how the terms that were put into it have fared."""

    policy: Policy
    outcomes: dict[Terms, Outcome] = field(default_factory=dict)


class _Problem(NamedTuple):
    """All that a search depends on. Many of a vendor list's policies pose the same one."""

    template: _Template
    asked: Terms
    needs: Needs
    has_readings: bool


# A search yields terms to try, is sent how each of them fared, and returns its offer.
Search = Generator[list[Terms], list[Outcome], Terms | None]


def counter_offers(judge: Judge, policies: Sequence[Policy]) -> list[Policy | None]:
    """For each policy, the accepted one that keeps most of its data and then changes least."""
    trials = _Trials(judge)
    problems = {
        place: _problem_of(policy, trials, judge.vocabulary)
        for place, policy in enumerate(policies)
        if policy.data and len(policy.data) <= MAX_DATA
    }
    distinct = list(dict.fromkeys(problems.values()))
    solutions: dict[_Problem, Terms] = {}
    for start in range(0, len(distinct), SIDE_BY_SIDE):
        solutions |= _search_side_by_side(judge, trials, distinct[start : start + SIDE_BY_SIDE])
    offers = {
        place: replace(policies[place], **solutions[problem]._asdict())
        for place, problem in problems.items()
        if problem in solutions
    }
    # Trials are shared between services, so each offer is decided once more as its own service's.
    rulings, _ = judge.rule(list(offers.values()))
    sound = {place for place, ruling in zip(offers, rulings, strict=True) if _is_fine(ruling)}
    return [offers[place] if place in sound else None for place in range(len(policies))]


def _problem_of(policy: Policy, trials: "_Trials", vocabulary: Vocabulary) -> _Problem:
    data = frozenset(policy.data or ())
    return _Problem(
        template=trials.template_for(policy),
        asked=Terms(data, policy.retention_days, policy.third_party, policy.level),
        needs=needs_of(policy, vocabulary),
        has_readings=vocabulary.has_readings(policy),
    )


def _search_side_by_side(
    judge: Judge, trials: "_Trials", problems: Sequence[_Problem]
) -> dict[_Problem, Terms]:
    """Each round tries what all the searches ask for, in one call of the model."""
    searches = [_search(judge, problem) for problem in problems]
    wanted = dict(enumerate(map(next, searches)))
    solutions = {}
    while wanted:
        outcomes = trials.run([(problems[place].template, each) for place, each in wanted.items()])
        for place, outcome in zip(list(wanted), outcomes, strict=True):
            try:
                wanted[place] = searches[place].send(outcome)
            except StopIteration as end:
                del wanted[place]
                if end.value:
                    solutions[problems[place]] = end.value
    return solutions


def _search(judge: Judge, problem: _Problem) -> Search:
    asked, needs = problem.asked, problem.needs
    retentions = [asked.retention_days, *_shorter_retentions(judge, asked, needs)]
    recipients = [asked.third_party]
    if asked.third_party is not False and not needs.third_parties:
        recipients.append(False)
    levels = LEVELS[asked.level - 1 :] if problem.has_readings else [asked.level]

    # Data that is not accepted on the mildest terms is accepted on none.
    other_terms = retentions[-1], recipients[-1], levels[-1]
    mildest = Terms(asked.data, *other_terms)
    [outcome] = yield [mildest]
    if not outcome.is_fine:
        kinds = sorted(asked.data)
        outcomes = yield [Terms(frozenset([kind]), *other_terms) for kind in kinds]
        ranked = sorted(zip(outcomes, kinds, strict=True), reverse=True)
        kept = [kind for outcome, kind in ranked if outcome.is_fine]
        while True:
            if not needs.is_met_by(kept):
                return None
            mildest = Terms(frozenset(kept), *other_terms)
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


def _shorter_retentions(judge: Judge, asked: Terms, needs: Needs) -> list[float]:
    """Round ones and those in the person's rules, the longest first."""
    stated = [rule.retention_days for rule in judge.preferences]
    stated += [rule.retention_days for rule in judge.limits]
    known, most = {*RETENTIONS, *map(longest, stated)}, longest(asked.retention_days)
    return sorted((days for days in known if needs.days <= days < most), reverse=True)


class _Trials:
    """Decides terms, and remembers the outcome. Services without rules or answers share theirs."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        rules: list[Rule] = [*judge.preferences, *judge.limits]
        self._rules_name_services = any(rule.service for rule in rules)
        self._templates: dict[Hashable, _Template] = {}

    def template_for(self, policy: Policy) -> _Template:
        """Policies share a template if their verdicts can differ only through their terms."""
        is_known = self._rules_name_services or self._judge.answers.for_service(policy)
        service = Service.of(policy) if is_known else None
        key = service, policy.purpose, frozenset(policy.context.items()), policy.reward
        if key not in self._templates:
            self._templates[key] = _Template(policy if is_known else policy.anonymous())
        return self._templates[key]

    def run(self, wanted: Sequence[tuple[_Template, list[Terms]]]) -> list[list[Outcome]]:
        untried = dict.fromkeys(
            (template, terms)
            for template, each in wanted
            for terms in each
            if terms not in template.outcomes
        )
        if untried:
            self._decide(list(untried))
        return [[template.outcomes[terms] for terms in each] for template, each in wanted]

    def _decide(self, trials: Sequence[tuple[_Template, Terms]]) -> None:
        policies = [replace(template.policy, **terms._asdict()) for template, terms in trials]
        rulings, chances = self._judge.rule(policies)
        fine = [_is_fine(ruling) for ruling in rulings]
        is_single = [len(terms.data) == 1 for _, terms in trials]
        singles = [row for row in range(len(trials)) if fine[row] and is_single[row]]
        yes = dict(zip(singles, chances.rows(singles)[:, YES].tolist(), strict=True))
        for row, (template, terms) in enumerate(trials):
            template.outcomes[terms] = Outcome(fine[row], yes.get(row, 0))


def _is_fine(ruling: Ruling) -> bool:
    return ruling.verdict == "accept" or ruling.rule == "unconfirmed"
