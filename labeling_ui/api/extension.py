"""The routes that the browser extension calls. Its token opens these and nothing else."""

from typing import Any, TypeVar

from flask import Response, abort, current_app, request, url_for
from flask.blueprints import BlueprintSetupState

from ...assistant.banners import answer_banner, decide_banner, refuses_sale
from ...assistant.site_check import SiteCheck, kept_verdict
from ...assistant.storage.pairing import Pairings
from ...assistant.storage.store import StoredAssistant
from ...common.documents import load_json
from ...common.files import MEGABYTE, decode
from ...policies.banners import Category
from ...policies.wire import Strict, checked
from ..area import Area, site
from ..person.uploads import Upload, hold
from . import extension_requests as takes
from .calls import hub

area = Area("extension_api", "api", "/api/extension")
EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")
Json = dict[str, Any]
Wanted = TypeVar("Wanted", bound=Strict)


@area.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["pairings"] = Pairings(state.app.extensions["leeway"].db)


@area.before_request
def _admit() -> None:
    if site().public_url:
        abort(403, "The personal assistant is off on this server, since it has a public address.")
    if not _is_from_extension():
        abort(403, "Only the browser extension may call this.")


@area.after_request
def _allow_extensions(response: Response) -> Response:
    """With these headers the extension needs no permission for this address."""
    if _is_from_extension():
        response.access_control_allow_origin = request.origin
        response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type"
        response.access_control_max_age = 600
    return response


def _is_from_extension() -> bool:
    """A browser names the caller in Origin, and no web page can change that header."""
    return (request.origin or "").startswith(EXTENSION_ORIGINS)


def _me() -> StoredAssistant:
    token = request.authorization.token if request.authorization else None
    person = current_app.extensions["pairings"].person_of(token or "")
    if person is None:
        abort(401, "This browser is not paired with Leeway.")
    return hub().person(person)


def _body(model: type[Wanted]) -> Wanted:
    return checked(model, load_json(decode(request.get_data())))


@area.post("/pair")
def pair() -> Json:
    name = "Firefox" if (request.origin or "").startswith("moz-") else "Chromium or Chrome"
    token, code = current_app.extensions["pairings"].request(name)
    return {"token": token, "code": code, "page": url_for("extension.pair", code=code)}


@area.post("/site")
def visit() -> Json:
    me, body = _me(), _body(takes.Site)
    return {"verdict": kept_verdict(me, body.site), "gpc": refuses_sale(me.assistant)}


@area.post("/banner")
def banner() -> Json:
    request.max_content_length = MEGABYTE  # a page chooses these words, without any click
    me, body = _me(), _body(takes.Banner)
    categories = [Category(one.names, one.description) for one in body.categories]
    if body.private:
        switches = decide_banner(me.assistant, categories)
    else:
        switches = answer_banner(me, categories)
    return {"decisions": [{"accept": one.accept, "reason": one.reason} for one in switches]}


@area.post("/check")
def check() -> Json:
    me, body = _me(), _body(takes.Page)
    return SiteCheck.read(me, body.site, body.content).to_dict()


@area.post("/page")
def page() -> Json:
    """The address of the full page. A policy that is not kept waits in memory for a while."""
    me, body = _me(), _body(takes.Page)
    found = SiteCheck.read(me, body.site, body.content)
    if found.kept is None or found.changed:
        return {"page": url_for("extension.preview", key=hold(Upload(body.site, body.content)))}
    view = "policy.page" if found.report else "results.page"
    return {"page": url_for(view, service=found.declaration.only_service)}


@area.post("/keep")
def keep() -> Json:
    me, body = _me(), _body(takes.Page)
    return SiteCheck.read(me, body.site, body.content).keep().to_dict()


@area.post("/answer")
def answer() -> Json:
    me, body = _me(), _body(takes.PageAnswer)
    found = SiteCheck.read(me, body.site, body.content)
    return found.answer(body.question, body.answer).to_dict()
