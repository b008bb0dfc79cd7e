"""Leeway's own CSV, JSON and YAML: the fields of `Policy`, as people type them."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...common.errors import LeewayError, at, quoted
from ...common.tables import find_header, read_rows
from ...common.words import listing
from ..fields import BLANK, MAX_FIELDS, each_purpose, field_keys, field_name, field_values
from ..policy import Policy
from .base import MAX_POLICIES, Source, as_list, as_object, check_count

NAME = "Leeway policy file"
KIND = "own"
YAML_FIELD = r'(?im)^[ \t\[{-]*+"?(purposes?|data|service)"? ?:'
JSON_FIELD = r'(?i)"(purposes?|data([_ ]?types?)?|service([_ ]?name)?|policies|decisions)"\s*+:'
ITEM = r",\s*+%s\s*+[,}]"  # in `{data: a, b}`, YAML takes b for a key


def recognises(source: Source) -> bool:
    """A broken file counts too, so that it gets an error with its place."""
    if source.is_json:
        return source.documents == [[]] or bool(re.search(JSON_FIELD, source.text))
    return bool(find_header(source.text, _is_header) or re.search(YAML_FIELD, source.text))


def read(source: Source) -> Iterator[Policy]:
    unread_keys: dict[str, None] = {}  # A dict keeps them in the file's order.
    has_named_service = False
    first_unnamed = None  # the place of the first policy without a service
    for place, fields, shared in _entries(source):
        with at(place):
            policies = [Policy(**_with_shared(shared, one)) for one in each_purpose(fields)]
            _note_unread_keys(fields, unread_keys, source.text)
        if policies[0].service:
            has_named_service = True
        elif first_unnamed is None:
            first_unnamed = place
        yield from policies
    if not (has_named_service or first_unnamed):
        raise LeewayError("holds no policies")
    # This happens when a spreadsheet's cells were merged.
    if has_named_service and first_unnamed and not source.service:
        raise LeewayError(f"{first_unnamed}: no service, though others name theirs; write it in")
    if unread_keys:
        names = listing([quoted(key) for key in unread_keys])
        source.notes.append(f"Not part of a policy, so not read: {names}.")


def _note_unread_keys(fields: Any, unread_keys: dict[str, None], text: str) -> None:
    """Add the keys that are no field of a policy, and refuse those that show a mistake."""
    used = field_keys(tuple(fields)).values()
    if not used:
        raise LeewayError("not a policy: it has no service, purpose or data")
    for key in fields:
        if key in used or key in unread_keys:
            continue
        if fields[key] is None and re.search(ITEM % re.escape(str(key)), text):
            raise LeewayError(f"{quoted(key)} has no value; put [ ] around a list")
        unread_keys[key] = None
    if len(unread_keys) > MAX_FIELDS:
        raise LeewayError(f"more than {MAX_FIELDS} fields")


def _entries(source: Source) -> Iterator[tuple[str, Any, dict[str, Any]]]:
    """Each policy's place and fields, and the values that it shares with its neighbours."""
    header = None if source.is_json else find_header(source.text, _is_header)
    if header:
        with at(f"line {header.line}"):
            field_keys(tuple(filter(None, header.columns)))
        if source.text.count("\n") > MAX_POLICIES:  # counting is ten times as fast as reading
            check_count(sum(1 for _ in islice(read_rows(source.text, header), MAX_POLICIES + 1)))
        return ((f"line {line}", row, {}) for line, row in read_rows(source.text, header))
    found: list[tuple[Any, dict[str, Any]]] = []
    for document in source.documents:
        found += islice(_listed(document, {}), MAX_POLICIES + 1)
        check_count(len(found))
    return ((f"policy {number}", *entry) for number, entry in enumerate(found, 1))


def _listed(document: Any, shared: dict[str, Any]) -> Iterator[tuple[Any, dict[str, Any]]]:
    """A document is a policy, a list of them, or has that list under `policies` or `decisions`."""
    for one in as_list(document):
        keys = [key for key in ("policies", "decisions") if key in as_object(one)]
        if keys:
            inner = [entry for key in keys for entry in as_list(one[key])]
            yield from _listed(inner, _with_shared(shared, one))
        else:
            yield as_object(as_object(one).get("policy")) or one, shared


def _with_shared(shared: dict[str, Any], fields: Any) -> dict[str, Any]:
    """A policy's values, together with those that the file gives once for all its policies.

    A policy that contradicts a shared value is refused, since it could mean either or both.
    """
    values = field_values(fields)
    for name in filter(values.__contains__, shared):
        outer, inner = (Policy(**{name: given[name]}) for given in (shared, values))
        if outer != inner and BLANK not in (outer, inner):
            raise LeewayError(f"{name} differs from the one beside `policies`; give it once")
    return shared | values


def _is_header(columns: list[str]) -> bool:
    names = {field_name(column) for column in columns[:MAX_FIELDS]}
    is_yaml = re.search(r":_|[\[{]|^#.", "".join(columns[:1]))  # a key, a list or a comment
    return len(names & {"service", "purpose", "data"}) >= 2 and not is_yaml
