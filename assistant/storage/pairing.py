"""The browsers that a person has paired. A browser's token opens only the extension's routes."""

import secrets
import threading
import time
from typing import NamedTuple

from ...common.database import Database, Schema, now
from ...common.errors import NotFoundError
from ...common.keys import digest

SECONDS_TO_CONFIRM = 600
MOST_WAITING = 20
SCHEMA = Schema(
    "pairing",
    create_browsers="""
        CREATE TABLE browsers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            digest TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            paired TEXT NOT NULL  -- the time of last use is not kept: it would tell of browsing
        );
    """,
)


class Browser(NamedTuple):
    id: int
    name: str
    paired: str


class PairingRequest(NamedTuple):
    code: str  # both the pop-up and Leeway's page show it
    name: str
    digest: str
    expires: float


class Pairings:
    """A request waits in memory, and its token opens nothing until the person confirms it."""

    def __init__(self, db: Database) -> None:
        db.require(SCHEMA)
        self.db = db
        self._lock = threading.Lock()
        self._waiting: list[PairingRequest] = []

    def request(self, name: str) -> tuple[str, str]:
        """A new token, and the code by which the person confirms it."""
        token, code = f"leeway_browser_{secrets.token_urlsafe(32)}", secrets.token_hex(4).upper()
        new = PairingRequest(code, name, digest(token), time.time() + SECONDS_TO_CONFIRM)
        with self._lock:
            self._waiting = [*self._waiting, new][-MOST_WAITING:]
        return token, code

    def waiting(self, code: str) -> PairingRequest:
        for request in self._waiting:
            if request.code == code and time.time() < request.expires:
                return request
        raise NotFoundError("this request to pair has expired; choose Pair in the extension again")

    def confirm(self, code: str, person: int) -> None:
        """Confirming twice pairs once."""
        request = self.waiting(code)
        values = [person, request.digest, request.name, now()]
        self.db.run("INSERT OR IGNORE INTO browsers VALUES (NULL, ?, ?, ?, ?)", values)

    def person_of(self, token: str) -> int | None:
        rows = self.db.run("SELECT person FROM browsers WHERE digest = ?", [digest(token)])
        return rows[0]["person"] if rows else None

    def browsers(self, person: int) -> list[Browser]:
        sql = "SELECT id, name, paired FROM browsers WHERE person = ? ORDER BY id"
        return [Browser(*row) for row in self.db.run(sql, [person])]

    def revoke(self, number: int, person: int) -> None:
        """The request goes too, so that sending the old form again cannot undo this."""
        sql = "DELETE FROM browsers WHERE id = ? AND person = ? RETURNING digest"
        revoked = {row["digest"] for row in self.db.run(sql, [str(number), person])}
        with self._lock:
            self._waiting = [one for one in self._waiting if one.digest not in revoked]
