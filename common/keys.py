"""The server's own secrets. They last across restarts, so open pages keep working."""

import hmac
import secrets
from hashlib import sha256

from .database import Database, Schema

SCHEMA = Schema(
    "keys",
    create_keys="""
        CREATE TABLE keys (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
)


def key(db: Database, name: str, *, renew: bool = False) -> str:
    """The secret with this name, made on first use."""
    db.require(SCHEMA)
    clash = "REPLACE" if renew else "IGNORE"
    db.run(f"INSERT OR {clash} INTO keys VALUES (?, ?)", [name, secrets.token_urlsafe(32)])
    return db.run("SELECT value FROM keys WHERE name = ?", [name])[0]["value"]


def owner_key(db: Database, person: str, *, renew: bool = False) -> str:
    """The secret that opens one person's pages, and no one else's."""
    return key(db, f"owner {_name_digest(db, person)}", renew=renew)


def _name_digest(db: Database, person: str) -> str:
    """Keyed, so that a deleted person's name cannot be read from what stays."""
    return hmac.new(key(db, "owner").encode(), person.encode(), sha256).hexdigest()[:32]


def digest(secret: str | bytes) -> str:
    """What is kept of a token. It is long and random, so a fast hash without salt is enough."""
    return sha256(
        secret.encode(errors="replace") if isinstance(secret, str) else secret
    ).hexdigest()
