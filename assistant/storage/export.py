"""All of one person's data as JSON, and back."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ...common.database import Database
from ...common.errors import ConflictError, LeewayError, at, quoted
from ...common.files import MEGABYTE
from ...policies.declaration import Declaration
from ...policies.policy import as_text
from ...policies.prose.personal import as_corrected
from ...policies.wire import checked
from ...sharing.releases import export_releases, import_releases
from ..deciding.answers import Answered, Service
from ..settings import Settings
from . import declarations, export_format
from .declarations import Packed
from .history import Batch, Entry
from .person import UPGRADE
from .schema import SCHEMA
from .sources import Source
from .store import StoredAssistant
from .upgrade import load_old

VERSION = 3
OLD_VERSIONS = (1, 2)
MAX_BYTES = 500 * MEGABYTE  # a vendor list with its history takes about 4
DAMAGE = (AttributeError, LookupError, OverflowError, TypeError, sqlite3.IntegrityError)
DAMAGED = "the export is damaged"


class ReadExport(NamedTuple):
    plain: dict[str, Any]
    settings: Settings
    held: export_format.Held | None  # None for an export of an old version
    packed: dict[str, Packed]  # its declarations, by their keys in the export


def export_person(me: StoredAssistant) -> dict[str, Any]:
    with me.db.transaction():
        plain = {"leeway_export": VERSION, "name": me.name, "settings": me.settings.to_dict()}
        plain["releases"] = export_releases(me.db, me.id)
        plain["dismissed"] = me.dismissed.topics()
        answers, sources = me.answers.entries(), me.sources.all()
        history = [(event, me.history.batches(event.id)) for event in me.history.events()]
        held = [source.current for source in sources]
        held += [declarations.load(me.db, one.previous) for one in sources if one.previous]
        held += [batch.packed for _, batches in history for batch in batches]
    by_digest = {packed.digest: packed.declaration for packed in held}
    return plain | {
        "answers": [_plain_answer(one) for one in answers],
        "declarations": {key: declaration.to_dict() for key, declaration in by_digest.items()},
        "sources": [vars(source) | {"current": source.current.digest} for source in sources],
        "history": [
            {"at": event.at, "kind": event.kind, "title": event.title}
            | {"batches": [_plain_batch(batch) for batch in batches]}
            for event, batches in reversed(history)
        ],
    }


def exported_name(plain: Any) -> str:
    _version(plain)
    with at(DAMAGED):
        return as_text("name", plain.get("name"))


def _version(plain: Any) -> int:
    version = plain.get("leeway_export") if isinstance(plain, dict) else None
    if version is None:
        raise LeewayError("not an export from Leeway")
    if version not in (*OLD_VERSIONS, VERSION):
        raise LeewayError(f"an export of version {quoted(version)}; upgrade Leeway to load it")
    return int(version)


def import_person(db: Database, plain: Any, name: str | None = None) -> StoredAssistant:
    """Load an export as a person of whom nothing is stored yet."""
    return store_export(db, read_export(plain), name)


def read_export(plain: Any) -> ReadExport:
    """Check and unpack an export. This is most of the work, and it needs no database."""
    version = _version(plain)
    with _reporting_damage(), at(DAMAGED):
        settings = Settings.from_dict(plain["settings"])
        if version != VERSION:
            checked(export_format.OldHistory, {"history": plain["history"]})
            return ReadExport(plain, settings, None, {})
        parts = {part: plain[part] for part in export_format.Held.model_fields}
        held = checked(export_format.Held, parts)
        packed = {key: _packed(declaration) for key, declaration in held.declarations.items()}
    return ReadExport(plain, settings, held, packed)


def store_export(db: Database, export: ReadExport, name: str | None = None) -> StoredAssistant:
    db.require(SCHEMA)
    with _reporting_damage(), db.transaction():
        me = StoredAssistant(db, name or exported_name(export.plain))
        if not me.is_blank():
            raise ConflictError(f"{quoted(me.name)} already has data; delete that first")
        with at(DAMAGED):
            me.configure(**vars(export.settings))
            if export.held is None:
                load_old(db, me.id, export.plain)
            else:
                _store(me, export.held, export.packed)
            import_releases(db, me.id, export.plain["releases"])
        me.revise(UPGRADE)
        return me


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise LeewayError(f"{DAMAGED}: {quoted(error.args[0])} is missing") from error
    except DAMAGE as error:
        raise LeewayError(f"{DAMAGED}: a part has a wrong value") from error


def _plain_answer(one: Answered) -> dict[str, Any]:
    return {
        "policy": one.policy.to_dict(),
        "answer": one.answer,
        "services": [service._asdict() for service in one.services],
        "at": one.at,
        "origin": one.origin,
    }


def _plain_batch(batch: Batch) -> dict[str, Any]:
    decisions = [entry._asdict() for entry in batch.entries]
    return {"source": batch.source, "declaration": batch.packed.digest, "decisions": decisions}


def _store(me: StoredAssistant, held: export_format.Held, packed: dict[str, Packed]) -> None:
    me.dismissed.add(held.dismissed)
    me.answers.add(map(_answered, held.answers))
    for source in held.sources:
        current, previous = packed[source.current], source.previous and packed[source.previous]
        if not len(source.verdicts) == len(source.recorded) == len(current.declaration.policies):
            raise LeewayError(f"{quoted(source.name)} does not have one verdict for each policy")
        if previous:
            declarations.save(me.db, previous)
        digest = previous.digest if previous else None
        me.sources.put(
            Source(source.key, source.name, current, digest, source.verdicts, source.recorded)
        )
    for event in held.history:
        batches = [_batch(batch, packed[batch.declaration]) for batch in event.batches]
        me.history.add(event.kind, event.title, batches, event.at)


def _answered(one: export_format.Answered) -> Answered:
    services = tuple(Service(**vars(service)) for service in one.services)
    return Answered(one.policy.exact_value(), one.answer, services, at=one.at, origin=one.origin)


def _packed(plain: Any) -> Packed:
    declaration = checked(export_format.Declaration, plain, "a declaration")
    values: dict[str, Any] = {
        "policies": [policy.exact_value() for policy in declaration.policies],
        "notes": tuple(declaration.notes),
        "version": tuple(declaration.version),
    }
    loaded = Declaration(**vars(declaration) | values)
    if loaded.is_vendor_list:
        checked(export_format.VendorListFacts, loaded.facts)
        if "flexible_purposes" in loaded.facts and len(loaded.version) != 2:
            raise LeewayError("a vendor list has lost its version")
    if loaded.is_prose:
        as_corrected(loaded)  # refuses damaged statements, links and corrections
    return declarations.pack(loaded)


def _batch(batch: export_format.Batch, packed: Packed) -> Batch:
    if any(one.position >= len(packed.declaration.policies) for one in batch.decisions):
        raise LeewayError("the history holds a decision on a policy that is not there")
    return Batch(batch.source, packed, [Entry(**vars(one)) for one in batch.decisions])
