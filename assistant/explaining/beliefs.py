"""The rules that Leeway believes a person goes by. Only the person makes one a rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from ...common.keys import digest
from ...datasets.questions import question_pool
from ...policies import HardLimit, Policy, breaks, satisfies
from ...policies.order import longest
from ...policies.preference import Rule
from ..deciding.answers import Answered
from ..deciding.judge import MIN_ANSWERS, Judge
from .allowances import Allowance, allowances, harshest_policy
from .phrases import allowance_words, refusal_words
from .refusals import Refusal, few_slips

BeliefKind = Literal["never", "always", "ask"]
TRIALS = 30  # typical requests that a "never" is tried on
MOST_ACCEPTED = 0.1  # If Leeway accepts a larger share of them, it does not hold that belief.


@dataclass(frozen=True)
class Belief:
    kind: BeliefKind
    words: str
    rule: Rule | None  # None: no preference or hard limit can say this
    topic: str  # what it is about, whatever its numbers and exceptions; this is what is dismissed
    supporting: Sequence[Answered]
    against: Sequence[Answered]
    settles: int = 0  # how many of the waiting policies the rule would decide
    harshest: Policy | None = None  # the harshest policy that an "always" rule would accept
    mildest: Policy | None = None  # the mildest waiting policy that a "never" rule would reject

    @property
    def id(self) -> str:
        """Stays the same for as long as the belief says the same."""
        return digest(self.words)[:12]


def beliefs(judge: Judge, refusals: Sequence[Refusal], waiting: Sequence[Policy]) -> list[Belief]:
    """The refusals, then what is fine. Whatever the person's own rules already say is left out."""
    if len(judge.answers.all) < MIN_ANSWERS:
        return []
    found = [_refused(one, judge, waiting) for one in refusals if _is_worth_showing(one, judge)]
    found.sort(key=lambda belief: (belief.kind == "ask", -len(belief.supporting)))
    allowed = [_allowed(one, judge, waiting) for one in allowances(judge, refusals)]
    allowed = [belief for belief in allowed if len(belief.supporting) > 1 or belief.settles]
    return found + sorted(allowed, key=lambda belief: -len(belief.supporting))


def _is_worth_showing(refusal: Refusal, judge: Judge) -> bool:
    """Whether the verdicts bear a refusal out, and no stated limit says as much."""
    if refusal.limit in judge.limits:
        return False
    met = (one for one in question_pool(judge.vocabulary) if refusal.applies(one, judge.vocabulary))
    trials = list(islice(met, TRIALS))
    refused = [answer.policy for answer in refusal.supporting]
    if all(judge.broken_limits(policy) for policy in [*trials, *refused]):
        return False
    rulings, _ = judge.rule(trials)
    return sum(ruling.verdict == "accept" for ruling in rulings) <= MOST_ACCEPTED * len(trials)


def _refused(refusal: Refusal, judge: Judge, waiting: Sequence[Policy]) -> Belief:
    veto, vocabulary = refusal.veto, judge.vocabulary
    kind: BeliefKind = "never" if refusal.answer == "no" else "ask"
    limit, against = _as_limit(refusal, judge)
    rejected = [policy for policy in waiting if limit and breaks(policy, limit, vocabulary)]
    parts = veto.longer_than is not None, veto.third_party, veto.finer_than is not None
    return Belief(
        kind,
        refusal_words(refusal, vocabulary),
        limit,
        topic=digest(repr((kind, veto.purpose, veto.data, parts)))[:12],
        supporting=refusal.supporting,
        against=against,
        settles=len(rejected),
        mildest=min(rejected, key=_size, default=None),
    )


def _as_limit(refusal: Refusal, judge: Judge) -> tuple[HardLimit | None, Sequence[Answered]]:
    """The hard limit that says the same, if there is one, and the answers that go against it."""
    limit = refusal.limit
    if not limit or refusal.answer != "no" or refusal.veto.finer_than or refusal.is_about_no_end:
        return None, refusal.against
    # A limit also rejects what is not stated, which the person may have answered more kindly.
    against = [
        one
        for one in judge.answers.all
        if one.answer != "no" and breaks(one.policy, limit, judge.vocabulary)
    ]
    return (limit, against) if few_slips(refusal.supporting, against) else (None, refusal.against)


def _allowed(allowance: Allowance, judge: Judge, waiting: Sequence[Policy]) -> Belief:
    preference, vocabulary = allowance.preference, judge.vocabulary
    purposes = set(vocabulary.purposes.below(preference.purpose))
    within = [p for p in waiting if p.purpose in purposes and satisfies(p, preference, vocabulary)]
    return Belief(
        "always",
        allowance_words(preference, vocabulary),
        preference,
        topic=digest(repr(("always", preference.purpose)))[:12],
        supporting=allowance.supporting,
        against=allowance.against,
        settles=sum(map(judge.lets_a_preference_accept, within)),
        harshest=harshest_policy(preference, vocabulary),
    )


def _size(policy: Policy) -> tuple[int, float]:
    return len(policy.data or ()), longest(policy.retention_days)
