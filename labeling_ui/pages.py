"""What all pages share: their address, the paging of long lists, and downloads."""

import io
import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import quote, urlencode

from flask import request, send_file
from werkzeug import Response

Item = TypeVar("Item")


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
