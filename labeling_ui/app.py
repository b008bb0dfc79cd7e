"""Builds the web app from its areas, and renders every error."""

import importlib
import json
import pkgutil
from typing import Any

from flask import Flask, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError

from ..assistant.storage.people import stored_name
from ..assistant.wording import answer_words, whom
from ..common import words
from ..common.database import Database
from ..common.errors import ConflictError, LeewayError, NotFoundError, StorageError
from ..common.keys import key, owner_key
from ..policies import wording
from . import areas
from .area import Area, Site, site
from .cards import card
from .guards import current_area, guard, may_open
from .uploads import InMemoryRequest

STATUS = {NotFoundError: 404, ConflictError: 409, StorageError: 503}
STALE_FORM = "That form came from an old or foreign page. Go back, reload it and try again."


def create_app(db: Database, person: str = "me", public_url: str | None = None) -> Flask:
    app = Flask(__name__)
    if not public_url:
        app.request_class = InMemoryRequest
    person = stored_name(db, person)
    tokens = {"researcher": key(db, "researcher")}
    if not public_url:
        tokens["owner"] = owner_key(db, person)
    app.extensions["leeway"] = Site(db, person, public_url, tokens)
    guard(app, key(db, "cookies"), tokens.get("owner", ""), public_url)
    app.config["MAX_FORM_MEMORY_SIZE"] = None  # the limit on a whole request holds for forms too
    modules = [f"{areas.__name__}.{module.name}" for module in pkgutil.iter_modules(areas.__path__)]
    found: list[Area] = [importlib.import_module(name).area for name in modules]
    for area in sorted(found, key=lambda area: area.place):
        app.register_blueprint(area)
    app.register_error_handler(LeewayError, _show_error)
    app.register_error_handler(HTTPException, _show_error)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        card=card,
        wording=wording,
        menu=lambda: _menu(app),
        answer_words=answer_words,
        whom=whom,
        person_name=_person_name,
    )
    app.jinja_env.filters.update(
        figure=words.figure,
        packed=lambda value: json.dumps(value.to_dict()),
        counted=words.count,
        money=wording.money,
        percent="{:.0%}".format,
        sentence=words.sentence,
    )
    return app


def _person_name() -> str | None:
    """Whose pages these are. Only their owner is told."""
    here = current_area()
    return site().person if may_open("owner") and not (here and here.access == "guest") else None


def _menu(app: Flask) -> list[dict[str, Any]]:
    here = current_area()
    if here and here.access == "guest":
        return []
    return [
        {"label": label, "url": url_for(f"{area.name}.{view}"), "current": area is here}
        for area in app.blueprints.values()
        if isinstance(area, Area) and may_open(area.access)
        for label, view in area.nav.items()
    ]


def _show_error(error: LeewayError | HTTPException) -> ResponseReturnValue:
    if isinstance(error, SecurityError):
        return "Leeway does not answer at this address.", 400, {"Content-Type": "text/plain"}
    headers = []
    if isinstance(error, LeewayError):
        status, message = (
            next((n for kind, n in STATUS.items() if isinstance(error, kind)), 400),
            str(error),
        )
        if isinstance(error, StorageError) and site().public_url:
            message = "The server cannot store anything right now. Try again in a moment."
    else:
        status, message = error.code or 500, error.description or error.name
        headers = [pair for pair in error.get_headers() if pair[0] != "Content-Type"]
    if isinstance(error, CSRFError):
        message = STALE_FORM
    if request.path.startswith("/api/"):
        return jsonify(error=message), status, headers
    return render_template("error.html", message=message, status=status), status, headers
