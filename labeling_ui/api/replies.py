"""What the JSON API gives. Each reply is made from the library's value by its `of`."""

from collections.abc import Sequence
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from ... import policies
from ...assistant import decision, inbox, recommend
from ...assistant.assistant import Assistant
from ...assistant.deciding.answers import Answered
from ...assistant.deciding.judge import RuleName, Verdict
from ...assistant.policy_report import PolicyReport
from ...assistant.results import decision_dict, offer_dict
from ...assistant.settings import rule_id
from ...assistant.storage import drafts, history, review, store
from ...assistant.storage.sources import Held
from ...assistant.storage.wording import event_words
from ...policies import services, stated, wire
from ...policies.declaration import Declaration
from ...policies.remedies import Remedy
from ...policies.tree import Tree
from ...policies.wording import rule_words
from ..cards import card
from .prose_replies import Report


class Error(BaseModel):
    error: str


class Named(BaseModel):
    id: int
    name: str


class People(BaseModel):
    total: int
    people: list[Named]


class Person(Named):
    answers: int
    preferences: list[wire.Preference]
    limits: list[wire.Limit]
    model: str
    caution: str

    @classmethod
    def of(cls, me: store.StoredAssistant) -> Self:
        assistant = me.assistant
        return cls(
            id=me.id,
            name=me.name,
            answers=len(assistant.answers),
            preferences=[wire.Preference.of(one) for one in assistant.preferences],
            limits=[wire.Limit.of(one) for one in assistant.limits],
            model=assistant.model,
            caution=assistant.caution,
        )


class Token(BaseModel):
    token: str


class Rule(BaseModel):
    id: str
    words: str
    preference: wire.Preference | None
    limit: wire.Limit | None

    @classmethod
    def of(
        cls, rule: policies.Preference | policies.HardLimit, vocabulary: policies.Vocabulary
    ) -> Self:
        return cls(
            id=rule_id(rule),
            words=rule_words(rule, vocabulary),
            preference=wire.Preference.of(rule) if isinstance(rule, policies.Preference) else None,
            limit=wire.Limit.of(rule) if isinstance(rule, policies.HardLimit) else None,
        )


class Rules(BaseModel):
    rules: list[Rule]


class Preset(BaseModel):
    name: str
    description: str
    preferences: list[wire.Preference]
    limits: list[wire.Limit]

    @classmethod
    def of(cls, name: str, preset: stated.Stated) -> Self:
        return cls(
            name=name,
            description=preset.description,
            preferences=[wire.Preference.of(one) for one in preset.preferences],
            limits=[wire.Limit.of(one) for one in preset.limits],
        )


class Presets(BaseModel):
    presets: list[Preset]


class Term(BaseModel):
    term: str
    label: str
    parent: str | None
    reading: bool = Field(description="Levels of detail apply to it")


class Vocabulary(BaseModel):
    purposes: list[Term]
    data: list[Term]

    @classmethod
    def of(cls, vocabulary: policies.Vocabulary) -> Self:
        def terms(tree: Tree) -> list[Term]:
            label, readings = vocabulary.label, vocabulary.readings
            return [
                Term(term=term, label=label(term), parent=parent, reading=term in readings)
                for term, parent in tree.items()
            ]

        return cls(purposes=terms(vocabulary.purposes), data=terms(vocabulary.data))


class Answer(BaseModel):
    id: int
    at: str
    policy: wire.Policy
    answer: policies.Answer
    services: list[str] = Field(description="The ids of the services that it reaches")

    @classmethod
    def of(cls, one: Answered) -> Self:
        reach = [service.key for service in one.services]
        policy = wire.Policy.of(one.policy)
        return cls(id=one.id, at=one.at, policy=policy, answer=one.answer, services=reach)


class Answers(BaseModel):
    total: int
    answers: list[Answer]


class Review(BaseModel):
    """The three lists are there only when they hold something."""

    settled: int = Field(description="Other policies that were open and no longer are")
    reversed: int = Field(description="Other policies that were accepted and no longer are")
    opened: int = Field(0, description="Other policies that were not open and now are")
    limits: list[wire.Limit] = Field([], description="That override this yes, or may cover it")
    replaced: list[wire.Preference] = Field([], description="That a new one took the place of")
    blocking: list[Answer] = Field([], description="That keep a new preference from accepting")

    @classmethod
    def of(cls, found: review.Review) -> Self:
        news: dict[str, Any] = {
            "opened": found.opened,
            "limits": [wire.Limit.of(one) for one in found.limits],
            "replaced": [wire.Preference.of(one) for one in found.replaced],
            "blocking": [Answer.of(one) for one in found.blocking],
        }
        filled = {name: value for name, value in news.items() if value}
        return cls(settled=found.settled, reversed=found.reversed, **filled)


class Question(BaseModel):
    policy: wire.Policy
    words: dict[str, str] = Field(description="The policy in everyday words, line by line")

    @classmethod
    def of(cls, policy: policies.Policy, vocabulary: policies.Vocabulary) -> "Question":
        lines = card(policy, (), vocabulary).lines
        words = {title: ", ".join(text for text, _ in parts) for title, parts in lines.items()}
        return Question(policy=wire.Policy.of(policy), words=words)


class Waiting(BaseModel):
    id: str
    policy: wire.Policy
    words: dict[str, str] = Field(description="The policy in everyday words, line by line")
    services: list[str]

    @classmethod
    def of(cls, question: inbox.Question, vocabulary: policies.Vocabulary) -> Self:
        names = [policy.service for policy in question.policies]
        return cls(id=question.id, services=names, **vars(Question.of(question.terms, vocabulary)))


class Inbox(BaseModel):
    total: int
    questions: list[Waiting]


class Decision(wire.Policy):
    verdict: Verdict
    rule: RuleName
    probabilities: dict[str, float]
    reasons: list[str]
    remedy: Remedy = Field(description="What the person can do about this use")
    counter_offer: wire.Policy | None = Field(None, description="Only when one policy is decided")

    @classmethod
    def on(cls, found: decision.Decision, counter_offer: bool = False) -> Self:
        return cls(**decision_dict(found, counter_offer))


class Decisions(BaseModel):
    verdict: Verdict = Field(description="The worst of the decisions")
    decisions: list[Decision]

    @classmethod
    def on(cls, decisions: Sequence[decision.Decision]) -> "Decisions":
        verdict = decision.overall(one.verdict for one in decisions)
        return Decisions(verdict=verdict, decisions=[Decision.on(one) for one in decisions])


class Change(BaseModel):
    kind: services.Kind
    policy: wire.Policy
    before: wire.Policy | None

    @classmethod
    def of(cls, change: services.Change) -> Self:
        before = wire.Policy.of(change.before) if change.before else None
        return cls(kind=change.kind, policy=wire.Policy.of(change.policy), before=before)


class Checked(Decisions):
    format: str
    notes: list[str]
    collects_nothing: bool
    changes: list[Change]
    report: Report | None = Field(None, description="Only for a policy in prose")

    @classmethod
    def of(
        cls,
        assistant: Assistant,
        checked: drafts.Checked,
        declaration: Declaration,
        report: PolicyReport | None = None,
    ) -> Self:
        return cls(
            verdict=assistant.verdict_on(declaration, checked.decisions),
            decisions=[Decision.on(one) for one in checked.decisions],
            format=declaration.format,
            notes=list(declaration.notes),
            collects_nothing=declaration.collects_nothing,
            changes=[Change.of(change) for change in checked.changes],
            **({"report": Report.of(report)} if report else {}),
        )


class Offer(BaseModel):
    share: bool
    level: int | None
    summarization: float | None
    reward: float
    estimated: bool

    @classmethod
    def of(cls, offer: recommend.Offer) -> Self:
        return cls(**offer_dict(offer))


class StoredPolicy(BaseModel):
    policy: wire.Policy
    service_key: str = Field(description="The service's id")
    source: str = Field(description="The file or form that it came from")
    verdict: Verdict
    rule: RuleName
    reasons: list[str]
    was_accepted: bool = Field(description="An accept was withdrawn, and not yet acknowledged")

    @classmethod
    def of(cls, held: Held, today: decision.Decision) -> Self:
        return cls(
            policy=wire.Policy.of(held.policy),
            service_key=held.policy.service_key,
            source=held.source.name,
            verdict=today.verdict,
            rule=today.rule,
            reasons=today.reasons,
            was_accepted=held.was_accepted,
        )


class StoredPolicies(BaseModel):
    total: int
    policies: list[StoredPolicy]


class Record(BaseModel):
    id: int
    at: str
    policy: wire.Policy
    verdict: Verdict
    rule: RuleName
    reasons: list[str]
    event: int
    kind: history.EventKind
    replaced: bool = Field(description="A newer version of its source no longer has this policy")

    @classmethod
    def of(cls, record: history.Record) -> Self:
        return cls.model_validate(record._asdict() | {"policy": record.policy.to_dict()})


class History(BaseModel):
    total: int
    decisions: list[Record]


class Event(BaseModel):
    id: int
    at: str
    kind: history.EventKind
    words: str
    tally: dict[Verdict, int] = Field(description="How many of its decisions got each verdict")

    @classmethod
    def of(cls, event: history.Event) -> Self:
        words = event_words(event)
        return cls(id=event.id, at=event.at, kind=event.kind, words=words, tally=event.tally)


class Events(BaseModel):
    total: int
    events: list[Event]


class Export(BaseModel):
    """Everything that is stored about the person."""

    model_config = ConfigDict(extra="allow")

    leeway_export: int
    name: str
