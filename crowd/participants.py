"""The people in a project: consent, places, coming back, finishing and withdrawal.

A platform's id is no secret, so it opens nothing. Pages open with a random key. The entry link
leads to that key only in the browser that consented, or with the platform's own long ticket.
"""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from sqlite3 import Row
from typing import Literal

from ..common.database import Database, now
from ..common.errors import LeewayError, NotFoundError, quoted
from ..common.keys import key, keyed_hash
from .platforms import Arrival, HandBack
from .project_file import MAX_PLACES
from .projects import Project, Projects

State = Literal["still answering", "dropped out", "finished", "withdrawn"]
MIN_TICKET = 16  # characters; a shorter one could be guessed


class NoEntryError(LeewayError):
    """Someone cannot join. The message says why: "full", "withdrawn" or "taken".

    An id is taken if it has been used, and nothing shows that this is the same person.
    """


@dataclass(frozen=True)
class Participant:
    id: int
    project: Project
    key: str
    identity: str
    browser: str
    platform_id: str
    campaign: str
    ticket: str
    started_at: str  # when they consented
    active_at: str
    finished_at: str | None
    bonus: float
    turned_away: str | None  # why a survey does not let them go on, for now
    withdrawn_at: str | None

    @property
    def may_answer(self) -> bool:
        return not (self.finished_at or self.withdrawn_at)

    @property
    def id_deleted(self) -> bool:
        """On an open link there was never an id to delete."""
        return bool(self.project.platform.fields) and not self.platform_id

    @property
    def state(self) -> State:
        if self.withdrawn_at:
            return "withdrawn"
        if self.finished_at:
            return "finished"
        return "dropped out" if self.active_at < _held_since(self.project) else "still answering"

    @property
    def pseudonym(self) -> str:
        """A name for exports, which says nothing of the id or of the order of arrival."""
        return "p" + keyed_hash(self.project.secret, f"participant {self.id}")[:10]

    @property
    def hand_back(self) -> HandBack | None:
        """Only for someone who finished, and has not had their id forgotten."""
        platform = self.project.platform
        setting = getattr(self.project.file, platform.setting)
        if not (self.finished_at and setting) or self.id_deleted:
            return None
        return platform.hand_back(setting, Arrival(self.platform_id, self.campaign, self.ticket))


class Participants:
    def __init__(self, db: Database, projects: Projects) -> None:
        self.db, self._projects = db, projects
        self._secret = key(db, "identities")

    def identity(self, project: Project, platform_id: str) -> str:
        """A keyed hash of their id, which is the same in every project on the same platform."""
        family = project.file.platform.removesuffix("_hire_group")
        return keyed_hash(self._secret, f"{family} {platform_id.strip().casefold()}")

    def with_key(self, key: str) -> Participant:
        rows = self.db.run("SELECT * FROM participants WHERE key = ?", [key])
        projects = self._projects.find(id=rows[0]["project"]) if rows else []
        if not projects:
            raise NotFoundError("This link opens nothing. Check that you copied all of it.")
        return _participant(rows[0], projects[0])

    def with_id(self, project: Project, platform_id: str) -> Participant:
        """For the researcher, who may need to send someone their link again."""
        if found := self._find(project, self.identity(project, platform_id)):
            return found
        raise NotFoundError(f"no one has joined {project.name} as {quoted(platform_id)}")

    def of(self, project: Project) -> list[Participant]:
        sql = "SELECT * FROM participants WHERE project = ? ORDER BY id"
        return [_participant(row, project) for row in self.db.run(sql, [project.id])]

    def returning(self, project: Project, arrival: Arrival, browser: str) -> Participant | None:
        """The participant who is coming back, or None for a newcomer who has a place."""
        known = self._find(project, self._identity_of(project, arrival, browser))
        if known and _recognised(known, arrival, browser):
            return known
        if known and known.withdrawn_at and not known.turned_away:
            raise NoEntryError("withdrawn")
        if known and not known.turned_away:
            raise NoEntryError("taken")
        if project.places < MAX_PLACES and self.places_taken(project) >= project.places:
            raise NoEntryError("full")
        return None

    def consent(self, project: Project, arrival: Arrival, browser: str) -> Participant:
        """Give them a place. Nothing is stored before this.

        If someone under the same id was turned away earlier, this replaces them.
        """
        with self.db.transaction():
            if known := self.returning(project, arrival, browser):
                return known
            [row] = self.db.run(
                """REPLACE INTO participants (project, key, identity, browser, platform_id,
                   campaign, ticket, started_at, active_at)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *""",
                [
                    project.id,
                    secrets.token_hex(16),
                    self._identity_of(project, arrival, browser),
                    keyed_hash(project.secret, browser),
                    arrival.id,
                    arrival.campaign,
                    arrival.ticket,
                    now(),
                    now(),
                ],
            )
            self.db.run("INSERT INTO consents VALUES (?)", [row["id"]])
        return _participant(row, project)

    def places_taken(self, project: Project) -> int:
        sql = """SELECT count(*) FROM participants WHERE project = ? AND (finished_at NOTNULL
                 OR (active_at >= ? AND turned_away ISNULL AND withdrawn_at ISNULL))"""
        return self.db.run(sql, [project.id, _held_since(project)])[0][0]

    def touch(self, participant: Participant) -> bool:
        """Hold their place for longer. False if they may no longer answer.

        Call it in the transaction that stores an answer, and store nothing if it is False.
        """
        return self._while_answering(participant, "active_at = ?", now())

    def finish(self, participant: Participant, bonus: float = 0) -> bool:
        """Open the last page. False if they had finished or left already."""
        change = "finished_at = ?, bonus = ?, turned_away = NULL"
        return self._while_answering(participant, change, now(), bonus)

    def turn_away(self, participant: Participant, reason: str | None) -> None:
        """Free the place and the id of someone who has not answered. A reason of None undoes it."""
        self._while_answering(participant, "turned_away = ?", reason)

    def withdraw(self, participant: Participant, *, forget_id: bool = False) -> None:
        """Delete their answers. The id of someone who finished is kept so that they are paid."""
        with self.db.transaction():
            self.db.run("DELETE FROM consents WHERE participant = ?", [participant.id])
            sql = "UPDATE participants SET withdrawn_at = coalesce(withdrawn_at, ?) WHERE id = ?"
            self.db.run(sql, [now(), participant.id])
            self.db.run(
                """UPDATE participants SET platform_id = '', campaign = '', ticket = '', bonus = 0
                   WHERE id = ? AND (? OR finished_at ISNULL)""",
                [participant.id, forget_id],
            )
        self.db.erase_traces()

    def remove(self, participant: Participant) -> None:
        """Forget that they ever came, so that their id can start afresh."""
        self.db.run("DELETE FROM participants WHERE id = ?", [participant.id])
        self.db.erase_traces()

    def _while_answering(self, participant: Participant, change: str, *values: object) -> bool:
        """Update their row unless they have finished or withdrawn, and say whether it was done."""
        sql = f"""UPDATE participants SET {change} WHERE id = ?
                  AND coalesce(finished_at, withdrawn_at) ISNULL RETURNING id"""
        return bool(self.db.run(sql, [*values, participant.id]))

    def _identity_of(self, project: Project, arrival: Arrival, browser: str) -> str:
        """On an open link, a browser stands for a person, and is not recognised across projects."""
        return self.identity(project, arrival.id or f"{project.id} {browser}")

    def _find(self, project: Project, identity: str) -> Participant | None:
        sql = "SELECT * FROM participants WHERE project = ? AND identity = ?"
        rows = self.db.run(sql, [project.id, identity])
        return _participant(rows[0], project) if rows else None


def _recognised(known: Participant, arrival: Arrival, browser: str) -> bool:
    same_ticket = secrets.compare_digest(known.ticket.encode(), arrival.ticket.encode())
    same_browser = secrets.compare_digest(known.browser, keyed_hash(known.project.secret, browser))
    return same_browser or (same_ticket and len(known.ticket) >= MIN_TICKET)


def _participant(row: Row, project: Project) -> Participant:
    return Participant(row["id"], project, *row[2:])


def _held_since(project: Project) -> str:
    since = datetime.now(UTC) - timedelta(minutes=project.file.hold_minutes)
    return since.isoformat(timespec="seconds")
