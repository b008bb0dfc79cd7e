"""Who may open what, checked before every view."""

from datetime import timedelta
from secrets import compare_digest
from typing import Any
from urllib.parse import urlencode, urlsplit

from flask import Flask, abort, current_app, g, redirect, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from werkzeug import Response
from werkzeug.exceptions import SecurityError

from ..common.files import MAX_BYTES, MEGABYTE
from ..common.keys import digest, spend_link_token
from .area import Access, Area, site
from .private_path import private_path, under_private_paths

LOOPBACK = ["127.0.0.1", "localhost"]
MAX_REQUEST_BYTES = MAX_BYTES + MEGABYTE
MAX_PARTICIPANT_BYTES = 100_000
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
NO_TOKEN = (
    "This page needs your secret link. It is printed in the terminal where you ran “leeway serve”, "
    "and “leeway serve --link-only” prints another."
)
USED_LINK = (
    "This page needs your secret link, and this one is used up: a link works once, within a day. "
    "Run “leeway serve --link-only” for another."
)
csrf = CSRFProtect()


class Cookies(SecureCookieSessionInterface):
    _serializer: Any = None

    def get_signing_serializer(self, app: Flask) -> Any:
        """Flask would build it again for every request."""
        if self._serializer is None:
            self._serializer = super().get_signing_serializer(app)
        return self._serializer

    def get_cookie_secure(self, app: Flask) -> bool:
        public = urlsplit(site().public_url or "")
        try:
            return public.scheme == "https" and request.host == public.netloc
        except SecurityError:  # The Host header is wrong, and the request is being refused.
            return False

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_name(self, app: Flask) -> str:
        """A browser may hold a participant's cookie too, and sends that under every path."""
        return super().get_cookie_name(app) + ("-own" if request.script_root else "")


def guard(app: Flask, secret_key: str, owner_key: str, public_url: str | None) -> None:
    app.config.update(
        SECRET_KEY=secret_key,
        # Ports share cookies, so each database has a cookie of its own.
        SESSION_COOKIE_NAME=f"leeway-{digest(secret_key)[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        SESSION_REFRESH_EACH_REQUEST=False,
        TRUSTED_HOSTS=[*LOOPBACK, *filter(None, [urlsplit(public_url or "").hostname])],
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        # A form that was shown for one person is refused once the server shows another.
        WTF_CSRF_SECRET_KEY=secret_key + owner_key,
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_TIME_LIMIT=None,  # people take breaks
    )
    app.session_interface = Cookies()
    app.wsgi_app = under_private_paths(app.wsgi_app)  # type: ignore[method-assign, assignment]
    csrf.init_app(app)
    app.before_request(_admit)
    app.after_request(_add_headers)


def may_open(access: Access) -> bool:
    """Whether this browser has followed a link that opens such pages."""
    tokens = site().tokens
    roles = ["owner", "researcher"] if access == "researcher" else [access]
    return any(role in tokens and session.get(role) == digest(tokens[role]) for role in roles)


def shows_own_pages() -> bool:
    """Whether this request comes from the person or the researcher, for a page of theirs."""
    area = current_area()
    return (area is None or area.access in ("owner", "researcher")) and may_open("researcher")


def current_area() -> Area | None:
    area = current_app.blueprints.get((request.blueprint or "").partition(".")[0])
    return area if isinstance(area, Area) else None


def _admit() -> Response | None:
    area = current_area()
    if area is None:
        return None  # a static file, an unknown address or a wrong Host header
    if area.access == "api":
        return None
    if area.access == "participant":
        request.max_content_length = MAX_PARTICIPANT_BYTES
    elif area.access == "owner" and site().public_url:
        abort(403, "The personal assistant is off on this server, since it has a public address.")
    elif request.method == "GET" and (onward := _follow_link()):
        return onward
    elif not may_open(area.access):
        abort(401, USED_LINK if "token" in request.args and not site().public_url else NO_TOKEN)
    csrf.protect()
    g.form_is_admitted = request.method == "POST" and area.access != "participant"
    return None


def _follow_link() -> Response | None:
    """Swap the token in a link for a cookie, and take it out of the address bar."""
    given, tokens = request.args.get("token"), site().tokens
    if given is None:
        return None
    if compare_digest(digest(given), digest(tokens["researcher"])):
        session["researcher"] = digest(given)
    elif "owner" in tokens and spend_link_token(site().db, given, tokens["owner"]):
        _let_owner_in(tokens["owner"])
    elif not may_open("researcher"):
        return None
    rest = urlencode([pair for pair in request.args.items(True) if pair[0] != "token"])
    return redirect(f"{request.script_root}{request.path}?{rest}".removesuffix("?"))


def _let_owner_in(owner_key: str) -> None:
    # Only browsers send this header. A script keeps its cookies to itself, and needs no path.
    if "Sec-Fetch-Dest" in request.headers:
        request.root_path = private_path(owner_key)
    session["owner"] = digest(owner_key)
    # The new cookie replaces any earlier one, and the forms on open pages must go on working.
    session["csrf_token"] = digest(f"forms {owner_key}")
    session.permanent = True


def _add_headers(response: Response) -> Response:
    already_set = set(response.headers.keys())  # One look is much faster than six `setdefault`s.
    response.headers.extend(pair for pair in HEADERS.items() if pair[0] not in already_set)
    return response
