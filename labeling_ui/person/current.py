"""The person whose pages these are, and how a page tells them what a change did."""

from typing import Any

from flask import current_app, flash, g, redirect, url_for
from werkzeug import Response

from ...assistant.storage.review import Review
from ...assistant.storage.store import StoredAssistant
from ...assistant.storage.wording import review_words
from ..area import site


def me() -> StoredAssistant:
    """The person. Their fitted model is kept between pages, unless they were deleted since."""
    if "me" not in g:
        found = StoredAssistant(site().db, site().person)
        kept = current_app.extensions.get("me")
        if kept is None or kept.id != found.id:
            kept = current_app.extensions["me"] = found
        g.me = kept
    return g.me


def saved(review: Review, view: str, **arguments: Any) -> Response:
    """Say what a change did, and go on to a page."""
    needs_care = review.reversed or review.limits or review.blocking
    flash(review_words(review, me().assistant.vocabulary), "warning" if needs_care else "")
    return redirect(url_for(view, **arguments), 303)
