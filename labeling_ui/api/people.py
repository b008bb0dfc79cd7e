"""The API's routes for people: their settings, tokens and exports."""

from ...assistant.storage.export import export_person
from ...assistant.storage.people import find_person, people
from ...assistant.storage.store import StoredAssistant
from ...common.documents import load_json
from ...common.files import decode
from . import replies as gives
from . import requests as takes
from .calls import ME, endpoint, hub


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
