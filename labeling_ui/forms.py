"""What every form carries, and the values that posted forms stand for."""

import re
import secrets
from typing import Any, NamedTuple

from flask import g, request
from werkzeug.datastructures import MultiDict

from ..common.documents import load_json
from ..common.errors import LeewayError, at, quoted
from ..common.words import slug
from ..policies import Policy, Preference, Vocabulary, wire
from ..policies.fields import NOT_STATED, policy_from_fields
from ..policies.policy import FOREVER
from ..policies.preference import Rule
from ..policies.retention import parse_retention
from ..policies.stated import preference_from_fields, require_terms
from .guards import shows_own_pages
from .pages import here

OWN_FIELDS = ("csrf_token", "form_page", "form_page_key", "form_number", "form_anchor")
FIELDS = ("service", "purpose", "retention_days", "third_party", "level", "reward")
LISTS = ("data", "except_data", "except_purposes")


class SentForm(NamedTuple):
    """Where a form stood."""

    page: str  # the address of its page, or "" if that page was itself the reply to a form
    page_key: str  # new each time that the page is shown
    number: str  # its position among the page's forms
    anchor: str  # the id to scroll back to, or ""


def own_fields(keeps_place: bool) -> dict[str, str]:
    """The hidden fields of the next form on the page that is being rendered."""
    if not shows_own_pages():
        return {}
    g.forms_shown = g.get("forms_shown", 0) + 1
    page = here().removeprefix(request.script_root)
    return {
        "form_page": page if request.method == "GET" else "",
        "form_page_key": g.setdefault("page_key", secrets.token_urlsafe(12)),
        "form_number": str(g.forms_shown),
        "form_anchor": f"form-{g.forms_shown}" if keeps_place else "",
    }


def sent_form() -> SentForm | None:
    """The form of a person or a researcher that this request sends, if it sends one."""
    if not (g.get("form_is_admitted") and request.form.get("form_page_key")):
        return None
    form = request.form
    page, anchor = form.get("form_page", ""), form.get("form_anchor", "")
    return SentForm(
        page=page if re.fullmatch(r"/(?!/)[!-~]*", page) and "#" not in page else "",
        page_key=form["form_page_key"],
        number=form.get("form_number", ""),
        anchor=anchor if re.fullmatch(r"form-\d+", anchor) else "",
    )


def fields_of(form: MultiDict[str, str]) -> dict[str, Any]:
    """The filled-in fields of a policy, a preference or a hard limit."""
    given = {name: form.get(name) for name in FIELDS} | {name: form.getlist(name) for name in LISTS}
    return {name: value for name, value in given.items() if value and any(value)}


def typed_retention(form: MultiDict[str, str]) -> float | None:
    """In a file, words such as "a while" count as not stated. A person at a form can be asked."""
    typed = form.get("retention_days", "")
    with at("retention_days"):
        days = parse_retention(typed)
        if days is None and slug(typed) not in NOT_STATED:
            raise LeewayError(
                f"{quoted(typed)} names no time. Give one, such as “18 months”, or leave it empty"
            )
    return days


def policy_from(form: MultiDict[str, str]) -> Policy:
    """A policy that the person typed in."""
    return policy_from_fields(fields_of(form) | {"retention_days": typed_retention(form)})


def preference_from(form: MultiDict[str, str], vocabulary: Vocabulary) -> Preference:
    """Reads the `preference_fields` macro."""
    preference = preference_from_fields(fields_of(form))
    require_terms(preference, vocabulary)
    return preference


def rule_fields(rule: Rule) -> MultiDict[str, str]:
    """A rule as its form would post it."""
    plain = rule.to_dict()
    days = plain["retention_days"]
    if days == FOREVER or (days is None and isinstance(rule, Preference)):
        plain["retention_days"] = "for ever"
    elif days is not None:
        plain["retention_days"] = f"{days} days"
    return MultiDict({name: value for name, value in plain.items() if value})


def shown_policy(form: MultiDict[str, str]) -> Policy:
    """The policy that the page showed, so that an answer from an old tab stays with it."""
    return wire.checked(wire.Policy, load_json(form["policy"]), "the policy").exact_value()
