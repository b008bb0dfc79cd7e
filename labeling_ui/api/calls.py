"""What every call of the JSON API goes through: its token, its limits, its body and its retry."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, NamedTuple, get_type_hints

from flask import Response, abort, current_app, request
from flask.blueprints import BlueprintSetupState
from pydantic import BaseModel
from spectree import Response as Replies
from spectree import SpecTree
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from ...assistant.storage.drafts import Draft, StaleDraftError, commit
from ...assistant.storage.hub import Call, Hub, Token
from ...assistant.storage.store import StoredAssistant
from ...common.documents import load_json
from ...common.errors import LeewayError, quoted
from ...common.files import MAX_BYTES, MEGABYTE, decode
from ...common.keys import digest
from ...policies.wire import checked
from ..area import Area
from ..rate import RateLimit
from .replies import Decisions, Error
from .requests import Query, Retry

MAX_JSON_BYTES = 10 * MEGABYTE
CALLS_PER_MINUTE = {"hub": 60_000, "person": 1200, "stranger": 120}
ERRORS = (400, 401, 403, 404, 409, 413, 429, 503)
ATTEMPTS = 2  # to store a prepared reply, before it is worked out inside the transaction
ME = "/people/<int:person>"
RAW_BODIES: set[str] = set()  # the names of the views that take one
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


class Prepared(NamedTuple):
    """A reply that was worked out without holding the database, and what is left to store."""

    reply: BaseModel
    draft: Draft | None  # None: store nothing, not even the reply


def endpoint(
    route: str, reply: type[BaseModel] | None, status: int = 200
) -> Callable[[View], View]:
    """Make a function the view of a route, such as "GET /people", and describe it in OpenAPI.

    It gets what its parameters ask for: `me` (the person in the address), `query`, `body` or
    `content` (the body as bytes). A route without a person is for a hub's token alone. The
    function returns its reply or, if it takes long, a `Prepared` one.
    """
    method, path = route.split()

    def register(function: View) -> View:
        wants = get_type_hints(function)
        if "content" in wants:
            RAW_BODIES.add(function.__name__)

        @wraps(function)
        def view(person: int | None = None, **given: Any) -> Response:
            token = _admit(person)
            content = _content(MAX_BYTES if "content" in wants else MAX_JSON_BYTES)
            query = checked(wants.get("query", Query), _parameters())
            if person is not None:
                given["me"] = hub().person(person)
            if "query" in wants:
                given["query"] = query
            if "body" in wants:
                given["body"] = checked(wants["body"], load_json(decode(content)))
            if "content" in wants:
                given["content"] = content
            if reply is None:
                function(**given)
                return Response(status=status)
            key = checked(Retry, dict(request.headers)).key if method == "POST" else ""
            is_kept = key and getattr(query, "store", True)
            call = (
                Call(token, key, digest(f"{request.full_path}\n".encode() + content))
                if is_kept
                else None
            )
            act = _prepare_then_store if wants["return"] is Prepared else _act_at_once
            text = act(partial(function, **given), given.get("me"), call)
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


@area.get("/openapi.json")
def openapi() -> dict[str, Any]:
    """spectree cannot describe a body of raw bytes, so that is added here."""
    file = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    for operations in spec.spec["paths"].values():
        for operation in operations.values():
            if operation["operationId"] in RAW_BODIES:
                operation["requestBody"] = {"required": True, "content": file}
    return spec.spec


def _act_at_once(act: Callable[[], Any], me: StoredAssistant | None, call: Call | None) -> str:
    """With a key, the reply is committed together with what the call did."""
    if call is None:
        return _json(act())
    with hub().db.transaction():
        text = hub().earlier_reply(call)
        if text is None:
            reply = act()
            text = _json(reply)
            hub().keep_reply(call, me.id if me else reply.id, zlib.compress(text.encode()))
        return text


def _prepare_then_store(prepare: Callable[[], Prepared], me: Any, call: Call | None) -> str:
    """Others use the database while the reply is worked out. Only storing it makes them wait."""

    def attempt() -> str:
        earlier = hub().earlier_reply(call) if call else None
        if earlier is not None:
            return earlier
        reply, draft = prepare()
        text = _json(reply)
        if draft is None:
            return text
        compressed = zlib.compress(text.encode()) if call else b""
        with hub().db.transaction():
            earlier = hub().earlier_reply(call) if call else None  # a retry may have been faster
            if earlier is not None:
                return earlier
            commit(me, draft)
            if call:
                hub().keep_reply(call, me.id, compressed)
        return text

    for _ in range(ATTEMPTS):
        with suppress(StaleDraftError):
            return attempt()
    with hub().db.transaction():  # this person is busy, so let nothing come between
        return attempt()


def _json(reply: BaseModel) -> str:
    """Decisions are written one by one, since one long call would stop all threads."""
    if not isinstance(reply, Decisions):
        return reply.model_dump_json(exclude_unset=True)
    rest = reply.model_dump_json(exclude_unset=True, exclude={"decisions"}).removesuffix("}")
    return f'{rest},"decisions":[{",".join(map(_json, reply.decisions))}]}}'


def _parameters() -> dict[str, str]:
    for name, values in request.args.lists():
        if len(values) > 1:
            raise LeewayError(f"the parameter {quoted(name)} is given twice")
    return request.args.to_dict()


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
    if request.mimetype == "multipart/form-data":
        raise LeewayError(
            "send the content itself as the request's body, not a form that holds it; "
            "with curl, use --data-binary @FILE in place of -F"
        )
    request.max_content_length = limit
    return request.get_data()
