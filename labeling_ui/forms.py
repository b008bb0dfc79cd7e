"""Turns posted forms into values."""

from typing import Any

from werkzeug.datastructures import MultiDict

from ..common.documents import load_json
from ..policies import Policy, Preference, Vocabulary, wire
from ..policies.stated import preference_from_fields, require_terms

FIELDS = ("service", "purpose", "retention_days", "third_party", "level", "reward")
LISTS = ("data", "except_data", "except_purposes")


def fields_of(form: MultiDict[str, str]) -> dict[str, Any]:
    """The filled-in fields of a policy, a preference or a hard limit."""
    given = {name: form.get(name) for name in FIELDS} | {name: form.getlist(name) for name in LISTS}
    return {name: value for name, value in given.items() if value and any(value)}


def preference_from(form: MultiDict[str, str], vocabulary: Vocabulary) -> Preference:
    """Reads the `preference_fields` macro."""
    preference = preference_from_fields(fields_of(form))
    require_terms(preference, vocabulary)
    return preference


def shown_policy(form: MultiDict[str, str]) -> Policy:
    """The policy that the page showed, so that an answer from an old tab stays with it."""
    return wire.checked(wire.Policy, load_json(form["policy"]), "the policy").exact_value()
