"""A person's meters. Each is known by its number, one of its files or a name, never by guessing.

Numbers and files are stored only as keyed hashes.
"""

import secrets
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count

from ...common.database import Database
from ...common.keys import keyed_hash
from ...common.words import slug
from ..readings import Readings


@dataclass(frozen=True)
class Meter:
    id: int
    name: str
    is_named: bool  # by the person
    id_kind: str  # what its files call its number; empty if they give none
    key: str

    def hash(self, text: str) -> str:
        return keyed_hash(self.key, text)

    def channel_of(self, home: Readings) -> str:
        """The key of a home's channel. It is empty for the consumption of a file with one home."""
        origin = home.origin
        if not (origin.home or origin.channel):
            return ""
        return self.hash(f"{slug(origin.home)}/{origin.channel}")


class Meters:
    """One person's stored meters. Use it within one transaction.

    A mark is a text that identifies a meter: one of its numbers, or the digest of one of its files.
    """

    def __init__(self, db: Database, person: int) -> None:
        self._db, self._person = db, person
        rows = db.run(
            "SELECT id, name, is_named, id_kind, key FROM meters WHERE person = ?", [person]
        )
        self.by_id = {row["id"]: Meter(*row) for row in rows}
        # A person has one key, unless an export brought another.
        self._keys = list(dict.fromkeys(meter.key for meter in self.by_id.values()))
        self._keys = self._keys or [secrets.token_hex(16)]
        self._id_of_name = {slug(meter.name): meter.id for meter in self.by_id.values()}
        self._plain_names = (f"meter {number}" for number in count(1))

    def named(self, name: str) -> Meter | None:
        return self.by_id.get(self._id_of_name.get(slug(name), -1))

    def marked(self, marks: list[str]) -> list[Meter]:
        """The meters that have one of these numbers or files, oldest first."""
        found = set()
        for key in self._keys:
            for mark in marks:
                sql = "SELECT meter FROM meter_hashes WHERE hash = ?"
                found |= {row["meter"] for row in self._db.run(sql, [keyed_hash(key, mark)])}
        return [self.by_id[number] for number in sorted(found) if number in self.by_id]

    def add(
        self, name: str = "", id_kind: str = "", key: str = "", is_named: bool = False
    ) -> Meter:
        while not name or self.named(name):
            name, is_named = next(self._plain_names), False
        fields = name, is_named, id_kind, key or self._keys[0]
        sql = "INSERT INTO meters VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id"
        meter = Meter(self._db.run(sql, [self._person, *fields])[0]["id"], *fields)
        self.by_id[meter.id], self._id_of_name[slug(name)] = meter, meter.id
        return meter

    def mark(self, meter: Meter, marks: list[str]) -> None:
        """From now on, these numbers and files mean this meter and no other."""
        for mark in marks:
            for other in self.marked([mark]):
                hashes = [[keyed_hash(key, mark), other.id] for key in self._keys]
                self._db.run_many("DELETE FROM meter_hashes WHERE hash = ? AND meter = ?", hashes)
            self._db.run("INSERT INTO meter_hashes VALUES (?, ?)", [meter.hash(mark), meter.id])

    def rename(self, meter: Meter, name: str) -> Meter:
        self._db.run("UPDATE meters SET name = ?, is_named = 1 WHERE id = ?", [name, meter.id])
        self.by_id[meter.id] = replace(meter, name=name, is_named=True)
        self._id_of_name[slug(name)] = meter.id
        return self.by_id[meter.id]

    def merge(self, meters: list[Meter]) -> Meter:
        """Make one meter of several. It keeps a name that the person gave."""
        kept = max(meters, key=lambda meter: meter.is_named)
        for other in meters:
            if other.id != kept.id:
                for table in ("releases", "meter_hashes"):
                    sql = f"UPDATE OR IGNORE {table} SET meter = ? WHERE meter = ?"
                    self._db.run(sql, [kept.id, other.id])
                self._db.run("DELETE FROM meters WHERE id = ?", [other.id])
                del self.by_id[other.id]
        return kept

    def adopt_earlier_releases(self) -> None:
        """Give a meter of its own to each release from before meters were stored."""
        sql = "SELECT number, rowid FROM releases WHERE person = ? AND meter IS NULL ORDER BY rowid"
        rows_of: dict[int, list[int]] = {}
        for number, row in self._db.run(sql, [self._person]):
            rows_of.setdefault(number, []).append(row)
        for rows in rows_of.values():
            meter = self.add()
            for position, row in enumerate(rows):
                channel = f"home {position + 1}" if len(rows) > 1 else ""
                sql = "UPDATE releases SET meter = ?, channel = ? WHERE rowid = ?"
                self._db.run(sql, [meter.id, channel, row])


def marks_of(homes: list[Readings]) -> list[list[str]]:
    """For each home, what identifies its meter: its numbers, and its file if that is its own."""
    files = {home.origin.file for home in homes}
    if "" in files:  # readings that were made in Python stand in for their file
        digest = sha256()
        for home in homes:
            digest.update(home.starts.astype(float).tobytes() + home.values.astype(float).tobytes())
        files = {digest.hexdigest()}
    file = "file " + " ".join(sorted(files))
    marks = [[f"number {number}" for number in home.origin.meter_ids] for home in homes]
    return [[*own, file] if len(homes) == 1 or not own else own for own in marks]
