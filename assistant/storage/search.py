"""Finding stored policies."""

from collections import Counter
from typing import Literal, NamedTuple

from ...policies import Policy
from ...policies.formats.tcf import vendor_id
from ...policies.remedies import is_special
from ...policies.searching import matcher
from ...policies.services import Change
from ..deciding.judge import Verdict
from .sources import Held
from .store import StoredAssistant

Show = Literal["", "accept", "ask", "reject", "changed", "worse", "reversed", "now_accepted"]


class Found(NamedTuple):
    held: list[Held]  # by service
    of_services: list[Held]  # all the policies of the services found, in the same order
    got_worse: set[str]  # the keys of the services with a worse or a new policy
    tally: Counter[Verdict]
    changes: dict[str, list[Change]]  # of the services found, by their keys
    has_vendors: bool

    @property
    def policies(self) -> list[Policy]:
        return [one.policy for one in self.held]

    @property
    def open_special(self) -> int:
        """Open policies that cannot be refused, so the inbox does not ask about them."""
        return sum(is_special(policy) for policy in self._open())

    @property
    def open_unconfirmed(self) -> int:
        """Open policies in prose, which the inbox asks about only once they are confirmed."""
        return sum(policy.unconfirmed for policy in self._open())

    @property
    def in_inbox(self) -> int:
        return self.tally["ask"] - self.open_special - self.open_unconfirmed

    def _open(self) -> list[Policy]:
        return [one.policy for one in self.held if one.verdict == "ask"]

    def change_to(self, policy: Policy) -> Change | None:
        changes = self.changes.get(policy.service_key, ())
        for change in changes:
            if change.policy == policy and change.kind != "dropped":
                return change
        return None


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
    found.sort(key=_by_service)
    named = {one.policy.service_key: one.policy for one in found}
    return Found(
        held=found,
        of_services=sorted(
            (one for one in held if one.policy.service_key in named), key=_by_service
        ),
        got_worse={key for key, _ in worse},
        tally=Counter(one.verdict for one in found),
        changes={key: changes[key] for key in named if key in changes},
        has_vendors=any(vendor_id(policy) is not None for policy in named.values()),
    )


def _by_service(held: Held) -> tuple[str, str]:
    return held.policy.service.casefold(), held.policy.service_key
