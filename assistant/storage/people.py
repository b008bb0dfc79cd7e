"""The people in a database. Letter case and accents do not matter in their names."""

import json

from ...common.database import Database
from ...common.errors import LeewayError
from ...common.words import folded, tidy
from ..settings import Settings
from .schema import SCHEMA

MAX_NAME = 200


def people(db: Database) -> dict[int, str]:
    """Everyone's name by their id, oldest first."""
    db.require(SCHEMA)
    return {row["id"]: row["name"] for row in db.run("SELECT id, name FROM people ORDER BY id")}


def as_name(name: str) -> str:
    tidied = tidy(name) if len(name) <= 4 * MAX_NAME else ""
    if not (0 < len(tidied) <= MAX_NAME and tidied.isprintable()):
        raise LeewayError(f"a person's name is 1 to {MAX_NAME} printable characters")
    return tidied


def find_person(db: Database, name: str) -> tuple[int, str] | None:
    """The id and the stored name of the person. One who is spelt just so comes first."""
    db.require(SCHEMA)
    name = as_name(name)
    for row in db.run("SELECT id, name FROM people WHERE name = ?", [name]):
        return row["id"], row["name"]
    wanted = folded(name)
    # A name without accents can only match as `wanted` itself.
    only_accented = "WHERE name GLOB '*[^ -~]*'"
    sql = f"SELECT id, name FROM people {only_accented} OR name = ? ORDER BY id"
    for row in db.run(sql, [wanted]):
        if folded(row["name"]) == wanted:
            return row["id"], row["name"]
    return None


def stored_name(db: Database, name: str) -> str:
    """A name as it is spelt in the database, or as it will be."""
    found = find_person(db, name)
    return found[1] if found else as_name(name)


def add_person(db: Database, name: str) -> tuple[int, str]:
    """The person of this name, who is added unless another program has just done so."""
    with db.transaction():
        found = find_person(db, name)
        if found is None:
            sql = "INSERT INTO people (name, settings, revision) VALUES (?, ?, randomblob(8))"
            [row] = db.run(
                f"{sql} RETURNING id, name", [as_name(name), json.dumps(Settings().to_dict())]
            )
            found = row["id"], row["name"]
        return found
