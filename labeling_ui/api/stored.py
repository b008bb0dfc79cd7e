"""The API's routes for the policies and the history that a person holds."""

from ...assistant.storage.search import search
from ...assistant.storage.store import StoredAssistant
from . import replies as gives
from . import requests as takes
from .calls import ME, endpoint


@endpoint(f"GET {ME}/policies", gives.StoredPolicies)
def list_policies(me: StoredAssistant, query: takes.Policies) -> gives.StoredPolicies:
    """List the stored policies with today's verdicts, first those whose accept was withdrawn."""
    found = search(me, query.source, query.service, query.text, query.show).held
    shown = query.of(sorted(found, key=lambda one: not one.was_accepted))
    listed = list(map(gives.StoredPolicy.of, shown, me.hand_out(shown, "stored policies")))
    return gives.StoredPolicies(total=len(found), policies=listed)


@endpoint(f"POST {ME}/acknowledge", None, 204)
def acknowledge(me: StoredAssistant, body: takes.Acknowledgement) -> None:
    """Say that the withdrawn accepts have been acted on, for one service or for all."""
    me.acknowledge(body.service)


@endpoint(f"DELETE {ME}/services/<path:service>", None, 204)
def remove_service(me: StoredAssistant, service: str) -> None:
    """Remove a service's stored policies and their history, by its id or its name."""
    me.remove_service(service)


@endpoint(f"GET {ME}/events", gives.Events)
def list_events(me: StoredAssistant, query: takes.Events) -> gives.Events:
    """List what happened, newest first: files decided, accepts withdrawn and so on."""
    events = me.history.events(query.kind, query.limit, query.offset)
    listed = [gives.Event.of(event) for event in events]
    return gives.Events(total=me.history.count_events(query.kind), events=listed)


@endpoint(f"GET {ME}/history", gives.History)
def list_history(me: StoredAssistant, query: takes.History) -> gives.History:
    """List the decisions that were handed out or withdrawn, newest first."""
    records = me.history.records(query.filter(), query.limit, query.offset)
    listed = [gives.Record.of(record) for record in records]
    return gives.History(total=me.history.count(query.filter()), decisions=listed)


@endpoint(f"POST {ME}/history/<int:decision>", gives.Review)
def overrule(me: StoredAssistant, decision: int, body: takes.Said) -> gives.Review:
    """Overrule a decision. The model learns from it."""
    return gives.Review.of(me.overrule(decision, body.answer))
