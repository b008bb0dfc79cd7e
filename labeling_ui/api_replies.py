"""What the JSON API gives, as its OpenAPI document describes it."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from ..assistant.judge import Rule, Verdict
from ..policies.services import Kind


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
    preferences: list[dict[str, Any]]
    limits: list[dict[str, Any]]
    model: str
    caution: str


class Token(BaseModel):
    token: str


class FullPolicy(BaseModel):
    """A policy as replies hold it. It can be sent back as it is."""

    service: str
    purpose: str
    data: list[str] | None
    retention_days: float | Literal["forever"] | None
    third_party: bool | None
    context: dict[str, str]
    level: int
    reward: float
    source_id: str | None


class Question(BaseModel):
    policy: FullPolicy
    words: dict[str, str] = Field(description="The policy in everyday words, line by line")


class Review(BaseModel):
    settled: int = Field(description="Other policies that were open and no longer are")
    reversed: int = Field(description="Other policies that were accepted and no longer are")


class Decision(FullPolicy):
    verdict: Verdict
    rule: Rule
    probabilities: dict[str, float]
    reasons: list[str]
    counter_offer: FullPolicy | None = Field(None, description="Only when one policy is decided")


class Decisions(BaseModel):
    verdict: Verdict = Field(description="The worst of the decisions")
    decisions: list[Decision]


class Change(BaseModel):
    kind: Kind
    policy: FullPolicy
    before: FullPolicy | None


class Checked(Decisions):
    format: str
    notes: list[str]
    collects_nothing: bool
    changes: list[Change]


class Offer(BaseModel):
    share: bool
    level: int | None
    summarization: float | None
    reward: float
    estimated: bool


class Waiting(Question):
    services: list[str]


class Inbox(BaseModel):
    total: int
    questions: list[Waiting]


class Watched(BaseModel):
    policy: FullPolicy
    verdict: Verdict
    was_accepted: bool = Field(description="Later answers took an accept back")


class Watchlist(BaseModel):
    total: int
    policies: list[Watched]


class Record(BaseModel):
    id: int
    at: str
    policy: FullPolicy
    verdict: Verdict
    rule: Rule
    reasons: list[str]


class History(BaseModel):
    total: int
    decisions: list[Record]


class Export(BaseModel):
    """Everything that is stored about the person."""

    leeway_export: int
    name: str
