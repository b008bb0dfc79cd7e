"""What a person said about a file, kept for later files that have the same header."""

import json
from collections.abc import Sequence
from typing import Any

from ...common.database import Database, Schema
from ...common.keys import digest
from ...common.words import slug
from .hints import Hints

SCHEMA = Schema(
    "layouts",
    create_layouts="""
        CREATE TABLE layouts (
            person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
            header TEXT NOT NULL,  -- a digest
            hints TEXT NOT NULL,  -- JSON
            PRIMARY KEY (person, header)
        );
    """,
)


class RememberedLayouts:
    def __init__(self, db: Database, person: int) -> None:
        db.require(SCHEMA)
        self._db, self._person = db, person

    def recall(self, header: list[str]) -> Hints:
        sql = "SELECT hints FROM layouts WHERE person = ? AND header = ?"
        rows = self._db.run(sql, [self._person, _digest(header)])
        return Hints(**json.loads(rows[0]["hints"])) if rows else Hints()

    def remember(self, header: list[str], hints: Hints) -> None:
        """Empty hints forget what was remembered. A table without a header is like no other."""
        if header and hints != self.recall(header):
            self._store(_digest(header), hints)

    def records(self) -> list[dict[str, Any]]:
        rows = self._db.run(
            "SELECT * FROM layouts WHERE person = ? ORDER BY header", [self._person]
        )
        return [{"header": row["header"], "hints": json.loads(row["hints"])} for row in rows]

    def restore(self, records: Sequence[dict[str, Any]]) -> None:
        for record in records:
            self._store(str(record["header"]), Hints(**record["hints"]))

    def _store(self, header: str, hints: Hints) -> None:
        if given := hints.given():
            sql = "INSERT OR REPLACE INTO layouts VALUES (?, ?, ?)"
            self._db.run(sql, [self._person, header, json.dumps(given)])
        else:
            sql = "DELETE FROM layouts WHERE person = ? AND header = ?"
            self._db.run(sql, [self._person, header])


def _digest(header: list[str]) -> str:
    return digest(json.dumps([slug(heading) for heading in header]))
