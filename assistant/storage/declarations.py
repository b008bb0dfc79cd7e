"""Declarations, each stored once by its content, however many people hold it."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from ...common.database import Database
from ...common.keys import digest
from ...policies import Policy
from ...policies.declaration import Declaration

# Those who hold one declaration share one copy in memory. It goes with the last of them.
_in_use: WeakValueDictionary[str, Declaration] = WeakValueDictionary()

FAST = 1  # zlib's level. The default takes much longer over a vendor list.


class Packed(NamedTuple):
    """A declaration with the digest of its content, which is its id in the database."""

    digest: str
    declaration: Declaration
    content: bytes | None = None  # None: it is in the database already


def compress(plain: Any) -> bytes:
    return zlib.compress(json.dumps(plain).encode())


def decompress(content: bytes) -> Any:
    return json.loads(zlib.decompress(content))


def pack(declaration: Declaration) -> Packed:
    plain = replace(declaration, policies=[]).to_dict()
    plain["policies"] = _to_columns(declaration.policies)
    text = json.dumps(plain, check_circular=False).encode()
    key = digest(text)
    own_copy = replace(declaration, policies=list(declaration.policies))
    return Packed(key, _in_use.setdefault(key, own_copy), zlib.compress(text, FAST))


def save(db: Database, packed: Packed) -> None:
    """Call it in the transaction that refers to the declaration. Triggers delete unused ones."""
    if packed.content is not None:
        db.run("INSERT OR IGNORE INTO declarations VALUES (?, ?)", [packed.digest, packed.content])


def load(db: Database, key: str) -> Packed:
    declaration = _in_use.get(key)
    if declaration is None:
        [row] = db.run("SELECT content FROM declarations WHERE digest = ?", [key])
        plain = decompress(row["content"])
        plain["policies"] = _from_columns(plain["policies"])
        declaration = _in_use.setdefault(key, Declaration.from_dict(plain))
    return Packed(key, declaration)


def _to_columns(policies: Sequence[Policy]) -> dict[str, Any]:
    """For each field, its distinct values and which of them each policy has.

    A vendor list repeats most of its values, so this is much smaller and quicker than rows.
    """
    columns = {}
    plain_at = cache(lambda position: policies[position].to_dict())
    for field in fields(Policy):
        values = list(map(attrgetter(field.name), policies))
        if field.name == "context":
            values = [frozenset(context.items()) for context in values]
        first_with: dict[Any, int] = {}
        firsts = [first_with.setdefault(value, position) for position, value in enumerate(values)]
        plain = {position: plain_at(position).get(field.name) for position in first_with.values()}
        columns[field.name] = {"values": plain, "as_in": firsts}
    return columns


def _from_columns(columns: dict[str, Any]) -> list[dict[str, Any]]:
    """Each policy as `Policy.to_dict` gives it."""
    rows: list[dict[str, Any]] = [{"retention_days": None} for _ in columns["purpose"]["as_in"]]
    for name, column in columns.items():
        values = {int(position): value for position, value in column["values"].items()}
        for row, position in zip(rows, column["as_in"], strict=True):
            if values[position] is not None:
                row[name] = values[position]
    return rows
