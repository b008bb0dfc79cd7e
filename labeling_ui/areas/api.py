"""The JSON API, for a hub that serves many people. The docstrings are its OpenAPI summaries."""

from typing import Any

from ...assistant import file_check
from ...assistant.prose_policies import ProsePolicies
from ...assistant.storage import drafts
from ...assistant.storage.drafts import Checked
from ...assistant.storage.export import export_person
from ...assistant.storage.people import find_person, people
from ...assistant.storage.search import search
from ...assistant.storage.store import StoredAssistant
from ...common.documents import load_json
from ...common.files import decode
from ...policies import wire
from ...policies.reading import read_content
from ...policies.stated import presets
from .. import (
    api_acting,  # noqa: F401  (it adds its routes to the area)
    api_beliefs,  # noqa: F401
    api_prose,  # noqa: F401 (it adds its routes)
)
from .. import api_replies as gives
from .. import api_requests as takes
from ..api_calls import ME, Prepared, area, endpoint, hub, openapi_document


@area.get("/openapi.json")
def openapi() -> dict[str, Any]:
    return openapi_document()


# People


@endpoint("GET /people", gives.People)
def list_people(query: takes.People) -> gives.People:
    """List the people, or find one by name."""
    if query.name is None:
        found = list(people(hub().db).items())
    else:
        found = list(filter(None, [find_person(hub().db, query.name)]))
    listed = [gives.Named(id=number, name=name) for number, name in query.of(found)]
    return gives.People(total=len(found), people=listed)


@endpoint("POST /people", gives.Person, 201)
def create_person(body: takes.NewPerson) -> gives.Person:
    """Create a person."""
    with hub().db.transaction():
        me = hub().add(body.name)
        me.configure(**body.changes(me.assistant.vocabulary))
        return gives.Person.of(me)


@endpoint("POST /people/import", gives.Person, 201)
def load_export(query: takes.Import, content: bytes) -> gives.Person:
    """Create a person from an export."""
    return gives.Person.of(hub().load(load_json(decode(content)), query.name))


@endpoint(f"GET {ME}", gives.Person)
def get_person(me: StoredAssistant) -> gives.Person:
    """Get a person's settings."""
    return gives.Person.of(me)


@endpoint(f"PATCH {ME}", gives.Review)
def change_settings(me: StoredAssistant, body: takes.Settings) -> gives.Review:
    """Replace the preferences, the hard limits, the model or the caution."""
    return gives.Review.of(me.configure(**body.changes(me.assistant.vocabulary)))


@endpoint(f"DELETE {ME}", None, 204)
def delete_person(me: StoredAssistant) -> None:
    """Delete a person and all that is theirs."""
    hub().delete(me)


@endpoint(f"PUT {ME}/token", gives.Token)
def issue_token(me: StoredAssistant) -> gives.Token:
    """Make a token that reaches only this person. Their earlier one stops working."""
    return gives.Token(token=hub().issue(me))


@endpoint(f"DELETE {ME}/token", None, 204)
def revoke_token(me: StoredAssistant) -> None:
    """Revoke the person's token."""
    hub().lock_out(me)


@endpoint(f"GET {ME}/export", gives.Export)
def export(me: StoredAssistant) -> gives.Export:
    """Export everything that is stored about the person."""
    return gives.Export(**export_person(me))


# Rules


@endpoint(f"GET {ME}/vocabulary", gives.Vocabulary)
def get_vocabulary(me: StoredAssistant) -> gives.Vocabulary:
    """List the purposes and data types that the person's rules and policies can name."""
    return gives.Vocabulary.of(me.assistant.vocabulary)


@endpoint(f"GET {ME}/rules", gives.Rules)
def list_rules(me: StoredAssistant) -> gives.Rules:
    """List the preferences and hard limits, with their ids."""
    settings = me.settings
    return gives.Rules(
        rules=[gives.Rule.of(rule, settings.vocabulary_in_use) for rule in settings.rules]
    )


@endpoint(f"POST {ME}/rules", gives.Review)
def add_rule(me: StoredAssistant, body: takes.NewRule) -> gives.Review:
    """Add one preference or hard limit."""
    return gives.Review.of(me.state(body.values()))


@endpoint(f"DELETE {ME}/rules/<rule>", gives.Review)
def remove_rule(me: StoredAssistant, rule: str) -> gives.Review:
    """Remove one preference or hard limit."""
    return gives.Review.of(me.state([], remove=[me.settings.rule(rule)]))


@endpoint(f"GET {ME}/presets", gives.Presets)
def list_presets(me: StoredAssistant) -> gives.Presets:
    """List the presets."""
    offered = presets(me.assistant.vocabulary)
    return gives.Presets(presets=[gives.Preset.of(name, one) for name, one in offered.items()])


@endpoint(f"POST {ME}/presets", gives.Review)
def use_preset(me: StoredAssistant, body: takes.Preset) -> gives.Review:
    """Use a preset, in place of another's preferences."""
    return gives.Review.of(me.use_preset(body.name))


# Answers


@endpoint(f"GET {ME}/question", gives.Question)
def get_question(me: StoredAssistant) -> gives.Question:
    """Get the request whose answer teaches most."""
    return gives.Question.of(me.assistant.next_question(), me.assistant.vocabulary)


@endpoint(f"GET {ME}/answers", gives.Answers)
def list_answers(me: StoredAssistant, query: takes.Page) -> gives.Answers:
    """List the answers that stand, newest first."""
    standing = me.answers.standing()
    listed = [gives.Answer.of(one) for one in query.of(standing)]
    return gives.Answers(total=len(standing), answers=listed)


@endpoint(f"POST {ME}/answers", gives.Review)
def answer(me: StoredAssistant, body: takes.Answer) -> gives.Review:
    """Send the person's answer to a policy."""
    return gives.Review.of(me.learn(body.policy.value(), body.answer))


@endpoint(f"DELETE {ME}/answers/<int:answer>", gives.Review)
def forget_answer(me: StoredAssistant, answer: int) -> gives.Review:
    """Forget an answer, and those that it overrode."""
    return gives.Review.of(me.forget(answer))


@endpoint(f"GET {ME}/inbox", gives.Inbox)
def list_inbox(me: StoredAssistant, query: takes.Page) -> gives.Inbox:
    """List the requests that wait for the person, grouped, the most useful first."""
    waiting, vocabulary = me.inbox(), me.assistant.vocabulary
    listed = [gives.Waiting.of(question, vocabulary) for question in query.of(waiting)]
    return gives.Inbox(total=len(waiting), questions=listed)


@endpoint(f"POST {ME}/inbox", gives.Review)
def answer_inbox(me: StoredAssistant, body: takes.Answer) -> gives.Review:
    """Answer a question by its policy, for the services that it stands for."""
    return gives.Review.of(me.answer_inbox(body.policy.value(), body.answer))


@endpoint(f"POST {ME}/inbox/<question>", gives.Review)
def answer_question(me: StoredAssistant, question: str, body: takes.Said) -> gives.Review:
    """Answer a question by its id, for the services that it stands for."""
    return gives.Review.of(me.answer_inbox(question, body.answer))


# Deciding


@endpoint(f"POST {ME}/decide", gives.Decision)
def decide(me: StoredAssistant, query: takes.Deciding, body: wire.Policy) -> Prepared:
    """Decide one policy, with a counter-offer."""
    draft = drafts.of_requests(me, [body.value()])
    reply = gives.Decision.on(draft.checked.decisions[0], counter_offer=True)
    return Prepared(reply, draft if query.store else None)


@endpoint(f"POST {ME}/decide-batch", gives.Decisions)
def decide_batch(me: StoredAssistant, query: takes.Deciding, body: takes.Batch) -> Prepared:
    """Decide many policies, in their order."""
    draft = drafts.of_requests(me, body.values())
    return Prepared(gives.Decisions.on(draft.checked.decisions), draft if query.store else None)


@endpoint(f"POST {ME}/files", gives.Checked)
def decide_file(me: StoredAssistant, query: takes.Upload, content: bytes) -> Prepared:
    """Decide a file of any known format, in place of its source's last version."""
    declaration = read_content(content, query.name, query.service, query.address)
    report = ProsePolicies(me).preview(declaration) if declaration.is_prose else None
    if not query.store:
        seen = file_check.preview(me, {query.name: declaration})
        checked = Checked(seen.decisions, seen.changes)
        return Prepared(gives.Checked.of(me.assistant, checked, declaration, report), None)
    draft = drafts.of_files(me, [declaration], query.name, query.replace_newer)
    return Prepared(gives.Checked.of(me.assistant, draft.checked, declaration, report), draft)


@endpoint(f"POST {ME}/recommend", gives.Offer)
def recommend(me: StoredAssistant, query: takes.Deciding, body: wire.Policy) -> gives.Offer:
    """Recommend a level of detail for a request for readings."""
    return gives.Offer.of((me if query.store else me.assistant).recommend(body.value()))


# What is stored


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
