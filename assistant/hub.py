"""Many people behind one API: their tokens, and the replies that make a retry safe."""

import secrets
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ..common.database import Database, Schema, now
from ..common.errors import LeewayError, NotFoundError
from ..common.keys import digest
from ..common.words import tidy
from . import schema
from .store import StoredAssistant

RETRY_SECONDS = 24 * 60 * 60
FITTED_PEOPLE = 64  # whose models stay in memory between requests
TOKENS = (
    "SELECT tokens.id, person, name, created FROM tokens LEFT JOIN people ON people.id = person"
)


SCHEMA = Schema(
    "hub",
    create_hub="""
        CREATE TABLE tokens (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            digest TEXT NOT NULL UNIQUE,
            person INTEGER UNIQUE REFERENCES people ON DELETE CASCADE,  -- NULL: a hub's token
            created TEXT NOT NULL
        );
        CREATE TABLE replies (
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,  -- whom it is about
            token INTEGER NOT NULL REFERENCES tokens ON DELETE CASCADE,
            key TEXT NOT NULL,
            expires REAL NOT NULL,
            request TEXT NOT NULL,  -- a digest
            reply TEXT NOT NULL,
            UNIQUE (token, key)
        );
        CREATE INDEX replies_of_person ON replies (person);
        CREATE INDEX replies_by_age ON replies (expires);
    """,
)


class ConflictError(LeewayError):
    """The request clashes with an earlier one."""


class Token(NamedTuple):
    id: int
    person: int | None  # None: a hub's token, which reaches everyone
    name: str | None  # the person's
    created: str


class Hub:
    def __init__(self, db: Database) -> None:
        db.require(schema.SCHEMA)
        db.require(SCHEMA)
        self.db = db
        self._open = lru_cache(FITTED_PEOPLE)(
            lambda _, name: StoredAssistant(db, name, create=False)
        )

    def people(self) -> dict[int, str]:
        return {row[0]: row[1] for row in self.db.run("SELECT id, name FROM people ORDER BY id")}

    def person(self, number: int) -> StoredAssistant:
        for row in self.db.run("SELECT name FROM people WHERE id = ?", [str(number)]):
            if (found := self._open(number, row["name"])).id == number:  # not a newer namesake
                return found
        raise NotFoundError(f"there is no person number {number}")

    def add(self, name: str) -> StoredAssistant:
        with self.db.transaction():
            for row in self.db.run("SELECT id FROM people WHERE name = ?", [tidy(name)]):
                raise ConflictError(f"person number {row['id']} already has this name")
            return StoredAssistant(self.db, name)

    def delete(self, person: StoredAssistant) -> None:
        """The person's token and stored replies go with them."""
        person.delete()
        self._open.cache_clear()

    def issue(self, person: StoredAssistant | None = None) -> str:
        """A new token, of which only the digest is kept. A person's replaces their last one."""
        secret = f"leeway_{secrets.token_urlsafe(32)}"
        row = [digest(secret), person.id if person else None, now()]
        with self.db.transaction():
            if person:
                self.lock_out(self.person(person.id))
            self.db.run("INSERT INTO tokens VALUES (NULL, ?, ?, ?)", row)
        return secret

    def token(self, secret: str) -> Token | None:
        rows = self.db.run(f"{TOKENS} WHERE digest = ?", [digest(secret)])
        return Token(*rows[0]) if rows else None

    def tokens(self) -> list[Token]:
        return [Token(*row) for row in self.db.run(f"{TOKENS} ORDER BY tokens.id")]

    def revoke(self, number: int) -> None:
        if not self.db.run("DELETE FROM tokens WHERE id = ? RETURNING id", [str(number)]):
            raise NotFoundError(f"there is no token number {number}")

    def lock_out(self, person: StoredAssistant) -> None:
        self.db.run("DELETE FROM tokens WHERE person = ?", [person.id])

    def once(
        self, token: Token, key: str, request: bytes, act: Callable[[], tuple[int, str]]
    ) -> str:
        """The reply to the request with this key, acting only the first time.

        `act` returns the id of the person concerned and the reply. It commits with the reply.
        """
        asked = digest(request)
        with self.db.transaction():
            if not self.db.run("SELECT 1 FROM tokens WHERE id = ?", [token.id]):
                raise NotFoundError("the token has just been revoked")
            self.db.run("DELETE FROM replies WHERE expires < ?", [time.time()])
            sql = "SELECT request, reply FROM replies WHERE token = ? AND key = ?"
            for row in self.db.run(sql, [token.id, key]):
                if row["request"] != asked:
                    raise ConflictError("this Idempotency-Key was used for another request")
                return row["reply"]
            person, reply = act()
            values = [person, token.id, key, time.time() + RETRY_SECONDS, asked, reply]
            self.db.run("INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?)", values)
            return reply
