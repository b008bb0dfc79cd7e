"""Taking a service or a source out of what a person holds, and out of their history."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple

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
    return _find((source.declaration for source in sources.all()), wanted)


def _find(stored: Iterable[Declaration], wanted: str) -> str:
    names: dict[str, str] = {}
    for declaration in stored:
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
        try:
            service = find_service(me.sources, wanted)
        except NotFoundError:  # It may have left its list, or only have had a recommendation.
            service = _find(_past_declarations(me), wanted)
        removed, without = 0, _Without(service)
        for source in me.sources.all():
            removed += _kept(source.declaration, service).count(False)
            if source.declaration.only_service == service:
                me.sources.delete(source.key)
            elif source.declaration.only_service is None:
                _remove_vendor(me.sources, source, without)
        me.history.rewrite(without.batch)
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


def _past_declarations(me: StoredPerson) -> Iterator[Declaration]:
    yield from filter(None, map(me.sources.previous, me.sources.all()))
    yield from me.history.subjects()


def _note_removal(me: StoredPerson, policies: int) -> None:
    me.history.add("removed", count(policies, "policy", "policies"))
    me.touch("edition")


def _kept(declaration: Declaration, service: str) -> list[bool]:
    return [policy.service_key != service for policy in declaration.policies]


class _Rest(NamedTuple):
    """What is left of a declaration without one service."""

    packed: Packed
    positions: dict[int, int]  # of the policies that stay: from the old ones to the new


@dataclass
class _Without:
    """Takes one service out of declarations. Many batches share one, so each is packed once."""

    service: str
    _done: dict[str, tuple[Packed, _Rest | None]] = field(default_factory=dict)  # by digest

    def rest(self, packed: Packed) -> _Rest | None:
        """None if the declaration does not have the service."""
        if packed.digest not in self._done:
            self._done[packed.digest] = packed, self._take_out(packed.declaration)
        return self._done[packed.digest][1]

    def batch(self, batch: Batch) -> Batch:
        rest = self.rest(batch.packed)
        if rest is None:
            return batch
        entries = [
            entry._replace(position=rest.positions[entry.position])
            for entry in batch.entries
            if entry.position in rest.positions
        ]
        return Batch(batch.source, rest.packed, entries)

    def _take_out(self, declaration: Declaration) -> _Rest | None:
        kept = _kept(declaration, self.service)
        if all(kept):
            return None
        policies = list(compress(declaration.policies, kept))
        positions = {old: new for new, old in enumerate(compress(range(len(kept)), kept))}
        return _Rest(declarations.pack(replace(declaration, policies=policies)), positions)


def _remove_vendor(sources: Sources, source: Source, without: _Without) -> None:
    """The person then holds a list of their own, since others may hold the whole one."""
    if source.previous and (rest := without.rest(declarations.load(sources.db, source.previous))):
        declarations.save(sources.db, rest.packed)
        source = replace(source, previous=rest.packed.digest)
    if rest := without.rest(source.current):
        source = replace(
            source,
            current=rest.packed,
            verdicts="".join(source.verdicts[position] for position in rest.positions),
            recorded="".join(source.recorded[position] for position in rest.positions),
        )
    sources.put(source)
