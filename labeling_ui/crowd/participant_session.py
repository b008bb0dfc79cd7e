"""Who a participant is from one request to the next, and the frame of their pages."""

import secrets
from datetime import timedelta

from flask import (
    abort,
    after_this_request,
    current_app,
    g,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from ...common.errors import LeewayError
from ...crowd.participants import Participant
from ...crowd.projects import Project
from ...crowd.study.store import Studies
from ...crowd.survey.store import Surveys
from ..area import Area, kept_by_app, site
from ..rate import RateLimit

COOKIE, COOKIE_LIFE = "leeway-browser", timedelta(days=365)
ENTRIES = RateLimit(6000)  # for each project
PAGES = RateLimit(1200)  # for each participant
WITHDRAWALS = RateLimit(5)  # for each participant, since one rewrites the whole database


def _stores() -> tuple[Studies, Surveys]:
    return kept_by_app("crowd_stores", lambda: (Studies(site().db), Surveys(site().db)))


def studies() -> Studies:
    return _stores()[0]


def surveys() -> Surveys:
    return _stores()[1]


def address() -> str:
    """Where participants reach this server."""
    return site().public_url or request.host_url.rstrip("/")


def browser() -> str:
    """The secret in this browser's cookie, which the reply sets or renews."""

    def set_cookie(response: Response) -> Response:
        secure = current_app.session_interface.get_cookie_secure(current_app)
        response.set_cookie(
            COOKIE, g.browser, COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax"
        )
        return response

    if "browser" not in g:
        g.browser = request.cookies.get(COOKIE) or secrets.token_hex(16)
        after_this_request(set_cookie)
    return g.browser


def onward(key: str) -> Response:
    """Redirect this key's holder to their current step."""
    return redirect(url_for("join.own_page", key=key), 303)


def holder(key: str) -> Participant:
    participant = studies().people.with_key(key)
    PAGES.count(key)
    return participant


def answering(key: str, kind: str) -> Participant:
    """Whoever holds this key. If they have finished or left, they go to their last page."""
    participant = holder(key)
    if participant.project.kind != kind or not participant.may_answer:
        abort(onward(key))
    return participant


def project_at(entry: str) -> Project:
    """The project whose link holds this entry code."""
    if found := studies().projects.find(entry=entry):
        return found[0]
    abort(404, "Nothing is running at this link. Check that you copied all of it.")


def render_page(template: str, project: Project, **values: object) -> str:
    """A participant's page. In it, `say(key)` gives a text in the project's wording."""
    file = project.file
    return render_template(template, project=project, file=file, say=file.say, **values)


def participant_area(name: str, url_prefix: str | None = None) -> Area:
    """An area whose addresses all hold a project's `entry` or a participant's `key`."""
    area = Area(name, "participant", url_prefix)
    area.register_error_handler(CSRFError, _ask_for_cookies)
    return area


def _ask_for_cookies(error: CSRFError) -> ResponseReturnValue:
    """A form's token lasts as long as its cookie, so that has been blocked or cleared."""
    arguments = request.view_args or {}
    try:
        if "entry" in arguments:
            project, again = project_at(arguments["entry"]), request.full_path
        else:
            project = holder(arguments["key"]).project
            again = url_for("join.own_page", key=arguments["key"])
    except (HTTPException, LeewayError) as failure:  # Flask would not handle a second error.
        return current_app.handle_user_exception(failure)
    return render_page("join/cookies.html", project, again=again), 400
