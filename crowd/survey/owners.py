"""Who may see and spend a privacy budget. Anyone can type a platform's id, so it proves nothing.

An account belongs to the browser that first picks a level with it. Another browser must give the
account's personal key, which its owner is shown and the broker can replace.
"""

import secrets

from ...common.database import Database
from ...common.errors import LeewayError, NotFoundError
from ...common.keys import keyed_hash
from .ledger import SCHEMA


class Owners:
    def __init__(self, db: Database) -> None:
        db.require(SCHEMA)
        self.db = db

    def admit(self, identity: str, browser: str) -> bool:
        """Whether this browser has proved itself, or there is no account to protect yet."""
        account = self.db.run("SELECT key FROM ledger WHERE identity = ?", [identity])
        if not account:
            return True
        if not account[0]["key"] and self._spent_first(identity, browser):
            self.add(identity, browser)
        sql = "SELECT 1 FROM owners WHERE identity = ? AND browser = ?"
        return bool(self.db.run(sql, [identity, keyed_hash(identity, browser)]))

    def add(self, identity: str, browser: str) -> None:
        with self.db.transaction():
            if not self.key(identity):
                self.new_key(identity)
            row = [identity, keyed_hash(identity, browser)]
            self.db.run("INSERT OR IGNORE INTO owners VALUES (?, ?)", row)

    def prove(self, identity: str, browser: str, typed: str) -> None:
        with self.db.transaction():
            key, given = self.key(identity), "".join(filter(str.isalnum, typed)).casefold()
            if not (key and secrets.compare_digest(key.encode(), given.encode())):
                raise LeewayError("That is not the personal key of this id.")
            self.add(identity, browser)

    def key(self, identity: str) -> str | None:
        rows = self.db.run("SELECT key FROM ledger WHERE identity = ?", [identity])
        return rows[0]["key"] if rows else None

    def new_key(self, identity: str, *, reset: bool = False) -> str:
        """Replace the key, which locks out every browser that was admitted so far.

        `reset` also clears what the account has spent, for when a stranger used it.
        """
        key = secrets.token_hex(12)
        with self.db.transaction():
            sql = "UPDATE ledger SET key = ? WHERE identity = ? RETURNING 1"
            if not self.db.run(sql, [key, identity]):
                raise NotFoundError("this id has spent no privacy budget, so it needs no key")
            self.db.run("DELETE FROM owners WHERE identity = ?", [identity])
            if reset:
                sql = "UPDATE ledger SET epsilon = 0, delta = 0, unprotected = 0 WHERE identity = ?"
                self.db.run(sql, [identity])
        return key

    def _spent_first(self, identity: str, browser: str) -> bool:
        """An account that is older than keys goes to the browser of its first stored response."""
        sql = """SELECT secret, browser FROM projects
                 CROSS JOIN participants ON participants.project = projects.id AND identity = ?
                 JOIN responses ON participant = participants.id ORDER BY participant LIMIT 1"""
        first = self.db.run(sql, [identity])
        return any(keyed_hash(secret, browser) == known for secret, known in first)
