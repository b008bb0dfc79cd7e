"""A prose policy's report, as the JSON API gives it."""

from typing import Literal, Self

from pydantic import BaseModel, Field

from ...assistant.deciding.judge import Verdict
from ...assistant.policy_report import PolicyReport
from ...policies.prose.choices import ChoiceKind


class Choice(BaseModel):
    kind: ChoiceKind
    quote: str
    links: list[str]


class Finding(BaseModel):
    title: str
    quotes: list[str]
    lead_ins: list[str] = Field(description="For each quote, what leads into it if it is in a list")
    doubts: list[str] = Field(description="What Leeway had to assume")
    more_sentences: int = Field(description="How many other sentences say the same")
    opt_out: Choice | None


class Worsening(BaseModel):
    kind: Literal["added", "removed"]
    summary: str
    quote: str


class Report(BaseModel):
    service: str
    service_id: str
    verdict: Verdict
    summary: str
    caveat: str = Field(description="Show it after the summary, unless it is empty")
    confirmed: bool
    reading: str = Field(description="Send this back to confirm the reading")
    findings: list[Finding]
    choices: list[Choice]
    changed: bool = Field(description="The words differ from the version before")
    worse: list[Worsening]

    @classmethod
    def of(cls, report: PolicyReport) -> Self:
        return cls(**report.to_dict())
