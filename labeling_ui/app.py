"""Builds the web app from its areas, and renders every error."""

import importlib
import json
import pkgutil
from typing import Any

from flask import Flask, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError

from ..common import words
from ..common.database import Database
from ..common.errors import LeewayError, NotFoundError, StorageError
from ..common.keys import key
from ..policies import wording
from . import areas
from .area import Area, Site, site
from .cards import card
from .guards import current_area, guard, may_open

STATUS = {NotFoundError: 404, StorageError: 503}
STALE_FORM = "That form came from an old or foreign page. Go back, reload it and try again."


def create_app(db: Database, person: str = "me", public_url: str | None = None) -> Flask:
    app = Flask(__name__)
    roles = ["researcher"] if public_url else ["owner", "researcher"]
    app.extensions["leeway"] = Site(db, person, public_url, {role: key(db, role) for role in roles})
    guard(app, key(db, "cookies"), public_url)
    app.config["MAX_FORM_MEMORY_SIZE"] = None  # the limit on a whole request holds for forms too
    modules = [f"{areas.__name__}.{module.name}" for module in pkgutil.iter_modules(areas.__path__)]
    found: list[Area] = [importlib.import_module(name).area for name in modules]
    for area in sorted(found, key=lambda area: area.place):
        app.register_blueprint(area)
    app.register_error_handler(LeewayError, _show_error)
    app.register_error_handler(HTTPException, _show_error)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(card=card, wording=wording, menu=lambda: _menu(app))
    app.jinja_env.filters.update(
        figure=words.figure,
        packed=lambda value: json.dumps(value.to_dict()),
        counted=words.count,
        money=wording.money,
        percent="{:.0%}".format,
        sentence=words.sentence,
    )
    return app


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
        status, message = STATUS.get(type(error), 400), str(error)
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
