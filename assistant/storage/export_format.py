"""The shape of an export. Loading one checks it against these."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from ...policies import Answer, wire
from ...policies.wire import Strict, Text
from ..deciding.judge import RuleName, Verdict
from .history import EventKind

Number = Annotated[int, Field(ge=0, lt=2**53)]
Item = TypeVar("Item")
# The check stops at the first wrong item. An error for each of millions would fill the memory.
ListOf = Annotated[list[Item], Field(fail_fast=True)]


class Service(Strict):
    name: Text
    source_id: Text | None
    id: Text | None


class Answered(Strict):
    policy: wire.Policy
    answer: Answer
    services: Annotated[ListOf[Service], Field(min_length=1)]
    at: Text
    origin: Text


class Declaration(Strict):
    format: str
    policies: ListOf[wire.Policy]
    notes: ListOf[str]
    kind: Text
    version: ListOf[int]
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
    reasons: ListOf[str]
    id: Number


class Batch(Strict):
    source: str
    declaration: str
    decisions: ListOf[Decision]


class Event(Strict):
    at: Text
    kind: EventKind
    title: str
    batches: ListOf[Batch]


class VendorListFacts(BaseModel):
    """What a TC string is made from. A list of an earlier format has none of it."""

    model_config = ConfigDict(strict=True)

    tcf_policy_version: Number | None = None
    flexible_purposes: dict[str, ListOf[Number]] = {}
    special_features: dict[str, ListOf[Number]] = {}


class OldDecision(Strict):
    id: Number
    at: Text
    policy: dict[str, Any]
    verdict: Verdict
    rule: RuleName
    reasons: ListOf[str]


class OldHistory(Strict):
    """The part of an export of version 1 or 2 that is stored just as it comes."""

    history: ListOf[OldDecision]


class Held(Strict):
    """The parts of an export whose shape is the assistant's own."""

    answers: ListOf[Answered]
    declarations: dict[str, Any]  # Each is checked on its own, which takes far less memory.
    sources: ListOf[Source]
    history: ListOf[Event]
    dismissed: ListOf[Text]  # the topics of beliefs
