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
from ...policies.details import NO_DETAILS, Details
from ...policies.policy import days_from_plain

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
        policies = _from_columns(plain["policies"])
        declaration = replace(Declaration.from_dict(plain | {"policies": []}), policies=policies)
        declaration = _in_use.setdefault(key, declaration)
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


def _from_columns(columns: dict[str, Any]) -> list[Policy]:
    """Each distinct value is read once, and the policies that have it share it."""
    arguments = []
    for field in fields(Policy):
        column = columns[field.name]
        values = {
            int(position): _value(field.name, plain) for position, plain in column["values"].items()
        }
        arguments.append([values[position] for position in column["as_in"]])
    return list(map(Policy, *arguments))


def _value(field: str, plain: Any) -> Any:
    """A field's value. `plain` is None where `Policy.to_dict` leaves the field out."""
    if field == "data":
        return frozenset(plain or ())
    if field == "retention_days":
        return days_from_plain(plain)
    if field == "unconfirmed":
        return bool(plain)
    if field == "details":
        return Details.from_dict(plain) if plain else NO_DETAILS
    return plain
