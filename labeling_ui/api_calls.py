"""What every call of the JSON API goes through: its token, its limits, its body and its retry."""

import json
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, get_type_hints

from flask import Response, abort, current_app, request
from flask.blueprints import BlueprintSetupState
from pydantic import BaseModel, ValidationError
from spectree import Response as Replies
from spectree import SpecTree
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from ..assistant.hub import ConflictError, Hub, Token
from ..common.documents import load_json
from ..common.errors import LeewayError, quoted
from ..common.files import MAX_BYTES, MEGABYTE, decode
from .api_replies import Error
from .api_requests import Retry
from .area import Area
from .rate import RateLimit

MAX_JSON_BYTES = 10 * MEGABYTE
CALLS_PER_MINUTE = {"hub": 60_000, "person": 1200, "stranger": 120}
ERRORS = (400, 401, 403, 404, 409, 413, 429, 503)
View = Callable[..., Any]

area = Area("api", "api", "/api/v1")
spec = SpecTree(
    "flask",
    title="Leeway",
    version="1",
    mode="strict",
    annotations=False,
    validation_error_status=400,
    naming_strategy=lambda model: model.__name__,
    nested_naming_strategy=lambda _, name: name,
    security_schemes=[{"name": "token", "data": {"type": "http", "scheme": "bearer"}}],
    security={"token": []},
)


@area.record_once
def _set_up(state: BlueprintSetupState) -> None:
    extensions = state.app.extensions
    extensions["hub"] = Hub(extensions["leeway"].db)
    extensions["api_rates"] = {kind: RateLimit(calls) for kind, calls in CALLS_PER_MINUTE.items()}


def hub() -> Hub:
    return current_app.extensions["hub"]


def endpoint(
    route: str, reply: type[BaseModel] | None, status: int = 200
) -> Callable[[View], View]:
    """Make a function the view of a route, such as "GET /people", and describe it in OpenAPI.

    It gets what its parameters ask for: `me` (the person in the address), `query`, `body` or
    `content` (the body as bytes). A route without a person is for a hub's token alone.
    """
    method, path = route.split()

    def register(function: View) -> View:
        wants = get_type_hints(function)

        @wraps(function)
        def view(person: int | None = None, **given: Any) -> Response:
            token = _admit(person)
            content = _content(MAX_BYTES if "content" in wants else MAX_JSON_BYTES)
            if person is not None:
                given["me"] = hub().person(person)
            if "query" in wants:
                given["query"] = _checked(wants["query"], request.args.to_dict())
            if "body" in wants:
                given["body"] = _checked(wants["body"], load_json(decode(content)))
            if "content" in wants:
                given["content"] = content
            if reply is None:
                function(**given)
                return Response(status=status)

            def act() -> tuple[int, str]:
                result = function(**given)
                return person or result.get("id"), json.dumps(result, allow_nan=False)

            key = _checked(Retry, dict(request.headers)).key if method == "POST" else ""
            asked = f"{request.full_path}\n".encode() + content
            try:
                text = hub().once(token, key, asked, act) if key else act()[1]
            except ConflictError as error:
                abort(409, str(error))
            return Response(text, status, mimetype="application/json")

        replies: dict[str, Any] = {f"HTTP_{code}": Error for code in ERRORS}
        described = spec.validate(
            query=wants.get("query"),
            json=wants.get("body"),
            headers=Retry if method == "POST" else None,
            resp=Replies(**{f"HTTP_{status}": reply}, **replies),
            operation_id=function.__name__,
            skip_validation=True,  # spectree would read broken JSON as {} and lose a repeated key
        )(view)
        area.add_url_rule(path, view_func=described, methods=[method])
        return function

    return register


def _admit(person: int | None) -> Token:
    given, rates = request.authorization, current_app.extensions["api_rates"]
    token = hub().token(given.token or "") if given and given.type == "bearer" else None
    if token is None:
        rates["stranger"].count(request.remote_addr)
        raise Unauthorized(
            "Send a valid token as “Authorization: Bearer TOKEN”; “leeway token new” makes one.",
            www_authenticate=WWWAuthenticate("bearer"),
        )
    rates["person" if token.person else "hub"].count(token.person or token.id)
    if token.person not in (None, person):
        abort(403, f"This token reaches only {area.url_prefix}/people/{token.person}.")
    return token


def _content(limit: int) -> bytes:
    if (request.content_length or 0) > limit:
        abort(413, f"The request is larger than the limit of {limit // MEGABYTE} MB.")
    request.max_content_length = limit
    return request.get_data()


def _checked(model: type[BaseModel], plain: Mapping[str, Any]) -> Any:
    try:
        return model.model_validate(plain)
    except ValidationError as error:
        first = error.errors()[0]
        place = (
            ".".join(str(part) for part in first["loc"] if "constrained-" not in str(part))
            or "the body"
        )
        raise LeewayError(f"{quoted(place)}: {first['msg']}") from None
