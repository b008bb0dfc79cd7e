"""The topics on which a person does not want Leeway to suggest a rule."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...common.database import Database


@dataclass
class Dismissed:
    db: Database
    person: int

    def topics(self) -> list[str]:
        sql = "SELECT topic FROM dismissed_beliefs WHERE person = ? ORDER BY topic"
        return [row["topic"] for row in self.db.run(sql, [self.person])]

    def add(self, topics: Iterable[str]) -> None:
        for topic in topics:
            sql = "INSERT OR IGNORE INTO dismissed_beliefs VALUES (?, ?)"
            self.db.run(sql, [self.person, topic])

    def clear(self) -> None:
        self.db.run("DELETE FROM dismissed_beliefs WHERE person = ?", [self.person])
