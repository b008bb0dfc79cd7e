"""Does at start-up the work that would otherwise slow the first view of each page."""

from contextlib import suppress

from flask import Flask

from ..assistant.assistant import Assistant
from ..assistant.storage.people import find_person
from ..common.errors import LeewayError
from .area import site
from .person.current import me


def warm_up(app: Flask) -> None:
    """Compile the person's templates, load their policies and fit their model. Nothing is added."""
    for name in app.jinja_env.list_templates(filter_func=_is_personal):
        app.jinja_env.get_template(name)
    # If the person's data cannot be read, their pages say so, and the API still serves others.
    with app.app_context(), suppress(LeewayError):
        assistant = Assistant()
        if find_person(site().db, site().person):
            assistant = me().assistant
            me().sources.all()
        assistant.next_question()
        assistant.verdict_map()


def _is_personal(template: str) -> bool:
    return "/" not in template or template.startswith(("person/", "policy/"))
