"""The server's own secrets. They last across restarts, so open pages keep working."""

import hmac
import secrets
import time
from hashlib import sha256

from .database import Database, Schema

SCHEMA = Schema(
    "keys",
    create_keys="""
        CREATE TABLE keys (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
)
LINKS = Schema(
    "links",
    create_links="""
        CREATE TABLE links (digest TEXT PRIMARY KEY, expires REAL NOT NULL);
    """,
)
LINK_SECONDS = 24 * 60 * 60


def key(db: Database, name: str, *, renew: bool = False) -> str:
    """The secret with this name, made on first use."""
    db.require(SCHEMA)
    clash = "REPLACE" if renew else "IGNORE"
    db.run(f"INSERT OR {clash} INTO keys VALUES (?, ?)", [name, secrets.token_urlsafe(32)])
    return db.run("SELECT value FROM keys WHERE name = ?", [name])[0]["value"]


def owner_key(db: Database, person: str, *, renew: bool = False) -> str:
    """The secret behind one person's links, cookies and forms. It never leaves the server."""
    return key(db, f"owner {_name_digest(db, person)}", renew=renew)


def new_link_token(db: Database, person: str) -> str:
    """A token that opens one person's pages once. Renewing their key revokes it."""
    db.require(LINKS)
    token, now = secrets.token_urlsafe(32), time.time()
    stored = digest(owner_key(db, person) + token)
    with db.transaction():
        db.run("DELETE FROM links WHERE expires < ?", [now])
        db.run("INSERT INTO links VALUES (?, ?)", [stored, now + LINK_SECONDS])
    return token


def spend_link_token(db: Database, token: str, owner_key: str) -> bool:
    """Whether the token was made for this key and is still unused. Afterwards it is used."""
    db.require(LINKS)
    sql = "DELETE FROM links WHERE digest = ? AND expires >= ? RETURNING 1"
    return bool(db.run(sql, [digest(owner_key + token), time.time()]))


def _name_digest(db: Database, person: str) -> str:
    """The hash is keyed, so that a deleted person's name cannot be guessed from it."""
    return keyed_hash(key(db, "owner"), person)


def keyed_hash(secret: str, text: str) -> str:
    """A hash that cannot be matched to a guess at the text without the secret."""
    return hmac.new(secret.encode(), text.encode(errors="replace"), sha256).hexdigest()[:32]


def digest(secret: str | bytes) -> str:
    """What is kept of a token. It is long and random, so a fast hash without salt is enough."""
    if isinstance(secret, str):
        secret = secret.encode(errors="replace")
    return sha256(secret).hexdigest()
