"""What the pages of studies and surveys share."""

import secrets
from datetime import timedelta
from functools import lru_cache

from flask import abort, after_this_request, current_app, g, redirect, request, url_for
from werkzeug import Response

from ..crowd.participants import Participant
from ..crowd.study.store import Studies
from ..crowd.survey.store import Surveys
from .area import site
from .rate import RateLimit

COOKIE, COOKIE_LIFE = "leeway-browser", timedelta(days=365)
ENTRIES = RateLimit(6000)  # for each project
PAGES = RateLimit(1200)  # for each participant
WITHDRAWALS = RateLimit(5)  # for each participant, since one rewrites the whole database
_stores = lru_cache(maxsize=1)(lambda db: (Studies(db), Surveys(db)))


def studies() -> Studies:
    return _stores(site().db)[0]


def surveys() -> Surveys:
    return _stores(site().db)[1]


def address() -> str:
    """Where guests reach this server."""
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
    """To wherever this key's holder is now."""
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
