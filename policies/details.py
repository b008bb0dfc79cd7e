"""What travels beside a policy. It is shown to the person, and is no part of its identity."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

# "special_purpose" is the TCF's. "necessity" is a contract, a legal duty or a vital interest.
LegalBasis = Literal["consent", "legitimate_interest", "special_purpose", "necessity"]
THIRD_PARTY, RETENTION = "third_party", "retention"  # what a quote may speak of, beside terms


class Quote(NamedTuple):
    """A passage of a prose policy, and where it stands in the policy's text."""

    text: str
    start: int
    end: int
    terms: tuple[str, ...] = ()  # the purposes and data that it names, THIRD_PARTY and RETENTION


@dataclass(frozen=True, slots=True)
class Details:
    legal_basis: LegalBasis | None = None
    quotes: tuple[Quote, ...] = ()
    confidence: float | None = None  # how sure a reader of prose is, from 0 to 1
    assumed: bool = False  # prose names the data in one place and the purpose in another
    remarks: tuple[str, ...] = ()  # sentences on what else the source declares
    link: str | None = None  # the service's page on privacy, or on using one's rights
    question: str | None = None  # the id of the inbox question that these terms belong to

    def to_dict(self) -> dict[str, Any]:
        """The fields that are set, as plain data."""
        plain: dict[str, Any] = {}
        if self.legal_basis:
            plain["legal_basis"] = self.legal_basis
        if self.quotes:
            plain["quotes"] = [one._asdict() | {"terms": list(one.terms)} for one in self.quotes]
        if self.confidence is not None:
            plain["confidence"] = self.confidence
        if self.assumed:
            plain["assumed"] = True
        if self.remarks:
            plain["remarks"] = list(self.remarks)
        if self.link:
            plain["link"] = self.link
        if self.question:
            plain["question"] = self.question
        return plain

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> Self:
        quotes = tuple(
            Quote(quote["text"], quote["start"], quote["end"], tuple(quote.get("terms", ())))
            for quote in plain.get("quotes", ())
        )
        return cls(**{**plain, "quotes": quotes, "remarks": tuple(plain.get("remarks", ()))})


NO_DETAILS = Details()
