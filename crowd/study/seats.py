"""Each participant's place in the order of arrival, and what that place assigns to them."""

from ...common.database import Database
from ...policies import Preference
from ..participants import Participant
from .arms import Arm
from .protocol import Seat, assigned_preference, seat_at

FIRST_FREE_PLACE = """
    SELECT min(free) FROM (
        SELECT 0 AS free UNION ALL SELECT place + 1 FROM study_seats WHERE project = ?1
    ) WHERE NOT EXISTS (SELECT 1 FROM study_seats WHERE project = ?1 AND place = free)"""


class Seats:
    def __init__(self, db: Database) -> None:
        self.db = db

    def of(self, person: Participant) -> Seat:
        """Their place and condition, which are fixed on the first call.

        The place of someone who was removed goes to the next arrival, so blocks stay balanced.
        """
        sql = "SELECT place, condition FROM study_seats WHERE participant = ?"
        with self.db.transaction():
            if rows := self.db.run(sql, [person.id]):
                return Seat(*rows[0])
            [[place]] = self.db.run(FIRST_FREE_PLACE, [person.project.id])
            seat = seat_at(person.project.file, place)
            self.db.run(
                """INSERT INTO study_seats (participant, project, place, condition)
                   SELECT id, project, ?, ? FROM participants WHERE id = ?""",
                [*seat, person.id],
            )
        return seat

    def arm(self, person: Participant) -> Arm:
        return person.project.file.arms[self.of(person).condition]

    def preference(self, person: Participant) -> Preference | None:
        """The preference that they are asked to imagine, if their arm assigns one."""
        if self.arm(person).preference != "assigned":
            return None
        return assigned_preference(person.project.file, self.of(person))
