"""Deciding for a stored person in two steps: a draft, which blocks no one, and its commit."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...common.errors import LeewayError, at
from ...policies import Policy
from ...policies.declaration import Declaration, by_source
from ...policies.services import Change
from ..decision import Decision
from ..recommend import Offer
from . import declarations
from .history import Batch, Entry
from .person import Stamps, StoredPerson
from .prose import as_held
from .requests import as_declaration, request_source
from .review import Moves, refuse_older
from .sources import Held


class Checked(NamedTuple):
    decisions: list[Decision]
    changes: list[Change]  # against the version that the person held before


class StaleDraftError(Exception):
    """The person's answers, rules or sources changed after a draft was made."""


@dataclass(frozen=True)
class Draft:
    """Decisions that are not stored yet. Making them keeps no one else from the database."""

    checked: Checked
    name: str  # of the file or form, as the results and the history show it
    moves: Moves
    stamps: Stamps  # of the person, when it was made


def of_files(
    me: StoredPerson, files: Sequence[Declaration], name: str, replace_newer: bool = False
) -> Draft:
    """Decide all that the files declare, in place of their sources' last versions."""
    with at(name):
        if any(file.unnamed for file in files):
            raise LeewayError("the file does not name its service; give the service's name too")
        with me.db.snapshot():
            stamps, files = me.stamps(), as_held(files, me.sources)
        policies = [policy for file in files for policy in file.policies]
        draft = of_sources(me, policies, by_source(files), source_name(name, files), replace_newer)
        _record_outdated(draft, files)
        return replace(draft, stamps=stamps)


def _record_outdated(draft: Draft, files: Sequence[Declaration]) -> None:
    """Of several vendor lists only the newest is held, but the decisions on all are handed out."""
    lists: list[tuple[str, Declaration]] = []
    for file in files:
        if file.version:
            lists += file.by_source().items()
    for key, declaration in lists:
        newest = max(other.version for other_key, other in lists if other_key == key)
        if declaration.version < newest:
            decision_on = {id(one.policy): one for one in draft.checked.decisions}
            own = (decision_on[id(policy)] for policy in declaration.policies)
            entries = [Entry.of(position, decision) for position, decision in enumerate(own)]
            draft.moves.decided.insert(0, Batch(key, declarations.pack(declaration), entries))


def of_requests(me: StoredPerson, policies: Sequence[Policy]) -> Draft:
    sources = {request_source(policy): as_declaration(policy) for policy in policies}
    return of_sources(me, policies, sources, "request")


def of_sources(
    me: StoredPerson,
    policies: Sequence[Policy],
    sources: Mapping[str, Declaration],
    name: str,
    replace_newer: bool = True,
) -> Draft:
    """`sources` holds the very objects that `policies` does, under their sources' keys."""
    with me.db.snapshot():
        stamps, assistant = me.stamps(), me.assistant
        held = me.sources.with_keys(sources)
    if not replace_newer:
        refuse_older(held.values(), sources)
    decisions, moves = assistant.decide_many(policies), Moves()
    decision_on = {id(decision.policy): decision for decision in decisions}
    for key, declaration in sources.items():
        own = [decision_on[id(policy)] for policy in declaration.policies]
        moves.take_version(key, name, declaration, own, held.get(key), assistant.vocabulary)
    return Draft(Checked(decisions, moves.changes), name, moves, stamps)


def commit(me: StoredPerson, draft: Draft) -> None:
    """Store a draft. If the person has changed since, raise `StaleDraftError` instead."""
    with me.db.transaction():
        if me.stamps() != draft.stamps:
            raise StaleDraftError
        me.apply(draft.moves, draft.name, f"{draft.name} changed")


def make_and_commit(me: StoredPerson, make_draft: Callable[[], Draft]) -> Checked:
    draft = make_draft()
    with me.db.transaction():
        if me.stamps() != draft.stamps:
            draft = make_draft()  # nothing can come between now
        commit(me, draft)
    return draft.checked


def hand_out(me: StoredPerson, held: Sequence[Held], title: str) -> list[Decision]:
    """Today's decisions on stored policies, put on record since someone may act on them."""
    assistant = me.assistant
    decisions = assistant.decide_many(one.policy for one in held)
    digests, moves = {one.source.key: one.source.current.digest for one in held}, Moves()
    with me.db.transaction():
        if me.assistant is not assistant:  # an answer came between, and may withdraw an accept
            decisions = me.assistant.decide_many(one.policy for one in held)
        by_key: dict[str, dict[int, Decision]] = defaultdict(dict)
        for one, decision in zip(held, decisions, strict=True):
            by_key[one.source.key][one.position] = decision
        for key, source in me.sources.with_keys(by_key).items():
            if source.current.digest == digests[key]:
                recorded = moves.hand_out(source, by_key[key])
                if recorded is not source:
                    moves.sources.append(recorded)
        me.apply(moves, title, "")
    return decisions


def recommend(me: StoredPerson, policies: Sequence[Policy]) -> list[Offer]:
    """Recommend levels, and put the decisions that they rest on on record, as one batch."""
    offers = me.assistant.recommend_many(policies)
    bases = [offer.basis for offer in offers]
    decided = Declaration("requests", [basis.policy for basis in bases], kind="recommendation")
    packed = declarations.pack(decided)
    entries = [Entry.of(position, basis) for position, basis in enumerate(bases)]
    batch = Batch(f"recommendation/{packed.digest}", packed, entries)
    with me.db.transaction():
        me.require_exists()
        if _is_new_on_record(me, batch):
            me.history.add("recommended", "", [batch])
    return offers


def _is_new_on_record(me: StoredPerson, batch: Batch) -> bool:
    last = me.history.last_batch(batch.source)
    if last is None:
        return True
    return [entry.verdict for entry in last.entries] != [entry.verdict for entry in batch.entries]


def source_name(file_name: str, files: Sequence[Declaration]) -> str:
    """Many apps' files have the same name, so a file about one service is shown with it."""
    if any(file.is_vendor_list for file in files):
        return file_name
    names = {policy.service for file in files for policy in file.policies}
    names |= {file.service for file in files if file.collects_nothing}
    if len(names) != 1 or min(names).casefold() in file_name.casefold():
        return file_name
    return f"{file_name} ({min(names)})"
