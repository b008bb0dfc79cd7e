"""The decisions on a TCF vendor list, as a consent tool takes them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...policies.consent import Switches, choose_switches, encode_tc_string
from ...policies.consent.tc_string import check_vendor_list
from ...policies.declaration import Declaration
from ...policies.formats.tcf import TRACKING, claim, vendor_id
from ..deciding.judge import Verdict
from ..decision import Decision, overall

LISTS = {"accept": "allowed", "ask": "open", "reject": "refused"}


class TCString(NamedTuple):
    text: str
    switches: Switches


def tc_string(vendor_list: Declaration, decisions: Iterable[Decision], cmp_id: int) -> TCString:
    """The person's TC string, which only the registered consent platform `cmp_id` may issue.

    A policy of the list that has no decision counts as not accepted.
    """
    check_vendor_list(vendor_list)
    accepted = {decision.policy for decision in decisions if decision.verdict == "accept"}
    switches = choose_switches(vendor_list, accepted)
    return TCString(encode_tc_string(switches, vendor_list, cmp_id), switches)


def vendor_lists(decisions: Sequence[Decision]) -> list[dict[str, Any]]:
    """For each TCF purpose, the ids of the vendors that are allowed, refused and still open.

    A vendor's features come with any purpose that it is allowed, so their verdict counts too.
    """
    features: dict[int | None, list[Verdict]] = defaultdict(list)
    for decision in decisions:
        if decision.policy.purpose == TRACKING:
            features[vendor_id(decision.policy)].append(decision.verdict)
    found: dict[tuple[str, int, str], dict[int, list[Verdict]]] = {}
    for decision in decisions:
        if ids := claim(decision.policy):
            purpose = (ids.kind, ids.purpose, decision.policy.purpose)
            verdicts = found.setdefault(purpose, defaultdict(list))[ids.vendor]
            verdicts += [decision.verdict, *features[ids.vendor]]
    rows = []
    for (kind, number, term), vendors in sorted(found.items()):
        lists: dict[str, list[int]] = {name: [] for name in LISTS.values()}
        for vendor in sorted(vendors):
            lists[LISTS[overall(vendors[vendor])]].append(vendor)
        rows.append({"kind": kind, "id": number, "purpose": term, **lists})
    return rows
