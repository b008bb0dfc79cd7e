"""The rows and the overview in which `leeway decide` prints decisions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import click

from ..assistant import acting, results
from ..assistant.acting.summary import most_common_objections
from ..assistant.assistant import Assistant
from ..assistant.decision import Decision
from ..assistant.wording import change_words, offer_words
from ..common.words import count
from ..policies import Vocabulary
from ..policies.remedies import remedy
from ..policies.services import Change
from .output import print_rows, printable

Row = dict[str, Any]
SHOWN_PURPOSES, SHOWN_RULES = 20, 5  # in an overview


def policy_row(decision: Decision, output_format: str, offers: bool, vocabulary: Vocabulary) -> Row:
    if output_format == "json":
        return results.decision_dict(decision, offers)
    policy = decision.policy
    offer = decision.counter_offer if offers else None
    change = offer_words(policy, offer, vocabulary) if offer else ""
    if output_format == "csv":
        return results.decision_cells(decision, change if offers else None)
    reasons = "; ".join(decision.reasons)
    if change:
        reasons += f". Accepted if it would {change}"
    return {
        "service": policy.service,
        "purpose": policy.purpose,
        "verdict": decision.verdict,
        "reasons": reasons,
        "remedy": "" if decision.verdict == "accept" else remedy(policy).replace("_", " "),
    }


def service_rows(assistant: Assistant, decisions: Sequence[Decision], nested: bool) -> list[Row]:
    """With `nested`, a row also lists its rejected uses."""
    return [
        summary.to_dict() | ({"rejected": summary.rejected_uses()} if nested else {})
        for summary in acting.summarize(assistant, decisions)
    ]


def change_row(change: Change, vocabulary: Vocabulary) -> Row:
    return {
        "service": change.policy.service,
        "purpose": change.policy.purpose,
        "change": change.kind,
        "what": "; ".join(change_words(change, vocabulary)),
        "unconfirmed": change.policy.unconfirmed,  # in case the row is read as a policy
    }


def print_overview(assistant: Assistant, decisions: Sequence[Decision]) -> None:
    """One screen on many policies: the verdicts by purpose, and the rules that reject most."""
    by_purpose: dict[str, Counter[str]] = defaultdict(Counter)
    for decision in decisions:
        by_purpose[decision.policy.purpose][decision.verdict] += 1
    largest = sorted(by_purpose.items(), key=lambda item: -item[1].total())
    rows = [
        {
            "purpose": assistant.vocabulary.label(purpose),
            "accepted": tally["accept"],
            "open": tally["ask"],
            "rejected": tally["reject"],
        }
        for purpose, tally in largest[:SHOWN_PURPOSES]
    ]
    print_rows(rows, "table")
    summaries = acting.summarize(assistant, decisions)
    fine = sum(summary.verdict == "accept" for summary in summaries)
    partly = sum(bool(summary.fine) for summary in summaries) - fine
    lines = []
    if len(largest) > len(rows):
        lines.append(f"And {len(largest) - len(rows):,} more purposes.")
    lines += [
        "",
        f"Of {count(len(summaries), 'service')}, {fine:,} fine and {partly:,} partly fine.",
    ]
    lines += [one.words() for one in most_common_objections(summaries)[:SHOWN_RULES]]
    lines += ["", "For more, add --by service, --by policy, or --only and a service's name."]
    click.echo("\n".join(map(printable, lines)))
