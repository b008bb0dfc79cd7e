"""A service at a glance: which uses are fine, which go against which rule, and what can be done."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from ...common.words import count, listing
from ...policies import HardLimit, Policy, Vocabulary
from ...policies.remedies import Remedy, remedy
from ...policies.wording import limit_words
from ..assistant import Assistant
from ..deciding.judge import Verdict
from ..decision import overall

ANSWERS = "your answers"  # whether one of them decided, or the model that learned from them
ACTIONS: dict[Remedy, str] = {
    "refuse": "refuse",
    "object": "object to",
    "opt_out": "opt out of",
    "refuse_or_object": "refuse or object to",
}


class Decided(Protocol):
    """A decision, or a stored policy with its verdict."""

    @property
    def policy(self) -> Policy: ...

    @property
    def verdict(self) -> Verdict: ...


class Objection(NamedTuple):
    """The rejected uses that go against the same rules."""

    against: str  # in words
    policies: list[Policy]

    def words(self, all_uses: int | None = None) -> str:
        """`3 of 5 uses go against your answers: you can refuse 2 and object to 1 of them.`"""
        number = len(self.policies)
        subject, verb = _subject(number, all_uses), _verb(number, "goes", "go")
        return f"{subject} {verb} against {self.against}: {self._actions()}."

    def by_remedy(self) -> dict[Remedy, list[Policy]]:
        groups: dict[Remedy, list[Policy]] = {one: [] for one in (*ACTIONS, "nothing")}
        for policy in self.policies:
            groups[remedy(policy)].append(policy)
        return {one: policies for one, policies in groups.items() if policies}

    def _actions(self) -> str:
        tally = {one: len(policies) for one, policies in self.by_remedy().items()}
        if len(tally) == 1:
            [only] = tally
            action = f"can {ACTIONS[only]}" if only in ACTIONS else "cannot refuse"
            return f"you {action} {_verb(len(self.policies), 'it', 'them')}"
        possible = listing([f"{ACTIONS[one]} {tally[one]:,}" for one in tally if one in ACTIONS])
        fixed = f", but {tally['nothing']:,} cannot be refused" if "nothing" in tally else ""
        return f"you can {possible} of them{fixed}"


@dataclass(frozen=True)
class Summary:
    service: str
    service_key: str
    source_id: str | None
    verdict: Verdict  # the worst of its uses
    fine: list[Policy]
    open: list[Policy]
    objections: list[Objection]  # the one with the most uses first
    link: str | None  # the service's privacy page
    remarks: list[str]  # those that hold for all its uses

    @property
    def rejected(self) -> list[Policy]:
        return [policy for objection in self.objections for policy in objection.policies]

    @property
    def all_uses(self) -> int:
        return len(self.fine) + len(self.open) + len(self.rejected)

    def fine_words(self) -> str:
        fine = len(self.fine)
        return f"{_subject(fine, self.all_uses)} {_verb(fine, 'is', 'are')} fine."

    def objection_words(self, objection: Objection) -> str:
        is_first_sentence = not self.fine and objection is self.objections[0]
        return objection.words(self.all_uses if is_first_sentence else None)

    def open_words(self) -> str:
        total = len(self.open)
        is_first_sentence = not self.fine and not self.objections
        subject = _subject(total, self.all_uses if is_first_sentence else None)
        fixed = sum(remedy(policy) == "nothing" for policy in self.open)
        which = str(fixed) if fixed < total else _verb(total, "it", "them")
        ending = f", and you cannot refuse {which}" if fixed else ""
        return f"{subject} {_verb(total, 'is', 'are')} still open{ending}."

    def sentences(self) -> list[str]:
        """What is fine, what is rejected and what is open. The first says how many uses it has."""
        sentences = [self.fine_words()] if self.fine else []
        sentences += map(self.objection_words, self.objections)
        if self.open:
            sentences.append(self.open_words())
        return sentences

    def words(self) -> str:
        return " ".join(self.sentences())

    def to_dict(self) -> dict[str, Any]:
        return {
            "service": self.service,
            "source_id": self.source_id,
            "verdict": self.verdict,
            "accept": len(self.fine),
            "ask": len(self.open),
            "reject": len(self.rejected),
            "summary": self.words(),
        }

    def rejected_uses(self) -> list[dict[str, Any]]:
        return [
            {"purpose": policy.purpose, "against": objection.against, "remedy": remedy(policy)}
            for objection in self.objections
            for policy in objection.policies
        ]


def summarize(assistant: Assistant, decisions: Iterable[Decided]) -> list[Summary]:
    """One summary for each service, in the order in which the services first appear."""
    services: dict[str, dict[Policy, Verdict]] = defaultdict(dict)
    for decision in decisions:
        services[decision.policy.service_key][decision.policy] = decision.verdict
    rules = {limit: _quoted(limit, assistant.vocabulary) for limit in assistant.limits}

    def against(policy: Policy) -> str:
        broken = [rules[limit] for limit in assistant.broken_limits(policy)]
        return (
            f"your {_verb(len(broken), 'rule', 'rules')} {listing(broken)}" if broken else ANSWERS
        )

    summaries = []
    for key, verdicts in services.items():
        rejected = defaultdict(list)
        for policy in _with_verdict(verdicts, "reject"):
            rejected[against(policy)].append(policy)
        objections = [Objection(words, policies) for words, policies in rejected.items()]
        first = next(iter(verdicts))
        summaries.append(
            Summary(
                service=first.service,
                service_key=key,
                source_id=first.source_id,
                verdict=overall(verdicts.values()),
                fine=_with_verdict(verdicts, "accept"),
                open=_with_verdict(verdicts, "ask"),
                objections=sorted(objections, key=lambda one: -len(one.policies)),
                link=next(filter(None, (policy.details.link for policy in verdicts)), None),
                remarks=_common_remarks(list(verdicts)),
            )
        )
    return summaries


def most_common_objections(summaries: Sequence[Summary]) -> list[Objection]:
    """The objections to many services, joined, the one with the most uses first."""
    joined: dict[str, list[Policy]] = defaultdict(list)
    for summary in summaries:
        for objection in summary.objections:
            joined[objection.against] += objection.policies
    return sorted(map(Objection._make, joined.items()), key=lambda one: -len(one.policies))


def purpose_words(policies: Iterable[Policy], vocabulary: Vocabulary) -> str:
    """Their purposes, between semicolons since a label may hold "and"."""
    return "; ".join(dict.fromkeys(vocabulary.label(policy.purpose) for policy in policies))


def _subject(number: int, all_uses: int | None) -> str:
    """`2 of 5 uses`, `Both uses` or `All 5 uses`. Without `all_uses`, it is the bare number."""
    if all_uses is None:
        return f"{number:,}"
    if number < all_uses:
        return f"{number:,} of {count(all_uses, 'use')}"
    return {1: "Its one use", 2: "Both uses"}.get(number, f"All {number:,} uses")


def _common_remarks(policies: Sequence[Policy]) -> list[str]:
    remarks = policies[0].details.remarks
    return [one for one in remarks if all(one in policy.details.remarks for policy in policies)]


def _with_verdict(verdicts: dict[Policy, Verdict], wanted: Verdict) -> list[Policy]:
    return [policy for policy, verdict in verdicts.items() if verdict == wanted]


def _quoted(limit: HardLimit, vocabulary: Vocabulary) -> str:
    return f"“{limit_words(limit, vocabulary)}”"


def _verb(number: int, one: str, many: str) -> str:
    return one if number == 1 else many
