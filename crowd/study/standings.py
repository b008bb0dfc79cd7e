"""The measures of those who finished, stored so that screening need not load anyone's steps."""

import json
from typing import NamedTuple

from ...common.database import Database
from ..participants import Participant
from ..projects import Project
from .run import Measures


class Standing(NamedTuple):
    """What is known of a participant without loading their steps."""

    condition: str | None = None  # None until they have opened their first page.
    failed_checks: int | None = None  # This and the seconds are None until they finish.
    seconds: float | None = None
    measures: Measures | None = None  # None until they finish, and once they withdraw.


class Standings:
    def __init__(self, db: Database) -> None:
        self.db = db

    def of(self, project: Project) -> dict[int, Standing]:
        """Everyone who has a seat, by the participant's number."""
        sql = """SELECT participant, condition, failed_checks, seconds, measures FROM study_seats
                 LEFT JOIN study_runs USING (participant) WHERE project = ?"""
        standings = {}
        for number, condition, failed, seconds, stored in self.db.run(sql, [project.id]):
            measures = Measures(*json.loads(stored)) if stored else None
            standings[number] = Standing(condition, failed, seconds, measures)
        return standings

    def store(self, person: Participant, measures: Measures) -> None:
        """What pay depends on is copied to their seat, so that withdrawing cannot change it."""
        sql = "UPDATE study_runs SET measures = ? WHERE participant = ?"
        self.db.run(sql, [json.dumps(measures), person.id])
        sql = "UPDATE study_seats SET failed_checks = ?, seconds = ? WHERE participant = ?"
        self.db.run(sql, [measures.failed_checks, measures.seconds, person.id])

    def unmeasured(self) -> list[str]:
        """The keys of those who finished under a version that stored no measures."""
        sql = """SELECT key FROM participants JOIN study_runs ON participant = id
                 WHERE finished_at NOTNULL AND measures ISNULL"""
        return [row["key"] for row in self.db.run(sql)]
