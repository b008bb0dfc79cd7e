"""Fides system manifests: one policy for each privacy declaration."""

import re
from collections.abc import Iterator
from typing import Any

from ...common.errors import LeewayError
from ..policy import NO_PURPOSE, Policy
from .base import VAGUE, Source, as_list, as_name, as_object, mapping

NAME = "Fides system manifest"
KIND = "fides"
DECLARATIONS = "privacy_declarations"
MAX_KEY_PARTS = 8  # more than any key in our tables has


def recognises(source: Source) -> bool:
    return bool(re.search(rf'(fides_key|{DECLARATIONS})"? *+:', source.text))


def read(source: Source) -> Iterator[Policy]:
    systems = [system for document in source.documents for system in _systems(document)]
    if not systems:
        raise LeewayError("a Fides manifest, but it has no `system` with privacy declarations")
    for number, system in enumerate(map(as_object, systems), 1):
        key = as_name(system.get("fides_key"))
        service = as_name(system.get("name")) or key
        place = service or f"System {number}"
        declarations = as_list(system.get(DECLARATIONS))
        if not declarations and _flag(system.get("processes_personal_data")) is False:
            source.note(place, "it declares that it handles no personal data")
            continue
        for declaration in declarations or [{}]:
            yield from _policies(source, place, as_object(declaration), service, key)


def _systems(document: Any) -> list[Any]:
    """A manifest has them under `system`; the Fides API gives them bare."""
    if "system" in as_object(document):
        return as_list(document["system"])
    bare = as_list(document)
    return bare if any(DECLARATIONS in as_object(one) for one in bare) else []


def _policies(
    source: Source, place: str, declaration: dict[str, Any], service: str, key: str
) -> Iterator[Policy]:
    def terms(tree: str, name: str) -> tuple[str, ...]:
        return _nearest(tree, name) or (source.unknown(place, tree, name),)

    shared = as_list(declaration.get("shared_categories"))
    listed = as_list(declaration.get("data_categories"))
    data = frozenset(term for name in listed + shared for term in terms("data", as_name(name)))
    if not listed:
        source.note(place, "a declaration lists no data")
        data |= {VAGUE["data"]} if shared else set()
    retention = declaration.get("retention_period")
    days = None if retention is None else source.retention(place, as_name(retention))
    says = _flag(declaration.get("data_shared_with_third_parties"))
    passed_on = True if shared or declaration.get("third_parties") else says
    for use in map(as_name, as_list(declaration.get("data_use")) or [""]):
        if not use:
            source.note(place, "a declaration names no use")
        for purpose in terms("purposes", use) if use else [NO_PURPOSE]:
            third_party = bool(_nearest("third_party", use)) or passed_on
            yield Policy(service, purpose, data, days, third_party, source_id=key or None)


def _flag(value: Any) -> bool | None:
    return {"true": True, "yes": True, "false": False, "no": False}.get(as_name(value).casefold())


def _nearest(table: str, key: str) -> tuple[str, ...]:
    """The terms of the key, or of its nearest known ancestor."""
    modern = re.sub(r"^user\.(provided|derived)(\.(non)?identifiable)?\b", "user", key.casefold())
    parts = modern.split(".")[:MAX_KEY_PARTS]
    prefixes = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next(filter(None, map(mapping("fides", table).get, prefixes)), ())
