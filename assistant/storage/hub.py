"""Many people behind one API: their tokens, and the replies that make a retry safe."""

import secrets
import time
import zlib
from collections import OrderedDict
from typing import Any, NamedTuple

from ...common.database import Database, Schema, now
from ...common.errors import ConflictError, NotFoundError
from ...common.keys import digest
from . import schema
from .export import exported_name, read_export, store_export
from .people import find_person
from .store import StoredAssistant

RETRY_SECONDS = 24 * 60 * 60
FITTED_PEOPLE = 256  # whose models stay in memory between requests
TOKENS = (
    "SELECT tokens.id, person, name, created FROM tokens LEFT JOIN people ON people.id = person"
)


def _compress_replies(db: Database) -> None:
    for number, reply in db.run("SELECT rowid, reply FROM replies"):
        compressed = zlib.compress(reply.encode())
        db.run("UPDATE replies SET reply = ? WHERE rowid = ?", [compressed, number])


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
    compress_replies=_compress_replies,
)


class Token(NamedTuple):
    id: int
    person: int | None  # None: a hub's token, which reaches everyone
    name: str | None  # the person's
    created: str


class Call(NamedTuple):
    """A request that may be a retry."""

    token: Token
    key: str  # its Idempotency-Key
    request: str  # a digest of its address and body


class Hub:
    def __init__(self, db: Database) -> None:
        db.require(schema.SCHEMA)
        db.require(SCHEMA)
        self.db = db
        self._drop_expired_replies()
        self._recent: OrderedDict[int, StoredAssistant] = OrderedDict()  # by id, oldest first

    def person(self, number: int) -> StoredAssistant:
        with self.db.snapshot():
            rows = self.db.run("SELECT name FROM people WHERE id = ?", [str(number)])
            found = self._recent.pop(number, None)
            if rows and found:
                self._recent[number] = found
                return found
        if rows:
            found = StoredAssistant(self.db, rows[0]["name"], create=False)
        if found is None or not rows or found.id != number:  # a newer namesake is someone else
            raise NotFoundError(f"there is no person number {number}")
        with self.db.snapshot():  # its lock also guards the people in memory
            self._recent[number] = found
            if len(self._recent) > FITTED_PEOPLE:
                self._recent.popitem(last=False)
        return found

    def add(self, name: str) -> StoredAssistant:
        with self.db.transaction():
            if namesake := find_person(self.db, name):
                raise ConflictError(f"person number {namesake[0]} already has this name")
            return StoredAssistant(self.db, name)

    def load(self, export: Any, name: str | None = None) -> StoredAssistant:
        """Make a new person of an export. A namesake's token or link must not come to reach it."""
        name, read = name or exported_name(export), read_export(export)
        with self.db.transaction():
            return store_export(self.db, read, self.add(name).name)

    def delete(self, person: StoredAssistant) -> None:
        """The person's token and stored replies go with them."""
        person.delete()
        self._recent.pop(person.id, None)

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

    def earlier_reply(self, call: Call) -> str | None:
        """The reply that a request with this key got before, if there was one."""
        sql = "SELECT request, reply FROM replies WHERE token = ? AND key = ? AND expires >= ?"
        for row in self.db.run(sql, [call.token.id, call.key, time.time()]):
            if row["request"] != call.request:
                raise ConflictError("this Idempotency-Key was used for another request")
            return zlib.decompress(row["reply"]).decode()
        return None

    def keep_reply(self, call: Call, person: int, compressed: bytes) -> None:
        """Call it in the transaction of the request's effects, so a crash keeps both or neither."""
        if not self.db.run("SELECT 1 FROM tokens WHERE id = ?", [call.token.id]):
            raise NotFoundError("the token has just been revoked")
        self._drop_expired_replies()
        expires = time.time() + RETRY_SECONDS
        values = [person, call.token.id, call.key, expires, call.request, compressed]
        self.db.run("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?)", values)

    def _drop_expired_replies(self) -> None:
        """They may hold policies that the person has since removed."""
        if self.db.run("SELECT 1 FROM replies WHERE expires < ? LIMIT 1", [time.time()]):
            self.db.run("DELETE FROM replies WHERE expires < ?", [time.time()])
