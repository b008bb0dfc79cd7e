"""Decisions as plain data: by policy, by service, and as lists of TCF vendor ids."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ..policies import Policy
from ..policies.fields import policy_fields
from ..policies.formats.tcf import claim
from .deciding.judge import VERDICTS, Verdict
from .decision import Decision, overall
from .recommend import Offer

LISTS = {"accept": "allowed", "ask": "open", "reject": "refused"}


def decision_dict(decision: Decision, counter_offer: bool = False) -> dict[str, Any]:
    """The policy's fields and the decision. A counter-offer takes a search, so it is optional."""
    plain = decision.policy.to_dict() | {
        "verdict": decision.verdict,
        "rule": decision.rule,
        "probabilities": decision.probabilities,
        "reasons": decision.reasons,
    }
    if counter_offer:
        plain["counter_offer"] = offer.to_dict() if (offer := decision.counter_offer) else None
    return plain


def decision_cells(decision: Decision) -> dict[str, Any]:
    """A CSV row, which Leeway can read again as a policy."""
    return {
        **policy_fields(decision.policy),
        "unconfirmed": "yes" if decision.policy.unconfirmed else "",
        "verdict": decision.verdict,
        "rule": decision.rule,
        **{f"chance_{answer}": f"{p:.4f}" for answer, p in decision.probabilities.items()},
        "reasons": decision.reasons,
    }


def offer_dict(offer: Offer) -> dict[str, Any]:
    return {
        "share": offer.level is not None,
        "level": offer.level,
        "summarization": offer.summarization,
        "reward": offer.reward,
        "estimated": offer.estimated,
    }


def service_row(name: str, source_id: str | None, verdicts: Sequence[Verdict]) -> dict[str, Any]:
    tally = Counter(verdicts)
    row = {"service": name, "source_id": source_id, "verdict": overall(verdicts)}
    return row | {verdict: tally[verdict] for verdict in VERDICTS}


def service_rows(decisions: Sequence[Decision]) -> list[dict[str, Any]]:
    """Each service's verdict as a whole, with how many of its policies got which."""
    services: dict[str, dict[Policy, Verdict]] = defaultdict(dict)
    for decision in decisions:
        services[decision.policy.service_key][decision.policy] = decision.verdict
    rows = []
    for verdicts in services.values():
        first = next(iter(verdicts))
        rows.append(service_row(first.service, first.source_id, list(verdicts.values())))
    return rows


def vendor_lists(decisions: Sequence[Decision]) -> list[dict[str, Any]]:
    """For each TCF purpose, the ids of the vendors that are allowed, refused and still open."""
    found: dict[tuple[str, int, str], dict[int, list[Verdict]]] = {}
    for decision in decisions:
        if ids := claim(decision.policy):
            purpose = (ids.kind, ids.purpose, decision.policy.purpose)
            found.setdefault(purpose, defaultdict(list))[ids.vendor].append(decision.verdict)
    return [
        {"kind": kind, "id": number, "purpose": term}
        | {
            name: sorted(vendor for vendor in vendors if overall(vendors[vendor]) == verdict)
            for verdict, name in LISTS.items()
        }
        for (kind, number, term), vendors in sorted(found.items())
    ]
