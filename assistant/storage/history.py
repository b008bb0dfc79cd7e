"""What Leeway did for a person: the decisions that it handed out, and those that it withdrew."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, islice, pairwise
from typing import Any, Literal, NamedTuple

from ...common.database import Database, now
from ...common.errors import NotFoundError
from ...policies import Policy, Vocabulary
from ...policies.declaration import Declaration
from ...policies.searching import matcher
from ..deciding.judge import VERDICTS, RuleName, Verdict
from ..decision import Decision
from . import declarations
from .declarations import Packed, compress, decompress

# decided       verdicts were handed out for a file or a request
# recommended   a level of detail was recommended
# withdrawn     accepts were taken back
# now_accepted  this Leeway accepts what an older one did not
# removed       the person removed stored policies, and what was on record of them
EventKind = Literal["decided", "recommended", "withdrawn", "now_accepted", "removed"]


class Entry(NamedTuple):
    """One decision on one policy of a declaration."""

    position: int  # of the policy
    verdict: Verdict
    rule: RuleName
    reasons: Sequence[str]
    id: int = 0  # 0: it has none yet

    @classmethod
    def of(cls, position: int, decision: Decision) -> "Entry":
        return cls(position, decision.verdict, decision.rule, decision.reasons)


class Batch(NamedTuple):
    """The decisions of one event on one declaration. They are stored as one row."""

    source: str  # the source's key
    packed: Packed
    entries: Sequence[Entry]
    content: bytes | None = None  # the entries as they are stored, if that is worked out already

    def with_content(self) -> "Batch":
        """Pack the entries now, so that no one waits for that while the batch is stored."""
        return self._replace(content=_pack_entries(self.entries)) if self.entries else self


class Event(NamedTuple):
    id: int
    at: str
    kind: EventKind
    title: str  # the file that was decided, or the cause of a withdrawal
    tally: dict[Verdict, int]


class Record(NamedTuple):
    """One decision, with the reasons that Leeway gave at the time."""

    id: int
    at: str
    policy: Policy
    verdict: Verdict
    rule: RuleName
    reasons: list[str]
    event: int
    kind: EventKind
    replaced: bool  # a newer version of its source no longer has this policy


@dataclass(frozen=True)
class Filter:
    """Which decisions to list. Every word of `text` must occur in the service or its terms."""

    text: str = ""
    kind: EventKind | None = None
    verdict: Verdict | None = None
    event: int | None = None


BATCHES = """
    SELECT batches.id, batches.source, declaration, accept, ask, reject, event, at, kind,
        sources.current
    FROM batches JOIN events ON events.id = event
    LEFT JOIN sources ON sources.person = batches.person AND sources.key = batches.source
    WHERE batches.person = :person AND (:kind IS NULL OR kind = :kind)
"""


@dataclass(frozen=True)
class History:
    db: Database
    person: int

    def add(self, kind: EventKind, title: str, batches: Iterable[Batch] = (), at: str = "") -> None:
        """Record one event. Only a removal is recorded without any decision."""
        filled = [batch for batch in batches if batch.entries]
        if not filled and kind != "removed":
            return
        with self.db.transaction():
            sql = "INSERT INTO events VALUES (NULL, ?, ?, ?, ?) RETURNING id"
            [(event,)] = self.db.run(sql, [self.person, at or now(), kind, title])
            [(last,)] = self.db.run("SELECT last_decision FROM people WHERE id = ?", [self.person])
            for batch in filled:
                ids = _ids(batch.entries, last + 1)
                last = max(last, *ids)
                self._insert(event, batch, ids)
            self.db.run("UPDATE people SET last_decision = ? WHERE id = ?", [last, self.person])

    def events(
        self, kind: EventKind | None = None, limit: int = -1, offset: int = 0
    ) -> list[Event]:
        """Newest first."""
        sql = """
            SELECT events.id, at, kind, title, total(accept), total(ask), total(reject)
            FROM (
                SELECT * FROM events WHERE person = :person AND (:kind IS NULL OR kind = :kind)
                ORDER BY id DESC LIMIT :limit OFFSET :offset
            ) AS events LEFT JOIN batches ON event = events.id
            GROUP BY events.id ORDER BY events.id DESC
        """
        values = {"person": self.person, "kind": kind, "limit": limit, "offset": offset}
        return [
            Event(number, at, kind, title, dict(zip(VERDICTS, map(int, counts), strict=True)))
            for number, at, kind, title, *counts in self.db.run(sql, values)
        ]

    def count_events(self, kind: EventKind | None = None) -> int:
        sql = (
            "SELECT count(*) FROM events WHERE person = :person AND (:kind IS NULL OR kind = :kind)"
        )
        return self.db.run(sql, {"person": self.person, "kind": kind})[0][0]

    def count(self, wanted: Filter | str = "") -> int:
        wanted = Filter(wanted) if isinstance(wanted, str) else wanted
        with self.db.snapshot():
            rows = self._rows(wanted)
            if not wanted.text:
                return sum(_size(row, wanted) for row in rows)
            return sum(1 for _ in self._records(rows, wanted))

    def records(self, wanted: Filter | str = "", limit: int = -1, offset: int = 0) -> list[Record]:
        """The decisions, newest first."""
        wanted = Filter(wanted) if isinstance(wanted, str) else wanted
        with self.db.snapshot():
            rows, skipped = self._rows(wanted), 0
            # Without words to search for, whole batches can be skipped by their counts alone.
            for row in rows:
                if wanted.text or _size(row, wanted) > offset:
                    break
                offset -= _size(row, wanted)
                skipped += 1
            end = None if limit < 0 else offset + limit
            return list(islice(self._records(rows[skipped:], wanted), offset, end))

    def find(self, record_id: int) -> Record:
        sql = f"{BATCHES} AND CAST(:id AS INTEGER) BETWEEN first AND last"
        values = {"person": self.person, "kind": None, "id": str(record_id)}
        with self.db.snapshot():
            for record in self._records(self.db.run(sql, values), Filter()):
                if record.id == record_id:
                    return record
        raise NotFoundError(f"there is no decision number {record_id}")

    def batches(self, event: int) -> list[Batch]:
        """Oldest first."""
        return [self._batch(row) for row in reversed(self._rows(Filter(event=event)))]

    def subjects(self) -> Iterator[Declaration]:
        """All that any decision on record was about."""
        sql = "SELECT DISTINCT declaration FROM batches WHERE person = ?"
        for (digest,) in self.db.run(sql, [self.person]):
            yield declarations.load(self.db, digest).declaration

    def last_batch(self, source: str) -> Batch | None:
        sql = "SELECT * FROM batches WHERE person = ? AND source = ? ORDER BY id DESC LIMIT 1"
        with self.db.snapshot():
            rows = self.db.run(sql, [self.person, source])
            return self._batch(rows[0]) if rows else None

    def delete_source(self, source: str) -> None:
        self.db.run("DELETE FROM batches WHERE person = ? AND source = ?", [self.person, source])

    def rewrite(self, change: Callable[[Batch], Batch]) -> None:
        """Pass every batch through `change`, and drop those that it empties."""
        for row in reversed(self._rows(Filter())):
            old = self._batch(row)
            new = change(old)
            if new is not old:
                if new.entries:
                    self._insert(row["event"], new, [entry.id for entry in new.entries])
                self.db.run("DELETE FROM batches WHERE id = ?", [row["id"]])

    def _insert(self, event: int, batch: Batch, ids: Sequence[int]) -> None:
        declarations.save(self.db, batch.packed)
        tally = Counter(entry.verdict for entry in batch.entries)
        self.db.run(
            "INSERT INTO batches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                *(self.person, event, batch.source, batch.packed.digest, min(ids), max(ids)),
                *(tally[verdict] for verdict in VERDICTS),
                batch.content or _pack_entries(batch.entries),
            ],
        )

    def _rows(self, wanted: Filter) -> list[Any]:
        values = {"person": self.person, "kind": wanted.kind, "event": wanted.event}
        of_event = "" if wanted.event is None else "AND event = :event"  # so its index is used
        return self.db.run(f"{BATCHES} {of_event} ORDER BY event DESC, first DESC", values)

    def _batch(self, row: Any) -> Batch:
        sql = "SELECT entries, first FROM batches WHERE id = ?"
        [(content, first)] = self.db.run(sql, [row["id"]])
        packed = declarations.load(self.db, row["declaration"])
        return Batch(row["source"], packed, _unpack_entries(content, first))

    def _policies_of(self, digest: str) -> set[Policy]:
        return set(declarations.load(self.db, digest).declaration.policies)

    def _records(self, rows: Iterable[Any], wanted: Filter) -> Iterator[Record]:
        matches = matcher(wanted.text, Vocabulary.built_in())
        policies_of = lru_cache(maxsize=8)(self._policies_of)
        for row in rows:
            batch, current = self._batch(row), None
            if row["current"] not in (None, row["declaration"]):
                current = policies_of(row["current"])
            for entry in reversed(batch.entries):
                policy = batch.packed.declaration.policies[entry.position]
                if wanted.verdict in (None, entry.verdict) and matches(policy):
                    replaced = current is not None and policy not in current
                    outcome = entry.verdict, entry.rule, list(entry.reasons)
                    yield Record(
                        entry.id, row["at"], policy, *outcome, row["event"], row["kind"], replaced
                    )


def _size(row: Any, wanted: Filter) -> int:
    return sum(row[verdict] for verdict in VERDICTS if wanted.verdict in (None, verdict))


def _ids(entries: Sequence[Entry], start: int) -> Sequence[int]:
    """Entries from an export bring their ids. New ones are numbered from `start`."""
    ids = [entry.id for entry in entries]
    return ids if all(ids) else range(start, start + len(ids))


def _pack_entries(entries: Sequence[Entry]) -> bytes:
    """Many policies share their reasons, and rising numbers compress best as differences.

    Ids are counted from the batch's lowest, so entries can be packed before they have any.
    """
    ids = _ids(entries, 0)
    first = min(ids)
    outcomes: dict[tuple[str, ...], int] = {}
    keys = ((entry.verdict, entry.rule, *entry.reasons) for entry in entries)
    return compress(
        {
            "outcome_of_each": [outcomes.setdefault(key, len(outcomes)) for key in keys],
            "outcomes": list(outcomes),
            "positions": _differences([entry.position for entry in entries]),
            "ids": _differences([number - first for number in ids]),
        }
    )


def _unpack_entries(content: bytes, first: int) -> list[Entry]:
    plain = decompress(content)
    outcomes = [plain["outcomes"][number] for number in plain["outcome_of_each"]]
    columns = accumulate(plain["positions"]), accumulate(plain["ids"]), outcomes
    return [
        Entry(position, verdict, rule, reasons, first + number)
        for position, number, (verdict, rule, *reasons) in zip(*columns, strict=True)
    ]


def _differences(numbers: list[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *numbers])]
