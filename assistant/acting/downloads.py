"""What a search found, as rows to download. They say all that the Results page does."""

from collections.abc import Iterator
from typing import Any

from .. import results
from ..decision import Decision, counter_offers
from ..storage.search import Found
from ..storage.store import StoredAssistant
from ..wording import change_words, offer_words
from .summary import summarize
from .vendors import vendor_lists

TITLE = "a download"  # in the history


def as_objects(me: StoredAssistant, found: Found) -> list[dict[str, Any]]:
    return [results.decision_dict(decision, True) | more for decision, more in _rows(me, found)]


def as_table(me: StoredAssistant, found: Found) -> list[dict[str, Any]]:
    vocabulary, rows = me.assistant.vocabulary, []
    for decision, more in _rows(me, found):
        offer = decision.counter_offer
        words = offer_words(decision.policy, offer, vocabulary) if offer else ""
        rows.append(results.decision_cells(decision, words) | more)
    return rows


def as_vendor_lists(me: StoredAssistant, found: Found) -> list[dict[str, Any]]:
    """The lists take in all the policies of the vendors found, since their features count."""
    return vendor_lists(me.hand_out(found.of_services, TITLE))


def _rows(me: StoredAssistant, found: Found) -> Iterator[tuple[Decision, dict[str, Any]]]:
    """Each decision, with its change and the verdict on its service."""
    assistant = me.assistant
    services = {one.service_key: one for one in summarize(assistant, found.of_services)}
    decisions = me.hand_out(found.held, TITLE)
    counter_offers(decisions)  # The rows read them one by one, which would be slow.
    for held, decision in zip(found.held, decisions, strict=True):
        change = found.change_to(held.policy)
        more = {
            "service_verdict": services[held.policy.service_key].verdict,
            "change": change.kind if change else None,
            "what_changed": change_words(change, assistant.vocabulary) if change else [],
            "was_accepted": held.was_accepted,
        }
        yield decision, more
