"""Decisions and offers as plain data."""

from typing import Any

from ..policies.fields import policy_fields
from ..policies.remedies import remedy
from .decision import Decision
from .recommend import Offer


def decision_dict(decision: Decision, counter_offer: bool = False) -> dict[str, Any]:
    """The policy's fields and the decision. A counter-offer takes a search, so it is optional."""
    plain = decision.policy.to_dict() | {
        "verdict": decision.verdict,
        "rule": decision.rule,
        "probabilities": decision.probabilities,
        "reasons": decision.reasons,
        "remedy": remedy(decision.policy),
    }
    if counter_offer:
        offer = decision.counter_offer
        plain["counter_offer"] = offer.to_dict() if offer else None
    return plain


def decision_cells(decision: Decision, counter_offer: str | None = None) -> dict[str, Any]:
    """A CSV row, which Leeway can read again as a policy. `counter_offer` is in words."""
    cells: dict[str, Any] = policy_fields(decision.policy)
    cells["unconfirmed"] = "yes" if decision.policy.unconfirmed else ""
    cells["verdict"] = decision.verdict
    cells["rule"] = decision.rule
    for answer, probability in decision.probabilities.items():
        cells[f"chance_{answer}"] = f"{probability:.4f}"
    cells["reasons"] = decision.reasons
    if counter_offer is not None:
        cells["counter_offer"] = counter_offer
    cells["legal_basis"] = decision.policy.details.legal_basis
    cells["remedy"] = remedy(decision.policy)
    return cells


def offer_dict(offer: Offer) -> dict[str, Any]:
    return {
        "share": offer.level is not None,
        "level": offer.level,
        "summarization": offer.summarization,
        "reward": offer.reward,
        "estimated": offer.estimated,
    }
