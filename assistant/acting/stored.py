"""Acting on what a person holds. Each decision that is handed out goes on record."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...common.errors import NotFoundError
from ...policies.consent.tc_string import check_cmp_id, check_vendor_list
from ...policies.declaration import VENDOR_LIST
from ..storage.removal import find_service
from ..storage.sources import Held, Source
from ..storage.store import StoredAssistant
from .message import draft_message
from .summary import Summary, summarize
from .vendors import TCString, tc_string, vendor_lists

SUMMARIES = "summaries of services"  # in the history


class ServiceReport(NamedTuple):
    summary: Summary
    message: str | None


def stored_tc_string(me: StoredAssistant, cmp_id: int) -> TCString:
    """The TC string for the vendor list that the person holds, by today's verdicts."""
    check_cmp_id(cmp_id)
    source = _vendor_list(me)
    check_vendor_list(source.declaration)
    decisions = me.hand_out(list(source.held()), "a TC string")
    return tc_string(source.declaration, decisions, cmp_id)


def stored_vendor_lists(me: StoredAssistant) -> list[dict[str, Any]]:
    return vendor_lists(me.hand_out(list(_vendor_list(me).held()), "the lists by purpose"))


def service_report(me: StoredAssistant, service: str) -> ServiceReport:
    """The summary of a service, by its id or its name, and the message to it."""
    key = find_service(me.sources, service)
    held = [one for one in me.sources.held() if one.policy.service_key == key]
    if not held:
        raise NotFoundError("that service declares that it collects nothing")
    decisions, assistant = me.hand_out(held, SUMMARIES), me.assistant
    [summary] = summarize(assistant, decisions)
    return ServiceReport(summary, draft_message(decisions, assistant.vocabulary))


def service_summaries(
    me: StoredAssistant, held: Sequence[Held], offset: int, limit: int
) -> tuple[int, list[Summary]]:
    """How many services some stored policies belong to, and the summaries of a page of them."""
    keys = list(dict.fromkeys(one.policy.service_key for one in held))
    page = set(keys[offset : offset + limit])
    decisions = me.hand_out([one for one in held if one.policy.service_key in page], SUMMARIES)
    return len(keys), summarize(me.assistant, decisions)


def _vendor_list(me: StoredAssistant) -> Source:
    source = me.sources.with_keys([VENDOR_LIST]).get(VENDOR_LIST)
    if source is None:
        raise NotFoundError("no TCF vendor list is stored; have one decided first")
    return source
