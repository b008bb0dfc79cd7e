"""Builds the web app from its areas."""

import importlib
import json
import pkgutil

from flask import Flask
from werkzeug.exceptions import HTTPException

from ..assistant.storage.people import stored_name
from ..assistant.wording import answer_words, whom
from ..common import words
from ..common.database import Database
from ..common.errors import LeewayError
from ..common.keys import key, owner_key
from ..policies import wording
from .area import Area, Site, site
from .cards import card, question_card, verdict_card
from .errors import show_error
from .forms import own_fields
from .guards import current_area, guard, may_open
from .level_example import level_example
from .menu import menu
from .pages import here
from .person.uploads import InMemoryRequest
from .submissions import watch_submissions

PACKAGES = ("person", "crowd", "api")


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
    watch_submissions(app)
    app.config["MAX_FORM_MEMORY_SIZE"] = None  # the limit on a whole request holds for forms too
    for area in _areas():
        app.register_blueprint(area)
    app.register_error_handler(LeewayError, show_error)
    app.register_error_handler(HTTPException, show_error)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        card=card,
        question_card=question_card,
        verdict_card=verdict_card,
        level_example=level_example,
        here=here,
        own_fields=own_fields,
        wording=wording,
        menu=menu,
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


def _areas() -> list[Area]:
    """All modules are imported before any area is used, since several add routes to the API's."""
    modules = []
    for name in PACKAGES:
        package = importlib.import_module(f".{name}", __package__)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            modules.append(importlib.import_module(module.name))
    return list(dict.fromkeys(module.area for module in modules if hasattr(module, "area")))


def _person_name() -> str | None:
    """Whose pages these are. Only their owner is told."""
    area = current_area()
    if area and area.access == "participant":
        return None
    return site().person if may_open("owner") else None
