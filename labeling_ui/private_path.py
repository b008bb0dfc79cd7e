"""The secret path under which a browser finds a person's pages.

A browser sends a cookie to every port of a host, so any other server on this computer would get
Leeway's. But it sends the cookie only to addresses under the cookie's path, and no other server
knows this path. The path alone opens nothing.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from ..common.keys import digest

PATTERN = re.compile(r"/my-[0-9a-f]{20}(?=/)")


def private_path(owner_key: str) -> str:
    return f"/my-{digest(f'path {owner_key}')[:20]}"


def under_private_paths(app: WSGIApplication) -> WSGIApplication:
    """Views see an address without its private path, and `url_for` puts the path back."""

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if found := PATTERN.match(environ["PATH_INFO"]):
            environ["SCRIPT_NAME"] = found[0]
            environ["PATH_INFO"] = environ["PATH_INFO"][found.end() :]
        return app(environ, start_response)

    return mounted
