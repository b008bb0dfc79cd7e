"""What the pages of the personal assistant share."""

import io
import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import quote, urlencode

from flask import current_app, flash, g, redirect, request, send_file, url_for
from werkzeug import Response

from ..assistant.storage.review import Review
from ..assistant.storage.store import StoredAssistant
from ..assistant.storage.wording import review_words
from .area import site

Item = TypeVar("Item")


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


def here() -> str:
    """The address of this page."""
    query = urlencode(list(request.args.items(multi=True)))
    return f"{request.script_root}{quote(request.path)}?{query}".removesuffix("?")


def previous_page() -> str | None:
    """The address of the page that led here, if it is another of Leeway's."""
    referrer = request.referrer or ""
    return referrer if referrer.startswith(request.host_url) and referrer != request.url else None


@dataclass(frozen=True)
class Page(Generic[Item]):
    """The part of a long list that the address asks for."""

    items: Sequence[Item]
    number: int
    pages: int

    def url(self, number: int) -> str:
        arguments: dict[str, Any] = {**request.args, "page": number}
        return f"{request.script_root}{request.path}?{urlencode(arguments)}"


def window(total: int, size: int) -> tuple[int, int]:
    """The number of the page that was asked for, and how many there are."""
    pages = max(1, math.ceil(total / size))
    return min(max(request.args.get("page", 1, type=int), 1), pages), pages


def page_of(items: Sequence[Item], size: int) -> Page[Item]:
    number, pages = window(len(items), size)
    return Page(items[(number - 1) * size : number * size], number, pages)


def attachment(content: str | bytes, name: str) -> Response:
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    response = send_file(stream, as_attachment=True, download_name=name)
    # A download loads no new page, so this tells forms.js that the wait is over.
    path = request.script_root or "/"
    response.set_cookie("leeway-download", secrets.token_hex(4), 5, path=path, samesite="Strict")
    return response
