"""Leeway's own CSV, JSON and YAML: the fields of `Policy`, as people type them."""

import re
from collections.abc import Iterator
from typing import Any

from ...common.errors import LeewayError, at, quoted
from ...common.tables import find_header, read_rows
from ...common.words import listing
from ..fields import MAX_FIELDS, field_keys, field_name, field_values
from ..fields import policy_fields as policy_fields
from ..policy import Policy
from .base import Source, as_list, as_object

NAME = "Leeway policy file"
YAML_FIELD = r'(?im)^[ \t\[{-]*+"?(purpose|data|service)"? ?:'


def recognises(source: Source) -> bool:
    return True  # it stands last, and says what is missing from a file of no known format


def read(source: Source) -> Iterator[Policy]:
    extra: dict[str, None] = {}
    place = None
    for place, fields, shared in _entries(source):
        with at(place):
            policy = Policy(**shared | field_values(fields))
            used = field_keys(tuple(fields)).values()
            if not used:
                raise LeewayError("not a policy: it has no service, purpose or data")
        extra |= {key: None for key in fields if key not in used}
        yield policy
    if place is None:
        raise LeewayError("holds no policies")
    if extra:
        names = listing([*map(quoted, extra)][:MAX_FIELDS])
        source.notes.append(f"Not part of a policy, so not read: {names}.")


def _entries(source: Source) -> Iterator[tuple[str, Any, dict[str, Any]]]:
    """Each policy's place and fields, and the values that it shares with its neighbours."""
    if not source.is_json and (header := find_header(source.text, _is_header)):
        with at(f"line {header.line}"):
            field_keys(tuple(header.columns))
        return ((f"line {line}", row, {}) for line, row in read_rows(source.text, header))
    if not (source.is_json or re.search(YAML_FIELD, source.text)):
        raise LeewayError(
            "not a policy file: expected CSV, JSON or YAML with the fields purpose and data, a TCF "
            "vendor list, an Apple privacy manifest, a Play data safety export, a DPV record or a "
            "Fides manifest"
        )
    found = (entry for document in source.documents for entry in _listed(document, {}))
    return ((f"policy {number}", *entry) for number, entry in enumerate(found, 1))


def _listed(document: Any, shared: dict[str, Any]) -> Iterator[tuple[Any, dict[str, Any]]]:
    """A document is a policy, a list of them, or has that list under `policies` or `decisions`."""
    for one in as_list(document):
        keys = [key for key in ("policies", "decisions") if key in as_object(one)]
        if keys:
            inner = [entry for key in keys for entry in as_list(one[key])]
            yield from _listed(inner, shared | field_values(one))
        else:
            yield as_object(as_object(one).get("policy")) or one, shared


def _is_header(columns: list[str]) -> bool:
    names = {field_name(column) for column in columns[:MAX_FIELDS]}
    is_yaml = re.search(r":_|[\[{]|^#.", "".join(columns[:1]))  # a key, a list or a comment
    return len(names & {"service", "purpose", "data"}) >= 2 and not is_yaml
