"""Who may open what, checked before every view."""

from secrets import compare_digest
from urllib.parse import urlencode, urlsplit

from flask import Flask, abort, current_app, redirect, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from werkzeug import Response

from ..common.files import MAX_BYTES, MEGABYTE
from ..common.keys import digest
from .area import Access, Area, site

LOOPBACK = ["127.0.0.1", "localhost"]
MAX_REQUEST_BYTES = MAX_BYTES + MEGABYTE
MAX_GUEST_BYTES = 100_000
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
    "This page needs your secret link. It is printed in the terminal where you ran “leeway serve”."
)
csrf = CSRFProtect()


class Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        public = urlsplit(site().public_url or "")
        return public.scheme == "https" and request.host == public.netloc


def guard(app: Flask, secret_key: str, owner_key: str, public_url: str | None) -> None:
    app.config.update(
        SECRET_KEY=secret_key,
        # Ports share cookies, so each database has a cookie of its own.
        SESSION_COOKIE_NAME=f"leeway-{digest(secret_key)[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        TRUSTED_HOSTS=[*LOOPBACK, *filter(None, [urlsplit(public_url or "").hostname])],
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        # A form that was shown for one person is refused once the server shows another.
        WTF_CSRF_SECRET_KEY=secret_key + owner_key,
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_TIME_LIMIT=None,  # people take breaks
    )
    app.session_interface = Cookies()
    csrf.init_app(app)
    app.before_request(_admit)
    app.after_request(_add_headers)


def may_open(access: Access) -> bool:
    """Whether this browser has followed a link that opens such pages."""
    tokens = site().tokens
    roles = ["owner", "researcher"] if access == "researcher" else [access]
    return any(role in tokens and session.get(role) == digest(tokens[role]) for role in roles)


def current_area() -> Area | None:
    area = current_app.blueprints.get((request.blueprint or "").partition(".")[0])
    return area if isinstance(area, Area) else None


def _admit() -> Response | None:
    area = current_area()
    if area is None:
        return None  # a static file, an unknown address or a wrong Host header
    if area.access == "api":
        return None
    if area.access == "guest":
        request.max_content_length = MAX_GUEST_BYTES
    elif area.access == "owner" and site().public_url:
        abort(403, "The personal assistant is off on this server, since it has a public address.")
    elif request.method == "GET" and (onward := _follow_link()):
        return onward
    elif not may_open(area.access):
        abort(401, NO_TOKEN)
    csrf.protect()
    return None


def _follow_link() -> Response | None:
    """Swap the token in a link for a cookie, and take it out of the address bar."""
    given = digest(request.args.get("token", ""))
    for role, token in site().tokens.items():
        if compare_digest(given, digest(token)):
            session[role] = given
            rest = urlencode([pair for pair in request.args.items(True) if pair[0] != "token"])
            return redirect(f"{request.path}?{rest}".removesuffix("?"))
    return None


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
