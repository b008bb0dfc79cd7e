"""Single requests. Each is a source of its own, so none replaces another."""

from ...common.keys import digest
from ...policies import Policy
from ...policies.declaration import Declaration
from ...policies.policy import pack


def request_source(policy: Policy) -> str:
    """The key of the source that holds just this policy."""
    terms = digest(f"{pack(policy.anonymous())} {policy.unconfirmed}")[:16]
    return f"request/{policy.service_key}/{terms}"


def as_declaration(policy: Policy, kind: str = "request") -> Declaration:
    return Declaration("a single request", [policy], kind=kind)
