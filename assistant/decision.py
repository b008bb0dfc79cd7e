"""What the assistant says about a policy, or about a whole service."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..policies import ANSWERS, Answer, Policy
from ..policies.details import Quote
from ..policies.prose.evidence import quote_words, quotes_against
from .deciding.judge import VERDICTS, Chances, Judge, RuleName, Ruling, Verdict
from .explaining.counter_offer import counter_offers as search_counter_offers
from .explaining.reasons import Explainer


class Decision:
    """A verdict and the rule that gave it.

    The chances, the reasons and the counter-offer are worked out when read, from what was known
    when the decision was made.
    """

    __slots__ = ("_chances", "_explainer", "_offer", "_reasons", "_row", "policy", "ruling")

    def __init__(
        self, policy: Policy, ruling: Ruling, explainer: Explainer, chances: Chances, row: int
    ) -> None:
        self.policy, self.ruling = policy, ruling
        self._explainer, self._chances, self._row = explainer, chances, row
        self._reasons: list[str] | None = None
        self._offer: tuple[Policy | None] | None = None  # None: not yet searched for

    @property
    def verdict(self) -> Verdict:
        return self.ruling.verdict

    @property
    def rule(self) -> RuleName:
        return self.ruling.rule

    @property
    def probabilities(self) -> dict[Answer, float]:
        """The model's chances of each answer, whichever rule gave the verdict."""
        return dict(zip(ANSWERS, self._chances.row(self._row).tolist(), strict=True))

    @property
    def reasons(self) -> list[str]:
        if self._reasons is None:
            self._reasons = self._explainer.reasons(self.policy, self.ruling)
            if self.verdict == "reject" and self.quotes:
                self._reasons = [*self._reasons, quote_words(self.policy, self.quotes)]
        return self._reasons

    @property
    def quotes(self) -> list[Quote]:
        """The sentences behind the verdict, if the policy was read from prose."""
        quotes, judge = self.policy.details.quotes, self._explainer.judge
        if quotes and self.rule == "hard_limit":
            limit = judge.broken_limits(self.policy)[0]
            return quotes_against(self.policy, limit, judge.vocabulary)
        return list(quotes[:1])

    @property
    def counter_offer(self) -> Policy | None:
        """The nearest policy that would be accepted, and that such a service could offer.

        None if this one is accepted, or if there is no such policy.
        """
        return counter_offers([self])[0]

    @property
    def is_own_answer(self) -> bool:
        """Whether the verdict comes from an answer to these very terms."""
        answer = self.ruling.answer
        return self.rule == "answer" and bool(answer and answer.policy.has_terms_of(self.policy))

    def __repr__(self) -> str:
        return f"Decision({self.verdict!r}, rule={self.rule!r}, policy={self.policy!r})"


def counter_offers(decisions: Sequence[Decision]) -> list[Policy | None]:
    """Each decision's counter-offer. For many, this is far faster than reading them one by one.

    The decisions keep their offers, so `counter_offer` costs nothing afterwards.
    """
    unsearched: dict[Judge, list[Decision]] = defaultdict(list)
    for one in decisions:
        if one._offer is None and one.verdict != "accept" and one.rule != "unconfirmed":
            unsearched[one._explainer.judge].append(one)
    for judge, own in unsearched.items():
        offers = search_counter_offers(judge, [one.policy for one in own])
        for one, offer in zip(own, offers, strict=True):
            one._offer = (offer,)
    return [one._offer[0] if one._offer else None for one in decisions]


def overall(verdicts: Iterable[Verdict]) -> Verdict:
    """A service is accepted only if all its policies are. If none could be read, ask."""
    return max(verdicts, key=VERDICTS.index, default="ask")
