"""Brings what the first two formats stored up to today's, from a database or from an export.

Both kept a row for each policy of each person, with no ids for services and no kind of source.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import Any

from ...common.database import Database
from ...policies import Policy, Vocabulary, as_bad_as, no_worse
from ...policies.declaration import VENDOR_LIST, Declaration
from ...policies.order import offers_no_more
from ...policies.policy import as_answer, within_limits
from ..deciding.answers import Answered, answered
from . import declarations, old_policies
from .answer_log import AnswerLog
from .history import Batch, Entry, History
from .old_policies import FORMAT
from .requests import request_source
from .sources import LETTERS, NOT_RECORDED, Source, Sources

OLD_TABLES = ("old_answers", "requests", "changes", "successions", "decisions")
SINGLE_REQUESTS = ("request", "The form")  # what stood in place of a file's name
Row = Mapping[str, Any]


def move_old_tables(db: Database) -> None:
    """The migration. It loads each person's old rows as if they were an old export."""
    for (person,) in db.run("SELECT id FROM people"):
        changes = defaultdict(list)
        for row in _rows(db, "changes", person, "rowid"):
            changes[row["service"]].append(row)
        old = {
            "answers": _rows(db, "old_answers", person, "id"),
            "requests": _rows(db, "requests", person, "service"),
            "changes": changes,
            "history": _rows(db, "decisions", person, "id"),
        }
        load_old(db, person, old)
    for table in OLD_TABLES:
        db.run(f"DROP TABLE {table}")
    db.run("UPDATE people SET revision = NULL")  # so their policies are decided again


def load_old(db: Database, person: int, old: Mapping[str, Any]) -> None:
    """Store the answers, requests, changes and history of an export of version 1 or 2."""
    reader = _OldPolicies(old)
    AnswerLog(db, person).add(_answers(old["answers"], reader))
    sources = Sources(db, person)
    for source, previous in _sources(old, reader):
        if previous:
            declarations.save(db, previous)
        sources.put(source)
    history = History(db, person)
    for at, rows in groupby(old["history"], key=lambda row: str(row["at"])):
        history.add("decided", "", _batches(rows, reader), at)


class _OldPolicies:
    """Reads old policies, and gives them the service ids and the sources that they have today."""

    def __init__(self, old: Mapping[str, Any]) -> None:
        self._vendors = _vendors_in(old)
        self._sources: dict[str, str] = {}  # for each service's key, that of its file's source
        self._requests: set[Policy] = set()
        files: dict[str, dict[str, list[Policy]]] = defaultdict(lambda: defaultdict(list))
        for row in old["requests"]:
            policy = self.read(row["policy"])
            if row["source"] in SINGLE_REQUESTS:
                self._requests.add(policy)
            else:
                files[row["source"]][policy.service_key].append(policy)
        for name, services in files.items():
            for key, policies in services.items():
                kind = old_policies.kind_of(name, policies, is_alone=len(services) == 1)
                self._sources[key] = _source_key(policies[0], kind)

    def read(self, plain: Row) -> Policy:
        is_vendor = (plain["service"].casefold(), plain["source_id"]) in self._vendors
        service_id = f"tcf:{plain['source_id']}" if is_vendor else None
        return within_limits(Policy.from_dict({**plain, "service_id": service_id}))

    def source_of(self, policy: Policy) -> str:
        if policy in self._requests:
            return request_source(policy)
        return self._sources.get(policy.service_key) or _source_key(policy, "own")


def _vendors_in(old: Mapping[str, Any]) -> set[tuple[str, str | None]]:
    """The name and number of each TCF vendor. Only the key of its rows tells that it is one."""
    keyed_rows = [(row["service"], row) for row in old["requests"]]
    for key, rows in old["changes"].items():
        keyed_rows += [(key, row) for row in rows]
    vendors = set()
    for key, row in keyed_rows:
        if key.startswith("tcf:"):
            for plain in filter(None, [row["policy"], row.get("before")]):
                vendors.add((plain["service"].casefold(), plain["source_id"]))
    return vendors


def _source_key(policy: Policy, kind: str) -> str:
    declaration = Declaration(FORMAT, [policy], kind=VENDOR_LIST if policy.service_id else kind)
    [key] = declaration.by_source()
    return key


def _answers(rows: Iterable[Row], reader: _OldPolicies) -> Iterator[Answered]:
    """An old answer listed the policies that it stood for, which could have other terms.

    Those that it covers by today's rule only add their service. Any other gets its own answer.
    """
    for row in rows:
        policy, answer = reader.read(row["policy"]), as_answer(row["answer"])
        others = [reader.read(plain) for plain in row["also"]]
        is_group = not policy.service and any(other.anonymous() == policy for other in others)
        covered = [] if is_group else [policy]
        apart = defaultdict(list)  # by their terms
        for other in others:
            if _covers(policy, answer, other):
                covered.append(other)
            else:
                apart[other.anonymous()].append(other)
        time = str(row["at"])
        yield replace(answered(policy, answer, covered), at=time)
        for group in apart.values():
            yield replace(answered(group[0], answer, group), at=time)


def _covers(policy: Policy, answer: str, other: Policy) -> bool:
    """Whether an answer to `policy` says the same of `other`."""
    if answer == "maybe":
        return other.anonymous() == policy.anonymous()
    if answer == "yes":
        return no_worse(other, policy, Vocabulary.built_in())
    same_use = other.purpose == policy.purpose and offers_no_more(other, policy)
    return same_use and as_bad_as(other, policy, Vocabulary.built_in())


def _sources(
    old: Mapping[str, Any], reader: _OldPolicies
) -> Iterator[tuple[Source, declarations.Packed | None]]:
    """Each source, and its previous version as far as the stored changes tell it."""
    held: dict[str, list[tuple[Policy, Row]]] = defaultdict(list)
    for row in old["requests"]:
        policy = reader.read(row["policy"])
        held[reader.source_of(policy)].append((policy, row))
    added: set[Policy] = set()
    gone: dict[str, list[Policy]] = defaultdict(list)
    for row in chain.from_iterable(old["changes"].values()):
        policy = reader.read(row["policy"])
        earlier = gone[reader.source_of(policy)]
        if row["kind"] == "dropped":
            earlier.append(policy)
        else:
            added.add(policy)
            if row["before"]:
                earlier.append(reader.read(row["before"]))
    for key in [*held, *(key for key in gone if key not in held)]:
        policies = [policy for policy, _ in held[key]]
        service = "" if policies or not gone[key] else gone[key][0].service
        kind = key.partition("/")[0]
        corrected = old_policies.corrected(kind, policies)
        current = Declaration(FORMAT, [one for one, _ in corrected], kind=kind, service=service)
        previous = None
        if key in gone:
            kept = [policy for policy in policies if policy not in added]
            before = [one for one, _ in old_policies.corrected(kind, [*kept, *gone[key]])]
            previous = declarations.pack(replace(current, policies=before))
        verdicts = "".join(
            LETTERS["ask"] if position is None else _letter(held[key][position][1])
            for _, position in corrected
        )
        name = str(held[key][-1][1]["source"]) if policies else service
        digest, recorded = previous and previous.digest, NOT_RECORDED * len(corrected)
        yield Source(key, name, declarations.pack(current), digest, verdicts, recorded), previous


def _letter(request: Row) -> str:
    letter = LETTERS[request["verdict"]]
    return letter.upper() if request["was_accepted"] and request["verdict"] != "accept" else letter


def _batches(rows: Iterable[Row], reader: _OldPolicies) -> Iterator[Batch]:
    by_source: dict[str, list[tuple[Policy, Row]]] = defaultdict(list)
    for row in rows:
        policy = reader.read(row["policy"])
        by_source[reader.source_of(policy)].append((policy, row))
    for key, decided in by_source.items():
        policies = [policy for policy, _ in decided]
        entries = [
            Entry(position, row["verdict"], row["rule"], row["reasons"], row["id"])
            for position, (_, row) in enumerate(decided)
        ]
        declaration = Declaration(FORMAT, policies, kind=key.partition("/")[0])
        yield Batch(key, declarations.pack(declaration), entries)


def _rows(db: Database, table: str, person: int, order: str) -> Sequence[Row]:
    """A person's rows of an old table, as an export held them."""
    rows = [
        dict(row)
        for row in db.run(f"SELECT * FROM {table} WHERE person = ? ORDER BY {order}", [person])
    ]
    for row in rows:
        for column in row.keys() & {"policy", "before", "also", "reasons"}:
            row[column] = row[column] and json.loads(row[column])
    return rows
