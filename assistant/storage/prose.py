"""How a prose policy that comes in meets the version that a person holds."""

from collections.abc import Sequence
from dataclasses import replace

from ...common.errors import NotFoundError, quoted
from ...common.words import folded
from ...policies.declaration import Declaration
from ...policies.prose.personal import as_next_version, combined
from .sources import Source, Sources


def as_held(files: Sequence[Declaration], sources: Sources) -> list[Declaration]:
    """The files, with each service's prose as one text that has the person's corrections."""
    others = [file for file in files if not file.is_prose]
    texts: dict[str | None, list[Declaration]] = {}
    for file in files:
        if file.is_prose:
            file = _under_known_id(file, sources)
            texts.setdefault(file.only_service, []).append(file)
    for service, parts in texts.items():
        new = parts[0] if len(parts) == 1 else combined(parts)
        held = held_prose(sources, service or "")
        others.append(as_next_version(new, held.declaration) if held else new)
    return others


def held_prose(sources: Sources, service_key: str) -> Source | None:
    return next((one for one in sources.of_service(service_key) if one.declaration.is_prose), None)


def find_prose(sources: Sources, service: str) -> Source:
    """The stored prose policy of a service, by its id or its name."""
    found = held_prose(sources, service)
    if found is None and len(named := _with_name(sources, service)) == 1:
        [found] = named
    if found is None:
        raise NotFoundError(f"no policy in prose is stored for the service {quoted(service)}")
    return found


def _with_name(sources: Sources, name: str) -> list[Source]:
    return [one for one in sources.prose() if folded(_name(one.declaration)) == folded(name)]


def _name(declaration: Declaration) -> str:
    return declaration.policies[0].service


def _under_known_id(new: Declaration, sources: Sources) -> Declaration:
    """A saved page tells its site and a pasted text may not, yet they are one service."""
    if new.facts.get("site_is_certain") or held_prose(sources, new.only_service or ""):
        return new
    for source in _with_name(sources, _name(new)):
        ids = source.declaration.policies[0].service_id, new.policies[0].service_id
        if None in ids:
            return replace(new, policies=[replace(one, service_id=ids[0]) for one in new.policies])
    return new
