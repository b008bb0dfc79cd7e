"""The API's routes for acting on verdicts."""

from typing import Literal, Self

from pydantic import BaseModel, Field

from ...assistant import acting
from ...assistant.acting import stored
from ...assistant.deciding.judge import Verdict
from ...assistant.storage.search import search
from ...assistant.storage.store import StoredAssistant
from ...policies.remedies import Remedy
from . import requests as takes
from .calls import ME, endpoint


class RejectedUse(BaseModel):
    purpose: str
    against: str = Field(description="The rules or answers that it goes against, in words")
    remedy: Remedy = Field(description="What the person can do about it")


class ServiceSummary(BaseModel):
    service: str
    service_key: str
    source_id: str | None
    verdict: Verdict = Field(description="The worst of its uses")
    accept: int
    ask: int
    reject: int
    summary: str
    rejected: list[RejectedUse]
    link: str | None = Field(description="The service's own page on privacy")

    @classmethod
    def of(cls, summary: acting.Summary, **more: str | None) -> Self:
        details = {"service_key": summary.service_key, "link": summary.link, **more}
        return cls.model_validate(
            summary.to_dict() | details | {"rejected": summary.rejected_uses()}
        )


class ServiceSummaries(BaseModel):
    total: int
    services: list[ServiceSummary]


class ServiceReport(ServiceSummary):
    message: str | None = Field(description="A draft to send; null if nothing can be refused")


class PurposeList(BaseModel):
    kind: Literal["purposes", "specialPurposes"]
    id: int
    purpose: str
    allowed: list[int]
    open: list[int]
    refused: list[int]


class PurposeLists(BaseModel):
    purposes: list[PurposeList]


class Issuer(takes.Query):
    cmp_id: int = Field(description="The id under which IAB Europe registered the consent platform")


class TCString(BaseModel):
    tc_string: str
    granted_pairs: int = Field(description="Of a vendor and a purpose; all of them are accepted")
    accepted_pairs: int

    @classmethod
    def of(cls, found: acting.TCString) -> Self:
        granted, accepted = found.switches.granted_pairs, found.switches.accepted_pairs
        return cls(tc_string=found.text, granted_pairs=granted, accepted_pairs=accepted)


@endpoint(f"GET {ME}/services", ServiceSummaries)
def list_services(me: StoredAssistant, query: takes.Policies) -> ServiceSummaries:
    """Sum up each stored service: which uses are fine, and which go against which rule."""
    found = search(me, query.source, query.service, query.text, query.show)
    total, summaries = stored.service_summaries(me, found.of_services, query.offset, query.limit)
    return ServiceSummaries(total=total, services=[ServiceSummary.of(one) for one in summaries])


@endpoint(f"GET {ME}/services/<path:service>", ServiceReport)
def get_service(me: StoredAssistant, service: str) -> ServiceReport:
    """Sum up one service, by its id or its name, and draft the message to it."""
    summary, message = stored.service_report(me, service)
    return ServiceReport.of(summary, message=message)


@endpoint(f"GET {ME}/vendors", PurposeLists)
def list_vendors(me: StoredAssistant) -> PurposeLists:
    """For each TCF purpose, list the stored vendor list's allowed, open and refused vendors."""
    return PurposeLists(purposes=[PurposeList(**row) for row in stored.stored_vendor_lists(me)])


@endpoint(f"GET {ME}/tc-string", TCString)
def get_tc_string(me: StoredAssistant, query: Issuer) -> TCString:
    """Get the TC string for the stored vendor list. Only a registered platform may issue it."""
    return TCString.of(stored.stored_tc_string(me, query.cmp_id))
