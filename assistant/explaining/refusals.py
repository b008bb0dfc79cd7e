"""The few rules that explain a person's noes and maybes, each with the answers behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...models.population import MAX_ANSWERS
from ...models.rules.posterior import BelievedVeto, RulePosterior
from ...models.rules.vetoes import CENTURY, Veto
from ...models.tolerance import Tolerance
from ...policies import Answer, HardLimit, Policy, Vocabulary, breaks
from ...policies.matching import limits_purpose
from ..deciding.answers import Answered
from ..deciding.judge import Judge

LEAST_CHANCE = 0.08  # Near variants of a veto share its chance, so the likeliest may have little.
CHANCE_FOR_ONE_ANSWER = 0.4  # A veto that only one answer needs must be this likely.
ANSWERS_PER_SLIP = 4  # A rule may have one answer against it for so many in its favour.


@dataclass(frozen=True)
class Refusal:
    veto: Veto
    answer: Answer  # no or maybe
    limit: HardLimit | None  # all of the veto but its level; None if that leaves nothing
    supporting: Sequence[Answered] = ()  # It applies to these, and they got its answer.
    against: Sequence[Answered] = ()  # It applies to these, yet they got a kinder answer.
    total: int = 0  # how many answers it applies to

    def applies(self, policy: Policy, vocabulary: Vocabulary) -> bool:
        veto = self.veto
        if veto.finer_than and not (
            policy.level < veto.finer_than and vocabulary.levels_count(policy.data)
        ):
            return False
        if veto.stated_only:
            field = policy.third_party if veto.third_party else policy.retention_days
            if field is None:
                return False
        if self.limit:
            return breaks(policy, self.limit, vocabulary)
        return self.is_for(policy.purpose, vocabulary)

    def is_for(self, purpose: str, vocabulary: Vocabulary) -> bool:
        """Whether it applies to some policies for this purpose."""
        scope = self.limit or HardLimit(
            third_party=True, except_purposes={*self.veto.except_purposes}
        )
        return limits_purpose(scope, purpose, vocabulary)

    @property
    def is_about_no_end(self) -> bool:
        """Whether it objects only to data that is kept for ever, or for a time not stated."""
        return self.veto.longer_than == CENTURY


def refusals(judge: Judge) -> list[Refusal]:
    """The likeliest vetoes, leaving out each that explains no answer which the others do not."""
    found: list[Refusal] = []
    explained: set[Answered] = set()
    for believed in _believed_vetoes(judge):
        if believed.chance < LEAST_CHANCE:
            break
        refusal = _with_evidence(believed, judge)
        new = set(refusal.supporting) - explained
        needed = 1 if believed.chance >= CHANCE_FOR_ONE_ANSWER else 2
        if len(new) >= needed and few_slips(refusal.supporting, refusal.against):
            found.append(refusal)
            explained |= new
    return found


def few_slips(supporting: Sequence[Answered], against: Sequence[Answered]) -> bool:
    return ANSWERS_PER_SLIP * len(against) <= len(supporting)


def _believed_vetoes(judge: Judge) -> list[BelievedVeto]:
    if isinstance(judge.model, Tolerance):
        return judge.model.believed_vetoes()
    return RulePosterior(judge.training_answers[-MAX_ANSWERS:], judge.vocabulary).believed_vetoes()


def _with_evidence(believed: BelievedVeto, judge: Judge) -> Refusal:
    veto, limit = believed.veto, None
    if veto.purpose or veto.data or veto.third_party or veto.longer_than is not None:
        exceptions = frozenset(veto.except_purposes)
        limit = HardLimit(
            veto.data, veto.purpose, veto.longer_than, veto.third_party, None, exceptions
        )
    refusal = Refusal(veto, believed.answer, limit)
    met = [one for one in judge.answers.all if refusal.applies(one.policy, judge.vocabulary)]
    kinder = ("yes", "maybe") if believed.answer == "no" else ("yes",)
    return replace(
        refusal,
        supporting=[one for one in met if one.answer == believed.answer],
        against=[one for one in met if one.answer in kinder],
        total=len(met),
    )
