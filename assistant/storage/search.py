"""Finding stored policies, and summing them up by service."""

from collections import Counter, defaultdict
from typing import Any, Literal, NamedTuple

from ...policies import Policy
from ...policies.formats.tcf import claim
from ...policies.searching import matcher
from ...policies.services import Change
from ..deciding.judge import Verdict
from ..results import service_row
from .sources import Held
from .store import StoredAssistant

Show = Literal["", "accept", "ask", "reject", "changed", "worse", "reversed", "now_accepted"]


class Found(NamedTuple):
    held: list[Held]  # by service
    services: list[dict[str, Any]]  # judged on all their policies, not only on those found
    tally: Counter[Verdict]
    changes: dict[str, list[Change]]  # of the services found, by their keys
    has_vendors: bool

    @property
    def policies(self) -> list[Policy]:
        return [one.policy for one in self.held]

    def change_to(self, policy: Policy) -> Change | None:
        changes = self.changes.get(policy.service_key, ())
        return next((c for c in changes if c.policy == policy and c.kind != "dropped"), None)


def search(
    me: StoredAssistant, source: str = "", service: str = "", text: str = "", show: str = ""
) -> Found:
    """`source` is a file's name, `service` a service's key, and `show` one of `Show`."""
    vocabulary = me.assistant.vocabulary
    held, changes = me.sources.held(), me.sources.changes(vocabulary)
    worse = {
        (key, change.policy)
        for key, found in changes.items()
        for change in found
        if change.kind in ("new", "worse")
    }
    is_shown = {
        "": lambda one: True,
        "changed": lambda one: one.policy.service_key in changes,
        "worse": lambda one: (one.policy.service_key, one.policy) in worse,
        "reversed": lambda one: one.was_accepted,
        "now_accepted": lambda one: one.newly_accepted,
    }.get(show, lambda one: one.verdict == show)
    matches = matcher(text, vocabulary)
    found = [
        one
        for one in (me.sources.held(source) if source else held)
        if service in ("", one.policy.service_key) and is_shown(one) and matches(one.policy)
    ]
    found.sort(key=lambda one: (one.policy.service.casefold(), one.policy.service_key))
    verdicts = defaultdict(list)
    for one in held:
        verdicts[one.policy.service_key].append(one.verdict)
    named = {one.policy.service_key: one.policy for one in found}
    got_worse = {key for key, _ in worse}
    return Found(
        held=found,
        services=[
            service_row(policy.service, policy.source_id, verdicts[key])
            | {"key": key, "worse": key in got_worse}
            for key, policy in named.items()
        ],
        tally=Counter(one.verdict for one in found),
        changes={key: changes[key] for key in named if key in changes},
        has_vendors=any(map(claim, named.values())),
    )
