"""Declarations, each stored once by its content, however many people hold it."""

import json
import zlib
from dataclasses import replace
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from ...common.database import Database
from ...common.keys import digest
from ...policies.declaration import Declaration

POLICIES_ON_A_LINE = 2000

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
    """The policies are written as several lines of JSON, since one long call stops all threads."""
    policies = declaration.policies
    lines: list[Any] = [replace(declaration, policies=[]).to_dict()]
    for start in range(0, len(policies), POLICIES_ON_A_LINE):
        lines.append([policy.to_dict() for policy in policies[start : start + POLICIES_ON_A_LINE]])
    text = "\n".join(json.dumps(line, check_circular=False) for line in lines).encode()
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
        head, *lines = map(json.loads, zlib.decompress(row["content"]).splitlines())
        policies = [policy for line in lines for policy in line]
        declaration = _in_use.setdefault(key, Declaration.from_dict(head | {"policies": policies}))
    return Packed(key, declaration)
