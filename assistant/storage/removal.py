"""Taking a service or a source out of what a person holds, and out of their history."""

from dataclasses import replace
from itertools import compress

from ...common.errors import LeewayError, NotFoundError, quoted
from ...common.words import count, folded, listing
from ...policies.declaration import Declaration
from . import declarations
from .declarations import Packed
from .history import Batch
from .person import StoredPerson
from .sources import Source, Sources


def find_service(sources: Sources, wanted: str) -> str:
    """The key of the stored service with this key or this name."""
    names: dict[str, str] = {}
    for source in sources.all():
        declaration = source.declaration
        names |= {policy.service_key: policy.service for policy in declaration.policies}
        if declaration.collects_nothing and declaration.only_service:
            names.setdefault(declaration.only_service, declaration.service)
    if wanted in names:
        return wanted
    found = [key for key, name in names.items() if folded(name) == folded(wanted)]
    if not found:
        raise NotFoundError(f"nothing is stored of a service {quoted(wanted)}")
    if len(found) > 1:
        raise LeewayError(f"several services have this name; give {listing(found[:5], 'or')}")
    return found[0]


def remove_service(me: StoredPerson, wanted: str) -> None:
    """`wanted` is the service's key or its name."""
    with me.db.transaction():
        service, removed = find_service(me.sources, wanted), 0
        for source in me.sources.all():
            removed += _kept(source.declaration, service).count(False)
            if source.declaration.only_service == service:
                me.sources.delete(source.key)
            elif source.declaration.only_service is None:
                _remove_vendor(me.sources, source, service)
        me.history.rewrite(lambda batch: _batch_without(batch, service))
        _note_removal(me, removed)


def remove_source(me: StoredPerson, name: str) -> None:
    """`name` is that of a file or a form, or a source's key."""
    with me.db.transaction():
        found = [one for one in me.sources.all() if name in (one.name, one.key)]
        if not found:
            raise NotFoundError(f"nothing from {quoted(name)} is stored")
        for source in found:
            me.sources.delete(source.key)
            me.history.delete_source(source.key)
        _note_removal(me, sum(len(source.declaration.policies) for source in found))


def _note_removal(me: StoredPerson, policies: int) -> None:
    me.history.add("removed", count(policies, "policy", "policies"))
    me.touch("edition")


def _remove_vendor(sources: Sources, source: Source, service: str) -> None:
    """The person then holds a list of their own, since others may hold the whole one."""
    kept, previous = _kept(source.declaration, service), sources.previous(source)
    if all(kept) and (previous is None or all(_kept(previous, service))):
        return
    if previous:
        packed = _without(previous, service)
        declarations.save(sources.db, packed)
        source = replace(source, previous=packed.digest)
    sources.put(
        replace(
            source,
            current=_without(source.declaration, service),
            verdicts="".join(compress(source.verdicts, kept)),
            recorded="".join(compress(source.recorded, kept)),
        )
    )


def _batch_without(batch: Batch, service: str) -> Batch:
    kept = _kept(batch.packed.declaration, service)
    if all(kept):
        return batch
    new_positions = {old: new for new, old in enumerate(compress(range(len(kept)), kept))}
    entries = [
        entry._replace(position=new_positions[entry.position])
        for entry in batch.entries
        if kept[entry.position]
    ]
    return Batch(batch.source, _without(batch.packed.declaration, service), entries)


def _kept(declaration: Declaration, service: str) -> list[bool]:
    return [policy.service_key != service for policy in declaration.policies]


def _without(declaration: Declaration, service: str) -> Packed:
    policies = list(compress(declaration.policies, _kept(declaration, service)))
    return declarations.pack(replace(declaration, policies=policies))
