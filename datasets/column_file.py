"""A column file: it says which request each column of a wide table asks about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..common.documents import MAX_TYPED_BYTES, by_slug, parse_document
from ..common.errors import LeewayError, at, quoted
from ..common.files import read_bytes
from ..common.grid import text_of
from ..common.tables import find_header, read_rows
from ..common.words import listing, slug
from ..policies import Answer, Policy, fields
from ..policies.policy import NO_PURPOSE
from .scales import parse_scale

KEYS = ("person", "scale", "requests")
CONDITION = "condition"


class Request(NamedTuple):
    policy: Policy
    block: str  # Answers in one block are held out together.


@dataclass(frozen=True)
class ColumnFile:
    """Columns go by their slugs. Without `requests`, it describes a long table."""

    person: str | None = None
    scale: Mapping[str, Answer] | None = None
    requests: Mapping[str, Request] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def read_column_file(path: str | Path) -> ColumnFile:
    """YAML or JSON with the KEYS, or a table with a row for each column."""
    with at(path):
        text = text_of(read_bytes(path, MAX_TYPED_BYTES))
        if header := find_header(text, lambda names: "column" in names and len(names) > 1):
            rows = [(row.pop("column"), row) for _, row in read_rows(text, header)]
            return _column_file({}, rows)
        document = parse_document(text)
        if not isinstance(document, dict):
            raise LeewayError(f"give {listing(KEYS, 'or')}, or a table with a heading `column`")
        settings = by_slug(document)
        if strays := [key for key in settings if key not in KEYS]:
            raise LeewayError(f"{quoted(strays[0])} is not {listing(KEYS, 'or')}")
        requests = settings.get("requests") or {}
        if not isinstance(requests, dict):
            raise LeewayError("requests: give a line “column: {purpose: …, data: …}” for each")
        return _column_file(settings, list(requests.items()))


def policy_of_row(cells: Mapping[str, Any]) -> Policy:
    """A policy's fields. A `condition` beside them becomes a fact in its context."""
    policy = fields.policy_from_fields(cells)
    if not (condition := cells.get(CONDITION)):
        return policy
    context = {**policy.context, CONDITION: condition}
    return fields.policy_from_fields({**fields.policy_fields(policy), "context": context})


def is_empty(policy: Policy) -> bool:
    return policy.purpose == NO_PURPOSE and not (policy.data or policy.service)


def is_policy_column(column: str) -> bool:
    return column == CONDITION or fields.field_name(column) in fields.COLUMNS


def _column_file(settings: Mapping[str, Any], rows: list[tuple[str, Any]]) -> ColumnFile:
    requests: dict[str, Request] = {}
    unread: dict[str, None] = {}
    for column, given in rows:
        with at(f"the column {quoted(column)}"):
            if not _heading(column) or _heading(column) in requests:
                raise LeewayError("name each column once")
            if not isinstance(given, dict):
                raise LeewayError("give its request, as in {purpose: research, data: location}")
            cells = by_slug(given)
            block = cells.pop("block", None)
            policy = policy_of_row(cells)
            if is_empty(policy):
                raise LeewayError("no policy: it has no service, purpose or data")
            requests[_heading(column)] = Request(policy, str(block or policy.to_dict()))
            unread |= dict.fromkeys(key for key in cells if not is_policy_column(key))
    with at("scale"):
        scale = parse_scale(settings["scale"]) if settings.get("scale") else None
    person = _heading(settings["person"]) if settings.get("person") else None
    notes = [f"Not read in the column file: {listing(list(unread))}."] if unread else []
    return ColumnFile(person, scale, requests, tuple(notes))


def _heading(name: object) -> str:
    """As `find_header` spells it."""
    return slug(str(name).strip(" ?*") or str(name))
