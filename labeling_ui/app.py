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
from . import areas
from .area import Site, site
from .cards import card, question_card, verdict_card
from .errors import show_error
from .forms import own_fields
from .guards import current_area, guard, may_open
from .level_example import level_example
from .menu import menu
from .person import here
from .submissions import watch_submissions
from .uploads import InMemoryRequest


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
    for module in pkgutil.iter_modules(areas.__path__):
        app.register_blueprint(importlib.import_module(f"{areas.__name__}.{module.name}").area)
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


def _person_name() -> str | None:
    """Whose pages these are. Only their owner is told."""
    area = current_area()
    if area and area.access == "participant":
        return None
    return site().person if may_open("owner") else None
