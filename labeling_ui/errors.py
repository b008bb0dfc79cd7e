"""Renders every error: as JSON for the API, at the form that caused it, or as a page."""

from flask import Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError

from ..common.errors import ConflictError, LeewayError, NotFoundError, StorageError
from ..common.files import MAX_BYTES, MEGABYTE
from .form_errors import page_with_error
from .forms import sent_form
from .guards import shows_own_pages
from .pages import previous_page

STATUS = {NotFoundError: 404, ConflictError: 409, StorageError: 503}
STALE_FORM = "That form came from an old or foreign page. Go back, reload it and try again."
CANNOT_STORE = "The server cannot store anything right now. Try again in a moment."
# These take the place of the framework's own messages on a page.
PLAIN_WORDS = {
    400: "Part of that form or address is missing. Go back, reload the page and try again.",
    404: "There is no page at this address.",
    405: "This address is where a form goes. It has no page of its own.",
    413: f"That is too large. Leeway reads files of up to {MAX_BYTES // MEGABYTE} MB.",
    500: "Something went wrong inside Leeway. The terminal where it runs has the details.",
}
API_WORDS = {
    404: "There is no such route; /api/v1/openapi.json lists them. In an address, a person goes "
    "by their id, which /api/v1/people?name=NAME gives.",
    405: "This route does not take that method. The header Allow lists those that it takes.",
}


def show_error(error: LeewayError | HTTPException) -> ResponseReturnValue:
    if isinstance(error, SecurityError):
        return "Leeway does not answer at this address.", 400, {"Content-Type": "text/plain"}
    if isinstance(error, LeewayError):
        return _show_refusal(error)
    status, message = error.code or 500, error.description or error.name
    if isinstance(error, CSRFError):
        message = STALE_FORM
    elif "description" not in vars(error):
        message = (API_WORDS if _is_api_call() else PLAIN_WORDS).get(status, message)
    headers = [pair for pair in error.get_headers() if pair[0] != "Content-Type"]
    return _reply(message, status), status, headers


def _show_refusal(error: LeewayError) -> ResponseReturnValue:
    status = next((code for kind, code in STATUS.items() if isinstance(error, kind)), 400)
    if isinstance(error, StorageError):
        # The message holds the database's path, which is for its owner alone.
        return _reply(str(error) if shows_own_pages() else CANNOT_STORE, status), status
    form = sent_form()
    page = page_with_error(form, str(error)) if form else None
    return page or _reply(str(error), status), status


def _is_api_call() -> bool:
    return request.path.startswith("/api/")


def _reply(message: str, status: int) -> Response | str:
    if _is_api_call():
        return jsonify(error=message)
    return render_template("error.html", message=message, status=status, back=previous_page())
