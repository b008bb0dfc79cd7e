"""What a person can do about a use of their data, which follows from its legal basis."""

from typing import Literal

from .details import LegalBasis
from .policy import Policy

Remedy = Literal["refuse", "object", "opt_out", "refuse_or_object", "nothing"]
BY_LEGAL_BASIS: dict[LegalBasis, Remedy] = {
    "consent": "refuse",
    "legitimate_interest": "object",
    "special_purpose": "nothing",
    "necessity": "nothing",
}
EXPLANATIONS: dict[LegalBasis, str] = {
    "consent": "It needs your consent, so you can refuse.",
    "legitimate_interest": "It claims a legitimate interest, so it goes ahead unless you object.",
    "special_purpose": "This is a special purpose, which you cannot refuse.",
    "necessity": "It says that a contract or the law requires this, so you cannot refuse it.",
}


def remedy(policy: Policy) -> Remedy:
    if policy.details.legal_basis:
        return BY_LEGAL_BASIS[policy.details.legal_basis]
    return "opt_out" if policy.purpose == "data_sale" else "refuse_or_object"


def is_special(policy: Policy) -> bool:
    """Whether it is one of the TCF's special purposes, which run whatever the person says."""
    return policy.details.legal_basis == "special_purpose"


def remedy_words(policy: Policy) -> str:
    if policy.details.legal_basis:
        return EXPLANATIONS[policy.details.legal_basis]
    if remedy(policy) == "opt_out":
        return "You can opt out of the sale."
    return "You can withdraw any consent, and object. Leeway does not know its legal basis."
