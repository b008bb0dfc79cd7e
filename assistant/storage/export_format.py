"""The shape of an export. Loading one checks it against these."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from ...policies import Answer, wire
from ...policies.wire import Strict, Text
from ..deciding.judge import RuleName, Verdict
from .history import EventKind

Number = Annotated[int, Field(ge=0, lt=2**53)]


class Service(Strict):
    name: Text
    source_id: Text | None
    id: Text | None


class Answered(Strict):
    policy: wire.Policy
    answer: Answer
    services: Annotated[list[Service], Field(min_length=1)]
    at: Text
    origin: Text


class Declaration(Strict):
    format: str
    policies: list[wire.Policy]
    notes: list[str]
    kind: Text
    version: list[int]
    service: Text
    text: str
    facts: dict[str, Any]


class Source(Strict):
    key: str
    name: str
    current: str  # the key of a declaration
    previous: str | None
    verdicts: Annotated[str, Field(pattern="^[aqrAQR]*$")]
    recorded: Annotated[str, Field(pattern="^[aqr-]*$")]


class Decision(Strict):
    position: Number
    verdict: Verdict
    rule: RuleName
    reasons: list[str]
    id: Number


class Batch(Strict):
    source: str
    declaration: str
    decisions: list[Decision]


class Event(Strict):
    at: Text
    kind: EventKind
    title: str
    batches: list[Batch]


class VendorListFacts(BaseModel):
    """What a TC string is made from. A list of an earlier format has none of it."""

    model_config = ConfigDict(strict=True)

    tcf_policy_version: Number | None = None
    flexible_purposes: dict[str, list[Number]] = {}
    special_features: dict[str, list[Number]] = {}


class OldDecision(Strict):
    id: Number
    at: Text
    policy: dict[str, Any]
    verdict: Verdict
    rule: RuleName
    reasons: list[str]


class OldHistory(Strict):
    """The part of an export of version 1 or 2 that is stored just as it comes."""

    history: list[OldDecision]


class Held(Strict):
    """The parts of an export whose shape is the assistant's own."""

    answers: list[Answered]
    declarations: dict[str, Declaration]
    sources: list[Source]
    history: list[Event]
    dismissed: list[Text]  # the topics of beliefs
